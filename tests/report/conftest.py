import pytest

import permeda
from permeda.report import Chapter, page


@pytest.fixture
def shown(monkeypatch):
    """What the chapter displayed."""
    outputs = []
    monkeypatch.setattr(
        page, "display", lambda output, raw=False: outputs.append(output if raw else output.data)
    )
    return outputs


@pytest.fixture
def chapter(tmp_path, monkeypatch, shown):
    monkeypatch.setenv("PERMEDA_OUT", str(tmp_path / "out"))
    monkeypatch.setenv("PERMEDA_STORE", str(tmp_path / "store"))
    monkeypatch.setenv("PERMEDA_JOBS", "1")
    return Chapter("trial", seeds="1-3")


@pytest.fixture(scope="session")
def experiment(tmp_path_factory):
    def run(*args, **kwargs):
        return permeda.experiment(
            *args, store=tmp_path_factory.getbasetemp() / "store", jobs=1, progress=False, **kwargs
        )

    return run

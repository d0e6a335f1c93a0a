import pytest

from permeda.report import Chapter
from permeda.report.variants import ablate
from permeda.study import Grid, Study


def test_each_arm_meets_its_own_method_with_the_declared_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("PERMEDA_OUT", str(tmp_path))
    monkeypatch.setenv("PERMEDA_STORE", str(tmp_path / "store"))
    chapter = Chapter("variants")
    chapter.study = Study.find(changes={"generations": 10, "settings.learning_rate": 0.2})
    changes = {"same": {"learning_rate": 0.2}, "slow": {"learning_rate": 0.001}}
    scores, tests = ablate(chapter, ["COIN", "NB-COIN"], changes, Grid("ta001-002", 1), ["flow_time"])

    assert list(tests["b"]) == ["COIN", "COIN", "NB-COIN", "NB-COIN"]
    assert list(tests["arm"]) == ["same", "slow", "same", "slow"]
    assert list(tests["difference"] == 0) == [True, False, True, False]
    means = scores.groupby("method")["rpd"].mean()
    assert tests["difference"].iloc[-1] == pytest.approx(means["NB-COIN, slow"] - means["NB-COIN"])

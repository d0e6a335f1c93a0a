import pandas as pd
import pytest

from permeda import analysis
from permeda.report import Chapter
from permeda.report.variants import ablate, measured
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


def test_an_undecided_finding_still_gives_its_size_and_direction():
    scores = pd.DataFrame(
        {"method": ["A", "A", "B", "B"], "instance": ["x", "y"] * 2, "rpd": [0.0, 2.0, 1.0, 2.0]}
    ).assign(objective="makespan", seed=1)
    text = measured(analysis.compare(scores), "A")
    assert "-0.500 (RPD points; lower is better)" in text

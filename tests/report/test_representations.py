import numpy as np
import pandas as pd
import pytest

from permeda import analysis
from permeda.analysis.metrics import define_margins
from permeda.report import plots, representations
from permeda.study import Study

VALUES = {"COIN": 1100, "COIN/WT": 1020, "NB-COIN": 1050, "NB-COIN/WT": 1000, "CARE/WT": 990}


@pytest.fixture
def study():
    study = Study.find()
    study.tuning = {name: {"makespan": {"settings": {}, "loss": -1}} for name in VALUES}
    define_margins(study.values["margins"])
    return study


def contest(study, values):
    rng = np.random.default_rng(0)
    runs = pd.DataFrame(
        {"method": name, "instance": f"s{shop}", "objective": "makespan", "seed": 1, "value": value + noise}
        for name, value in values.items()
        for shop, noise in enumerate(rng.normal(0, 3, 30))
    )
    chosen = representations.choose(study, list(VALUES), ["makespan"], ["edges", "positions"])
    scores = analysis.score(runs)
    return scores, chosen, representations.compare(scores, chosen)


def test_the_least_tuning_loss_chooses_a_cells_method(study):
    study.tuning["SNE-COIN"] = {"makespan": {"settings": {}, "loss": -2}}
    chosen = representations.choose(study, "tuned", ["makespan"], ["edges", "rankings"])
    assert chosen.set_index("cell")["method"].to_dict() == {
        "edges": "SNE-COIN",
        "edges with a template": "COIN/WT",
        "rankings": "GM-EDA (untuned)",
    }


def test_a_clear_lead_is_named_with_its_size_and_any_better_outsider(study):
    scores, chosen, tests = contest(study, VALUES)
    answer = representations.answer(tests)
    assert "belongs to positions with a template on makespan" in answer
    assert "is shown to beat every other representation on makespan, by 2." in answer
    assert representations.templates(tests).count("a template helps on makespan") == 2
    assert "CARE/WT on makespan" in representations.outsiders(scores, chosen)


def test_a_tie_is_no_lead(study):
    scores, chosen, tests = contest(study, VALUES | {"COIN/WT": 1000, "CARE/WT": 1200})
    assert "No lead over the next representation is shown" in representations.answer(tests)
    assert "undecided against" in representations.details(tests)
    assert representations.outsiders(scores, chosen) == ""


def test_the_intervals_allow_for_every_pair(study):
    scores, _, tests = contest(study, VALUES)
    pairs = analysis.compare(scores[scores["method"] != "CARE/WT"]).set_index("label")
    assert tests["high"].iloc[0] == pytest.approx(pairs["high"]["COIN vs NB-COIN/WT"])


def test_the_figure_shows_each_loss_and_fills_templates(study):
    _, chosen, tests = contest(study, VALUES)
    (ax,) = plots.losses({"usual": tests}, chosen.set_index("cell")).axes
    markers = [line for line in ax.lines if line.get_marker() != "None"]
    assert [line.get_xdata()[0] for line in markers] == pytest.approx([10, 2, 5, 0], abs=0.3)
    assert [line.get_markerfacecolor() == "white" for line in markers] == [True, False, True, False]

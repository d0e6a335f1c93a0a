import pandas as pd
import pytest

import permeda
from permeda.analysis import study
from permeda.report import Chapter, evidence, plots


def scores(**columns):
    rows = [
        {"objective": "makespan", "instance": f"i{index}", "seed": 1, "method": name, "rpd": value}
        for name, values in columns.items()
        for index, value in enumerate(values)
    ]
    return pd.DataFrame(rows)


@pytest.mark.parametrize(
    ("rivals", "sentence"),
    [
        ({"B": [2] * 8}, "A has the best mean (1.000), and beats every rival"),
        ({"B": [2] * 8, "C": [0, 3] * 4}, "A has the best mean (1.000), and beats every rival except C"),
        ({"B": [1] * 8}, "A has the best mean (1.000), but is not shown to beat any rival"),
        ({}, "A has the best mean (1.000), as the only method"),
    ],
)
def test_a_lead_names_the_rivals_that_the_tests_separate(rivals, sentence):
    assert evidence.lead(scores(A=[1] * 8, **rivals), "rpd") == sentence


def test_a_pilot_is_shown_on_its_own_seed_and_then_repeated(tmp_path, monkeypatch):
    monkeypatch.setenv("PERMEDA_OUT", str(tmp_path))
    plan, chapter = study.protocol("ex-pilot"), Chapter("pilot")
    pilot = evidence.Pilot(chapter, 42, "1-2")
    runs = permeda.experiment(plan.methods, plan.instances, plan.objectives, pilot.seeds, store=False, jobs=1)
    repeat = pilot.table("ex-pilot", runs, "Pilot.")
    assert chapter.replications().set_index("id")["seeds"].to_dict() == {"ex-pilot": 1, "ex-pilot-repeat": 2}
    checked = repeat[repeat["metric"] != "seconds"]
    outside = (checked["reported"] < checked["min"] - 5e-4) | (checked["reported"] > checked["max"] + 5e-4)
    tex = (tmp_path / "paper/tables/ex-pilot-repeat.tex").read_text("utf-8")
    assert tex.count("†") + tex.count("textdagger") == outside.sum() > 0


def test_a_ranking_puts_the_best_first_beside_its_reported_value():
    summary = pd.DataFrame(
        {"method": ["A", "B"], "metric": "hv", "value": [0.2, 0.9], "reported": [0.3, 0.8]}
    )
    ax = plots.ranking(summary.assign(low=0.1, high=1.0), "hv")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["B", "A"]
    assert list(ax.lines[-1].get_xdata()) == [0.8, 0.3]


def test_a_setting_reaches_only_the_methods_that_have_it():
    coin, keys = study.configure(["COIN", "RK-EDA"], {"learning_rate": 0.1})
    assert (coin.overrides, keys.overrides) == ({"learning_rate": 0.1}, {})
    assert study.configure(["RK-EDA"], {"learning_rate": 0.1})[0].overrides == {}
    with pytest.raises(permeda.InputError, match="learning_rate"):
        study.configure(["COIN"], {"learning_rat": 0.1})


def test_a_leader_of_several_contests_is_named_once():
    leads = {"x": "A leads", "y": "B leads", "z": "A leads"}
    assert evidence.by_leader(leads) == "A leads on x and z; B leads on y"

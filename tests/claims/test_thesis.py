"""The thesis, in made-up worlds where punishment has a known effect."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import permeda
from permeda.claims import Evidence, judge
from permeda.result import Result
from permeda.study import Study

STUDY = Study.find("quick", {"grids.tuned.shops": 4})
thesis = STUDY.module("claims").thesis


def result(objective, history, values, diversity):
    orders, sources = np.zeros((len(values), 20), int), np.zeros(len(values), int)
    traces = {"diversity": diversity}
    return Result(tuple(objective.split("+")), orders, values, history, 1000, 0.0, sources, ("own",), traces)


def world(monkeypatch, lag, gain):
    """Punished runs trail by `lag` percent until all end alike, and their fronts lie `gain` lower."""
    rng = np.random.default_rng(1)

    def runs(methods, problems, objectives, seeds, **_):
        rows = []
        for each, shop, objective in product(methods, problems, objectives):
            punished = each.settings["bad_share"] > 0
            if "+" in objective:
                front = np.array([[1000, 1100], [1050, 1050], [1100, 1000]]) - gain * punished
                values = front + rng.normal(0, 0.1, front.shape)
                history, value = values.min(axis=0, keepdims=True), np.nan
            else:
                start = 1050 + 20 * lag * punished + rng.normal(0, 0.1)
                history, values, value = np.array([[start], [1000]]), np.array([[1000.0]]), 1000.0
            run = {"method": each.name, "instance": shop, "objective": objective, "seed": 42, "value": value}
            # Populations differ in size, and so runs in their number of generations.
            diversity = np.full(10, 0.7) if punished else np.full(40, 0.5)
            rows.append(run | {"result": result(objective, history, values, diversity)})
        return pd.DataFrame(rows).assign(jobs=20, machines=5, generations=2, best_known=np.nan)

    monkeypatch.setattr(STUDY, "runs", runs)
    return judge(thesis.C03, Evidence(STUDY))


@pytest.mark.parametrize(
    ("lag", "gain", "halves", "verdict"),
    [
        (1, 10, ["holds", "holds"], "holds"),
        (-1, 10, ["fails", "holds"], "fails"),
        (0, 10, ["fails", "holds"], "fails"),
        (1, -10, ["holds", "fails"], "fails"),
        (1, 0, ["holds", "fails"], "fails"),
    ],
    ids=["both true", "faster", "as fast", "worse fronts", "level fronts"],
)
def test_the_thesis_needs_both_halves(monkeypatch, lag, gain, halves, verdict):
    judgement = world(monkeypatch, lag, gain)
    assert [part.verdict for part in judgement.studied.parts] == halves
    assert judgement.verdict == verdict
    assert judgement.studied.parts[0].estimate == pytest.approx(lag, abs=0.01)


def test_the_asides_tell_speed_from_final_values_and_measure_diversity(monkeypatch):
    asides = {aside.text: aside for aside in world(monkeypatch, 1, 10).studied.asides}
    (final,), (varied,) = thesis.ASIDES["final values"], thesis.ASIDES["diversity"]
    assert asides[final.text].estimate == 0
    assert asides[varied.text].estimate == pytest.approx(0.2)


def test_the_thesis_covers_the_field_of_coins():
    assert sorted(thesis.COINS) == sorted(STUDY.names("coins"))


def test_both_arms_stay_tuned_when_the_main_field_changes():
    study = Study.find("quick", {"methods": ["Random", "RK-EDA"]})
    for name, twin in thesis.TWINS.items():
        assert study.tuned(name, "makespan").settings["bad_share"] > 0
        assert study.tuned(twin.label, "makespan").settings["bad_share"] == 0


def test_the_area_is_per_evaluation_whatever_the_population():
    methods = [permeda.method("COIN", f"{size}n", population_per_job=size) for size in (1, 7)]
    runs = permeda.experiment(methods, "ta001", "makespan", 1, population=20, generations=30, store=None)
    histories = np.array([each.history[:, 0] for each in runs["result"]])
    assert histories.shape == (2, 30)
    expected = 100 * (histories.mean(axis=1) / runs["value"].min() - 1)
    assert list(thesis.areas(runs)["rpd_area"]) == pytest.approx(list(expected))

import numpy as np
import pandas as pd
import pytest
from scipy.stats import mannwhitneyu

import permeda
from permeda.analysis import ablation
from permeda.errors import InputError
from permeda.report.ablation import forests, sentence


def scores(shifts, instances=10):
    """Each arm lies at its shift from the base, in RPD and in hypervolume alike."""
    rows = [
        (objective, f"i{index}", 1, name, *[shift * (1 + index)] * 2)
        for objective in ("makespan", "makespan+flow_time")
        for index in range(instances)
        for name, shift in ({"base": 0} | shifts).items()
    ]
    return pd.DataFrame(rows, columns=["objective", "instance", "seed", "method", "rpd", "hv"])


def test_an_outcome_follows_the_direction_of_each_objectives_metric():
    tests = ablation.contrasts(scores({"up": 1, "same": 0}), against="base")
    assert tests["outcome"].tolist() == ["worse", "undecided", "better", "undecided"]
    assert tests["winner"].tolist() == ["base", "", "up", ""]
    assert sentence(tests[tests["label"] == "up"], "It") == (
        "It is better, by 5.500 in hypervolume, on makespan + flow time; "
        "it is worse, by 5.50 RPD points, on makespan (10 instances)."
    )
    assert [ax.get_xlabel().split("\n")[1] for ax in forests(tests).axes] == [
        "(left is better)",
        "(right is better)",
    ]


def test_the_correction_spans_objectives():
    tests = ablation.contrasts(scores({"up": 1}, instances=6), {"mine": ("up", "base")})
    assert tests["p"].tolist() == [2 / 64] * 2 and tests["p_holm"].tolist() == [4 / 64] * 2
    assert set(tests["outcome"]) == {"undecided"}


def test_superiority_is_the_mann_whitney_share():
    a, b = np.random.default_rng(1).integers(0, 4, (2, 7))
    frame = pd.DataFrame({"method": ["a"] * 7 + ["b"] * 7, "seed": [*range(7)] * 2, "rpd": [*a, *b]})
    found = ablation.superiority(frame.assign(objective="makespan", instance="x"), [("a", "b")])
    assert found["chance"].item() == pytest.approx(mannwhitneyu(b, a).statistic / 49)


def test_a_checkpoint_equals_a_shorter_run():
    arms, pairs = ablation.arms(["ROSE/WT"], {"wide": {"window": 9}})
    long, short = (
        permeda.experiment(arms, "ta011", ["makespan"], "1-3", 20, generations, store=False, jobs=1)
        for generations in (30, 7)
    )
    assert pairs == {"ROSE/WT, wide": ("ROSE/WT, wide", "ROSE/WT")}
    assert ablation.checkpoint(long, 7)["value"].tolist() == short["value"].tolist() != long["value"].tolist()
    with pytest.raises(InputError):
        ablation.checkpoint(short, 8)


@pytest.mark.parametrize(("target", "rate"), [(0.7, 0.02), (0.5, 0.04), (0.95, 0.01), (0.1, 0.16)])
def test_the_matching_rate_is_interpolated_on_a_log_scale_within_the_range(target, rate):
    assert ablation.matching_rate(pd.Series({0.16: 0.4, 0.01: 0.9, 0.04: 0.5}), target) == rate


def test_tuning_shops_are_outside_the_benchmark():
    benchmark = {permeda.load(f"ta{index:03}").times.tobytes() for index in range(1, 31)}
    tuning = {shop.times.tobytes() for shop in ablation.tuning_shops([5, 5, 10, 20])}
    assert len(tuning) == 4 and not tuning & benchmark

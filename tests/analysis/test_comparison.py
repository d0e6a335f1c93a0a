from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from permeda import analysis
from permeda.analysis.comparison import decide, estimate
from permeda.analysis.metrics import define_margins
from permeda.report.evidence import lead


def scores(**methods):
    frame = pd.DataFrame(methods).rename_axis("instance").reset_index()
    return frame.melt("instance", var_name="method", value_name="rpd").assign(seed=1, objective="makespan")


@pytest.mark.parametrize(
    ("shift", "outcome"), [(-0.5, "better"), (0.5, "worse"), (0.03, "level"), (-0.1, "undecided")]
)
def test_an_interval_beyond_or_inside_the_margin_decides(shift, outcome):
    noise = np.tile([-0.2, 0.2], 100)
    (test,) = analysis.compare(scores(A=noise + shift, B=0 * noise), margin=0.1).to_dict("records")
    assert (test["outcome"], test["winner"]) == (outcome, {"better": "A", "worse": "B"}.get(outcome, ""))


def test_the_declared_margin_is_the_default_and_pairwise_has_none():
    data = scores(A=np.tile([0.02, 0.04], 20), B=np.zeros(40))
    define_margins({"rpd": [0.1, "why"]})
    assert analysis.compare(data)["outcome"].item() == "level"
    assert analysis.pairwise(data, "rpd")["winner"].item() == "B"


def test_the_intervals_are_students_with_bonferronis_correction():
    a, b, c = np.random.default_rng(1).normal(size=(3, 12))
    first = analysis.compare(scores(A=a, B=b, C=c), alpha=0.09).iloc[0]
    assert (first["low"], first["high"]) == pytest.approx(stats.ttest_rel(a, b).confidence_interval(0.97))


def test_two_samples_get_welchs_interval():
    a, b = np.random.default_rng(2).normal(size=(2, 15)) * [[1], [3]]
    (test,) = decide([estimate(a, b[:9])]).to_dict("records")
    expected = stats.ttest_ind(a, b[:9], equal_var=False).confidence_interval()
    assert (test["low"], test["high"]) == pytest.approx(expected)


@pytest.mark.parametrize(("instances", "outcome"), [(1, "undecided"), (3, "undecided"), (30, "level")])
def test_a_few_exact_ties_decide_nothing(instances, outcome):
    same = np.ones(instances)
    assert analysis.compare(scores(A=same, B=same), margin=0.1)["outcome"].item() == outcome


def test_wilcoxons_p_is_exact_with_ties():
    differences = np.array([1] * 11 + [-1] * 3)
    signs = np.array(list(product((1, -1), repeat=14)))
    exact = np.mean(np.abs(signs.sum(axis=1)) >= differences.sum())
    assert analysis.pairwise(scores(A=differences, B=0 * differences), "rpd")["p"].item() == pytest.approx(
        exact
    )
    assert exact == pytest.approx(0.057, abs=1e-3)


def test_a_leader_picked_from_equal_methods_is_rarely_said_to_beat_any():
    rng = np.random.default_rng(3)
    fields = [scores(**{f"M{k}": rng.normal(size=20) for k in range(16)}) for _ in range(60)]
    assert sum("not shown to beat any" not in lead(field, "rpd") for field in fields) <= 6

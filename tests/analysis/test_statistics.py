import numpy as np
import pandas as pd
import pytest

from permeda import analysis
from permeda.errors import InputError


def scores(**methods):
    frame = pd.DataFrame(methods).rename_axis("instance").reset_index()
    return frame.melt("instance", var_name="method").assign(seed=1, objective="makespan")


def test_friedman_matches_zars_example():
    # Zar, Biostatistical Analysis, example 12.6, as quoted in SciPy's tests.
    data = scores(
        A=[7.0, 9.9, 8.5, 5.1, 10.3],
        B=[5.3, 5.7, 4.7, 3.5, 7.7],
        C=[4.9, 7.6, 5.5, 2.8, 8.4],
        D=[8.8, 8.9, 8.1, 3.3, 9.1],
    )
    test = analysis.friedman(data, "value")
    assert (test.statistic, test.p) == pytest.approx((10.68, 0.0135882729582176))
    assert test.ranks.to_dict() == pytest.approx({"B": 1.6, "C": 1.6, "D": 3.0, "A": 3.8})


def test_wilcoxon_matches_the_corn_plant_example():
    # From the documentation of scipy.stats.wilcoxon: rank sums of 96 and 24.
    heights = np.array([6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75])
    data = scores(A=heights, B=0 * heights)
    (test,) = analysis.pairwise(data, "value").to_dict("records")
    assert test["p"] == pytest.approx(0.041259765625)
    assert (test["effect"], test["winner"]) == (pytest.approx((24 - 96) / 120), "B")
    assert test["low"] < test["difference"] == pytest.approx(heights.mean()) and test["high"] > heights.mean()
    assert analysis.pairwise(data.rename(columns={"value": "hv"}), "hv")["winner"].tolist() == ["A"]


def test_holm_agrees_with_scikit_posthocs():
    from scikit_posthocs import posthoc_wilcoxon

    values = np.random.default_rng(4).normal(size=(4, 16)) + np.arange(4)[:, None] / 2
    ours = analysis.pairwise(scores(**dict(zip("ABCD", values, strict=True))), "value")
    theirs = posthoc_wilcoxon(values.tolist(), p_adjust="holm").to_numpy()[np.triu_indices(4, 1)]
    assert ours["p_holm"].tolist() == pytest.approx(theirs)


def test_more_seeds_do_not_make_five_instances_significant():
    data = scores(A=[1, 2, 3, 4, 5], B=[2, 4, 6, 8, 10])
    (test,) = analysis.pairwise(pd.concat([data.assign(seed=s) for s in range(30)]), "value").to_dict(
        "records"
    )
    assert (test["p"], test["winner"], test["effect"]) == (0.0625, "", 1)


def test_identical_methods_do_not_differ():
    data = scores(A=[1, 2, 3], B=[1, 2, 3], C=[1, 2, 3])
    assert analysis.friedman(data, "value").p == 1
    assert analysis.pairwise(data, "value", against="C")[["p_holm", "effect"]].values.tolist() == [[1, 0]] * 2


def test_the_bootstrap_repeats_and_nears_the_normal_interval():
    values = np.random.default_rng(5).normal(size=400)
    margin = 1.96 * values.std() / 20
    assert analysis.bootstrap(values) == analysis.bootstrap(values)
    assert analysis.bootstrap(values) == pytest.approx(
        (values.mean() - margin, values.mean() + margin), abs=0.01
    )


def test_a_profile_counts_instances_within_each_ratio():
    profile = analysis.performance_profile(scores(A=[10, 30, 0, 0], B=[20, 20, 5, 0]))
    steps = {name: rows[["ratio", "share"]].values.tolist() for name, rows in profile.groupby("method")}
    assert steps == {"A": [[1, 0.75], [1.5, 1]], "B": [[1, 0.5], [2, 0.75], [np.inf, 1]]}


def test_a_test_refuses_mixed_objectives_and_metrics_without_a_direction():
    data = scores(A=[1, 2], B=[2, 3])
    with pytest.raises(InputError, match="more than one objective"):
        analysis.pairwise(pd.concat([data, data.assign(objective="flow_time")]), "value")
    with pytest.raises(InputError, match="define_metric"):
        analysis.pairwise(data.assign(mine=1), "mine")


@pytest.mark.parametrize(
    "differences", [[1, 1, -1, 2, 0, 3, 3, -4], [2, 2, 5, 1], [1, -1], [3, -1, 4, 9, 5, -2, 6, 7, 8, 10, 11]]
)
def test_small_samples_agree_with_scipy_ties_included(differences):
    from scipy.stats import wilcoxon

    test = analysis.pairwise(scores(A=differences, B=[0] * len(differences)), "value")
    assert test["p"].item() == pytest.approx(wilcoxon(differences).pvalue)

"""The whole procedure, with its stages and its choice of a leader, where a wrong verdict is likeliest."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from permeda.claims import Claim, Within, intervals, judge, leads, mean

from .drawn import COST, SIZES, Drawn, field

# Each has mean 0.
NOISES = {
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "skewed": lambda rng, shape: rng.exponential(size=shape) - 1,
    "tied": lambda rng, shape: (rng.random(shape) < 0.15) - 0.15,
}
# Errors are common enough at this rate for a few hundred trials to show an excess.
ALPHA = 0.2
HAIR = 1e-6


def assert_rare(wrong, alpha=ALPHA):
    assert stats.binomtest(sum(wrong), len(wrong), alpha, alternative="greater").pvalue > 0.05


def verdict(check, values, alpha=ALPHA):
    return judge(Claim("X1", "", "", [check]), Drawn(values), alpha).verdict


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize(("truth", "wrong"), [(0, "holds"), (HAIR, "fails")])
def test_a_mean_on_its_bound(noise, truth, wrong):
    (name,), pool = field(1)
    check, rng = Within("", mean(pool, COST, name), low=0), np.random.default_rng(1)
    errors = [verdict(check, truth + NOISES[noise](rng, (SIZES[-1], 1))) == wrong for _ in range(100)]
    assert any(errors)
    assert_rare(errors)


@pytest.mark.parametrize("noise", NOISES)
def test_a_leader_by_just_the_margin_over_fifteen_rivals_seldom_fails(noise):
    names, pool = field(16)
    rng, errors = np.random.default_rng(2), []
    for _ in range(40):
        values = 0.1 + HAIR + NOISES[noise](rng, (SIZES[-1], 16))
        values[:, 0] = 0  # so the differences are independent, and keep their skew
        errors.append(verdict(leads(names[0], pool, COST), values) == "fails")
    assert_rare(errors)


@pytest.mark.parametrize("noise", NOISES)
def test_the_best_looking_of_sixteen_seldom_leads_if_none_does(noise):
    names, pool = field(16)
    rng, errors = np.random.default_rng(3), []
    # The hardest case: one rival is just the margin behind, and the others are out of the way.
    levels = np.array([0, 0.1, *[3] * 14])
    for _ in range(40):
        values = rng.permutation(levels) + NOISES[noise](rng, (SIZES[-1], 16))
        chosen = names[values[: SIZES[0]].mean(axis=0).argmin()]
        errors.append(verdict(leads(chosen, pool, COST), values) == "holds")
    assert_rare(errors)


def test_a_long_tail_defeats_students_interval_but_not_ours():
    samples, share = NOISES["skewed"](np.random.default_rng(4), (3000, SIZES[0])), 0.05 / 3
    rows = pd.DataFrame(intervals.row("rpd", pd.Series(sample)) for sample in samples)
    # In families of 25, each end gets one stage's share of 5%.
    families = rows.groupby(rows.index // 25)
    ours = pd.concat(intervals.with_intervals(family, 25 * share, 25) for _, family in families)
    assert (stats.ttest_1samp(samples, 0, axis=1, alternative="less").pvalue < share).mean() > 1.5 * share
    assert_rare(ours["high"] < 0, share)
    assert_rare(ours["low"] > 0, share)

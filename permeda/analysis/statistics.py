"""Tests and effect sizes, blocked by instance: seeds are averaged first, as they are not separate problems.

SciPy's statistics take a second to import, so each function imports what it uses.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.metrics import DIGITS, sign
from permeda.analysis.selection import require, require_balanced, require_one
from permeda.errors import InputError

ALPHA = 0.05
RESAMPLES = 4999
MOST_EXACT = 50


@dataclass(frozen=True)
class Friedman:
    """Friedman's statistic and p-value (NaN under three methods), and the mean ranks, best first."""

    statistic: float
    p: float
    ranks: pd.Series
    instances: int


def per_instance(scores: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The metric's mean over seeds on one objective: a row per instance, a column per method."""
    require(scores, ["instance", "method", metric])
    require_one(scores, "objective")
    require_balanced(scores, ["method"])
    if scores[metric].isna().any():
        raise InputError(f"Some of these runs have no {metric}.")
    means = scores.groupby(["instance", "method"])[metric].mean().unstack()
    return means.loc[scores["instance"].unique(), scores["method"].unique()]


def friedman(scores: pd.DataFrame, metric: str) -> Friedman:
    """Do the methods differ at all?"""
    from scipy.stats import friedmanchisquare

    ranks = (per_instance(scores, metric) * sign(metric)).round(DIGITS).rank(axis=1)
    if ranks.shape[1] < 3:
        statistic, p = np.nan, np.nan
    elif np.ptp(ranks.to_numpy()) == 0:
        statistic, p = 0.0, 1.0
    else:
        statistic, p = friedmanchisquare(*ranks.to_numpy().T)
    return Friedman(float(statistic), float(p), ranks.mean().sort_values(kind="stable"), len(ranks))


def signed_rank(differences: np.ndarray) -> tuple[float, float]:
    """The rank-biserial correlation of paired differences, and Wilcoxon's two-sided p. Zeros are dropped."""
    nonzero = differences[differences != 0]
    ranks = pd.Series(np.abs(nonzero)).rank().to_numpy() * np.sign(nonzero)
    return float(ranks.sum() / (np.abs(ranks).sum() or 1)), _wilcoxon(ranks)


def holm(p: Any, family: int = 0) -> np.ndarray:
    """Holm's step-down adjustment of p-values, which may be the smallest of a larger `family`."""
    order = np.argsort(p, kind="stable")
    adjusted = np.maximum.accumulate(np.asarray(p)[order] * (max(family, len(order)) - np.arange(len(order))))
    return np.minimum(adjusted, 1)[np.argsort(order)]


def bootstrap(values: Any, seed: int = 0) -> tuple[Any, Any]:
    """The 95% percentile interval of the mean along the last axis. NaN for a single value."""
    from scipy import stats

    values = np.asarray(values, dtype=float)
    if values.shape[-1] < 2:
        return (np.full(values.shape[:-1], np.nan)[()],) * 2
    result = stats.bootstrap(
        (values,), np.mean, axis=-1, method="percentile", n_resamples=RESAMPLES, batch=500, rng=seed
    )
    return result.confidence_interval.low, result.confidence_interval.high


def performance_profile(scores: pd.DataFrame, metric: str = "value") -> pd.DataFrame:
    """The `share` of instances on which each `method` is within a `ratio` of the best method's mean."""
    means = per_instance(scores, metric).round(DIGITS)
    if (means < 0).any(axis=None):
        raise InputError(f"A performance profile takes ratios, so {metric} cannot be negative.")
    best = means.min(axis=1) if sign(metric) > 0 else means.max(axis=1)
    ratios = (means.div(best, axis=0) ** sign(metric)).fillna(1)  # 0/0: both are best
    steps = ratios.melt(var_name="method", value_name="ratio")
    steps["share"] = steps.groupby("method")["ratio"].rank(method="max", pct=True)
    return steps.drop_duplicates().sort_values("ratio", kind="stable", ignore_index=True)


def _wilcoxon(signed_ranks: np.ndarray) -> float:
    if len(signed_ranks) > MOST_EXACT:
        from scipy.stats import wilcoxon

        return float(wilcoxon(signed_ranks).pvalue)
    # With ties SciPy approximates, so find the exact chance of each sum of positive ranks, counted in halves.
    halves = np.rint(2 * np.abs(signed_ranks)).astype(int)
    chances = np.ones(1)
    for rank in halves:
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    seen = halves[signed_ranks > 0].sum()
    return float(min(1, 2 * chances[: min(seen, halves.sum() - seen) + 1].sum()))

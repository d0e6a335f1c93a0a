"""The one comparison, on which every table of differences, sentence and verdict draws.

The instances are the sample: seeds are averaged first, as they are not separate problems.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.imported import as_runs
from permeda.analysis.metrics import DIGITS, describe, sign
from permeda.analysis.pareto import pareto_scores
from permeda.analysis.scalar import scalar_scores
from permeda.analysis.selection import require, require_one, select
from permeda.analysis.statistics import ALPHA, holm, per_instance, signed_rank
from permeda.errors import InputError

Pairs = Sequence[tuple[str, str]] | Mapping[str, tuple[str, str]]
COLUMNS = [
    "objective",
    "metric",
    "label",
    "a",
    "b",
    "difference",
    "low",
    "high",
    "margin",
    "outcome",
    "winner",
]


def score(runs: pd.DataFrame) -> pd.DataFrame:
    """`scalar_scores` of the runs on one objective, with `pareto_scores` of those on several."""
    runs = runs if {"objective", "value"} <= set(runs) else as_runs(runs)
    require(runs, ["objective"])
    kinds = runs.groupby(runs["objective"].str.contains("+", regex=False), sort=False)
    return pd.concat((pareto_scores if several else scalar_scores)(part) for several, part in kinds)


def usual_metric(objective: str) -> str:
    """Hypervolume on several objectives, else RPD; but the excess for idle time, whose best is often 0."""
    return "hv" if "+" in objective else "excess" if objective == "idle_time" else "rpd"


def compare(
    scores: pd.DataFrame,
    metric: str | None = None,
    pairs: Pairs | None = None,
    against: str | None = None,
    margin: float | None = None,
    alpha: float = ALPHA,
    family: int | None = None,
) -> pd.DataFrame:
    """How method `a` stands to method `b`: a row for each objective and pair, with the columns of `decide`.

    Args:
        metric: By default each objective's usual one.
        pairs: Each arm with its baseline, or a dict from labels to those. By default all pairs.
        against: The baseline of every other method, in place of `pairs`.
        margin: The smallest difference worth claiming. By default the metric's own, which may be 0.
        alpha: The chance that any row is wrong.
        family: The number of comparisons to correct for, if these were picked from more.
    """
    require(scores, ["method", "instance"])
    rows = []
    for objective, part in scores.assign(objective=scores.get("objective", "")).groupby(
        "objective", sort=False
    ):
        name = metric or usual_metric(str(objective))
        name = "hv_approx" if name == "hv" and "hv_approx" in part else name
        labelled = _labelled(pairs, against, list(part["method"].unique()))
        means = per_instance(select(part, method=[each for pair in labelled.values() for each in pair]), name)
        facts = {"objective": objective, "metric": name, "margin": describe(name).margin}
        for label, (a, b) in labelled.items():
            differences = (means[a] - means[b]).round(DIGITS).to_numpy()
            effect, p = signed_rank(-sign(name) * differences)
            rows.append(
                facts | {"label": label, "a": a, "b": b, "effect": effect, "p": p} | estimate(differences)
            )
    tests = pd.DataFrame(rows)
    return decide(tests if margin is None else tests.assign(margin=float(margin)), alpha, family)


def pairwise(
    scores: pd.DataFrame,
    metric: str,
    pairs: Pairs | None = None,
    against: str | None = None,
    alpha: float = ALPHA,
) -> pd.DataFrame:
    """`compare` on one objective and with no margin: is there any difference at all?"""
    require_one(scores, "objective")
    return compare(scores, metric, pairs, against, margin=0, alpha=alpha)


def estimate(values: Any, others: Any = None) -> dict[str, float]:
    """The mean of a value per instance, less that of `others` on other instances, and its standard error."""
    samples = [pd.Series(sample, dtype=float).dropna() for sample in (values, others) if sample is not None]
    variances = np.array([sample.var() / len(sample) if len(sample) > 1 else np.nan for sample in samples])
    freedoms = np.maximum([len(sample) - 1 for sample in samples], 1)
    # Welch and Satterthwaite's degrees of freedom, which for one sample are n - 1.
    spread = (variances**2 / freedoms).sum()
    return {
        "difference": samples[0].mean() - (samples[1].mean() if others is not None else 0),
        "error": np.sqrt(variances.sum()),
        "freedom": variances.sum() ** 2 / spread if spread > 0 else freedoms.sum(),
        "instances": sum(map(len, samples)),
    }


def decide(rows: Any, alpha: float = ALPHA, family: int | None = None) -> pd.DataFrame:
    """Rows of `estimate` as one family. Adds `low` and `high`, Student intervals that all hold together.

    Rows with a `metric` and a `margin` gain an `outcome` for `a`: `better` or `worse` if the interval lies
    wholly beyond the margin, `level` if wholly inside it, else `undecided`. A margin of 0 asks only whether
    there is a difference, which Wilcoxon's `p` answers after Holm's correction.
    """
    from scipy.special import stdtrit

    if not 0 < alpha < 1:
        raise InputError(f"alpha is a chance between 0 and 1, not {alpha!r}.")
    tests = pd.DataFrame(rows).reset_index(drop=True)
    family = max(family or 0, len(tests))
    reach = tests["error"] * stdtrit(tests["freedom"].astype(float), 1 - alpha / (2 * family))
    # A few instances can agree exactly by chance, which says nothing of the spread.
    reach = reach.mask((tests["error"] == 0) & (2.0 ** (1 - tests["instances"]) > alpha / family))
    tests = tests.assign(low=tests["difference"] - reach, high=tests["difference"] + reach, alpha=alpha)
    if not {"metric", "margin"} <= set(tests):
        return tests
    gain, margin = -tests["metric"].map(sign) * tests["difference"], tests["margin"]
    shown = gain.abs() - reach > margin
    if "p" in tests:
        tests["p_holm"] = holm(tests["p"].to_numpy(), family)
        shown = shown.where(margin > 0, (tests["p_holm"] < alpha) & (tests["effect"] * gain > 0))
    cases = [shown & (gain > 0), shown & (gain < 0), gain.abs() + reach < margin]
    tests["outcome"] = np.select(cases, ["better", "worse", "level"], "undecided")
    if "a" in tests:
        tests["winner"] = np.select(cases[:2], [tests["a"], tests["b"]], "")
    return tests[[*(name for name in COLUMNS if name in tests), *tests.columns.difference(COLUMNS)]]


def _labelled(pairs: Pairs | None, against: str | None, methods: list[str]) -> Mapping[str, tuple[str, str]]:
    if pairs is None and against is not None:
        pairs = {name: (name, against) for name in methods if name != against}
    if not isinstance(pairs, Mapping):
        pairs = {f"{a} vs {b}": (a, b) for a, b in (combinations(methods, 2) if pairs is None else pairs)}
    if not pairs:
        raise InputError("A comparison needs at least two methods.")
    return pairs

"""Variants of a method against their baseline, on several objectives at once."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.metrics import DIGITS, sign
from permeda.analysis.pareto import pareto_scores
from permeda.analysis.scalar import scalar_scores
from permeda.analysis.selection import require, require_balanced, select
from permeda.analysis.statistics import ALPHA, holm, pairwise
from permeda.errors import InputError

Pairs = Sequence[tuple[str, str]] | Mapping[str, tuple[str, str]]


def arms(methods: Iterable[Any], changes: Mapping[str, Mapping[str, Any]]) -> tuple[list[Any], Pairs]:
    """Each method and its variants, labelled `METHOD, change`, and the pairs of variant and method."""
    from permeda.methods import method

    everyone, pairs = [], {}
    for base in map(method, methods):
        everyone.append(base)
        for name, settings in changes.items():
            label = f"{base.name}, {name}"
            everyone.append(method(base, label, **settings))
            pairs[label] = (label, base.name)
    return everyone, pairs


def usual_metric(objective: str) -> str:
    """Hypervolume on several objectives, else RPD; but the excess for idle time, whose best is often 0."""
    return "hv" if "+" in objective else "excess" if objective == "idle_time" else "rpd"


def score(runs: pd.DataFrame) -> pd.DataFrame:
    """`scalar_scores` of the runs on one objective, with `pareto_scores` of those on several."""
    require(runs, ["objective"])
    kinds = runs.groupby(runs["objective"].str.contains("+", regex=False), sort=False)
    return pd.concat((pareto_scores if several else scalar_scores)(part) for several, part in kinds)


def contrasts(
    scores: pd.DataFrame, pairs: Pairs | None = None, against: str | None = None, metric: str | None = None
) -> pd.DataFrame:
    """`pairwise` on each objective, as one family for Holm's correction.

    `pairs` lists each arm with its baseline, or maps a label to those two. Adds `objective`, `metric` (by
    default the usual one), the `label`, and the arm's `outcome`: better, worse or undecided.
    """
    listed = list(pairs.values()) if isinstance(pairs, Mapping) else pairs
    parts = []
    for objective, rows in scores.groupby("objective", sort=False):
        measure = metric or usual_metric(str(objective))
        tests = pairwise(rows, measure, listed, against)
        plain = tests["a"] if against else tests["a"] + " vs " + tests["b"]
        labels = list(pairs) if isinstance(pairs, Mapping) else plain
        parts.append(tests.assign(objective=objective, metric=measure, label=labels))
    return one_family(*parts)


def one_family(*parts: pd.DataFrame) -> pd.DataFrame:
    """Several sets of `contrasts`, corrected again as one."""
    tests = pd.concat(parts, ignore_index=True)
    tests["p_holm"] = holm(tests["p"].to_numpy())
    cases = [tests["p_holm"] >= ALPHA, tests["effect"] > 0]
    return tests.assign(
        winner=np.select(cases, ["", tests["a"]], tests["b"]),
        outcome=np.select(cases, ["undecided", "better"], "worse"),
    )


def superiority(scores: pd.DataFrame, pairs: Iterable[tuple[str, str]]) -> pd.DataFrame:
    """The `chance` that a run of `a` beats one of `b`, ties counting half, by objective and instance.

    This is Vargha and Delaney's A. It has no unit, so one objective can be set beside several.
    """
    pairs, rows = list(pairs), []
    scores = select(scores, method=[name for pair in pairs for name in pair])
    require_balanced(scores, ["objective", "method"])
    for (objective, instance), block in scores.groupby(["objective", "instance"], sort=False):
        metric = usual_metric(str(objective))
        losses = (block[metric].to_numpy() * sign(metric)).round(DIGITS)
        members = block.groupby("method").indices
        for a, b in pairs:
            margins = np.sign(losses[members[b]] - losses[members[a], None])
            rows.append((objective, instance, a, b, (1 + margins.mean()) / 2))
    return pd.DataFrame(rows, columns=["objective", "instance", "a", "b", "chance"])


def checkpoint(runs: pd.DataFrame, generation: int) -> pd.DataFrame:
    """Runs on one objective as they stood at an earlier generation. Only `value` and the budget change."""
    if runs["value"].isna().any() or not 1 <= generation <= runs["generations"].min():
        raise InputError("A checkpoint needs runs on one objective, and a generation that they all reached.")
    values = [result.history[generation - 1, 0] for result in runs["result"]]
    return runs.assign(value=values, generations=generation)


def matching_rate(entropies: pd.Series, target: float) -> float:
    """The learning rate, to two figures, at which mean entropy meets `target`, given its value by rate.

    Interpolates on the logarithm of the rate, and never leaves the range of the rates tried.
    """
    falling = entropies.sort_index().cummin()
    return float(f"{np.exp(np.interp(-target, -falling, np.log(falling.index.to_numpy(float)))):.2g}")


def tuning_shops(machines: Iterable[int], jobs: int = 20) -> list[Any]:
    """A flow shop for each number of machines, from Taillard's generator but outside his benchmark."""
    from permeda.problems.taillard import generate

    return [
        generate(jobs, count, 123_456_789 * place % (2**31 - 1), f"tuning-{place}")
        for place, count in enumerate(machines, 1)
    ]

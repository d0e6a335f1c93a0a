"""Variants of a method against their baseline, on several objectives at once."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.comparison import Pairs, compare, decide, score, usual_metric
from permeda.analysis.metrics import DIGITS, sign
from permeda.analysis.selection import require_balanced, select
from permeda.errors import InputError

__all__ = [
    "arms",
    "checkpoint",
    "contrasts",
    "matching_rate",
    "one_family",
    "score",
    "superiority",
    "tuning_shops",
]


def arms(methods: Iterable[Any], changes: Mapping[str, Mapping[str, Any]]) -> tuple[list[Any], Pairs]:
    """Each method and its variants, labelled `METHOD, change`, and the pairs of variant and method."""
    from permeda.methods import method

    everyone, pairs = [], {}
    for base in map(method, methods):
        everyone.append(base)
        for name, settings in changes.items():
            label = f"{base.name}, {name}"
            everyone.append(method(base, label, name, **settings))
            pairs[label] = (label, base.name)
    return everyone, pairs


def contrasts(
    scores: pd.DataFrame, pairs: Pairs | None = None, against: str | None = None, metric: str | None = None
) -> pd.DataFrame:
    """`compare`, for the pairs that `arms` gives."""
    return compare(scores, metric, pairs, against)


def one_family(*parts: pd.DataFrame) -> pd.DataFrame:
    """Several comparisons, corrected again as one."""
    return decide(pd.concat(parts, ignore_index=True))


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

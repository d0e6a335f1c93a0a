"""Fronts on one instance, in the objectives' own units, with a column per objective."""

from math import lcm

import moocore
import numpy as np
import pandas as pd

from permeda.analysis.imported import as_runs
from permeda.analysis.selection import require, require_balanced, require_one, select
from permeda.errors import InputError


def union_fronts(runs: pd.DataFrame) -> pd.DataFrame:
    """Each method's non-dominated points over all its seeds: `method`, `generator`, then the objectives."""
    runs = as_runs(runs)
    objectives = _objectives(runs)
    parts = []
    for method, results in runs.groupby("method", sort=False)["result"]:
        points = np.concatenate([result.values for result in results])
        found_by = np.concatenate([np.array(result.generators)[result.sources] for result in results])
        front = pd.DataFrame(
            {"method": method, "generator": found_by} | dict(zip(objectives, points.T, strict=True))
        )
        parts.append(front[moocore.is_nondominated(points)].sort_values(objectives))
    return pd.concat(parts, ignore_index=True)


def attainment(runs: pd.DataFrame, percentile: float = 50) -> pd.DataFrame:
    """The corners of the region that each method attains in `percentile` percent of its seeds."""
    runs = as_runs(runs)
    objectives = _objectives(runs)
    if len(objectives) > 3:
        raise InputError(f"Attainment surfaces need two or three objectives, not {len(objectives)}.")
    if not 0 <= percentile <= 100:
        raise InputError(f"percentile must be from 0 to 100, not {percentile}.")
    parts = []
    for method, group in runs.groupby("method", sort=False):
        points = _numbered(group)
        corners = moocore.eaf(points[:, :-1], points[:, -1], percentiles=[percentile])[:, :-1]
        parts.append(pd.DataFrame({"method": method} | dict(zip(objectives, corners.T, strict=True))))
    return pd.concat(parts, ignore_index=True)


def attainment_difference(runs: pd.DataFrame, a: str, b: str) -> pd.DataFrame:
    """Rectangles `x0, y0, x1, y1`, with the share of a's seeds less the share of b's that attain each."""
    pair = select(as_runs(runs), method=[a, b])
    if len(_objectives(pair)) != 2:
        raise InputError("Attainment differences need exactly two objectives.")
    sides = [select(pair, method=name) for name in (a, b)]
    # moocore subtracts counts of runs, so each side is repeated until both have equally many.
    seeds = lcm(*map(len, sides))
    first, second = (_numbered(pd.concat([side] * (seeds // len(side)))) for side in sides)
    fronts = {frozenset(map(tuple, moocore.filter_dominated(result.values))) for result in pair["result"]}
    # When every run has the same front there is no rectangle, which moocore cannot return.
    rectangles = moocore.eafdiff(first, second, rectangles=True) if len(fronts) > 1 else np.empty((0, 5))
    frame = pd.DataFrame(rectangles, columns=["x0", "y0", "x1", "y1", "difference"])
    return frame.assign(difference=frame["difference"] / seeds)


def _objectives(runs: pd.DataFrame) -> list[str]:
    require(runs, ["result"])
    require_one(runs, "objective", "instance")
    require_balanced(runs, ["method"])
    objectives = list(runs["result"].iloc[0].objectives)
    if len(objectives) < 2:
        raise InputError("A front needs runs on several objectives.")
    return objectives


def _numbered(runs: pd.DataFrame) -> np.ndarray:
    """All the points, with the number of their run in a last column, as moocore wants them."""
    archives = [result.values for result in runs["result"]]
    numbers = np.repeat(np.arange(1, len(archives) + 1), [len(archive) for archive in archives])
    return np.column_stack([np.concatenate(archives), numbers])

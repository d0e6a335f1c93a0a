"""Scores of runs on several objectives. Every score is relative to the runs that are scored together."""

from collections.abc import Callable, Iterator, Sequence

import moocore
import numpy as np
import pandas as pd

from permeda.analysis.selection import BLOCK, require
from permeda.errors import InputError

REFERENCE = 1.1
INSTANCE = ["objective", "instance"]


def pareto_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with `hv` and `igd_plus`, on bounds and a front pooled per instance over all their seeds."""
    return _score(runs, INSTANCE, ["hv", "igd_plus"], _indicators)


def block_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with the EX metrics, on bounds and a front pooled per instance and seed.

    `convergence` is the mean distance from the archive to that front, `nd_ratio` the share of the archive
    on it, `spread` Deb's delta (two objectives only) and `archive` the number of points.
    """
    return _score(runs, BLOCK, ["convergence", "nd_ratio", "spread", "archive"], _ex_metrics)


def union_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """`hv` and `igd_plus` of each method's union over seeds: a row per objective, instance and method."""
    rows = []
    for positions, archives, front in pools(runs, INSTANCE):
        pool = runs.iloc[positions]
        for method, members in pool.groupby("method", sort=False).indices.items():
            union = np.concatenate([archives[member] for member in members])
            rows.append((*pool[INSTANCE].iloc[0], method, *_indicators(union, front)))
    return pd.DataFrame(rows, columns=[*INSTANCE, "method", "hv", "igd_plus"])


def pools(runs: pd.DataFrame, keys: list[str]) -> Iterator[tuple[np.ndarray, list[np.ndarray], np.ndarray]]:
    """Each pool's row positions, its archives scaled to the unit box, and its non-dominated front."""
    require(runs, [*keys, "result"])
    results = runs["result"].to_numpy()
    for positions in runs.groupby(keys, sort=False).indices.values():
        archives = [result.values for result in results[positions]]
        points = np.concatenate(archives)
        if points.shape[1] < 2:
            raise InputError("Some of these runs have one objective. Score those with scalar_scores.")
        low, extent = points.min(axis=0), np.ptp(points, axis=0)
        points = (points - low) / np.where(extent > 0, extent, 1)
        ends = np.cumsum([len(archive) for archive in archives])
        yield positions, np.split(points, ends[:-1]), moocore.filter_dominated(points)


def _score(
    runs: pd.DataFrame,
    keys: list[str],
    names: list[str],
    measure: Callable[[np.ndarray, np.ndarray], Sequence[float]],
) -> pd.DataFrame:
    scores = np.empty((len(runs), len(names)))
    for positions, archives, front in pools(runs, keys):
        scores[positions] = [measure(archive, front) for archive in archives]
    return runs.assign(**dict(zip(names, scores.T, strict=True)))


def _indicators(archive: np.ndarray, front: np.ndarray) -> tuple[float, float]:
    reference = np.full(front.shape[1], REFERENCE)
    return moocore.hypervolume(archive, ref=reference), moocore.igd_plus(archive, ref=front)


def _ex_metrics(archive: np.ndarray, front: np.ndarray) -> tuple[float, float, float, float]:
    squares = sum((ours[:, None] - theirs) ** 2 for ours, theirs in zip(archive.T, front.T, strict=True))
    distances = np.sqrt(np.min(squares, axis=1))
    spread = _spread(archive, front) if front.shape[1] == 2 else np.nan
    return distances.mean(), (distances == 0).mean(), spread, len(archive)


def _spread(archive: np.ndarray, front: np.ndarray) -> float:
    """Deb's delta: the steps from one end of the front, along the archive, to the other end."""
    path = np.vstack(
        [front[front[:, 0].argmin()], archive[archive[:, 0].argsort()], front[front[:, 1].argmin()]]
    )
    steps = np.hypot(*np.diff(path, axis=0).T)
    inner = steps[1:-1]
    unevenness = np.abs(inner - inner.mean()).sum() if len(inner) else 0.0
    return (steps[0] + steps[-1] + unevenness) / steps.sum() if steps.any() else 0.0

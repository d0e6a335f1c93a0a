"""Scores of runs on several objectives. Every score is relative to the runs that are scored together."""

from collections.abc import Iterator
from functools import partial

import moocore
import numpy as np
import pandas as pd

from permeda.analysis.selection import BLOCK, require
from permeda.errors import InputError

REFERENCE = 1.1
INSTANCE = ["objective", "instance"]
# An exact hypervolume takes up to points ** (objectives - 2) steps.
MAX_EXACT_STEPS = 10**10
HV_SAMPLES = 2**16
MAX_OBJECTIVES = 31  # moocore's limit


def pareto_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with `hv` and `igd_plus`, on bounds and a front pooled per instance over all their seeds.

    If a hypervolume is too costly to compute exactly, the column is `hv_approx` instead of `hv`.
    """
    scores, all_exact = np.empty((len(runs), 2)), True
    for positions, archives, front in pools(runs, INSTANCE):
        scores[positions], exact = _indicators(archives, front)
        all_exact &= exact
    unscored = runs.drop(columns=["hv", "hv_approx"], errors="ignore")
    return unscored.assign(**dict(zip(_indicator_names(all_exact), scores.T, strict=True)))


def block_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with the EX metrics, on bounds and a front pooled per instance and seed.

    `convergence` is the mean distance from the archive to that front, `nd_ratio` the share of the archive
    on it, `spread` Deb's delta (two objectives only) and `archive` the number of points.
    """
    names = ["convergence", "nd_ratio", "spread", "archive"]
    scores = np.empty((len(runs), len(names)))
    for positions, archives, front in pools(runs, BLOCK):
        scores[positions] = _ex_metrics(archives, front)
    return runs.assign(**dict(zip(names, scores.T, strict=True)))


def union_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """`pareto_scores` of each method's union over seeds: a row per objective, instance and method."""
    rows, all_exact = [], True
    for positions, archives, front in pools(runs, INSTANCE):
        pool = runs.iloc[positions]
        methods = pool.groupby("method", sort=False).indices
        unions = [np.concatenate([archives[member] for member in members]) for members in methods.values()]
        scores, exact = _indicators([moocore.filter_dominated(union) for union in unions], front)
        all_exact &= exact
        for method, score in zip(methods, scores, strict=True):
            rows.append((*pool[INSTANCE].iloc[0], method, *score))
    return pd.DataFrame(rows, columns=[*INSTANCE, "method", *_indicator_names(all_exact)])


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


def _indicators(archives: list[np.ndarray], front: np.ndarray) -> tuple[list[tuple[float, float]], bool]:
    """Each archive's hypervolume and IGD+, and whether the hypervolumes are exact: all are, or none."""
    objectives = front.shape[1]
    if objectives > MAX_OBJECTIVES:
        raise InputError(f"Hypervolume takes at most {MAX_OBJECTIVES} objectives, not {objectives}.")
    exact = max(map(len, archives)) ** (objectives - 2) <= MAX_EXACT_STEPS
    # This method samples a fixed sequence of directions, so it needs no seed.
    approximate = partial(moocore.hv_approx, nsamples=HV_SAMPLES, method="Rphi-FWE+")
    volume = moocore.hypervolume if exact else approximate
    return [(volume(each, ref=REFERENCE), moocore.igd_plus(each, ref=front)) for each in archives], exact


def _indicator_names(exact: bool) -> list[str]:
    return ["hv" if exact else "hv_approx", "igd_plus"]


def _ex_metrics(archives: list[np.ndarray], front: np.ndarray) -> list[tuple[float, float, float, float]]:
    from scipy.spatial import KDTree

    tree, rows = KDTree(front), []
    for archive in archives:
        distances, _ = tree.query(archive)
        spread = _spread(archive, front) if front.shape[1] == 2 else np.nan
        rows.append((distances.mean(), (distances == 0).mean(), spread, float(len(archive))))
    return rows


def _spread(archive: np.ndarray, front: np.ndarray) -> float:
    """Deb's delta: the steps from one end of the front, along the archive, to the other end."""
    path = np.vstack(
        [front[front[:, 0].argmin()], archive[archive[:, 0].argsort()], front[front[:, 1].argmin()]]
    )
    steps = np.hypot(*np.diff(path, axis=0).T)
    inner = steps[1:-1]
    unevenness = np.abs(inner - inner.mean()).sum() if len(inner) else 0.0
    return (steps[0] + steps[-1] + unevenness) / steps.sum() if steps.any() else 0.0

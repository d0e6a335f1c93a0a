"""Scores of runs on several objectives. Every score is relative to the runs that are scored together.

A method with more runs would supply more of a pooled front. So where seeds differ, a front is pooled from
equally many runs of each method, in as many rounds as it takes to use every run, and scores are averaged.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import moocore
import numpy as np
import pandas as pd

from permeda.analysis.imported import as_runs
from permeda.analysis.selection import BLOCK, INSTANCE, require, shares_seeds
from permeda.errors import InputError

REFERENCE = 1.1
# An exact hypervolume takes up to points ** (objectives - 2) steps.
MAX_EXACT_STEPS = 10**10
HV_SAMPLES = 2**16
MAX_OBJECTIVES = 31  # moocore's limit


def pareto_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with `hv` and `igd_plus`, on bounds and a front pooled per instance over all their seeds.

    If a hypervolume is too costly to compute exactly, the column is `hv_approx` instead of `hv`.
    """
    runs, rounds, all_exact = as_runs(runs), [], True
    for positions, archives, front in pools(runs, INSTANCE):
        indicators, exact = _indicators(archives, front)
        rounds.append((positions, indicators))
        all_exact &= exact
    scores = _means(rounds)
    unscored = runs.drop(columns=["hv", "hv_approx"], errors="ignore")
    return unscored.assign(**dict(zip(_indicator_names(all_exact), scores.T, strict=True)))


def block_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with the EX metrics, on bounds and a front pooled per instance and seed.

    `convergence` is the mean distance from the archive to that front, `nd_ratio` the share of the archive
    on it, `spread` Deb's delta (two objectives only) and `archive` the number of points.
    """
    names = ["convergence", "nd_ratio", "spread", "archive"]
    runs = as_runs(runs)
    scores = _means([(rows, _ex_metrics(archives, front)) for rows, archives, front in pools(runs, BLOCK)])
    return runs.assign(**dict(zip(names, scores.T, strict=True)))


def union_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """`pareto_scores` of each method's union over seeds: a row per objective, instance and method."""
    runs, rows, all_exact = as_runs(runs), [], True
    for positions, archives, front in pools(runs, INSTANCE):
        pool = runs.iloc[positions]
        methods = pool.groupby("method", sort=False).indices
        unions = [np.concatenate([archives[member] for member in members]) for members in methods.values()]
        scores, exact = _indicators([moocore.filter_dominated(union) for union in unions], front)
        all_exact &= exact
        for method, score in zip(methods, scores, strict=True):
            rows.append((*pool[INSTANCE].iloc[0], method, *score))
    frame = pd.DataFrame(rows, columns=[*INSTANCE, "method", *_indicator_names(all_exact)])
    return frame.groupby([*INSTANCE, "method"], sort=False, as_index=False).mean()


def pools(runs: pd.DataFrame, keys: list[str]) -> Iterator[tuple[np.ndarray, list[np.ndarray], np.ndarray]]:
    """Each pool's row positions, its archives scaled to the unit box, and its non-dominated front."""
    require(runs, [*keys, "result"])
    results, methods, seeds = (runs[column].to_numpy() for column in ("result", "method", "seed"))
    shared = shares_seeds(runs)
    for rows in runs.groupby(INSTANCE, sort=False).indices.values():
        if shared[rows[0]]:
            rounds = _split(rows, seeds) if "seed" in keys else [rows]
        else:
            groups = _split(rows, methods)
            rounds = _rounds(groups, 1 if "seed" in keys else min(map(len, groups)))
        for positions in rounds:
            bounding = results[positions if "seed" in keys else rows]
            points = np.concatenate([result.values for result in bounding])
            if points.shape[1] < 2:
                raise InputError("Some of these runs have one objective. Score those with scalar_scores.")
            low, extent = points.min(axis=0), np.ptp(points, axis=0)
            archives = [(each.values - low) / np.where(extent > 0, extent, 1) for each in results[positions]]
            yield positions, archives, moocore.filter_dominated(np.concatenate(archives))


def _split(rows: np.ndarray, column: np.ndarray) -> list[np.ndarray]:
    codes, names = pd.factorize(column[rows])
    return [rows[codes == code] for code in range(len(names))]


def _rounds(groups: list[np.ndarray], size: int) -> list[np.ndarray]:
    """The next `size` rows of each group, until all have had a turn. A short group starts again."""
    return [
        np.concatenate([group.take(range(start, start + size), mode="wrap") for group in groups])
        for start in range(0, max(map(len, groups)), size)
    ]


def _means(rounds: Sequence[tuple[np.ndarray, Sequence[tuple[float, ...]]]]) -> np.ndarray:
    """Each run's scores, averaged over the pools that it was in."""
    positions, scores = map(np.concatenate, zip(*rounds, strict=True))
    return pd.DataFrame(scores).groupby(positions).mean().to_numpy()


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

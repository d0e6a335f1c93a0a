"""Scores of runs on one objective. A block is one objective, instance and seed."""

from collections import defaultdict
from typing import Literal

import numpy as np
import pandas as pd

from permeda.analysis.imported import read_runs
from permeda.analysis.selection import BLOCK, INSTANCE, require, shares_seeds
from permeda.errors import InputError, unknown

Ties = Literal["min", "average", "dense"]
TIE_RULES = ("min", "average", "dense")


def scalar_scores(runs: pd.DataFrame, ties: Ties = "min") -> pd.DataFrame:
    """The runs, each scored against the best of its block among these runs.

    Adds `excess` = value - best; `rpd` = 100 excess / max(|best|, 1); `pilot_gap`, which is percent but the
    plain excess where the best is 0; `rank` under the tie rule; `win`, 1 for the best, ties included; and
    `best_known_gap`, percent above the best-known value.

    Where the methods on an instance have different seeds, a run's scores are their means over every block
    that it could form with one run of each other method. So more seeds give no method an advantage.
    """
    if not {*BLOCK, "value"} <= set(runs) or not pd.api.types.is_numeric_dtype(runs["value"]):
        runs = read_runs(runs)
    require(runs, [*BLOCK, "value"])
    if ties not in TIE_RULES:
        raise unknown("tie rule", ties, TIE_RULES)
    if runs["value"].isna().any():
        raise InputError(
            "Some of these runs have several objectives or no value. Score fronts with pareto_scores."
        )
    values = runs["value"].to_numpy()
    blocks = runs.groupby(BLOCK, sort=False)["value"]
    scores = _against(values, blocks.transform("min").to_numpy())
    scores["rank"] = blocks.rank(method=ties).to_numpy(copy=True)
    shared = shares_seeds(runs)
    for rows in runs.groupby(INSTANCE, sort=False).indices.values():
        if not shared[rows[0]]:
            for name, column in _expected(values[rows], runs["method"].to_numpy()[rows], ties).items():
                scores[name] = scores[name].astype(float)
                scores[name][rows] = column
    known = runs["best_known"].where(runs["best_known"] > 0) if "best_known" in runs else np.nan
    return runs.assign(**scores, best_known_gap=100 * (runs["value"] - known) / known)


def _against(value: np.ndarray, best: np.ndarray) -> dict[str, np.ndarray]:
    excess = value - best
    return {
        "excess": excess,
        "rpd": 100 * excess / rpd_scale(best),
        "pilot_gap": 100 * excess / np.where(best != 0, np.abs(best), 100),
        "win": (excess == 0).astype(float),
    }


def _expected(values: np.ndarray, methods: np.ndarray, ties: Ties) -> dict[str, np.ndarray]:
    """The scores of one instance's runs, when each rival's run is drawn at random from its own."""
    levels, level = np.unique(values, return_inverse=True)
    owner, _ = pd.factorize(methods)
    chance = pd.crosstab(owner, level, normalize="index").to_numpy()  # (methods, levels)
    scores: dict[str, np.ndarray] = defaultdict(lambda: np.empty(len(values)))
    for method in range(len(chance)):
        own, rivals = owner == method, np.delete(chance, method, axis=0)
        none_below = np.prod(1 - (rivals.cumsum(axis=1) - rivals), axis=0)
        best_rival = -np.diff(none_below, append=0)  # the chance that it is at each level
        value = values[own, None]
        for name, outcomes in _against(value, np.minimum(value, levels)).items():
            scores[name][own] = outcomes @ best_rival
        at = 1 - np.prod(1 - rivals, axis=0) if ties == "dense" else rivals.sum(axis=0)
        rank = 1 + at.cumsum() - at + (at / 2 if ties == "average" else 0)
        scores["rank"][own] = rank[level[own]]
    return scores


def rpd_scale(best: np.ndarray) -> np.ndarray:
    return np.maximum(np.abs(best), 1)

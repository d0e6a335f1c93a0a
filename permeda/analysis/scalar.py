"""Scores of runs on one objective. A block is one objective, instance and seed."""

from typing import Literal

import numpy as np
import pandas as pd

from permeda.analysis.selection import BLOCK, require
from permeda.errors import InputError, unknown

Ties = Literal["min", "average", "dense"]
TIE_RULES = ("min", "average", "dense")


def scalar_scores(runs: pd.DataFrame, ties: Ties = "min") -> pd.DataFrame:
    """The runs, each scored against the best of its block among these runs.

    Adds `excess` = value - best; `rpd` = 100 excess / max(|best|, 1); `pilot_gap`, which is percent but the
    plain excess where the best is 0; `rank` under the tie rule; `win`, 1 for the best, ties included; and
    `best_known_gap`, percent above the best-known value.
    """
    require(runs, [*BLOCK, "value"])
    if ties not in TIE_RULES:
        raise unknown("tie rule", ties, TIE_RULES)
    if runs["value"].isna().any():
        raise InputError("Some of these runs have several objectives. Score those with pareto_scores.")
    blocks = runs.groupby(BLOCK, sort=False)["value"]
    best = blocks.transform("min")
    excess = runs["value"] - best
    known = runs["best_known"].where(runs["best_known"] > 0)
    return runs.assign(
        excess=excess,
        rpd=100 * excess / rpd_scale(best.to_numpy()),
        pilot_gap=100 * excess / best.abs().where(best != 0, 100),
        rank=blocks.rank(method=ties),
        win=(excess == 0).astype(float),
        best_known_gap=100 * (runs["value"] - known) / known,
    )


def rpd_scale(best: np.ndarray) -> np.ndarray:
    return np.maximum(np.abs(best), 1)

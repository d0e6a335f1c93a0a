"""What only the study's claims measure. Their margins are in parameters/study.yml."""

from functools import partial

import numpy as np
import pandas as pd
from scipy.special import entr

from permeda.analysis import block_scores, define_metric, scalar_scores
from permeda.analysis.scalar import rpd_scale
from permeda.analysis.selection import BLOCK
from permeda.claims.measures import Measure, each
from permeda.result import Result

define_metric("ahead", "Generations ahead (%)", "higher", ".0f")
define_metric("archive_points", "Archive size", "higher", ".1f")
define_metric("front_points", "Points on the front", "higher", ".1f")
define_metric("front_extent", "Extent (% of the best values)", "higher", ".2f")
define_metric("front_end_share", "Front points (%)", format=".1f")
define_metric("flow_range", "Range of flow time (%)", format=".1f")
define_metric("shop_share", "Shops (%)", format=".0f")
define_metric("mean_diversity", "Diversity")
define_metric("mean_drift", "Drift a generation")
define_metric("expert_share", "Offspring (%)", format=".1f")
define_metric("expert_utility", "Utility")
define_metric("new_bests", "New bests")
define_metric("evenness", "Entropy of the shares (bits)")

EARLY, MIDDLE, WHOLE = (0, 0.25), (0.25, 0.75), (0, 1)
Stage = tuple[float, float]


def during(trace: np.ndarray, stage: Stage) -> np.ndarray:
    """A trace's mean over part of the run."""
    start = int(stage[0] * len(trace))
    return trace[start : max(start + 1, int(stage[1] * len(trace)))].mean(axis=0, dtype=float)


def _speed_rank(runs: pd.DataFrame) -> pd.Series:
    """The rank by area under the curve."""
    areas = [result.history[:, 0].mean() for result in runs["result"]]
    return scalar_scores(runs.assign(value=areas))["rank"]


def _ahead(runs: pd.DataFrame) -> np.ndarray:
    history = np.stack([result.history[:, 0] for result in runs["result"]])
    blocks = pd.DataFrame(history).groupby(runs.groupby(BLOCK).ngroup())
    return 100 * (blocks.rank(method="max") == 1).mean(axis=1).to_numpy()


def _extreme(index: int, runs: pd.DataFrame) -> pd.DataFrame:
    """Scores each front's least value of one objective."""
    return scalar_scores(runs.assign(value=[result.values[:, index].min() for result in runs["result"]]))


def _extent(result: Result) -> float:
    return 100 * np.mean(np.ptp(result.values, axis=0) / rpd_scale(result.values.min(axis=0)))


def of_expert(result: Result, trace: str, expert: str, stage: Stage) -> float:
    return during(result.traces[trace], stage)[result.generators.index(expert)]


def share(expert: str, stage: Stage = WHOLE) -> Measure:
    return each("expert_share", lambda result: 100 * of_expert(result, "share", expert, stage))


def entries(*experts: str, stage: Stage) -> Measure:
    return each("new_bests", lambda result: sum(of_expert(result, "entries", e, stage) for e in experts))


def lead(expert: str, trace: str, stage: Stage) -> Measure:
    """How far an expert's share or utility lies above that of the best other expert."""
    scale = 100 if trace == "share" else 1

    def read(result: Result) -> float:
        means, own = during(result.traces[trace], stage), result.generators.index(expert)
        return scale * (means[own] - np.delete(means, own).max())

    return each(f"expert_{trace}", read)


def _position_end(result: Result) -> float:
    """NHBSA's share of the front's half that is better on the first objective, less that of the other."""
    found = result.sources[result.values[:, 0].argsort()] == result.generators.index("NHBSA")
    half = len(found) // 2
    return 100 * (found[:half].mean() - found[-half:].mean()) if half else np.nan


SPEED_RANK = Measure("rank", read=_speed_rank, traced=True)
AHEAD = Measure("ahead", read=_ahead, traced=True)
# These two only name the unit of what patterns.py derives from the final orders.
FLOW_RANGE = Measure("flow_range", read=lambda runs: runs["value"], traced=True)
SHOP_SHARE = Measure("shop_share", read=lambda runs: runs["value"], traced=True)

ARCHIVE = Measure("archive_points", block_scores, lambda scores: scores["archive"])
FRONT_POINTS = Measure("front_points", block_scores, lambda scores: scores["nd_ratio"] * scores["archive"])
LEAST_MAKESPAN = Measure("rpd", partial(_extreme, 0))
LEAST_FLOW_TIME = Measure("rpd", partial(_extreme, 1))
EXTENT = each("front_extent", _extent, traced=False)

DIVERSITY = each("mean_diversity", lambda result: during(result.traces["diversity"], WHOLE))
DRIFT = each("mean_drift", lambda result: during(result.traces["drift"], WHOLE))
UTILITY = each("expert_utility", lambda result: of_expert(result, "utility", "NHBSA", WHOLE))
EVENNESS = each("evenness", lambda result: entr(result.traces["share"]).sum(axis=1).mean() / np.log(2))
POSITION_END = each("front_end_share", _position_end)

"""What a claim can measure in a run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis import block_scores, pareto_scores, scalar_scores
from permeda.analysis.scalar import rpd_scale
from permeda.analysis.selection import BLOCK
from permeda.claims.evidence import Scorer
from permeda.result import Result

EARLY, MIDDLE, WHOLE = (0, 0.25), (0.25, 0.75), (0, 1)
Stage = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Measure:
    """A number for each run: `scorer` scores a pool's runs together, and `read` takes it from the scores."""

    title: str
    read: Callable[[pd.DataFrame], Any]
    scorer: Scorer = pd.DataFrame
    higher_is_better: bool = False
    digits: int = 3


def each(title: str, read: Callable[[Result], Any], digits: int = 3) -> Measure:
    """A measure that needs only the run's own result."""
    return Measure(title, lambda runs: list(map(read, runs["result"])), digits=digits)


def during(trace: np.ndarray, stage: Stage) -> np.ndarray:
    """A trace's mean over part of the run."""
    start = int(stage[0] * len(trace))
    return trace[start : max(start + 1, int(stage[1] * len(trace)))].mean(axis=0, dtype=float)


def _rank(runs: pd.DataFrame, values: Any, ties: Any = "average") -> pd.Series:
    return runs.assign(ranked=values).groupby(BLOCK)["ranked"].rank(method=ties)


def _least(runs: pd.DataFrame, values: Any) -> pd.Series:
    return runs.assign(least=values).groupby(BLOCK)["least"].transform("min")


def _ahead(runs: pd.DataFrame) -> np.ndarray:
    history = np.stack([result.history[:, 0] for result in runs["result"]])
    blocks = pd.DataFrame(history).groupby(runs.groupby(BLOCK).ngroup())
    return 100 * (blocks.rank(method="max") == 1).mean(axis=1).to_numpy()


def _extreme(index: int, runs: pd.DataFrame) -> pd.Series:
    values = np.array([result.values[:, index].min() for result in runs["result"]])
    best = _least(runs, values)
    return 100 * (values - best) / rpd_scale(best.to_numpy())


def _extent(result: Result) -> float:
    return 100 * np.mean(np.ptp(result.values, axis=0) / rpd_scale(result.values.min(axis=0)))


RPD = Measure("RPD (%)", itemgetter("rpd"), scalar_scores, digits=2)
EXCESS = Measure("excess", itemgetter("excess"), scalar_scores, digits=1)
WINS = Measure("wins (%)", lambda runs: 100 * runs["win"], scalar_scores, True, 0)
RANK = Measure("mean rank", lambda runs: _rank(runs, runs["value"]), digits=2)
DENSE_RANK = Measure("dense rank", lambda runs: _rank(runs, runs["value"], "dense"), digits=2)
HALFWAY_RANK = Measure(
    "mean rank",
    lambda runs: _rank(runs, [r.history[(len(r.history) - 1) // 2, 0] for r in runs["result"]]),
    digits=2,
)
SPEED_RANK = Measure(
    "rank by area under the curve",
    lambda runs: _rank(runs, [result.history[:, 0].mean() for result in runs["result"]]),
    digits=2,
)
AHEAD = Measure("generations ahead (%)", _ahead, higher_is_better=True, digits=0)

HV = Measure("hypervolume", itemgetter("hv"), pareto_scores, True)
HV_RANK = Measure("mean rank", lambda runs: _rank(runs, -runs["hv"]), pareto_scores, digits=2)
IGD = Measure("IGD+", itemgetter("igd_plus"), pareto_scores)
DISTANCE = Measure("distance to the front", itemgetter("convergence"), block_scores)
ON_FRONT = Measure("share on the front", itemgetter("nd_ratio"), block_scores, True)
SPREAD = Measure("spread", itemgetter("spread"), block_scores)
ARCHIVE = Measure("archive size", itemgetter("archive"), block_scores, True, 1)
FRONT_POINTS = Measure("points on the front", lambda s: s["nd_ratio"] * s["archive"], block_scores, True, 1)
LEAST_MAKESPAN = Measure("RPD (%)", partial(_extreme, 0), digits=2)
LEAST_FLOW_TIME = Measure("RPD (%)", partial(_extreme, 1), digits=2)
EXTENT = each("extent (% of the best values)", _extent, 2)

DIVERSITY = each("diversity", lambda result: during(result.traces["diversity"], WHOLE))
DRIFT = each("drift a generation", lambda result: during(result.traces["drift"], WHOLE))


def of_expert(result: Result, trace: str, expert: str, stage: Stage) -> float:
    return during(result.traces[trace], stage)[result.generators.index(expert)]


def share(expert: str, stage: Stage = WHOLE) -> Measure:
    return each("offspring (%)", lambda result: 100 * of_expert(result, "share", expert, stage), 1)


def entries(*experts: str, stage: Stage) -> Measure:
    return each("new bests", lambda result: sum(of_expert(result, "entries", e, stage) for e in experts))


def lead(expert: str, trace: str, stage: Stage) -> Measure:
    """How far an expert's trace lies above that of the best other expert."""

    def read(result: Result) -> float:
        means, own = during(result.traces[trace], stage), result.generators.index(expert)
        return means[own] - np.delete(means, own).max()

    return each(trace, read)


def _evenness(result: Result) -> float:
    from scipy.special import entr

    return entr(result.traces["share"]).sum(axis=1).mean() / np.log(2)


def _position_end(result: Result) -> float:
    """NHBSA's share of the front's half that is better on the first objective, less that of the other."""
    found = result.sources[result.values[:, 0].argsort()] == result.generators.index("NHBSA")
    half = len(found) // 2
    return 100 * (found[:half].mean() - found[-half:].mean()) if half else np.nan


EVENNESS = each("entropy of the shares (bits)", _evenness)
POSITION_END = each("front points (%)", _position_end, 1)

"""What a claim can measure in a run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from permeda.analysis import block_scores, pareto_scores, scalar_scores
from permeda.result import Result

Scorer = Callable[[pd.DataFrame], pd.DataFrame]


@dataclass(frozen=True)
class Measure:
    """A number for each run.

    Attributes:
        metric: Gives its title, direction and margin: see `analysis.define_metric`.
        scorer: Scores a pool's runs together.
        read: Takes the numbers from those scores, if they are not the column named `metric`.
        traced: Whether it needs a run's orders, history or traces, which imported runs lack.
    """

    metric: str
    scorer: Scorer = pd.DataFrame
    read: Callable[[pd.DataFrame], Any] | None = None
    traced: bool = False


def each(metric: str, read: Callable[[Result], Any], traced: bool = True) -> Measure:
    """A measure that needs only the run's own result."""
    return Measure(metric, read=lambda runs: list(map(read, runs["result"])), traced=traced)


RPD = Measure("rpd", scalar_scores)
EXCESS = Measure("excess", scalar_scores)
WINS = Measure("win", scalar_scores)
RANK = Measure("rank", scalar_scores)
AVERAGE_RANK = Measure("rank", partial(scalar_scores, ties="average"))
DENSE_RANK = Measure("rank", partial(scalar_scores, ties="dense"))

HV = Measure("hv", pareto_scores)
IGD = Measure("igd_plus", pareto_scores)
DISTANCE = Measure("convergence", block_scores)
ON_FRONT = Measure("nd_ratio", block_scores)
SPREAD = Measure("spread", block_scores)

"""What a check tests: a number for each instance, with the seeds averaged."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from permeda.claims.evidence import Evidence
from permeda.claims.measures import Measure
from permeda.claims.pools import Arm, Pool


@dataclass(frozen=True)
class Quantity:
    """`values` computes it from `pools`, in the unit of `metric`. Subtract two for a contrast."""

    values: Callable[[Evidence], pd.Series]
    metric: str
    pools: tuple[Pool, ...]

    def __sub__(self, other: "Quantity") -> "Quantity":
        return Quantity(
            lambda evidence: self.values(evidence) - other.values(evidence),
            self.metric,
            self.pools + other.pools,
        )


def mean(pool: Pool, measure: Measure, *arms: str | Arm) -> Quantity:
    """The measure, averaged over the pool's objectives and these arms."""

    def values(evidence: Evidence) -> pd.Series:
        labels = [evidence.label(pool, arm) for arm in arms]
        return evidence.means(pool, measure)[labels].mean(axis=1)

    return Quantity(values, measure.metric, (pool,))


def derived(pool: Pool, measure: Measure, compute: Callable[[pd.DataFrame], pd.Series]) -> Quantity:
    """Any function from the pool's runs, with the measure as `score`, to a number for each instance."""
    return Quantity(lambda evidence: compute(evidence.scores(pool, measure)), measure.metric, (pool,))

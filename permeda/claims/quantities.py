"""What a check tests: a number for each instance, with the seeds averaged."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from permeda.claims.evidence import Arm, Evidence, Pool, as_arm
from permeda.claims.measures import Measure


@dataclass(frozen=True)
class Quantity:
    """`values` computes it from `pools`, in the unit of `measure`. Subtract two for a contrast."""

    values: Callable[[Evidence], pd.Series]
    measure: Measure
    pools: tuple[Pool, ...] = ()

    def __sub__(self, other: "Quantity") -> "Quantity":
        return Quantity(
            lambda evidence: self.values(evidence) - other.values(evidence),
            self.measure,
            self.pools + other.pools,
        )


def mean(pool: Pool, measure: Measure, *arms: str | Arm) -> Quantity:
    """The measure, averaged over the pool's objectives and these arms."""
    labels = [as_arm(arm).label for arm in arms]
    return Quantity(lambda evidence: evidence.means(pool, measure)[labels].mean(axis=1), measure, (pool,))


def lowest(pool: Pool, measure: Measure, *arms: str) -> Quantity:
    """The measure for whichever of these arms has the lowest mean over all instances."""

    def values(evidence: Evidence) -> pd.Series:
        means = evidence.means(pool, measure)[list(arms)]
        return means[means.mean().idxmin()]

    return Quantity(values, measure, (pool,))


def fall(before: Quantity, after: Quantity) -> Quantity:
    """The percent fall on each instance. One that starts at 0 has none."""

    def values(evidence: Evidence) -> pd.Series:
        return 100 * (1 - after.values(evidence) / before.values(evidence).replace(0, np.nan))

    return Quantity(values, Measure("fall (%)", pd.Series, digits=0), before.pools + after.pools)


def derived(pool: Pool, measure: Measure, compute: Callable[[pd.DataFrame], pd.Series]) -> Quantity:
    """Any function from the pool's runs, with the measure as `score`, to a number for each instance."""
    return Quantity(lambda evidence: compute(evidence.scores(pool, measure)), measure, (pool,))

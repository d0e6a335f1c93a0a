"""Quantities for the few claims that are about no one method.

A pattern is found on every other shop and measured on the rest. So luck gains nothing, and the values of
the shops that are measured are independent of each other.
"""

import numpy as np
import pandas as pd

from permeda.claims import Evidence, Measure, Pool
from permeda.claims.quantities import Quantity

from .measures import during

QUARTERS = [(start, start + 0.25) for start in (0, 0.25, 0.5, 0.75)]
CONTEXTS = ["objective", "machines", "stage"]


def hidden_flow_time(runs: pd.DataFrame) -> pd.Series:
    """The widest percent range of flow time among a shop's final orders that share a makespan."""
    ranges = {}
    for name, group in runs.groupby("instance", sort=False):
        orders = np.array([result.orders[0] for result in group["result"]])
        makespans, flow_times = group["problem"].iloc[0].evaluate(orders).T[:2]
        ties = [flow_times[makespans == makespan] for makespan in set(makespans)]
        ranges[name] = max(100 * np.ptp(tie) / max(tie.min(), 1) for tie in ties)
    return pd.Series(ranges, dtype=float)


def switching_gain(utilities: pd.DataFrame, context: str) -> pd.Series:
    """What a shop gains if the column is chosen knowing all of `CONTEXTS`, and not just the other two."""
    keys = utilities.index.to_frame(index=False)
    values = utilities.reset_index(drop=True)
    turn = keys.groupby("machines")["instance"].transform(lambda names: names.factorize()[0])
    measured = (turn % 2 == 1).to_numpy()
    seen = values[~measured].reindex(values.index)

    def utility(known: list[str]) -> np.ndarray:
        means = seen.groupby([keys[name] for name in known]).transform("mean")
        return values.to_numpy()[values.index, means.to_numpy().argmax(axis=1)]

    gains = pd.Series(utility(CONTEXTS) - utility([name for name in CONTEXTS if name != context]))
    return gains[measured].groupby(keys["instance"], sort=False).mean()


def expert_per(context: str, runs: pd.DataFrame) -> pd.Series:
    """The utility gained by choosing CARE's expert for each objective, number of machines or stage."""
    names = ["instance", "seed", "objective", "machines"]
    utilities = {
        (*run, stage): during(result.traces["utility"], quarter)
        for *run, result in runs[[*names, "result"]].to_numpy()
        for stage, quarter in enumerate(QUARTERS)
    }
    index = pd.MultiIndex.from_tuples(list(utilities), names=[*names, "stage"])
    return switching_gain(pd.DataFrame(list(utilities.values()), index=index), context)


def foreseen_shift(first: pd.DataFrame, second: pd.DataFrame) -> pd.Series:
    """How far the columns move from a shop of `first` to its partner in `second`, in the way foreseen."""
    pairs = min(len(first), len(second))
    shifts = second[:pairs] - first[second.columns][:pairs].to_numpy()
    return (shifts[1::2] * np.sign(shifts[::2].mean())).mean(axis=1)


def shift(first: Pool, second: Pool, measure: Measure) -> Quantity:
    """`foreseen_shift` of every method on every objective, between the shops of two pools."""

    def profiles(evidence: Evidence, pool: Pool) -> pd.DataFrame:
        means = {each: evidence.means(pool.on(each), measure) for each in evidence.objectives(pool)}
        return pd.concat(means, axis=1)

    def values(evidence: Evidence) -> pd.Series:
        return foreseen_shift(profiles(evidence, first), profiles(evidence, second))

    return Quantity(values, measure.metric, (first, second))

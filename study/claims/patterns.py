"""Quantities for the few claims that are about no one method. Each gives a number for each instance."""

import numpy as np
import pandas as pd

from permeda.claims.evidence import Untested

from .measures import during

QUARTERS = [(start, start + 0.25) for start in (0, 0.25, 0.5, 0.75)]


def hidden_flow_time(runs: pd.DataFrame) -> pd.Series:
    """The percent range of flow time at the best makespan that two different final orders share."""
    ranges = {}
    for name, group in runs.groupby("instance", sort=False):
        orders = np.unique([result.orders[0] for result in group["result"]], axis=0)
        values = pd.DataFrame(group["problem"].iloc[0].evaluate(orders))
        shared = values[values.duplicated(0, keep=False)]
        flow_times = shared.loc[shared[0] == shared[0].min(), 1]
        ranges[name] = 100 * (flow_times.max() - flow_times.min()) / max(flow_times.min(), 1)
    return pd.Series(ranges, dtype=float)


def switching_gain(losses: pd.DataFrame, context: str, held_out: str = "instance") -> pd.Series:
    """What is gained by choosing a column for each `context`, over one column for all contexts.

    Both choices are made without the `held_out` rows on which they are then scored, so luck gains nothing.
    """
    keys, values = losses.index.to_frame(index=False), losses.to_numpy()
    contexts, folds = keys[context].factorize()[0], keys[held_out].factorize()[0]
    gains = np.full(len(values), np.nan)
    for place, fold in set(zip(contexts, folds, strict=True)):
        here, seen = contexts == place, folds != fold
        if (here & seen).any():
            overall, local = values[seen].mean(axis=0).argmin(), values[here & seen].mean(axis=0).argmin()
            gains[here & ~seen] = (values[:, overall] - values[:, local])[here & ~seen]
    return pd.Series(gains).groupby(keys["instance"], sort=False).mean()


def expert_per(context: str, runs: pd.DataFrame) -> pd.Series:
    """The utility gained by choosing CARE's expert for each objective, instance or stage."""
    if context == "instance" and runs["seed"].nunique() < 2:
        raise Untested("choosing for an instance needs a second seed to try the choice on")
    utilities = {
        (objective, instance, seed, stage): during(result.traces["utility"], quarter)
        for objective, instance, seed, result in runs[["objective", "instance", "seed", "result"]].to_numpy()
        for stage, quarter in enumerate(QUARTERS)
    }
    index = pd.MultiIndex.from_tuples(list(utilities), names=["objective", "instance", "seed", "stage"])
    losses = -pd.DataFrame(list(utilities.values()), index=index)
    return switching_gain(losses, context, "seed" if context == "instance" else "instance")


def likeness_to_size(runs: pd.DataFrame) -> pd.Series:
    """How much nearer an instance's scores are to those of others with as many machines than to the rest."""
    scores = runs.pivot_table("score", "instance", ["objective", "method"])
    sizes = runs.groupby("instance")["machines"].first()[scores.index].to_numpy()
    values = scores.to_numpy()
    apart = pd.DataFrame(np.abs(values[:, None] - values).mean(axis=2), index=scores.index)
    alike = sizes[:, None] == sizes
    return apart.mask(alike).mean(axis=1) - apart.where(alike & ~np.eye(len(sizes), dtype=bool)).mean(axis=1)

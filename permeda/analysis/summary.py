"""Summaries: a row per group and metric, with the mean and how it varies over seeds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.metrics import DIGITS, describe, sign
from permeda.analysis.selection import INSTANCE, require, require_balanced, select
from permeda.errors import InputError

NUMBERS = ["value", "low", "high", "min", "max", "blocks", "reported", "imported"]


def summarise(
    scores: pd.DataFrame,
    metrics: str | Sequence[str],
    by: str | Sequence[str] = ("objective", "method"),
    place: str | None = None,
) -> pd.DataFrame:
    """The mean of each metric in each group: the `by` columns, `metric, value, low, high, min, max, blocks`.

    Each seed gives one mean over the instances. `low` and `high` are the 95% Student interval of those means
    (NaN for one seed), and `min` and `max` their range. `place` names the metric that places the methods.
    Where the instances have different seeds, each still has equal weight, and the n-th runs stand for a seed.
    """
    metrics, by = listed(metrics), listed(by)
    require(scores, [*by, *metrics])
    require_balanced(scores, by)
    seed, whole = _seeds(scores, by)
    groups = scores.groupby([*by, seed], sort=False, dropna=False)[metrics]
    covering = scores.assign(**{metric: scores[metric].where(whole) for metric in metrics})
    seed_means = covering.groupby([*by, seed], sort=False, dropna=False)[metrics].mean()
    seeds = seed_means.groupby(level=by, sort=False, dropna=False)
    mean, count = seeds.mean(), seeds.count()
    if not whole.all():
        cells = scores.groupby(_cell(scores, by), sort=False, dropna=False)[metrics].mean()
        mean = cells.groupby(level=by, sort=False, dropna=False).mean()
    margin = seeds.sem() * _student(count)
    floor, ceiling = np.transpose([describe(metric).bounds for metric in metrics])
    if "rank" in metrics and "method" in scores:
        ceiling[metrics.index("rank")] = max(scores["method"].nunique(), scores["rank"].max())
    blocks = groups.count().groupby(level=by, sort=False, dropna=False).sum()
    columns = {
        "value": mean,
        "low": np.maximum(mean - margin, floor),
        "high": np.minimum(mean + margin, ceiling),
        "min": seeds.min(),
        "max": seeds.max(),
        "blocks": blocks,
    }
    keys = mean.index.repeat(len(metrics)).to_frame(index=False).assign(metric=metrics * len(mean))
    summary = keys.assign(**{name: wide.to_numpy(float).ravel() for name, wide in columns.items()})
    return with_places(summary, place) if place else summary


def _cell(scores: pd.DataFrame, by: list[str]) -> list[str]:
    """The columns that the seeds of one method on one instance share."""
    return [key for key in dict.fromkeys([*by, "method", *INSTANCE]) if key in scores]


def _seeds(scores: pd.DataFrame, by: list[str]) -> tuple[pd.Series, np.ndarray]:
    """Each run's seed, or its number if seeds vary by instance, and whether that covers the run's group."""

    def covers(seed: pd.Series) -> np.ndarray:
        sizes = seed.groupby([*(scores[key] for key in by), seed], sort=False, dropna=False).transform("size")
        firsts = (number == 0).groupby([scores[key] for key in by], sort=False, dropna=False)
        return sizes.to_numpy() == firsts.transform("sum").to_numpy()

    number = scores.groupby(_cell(scores, by), sort=False, dropna=False).cumcount().rename("_seed")
    seed = scores["seed"].rename("_seed") if "seed" in scores else number
    whole = covers(seed)
    return (seed, whole) if whole.all() else (number, covers(number))


def with_places(summary: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The summary, led by each method's `place` by `metric`. Tied methods share the better place."""
    rows = select(summary, metric=metric)
    contest = [rows[key] for key in [*keys_of(summary), "metric"] if key != "method"]
    place = (rows["value"] * sign(metric)).round(DIGITS).groupby(contest, dropna=False).rank(method="min")
    return pd.concat([rows[keys_of(summary)].assign(metric="place", value=place), summary], ignore_index=True)


def standings(summary: pd.DataFrame, metric: str, **where: Any) -> pd.Series:
    """One value per method, best first: `standings(summary, "rpd", objective="makespan")`."""
    values = select(summary, metric=metric, **where).set_index("method")["value"].dropna()
    if values.index.has_duplicates:
        varying = [key for key in keys_of(summary) if key not in ("method", *where)]
        raise InputError(f"A method has several values of {metric}. Choose one {' and '.join(varying)}.")
    ascending = describe(metric).better != "higher"
    return values.round(DIGITS).sort_values(ascending=ascending, kind="stable")


def leaders(summary: pd.DataFrame, metric: str, **where: Any) -> list[str]:
    """The best method, or all those tied for best."""
    values = standings(summary, metric, **where) * sign(metric)
    return list(values.index[values == values.min()])


def within_range(summary: pd.DataFrame) -> pd.DataFrame:
    """The rows with a reported value and a range over several seeds, with `within`: is it in that range?"""
    if "reported" not in summary:
        return summary.iloc[:0].assign(reported=np.nan, within=False)
    rows = summary.dropna(subset=["reported", "low"])
    rows = rows[rows["metric"] != "seconds"]
    slack = 5e-4  # the study prints three decimals at most
    return rows.assign(within=rows["reported"].between(rows["min"] - slack, rows["max"] + slack))


def keys_of(summary: pd.DataFrame) -> list[str]:
    return [column for column in summary if column not in ("metric", "within", *NUMBERS)]


def long_form(table: str, summary: pd.DataFrame) -> pd.DataFrame:
    """`table, objective, instance, algorithm, metric, value`, then any further keys of the summary."""
    six = ["table", "objective", "instance", "algorithm", "metric", "value"]
    frame = summary[[*keys_of(summary), "metric", "value"]].dropna(subset="value")
    frame = frame.rename(columns={"method": "algorithm"}).assign(
        table=table, value=frame["value"].round(6) + 0.0
    )
    return frame.reindex(columns=list(dict.fromkeys([*six, *frame])), fill_value="").reset_index(drop=True)


def listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _student(count: pd.DataFrame) -> np.ndarray:
    from scipy.special import stdtrit

    return stdtrit(np.maximum(count.to_numpy() - 1, 1), 0.975)

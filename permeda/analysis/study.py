"""Our tables beside the study's. `reported.csv` holds its printed values, which no result depends on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.metrics import describe
from permeda.analysis.protocols import PROTOCOLS, Protocol, reading
from permeda.analysis.summary import keys_of, leaders, long_form
from permeda.errors import unknown
from permeda.ranges import expand_instances, parse_seeds

__all__ = [
    "PROTOCOLS",
    "Replication",
    "as_studied",
    "configure",
    "protocol",
    "reading",
    "replicate",
    "reported",
    "with_survival",
]

SPELLING = {"rank": "mean_rank", "pilot_gap": "gap", "win": "wins"}
AGREEMENT = [
    "objective",
    "metric",
    "pairs",
    "correlation",
    "difference",
    "leader",
    "reported_leader",
    "same_leader",
]


def protocol(table: str) -> Protocol:
    if table not in PROTOCOLS:
        raise unknown("reported table", table, PROTOCOLS)
    return PROTOCOLS[table]


def as_studied(names: Iterable[str]) -> list[Any]:
    """The named methods under the study's reading of template survival, for runs on several objectives."""
    from permeda.methods import method

    return [method(name, **reading(method(name).name)) for name in names]


def configure(names: Any, settings: Mapping[str, Any] | None = None) -> list[Any]:
    """The methods, each with those of `settings` that it has. A setting of no method at all is refused."""
    from permeda.methods import catalogue, method

    methods = [method(name) for name in ([names] if isinstance(names, str) else names)]
    if not settings:
        return methods
    known = {key for each in [*methods, *catalogue()] for key in each.settings}
    for key in settings:
        if key not in known:
            raise unknown("setting", key, sorted(known))
    return [method(each, **{k: v for k, v in settings.items() if k in each.settings}) for each in methods]


def with_survival(names: Iterable[Any], rule: str, survivor_archives: Iterable[str] = ()) -> list[Any]:
    """The methods, those with a template under the `pareto_survival` rule; those named archive survivors."""
    from permeda.methods import method

    forgetful = {method(name).name.removeprefix("MO ") for name in survivor_archives}
    chosen = []
    for each in map(method, names):
        if each.settings.get("template", "none") != "none":
            each = method(each, pareto_survival=rule)
            if each.name.removeprefix("MO ") in forgetful:
                each = method(each, archive_from="survivors")
        chosen.append(each)
    return chosen


def reported(table: str | None = None) -> pd.DataFrame:
    """The printed values of one table or of all, in the six columns, with HC-COIN read as CNE-COIN."""
    printed = _printed()
    if table is None:
        return printed.copy()
    protocol(table)
    return printed[printed["table"] == table].reset_index(drop=True)


@cache
def _printed() -> pd.DataFrame:
    with (files(__package__) / "reported.csv").open("rb") as file:
        return pd.read_csv(file, keep_default_na=False).replace({"algorithm": {"HC-COIN": "CNE-COIN"}})


@dataclass(frozen=True)
class Replication:
    """One of the study's tables, computed from our runs.

    Attributes:
        table: The study's table.
        id: That id, if the runs follow its protocol and no suffix was given; otherwise an id of its own.
        differences: How the runs depart from the protocol, seeds aside.
        summary: As from `summarise`, with a `reported` column only if there is no difference.
    """

    table: str
    id: str
    differences: list[str]
    summary: pd.DataFrame

    @property
    def matches(self) -> bool:
        return not self.differences

    @property
    def long(self) -> pd.DataFrame:
        """The six columns of `reported`, in its spelling, with wins counted."""
        ours = self.summary
        counted = ours["value"].mask(ours["metric"] == "win", ours["value"] * ours["blocks"])
        return long_form(
            self.id, ours.assign(value=counted, metric=ours["metric"].replace(_spelling(self.table)))
        )

    @property
    def pairs(self) -> pd.DataFrame:
        """The rows that the study also printed, CPU time aside."""
        rows = self.summary if self.matches else self.summary.assign(reported=np.nan)
        rows = rows.dropna(subset=["value", "reported"])
        return rows[rows["metric"] != "seconds"].assign(
            **{k: "" for k in ("objective", "instance") if k not in rows}
        )

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """Per objective, on the table's main metric: Spearman's correlation over methods, the mean absolute
        difference, and both leaders among the methods printed. Empty if the protocol differs."""
        metric = protocol(self.table).metric
        main = self.pairs[self.pairs["metric"].str.startswith(metric)]
        rows = [
            (objective, metric, *_agree(group, metric, self._firsts(group, metric)))
            for objective, group in main.groupby("objective", sort=False)
        ]
        return pd.DataFrame(rows, columns=AGREEMENT)

    def _firsts(self, pairs: pd.DataFrame, metric: str) -> list[str]:
        """Where the study prints only some places, the first among them, ours may be one that it omits."""
        if metric != "place" or 1 not in pairs["reported"].to_numpy():
            return []
        return leaders(self.summary, metric, objective=pairs["objective"].iloc[0])


def replicate(table: str, runs: pd.DataFrame, suffix: str = "") -> Replication:
    """Compute one of the study's tables from all of `runs`. Give a repeat or a variant a `suffix`."""
    plan = protocol(table)
    summary = plan.compute(runs).reset_index(drop=True)
    differences = plan.differences(runs)
    if not differences:
        summary = summary.merge(
            _comparable(table), how="left", on=[*keys_of(summary), "metric"], validate="1:1"
        )
    suffix = suffix or ("variant" if differences else "")
    return Replication(table, f"{table}-{suffix}" if suffix else table, differences, summary)


def _spelling(table: str) -> dict[str, str]:
    return SPELLING | protocol(table).spelling


def _comparable(table: str) -> pd.DataFrame:
    """The printed values in the terms of a summary: our metric names, and wins as shares."""
    plan = protocol(table)
    rows = reported(table).drop(columns="table").rename(columns={"algorithm": "method", "value": "reported"})
    rows["metric"] = rows["metric"].replace({theirs: ours for ours, theirs in _spelling(table).items()})
    instances = rows["instance"].map(lambda name: len(expand_instances(name or plan.instances)))
    blocks = instances * len(parse_seeds(plan.seeds))
    rows["reported"] = rows["reported"].mask(rows["metric"] == "win", rows["reported"] / blocks)
    return rows.loc[:, (rows != "").any()]


def _agree(
    pairs: pd.DataFrame, metric: str, firsts: list[str]
) -> tuple[int, float, float, str, str, bool | None]:
    difference = (pairs["value"] - pairs["reported"]).abs().mean()
    if pairs["method"].nunique() < 2 or describe(metric).better is None:
        return len(pairs), np.nan, difference, "", "", None
    # Within each instance: across them, any two tables of raw values would correlate.
    ranks = [group[["value", "reported"]].rank() for _, group in pairs.groupby("instance")]
    correlations = [r["value"].corr(r["reported"]) for r in ranks if len(r) > 2 and r.nunique().min() > 1]
    means = pairs.groupby(["method", "metric"], sort=False, as_index=False)[["value", "reported"]].mean()
    ours, theirs = leaders(means, metric), leaders(means.assign(value=means["reported"]), metric)
    ours = firsts or ours
    correlation = float(np.mean(correlations)) if correlations else np.nan
    return len(pairs), correlation, difference, ", ".join(ours), ", ".join(theirs), bool({*ours} & {*theirs})

"""Our tables beside a study's printed ones, which study/tables.py and study/reported.csv describe.

No result depends on the printed values. Each function takes the project's study, unless it is given one.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.imported import BUDGET, RUN, read_runs
from permeda.analysis.metrics import describe
from permeda.analysis.protocol import Protocol
from permeda.analysis.summary import keys_of, leaders, long_form
from permeda.errors import unknown
from permeda.methods import Method, catalogue, method
from permeda.ranges import expand_instances, parse_seeds
from permeda.study import Study
from permeda.study.settings import check_names, with_those_it_has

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


def __getattr__(name: str) -> dict[str, Protocol]:
    """`PROTOCOLS` are those of the project in the working folder, so they are looked up on each use."""
    if name != "PROTOCOLS":
        raise AttributeError(name)
    return Study.find().module("tables").PROTOCOLS


def protocol(table: str, study: Study | None = None) -> Protocol:
    protocols = (study or Study.find()).module("tables").PROTOCOLS
    if table not in protocols:
        raise unknown("reported table", table, protocols)
    return protocols[table]


def as_studied(names: Iterable[str]) -> list[Method]:
    """The named methods with the study's settings and its reading of template survival."""
    return Study.find().field(names, as_studied=True)


def configure(names: Any, settings: Mapping[str, Any] | None = None) -> list[Method]:
    """The methods, each with those of `settings` that it has. A setting of no method at all is refused."""
    methods = [method(name) for name in ([names] if isinstance(names, str) else names)]
    check_names(settings or {}, [*methods, *catalogue()])
    return [with_those_it_has(each, settings or {}) for each in methods]


def with_survival(names: Iterable[Any], rule: str, survivor_archives: Iterable[str] = ()) -> list[Method]:
    """The methods, those with a template under the `pareto_survival` rule; those named archive survivors."""
    study = Study.find(changes={"template_survival": rule, "survivor_archives": list(survivor_archives)})
    return [method(each, **study.reading(each)) for each in names]


def reported(table: str | None = None, study: Study | None = None) -> pd.DataFrame:
    """The printed values of one table or of all, in the six columns, under the library's method names."""
    study = study or Study.find()
    printed = pd.read_csv(study.root / "study/reported.csv", keep_default_na=False)
    printed = printed.replace({"algorithm": study.module("tables").METHOD_NAMES})
    if table is None:
        return printed
    protocol(table, study)
    return printed[printed["table"] == table].reset_index(drop=True)


def imported_runs(study: Study | None = None) -> pd.DataFrame:
    """The runs that study.yml imports. Those that state no population or generations take the study's."""
    study = study or Study.find()
    stamps = tuple(file.stat().st_mtime_ns for file in study.imported if file.exists())
    return _with_budget(_read_once(study, stamps), study)


def _with_budget(runs: pd.DataFrame, study: Study) -> pd.DataFrame:
    budget = {"population": study.population, "generations": study.generations}
    return runs.fillna(budget).astype(dict.fromkeys(budget, int))


@lru_cache(maxsize=1)
def _read_once(study: Study, stamps: tuple[int, ...]) -> pd.DataFrame:
    """Every table of a chapter asks for them, and `stamps` change when a file does."""
    return read_runs(study.imported)


@dataclass(frozen=True)
class Replication:
    """One of the study's tables, computed from our runs.

    Attributes:
        table: The study's table.
        id: That id, with any suffix.
        differences: How the runs depart from the protocol and the declared settings, seeds aside.
        summary: As from `summarise`, with a `reported` column only if there is no difference, and
            an `imported` one if the imported runs cover the table.
        alike: The summary of the study's own methods alone, if the runs hold more. Agreement is judged on it.
        spelling: The study's names for metrics.
    """

    table: str
    id: str
    protocol: Protocol
    differences: list[str]
    summary: pd.DataFrame
    alike: pd.DataFrame
    spelling: dict[str, str]

    @property
    def matches(self) -> bool:
        return not self.differences

    @property
    def long(self) -> pd.DataFrame:
        """The six columns of `reported`, in its spelling, with wins counted."""
        ours = self.summary
        counted = ours["value"].mask(ours["metric"] == "win", ours["value"] * ours["blocks"])
        return long_form(self.id, ours.assign(value=counted, metric=ours["metric"].replace(self.spelling)))

    @property
    def pairs(self) -> pd.DataFrame:
        """The rows that the study also printed, CPU time aside."""
        rows = self.alike if self.matches else self.alike.assign(reported=np.nan)
        rows = rows.dropna(subset=["value", "reported"])
        return rows[rows["metric"] != "seconds"].assign(
            **{k: "" for k in ("objective", "instance") if k not in rows}
        )

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """Per objective, on the table's main metric: Spearman's correlation over methods, the mean absolute
        difference, and both leaders among the methods printed. Empty if the protocol differs."""
        metric = self.protocol.metric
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
        return leaders(self.alike, metric, objective=pairs["objective"].iloc[0])


def replicate(table: str, runs: pd.DataFrame, suffix: str = "", study: Study | None = None) -> Replication:
    """Compute one of the study's tables from all of `runs`. Give a repeat or a variant a `suffix`."""
    study = study or Study.find()
    runs = runs if "result" in runs else _with_budget(read_runs(runs), study)
    plan = protocol(table, study)
    spelling = study.module("tables").SPELLING | plan.spelling
    own = runs[runs["method"].isin(plan.methods)]
    differences = plan.differences(own) if len(own) else ["methods"]
    if not _as_declared(own, study):
        differences.append("method settings")
    summary = plan.compute(runs).reset_index(drop=True)
    alike = summary if differences or len(own) == len(runs) else plan.compute(own).reset_index(drop=True)
    if not differences:
        printed = _comparable(reported(table, study), plan, spelling)
        keys = [*keys_of(summary), "metric"]
        summary, alike = (
            part.merge(printed, how="left", on=keys, validate="1:1") for part in (summary, alike)
        )
    if (theirs := _imported(plan, own, study)) is not None:
        summary = summary.merge(theirs, how="left", on=[*keys_of(summary), "metric"], validate="1:1")
    id = f"{table}-{suffix}" if suffix else table
    return Replication(table, id, plan, differences, summary, alike, spelling)


def _imported(plan: Protocol, runs: pd.DataFrame, study: Study) -> pd.DataFrame | None:
    """The table from the imported runs, if they hold every method, instance, objective and budget."""
    if not study.imported or runs.empty:
        return None
    cell = ["method", "instance", "objective", *BUDGET]
    wanted = runs[cell].drop_duplicates()
    theirs = wanted.merge(imported_runs(study), on=cell)
    if len(theirs[cell].drop_duplicates()) < len(wanted) or theirs.duplicated([*RUN, *BUDGET]).any():
        return None
    try:
        summary = plan.compute(theirs)
    except LookupError:  # The table needs traces or histories.
        return None
    return summary[[*keys_of(summary), "metric"]].assign(imported=summary["value"])


def _as_declared(runs: pd.DataFrame, study: Study) -> bool:
    """Whether each method has the study's settings. Those of survival act only on several objectives."""
    for name, settings, objective in (
        runs[["method", "method_settings", "objective"]].drop_duplicates().to_numpy()
    ):
        used = json.loads(settings)
        declared = json.loads(json.dumps(study.method(name, as_studied=True).overrides, default=str))
        idle = set() if "+" in objective else {"pareto_survival", "archive_from"}
        if any(used.get(key) != declared.get(key) for key in (used | declared).keys() - idle):
            return False
    return True


def _comparable(printed: pd.DataFrame, plan: Protocol, spelling: dict[str, str]) -> pd.DataFrame:
    """The printed values in the terms of a summary: our metric names, and wins as shares."""
    rows = printed.drop(columns="table").rename(columns={"algorithm": "method", "value": "reported"})
    rows["metric"] = rows["metric"].replace({theirs: ours for ours, theirs in spelling.items()})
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
    if metric == "place" and not firsts:  # The best of those printed is not the leader of the field.
        return len(pairs), correlation, difference, "", "", None
    return len(pairs), correlation, difference, ", ".join(ours), ", ".join(theirs), bool({*ours} & {*theirs})

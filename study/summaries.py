"""How each of the study's tables is computed: a function from runs to a summary."""

import numpy as np
import pandas as pd

from permeda.analysis.metrics import METRICS, define_metric
from permeda.analysis.pareto import block_scores, pareto_scores, union_scores
from permeda.analysis.scalar import scalar_scores
from permeda.analysis.selection import span
from permeda.analysis.summary import summarise, with_places

PER_INSTANCE = ["objective", "instance", "method"]
EX_METRICS = ["convergence", "spread", "nd_ratio", "archive"]


def scalar(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(scalar_scores(runs), ["rpd", "rank", "win", "excess"], place="rpd")


def stratum(runs: pd.DataFrame) -> pd.DataFrame:
    return scalar(runs).assign(instance=span(runs["instance"].unique()))


def rose_strata(runs: pd.DataFrame) -> pd.DataFrame:
    """Each number of machines, then all together."""
    strata = {f"{count:g} machines": part for count, part in runs.groupby("machines")}
    strata |= {"all": runs} if len(strata) > 1 else {}
    parts = []
    for name, part in strata.items():
        label = span(part["instance"].unique())
        parts.append(scalar(part).assign(instance=name if label.endswith(" instances") else label))
    summary = pd.concat(parts, ignore_index=True)
    rose = summary["method"] == "ROSE/WT"
    return summary[rose] if rose.any() else summary


def rose_variants(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(scalar_scores(runs), "rpd", place="rpd")


def pareto(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(pareto_scores(runs), ["hv", "igd_plus"], place="hv")


def unions(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(union_scores(runs), ["hv", "igd_plus"], by=PER_INSTANCE, place="hv")


def rose_pareto(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(
        pareto_scores(block_scores(runs)), ["convergence", "hv", "igd_plus"], place="convergence"
    )


def care_experts(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(runs, "value", by=PER_INSTANCE)


def care_summary(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(scalar_scores(runs, ties="dense"), ["rank", "win", "pilot_gap"])


def care_allocation(runs: pd.DataFrame) -> pd.DataFrame:
    """Each expert's percent of the offspring, and its least and greatest mean over the objectives."""
    # The last generator is the random start, which has no share.
    rows = [
        dict(zip(r.generators, r.traces["share"].mean(axis=0, dtype=float), strict=False))
        for r in runs["result"]
    ]
    shares = pd.DataFrame(rows, index=pd.MultiIndex.from_frame(runs[["method", "seed", "objective"]]))
    shares = 100 * shares.div(shares.sum(axis=1), axis=0)
    objectives = shares.groupby(level=[0, 1, 2], sort=False).mean().groupby(level=[0, 1], sort=False)
    columns = {}
    for expert in shares:
        for statistic, suffix, word in (
            ("mean", "", "mean"),
            ("min", "_min", "least"),
            ("max", "_max", "most"),
        ):
            name = f"share_{expert.lower()}{suffix}"
            if name not in METRICS:
                define_metric(name, f"{expert}, {word} (%)", format=".1f")
            columns[name] = objectives[expert].agg(statistic)
    return summarise(pd.DataFrame(columns).reset_index(), list(columns), by="method")


def pilot_field(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(scalar_scores(runs, ties="average"), ["rank", "win", "pilot_gap"], place="rank")


def pilot_robustness(runs: pd.DataFrame) -> pd.DataFrame:
    """Mean ranks on each objective, and their mean under the objectives' joined name."""
    scores = scalar_scores(runs, ties="average")
    objectives = runs["objective"].unique()
    overall = with_places(
        summarise(scores, "rank", by="method").assign(objective="+".join(objectives)), "rank"
    )
    return (
        pd.concat([overall, summarise(scores, "rank")], ignore_index=True) if len(objectives) > 1 else overall
    )


def ex(runs: pd.DataFrame) -> pd.DataFrame:
    return summarise(block_scores(runs), EX_METRICS)


def ex_pilot(runs: pd.DataFrame) -> pd.DataFrame:
    """With `seconds` as a seed's total over the instances."""
    scores = block_scores(runs).assign(seconds=runs["seconds"] * runs["instance"].nunique())
    return summarise(scores, [*EX_METRICS, "seconds"])


def ex_budget(runs: pd.DataFrame) -> pd.DataFrame:
    """Every budget on one pooled front, and the percent fall in distance from the least to the greatest."""
    keys = ["objective", "method"]
    scores = block_scores(runs).sort_values("generations", kind="stable")
    summary = summarise(scores, ["convergence", "nd_ratio", "spread"], by=[*keys, "generations"])
    distance = summary[summary["metric"] == "convergence"].groupby(keys, sort=False)["value"]
    fall = 100 * (1 - distance.last() / distance.first().replace(0, np.nan))
    summary = summary.sort_values("metric", kind="stable")
    summary["metric"] += "_" + summary.pop("generations").astype(str)
    return pd.concat([summary, fall.reset_index().assign(metric="improvement")], ignore_index=True)

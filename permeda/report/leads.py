"""Who leads a field, and on what runs, as phrases for a chapter's sentences."""

import pandas as pd

from permeda import analysis
from permeda.analysis.metrics import describe
from permeda.report import evidence, prose


def who(summary: pd.DataFrame, metric: str, by: str = "objective") -> str:
    """`A has the best mean on makespan and flow time; B has the best mean on idle time`. It is no test."""
    phrases = {}
    for key, rows in summary.groupby(by, sort=False):
        best = analysis.leaders(rows, metric)
        phrases[prose.objective(str(key))] = (
            f"{prose.names(best)} {'has' if len(best) == 1 else 'share'} the best mean"
        )
    return evidence.by_leader(phrases)


def by_objective(scores: pd.DataFrame, metric: str) -> str:
    """A list with an item for each objective: its leader, and how firm that lead is."""
    items = [
        f"- **{prose.heading(str(objective))}**: {evidence.lead(rows, metric)}."
        for objective, rows in scores.groupby("objective", sort=False)
    ]
    return "\n".join([f"By the mean of *{prose.text(describe(metric).title)}*:", "", *items])


def best_place(summary: pd.DataFrame, methods: list[str]) -> str:
    """`2nd`, or `1st to 4th`: the best place that any of the methods takes, over the objectives."""
    places = analysis.select(summary, metric="place", method=methods).groupby("objective")["value"].min()
    return " to ".join(dict.fromkeys(prose.ordinal(place) for place in (places.min(), places.max())))


def scope(runs: pd.DataFrame) -> str:
    """`16 methods on ta001-020; 10 seeds; 400 generations; before equal tuning`."""
    methods = prose.count(runs["method"].nunique(), "method")
    seeds = prose.count(runs["seed"].nunique(), "seed")
    generations = prose.count(runs["generations"].max(), "generation")
    instances = prose.text(analysis.span(runs["instance"]))
    return f"{methods} on {instances}; {seeds}; {generations}; before equal tuning"

"""Representations set against each other. A cell is a representation, with or without a template."""

from collections.abc import Sequence
from math import comb, inf

import pandas as pd

from permeda import analysis
from permeda.analysis.comparison import usual_metric
from permeda.analysis.metrics import sign
from permeda.report import prose
from permeda.report.differences import unit
from permeda.study import Study
from permeda.study.tuned import SEVERAL

TEMPLATED = " with a template"
VERBS = {"better": "helps", "worse": "harms", "level": "is level", "undecided": "is undecided"}


def choose(study: Study, field: str, objectives: Sequence[str], representations: list[str]) -> pd.DataFrame:
    """For each objective and cell, the method with the least loss on the tuning shops."""
    rows = []
    methods = [each for each in study.field(field) if each.representation in representations]
    methods.sort(key=lambda each: (representations.index(each.representation), each.template))
    for objective in objectives:
        for each in methods:
            entry = study.tuning.get(each.name, {}).get(SEVERAL if "+" in objective else objective, {})
            rows.append(
                {
                    "objective": objective,
                    "cell": each.representation + TEMPLATED * each.template,
                    "representation": each.representation,
                    "template": each.template,
                    "label": each.name,
                    "method": study.tuned(each.name, objective).name,
                    "loss": entry.get("loss", inf),
                }
            )
    frame = pd.DataFrame(rows)
    return frame.loc[frame.groupby(["objective", "cell"], sort=False)["loss"].idxmin()]


def means(scores: pd.DataFrame) -> pd.DataFrame:
    """A row for each method, and a column for each objective, in its usual metric."""
    parts = scores.groupby("objective", sort=False)
    return pd.DataFrame(
        {goal: rows.groupby("method", sort=False)[usual_metric(str(goal))].mean() for goal, rows in parts}
    )


def compare(scores: pd.DataFrame, chosen: pd.DataFrame) -> pd.DataFrame:
    """Each cell against the `best`, and each with a template against its twin without.

    The data choose the best, so the intervals allow for every pair of cells on every objective.
    """
    cells = list(chosen["cell"].unique())
    family = chosen["objective"].nunique() * comb(len(cells), 2)
    twins = [(cell + TEMPLATED, cell) for cell in cells if cell + TEMPLATED in cells]
    scores = scores.merge(chosen[["objective", "method", "cell"]])
    scores["method"] = scores["cell"]
    tests = []
    for objective, best in _best(means(scores)).items():
        pairs = [(cell, best) for cell in cells if cell != best] + twins
        rows = analysis.select(scores, objective=objective)
        tests.append(analysis.compare(rows, pairs=pairs, family=family).assign(best=best))
    return pd.concat(tests, ignore_index=True)


def leaders(tests: pd.DataFrame) -> str:
    """`edges on makespan and idle time; positions on flow time`."""
    led = tests.groupby("best", sort=False)["objective"]
    return "; ".join(f"{cell} on {_objectives(goals)}" for cell, goals in led)


def answer(tests: pd.DataFrame) -> str:
    """The leaders, and which of their leads are shown."""
    rows = _against_others(tests)
    clear = rows[rows["outcome"].eq("worse").groupby(rows["objective"]).transform("all")]
    opening = f"the best mean belongs to {leaders(tests)}."
    leads = [
        f"{prose.objective(test['objective'])}, by {gain(test, 'b')}"
        for test in _nearest(clear if len(clear) else rows)
    ]
    if clear.empty:
        return (
            f"{opening} No lead over the next representation is shown to be large enough to claim; for "
            f"example, the leader is ahead on {leads[0]}"
        )
    rest = rows["objective"][~rows["objective"].isin(clear["objective"])]
    but = f"; but not on {_objectives(rest)}" if len(rest) else ""
    return f"{opening} The leader is shown to beat every other representation on {'; on '.join(leads)}{but}"


def details(tests: pd.DataFrame) -> str:
    """By objective: the leader, its lead on the next representation, and those not shown to be worse."""
    rows, clauses = _against_others(tests), []
    for test in _nearest(rows):
        own = rows[rows["objective"] == test["objective"]]
        verdicts = [
            f"{words} {prose.names(own['a'][own['outcome'] == outcome])}"
            for outcome, words in (("level", "level with"), ("undecided", "undecided against"))
            if outcome in set(own["outcome"])
        ]
        clauses.append(
            f"On {prose.objective(test['objective'])}, **{test['b']}** have the best mean, ahead of "
            f"{test['a']} by {gain(test, 'b')}, and are "
            f"{', and '.join(verdicts) or 'shown to beat every other representation'}."
        )
    return " ".join(clauses)


def templates(tests: pd.DataFrame) -> str:
    """For each representation that has both forms: where a template helps, and one of its gains."""
    sentences = []
    for cell, rows in tests[tests["a"] == tests["b"] + TEMPLATED].groupby("b"):
        cases = [
            f"{VERBS[str(key)]} on {_objectives(goals)}"
            for key, goals in rows.groupby("outcome")["objective"]
        ]
        first = rows.iloc[0]
        example = f"its gain on {prose.objective(first['objective'])} is {gain(first)}"
        sentences.append(f"For {cell}, a template {'; it '.join(cases)}; {example}.")
    return " ".join(sentences)


def template_record(tests: pd.DataFrame) -> str:
    """A sentence on how often a template helps, if any representation has both forms."""
    outcomes = tests.loc[tests["a"] == tests["b"] + TEMPLATED, "outcome"]
    if outcomes.empty:
        return ""
    return (
        f"A template, which keeps part of a parent, is shown to help in {outcomes.eq('better').sum()} of the "
        f"{len(outcomes)} pairings of a representation with an objective, and to harm in "
        f"{outcomes.eq('worse').sum() or 'none'}."
    )


def outsiders(scores: pd.DataFrame, chosen: pd.DataFrame) -> str:
    """A sentence on the methods with a better mean than every cell's, if there are any."""
    mean, ahead = means(scores), dict[str, list[str]]()
    for objective, best in _best(mean).items():
        standing = chosen["method"][chosen["objective"] == objective]
        if mean[objective][best] not in set(mean[objective][standing]):
            ahead.setdefault(best, []).append(objective)
    winners = "; ".join(f"{prose.text(name)} on {_objectives(goals)}" for name, goals in ahead.items())
    return f"In the whole field, a still better mean belongs to {winners}." if ahead else ""


def gain(test: pd.Series, side: str = "a") -> str:
    """What one side of a comparison gains on the other, with the interval."""
    metric = test["metric"]
    factor = -sign(metric) if side == "a" else sign(metric)
    size, *ends = (factor * test[name] + 0.0 for name in ("difference", "low", "high"))
    spec = {"rpd": ".2f", "excess": ",.1f"}.get(metric, ".3f")
    interval = f"interval {min(ends):{spec}} to {max(ends):{spec}}" if pd.notna(ends[0]) else "no interval"
    return f"{size:{spec}} {'in ' * (metric not in ('rpd', 'excess'))}{unit(metric)} ({interval})"


def _best(mean: pd.DataFrame) -> dict[str, str]:
    return {goal: str((sign(usual_metric(goal)) * mean[goal]).idxmin()) for goal in mean.columns}


def _against_others(tests: pd.DataFrame) -> pd.DataFrame:
    """The comparisons of the best with the cells of other representations."""
    a, b = (tests[side].str.removesuffix(TEMPLATED) for side in "ab")
    return tests[(tests["b"] == tests["best"]) & (a != b)]


def _nearest(tests: pd.DataFrame) -> list[pd.Series]:
    parts = tests.groupby("objective", sort=False)
    return [rows.iloc[rows["difference"].abs().to_numpy().argmin()] for _, rows in parts]


def _objectives(objectives: Sequence[str] | pd.Series) -> str:
    return prose.names(map(prose.objective, dict.fromkeys(objectives)))

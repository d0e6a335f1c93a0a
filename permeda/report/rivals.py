"""A field beside methods from outside it: gaps to best-known values, with each size of shop kept apart."""

import pandas as pd

from permeda import analysis
from permeda.analysis.comparison import usual_metric
from permeda.analysis.metrics import DIGITS, describe, sign
from permeda.report import prose
from permeda.report.chapter import Chapter

MEASURES = {
    "best_known_gap": "gap to the best-known value",
    "rpd": "relative percentage deviation (RPD) from the best run",
    "excess": "excess over the best run",
    "hv": "hypervolume",
}
UNITS = {"best_known_gap": "%", "rpd": "%", "excess": " time units", "hv": ""}


def affordable(chapter: Chapter, names: list[str], grid: str) -> list[str]:
    """The names, without NEH and IG if the budget cannot pay for one construction on this grid."""
    study = chapter.study
    jobs = max(problem.jobs for problem in study.grid(grid).problems)
    greedy = [name for name in names if study.method(name).base in ("NEH", "IG")]
    if not greedy or jobs * (jobs + 1) // 2 <= study.population * study.generations:
        return names
    chapter.say(f"Left out, since the budget is too small for {jobs} jobs: {prose.names(greedy)}.")
    return [name for name in names if name not in greedy]


def metric(scores: pd.DataFrame) -> str:
    """On one objective: the gap to the best-known value if every run has one, else the usual metric."""
    if "best_known_gap" in scores and scores["best_known_gap"].notna().all():
        return "best_known_gap"
    return usual_metric(scores["objective"].iloc[0])


def means(scores: pd.DataFrame) -> pd.Series:
    """On one objective: each method's mean, best first. The series is named after its metric."""
    name = metric(scores)
    mean = scores.groupby("method", sort=False)[name].mean().round(DIGITS)
    return mean.sort_values(ascending=sign(name) > 0, kind="stable")


def best(mean: pd.Series, among: list[str]) -> str:
    """The first of these methods in `means`."""
    return next(name for name in mean.index if name in among)


def ahead(mean: pd.Series, method: str) -> list[str]:
    """The methods whose mean is strictly better than that of `method`."""
    loss = mean * sign(str(mean.name))
    return list(loss.index[loss < loss[method]])


def quote(mean: pd.Series, methods: list[str]) -> str:
    """`the mean gap to the best-known value is 0.50% for SA and 1.20% for COIN`."""
    name = str(mean.name)
    values = [
        f"{prose.number(mean[method], name)}{UNITS[name]} for {prose.text(method)}"
        for method in dict.fromkeys(methods)
    ]
    listed = f"{', '.join(values[:-1])} and {values[-1]}" if len(values) > 1 else values[0]
    return f"the mean {MEASURES[name]} is {listed}"


def scope(scores: pd.DataFrame) -> str:
    """`30 instances of 20 jobs, 5 seeds`. Fewer than ten instances are `only` so many."""
    instances, seeds = scores["instance"].nunique(), scores["seed"].nunique()
    counted = ("only " if instances < 10 else "") + prose.count(instances, "instance")
    return f"{counted} of {prose.names(sorted(scores['jobs'].unique()))} jobs, {prose.count(seeds, 'seed')}"


def table(chapter: Chapter, scores: pd.DataFrame, id: str, caption: str) -> pd.DataFrame:
    """Show and return each method's mean, in a column for each objective and number of jobs."""
    columns, formats = {}, {}
    for (jobs, objective), rows in scores.groupby(["jobs", "objective"], sort=False):
        mean = means(rows)
        about = describe(str(mean.name))
        heading = f"{prose.heading(str(objective))}, {jobs} jobs: {about.title}"
        columns[heading], formats[heading] = mean, about.format
    frame = pd.concat(columns, axis=1)
    chapter.table(frame, id, f"{caption} Lower is better.", dict.fromkeys(columns, "min"), formats)
    return frame


def standing(scores: pd.DataFrame, method: str, field: list[str]) -> str:
    """On one objective and size of shop: `method` beside the best of the field, and who leads overall."""
    mean = means(scores)
    first = mean.index[mean == mean.iloc[0]]
    leaders = f"{prose.names(first)} {'has' if len(first) == 1 else 'share'}"
    return (
        f"On {prose.objective(scores['objective'].iloc[0])} ({scope(scores)}), "
        f"{quote(mean, [method, best(mean, field)])}, the best of the study's untuned EDAs. "
        f"Of all the methods run, {leaders} the best mean."
    )


def against_best(scores: pd.DataFrame, rivals: list[str], field: list[str]) -> pd.DataFrame:
    """Each rival against the best of the field, for each objective and number of jobs.

    The best is picked after the fact, so the intervals allow for every method that it could have been.
    """
    groups = scores.groupby(["jobs", "objective"], sort=False)
    family = groups.ngroups * len(rivals) * len(field)
    several_sizes = scores.groupby("objective")["jobs"].nunique().max() > 1
    tests = []
    for (jobs, _), rows in groups:
        mean = means(rows)
        leaders = {rival: best(mean.drop(rival), field) for rival in rivals}
        size = f", {jobs} jobs" if several_sizes else ""
        pairs = {f"{a} vs {b}{size}": (a, b) for a, b in leaders.items()}
        tests.append(analysis.compare(rows, pairs=pairs, family=family))
    return pd.concat(tests, ignore_index=True)

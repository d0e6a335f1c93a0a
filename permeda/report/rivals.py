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
VERBS = {
    "better": "beats",
    "level": "is level with",
    "worse": "trails",
    "undecided": "cannot be told from",
}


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


def duels(scores: pd.DataFrame, rivals: list[str], field: list[str]) -> pd.DataFrame:
    """Each rival against each method of the field. One rival on one number of jobs is a family."""
    families = []
    for jobs, rows in scores.groupby("jobs"):
        for rival in rivals:
            pairs = [(rival, name) for name in field if name != rival]
            families.append(analysis.compare(rows, pairs=pairs).assign(jobs=jobs))
    return pd.concat(families, ignore_index=True)


def counts(chapter: Chapter, tests: pd.DataFrame, id: str) -> None:
    """Show how many methods of the field each rival of `duels` beats and trails."""
    columns = {
        f"{prose.heading(str(objective))}, {jobs} jobs: {VERBS[outcome]}": (
            rows["outcome"].eq(outcome).groupby(rows["a"], sort=False).sum()
        )
        for (jobs, objective), rows in tests.groupby(["jobs", "objective"], sort=False)
        for outcome in ("better", "worse")
    }
    chapter.table(
        pd.DataFrame(columns).rename_axis("rival"),
        id,
        f"""How many of the field's {prose.count(tests["b"].nunique(), "method")} each rival beats and trails
        by more than the margin of practical importance. The rest are level or undecided. One rival's
        intervals on one size of shop hold together at 95%.""",
    )


def record(tests: pd.DataFrame) -> str:
    """`beats 14 of the 16 methods in the field and trails 2`, from one rival's tests on one objective."""
    found = tests["outcome"].value_counts()
    field = f"of the {prose.count(len(tests), 'method')} in the field"
    if len(found) == 1:
        return f"{VERBS[found.index[0]]} {'any' if 'undecided' in found else 'all'} {field}"
    first, *rest = (f"{verb} {found[outcome]}" for outcome, verb in VERBS.items() if outcome in found)
    return prose.names([f"{first} {field}", *rest])

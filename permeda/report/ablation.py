"""Arms against their baselines, from `analysis.compare`: a table, a forest plot and a sentence."""

from math import ceil

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from permeda.analysis.metrics import sign
from permeda.report import plots, prose
from permeda.report.chapter import Chapter
from permeda.report.differences import confidence, unit
from permeda.report.escaping import plot_text

MOST_ABREAST = 4
MOST_SPELT_OUT = 4
PHRASES = {"better": "is better", "worse": "is worse", "level": "is level", "undecided": "is undecided"}


def show(chapter: Chapter, tests: pd.DataFrame, id: str, caption: str, plot: bool = True) -> None:
    """The forest plot and the table. Under a plot, the table is folded away."""
    if plot:
        chapter.figure(
            forests(tests),
            id,
            f"{caption} {confidence(tests)} The grey band is the margin: differences inside it are too "
            "small to claim. A marker is filled if its whole interval lies outside.",
            alt=f"Mean differences with intervals for {prose.count(tests['label'].nunique(), 'comparison')}, "
            "in a panel for each objective. The table that follows holds the same values.",
        )
    chapter.table(tests, id, caption, folded=plot)


def forests(tests: pd.DataFrame) -> Figure:
    """A panel for each objective and metric. All must hold the same arms."""
    panels = tests.groupby(["objective", "metric"], sort=False)
    tiers = ceil(panels.ngroups / MOST_ABREAST)
    columns, height = ceil(panels.ngroups / tiers), tiers * (1.1 + 0.17 * tests["label"].nunique())
    figure, axes = plots.subplots(tiers, columns, height=height, sharey=True, squeeze=False)
    for spare in axes.flat[panels.ngroups :]:
        spare.remove()
    for ax, ((objective, metric), rows) in zip(figure.axes, panels, strict=True):
        side = "left" if sign(str(metric)) > 0 else "right"
        plots.forest(rows.assign(method=rows["b"]), ax, "label")  # An arm takes its baseline's colour.
        for line in ax.lines:  # on a small star or cross, filled and hollow look alike
            line.set_marker("None" if line.get_marker() == "None" else "o")
        ax.set_xlabel(f"Δ {plot_text(unit(str(metric)))}\n({side} is better)")
        ax.set_title(prose.heading(str(objective)).replace(" + ", " +\n", columns > 3))
        ax.xaxis.set_major_locator(MaxNLocator(3 if columns > 2 else 6))
    return figure


def sentence(tests: pd.DataFrame, subject: str) -> str:
    """How the arms, together called `subject`, stand to their baselines: where, and by how much."""
    clauses = []
    for outcome, phrase in PHRASES.items():
        rows = tests[tests["outcome"] == outcome]
        if len(rows):
            size = f", by {sizes(rows)}," if outcome in ("better", "worse") else ""
            clauses.append(f"{phrase}{size} {_where(rows, tests)}")
    scope = prose.count(tests["instances"].max(), "instance")
    return f"{subject} {'; it '.join(clauses)} ({scope})."


def sizes(tests: pd.DataFrame) -> str:
    """`0.21 to 0.63 RPD points`, in each unit that the rows have."""
    parts = []
    for metric, rows in tests.groupby("metric", sort=False):
        spec = {"rpd": ".2f", "excess": ",.0f"}.get(str(metric), ".3f")
        ends = dict.fromkeys(format(size, spec) for size in rows["difference"].abs().agg(["min", "max"]))
        parts.append(f"{' to '.join(ends)} {'in ' * (metric not in ('rpd', 'excess'))}{unit(str(metric))}")
    return " or ".join(parts)


def _where(rows: pd.DataFrame, tests: pd.DataFrame) -> str:
    """The objectives, or arms, that the rows cover. Many scattered ones are left to the table."""
    objectives = prose.names(map(prose.objective, rows["objective"].unique()))
    cases = len(rows["objective"].unique()) * len(rows["label"].unique())
    if len(rows) == len(tests[tests["objective"].isin(rows["objective"])]):
        return f"on {objectives}"
    if len(rows) == cases and rows["label"].nunique() <= MOST_SPELT_OUT:
        return f"on {objectives} for {prose.names(f'“{label}”' for label in rows['label'].unique())}"
    if len(rows) <= MOST_SPELT_OUT:
        pairs = zip(rows["label"], rows["objective"], strict=True)
        return "for " + prose.names(f"“{label}” on {prose.objective(goal)}" for label, goal in pairs)
    return f"in {len(rows)} of the {len(tests)} cases tested"

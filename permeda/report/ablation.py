"""Arms against their baselines, from `analysis.compare`: a table, a forest plot and a sentence."""

from math import ceil

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from permeda.analysis.metrics import describe, sign
from permeda.report import plots, prose
from permeda.report.cells import Markup
from permeda.report.chapter import Chapter
from permeda.report.escaping import plot_text

MOST_ABREAST = 4
MOST_SPELT_OUT = 4
STYLES = {"better": "verdict-holds", "worse": "verdict-fails", "level": "", "undecided": "verdict-undecided"}
UNITS = {"rpd": "RPD points", "excess": "time units", "hv": "hypervolume", "igd_plus": "IGD+"}
PHRASES = {"better": "is better", "worse": "is worse", "level": "is level", "undecided": "is undecided"}


def show(chapter: Chapter, tests: pd.DataFrame, id: str, caption: str, plot: bool = True) -> None:
    """The forest plot and the table. Under a plot, the table is folded away."""
    rule = (
        f"The intervals, over {prose.count(tests['instances'].max(), 'instance')}, hold together with 95% "
        "confidence."
    )
    if plot:
        chapter.figure(
            forests(tests),
            id,
            f"{caption} {rule} The grey band is the margin: differences inside it are too small to claim. "
            "A marker is filled if its whole interval lies outside.",
            alt=f"Mean differences with intervals for {prose.count(tests['label'].nunique(), 'comparison')}, "
            "in a panel for each objective. The table that follows holds the same values.",
        )
    units = prose.names(dict.fromkeys(map(unit, tests["metric"])))
    if tests["objective"].nunique() == 1:
        units += f", on {prose.objective(tests['objective'].iloc[0])}"
    chapter.table(
        table(tests),
        id,
        f"{caption} Changes are in {units}. {rule} An arm is better or worse if its interval lies beyond the "
        "margin, and level if inside it.",
        formats={"change": "+.3f", "margin": "g"},
        folded=plot,
    )


def table(tests: pd.DataFrame) -> pd.DataFrame:
    frame = pd.DataFrame(
        {
            "objective": tests["objective"].str.replace("flow_time+idle_time", "flow+idle"),  # to fit
            "arm": tests["label"],
            "change": tests["difference"],
            "95% interval": list(map(_interval, tests["low"], tests["high"])),
            "margin": tests["margin"],
            "outcome": [Markup(outcome, STYLES[outcome]) for outcome in tests["outcome"]],
        }
    )
    if tests.groupby("objective")["metric"].nunique().max() > 1:
        frame.insert(1, "measure", tests["metric"].map(unit))
    if "measure" in frame and tests["label"].nunique() == 1:
        frame = frame.drop(columns="arm")
    return frame if tests["objective"].nunique() > 1 else frame.drop(columns="objective")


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
    """The objectives, or arms, that the rows cover. Many scattered ones are counted, and left to the table."""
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


def unit(metric: str) -> str:
    return UNITS.get(metric, describe(metric).title.lower().replace("rpd", "RPD"))


def _interval(low: float, high: float) -> str:
    return "" if pd.isna(low) else f"[{low:+.3f}, {high:+.3f}]"

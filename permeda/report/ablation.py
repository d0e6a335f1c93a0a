"""Arms against their baselines, from `analysis.ablation.contrasts`: a table, a forest plot and a sentence."""

from math import ceil

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from permeda.analysis.metrics import describe, sign
from permeda.analysis.statistics import ALPHA
from permeda.report import plots, prose
from permeda.report.cells import Markup
from permeda.report.chapter import Chapter
from permeda.report.escaping import plot_text

MOST_ABREAST = 4
STYLES = {"better": "verdict-holds", "worse": "verdict-fails", "undecided": "verdict-undecided"}
UNITS = {"rpd": "RPD points", "excess": "time units", "hv": "hypervolume", "igd_plus": "IGD+"}


def show(chapter: Chapter, tests: pd.DataFrame, id: str, caption: str, plot: bool = True) -> None:
    """The forest plot and the table. Under a plot, the table is folded away."""
    family = (
        f"Wilcoxon tests over {prose.count(tests['instances'].max(), 'instance')}, "
        f"Holm-corrected as one family of {len(tests)}."
    )
    if len(tests) * 2.0 ** (1 - tests["instances"].max()) >= ALPHA:
        family += " So few instances cannot reach significance."
    if plot:
        chapter.figure(
            forests(tests),
            id,
            f"{caption} Bars are uncorrected 95% bootstrap intervals of the mean difference. "
            f"Filled markers are significant at 5%. {family}",
            alt=f"Mean differences with intervals for {prose.count(tests['label'].nunique(), 'comparison')}, "
            "in a panel for each objective. The table that follows holds the same values.",
        )
    units = prose.names(dict.fromkeys(map(unit, tests["metric"])))
    if tests["objective"].nunique() == 1:
        units += f", on {prose.objective(tests['objective'].iloc[0])}"
    chapter.table(
        table(tests),
        id,
        f"{caption} Changes are in {units}. The effect size is the rank-biserial correlation, "
        f"positive in the arm's favour. {family}",
        formats={"change": "+.3f"},
        folded=plot,
    )


def table(tests: pd.DataFrame) -> pd.DataFrame:
    frame = pd.DataFrame(
        {
            "objective": tests["objective"].str.replace("flow_time+idle_time", "flow+idle"),  # to fit
            "arm": tests["label"],
            "change": tests["difference"],
            "95% interval": list(map(_interval, tests["low"], tests["high"])),
            "effect": tests["effect"],
            "p_holm": tests["p_holm"],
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
        colours = rows["a"].str.partition(", ")[0]  # an arm takes the colour of its method
        plots.forest(rows.assign(method=colours), ax, "label")
        for line in ax.lines:  # on a small star or cross, filled and hollow look alike
            line.set_marker("None" if line.get_marker() == "None" else "o")
        ax.set_xlabel(f"Δ {plot_text(unit(str(metric)))}\n({side} is better)")
        ax.set_title(prose.heading(str(objective)).replace(" + ", " +\n", columns > 3))
        ax.xaxis.set_major_locator(MaxNLocator(3 if columns > 2 else 6))
    return figure


def tally(tests: pd.DataFrame) -> str:
    """`better in 2 of 8 comparisons, worse in 1 and undecided in 5`, to follow `X is`."""
    counts = {outcome: n for outcome in STYLES if (n := int((tests["outcome"] == outcome).sum()))}
    (first, n), *rest = counts.items()
    if not rest:
        if first == "undecided":
            scope = {1: "the one comparison", 2: "either comparison"}.get(n, f"any of {n} comparisons")
            return f"not detectably different in {scope}"
        return f"{first} in " + {1: "the one comparison", 2: "both comparisons"}.get(
            n, f"all {n} comparisons"
        )
    return prose.names([f"{first} in {n} of {len(tests)} comparisons", *(f"{o} in {k}" for o, k in rest)])


def sentence(tests: pd.DataFrame, subject: str) -> str:
    """How the arms, together called `subject`, stand to their baselines, with the largest differences."""
    text = f"{subject} is {tally(tests)}."
    for outcome, noun in ("better", "gain"), ("worse", "loss"):
        rows = tests[tests["outcome"] == outcome]
        if len(rows):
            rows = rows[rows["metric"] == rows["metric"].iloc[0]]  # sizes in two units cannot be ranked
            row = rows.iloc[rows["difference"].abs().argmax()]
            where = prose.objective(row["objective"])
            where = f"{prose.text(row['label'])}; {where}" if tests["label"].nunique() > 1 else where
            size = f"{abs(row['difference']):.3f}"
            text += f" The largest {noun} in {unit(row['metric'])} is {size} ({where})."
    return text


def mean_change(tests: pd.DataFrame) -> str:
    """`+0.63 RPD points`: the mean difference over the comparisons in the first one's unit."""
    metric = tests["metric"].iloc[0]
    return f"{tests.loc[tests['metric'] == metric, 'difference'].mean():+.2f} {unit(metric)}"


def unit(metric: str) -> str:
    return UNITS.get(metric, describe(metric).title.lower().replace("rpd", "RPD"))


def _interval(low: float, high: float) -> str:
    return "" if pd.isna(low) else f"[{low:+.3f}, {high:+.3f}]"

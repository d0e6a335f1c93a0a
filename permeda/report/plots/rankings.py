"""A table's standings as a picture."""

from typing import Literal

import pandas as pd
from matplotlib.axes import Axes

from permeda import analysis
from permeda.analysis.metrics import describe
from permeda.report.escaping import plot_text
from permeda.report.plots.canvas import axes, legend
from permeda.report.plots.style import BLACK, style


def ranking(
    summary: pd.DataFrame,
    metric: str,
    ax: Axes | None = None,
    spread: Literal["interval", "range"] = "interval",
) -> Axes:
    """A row per method, best first: its mean, a bar for its `spread` over seeds, and any reported value.

    If the summary has a `base` column, each row takes the colour and marker of that method.
    """
    names = analysis.standings(summary, metric).index
    rows = analysis.select(summary, metric=metric).set_index("method").loc[names]
    own, ax = ax is None, axes(ax, height=0.8 + 0.2 * len(rows))
    places, looks = range(len(rows)), [style(name) for name in rows.get("base", names)]
    low, high = ("min", "max") if spread == "range" else ("low", "high")
    ax.hlines(places, rows[low], rows[high], [look.color for look in looks], linewidth=1.2)
    for place, value, look in zip(places, rows["value"], looks, strict=True):
        ax.plot(value, place, look.marker, color=look.color)
    if "reported" in rows and rows["reported"].notna().any():
        ax.plot(rows["reported"], places, "|", color=BLACK, markersize=7, mew=1.2, label="Reported")
    ax.set_yticks(places, [plot_text(name) for name in names], size=6.5)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=4)
    ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=plot_text(describe(metric).title))
    ax.grid(True, axis="x")
    if own:
        legend(ax)
    return ax

"""Each representation's loss to the best, for every objective and budget."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from permeda.analysis.metrics import sign
from permeda.report import prose
from permeda.report.differences import unit
from permeda.report.escaping import plot_text
from permeda.report.plots.canvas import subplots
from permeda.report.plots.style import BLACK, EDGE, GREY, POSITION, PURPLE

LOOKS = {
    "edges": (EDGE, "o"),
    "positions": (POSITION, "s"),
    "distances": (PURPLE, "^"),
    "rankings": (BLACK, "D"),
}


def losses(tests: Mapping[str, pd.DataFrame], cells: pd.DataFrame) -> Figure:
    """A row of panels for each budget, and a column for each objective.

    Args:
        tests: By budget, the frame of `report.representations.compare`.
        cells: Indexed by the names that are compared, with their `representation` and `template`.
    """
    columns = max(frame["objective"].nunique() for frame in tests.values())
    height = 0.8 + len(tests) * (0.35 + 0.16 * len(cells))
    figure, axes = subplots(len(tests), columns, height=height, sharey=True, squeeze=False)
    for tier, (budget, frame) in zip(axes, tests.items(), strict=True):
        shops = prose.count(frame["instances"].max(), "shop")
        tier[0].set_ylabel(f"{plot_text(budget.capitalize())}\n{shops}", weight="bold", size=7)
        for column, (objective, rows) in enumerate(frame.groupby("objective", sort=False)):
            _panel(tier[column], rows[rows["b"] == rows["best"]], cells)
            axes[0, column].set_title(prose.heading(str(objective)).replace(" + ", " +\n"), size=8)
            axes[-1, column].set_xlabel(plot_text(unit(rows["metric"].iloc[0])), size=7.5)
    axes[0, 0].set_yticks(range(len(cells)), map(plot_text, cells.index))
    axes[0, 0].set_ylim(len(cells) - 0.5, -0.5)
    figure.supxlabel("Loss to the best of the panel, whose row is shaded (left is better)", size=8)
    return figure


def _panel(ax: Axes, rows: pd.DataFrame, cells: pd.DataFrame) -> None:
    best, metric, margin = rows.iloc[0][["b", "metric", "margin"]]
    loss = sign(metric) * rows.set_index("a")[["difference", "low", "high"]]
    loss.loc[best] = 0.0
    for y, (name, cell) in enumerate(cells.iterrows()):
        color, marker = LOOKS.get(cell["representation"], (GREY, "v"))
        mean, low, high = loss.loc[str(name)]
        ax.plot([low, high], [y, y], color=color, linewidth=1)
        ax.plot(mean, y, marker, color=color, markerfacecolor=color if cell["template"] else "white")
        if name == best:
            ax.axhspan(y - 0.5, y + 0.5, color=color, alpha=0.2, linewidth=0)
    ax.axvline(0, color=GREY, linewidth=0.6, zorder=1)
    ax.axvline(margin, color=GREY, linewidth=0.6, linestyle=":", zorder=1)
    ax.margins(x=0.1)
    ax.xaxis.set_major_locator(MaxNLocator(3))
    ax.xaxis.set_major_formatter("{x:g}")
    ax.tick_params(axis="x", labelsize=6.5)
    ax.tick_params(axis="y", length=0)

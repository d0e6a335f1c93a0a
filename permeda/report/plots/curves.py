"""Curves by generation, and matrices."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.ticker import FuncFormatter, NullFormatter

from permeda.analysis.metrics import describe
from permeda.analysis.selection import require_one
from permeda.report import prose
from permeda.report.escaping import plot_text
from permeda.report.plots.canvas import axes, legend
from permeda.report.plots.style import BLUE, RED, line


def convergence(
    curves: pd.DataFrame, ax: Axes | None = None, top: int | None = None, log: bool = False
) -> Axes:
    """One objective of `analysis.curves` or `analysis.traces`; with `top`, only those that end lowest."""
    require_one(curves, "objective", "metric")
    own, ax = ax is None, axes(ax)
    several = curves["method"].nunique() > 1
    series = curves.groupby(
        ["method", curves.get("generator", pd.Series("", index=curves.index))], sort=False
    )
    ordered = sorted(series, key=lambda item: item[1]["value"].iloc[-1])[:top]
    for index, ((method, generator), rows) in enumerate(ordered):
        label = f"{method}: {generator}" if generator and several else generator or method
        step = max(len(rows) // 6, 1)
        marks = slice(step * index // len(ordered), None, step)  # staggered, so that markers do not pile up
        ax.plot(rows["generation"], rows["value"], markevery=marks, **line(generator or method, label))
    if log:
        ax.set_yscale("log" if (curves["value"] > 0).all() else "symlog")
        low, high = ax.get_ylim()
        ax.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y:,.10g}"))
        some = FuncFormatter(lambda y, _: f"{y:,.10g}" if f"{y:e}"[0] in "25" else "")
        ax.yaxis.set_minor_formatter(some if 0 < high < 300 * low else NullFormatter())
    title = describe(curves["metric"].iloc[0]).title
    ax.set(xlabel="Generation", ylabel=plot_text(title[:1].upper() + title[1:]))
    ax.set_title(plot_text(prose.heading(curves["objective"].iloc[0])))
    ax.grid(True)
    if own:
        legend(ax)
    return ax


def heatmap(
    matrix: Any,
    ax: Axes | None = None,
    rows: str = "",
    columns: str = "",
    label: str = "",
    color: str = BLUE,
    annotate: str = "",
    limits: tuple[float, float] | None = None,
) -> Axes:
    """An array, numbered from 1, or a DataFrame, with its labels. Values of both signs diverge from white.

    `rows`, `columns` and `label` name the axes and the colour bar, which is drawn only if it has a label.
    `annotate` is a format such as ".2f" for writing each value in its cell.
    """
    values = np.asarray(matrix, dtype=float)
    ax = axes(ax, width="single", height=3)
    low, high = limits or (min(np.nanmin(values), 0), np.nanmax(values))
    extent = max(-low, high) or 1
    colors = [RED, "white", color] if low < 0 else ["white", color]
    norm = Normalize(-extent if low < 0 else low, extent)
    mesh = ax.pcolormesh(values, cmap=LinearSegmentedColormap.from_list("", colors), norm=norm)
    ax.set(xlabel=plot_text(columns), ylabel=plot_text(rows), ylim=(len(values), 0))
    frame = matrix if isinstance(matrix, pd.DataFrame) else None
    ax.set_yticks(*_ticks(values.shape[0], None if frame is None else frame.index))
    positions, names = _ticks(values.shape[1], None if frame is None else frame.columns)
    slanted: Any = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(positions, names, **slanted if len("".join(names)) > 24 else {})
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for row, column in np.argwhere(np.isfinite(values)) if annotate else []:
        value = values[row, column]
        red, green, blue, _ = mesh.cmap(norm(value))
        ink = "white" if 0.3 * red + 0.6 * green + 0.1 * blue < 0.5 else "black"
        text = format(value, annotate)
        ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=6.5, color=ink, in_layout=False)
    if label:
        ax.figure.colorbar(mesh, ax=ax, label=plot_text(label))
    return ax


def _ticks(size: int, names: pd.Index | None) -> tuple[np.ndarray, list[str]]:
    """Every name or, without names, a few numbers from 1."""
    if names is not None:
        return np.arange(size) + 0.5, [plot_text(name) for name in names]
    step = 1 if size <= 10 else 5 * -(-size // 25)
    numbers = sorted({1, *range(step, size + 1, step)})
    return np.array(numbers) - 0.5, [str(number) for number in numbers]

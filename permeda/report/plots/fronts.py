"""Fronts and attainment surfaces."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.ticker import MaxNLocator

from permeda import analysis
from permeda.analysis.imported import as_runs
from permeda.analysis.selection import require_one
from permeda.errors import InputError
from permeda.report import prose
from permeda.report.escaping import plot_text
from permeda.report.plots.canvas import axes, legend
from permeda.report.plots.style import BLUE, GREY, RED, line, style
from permeda.result import Result


def front(result: Result, ax: Axes | None = None, method: str = "Front") -> Axes:
    """The non-dominated points of one run."""
    points = pd.DataFrame(result.values, columns=list(result.objectives))
    return _scatter(points.assign(method=method), list(result.objectives), ax)


def fronts(runs: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Each method's union front over seeds, on one instance. A third objective is size and opacity."""
    return _scatter(analysis.union_fronts(runs), _objectives(runs), ax)


def _scatter(points: pd.DataFrame, objectives: list[str], ax: Axes | None) -> Axes:
    if not 2 <= len(objectives) <= 3:
        raise InputError(f"A front can be drawn for two or three objectives, not {len(objectives)}.")
    own, ax = ax is None, axes(ax, height=3.6)
    x, y, *third = objectives
    for method, rows in points.groupby("method", sort=False):
        look = line(str(method), linewidth=0.8, linestyle="" if third else style(str(method)).linestyle)
        if third:
            size, opacity = _depth(rows[third[0]], points[third[0]])
            ax.scatter(
                rows[x], rows[y], size, look["color"], marker=look["marker"], alpha=opacity, linewidths=0
            )
            ax.plot([], [], **look)
        else:
            ax.plot(rows[x], rows[y], drawstyle="steps-post", **look)
    for depth in third:
        for value in sorted({points[depth].min(), points[depth].max()}):
            size, opacity = _depth(pd.Series([value]), points[depth])
            label = plot_text(f"{prose.objective(depth)} {value:,.10g}")
            ax.scatter([], [], size, GREY, alpha=opacity[0], linewidths=0, label=label)
    return _finish(ax, objectives, own)


def _depth(values: pd.Series, everyone: pd.Series) -> tuple[Any, Any]:
    """Better points are larger and more solid, as if nearer."""
    near = 1 - (values.to_numpy() - everyone.min()) / (np.ptp(everyone) or 1)
    return 8 + 50 * near, 0.3 + 0.6 * near


def attainment(runs: pd.DataFrame, ax: Axes | None = None, percentile: float = 50) -> Axes:
    """Each method's median attainment surface, on one instance and two objectives."""
    objectives = _objectives(runs)
    if len(objectives) != 2:
        raise InputError("An attainment surface can be drawn for two objectives only.")
    surfaces = analysis.attainment(runs, percentile)
    own, ax = ax is None, axes(ax, height=3.6)
    for method, rows in surfaces.groupby("method", sort=False):
        x, y = rows.sort_values(objectives)[objectives].to_numpy().T
        ax.plot(x, y, drawstyle="steps-post", markevery=max(len(x) // 6, 1), **line(str(method)))
    return _finish(ax, objectives, own)


def attainment_difference(runs: pd.DataFrame, a: str, b: str, ax: Axes | None = None) -> Axes:
    """Where each of two methods attains more often than the other, each in its own colour."""
    boxes = analysis.attainment_difference(runs, a, b)
    pair = analysis.select(as_runs(runs), method=[a, b])
    points = np.concatenate([result.values for result in pair["result"]])
    margin = 0.05 * np.maximum(np.ptp(points, axis=0), 1e-9 + 1e-3 * np.abs(points).max(axis=0))
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    boxes = boxes[boxes["difference"] != 0]
    corners = np.minimum(
        boxes[["x0", "y0", "x1", "y0", "x1", "y1", "x0", "y1"]].to_numpy().reshape(-1, 4, 2), high
    )
    colors = (
        [style(b).color, "white", style(a).color]
        if style(a).color != style(b).color
        else [RED, "white", BLUE]
    )
    shades = PolyCollection(
        list(corners),
        array=boxes["difference"],
        cmap=LinearSegmentedColormap.from_list("", colors),
        norm=Normalize(-1, 1),
        edgecolors="face",
        linewidths=0.2,
    )
    ax = axes(ax, height=3.6)
    ax.add_collection(shades, autolim=False)
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.figure.colorbar(
        shades, ax=ax, label=f"Share of seeds that attain a point:\n{plot_text(a)} less {plot_text(b)}"
    )
    return _finish(ax, _objectives(pair), own=False)


def _objectives(runs: pd.DataFrame) -> list[str]:
    require_one(runs, "objective", "instance")
    return list(as_runs(runs)["result"].iloc[0].objectives)


def _finish(ax: Axes, objectives: list[str], own: bool) -> Axes:
    ax.set(xlabel=plot_text(prose.heading(objectives[0])), ylabel=plot_text(prose.heading(objectives[1])))
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    ax.grid(True)
    if own:
        legend(ax)
    return ax

"""One plot for each group of a frame."""

from collections.abc import Callable
from math import ceil
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from permeda.report import prose
from permeda.report.escaping import plot_text
from permeda.report.plots.canvas import legend, subplots


def panels(
    frame: pd.DataFrame,
    draw: Callable[..., Any],
    by: str | list[str] = "objective",
    columns: int = 3,
    height: float = 2.5,
    **keywords: Any,
) -> Figure:
    """Call `draw(rows, ax=ax, **keywords)` for each group, in a titled panel `height` inches high.

    The panels share one legend.
    """
    keys = [by] if isinstance(by, str) else by
    groups = frame.groupby(keys, sort=False)
    rows = ceil(groups.ngroups / columns)
    figure, axes = subplots(rows, ceil(groups.ngroups / rows), height=0.4 + rows * height, squeeze=False)
    for spare in axes.flat[groups.ngroups :]:
        spare.remove()
    for (values, part), ax in zip(groups, axes.flat, strict=False):
        draw(part, ax=ax, **keywords)
        ax.set_title(plot_text(", ".join(map(_title, keys, values))), size=8.5)
    legend(figure)
    return figure


def _title(column: str, value: Any) -> str:
    if column == "objective":
        return prose.heading(value)
    return f"{value:g} {column}" if column in ("machines", "jobs", "generations") else str(value)

"""Figures at a journal's column widths: making them, their legends, and saving them."""

from pathlib import Path
from typing import Any, Literal, cast

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names

from permeda.errors import unknown
from permeda.report.plots.style import PALETTE

WIDTHS = {"single": 3.5, "double": 7.16}  # inches
# Fonts of Linux, Windows and macOS, for names in the scripts that matplotlib's own font lacks.
OTHER_SCRIPTS = (
    *("Noto Sans CJK JP", "Noto Sans Thai", "Noto Sans Devanagari", "Droid Sans Fallback"),
    *("Microsoft YaHei", "Malgun Gothic", "Leelawadee UI", "Nirmala UI", "Arial Unicode MS"),
)
_INSTALLED = set(get_font_names())
LOOK: Any = {
    "font.family": ["DejaVu Sans", *(name for name in OTHER_SCRIPTS if name in _INSTALLED)],
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "legend.handlelength": 2.8,
    "lines.markersize": 4,
    "xtick.labelsize": 7.5,
    "ytick.labelsize": 7.5,
}
FILES: Any = {
    "pdf.fonttype": 42,
    "svg.hashsalt": "permeda",
    "savefig.facecolor": "white",
    "savefig.bbox": None,
    "text.hinting": "no_hinting",  # measure text as the vector formats will draw it
    "figure.constrained_layout.use": False,
}


def subplots(
    rows: int = 1,
    columns: int = 1,
    width: Literal["single", "double"] = "double",
    height: float | None = None,
    **keywords: Any,
) -> tuple[Figure, Any]:
    """`plt.subplots` in the book's look, one or two columns wide and `height` inches high."""
    if width not in WIDTHS:
        raise unknown("width", width, WIDTHS)
    mpl.rcParams.update(LOOK)
    size = (WIDTHS[width], height or 0.6 + 2.5 * rows)
    return plt.subplots(rows, columns, figsize=size, layout="constrained", **keywords)


def axes(ax: Axes | None, **keywords: Any) -> Axes:
    return subplots(**keywords)[1] if ax is None else ax


def legend(where: Axes | Figure) -> None:
    """A legend clear of the data: beside some axes, or one under a whole figure for all its panels."""
    panels = where.axes if isinstance(where, Figure) else [where]
    entries: dict[str, Any] = {}
    for panel in panels:
        handles, labels = panel.get_legend_handles_labels()
        entries |= {
            label: handle for label, handle in zip(labels, handles, strict=True) if label not in entries
        }
        if old := panel.get_legend():
            old.remove()
    if not entries:
        return
    if isinstance(where, Figure):
        fit = int(where.get_figwidth() / (0.55 + 0.062 * max(map(len, entries))))
        rows = -(-len(entries) // max(fit, 1))
        where.legend(entries.values(), entries, loc="outside lower center", ncols=-(-len(entries) // rows))
    else:
        ncols = -(-len(entries) // 17)
        where.legend(
            entries.values(), entries, loc="upper left", bbox_to_anchor=(1, 1), ncols=ncols, labelspacing=0.3
        )


def save(drawing: Figure | Axes, *paths: Path) -> float:
    """Save at the nearer column width, which is returned, with the same bytes every time, and close."""
    figure = cast(Figure, drawing.figure)
    width = min(WIDTHS.values(), key=lambda inches: abs(inches - figure.get_figwidth()))
    figure.set_size_inches(width, figure.get_figheight() * width / figure.get_figwidth())
    undated = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
    with mpl.rc_context(FILES):
        if engine := figure.get_layout_engine():
            engine.execute(figure)
        figure.set_layout_engine(None)  # or each format would draw twice, to lay the figure out again
        for panel in figure.axes:  # the solver's last digits vary, and SVG ids are hashed from them
            box = panel.get_position(original=True)
            panel.set_position(tuple(round(number, 5) for number in box.bounds))  # type: ignore[arg-type]
        for path in paths:
            figure.savefig(path, dpi=200, metadata=undated.get(path.suffix.lower()))
    plt.close(figure)
    return width

"""The primitives of every diagram: text, boxes, arrows, rows of slots, and bars."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

from permeda.errors import InputError
from permeda.report.plots.canvas import WIDTHS, subplots
from permeda.report.plots.style import BLACK, GREY, PURPLE

Point = tuple[float, float]
RELATIVE = PURPLE
MUTED, PALE = "#555555", "#bbbbbb"
SLOT = 7.0
MOST_SLOTS = 9


def tint(color: str, strength: float = 0.2) -> Any:
    return 1 - strength * (1 - np.array(to_rgb(color)))


def columns(count: int, left: float = 22, right: float = 99) -> np.ndarray:
    """The centres of `count` equal columns."""
    return left + (np.arange(count) + 0.5) * (right - left) / count


def require_small(jobs: int) -> None:
    if not 5 <= jobs <= MOST_SLOTS:
        raise InputError(f"This diagram draws a model of 5 to {MOST_SLOTS} jobs, not {jobs}.")


class Sketch:
    """A sheet 100 units wide and `height` units high, with y running down."""

    def __init__(self, height: float, title: str = "") -> None:
        top = -8 if title else 0
        self.figure, self.ax = subplots(width="single", height=WIDTHS["single"] * (height - top) / 100)
        self.figure.set_layout_engine(None)
        self.ax.set(position=(0, 0, 1, 1), xlim=(0, 100), ylim=(height, top), xticks=[], yticks=[])
        self.ax.set_axis_off()
        if title:
            self.text(1, -4.5, title, ha="left", weight="bold", size=8.5)

    def text(self, x: float, y: float, words: str, **look: Any) -> None:
        self.ax.text(x, y, words, **{"ha": "center", "va": "center", "size": 7.5, "color": BLACK} | look)

    def note(self, x: float, y: float, words: str, **look: Any) -> None:
        self.text(x, y, words, **{"size": 7, "color": MUTED} | look)

    def box(
        self, x: float, y: float, width: float, height: float, words: str = "", color: str = GREY, **look: Any
    ) -> None:
        """A rounded box centred on (x, y). If `words` has several lines, the first is its heading."""
        corner, rounding = (x - width / 2, y - height / 2), f"round,pad=0,rounding_size={min(1.2, width / 2)}"
        look = {"facecolor": tint(color), "edgecolor": color, "linewidth": 0.8} | look
        self.ax.add_artist(FancyBboxPatch(corner, width, height, rounding, **look))
        heading, *lines = words.split("\n")
        top = y - 1.9 * len(lines) + 0.2
        self.text(x, top, heading, weight="bold" if lines else "normal", size=7.5 if lines else 8)
        for row, line in enumerate(lines, 1):
            self.text(x, top + 3.8 * row, line, size=7)

    def arrow(self, *points: Point, color: str = MUTED, bend: float = 0) -> None:
        """An arrow through `points`. Only its last leg bends."""
        if len(points) > 2:
            self.ax.plot(*np.transpose(points[:-1]), color=color, linewidth=1)
        look: Any = {"arrowstyle": "-|>", "mutation_scale": 7, "shrinkA": 0, "shrinkB": 0, "linewidth": 1}
        self.ax.add_artist(
            FancyArrowPatch(*points[-2:], connectionstyle=f"arc3,rad={bend}", color=color, **look)
        )

    def slots(self, y: float, xs: Any, jobs: Any, colors: Sequence[str] | str, label: str = "") -> None:
        """A row of 0-based jobs, shown from 1. A negative job is a hole."""
        colors = [colors] * len(xs) if isinstance(colors, str) else colors
        for x, job, color in zip(xs, jobs, colors, strict=True):
            if job < 0:
                self.box(x, y, SLOT, SLOT, facecolor="white", linestyle=(0, (2, 2)))
            else:
                self.box(x, y, SLOT, SLOT, str(job + 1), color, facecolor=tint(color, 0.3))
        self.text(1, y, label, ha="left")

    def asked(self, x: float, y: float, color: str) -> None:
        """The slot that is being filled."""
        self.box(x, y, SLOT, SLOT, "?", color, facecolor="white", linewidth=1.8)

    def numbers(self, y: float, xs: Any, values: Any, label: str = "") -> None:
        for x, value in zip(xs, values, strict=True):
            self.note(x, y, str(value))
        self.note(1, y, label, ha="left")

    def bars(self, y: float, xs: Any, weights: Any, color: str, label: str = "", height: float = 9) -> None:
        """Weights as percentages of their sum, standing on the line `y`. NaN is a choice already taken."""
        shares = np.asarray(weights) / np.nansum(weights)
        self.ax.plot([xs[0] - SLOT / 2, xs[-1] + SLOT / 2], [y, y], color=GREY, linewidth=0.6)
        for x, share in zip(xs, shares, strict=True):
            if np.isnan(share):
                self.note(x, y - 2, r"$\times$", color=GREY)
            else:
                tall = height * share / np.nanmax(shares)
                self.ax.fill_between([x - 2.5, x + 2.5], y, y - tall, color=color, linewidth=0)
                self.text(x, y - tall - 1.9, f"{share:.0%}" if share >= 0.005 else "<1%", size=6.5)
        self.text(1, y - height / 2, label, ha="left")

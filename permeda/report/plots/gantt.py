"""The Gantt chart of a flow-shop order."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch

from permeda.errors import unknown
from permeda.report import prose
from permeda.report.escaping import plot_text
from permeda.report.plots.canvas import axes
from permeda.report.plots.style import BLACK, PALETTE, RED

if TYPE_CHECKING:
    from permeda.problems.flowshop import FlowShop

TINTS = 0.45 + 0.55 * np.array([to_rgb(color) for color in PALETTE])  # pale enough for black labels
CHARACTER = 0.058  # inches, at the labels' size
MAX_KEYED = 30
MAX_TICKS = 40


def gantt(shop: "FlowShop", order: Any, ax: Axes | None = None, highlight: str | None = None) -> Axes:
    """The schedule of a 0-based `order`. `highlight` marks what one objective measures.

    A bar carries its job's name if that fits; with up to 30 jobs, a key numbers the names that do not.
    """
    if highlight not in (None, *shop.objectives):
        raise unknown("objective", highlight, shop.objectives)
    ends = shop.completions(order)
    order = np.asarray(order)
    lengths = shop.times[order]
    starts, horizon = ends - lengths, float(ends.max()) or 1.0
    numbers = [str(job + 1) for job in order]
    names = [shop.job_names[job] for job in order]
    names = numbers if names == [f"J{number}" for number in numbers] else names
    keyed = ax is None and shop.jobs <= MAX_KEYED and names != numbers
    key_columns = max(int(7 / (0.6 + CHARACTER * 1.1 * (max(map(len, names)) + 4))), 1)
    key_height = 0.17 * -(-shop.jobs // key_columns) if keyed else 0
    ax = axes(ax, height=min(1.1 + 0.26 * shop.machines, 8) + key_height)
    colors = TINTS[order % len(TINTS)]
    for machine in range(shop.machines):
        bars = list(zip(starts[:, machine], lengths[:, machine], strict=True))
        ax.broken_barh(bars, (machine - 0.38, 0.76), facecolors=colors, edgecolors="white", linewidths=0.4)
    if shop.machines <= MAX_TICKS:
        inches = 0.85 * ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi
        room = lengths / horizon * inches * 1.2 / CHARACTER
        for position, machine in np.argwhere(room >= 1):
            options = [names[position], *([numbers[position]] if keyed else [])]
            if text := next((name for name in options if len(name) <= room[position, machine]), ""):
                middle = starts[position, machine] + lengths[position, machine] / 2
                ax.text(middle, machine, plot_text(text), ha="center", va="center", size=6.5, in_layout=False)
    if keyed:
        key = [
            Patch(color=c, label=plot_text(f"{j + 1}: {n}"))
            for c, j, n in zip(colors, order, names, strict=True)
        ]
        ax.figure.legend(handles=key, loc="outside lower center", ncols=key_columns, handlelength=1)
    ticks = range(0, shop.machines, -(-shop.machines // MAX_TICKS))
    ax.set_yticks(ticks, [plot_text(shop.machine_names[machine]) for machine in ticks])
    ax.set(xlim=(0, 1.02 * horizon), ylim=(shop.machines - 0.3, -0.6), xlabel="Time", ylabel="Machine")
    ax.tick_params(axis="y", length=0)
    _mark(ax, highlight, starts, ends)
    values = zip(shop.objectives, shop.evaluate(order[None])[0], strict=True)
    title = ", ".join(
        f"{prose.objective(name)} {value:,.10g}" for name, value in values if highlight in (None, name)
    )
    ax.set_title(title.capitalize())
    return ax


def _mark(ax: Axes, objective: str | None, starts: np.ndarray, ends: np.ndarray) -> None:
    if objective == "makespan":
        ax.axvline(ends[-1, -1], color=BLACK, linestyle="--", linewidth=1.2)
    elif objective == "flow_time":
        ax.plot(ends[:, -1], np.full(len(ends), ends.shape[1] - 0.5), "^", color=BLACK)
    elif objective == "idle_time":
        for machine, (free, busy) in enumerate(zip(ends[:-1].T, starts[1:].T, strict=True)):
            gaps = [(start, end - start) for start, end in zip(free, busy, strict=True) if end > start]
            ax.broken_barh(
                gaps, (machine - 0.38, 0.76), facecolors="none", edgecolors=RED, hatch="////", linewidths=0
            )

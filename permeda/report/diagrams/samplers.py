"""One step of a position or edge sampler, with the weights of a learned model."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from permeda.models.matrices import Matrices
from permeda.models.model import HOLE
from permeda.report.diagrams.sketch import SLOT, Sketch, columns, require_small
from permeda.report.escaping import plot_text
from permeda.report.plots.style import EDGE, GREY, POSITION, TEMPLATE


def sampler(model: Matrices, title: str = "", parent: Any = None) -> Figure:
    """An order part built, and the chances of each free job for the next hole.

    With a `parent`, every other position of it is kept. Earlier holes took their likeliest job.
    """
    jobs = model.jobs
    require_small(jobs)
    source, kept_color = parent, TEMPLATE
    if model.evidence == "position_then_edge":
        source, kept_color = np.full(jobs, HOLE), POSITION
        for position in range(jobs):
            source[position] = np.nanargmax(_free_weights(model, source, position, POSITION))
    order = np.full(jobs, HOLE) if source is None else np.where(np.arange(jobs) % 2, HOLE, source)
    holes = np.flatnonzero(order == HOLE)
    if model.fill_order == "random" and model.evidence == "position":
        holes = np.random.default_rng(0).permutation(holes)
    colors = [kept_color] * jobs
    *filled, asked = holes[: 4 if source is None else 1 + (len(holes) > 2)]
    for position in filled:
        colors[position] = _evidence(model, position)
        order[position] = np.nanargmax(_free_weights(model, order, position, colors[position]))
    rows = [POSITION, EDGE] if model.evidence == "either" else [_evidence(model, asked)]

    y = 12 if source is None else 23
    sketch, xs = Sketch(y + 13 + 19 * len(rows), plot_text(title)), columns(jobs)
    sketch.numbers(2, xs, range(1, jobs + 1), "Position")
    if source is not None:
        sketch.slots(8.5, xs, source, kept_color, "Parent" if kept_color == TEMPLATE else "Draft")
        for x in xs[::2]:
            sketch.arrow((x, 8.5 + SLOT / 2), (x, y - SLOT / 2), color=kept_color)
    sketch.slots(y, xs, order, colors, "New order")
    sketch.asked(xs[asked], y, rows[-1])
    sketch.numbers(y + 6, xs[holes], range(1, len(holes) + 1), "Step")
    for position, used in [*((hole, [colors[hole]]) for hole in filled), (asked, rows)]:
        if EDGE in used:
            sketch.arrow((xs[position - 1] + SLOT / 2, y), (xs[position] - SLOT / 2, y), color=EDGE)
        if POSITION in used:
            sketch.arrow((xs[position], y - SLOT / 2 - 4.5), (xs[position], y - SLOT / 2), color=POSITION)
    for row, color in enumerate(rows, 1):
        label = f"After\njob {order[asked - 1] + 1}" if color == EDGE else f"At\nposition {asked + 1}"
        toss = ("Heads: ", "Tails: ")[row - 1] if len(rows) > 1 else ""
        label = f"{toss}\n{label.lower()}" if toss else label
        sketch.bars(y + 6 + 19 * row, xs, _free_weights(model, order, asked, color), color, label)
    sketch.numbers(y + 9.5 + 19 * len(rows), xs, range(1, jobs + 1), "Job")
    return sketch.figure


def _evidence(model: Matrices, position: int) -> str:
    """The colour of the row that fills a position; grey is a uniform draw."""
    if model.evidence == "position":
        return POSITION
    if position == 0:
        return POSITION if model.first_job == "position" else GREY
    return POSITION if model.evidence == "either" and position % 2 == 0 else EDGE


def _free_weights(model: Matrices, order: np.ndarray, position: int, color: str) -> np.ndarray:
    rows = {POSITION: model.positions[position], EDGE: model.edges[order[position - 1]]}
    return np.where(np.isin(range(model.jobs), order), np.nan, rows.get(color, 1.0))

"""Relative distance: beside the other two representations, and as ROSE uses it to place a job."""

import numpy as np
from matplotlib.figure import Figure

from permeda.errors import InputError, unknown
from permeda.models.model import HOLE
from permeda.models.rose import Rose
from permeda.report.diagrams.sketch import MOST_SLOTS, MUTED, PALE, RELATIVE, SLOT, Sketch, columns
from permeda.report.plots.style import EDGE, GREY, POSITION

TITLES = {
    "mean": "ROSE: mean distances from placed jobs",
    "range": "SR-ROSE: a distance drawn from one job",
    "histogram": "SH-ROSE: counted distances from one job",
}


def representations() -> Figure:
    """Three things to learn from one good order: an edge, a position and a distance."""
    sketch, xs, order = Sketch(50), columns(5, 49), [2, 0, 4, 1, 3]
    rows = [
        ("Edge", "Job 5 comes right after 1", EDGE, [1, 2]),
        ("Position", "Job 5 comes third", POSITION, [2]),
        ("Relative distance", "Job 5 comes two after 3", RELATIVE, [0, 2]),
    ]
    for y, (name, meaning, color, marked) in zip((9, 26, 43), rows, strict=True):
        sketch.text(1, y - 2, name, ha="left", weight="bold", size=8)
        sketch.text(1, y + 2.4, meaning, ha="left")
        sketch.slots(y, xs, order, [color if place in marked else PALE for place in range(5)])
        top = y - SLOT / 2
        if len(marked) == 1:
            sketch.arrow((xs[2], top - 5), (xs[2], top), color=color)
        else:
            sketch.arrow((xs[marked[0]], top), (xs[2], top), color=color, bend=-0.7 / (2 - marked[0]))
    return sketch.figure


def rose(relation: str, model: Rose) -> Figure:
    """A job about to be placed among two others, with a learned model's weights on the free positions.

    The placed jobs stand where the model's mean distances put them. Of a long order, the middle is shown,
    and percentages are among the positions shown. For `range`, the drawn distance is one deviation above
    the mean, or the observed maximum if that is less. `histogram` needs a model that keeps one: SH-ROSE's.
    """
    if relation not in TITLES:
        raise unknown("relation", relation, TITLES)
    if relation == "histogram" and model.relation != relation:
        raise InputError("Only a model learned by SH-ROSE has a histogram of distances to draw.")
    if model.jobs < 5:
        raise InputError(f"This diagram needs a model of at least 5 jobs, not {model.jobs}.")
    jobs, middle, distances = model.jobs, model.jobs // 2, model.distances
    typical = np.argsort(distances["mean"].mean(axis=0), kind="stable")
    first = max(0, middle - MOST_SLOTS // 2)
    shown, job = np.arange(first, min(jobs, first + MOST_SLOTS)), typical[middle]
    placed = np.array([middle - 2, middle + 2])
    places = placed if relation == "mean" else placed[:1]
    pair = {name: values[typical[places], job] for name, values in distances.items()}
    steps = pair["mean"]
    if relation == "range":
        steps = np.minimum(steps + pair["deviation"], pair["highest"])
    if relation == "histogram":
        related = model.distance_counts(typical[places[0]], job, shown - places[0]) + 1.0
        remark = f"Counts of job {job + 1} at each distance from job {typical[places[0]] + 1}"
    else:
        target, scale = np.mean(places + steps), max(1, pair["deviation"].mean())
        related = np.exp(-abs(shown - target) / scale)
        remark = f"Job {job + 1} aims at position {target + 1:.1f}, with scale {scale:.1f}"
    free = np.where(np.isin(shown, placed), np.nan, 1)
    by_position, by_distance = model.position_weights[job, shown], related**model.relation_power

    sketch, xs = Sketch(85, TITLES[relation]), columns(len(shown))
    sketch.note(1, 1, remark, ha="left")
    colors = [RELATIVE if place in places else GREY for place in shown]
    sketch.slots(18, xs, np.where(np.isnan(free), typical[shown], HOLE), colors, "New order")
    sketch.numbers(24.5, xs, shown + 1, "Position")
    for place, step in zip(places, steps, strict=True):
        if relation == "histogram":
            step = shown[np.nanargmax(related * free)] - place
        start, end = np.interp([place, place + step], shown, xs)
        top = 18 - SLOT / 2
        sketch.arrow((start, top), (end, top), color=RELATIVE, bend=np.clip(9 / (start - end or 1), -1, 1))
        sketch.text((start + end) / 2, 7, f"{step:+.1f}".removesuffix(".0"), color=RELATIVE)
    sketch.bars(43, xs, by_distance * free, RELATIVE, "Distance\nterm")
    sketch.bars(62, xs, by_position * free, POSITION, "Position\nterm")
    sketch.bars(82, xs, by_position * by_distance * free, MUTED, f"Product:\nchance for\njob {job + 1}")
    return sketch.figure

"""Boxes and arrows: what feeds what within a generation."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from permeda.errors import InputError
from permeda.methods import method
from permeda.report.diagrams.sketch import RELATIVE, Sketch, columns
from permeda.report.plots.style import EDGE, GREY, INDIGO, OLIVE, POSITION, RED

MAKESPAN, FLOW_TIME, PARETO = INDIGO, RED, OLIVE


def reward_and_punishment() -> Figure:
    """COIN's loop: the best orders raise the weights that they use, and the worst lower theirs."""
    sketch = Sketch(56)
    sketch.note(54, 2.5, "The population, ranked from best to worst")
    _blocks(sketch, 10, [1, 2, 1], ["Good", "Ignored", "Bad"], [INDIGO, GREY, RED])
    for x, words, color in (
        (28, "Reward\nadd their counts", INDIGO),
        (80, "Punish\nsubtract their counts", RED),
    ):
        outer = x - 7.5 if color == INDIGO else x + 7.5
        sketch.arrow((outer, 14), (outer, 21), color=color)
        sketch.box(x, 27, 38, 12, words, color)
        sketch.arrow((x, 33), (x, 41), color=color)
    sketch.box(54, 47, 90, 12, "One matrix of weights\nkept from one generation to the next")
    _back(sketch, 47, 10, "sample")
    return sketch.figure


def care_loop() -> Figure:
    """CARE's experts, the population that they share, and the controller's four steps."""
    sketch = Sketch(98)
    experts = {"EHBSA\nedges": EDGE, "NHBSA\npositions": POSITION, "ROSE\ndistances": RELATIVE}
    _generators(sketch, experts, [1, 1, 1], [f"$Nw_{k}$ orders" for k in (1, 2, 3)])
    steps = [
        "1  Rank all offspring together\n$r_i$ runs from 0 (best) to 1 (worst)",
        "2  Score each expert\n$u_k$ = 1 $-$ mean $r_i$ of its offspring",
        "3  Smooth the scores\ncredit $c_k$ = a running mean of $u_k$",
        "4  Allocate the next generation\nshare $w_k$ = a floor + a softmax of credit",
    ]
    _chain(sketch, 28, steps)
    _back(sketch, 90, 7, "new shares")
    return sketch.figure


def ex_coin(quota: str | Sequence[float] = "34:33:33") -> Figure:
    """Two specialists and a Pareto learner, filling blocks as wide as `quota`."""
    checked = method("EX-NB-COIN", quota=quota).settings["quota"]
    parts = np.array(checked.split(":") if isinstance(checked, str) else checked, float)
    if len(parts) != 3:
        raise InputError("This diagram draws a quota of three parts, such as 10:10:80.")
    sketch = Sketch(64)
    models = {"Makespan\nspecialist": MAKESPAN, "Flow time\nspecialist": FLOW_TIME, "Pareto\nlearner": PARETO}
    _generators(sketch, models, parts, [f"{part:.0%}" if part > 0.08 else "" for part in parts / parts.sum()])
    steps = [
        "Evaluate on both objectives\neach model then learns by its own ranking",
        "One archive\nthe non-dominated points of all three blocks",
    ]
    _chain(sketch, 28, steps)
    _back(sketch, 39, 7, "learn")
    return sketch.figure


def dual_sne() -> Figure:
    """Two models that take turns to sample, and both learn from every generation."""
    sketch, xs = Sketch(66), columns(6, 9)
    sketch.box(54, 7, 90, 12, "Makespan model\nsamples the odd generations", MAKESPAN)
    sketch.box(54, 41, 90, 12, "Flow-time model\nsamples the even generations", FLOW_TIME)
    for generation, x in enumerate(xs, 1):
        color, side = (MAKESPAN, -1) if generation % 2 else (FLOW_TIME, 1)
        sketch.box(x, 24, 11, 8, str(generation), color)
        sketch.arrow((x - 2, 24 + 11 * side), (x - 2, 24 + 4 * side), color=color)
        for way in (-1, 1):
            sketch.arrow((x + 2, 24 + 4 * way), (x + 2, 24 + 11 * way), color=GREY)
    sketch.note(54, 50.5, "Grey arrows: both learn from every generation")
    sketch.box(54, 60, 90, 8, "Every generation feeds one archive")
    sketch.note(4.5, 24, "generation", rotation=90)
    return sketch.figure


def _generators(
    sketch: Sketch, models: dict[str, str], parts: Sequence[float] | np.ndarray, labels: list[str]
) -> None:
    """A row of models, each with an arrow to its block of the population."""
    centres = _blocks(sketch, 24, parts, labels, list(models.values()))
    for x, centre, part, (words, color) in zip(
        columns(3, 8, 100), centres, parts, models.items(), strict=True
    ):
        sketch.box(x, 7, 28.6, 12, words, color)
        if part:
            sketch.arrow((x, 13), (centre, 20), color=color)


def _blocks(
    sketch: Sketch, y: float, parts: Sequence[float] | np.ndarray, labels: list[str], colors: list[str]
) -> np.ndarray:
    """A population cut into blocks in proportion to `parts`. Returns their centres."""
    widths = 90 * np.array(parts) / sum(parts)
    centres = 9 + np.cumsum(widths) - widths / 2
    for x, width, label, color in zip(centres, widths, labels, colors, strict=True):
        sketch.box(x, y, width, 8, "", color)
        sketch.text(x, y + 0.2, label, size=7)
    return centres


def _chain(sketch: Sketch, top: float, steps: list[str]) -> None:
    for row, words in enumerate(steps):
        y = top + 17 * row
        sketch.arrow((54, y), (54, y + 5))
        sketch.box(54, y + 11, 90, 12, words)


def _back(sketch: Sketch, start: float, end: float, label: str) -> None:
    """The arrow up the left margin that closes a loop."""
    sketch.arrow((9, start), (5, start), (5, end), (9, end))
    sketch.note(2.4, (start + end) / 2, label, rotation=90)

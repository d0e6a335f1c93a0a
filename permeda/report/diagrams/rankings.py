"""How each ranking model draws a whole order, with the parameters of a learned one."""

import numpy as np
from matplotlib.figure import Figure

from permeda.models.keys import PlackettLuce, RandomKeys
from permeda.models.mallows import Mallows
from permeda.models.model import HOLE
from permeda.report.diagrams.sketch import MUTED, SLOT, Sketch, columns, require_small, tint
from permeda.report.plots.style import GREY, WINE

RANKING = WINE


def mallows(model: Mallows) -> Figure:
    """The first position drawn from the consensus, by how many of its jobs are skipped."""
    jobs = model.jobs
    require_small(jobs)
    sketch, xs = Sketch(49, "GM-EDA: skip along a consensus"), columns(jobs)
    sketch.slots(5, xs, [HOLE] * jobs, GREY, "New order")
    sketch.asked(xs[0], 5, RANKING)
    sketch.bars(29, xs, model.q[0] ** np.arange(jobs), RANKING, f"Chance,\n$q_1$ = {model.q[0]:.2f}")
    sketch.arrow((xs[0], 15), (xs[0], 5 + SLOT / 2), color=RANKING)
    sketch.slots(35.5, xs, model.consensus, RANKING, "Consensus")
    sketch.numbers(43, xs, range(jobs), "Skipped")
    return sketch.figure


def random_keys(model: RandomKeys) -> Figure:
    """Each job's normal curve, one key drawn from it, and the order that sorts the keys."""
    jobs = model.jobs
    require_small(jobs)
    keys = np.random.default_rng(0).normal(model.means, model.deviations)
    reach = 3 * model.deviations
    grid = np.linspace(min(*(model.means - reach), *keys), max(*(model.means + reach), *keys), 150)
    across, floor = np.linspace(22, 99, len(grid)), 3 + 5.5 * jobs
    sketch, xs = Sketch(floor + 21, "RK-EDA: draw a key for each job, then sort"), columns(jobs)
    for job, place in enumerate(np.argsort(np.argsort(keys))):
        y, x = 6 + 5.5 * job, np.interp(keys[job], grid, across)
        bell = np.exp(-0.5 * ((grid - model.means[job]) / max(model.deviations[job], 1e-9)) ** 2)
        sketch.ax.fill_between(
            across, y, y - 4.5 * bell, facecolor=tint(RANKING, 0.3), edgecolor=RANKING, lw=0.5
        )
        sketch.ax.plot(x, y, "o", color=MUTED, markersize=3)
        sketch.arrow((x, y), (x, floor), (xs[place], floor + 7))
        sketch.note(1, y - 1.5, f"Job {job + 1}", ha="left")
    sketch.slots(floor + 7 + SLOT / 2, xs, np.argsort(keys), RANKING, "New order")
    sketch.numbers(floor + 17.5, xs, [f"{key:.2f}" for key in np.sort(keys)], "Key")
    return sketch.figure


def plackett_luce(model: PlackettLuce) -> Figure:
    """The first two draws, each among the free jobs in proportion to their worths."""
    jobs = model.jobs
    require_small(jobs)
    sketch, xs = Sketch(54, "PL-EDA: draw by worth, left to right"), columns(jobs)
    first = np.argmax(model.worths)
    sketch.slots(5, xs, [first] + [HOLE] * (jobs - 1), RANKING, "New order")
    sketch.asked(xs[1], 5, RANKING)
    sketch.bars(27, xs, model.worths, RANKING, "First\ndraw")
    sketch.bars(46, xs, np.where(np.arange(jobs) == first, np.nan, model.worths), RANKING, "Second\ndraw")
    sketch.numbers(49.5, xs, range(1, jobs + 1), "Job")
    return sketch.figure

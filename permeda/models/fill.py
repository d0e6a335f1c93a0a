"""The sampler of the COIN variants and the histograms: fill each hole by roulette from a row of weights."""

import numpy as np

from permeda.kernels.jit import inline, kernel, unsigned
from permeda.kernels.moves import copy_row
from permeda.kernels.random import below, uniforms
from permeda.kernels.roulette import batch_size, spin
from permeda.kernels.simd import LANES, full, load, store

FILL_ORDERS = ("left_to_right", "random", "along_segment")
FIRST_JOBS = ("position", "uniform", "after_last")
_RANDOM, _ALONG_SEGMENT = 1, 2
_BY_POSITION, _AFTER_LAST = 0, 2


@kernel
def fill(
    templates: np.ndarray,
    weights: np.ndarray,
    stream: np.ndarray,
    fill_order: int,
    first_job: int,
    edge_chance: float,
    orders: np.ndarray,
) -> None:
    """Write into `orders` the templates with every hole filled.

    `weights` stacks a row for each position, a row for each previous job, and a uniform row. A hole takes
    its left neighbour's row with probability `edge_chance`, else its position's row.
    """
    count, jobs = templates.shape
    width = weights.shape[1]
    most = batch_size(count, width)
    for member in range(count):
        copy_row(orders, member, templates, member)
    free, sums = np.empty((most, width), np.float32), np.zeros((most, width), np.float32)
    holes, sizes = np.zeros((jobs + 1, most), np.uint32), np.empty(most, np.uint32)
    rows, chosen = np.empty(most, np.uint32), np.empty(most, np.uint32)
    for first in range(0, count, most):
        batch = orders[first : first + most]
        members = len(batch)
        steps = _find_holes(batch, weights, free, holes, sizes)
        if fill_order == _RANDOM:
            _shuffle(holes, sizes[:members], steps, uniforms(stream, steps * most))
        elif fill_order == _ALONG_SEGMENT:
            _start_after_kept(holes, sizes[:members])
        draws = uniforms(stream, steps * most)
        coins = uniforms(stream, steps * most) if 0 < edge_chance < 1 else draws
        for step in range(steps):
            for member in range(members):
                rows[member] = holes[step, member]
            for member in range(members if edge_chance > 0 else 0):
                by_edge = coins[unsigned(step * most + member)] < np.float32(edge_chance)
                rows[member] = _row(batch, member, rows[member], by_edge, first_job)
            for member in range(members):
                row, running = rows[member], full(0, np.float32)
                for start in range(0, width, LANES):
                    running += load(weights, (row, start)) * load(free, (member, start))
                    store(sums, (member, start), running)
            spin(sums, draws, step * most, chosen)
            for member in range(members):
                if step < sizes[member]:
                    job = chosen[member]
                    batch[member, holes[step, member]], free[member, job] = job, 0


@inline
def _row(orders: np.ndarray, member: int, position: int, by_edge: bool, first_job: int) -> int:
    jobs = orders.shape[1]
    if position == 0 and first_job != _AFTER_LAST:
        return unsigned(0 if first_job == _BY_POSITION else 2 * jobs)
    previous = unsigned(orders[member, unsigned(position - 1 if position else jobs - 1)])
    edge_row = jobs + min(previous, unsigned(jobs))  # After a hole comes the uniform row.
    return unsigned(position + by_edge * (edge_row - position))


@inline
def _find_holes(
    orders: np.ndarray, weights: np.ndarray, free: np.ndarray, holes: np.ndarray, sizes: np.ndarray
) -> int:
    """List each order's holes and mark its free jobs. Return the most holes that any has."""
    jobs = orders.shape[1]
    most = 0
    for member in range(len(orders)):
        for start in range(0, jobs + 1, LANES):
            store(free, (member, start), load(weights, (2 * jobs, start)))
        size = 0
        for position in range(jobs):
            holes[unsigned(size), member] = position
            size += unsigned(orders[member, position]) >> 31
        for position in range(jobs if size < jobs else 0):
            free[member, min(unsigned(orders[member, position]), unsigned(jobs))] = (
                0  # Holes land in the padding.
            )
        sizes[member] = size
        most = max(most, size)
    return most


@inline
def _shuffle(holes: np.ndarray, sizes: np.ndarray, steps: int, draws: np.ndarray) -> None:
    for step in range(1, steps):
        for member in range(len(sizes)):
            if step < sizes[member]:
                other = below(step + 1, draws[unsigned(step * len(sizes) + member)])
                holes[step, member], holes[other, member] = holes[other, member], holes[step, member]


@inline
def _start_after_kept(holes: np.ndarray, sizes: np.ndarray) -> None:
    """Move the holes at the very start to the end, where a segment that wraps round reaches them."""
    for member in range(len(sizes)):
        size, leading = sizes[member], 0
        while leading < size and holes[leading, member] == leading:
            leading += 1
        for step in range(size):
            later = step + leading
            holes[step, member] = holes[later, member] if later < size else later - size

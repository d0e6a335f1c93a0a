"""The sampler of the COIN variants and the histograms: fill each hole by roulette from a row of weights."""

import numpy as np

from permeda.kernels.jit import inline, kernel, unsigned
from permeda.kernels.random import below, spin, uniforms
from permeda.kernels.simd import LANES, full, load, store

FILL_ORDERS = ("left_to_right", "random", "along_segment")
FIRST_JOBS = ("position", "uniform", "after_last")
_RANDOM, _ALONG_SEGMENT = 1, 2
_BY_POSITION, _AFTER_LAST = 0, 2
# So many orders advance in step: enough to hide a draw's latency, few enough to stay in the cache.
BATCH = 25


@kernel
def fill(
    templates: np.ndarray,
    weights: np.ndarray,
    stream: np.ndarray,
    fill_order: int,
    first_job: int,
    edge_chance: float,
) -> np.ndarray:
    """The templates with every hole filled.

    `weights` stacks a row for each position, a row for each previous job, and a uniform row. A hole takes
    its left neighbour's row with probability `edge_chance`, else its position's row.
    """
    count, jobs = templates.shape
    orders = templates.copy()
    free = np.empty((BATCH, weights.shape[1]), np.float32)
    holes = np.empty((BATCH, jobs + 1), np.uint32)
    sizes = np.empty(BATCH, np.int64)
    sums = np.empty(weights.shape[1], np.float32)
    for first in range(0, count, BATCH):
        batch = orders[first : first + BATCH]
        steps = _find_holes(batch, weights, free, holes, sizes)
        if fill_order == _RANDOM:
            _shuffle(holes, sizes[: len(batch)], uniforms(stream, steps * BATCH))
        elif fill_order == _ALONG_SEGMENT:
            _start_after_kept(holes, sizes[: len(batch)])
        draws = uniforms(stream, steps * BATCH)
        coins = uniforms(stream, steps * BATCH) if 0 < edge_chance < 1 else draws
        for step in range(steps):
            for member in range(len(batch)):
                if step >= sizes[member]:
                    continue
                position = holes[member, step]
                row = np.int64(position)
                if edge_chance > 0:
                    by_edge = coins[step * BATCH + member] < edge_chance
                    row = _row(batch, member, row, by_edge, first_job)
                running = full(0, np.float32)
                for start in range(0, len(sums), LANES):
                    running += load(weights, (row, start)) * load(free, (member, start))
                    store(sums, start, running)
                job = spin(sums, draws[step * BATCH + member])
                batch[member, position] = job
                free[member, job] = 0
    return orders


@inline
def _row(orders: np.ndarray, member: int, position: int, by_edge: bool, first_job: int) -> int:
    jobs = orders.shape[1]
    previous = orders[member, position - 1]
    if position == 0 and first_job != _AFTER_LAST:
        return 0 if first_job == _BY_POSITION else 2 * jobs
    edge_row = jobs + previous if previous >= 0 else 2 * jobs
    return edge_row if by_edge else position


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
            job = unsigned(orders[member, position])
            holes[member, unsigned(size)] = position
            size += job > jobs
            free[member, min(job, unsigned(jobs))] = 0  # A hole lands in the padding, which spares a branch.
        sizes[member] = size
        most = max(most, size)
    return most


@inline
def _shuffle(holes: np.ndarray, sizes: np.ndarray, draws: np.ndarray) -> None:
    for member in range(len(sizes)):
        for step in range(1, sizes[member]):
            other = below(step + 1, draws[step * BATCH + member])
            holes[member, step], holes[member, other] = holes[member, other], holes[member, step]


@inline
def _start_after_kept(holes: np.ndarray, sizes: np.ndarray) -> None:
    """Move the holes at the very start to the end, where a segment that wraps round reaches them."""
    for member in range(len(sizes)):
        size, leading = sizes[member], 0
        while leading < size and holes[member, leading] == leading:
            leading += 1
        for step in range(size):
            later = step + leading
            holes[member, step] = holes[member, later] if later < size else later - size

"""The sampler of the COIN variants and the histograms: fill each hole by roulette from a row of weights."""

import numpy as np

from permeda.kernels.jit import inline, kernel, unsigned
from permeda.kernels.maths import total
from permeda.kernels.moves import copy_row
from permeda.kernels.random import uniforms
from permeda.kernels.roulette import batch_size, spin
from permeda.kernels.simd import LANES, astype, full, gather, lane_numbers, load, minimum, store, where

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
    holes, sizes = np.zeros((jobs + 1, most), np.int32), np.zeros(most, np.int32)
    rows, chosen = np.empty(most, np.int32), np.empty(most, np.uint32)
    for first in range(0, count, most):
        batch = orders[first : first + most]
        members = len(batch)
        fewest, steps = _find_holes(batch, weights, free, holes, sizes)
        if fill_order == _RANDOM:
            _shuffle(holes, sizes[:members], steps, uniforms(stream, steps * most), rows)
        elif fill_order == _ALONG_SEGMENT:
            _start_after_kept(holes, sizes[:members])
        draws = uniforms(stream, steps * most)
        coins = uniforms(stream, steps * most) if 0 < edge_chance < 1 else draws
        for step in range(steps - 1):
            _choose_rows(batch, holes, step, coins, edge_chance, first_job, rows)
            for member in range(members):
                row, running = unsigned(rows[member]), full(0, np.float32)
                for start in range(0, width, LANES):
                    running += load(weights, (row, start)) * load(free, (member, start))
                    store(sums, (member, start), running)
            spin(sums, draws, step * most, chosen)
            for member in range(members):
                if step < fewest or step < sizes[member]:  # The first test moves out of the loop.
                    job = chosen[member]
                    batch[member, unsigned(holes[step, member])], free[member, job] = job, 0
        for member in range(members if steps else 0):
            if sizes[member] == steps:
                batch[member, unsigned(holes[steps - 1, member])] = _only_free_job(free, member)


@inline
def _only_free_job(free: np.ndarray, member: int) -> float:
    found = full(0, np.float32)
    for start in range(0, free.shape[1], LANES):
        found += load(free, (member, start)) * (lane_numbers(np.float32) + start)
    return total(found)


@inline
def _choose_rows(
    orders: np.ndarray,
    holes: np.ndarray,
    step: int,
    coins: np.ndarray,
    edge_chance: float,
    first_job: int,
    rows: np.ndarray,
) -> None:
    members, jobs = orders.shape
    for member in range(0, members, LANES):
        chosen = positions = load(holes, (step, member))
        if edge_chance > 0:
            starts = minimum(lane_numbers(np.int32) + member, members - 1) * jobs
            previous = gather(orders, starts + where(positions > 0, positions, jobs) - 1)
            by_edge = jobs + where(previous >= 0, previous, jobs)  # After a hole comes the uniform row.
            chosen = where(load(coins, step * len(rows) + member) < edge_chance, by_edge, positions)
            if first_job != _AFTER_LAST:
                chosen = where(positions > 0, chosen, 0 if first_job == _BY_POSITION else 2 * jobs)
        store(rows, member, chosen)


@inline
def _find_holes(
    orders: np.ndarray, weights: np.ndarray, free: np.ndarray, holes: np.ndarray, sizes: np.ndarray
) -> tuple[int, int]:
    """List each order's holes and mark its free jobs. Return the fewest and the most holes that any has."""
    members, jobs = orders.shape
    for member in range(members):
        copy_row(free, member, weights, 2 * jobs)
    any_kept = False
    for job in orders.flat:
        any_kept |= job >= 0
    if not any_kept:
        for position in range(jobs):
            for member in range(0, members, LANES):
                store(holes, (position, member), position)
        sizes.fill(jobs)
        return jobs, jobs
    fewest, most = jobs, 0
    for member in range(members):
        size = 0
        for position in range(jobs):
            job = unsigned(orders[member, position])
            holes[unsigned(size), member] = position
            size += job >> 31
            free[member, min(job, unsigned(jobs))] = 0  # Holes land in the padding.
        sizes[member] = size
        fewest, most = min(fewest, size), max(most, size)
    return fewest, most


@inline
def _shuffle(holes: np.ndarray, sizes: np.ndarray, steps: int, draws: np.ndarray, others: np.ndarray) -> None:
    for step in range(1, steps):
        for member in range(0, len(sizes), LANES):
            drawn = astype(load(draws, step * len(sizes) + member) * (step + 1), np.int32)
            store(others, member, where(load(sizes, member) > step, drawn, step))
        for member in range(len(sizes)):
            other = unsigned(others[member])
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

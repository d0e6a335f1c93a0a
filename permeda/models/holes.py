"""Templates: copies of orders with some positions emptied."""

import numpy as np

from permeda.kernels.jit import kernel, unsigned
from permeda.kernels.moves import copy_row
from permeda.kernels.random import below, redraw, uniforms
from permeda.kernels.simd import LANES, astype, full, gather, load, store, where
from permeda.models.model import HOLE


@kernel
def punch_scattered(
    orders: np.ndarray, sizes: np.ndarray, stream: np.ndarray, templates: np.ndarray, first: int
) -> None:
    """Empty random positions from `first` on, as many in each order as a random entry of `sizes`."""
    count, jobs = orders.shape
    draws, marks = np.empty((jobs + 1) * LANES, np.float32), np.zeros((jobs, LANES), np.int32)
    for start in range(0, count, LANES):
        redraw(stream, draws, len(draws))
        wanted = gather(sizes, astype(load(draws, jobs * LANES) * len(sizes), np.int32))
        for position in range(first, jobs):
            # The chance of a hole is the holes still wanted over the positions left.
            is_hole = astype(load(draws, position * LANES) * (jobs - position), np.int32) < wanted
            mark = where(is_hole, full(HOLE, np.int32), 0)
            wanted += mark
            store(marks, (position, 0), mark)
        for lane in range(min(LANES, count - start)):
            member = unsigned(start + lane)
            for position in range(jobs):
                templates[member, position] = orders[member, position] | marks[position, lane]


@kernel
def punch_segment(orders: np.ndarray, sizes: np.ndarray, stream: np.ndarray, templates: np.ndarray) -> None:
    """Empty one run of positions, which may wrap round, as long as a random entry of `sizes`."""
    count, jobs = orders.shape
    draws = uniforms(stream, 2 * count)
    for member in range(count):
        copy_row(templates, member, orders, member)
        start = np.int64(below(jobs, draws[2 * member]))
        for position in range(start - jobs, start - jobs + sizes[below(len(sizes), draws[2 * member + 1])]):
            templates[member, position] = HOLE

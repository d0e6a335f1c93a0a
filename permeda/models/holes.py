"""Templates: copies of orders with some positions emptied."""

import numpy as np

from permeda.kernels.jit import kernel, unsigned
from permeda.kernels.moves import copy_row
from permeda.kernels.random import below, uniforms
from permeda.models.model import HOLE


@kernel
def punch_scattered(
    orders: np.ndarray, sizes: np.ndarray, stream: np.ndarray, templates: np.ndarray, first: int
) -> None:
    """Empty random positions from `first` on, as many in each order as a random entry of `sizes`."""
    count, jobs = orders.shape
    stride = sizes.max() + 1
    draws = uniforms(stream, count * stride)
    # A partial shuffle is uniform from any arrangement, so the candidates need no reset between orders.
    candidates = np.empty(jobs - first, np.uint32)
    for index in range(jobs - first):
        candidates[index] = first + index
    for member in range(count):
        copy_row(templates, member, orders, member)
        offset = unsigned(member * stride)
        size = sizes[below(len(sizes), draws[offset])]
        for index in range(size):
            other = unsigned(index + below(len(candidates) - index, draws[offset + 1 + index]))
            candidates[other], candidates[index] = candidates[index], candidates[other]
        for index in range(size):
            templates[member, candidates[index]] = HOLE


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

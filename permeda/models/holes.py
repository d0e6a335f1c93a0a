"""Templates: copies of orders with some positions emptied."""

import numpy as np

from permeda.kernels.jit import kernel, unsigned
from permeda.kernels.random import below, uniforms
from permeda.models.model import HOLE


@kernel
def punch_scattered(orders: np.ndarray, sizes: np.ndarray, first: int, stream: np.ndarray) -> np.ndarray:
    """Empty random positions from `first` on, as many in each order as a random entry of `sizes`."""
    count, jobs = orders.shape
    templates = orders.copy()
    stride = sizes.max() + 1
    draws = uniforms(stream, count * stride)
    # A partial shuffle is uniform from any arrangement, so the candidates need no reset between orders.
    candidates = np.empty(jobs - first, np.uint32)
    for index in range(jobs - first):
        candidates[index] = first + index
    for member in range(count):
        offset = unsigned(member * stride)
        for index in range(sizes[below(len(sizes), draws[offset])]):
            other = unsigned(index + below(len(candidates) - index, draws[offset + 1 + index]))
            position = candidates[other]
            candidates[other], candidates[index] = candidates[index], position
            templates[member, position] = HOLE
    return templates


@kernel
def punch_segment(orders: np.ndarray, sizes: np.ndarray, stream: np.ndarray) -> np.ndarray:
    """Empty one run of positions, which may wrap round, as long as a random entry of `sizes`."""
    count, jobs = orders.shape
    templates = orders.copy()
    draws = uniforms(stream, 2 * count)
    for member in range(count):
        start = np.int64(below(jobs, draws[2 * member]))
        for position in range(start - jobs, start - jobs + sizes[below(len(sizes), draws[2 * member + 1])]):
            templates[member, position] = HOLE
    return templates

"""Small changes to one order."""

import numpy as np

from permeda.kernels.jit import inline, unsigned
from permeda.kernels.simd import LANES, load, store


@inline
def copy_row(target: np.ndarray, target_row: int, source: np.ndarray, source_row: int) -> None:
    width = source.shape[1]
    for start in range(0, width - LANES, LANES):
        store(target, (target_row, start), load(source, (source_row, start)))
    if width >= LANES:  # The last vector overlaps the one before it.
        store(target, (target_row, width - LANES), load(source, (source_row, width - LANES)))
    else:
        for column in range(width):
            target[target_row, column] = source[source_row, column]


@inline
def reinsert(orders: np.ndarray, row: int, origin: int, destination: int) -> None:
    """Move the job at one position to another, and close the gap."""
    job = orders[row, origin]
    step = 1 if destination > origin else -1
    for position in range(origin, destination, step):
        orders[row, unsigned(position)] = orders[row, unsigned(position + step)]
    orders[row, destination] = job

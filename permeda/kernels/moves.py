"""Small changes to one order."""

import numpy as np

from permeda.kernels.jit import inline, unsigned


@inline
def copy_row(target: np.ndarray, target_row: int, source: np.ndarray, source_row: int) -> None:
    for column in range(source.shape[1]):
        target[target_row, column] = source[source_row, column]


@inline
def reinsert(orders: np.ndarray, row: int, origin: int, destination: int) -> None:
    """Move the job at one position to another, and close the gap."""
    job = orders[row, origin]
    step = 1 if destination > origin else -1
    for position in range(origin, destination, step):
        orders[row, unsigned(position)] = orders[row, unsigned(position + step)]
    orders[row, destination] = job

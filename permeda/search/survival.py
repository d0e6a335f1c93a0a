"""Paired replacement."""

import numpy as np

from permeda.kernels.jit import kernel, unsigned


@kernel
def replace_parents(
    orders: np.ndarray,
    values: np.ndarray,
    children: np.ndarray,
    child_values: np.ndarray,
    won: np.ndarray,
    first_row: int,
    end_row: int,
    first_column: int,
    end_column: int,
) -> None:
    """In the given rows, a child replaces its parent if it dominates it on the given columns."""
    for row in range(unsigned(first_row), unsigned(end_row)):
        no_worse, better = True, False
        for column in range(unsigned(first_column), unsigned(end_column)):
            no_worse &= child_values[row, column] <= values[row, column]
            better |= child_values[row, column] < values[row, column]
        won[row] = no_worse & better
        if won[row]:
            for position in range(orders.shape[1]):
                orders[row, position] = children[row, position]
            for column in range(values.shape[1]):
                values[row, column] = child_values[row, column]

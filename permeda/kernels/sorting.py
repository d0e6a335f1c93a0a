"""A stable sort for many short rows."""

import numpy as np

from permeda.kernels.jit import kernel, unsigned
from permeda.kernels.moves import copy_row
from permeda.kernels.simd import LANES, astype, full, load, padded, store

# Counting is quadratic, but has no branches: it beats a library sort up to about this length.
_LONGEST_COUNTED = 600


def argsort_rows(keys: np.ndarray) -> np.ndarray:
    """For each row, the indices that sort it, ties in their given order."""
    if keys.shape[1] > _LONGEST_COUNTED:
        return np.ascontiguousarray(np.argsort(keys, kind="stable"), np.int32)
    indices = np.empty(keys.shape, np.int32)
    _argsort_by_counting(keys, indices)
    return indices


def sorted_rows(rows: np.ndarray, keys: np.ndarray, column: int) -> np.ndarray:
    """The rows in the order of one column of the keys, ties in their given order."""
    if len(rows) > _LONGEST_COUNTED:
        return rows[argsort_rows(keys.T[column, None])[0]]
    ordered = np.empty_like(rows)
    _sort_by_counting(rows, keys, column, ordered)
    return ordered


@kernel
def _argsort_by_counting(keys: np.ndarray, indices: np.ndarray) -> None:
    rows, length = keys.shape
    width = padded(length)
    rounded = np.full((rows, width + LANES), np.inf, np.float32)
    counts = np.empty((2, width), np.uint32)
    for row in range(rows):
        for index in range(length):
            rounded[row, index] = keys[row, index]
    for row in range(rows):
        for start in range(0, length, LANES):
            own, smaller = load(rounded, (row, start)), full(0, np.uint32)
            for other in range(0, length, 2):
                smaller += astype(rounded[row, other] < own, np.uint32) + astype(
                    rounded[row, other + 1] < own, np.uint32
                )
            store(counts, (0, start), smaller)
            store(counts, (1, start), 0)
        for index in range(length):
            place = counts[0, index]
            indices[row, place + counts[1, place]] = index
            counts[1, place] += 1  # The next tie goes behind this one.
        # Counting is twice as fast on 32 bits. Put right the few keys that differ only beyond them.
        for place in range(1, length if keys.itemsize > 4 else 0):
            while (
                place
                and keys[row, unsigned(indices[row, place])] < keys[row, unsigned(indices[row, place - 1])]
            ):
                indices[row, place - 1], indices[row, place] = indices[row, place], indices[row, place - 1]
                place -= 1


@kernel
def _sort_by_counting(rows: np.ndarray, keys: np.ndarray, column: int, ordered: np.ndarray) -> None:
    indices = np.empty((1, len(rows)), np.int32)
    _argsort_by_counting(keys.T[column : column + 1], indices)
    for place in range(len(rows)):
        copy_row(ordered, place, rows, unsigned(indices[0, place]))

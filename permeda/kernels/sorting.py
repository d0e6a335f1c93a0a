"""A stable sort for many short rows."""

import numpy as np

from permeda.kernels.jit import kernel
from permeda.kernels.simd import LANES, astype, full, load, padded, store

# Counting is quadratic, but has no branches: it beats a library sort up to about this length.
_LONGEST_COUNTED = 600


def argsort_rows(keys: np.ndarray) -> np.ndarray:
    """For each row, the indices that sort it, ties in their given order."""
    if keys.shape[1] > _LONGEST_COUNTED:
        return np.ascontiguousarray(np.argsort(keys, kind="stable"), np.int32)
    return _argsort_by_counting(keys)


@kernel
def _argsort_by_counting(keys: np.ndarray) -> np.ndarray:
    rows, length = keys.shape
    indices = np.empty((rows, length), np.int32)
    copied = np.zeros((rows, padded(length)), keys.dtype)
    smaller = np.empty(padded(length), np.uint32)
    ties = np.empty(padded(length), np.uint32)
    for row in range(rows):
        for index in range(length):
            copied[row, index] = keys[row, index]
    for row in range(rows):
        for start in range(0, length, LANES):
            own, count = load(copied, (row, start)), full(0, np.uint32)
            for other in range(length):
                count += astype(copied[row, other] < own, np.uint32)
            store(smaller, start, count)
            store(ties, start, 0)
        for index in range(length):
            place = smaller[index]
            indices[row, place + ties[place]] = index
            ties[place] += 1
    return indices

"""Many roulettes at once.

One draw is a long chain of steps that each wait for the last, so a sampler advances a batch of orders
together, and each stage of the draw runs over the whole batch. No stage has a branch to mispredict.
"""

import numpy as np

from permeda.kernels.jit import inline, lean
from permeda.kernels.simd import (
    LANES,
    astype,
    columns,
    full,
    gather,
    lane_numbers,
    load,
    minimum,
    padded,
    store,
    where,
)

_CELLS_IN_CACHE = 2560


@inline
def batch_size(count: int, width: int) -> int:
    return min(padded(count), padded(1 + _CELLS_IN_CACHE // width))


@lean
def spin(sums: np.ndarray, draws: np.ndarray, first: int, chosen: np.ndarray) -> None:
    """For each row, choose an index in proportion to its weight, and never one of weight zero.

    A row of `sums` holds running sums that step by whole vectors, sums[i] = weight[i] + sums[i - LANES], so
    its last vector holds the lanes' totals. The draws from `first` on are used, and overwritten.
    """
    count, width = sums.shape
    last = width - LANES
    for row in range(0, count, LANES):
        totals = columns(sums, row, last) + columns(sums, row, last + 4)
        end = totals[0]
        for lane in range(1, LANES):
            end += totals[lane]
        drawn = load(draws, first + row) * end
        lanes, rest, own, end = full(0, np.uint32), drawn, totals[0], totals[0]
        for lane in range(1, LANES):
            passed = end <= drawn
            lanes += astype(passed, np.uint32)
            rest, own = where(passed, drawn - end, rest), where(passed, totals[lane], own)
            end += totals[lane]
        store(chosen, row, lanes)
        store(
            draws, first + row, minimum(rest, own * (1 - 2.0**-23))
        )  # Rounding must not pass the lane's end.
    vectors = width // LANES
    while vectors > 1:  # Bisect within the lanes.
        stride = vectors // 2 * LANES
        cells = lane_numbers(np.uint32) * width + (stride - LANES)
        for row in range(0, count, LANES):
            index = load(chosen, row)
            store(
                chosen,
                row,
                where(gather(sums, cells + index) <= load(draws, first + row), index + stride, index),
            )
            cells += LANES * width
        vectors -= vectors // 2

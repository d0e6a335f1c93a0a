"""Random numbers in bulk, from eight xoshiro128+ generators side by side, and the roulette."""

import numpy as np

from permeda.kernels.jit import inline, kernel, unsigned
from permeda.kernels.maths import ln, point_on_circle, running_sum
from permeda.kernels.simd import (
    LANES,
    astype,
    full,
    lane,
    last_true,
    load,
    minimum,
    padded,
    shift,
    square_root,
    store,
)


def new_stream(rng: np.random.Generator) -> np.ndarray:
    """The state of the generators. A kernel takes this instead of `rng`, which is slow to pass."""
    return rng.integers(-(2**31), 2**31, size=(4, LANES), dtype=np.int32)


@kernel
def uniforms(stream: np.ndarray, count: int) -> np.ndarray:
    """At least `count` numbers, uniform on [0, 1)."""
    drawn = np.empty(padded(count), np.float32)
    a, b, c, d = load(stream, (0, 0)), load(stream, (1, 0)), load(stream, (2, 0)), load(stream, (3, 0))
    for start in range(0, count, LANES):
        store(drawn, start, astype((a + d) >> 8, np.float32) * 2.0**-24)
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, c ^ (b << 9), (d << 11) | (d >> 21)
    for row, word in enumerate((a, b, c, d)):
        store(stream, (row, 0), word)
    return drawn


@kernel
def normals(stream: np.ndarray, count: int) -> np.ndarray:
    """At least `count` standard normal numbers, by the Box-Muller transform."""
    drawn = uniforms(stream, count + LANES)
    for start in range(0, count, 2 * LANES):
        radius = square_root(-2 * ln(1 - load(drawn, start)))
        cosine, sine = point_on_circle(load(drawn, start + LANES))
        store(drawn, start, radius * cosine)
        store(drawn, start + LANES, radius * sine)
    return drawn


@inline
def below(count: int, uniform: float) -> int:
    """A whole number from 0 to count - 1."""
    return unsigned(uniform * np.float32(count))


@inline
def spin(sums: np.ndarray, uniform: float) -> int:
    """An index drawn in proportion to its weight, and never one of weight zero.

    `sums` holds running sums that step by whole vectors: sums[i] = weight[i] + sums[i - LANES].
    The draw picks a lane by the lanes' totals and then a vector within it, with no branch to mispredict.
    """
    last = len(sums) - LANES
    totals = load(sums, last)
    ends = running_sum(totals)
    rest = uniform * lane(ends, LANES - 1) - shift(ends, 1)
    chosen = last_true((rest >= 0) & (totals > 0))
    rest = minimum(rest, totals * (1 - 2.0**-23))  # Rounding must not carry it past the lane's end.
    passed = full(0, np.int32)
    for start in range(0, last, LANES):
        passed += astype(load(sums, start) <= rest, np.int32)
    return unsigned(lane(passed, chosen) * LANES + chosen)

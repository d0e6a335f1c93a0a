"""Random numbers in bulk, from eight xoshiro128+ generators side by side."""

import numpy as np

from permeda.kernels.jit import inline, kernel, lean, unsigned
from permeda.kernels.maths import ln, point_on_circle
from permeda.kernels.simd import (
    LANES,
    astype,
    load,
    padded,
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
    redraw(stream, drawn, count)
    return drawn


@lean
def redraw(stream: np.ndarray, drawn: np.ndarray, count: int) -> None:
    """`uniforms`, into an array with room for them."""
    a, b, c, d = load(stream, (0, 0)), load(stream, (1, 0)), load(stream, (2, 0)), load(stream, (3, 0))
    for start in range(0, count, LANES):
        store(drawn, start, astype((a + d) >> 8, np.float32) * 2.0**-24)
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, c ^ (b << 9), (d << 11) | (d >> 21)
    for row, word in enumerate((a, b, c, d)):
        store(stream, (row, 0), word)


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

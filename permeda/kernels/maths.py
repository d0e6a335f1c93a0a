"""Functions of vectors, built from arithmetic alone so that every processor gives the same bits."""

from math import factorial, log, sqrt
from typing import Any

import numpy as np

from permeda.kernels.jit import inline
from permeda.kernels.simd import LANES, astype, full, lane, maximum, shift, view

# Taylor coefficients, highest power first: an even number of each, and enough for 32-bit floats.
_EXP2 = tuple(log(2) ** power / factorial(power) for power in range(5, -1, -1))
_ATANH = tuple(2 / (2 * power + 1) for power in range(5, -1, -1))
_SINE = tuple((-1) ** power / factorial(2 * power + 1) for power in range(5, -1, -1))
_COSINE = tuple((-1) ** power / factorial(2 * power) for power in range(7, -1, -1))
_LN_2 = log(2)
LOG2_E = 1 / _LN_2
_ROOT_HALF_BITS = int(np.float32(sqrt(0.5)).view(np.int32))


@inline
def running_sum(x: Any) -> Any:
    x += shift(x, 1)
    x += shift(x, 2)
    return x + shift(x, 4)


@inline
def total(x: Any) -> Any:
    return lane(running_sum(x), LANES - 1)


@inline
def largest(x: Any) -> Any:
    """The largest lane, or 0 if all are negative."""
    x = maximum(x, shift(x, 1))
    x = maximum(x, shift(x, 2))
    return lane(maximum(x, shift(x, 4)), LANES - 1)


@inline
def _polynomial(x: Any, coefficients: tuple[float, ...]) -> Any:
    """Horner's rule on the odd and the even terms side by side, which halves the wait for the result."""
    square = x * x
    upper, lower = full(coefficients[0], np.float32), full(coefficients[1], np.float32)
    for index in range(2, len(coefficients), 2):
        upper, lower = upper * square + coefficients[index], lower * square + coefficients[index + 1]
    return upper * x + lower


@inline
def exp2(x: Any) -> Any:
    """2^x for x <= 0, and never less than 2^-100."""
    x = maximum(x, -100)
    whole = astype(x - 0.5, np.int32)
    return _polynomial(x - astype(whole, np.float32), _EXP2) * view((whole + 127) << 23, np.float32)


@inline
def ln(x: Any) -> Any:
    """The natural logarithm of positive x, split as 2^exponent times a mantissa near 1."""
    exponent = ((view(x, np.int32) + ((127 << 23) - _ROOT_HALF_BITS)) >> 23) - 127
    mantissa = view(view(x, np.int32) - (exponent << 23), np.float32)
    ratio = (mantissa - 1) / (mantissa + 1)
    return astype(exponent, np.float32) * _LN_2 + ratio * _polynomial(ratio * ratio, _ATANH)


@inline
def point_on_circle(turn: Any) -> tuple[Any, Any]:
    """The cosine and sine of an angle that goes once round as `turn` goes from 0 to 1."""
    half = (turn - 0.5) * np.pi
    cosine, sine = _polynomial(half * half, _COSINE), half * _polynomial(half * half, _SINE)
    return cosine * cosine - sine * sine, 2 * sine * cosine

"""The one way in which the library compiles a function."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from permeda.errors import InputError
from permeda.experiments.machine_code import MachineCode
from permeda.experiments.snapshot import SOURCES

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    raise InputError("permeda's kernels run only when compiled. Unset NUMBA_DISABLE_JIT.")

# numba checks every signed index for being negative, so kernels convert theirs.
unsigned: Any = np.uint32
signed: Any = np.int64


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use, and keep the machine code on disk if there is anywhere to write.

    Returning an array to Python costs over a microsecond, so kernels that run in every generation write
    into an array that they are given.
    """
    compiled = numba.njit(error_model="numpy", **{"nogil": True, **options})(function)
    if function.__module__ in SOURCES:
        compiled._cache = MachineCode(function)
    return compiled


def lean(function: Callable[..., Any]) -> Any:
    """A kernel that makes no array. It need not count references, which can take a third of the time."""
    return kernel(function, _nrt=False)


def inline(function: Callable[..., Any]) -> Any:
    """Compile a small helper, which makes no array, into the kernels that call it."""
    options: Any = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(error_model="numpy", forceinline=True, **options)(function)

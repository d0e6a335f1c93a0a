"""The one way in which the library compiles a function."""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from platformdirs import user_cache_path

# numba checks every signed index for being negative, so kernels convert theirs.
unsigned: Any = np.uint32


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, and keep the machine code on disk if there is anywhere to write.

    numba's own cache goes stale when a helper in another file is edited, so the cache's folder is
    named after every source file that the kernel can reach.
    """
    compiled = numba.njit(error_model="numpy")(function)
    shared_folder = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    root = Path(shared_folder) if shared_folder else user_cache_path("permeda")
    numba.config.CACHE_DIR = str(root / _digest(_sources(function.__module__)))  # type: ignore[attr-defined]
    with suppress(RuntimeError):  # Nowhere to write: compile in every process.
        compiled.enable_caching()
    numba.config.CACHE_DIR = shared_folder  # type: ignore[attr-defined]
    return compiled


def inline(function: Callable[..., Any]) -> Any:
    """Compile a small helper into the kernels that call it."""
    unwrapped: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}  # Python never calls it.
    return numba.njit(error_model="numpy", forceinline=True, **unwrapped)(function)


def _sources(module: str) -> frozenset[str]:
    """The files of a module and of the library's modules that it has imported names from, transitively."""
    reached = [module, __name__]
    for name in reached:
        origins = {str(getattr(value, "__module__", "")) for value in vars(sys.modules[name]).values()}
        reached += [origin for origin in origins if origin.startswith("permeda.") and origin not in reached]
    return frozenset(os.fspath(sys.modules[name].__file__ or "") for name in reached)


@cache
def _digest(files: frozenset[str]) -> str:
    return hashlib.sha256(b"".join(Path(file).read_bytes() for file in sorted(files))).hexdigest()[:16]

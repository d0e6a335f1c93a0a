"""The one way in which the library compiles a function."""

import hashlib
import os
import re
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
signed: Any = np.int64


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use, and keep the machine code on disk if there is anywhere to write.

    Returning an array to Python costs over a microsecond, so kernels that run in every generation write
    into an array that they are given.

    numba's own cache goes stale when a helper in another file is edited, so the cache's folder is
    named after every source file that the kernel can reach.
    """
    compiled = numba.njit(error_model="numpy", **options)(function)
    shared_folder = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    root = Path(shared_folder) if shared_folder else user_cache_path("permeda")
    folder = root / _digest(function.__module__)
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    with suppress(OSError, RuntimeError):  # Nowhere to write: compile in every process.
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):  # Otherwise numba would pick a folder of its own, which goes stale.
            compiled.enable_caching()
    numba.config.CACHE_DIR = shared_folder  # type: ignore[attr-defined]
    return compiled


def lean(function: Callable[..., Any]) -> Any:
    """A kernel that makes no array. It need not count references, which can take a third of the time."""
    return kernel(function, _nrt=False)


def inline(function: Callable[..., Any]) -> Any:
    """Compile a small helper, which makes no array, into the kernels that call it."""
    options: Any = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(error_model="numpy", forceinline=True, **options)(function)


@cache
def _digest(module: str) -> str:
    """Of a module and of the library's modules that it imports names from, constants too, transitively."""
    reached, digest = [module], hashlib.sha256()
    for name in reached:
        source = Path(sys.modules[name].__file__ or "").read_text(encoding="utf-8")
        digest.update(source.encode())
        imported = dict.fromkeys(re.findall(r"^from (permeda\.[\w.]+) import", source, re.MULTILINE))
        reached += [origin for origin in imported if origin not in reached]
    return digest.hexdigest()[:16]

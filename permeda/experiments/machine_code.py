"""Compiled kernels on disk. Whatever goes wrong with a file costs a compilation and nothing else."""

import hashlib
import pickle
import sys
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from permeda.experiments.library import closure, digest
from permeda.experiments.snapshot import FILES, SOURCES, patches

_CHECKSUM_BYTES = 32


class MachineCode(NullCache):
    """A file with a checksum for each signature, in a folder named after all the source that it can reach.

    numba's own cache goes stale when a helper in another file is edited, loads damaged files, and has an
    index that two processes can corrupt.
    """

    def __init__(self, function: Any) -> None:
        self._function = function
        root = numba.config.CACHE_DIR or user_cache_path("permeda")  # type: ignore[attr-defined]
        self._folder = Path(root, _sources_digest(function.__module__))

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(OSError):
            content = self._file(signature, context.codegen()).read_bytes()
            checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(code).digest() and not self._patched():
                return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals or compiled.lifted or self._patched():
            return  # It holds addresses or values that belong to this process.
        code = dumps(compiled._reduce())
        draft = self._folder / f"{uuid.uuid4().hex}.tmp"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(hashlib.sha256(code).digest() + code)
                draft.replace(self._file(signature, compiled.codegen))
            finally:
                draft.unlink(missing_ok=True)

    def _patched(self) -> bool:
        return bool(patches(closure(self._function.__module__)))

    def _file(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        enclosed = dumps([cell.cell_contents for cell in function.__closure__ or ()])
        system = sys.version_info[:2], numba.__version__, codegen.magic_tuple()
        name = digest(function.__module__, function.__code__.co_firstlineno, enclosed, signature, system)
        return self._folder / f"{function.__name__}-{name}.nbc"


@cache
def _sources_digest(module: str) -> str:
    """Of the files as they are and as they were at `import permeda`: either may be what has been loaded."""
    names = sorted(closure(module) & SOURCES.keys())
    content = b"".join(SOURCES[name] + FILES[name].read_bytes() for name in names)
    return hashlib.sha256(content).hexdigest()[:16]

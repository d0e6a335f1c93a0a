"""A digest of an object's data and of all the code that it can reach, the same in every process."""

import copyreg
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.experiments.bytecode import all_steps, instructions
from permeda.experiments.library import closure, code_fingerprint, digests
from permeda.experiments.snapshot import SOURCES

__all__ = ["Fingerprint", "code_fingerprint", "fingerprint", "is_users"]

_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(...))
_BOOKKEEPING = {
    *("__doc__", "__module__", "__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "_abc_impl"),
    *("__annotations__", "__annotate_func__", "__annotations_cache__", "__orig_bases__", "__parameters__"),
    *("__dataclass_fields__", "__dataclass_params__", "__static_attributes__", "__wrapped__"),
}


@dataclass
class Fingerprint:
    """The digest, and what went into it.

    Attributes:
        digest: Changes whenever the object could behave differently.
        library: The library modules and packages that it depends on.
        user_modules: The modules that hold the user's code in it.
        jitted: Whether any of that code is compiled by numba.
    """

    digest: str = ""
    library: set[str] = field(default_factory=set)
    user_modules: set[str] = field(default_factory=set)
    jitted: bool = False


def fingerprint(thing: object) -> Fingerprint:
    """The fingerprint of a model, a problem's definition or any tree of them."""
    found = Fingerprint()
    walk = _Walk(found, {})
    walk.add(thing)
    walk.add(digests(found.library))
    found.digest = walk.hash.hexdigest()[:32]
    return found


def is_users(module: str | None) -> bool:
    """Whether a module is the user's own: not this library, Python's, or a released package."""
    package = (module or "").partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None)
    if package == "permeda":
        return False
    if package == "__main__" or not file:
        return package == "__main__" or package not in sys.stdlib_module_names
    sites = [folder for folder in Path(file).parents if folder.name in ("site-packages", "dist-packages")]
    return package in _unreleased(sites[0]) if sites else package not in sys.stdlib_module_names


@cache
def _unreleased(site: Path) -> set[str]:
    """Packages installed from a folder or a git URL, whose code changes while their version does not."""
    records = [marker.with_name("RECORD") for marker in site.glob("*.dist-info/direct_url.json")]
    pip = [
        file for file in records if file.exists() and "conda" not in file.with_name("INSTALLER").read_text()
    ]
    return {line.split("/")[0].split(".")[0] for file in pip for line in file.read_text("utf-8").splitlines()}


class _Walk:
    def __init__(self, found: Fingerprint, seen: dict[int, tuple[int, object]]) -> None:
        self.found, self.seen, self.hash = found, seen, hashlib.sha256()

    def add(self, thing: Any) -> None:
        if type(thing) in _PLAIN:
            self.hash.update(f"{thing!r},".encode())
        elif id(thing) in self.seen:
            self.hash.update(f"@{self.seen[id(thing)][0]},".encode())
        else:
            # Equal data hashes alike whether or not it is shared, so only code stays in `seen`.
            self.seen[id(thing)] = len(self.seen), thing
            self.hash.update(b"(")
            for part in self._parts(thing):
                self.add(part)
            self.hash.update(b")")
            if type(thing) in (tuple, list, dict, set, frozenset, np.ndarray, np.dtype):
                del self.seen[id(thing)]

    def _parts(self, thing: Any) -> Iterator[object]:
        kind = type(thing)
        if kind in (tuple, list):
            yield from (kind.__name__, *thing)
        elif kind in (dict, MappingProxyType):
            yield from ("dict", *thing.items())
        elif kind in (set, frozenset):
            yield from ("set", *sorted(map(self._apart, thing)))
        elif (kind in (np.ndarray, np.memmap) or isinstance(thing, np.generic)) and not thing.dtype.hasobject:
            yield from (str(thing.dtype), thing.shape, hashlib.sha256(thing.tobytes()).digest())
        elif isinstance(thing, ModuleType):
            yield from self._module(thing)
        elif isinstance(thing, type):
            yield from self._class(thing)
        elif kind is FunctionType:
            yield from self._function(thing)
        elif kind is CodeType:
            yield from instructions(thing)
        elif kind.__module__.startswith("numba.") and (source := _python_of(thing)):
            self.found.jitted |= is_users(source.__module__)
            yield from (source, repr(sorted(getattr(thing, "targetoptions", {}).items())))
            if not getattr(thing, "_can_compile", True):
                yield str(thing.signatures)
        elif kind in (staticmethod, classmethod) or kind.__name__ == "_lru_cache_wrapper":
            yield from (kind.__name__, thing.__wrapped__)
        elif kind.__name__ in ("member_descriptor", "_tuplegetter"):
            yield kind.__name__  # A slot or a named tuple's field: its name in the class says it all.
        elif kind is property:
            yield from (thing.fget, thing.fset)
        elif kind is cached_property:
            yield thing.func
        elif is_dataclass(thing) and kind.__module__ in SOURCES:
            yield from (kind, *((item.name, getattr(thing, item.name)) for item in fields(thing)))
        else:
            yield from self._state(thing)

    def _apart(self, thing: object) -> bytes:
        walk = _Walk(self.found, dict(self.seen))
        walk.add(thing)
        return walk.hash.digest()

    def _origin(self, module: str | None) -> object:
        """Note where code comes from. Released code is known by its name and version."""
        if is_users(module):
            self.found.user_modules.add(module or "__main__")
            return None
        if module in SOURCES:
            self.found.library |= closure(module)
            return module
        return module, str(getattr(sys.modules.get(str(module).partition(".")[0]), "__version__", ""))

    def _module(self, module: ModuleType) -> Iterator[object]:
        yield self._origin(module.__name__)
        if module.__name__ in SOURCES and hasattr(module, "__path__"):
            # A package gives access to every method and instance.
            self.found.library |= closure("permeda.methods") | closure("permeda.solving")
            self.found.library |= closure("permeda.problems.loading")
        elif is_users(module.__name__):
            yield {name: value for name, value in sorted(vars(module).items()) if not name.startswith("__")}

    def _class(self, kind: type) -> Iterator[object]:
        yield from (self._origin(kind.__module__), kind.__qualname__)
        if is_users(kind.__module__):
            yield kind.__bases__
            yield {name: value for name, value in sorted(vars(kind).items()) if name not in _BOOKKEEPING}

    def _function(self, function: FunctionType) -> Iterator[object]:
        # A decorator's wrapper copies `__module__`, but its globals tell whose code it is.
        module = function.__globals__.get("__name__")
        yield self._origin(module)
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                contents = cell.cell_contents
                if is_users(module) or "<locals>" in function.__code__.co_qualname:
                    yield contents
        if not is_users(module):
            yield function.__qualname__
            if function.__name__ != "<lambda>":
                return
        yield from (function.__code__, function.__defaults__, function.__kwdefaults__)
        yield {name: value for name, value in vars(function).items() if name not in _BOOKKEEPING}
        for step in all_steps(function.__code__):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in function.__globals__:
                yield function.__globals__[step.argval]
            elif step.opname == "IMPORT_NAME":
                yield from _imported(step.argval, function.__globals__.get("__package__"))

    def _state(self, thing: Any) -> Iterator[object]:
        """Anything else is what pickle would rebuild it from."""
        try:
            reduce = copyreg.dispatch_table.get(type(thing))
            parts = reduce(thing) if reduce else thing.__reduce_ex__(4)
        except Exception as error:
            raise InputError(
                f"A model or problem refers to a {type(thing).__name__}, so its runs cannot be identified "
                f"({error}). Remove it, or pass store=False and jobs=1."
            ) from None
        if isinstance(parts, str):
            yield from (self._origin(getattr(thing, "__module__", None) or "builtins"), parts)
        else:
            yield from (list(part) if isinstance(part, Iterator) else part for part in parts)


def _python_of(compiled: Any) -> Any:
    """The function behind `njit` or `vectorize`."""
    return getattr(getattr(compiled, "_dispatcher", compiled), "py_func", None)


def _imported(name: str, package: str | None) -> Iterator[object]:
    """A module that a function imports as it runs. A worker reads it from disk, so the file counts too."""
    for candidate in (name, f"{package}.{name}".rstrip(".")):
        with suppress(ImportError, ValueError):
            module = import_module(candidate)
            yield module
            if is_users(candidate) and module.__file__:
                yield Path(module.__file__).read_bytes()

"""A digest of an object's data and of all the code that it can reach, the same in every process."""

import copyreg
import dis
import gc
import hashlib
import os
import re
import sys
import sysconfig
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache, cached_property
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import packages_distributions, version
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.experiments.behaviour import file_digest
from permeda.experiments.library import closure
from permeda.experiments.snapshot import BOOKKEEPING, SOURCES

_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(...))


@dataclass
class Fingerprint:
    """The digest, and what went into it.

    Attributes:
        digest: Of the data and the user's code. Other code counts by name, and packages by version too.
        library: The library modules and packages that it depends on.
        user_modules: The modules that hold the user's code in it.
        foreign: Whether it holds code that is neither the library's nor Python's.
        jitted: The user's numba functions, each after those that it calls.
    """

    digest: str = ""
    library: set[str] = field(default_factory=set)
    user_modules: set[str] = field(default_factory=set)
    foreign: bool = False
    jitted: list[Any] = field(default_factory=list)


def fingerprint(thing: object) -> Fingerprint:
    """The fingerprint of a model, a problem's definition or any tree of them."""
    found = Fingerprint()
    walk = _Walk(found, {})
    walk.add(thing)
    found.digest = walk.hash.hexdigest()[:32]
    return found


def is_users(module: str | None) -> bool:
    """Whether a module is the user's own: not this library, Python's, or a released package."""
    package = (module or "").partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None)
    if package == "permeda":
        return False
    if package == "__main__" or not file:
        return package not in sys.stdlib_module_names
    folders = Path(file).parents
    if sites := [folder for folder in folders if folder.name in ("site-packages", "dist-packages")]:
        return package in _unreleased(sites[0])
    pythons = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "DLLs")
    return package not in sys.stdlib_module_names or set(pythons).isdisjoint(folders)


@cache
def _release(package: str) -> object:
    stated = getattr(sys.modules.get(package), "__version__", None)
    return str(stated) if stated else sorted(map(version, packages_distributions().get(package, ())))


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
        elif kind.__name__ == "JitClassType":
            yield from _jitclass(thing.class_type)
        elif isinstance(thing, type):
            yield from self._class(thing)
        elif kind is FunctionType:
            yield from self._function(thing)
        elif kind.__module__.startswith("numba.") and (source := _python_of(thing)):
            yield from (source, repr(sorted(getattr(thing, "targetoptions", {}).items())))
            if is_users(source.__module__) and hasattr(thing, "recompile"):
                self.found.jitted.append(thing)
            if not getattr(thing, "_can_compile", True):
                yield str(thing.signatures)
        elif kind.__module__.startswith("numba.") and hasattr(thing, "_numba_type_"):
            yield from _jitclass(thing._numba_type_)
            yield [getattr(thing, name) for name in thing._numba_type_.struct]
        elif kind.__module__.startswith("numba.typed."):
            yield list(thing.items() if hasattr(thing, "items") else thing)
        elif kind in (staticmethod, classmethod):
            yield from (kind.__name__, thing.__wrapped__)
        elif kind.__name__ == "_lru_cache_wrapper":
            yield from (thing.__wrapped__, *_loaded_once(thing))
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
        if module in SOURCES:
            self.found.library |= closure(module)
            return module
        if is_users(module):
            self.found.foreign = True
            self.found.user_modules.add(module or "__main__")
            file = getattr(sys.modules.get(str(module)), "__file__", None) or ""
            return file_digest(Path(file)) if file.endswith(tuple(EXTENSION_SUFFIXES)) else None
        if (package := str(module).partition(".")[0]) in sys.stdlib_module_names:
            return module
        self.found.foreign = True
        return module, _release(package)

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
            yield {name: value for name, value in sorted(vars(kind).items()) if name not in BOOKKEEPING}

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
        yield from (function.__defaults__, function.__kwdefaults__)
        yield {name: value for name, value in vars(function).items() if name not in BOOKKEEPING}
        yield from _code(function.__code__, function.__globals__)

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


def _loaded_once(helper: Any) -> Iterator[object]:
    """What a `functools.cache` helper remembers from calls with no arguments, or with only file names."""
    memories = [part for part in gc.get_referents(helper) if type(part) is dict and part is not vars(helper)]
    for key in [key for memory in memories for key in memory]:
        arguments = key if isinstance(key, tuple | list) else [key]
        if all(isinstance(name, str | Path) and os.access(name, os.R_OK) for name in arguments):
            yield helper(*arguments)


def _jitclass(kind: Any) -> Iterator[object]:
    yield str(kind.struct)
    for members in (kind.jit_methods, kind.jit_props, kind.jit_static_methods):
        yield sorted(members.items())


def _code(code: CodeType, namespace: dict[str, Any]) -> Iterator[object]:
    """Bytecode, since a notebook cell has no file, and the globals and modules that it names."""
    bytecode: Any = dis.Bytecode(code)
    # Line breaks and docstrings add idle steps and renumber constants, so neither may count.
    steps = [step for step in bytecode if step.opname not in ("NOP", "EXTENDED_ARG")]
    offsets = [step.offset for step in steps]
    yield code.co_argcount, code.co_varnames
    yield [bisect_left(offsets, offset) for entry in bytecode.exception_entries for offset in entry[:3]]
    for index, step in enumerate(steps):
        value = code.co_consts[step.arg] if step.opcode in dis.hasconst else step.argrepr or step.arg
        if isinstance(value, CodeType):
            yield from _code(value, namespace)
        elif isinstance(value, str) and step.opcode in dis.hasconst and value.isidentifier():
            yield step.opname, value, os.environ.get(value)  # It may be read on a branch that no probe takes.
        else:
            yield step.opname, bisect_left(offsets, step.argval) if step.opcode in dis.hasjrel else value
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield namespace.get(step.argval)
        elif step.opname == "IMPORT_NAME":
            with suppress(ImportError):
                yield __import__(step.argval, namespace, {}, steps[index - 1].argval, steps[index - 2].argval)
        elif step.opcode in dis.hasconst and {"eval", "query", "globals"} & set(code.co_names):
            yield [namespace.get(word) for word in re.findall(r"\w+", value)] if type(value) is str else None

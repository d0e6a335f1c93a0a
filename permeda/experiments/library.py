"""The library's modules that decide a result, and their digests, which ignore comments and docstrings."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

from permeda.errors import InputError
from permeda.experiments.snapshot import FILES, SOURCES

# These only choose a method or an instance, and a run's key already describes what they chose.
_CHOOSERS = ("permeda.methods.", "permeda.problems.loading.", "permeda.problems.files.")
_DECIDING_PACKAGES = ("numpy", "scipy", "moocore", "pymoo")


class _Module(NamedTuple):
    digest: str
    imports: frozenset[str]


@cache
def code_fingerprint() -> str:
    """A digest of the whole library's source text as it was imported."""
    return _digest(repr(SOURCES))


@cache
def closure(module: str) -> frozenset[str]:
    """The module, the library modules that it imports at any depth, and the packages that decide results."""
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        found.add(name)
        for imported in _parse(SOURCES[name], name).imports if name in SOURCES else ():
            if (package := imported.partition(".")[0]) in _DECIDING_PACKAGES:
                waiting.append(package)
            elif imported in SOURCES and imported != "permeda" and not f"{imported}.".startswith(_CHOOSERS):
                waiting.append(imported)
    return frozenset(found)


def digests(names: Iterable[str]) -> dict[str, str]:
    """The digest of each library module and the version of each package."""
    return {name: _version(name) if name in _DECIDING_PACKAGES else _loaded(name) for name in sorted(names)}


def _loaded(module: str) -> str:
    if module not in SOURCES:
        return "missing"
    loaded = _parse(SOURCES[module], module).digest
    try:
        edited = _parse(FILES[module].read_bytes(), module).digest != loaded
    except (OSError, SyntaxError):
        edited = True
    if edited:
        # Lazy imports, reloads and new workers would each run a different mixture of the two versions.
        raise InputError(
            f"{FILES[module]} was edited after permeda was imported. "
            "Restart the kernel, program or Dask worker, so that it runs the new code."
        )
    return loaded


@cache
def _version(package: str) -> str:
    return version(package)


@cache
def _parse(source: bytes, module: str) -> _Module:
    tree = ast.parse(source)
    imports = set()
    package = module if FILES[module].stem == "__init__" else module.rpartition(".")[0]
    waiting: list[ast.AST] = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parts = [package.rsplit(".", node.level - 1)[0] if node.level else "", node.module]
            origin = ".".join(filter(None, parts))
            imports |= {name if (name := f"{origin}.{a.name}") in SOURCES else origin for a in node.names}
        elif isinstance(body := getattr(node, "body", None), list):
            body[:] = [line for line in body if not _is_inert(line)]
        waiting += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))
    return _Module(_digest(ast.unparse(tree)), frozenset(imports))


def _is_inert(line: ast.stmt) -> bool:
    """Docstrings and imports for the type checker."""
    if isinstance(line, ast.If):
        return isinstance(line.test, ast.Name) and line.test.id == "TYPE_CHECKING" and not line.orelse
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]

"""The library's modules that decide a result, and their digests, which ignore comments and docstrings."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name

from permeda.errors import InputError
from permeda.experiments.snapshot import FILES, SOURCES

# These only choose or keep runs, and a run's key already describes what they chose.
_CHOOSERS = (
    "permeda.methods.",
    "permeda.problems.loading.",
    "permeda.problems.files.",
    "permeda.experiments.",
)
_DECIDING_PACKAGES = ("numpy", "scipy", "moocore", "pymoo")


def digest(*parts: object) -> str:
    """Of plain values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@cache
def code_fingerprint() -> str:
    """A digest of the whole library's source text as it was imported."""
    return digest(SOURCES)


@cache
def closure(module: str) -> frozenset[str]:
    """The module, the library modules that it imports at any depth, and the packages that decide results.

    Run keys and the cache of machine code both find their sources here.
    """
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        found.add(name)
        for imported in _imports(name) if name in SOURCES else ():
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
    loaded = source_digest(SOURCES[module])
    try:
        edited = source_digest(FILES[module].read_bytes()) != loaded
    except (OSError, SyntaxError):
        edited = True
    if edited:
        # Lazy imports, reloads and new workers would each run a different mixture of the two versions.
        raise InputError(
            f"{FILES[module]} was edited after permeda was imported. "
            "Restart the kernel, program or Dask worker, so that it runs the new code."
        )
    return loaded


_version = cache(version)


@cache
def _imports(module: str) -> set[str]:
    package = module if FILES[module].stem == "__init__" else module.rpartition(".")[0]
    found = set()
    for line in _statements(ast.parse(SOURCES[module])):
        if isinstance(line, ast.Import):
            found |= {alias.name for alias in line.names}
        elif isinstance(line, ast.ImportFrom):
            origin = resolve_name("." * line.level + (line.module or ""), package)
            names = [f"{origin}.{alias.name}" for alias in line.names]
            found |= {name if name in SOURCES else origin for name in names}
    return found


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr) and not _is_inert(child):
            yield child
            yield from _statements(child)


@cache
def source_digest(source: bytes) -> str:
    """The same under every version of Python, unlike the text of `ast.dump` and `ast.unparse`."""
    return digest(_outline(ast.parse(source)))


def _outline(node: object) -> object:
    if isinstance(node, ast.JoinedStr):  # Some versions pad an f-string with empty text.
        return "f", [_outline(part) for part in node.values if getattr(part, "value", None) != ""]
    if isinstance(node, ast.AST):  # Newer versions add fields, which older syntax leaves empty.
        filled = {name: _outline(value) for name, value in ast.iter_fields(node) if value not in (None, [])}
        return type(node).__name__, sorted(filled.items())
    return [_outline(item) for item in node if not _is_inert(item)] if isinstance(node, list) else node


def _is_inert(line: object) -> bool:
    """Docstrings and imports for the type checker."""
    if isinstance(line, ast.If):
        return isinstance(line.test, ast.Name) and line.test.id == "TYPE_CHECKING" and not line.orelse
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)

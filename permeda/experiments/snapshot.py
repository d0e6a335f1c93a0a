"""The library as it was imported: its source, and what each module defined before anyone could patch it."""

import sys
from collections.abc import Iterable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

_ROOT = Path(__file__).parent.parent

FILES = {
    ".".join(file.relative_to(_ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in sorted(_ROOT.rglob("*.py"))
    if file.stem.isidentifier() and "chapters" not in file.relative_to(_ROOT).parts
}
SOURCES = {module: file.read_bytes() for module, file in FILES.items()}

# What Python itself adds to classes and modules.
BOOKKEEPING = {
    *("__doc__", "__module__", "__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "_abc_impl"),
    *("__annotations__", "__annotate_func__", "__annotations_cache__", "__orig_bases__", "__parameters__"),
    *("__dataclass_fields__", "__dataclass_params__", "__static_attributes__", "__wrapped__"),
    "__warningregistry__",
}
_defined: dict[str, dict[str, object]] = {}


def patches(modules: Iterable[str]) -> dict[str, object]:
    """Whatever has been assigned to these modules and their classes since they were imported."""
    return {
        name: value
        for module in sorted(_defined.keys() & sys.modules.keys() & set(modules))
        for name, value in _members(sys.modules[module]).items()
        if value is not _defined[module].get(name, ...)
    }


def _members(module: ModuleType) -> dict[str, object]:
    owners: dict[str, object] = {module.__name__: module}
    for name, value in vars(module).items():
        if isinstance(value, type) and value.__module__ == module.__name__:
            owners[f"{module.__name__}.{name}"] = value
    return {
        f"{prefix}.{name}": value
        for prefix, owner in owners.items()
        for name, value in vars(owner).items()
        if name not in BOOKKEEPING and f"{prefix}.{name}" not in FILES
    }


class _Recorder(SourceFileLoader):
    """Imports the library's modules as Python would, and notes what each one defines."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in FILES:
            return None
        return spec_from_file_location(name, FILES[name], loader=cls(name, str(FILES[name])))

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _defined[module.__name__] = _members(module)


sys.meta_path.insert(0, _Recorder)

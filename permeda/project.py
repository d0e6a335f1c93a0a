"""Where a project's study lies, and the Python in its study/ folder."""

import sys
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

from permeda.errors import InputError

DECLARATION = "parameters/study.yml"
# The name under which study/ is imported. Its files import each other relatively.
PACKAGE = "permeda_study"

_imported: dict[Path, bytes] = {}


def bundled_root() -> Path:
    """The project that the wheel carries, or the checkout of an editable install."""
    package = Path(__file__).resolve().parent
    return package / "_project" if (package / "_project").is_dir() else package.parent


def own_root() -> Path | None:
    """The project at or above the working folder. Jupyter works in the notebook's folder."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / DECLARATION).is_file()), None)


def study_sources(root: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in sorted((root / "study").rglob("*.py"))}


def study_module(root: Path, name: str) -> ModuleType:
    """study/NAME as it is on disk now: after an edit, a running kernel imports it again."""
    sources = study_sources(root)
    if not {root / "study" / f"{name}.py", root / "study" / name / "__init__.py"} & sources.keys():
        raise InputError(f"{root / 'study' / name}.py is missing. `permeda init` writes it.")
    if sources != _imported:
        for loaded in [loaded for loaded in sys.modules if loaded.partition(".")[0] == PACKAGE]:
            del sys.modules[loaded]
        sys.modules[PACKAGE] = ModuleType(PACKAGE)
        sys.modules[PACKAGE].__path__ = [str(root / "study")]
        invalidate_caches()
        _imported.clear()
        _imported.update(sources)
    # Python would take its cached bytecode for that of an edit made within the same second.
    with patch.object(sys, "dont_write_bytecode", True):
        return import_module(f"{PACKAGE}.{name}")

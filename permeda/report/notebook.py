"""What a chapter learns from its own notebook: its name, its parameters and its study."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from permeda.errors import InputError
from permeda.project import own_root
from permeda.study import Study

_PLAIN = (str, int, float, bool, list, tuple, dict)
_NOT_PARAMETERS = ("In", "Out", "needs_project")


def name(variables: Mapping[str, Any]) -> str | None:
    """The name of the notebook or script, from the build, JupyterLab or VS Code."""
    places = [variables.get(key) for key in ("__file__", "__session__", "__vsc_ipynb_file__")]
    found = next(filter(None, [*places, os.environ.get("JPY_SESSION_NAME")]), None)
    return Path(found).stem if found else None


def id_prefix(variables: Mapping[str, Any], given_name: str | None) -> str:
    """What keeps a copy's files apart: its `id_prefix`, or its own name if it gives another chapter's."""
    own = os.environ.get("PERMEDA_CHAPTER")
    other = Path(os.environ.get("PERMEDA_PROJECT", ""), "chapters", f"{given_name}.py")
    is_copy = own and given_name not in (None, own) and other.is_file()
    return variables.get("id_prefix") or (f"{as_id(str(own))}-" if is_copy else "")


def as_id(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]+", "-", name).strip("-_")


def parameters(variables: dict[str, Any]) -> dict[str, Any]:
    """The plain values that the notebook had when its chapter first opened: its parameters cell."""
    plain = [key for key, value in variables.items() if isinstance(value, _PLAIN) or value is None]
    names = variables.setdefault("_chapter_parameters", [key for key in plain if not key.startswith("_")])
    return {
        key: variables[key] for key in names if key not in _NOT_PARAMETERS and variables.get(key) is not None
    }


def study(variables: Mapping[str, Any]) -> Study:
    """The study under the notebook's `study_preset`, `study_changes` and `seeds`."""
    if variables.get("needs_project") and own_root() is None:
        raise InputError(
            "This notebook was built from a project with its own parameters/study.yml. Move it into that "
            "project, or remove `needs_project` to run the study that comes with permeda."
        )
    changes = dict(variables.get("study_changes") or {})
    if variables.get("seeds") is not None:
        changes.pop("seeds", None)
        changes = {"seeds": variables["seeds"]} | changes  # first, so that one grid's seeds can differ
    return Study.find(variables.get("study_preset", "study"), changes)

"""From whatever a user calls a problem to a `Problem`."""

import os
import re
from pathlib import Path
from typing import Any

from permeda.errors import InputError, unknown
from permeda.problems.flowshop import FlowShop
from permeda.problems.problem import Problem
from permeda.problems.taillard import catalogue, taillard


def load(source: str | os.PathLike[str], index: int | None = None, rows: str | None = None) -> FlowShop:
    """A Taillard instance by name (`"ta001"`), or the flow shop in a file.

    Args:
        index: Which instance of a file that holds several, counted from 0.
        rows: `"jobs"` or `"machines"`, where the file does not say what its rows are.

    Either may follow the path instead, as in `"tai20_5.txt[3]"`, `"a.txt[machines]"` and `"b.xlsx[1][jobs]"`.
    """
    numbered = re.fullmatch(r"ta(\d+)", source.strip().lower()) if isinstance(source, str) else None
    if numbered and (name := f"ta{int(numbered[1]):03}") in catalogue():
        if index:
            raise InputError(f"{name} is one instance, so the index can only be 0.")
        return taillard(name)
    path, choices = locate(source)
    given: dict[str, Any] = {"index": index, "rows": rows}
    for name, value in choices.items():
        if given[name] not in (None, value):
            raise InputError(f"{source} contradicts {name}={given[name]!r}.")
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        raise unknown("instance or file", source, catalogue())
    from permeda.problems.files import read_instance

    return read_instance(path, **given | choices)


def locate(source: str | os.PathLike[str]) -> tuple[Path, dict[str, Any]]:
    """The file, and the index and rows in the brackets after its name."""
    path = Path(source).expanduser()
    parts = re.fullmatch(r"(.+?)(?:\[(\d{1,9})\])?(?:\[(jobs|machines)\])?", path.name)
    if not parts or path.exists():
        return path, {}
    choices = {"index": parts[2] and int(parts[2]), "rows": parts[3]}
    return path.with_name(parts[1]), {name: value for name, value in choices.items() if value is not None}


def as_problem(source: Any) -> Problem:
    if isinstance(source, Problem):
        return source
    if isinstance(source, str | os.PathLike):
        return load(source)
    if hasattr(source, "n_var"):
        from permeda.problems.pymoo import FromPymoo

        return FromPymoo(source)
    raise InputError(
        f"A {type(source).__name__} is not a problem. Give a Taillard name, a path, a pymoo problem, "
        "permeda.FlowShop(times) or permeda.Problem(function, jobs)."
    )

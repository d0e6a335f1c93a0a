"""From whatever a user calls a problem to a `Problem`."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from permeda.errors import InputError, unknown
from permeda.problems.flowshop import FlowShop
from permeda.problems.problem import Problem
from permeda.problems.taillard import catalogue, numbered, taillard

_CHOICES = re.compile(r"(.+?)(?:\[(\d{1,9})\])?(?:\[(jobs|machines)\])?(?:\[machines=(.+)\])?")


def load(
    source: str | os.PathLike[str],
    index: int | None = None,
    rows: str | None = None,
    machines: str | Sequence[str] | None = None,
) -> FlowShop:
    """A Taillard instance (`"ta001"`) or a generated one (`"20x5#7"`) by name, or the flow shop in a file.

    Args:
        index: Which instance of a file that holds several, counted from 0.
        rows: `"jobs"` or `"machines"`, where the file does not say what its rows are.
        machines: The labels of the machines in route order, as a list or as `"Cut,Weld,Paint"`.

    Each may follow the path instead, as in `"tai20_5.txt[3]"`, `"a.txt[machines]"`, `"b.xlsx[1][jobs]"` and
    `"c.csv[machines=Cut,Weld]"`.
    """
    if isinstance(source, str) and (shop := _built_in(source.strip().lower())):
        if index:
            raise InputError(f"{shop.name} is one instance, so the index can only be 0.")
        if machines is not None:
            raise InputError(f"Machines can be named only for a file, and {shop.name} is built in.")
        return shop
    path, choices = locate(source)
    given: dict[str, Any] = {
        "index": index,
        "rows": rows,
        "machines": None if machines is None else _labels(machines),
    }
    for name, value in choices.items():
        if given[name] not in (None, value):
            raise InputError(f"{source} contradicts {name}={given[name]!r}.")
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        raise unknown("instance or file", source, catalogue())
    from permeda.problems.files import read_instance

    return read_instance(path, **given | choices)


def _built_in(text: str) -> FlowShop | None:
    if generated := re.fullmatch(r"(\d{1,9})x(\d{1,9})#(\d{1,24})", text):
        return numbered(*map(int, generated.groups()))
    found = re.fullmatch(r"ta(\d{1,9})", text)
    name = f"ta{int(found[1]):03}" if found else ""
    return taillard(name) if name in catalogue() else None


def locate(source: str | os.PathLike[str]) -> tuple[Path, dict[str, Any]]:
    """The file, and the index, rows and machines in the brackets after its name."""
    path = Path(source).expanduser()
    parts = _CHOICES.fullmatch(str(path))
    if not parts or path.exists():
        return path, {}
    choices = {
        "index": parts[2] and int(parts[2]),
        "rows": parts[3],
        "machines": parts[4] and _labels(parts[4]),
    }
    return Path(parts[1]), {name: value for name, value in choices.items() if value is not None}


def _labels(machines: str | Sequence[str]) -> list[str]:
    parts = machines.split(",") if isinstance(machines, str) else machines
    return [str(part).strip() for part in parts]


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

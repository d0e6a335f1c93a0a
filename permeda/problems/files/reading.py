"""What every layout shares: the user's choices, what was left out, and the shop that results."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from permeda.errors import InputError, unknown
from permeda.problems.files.cells import as_number, is_missing, is_number
from permeda.problems.files.labels import role, unsupported
from permeda.problems.flowshop import FlowShop

NAME_THEM = "name the machine columns (--machines, machines= in Python, or [machines=A,B] after the path)"


@dataclass
class Reading:
    """One instance being read."""

    name: str = ""
    rows: str | None = None
    machines: list[str] | None = None
    left_out: list[str] = field(default_factory=list)

    def leave_out(self, what: str, label: str = "", cells: Sequence[str] = ()) -> None:
        """Note what is not used. If its label says that it would change the schedule, refuse instead."""
        kind = unsupported(label)
        if kind and self.machines is None and not _changes_nothing(kind, cells):
            raise InputError(
                f"{what} gives {kind}, which are not supported. To schedule without them, {NAME_THEM}."
            )
        self.left_out.append(what)

    def orient(self, shape: tuple[int, ...], stated: str | None = None, likely: str | None = None) -> str:
        """Whether the rows are "jobs" or "machines": as the file states, the user asks, or is likely."""
        if stated and self.rows not in (None, stated):
            raise InputError(f"the file's labels or layout say that its rows are {stated}, not {self.rows}.")
        rows = stated or self.rows or likely or ("jobs" if shape == (1, 1) else None)
        if rows is None:
            raise InputError(
                f"it is unclear whether the {shape[0]} rows of {shape[1]} times are jobs or machines. "
                "Give --rows jobs or --rows machines (rows= in Python, or [jobs] after the path)."
            )
        return rows

    def route(self, labels: list[str]) -> list[int]:
        """The places among the labels of the machines that the user named, or of all."""
        if self.machines is None:
            return list(range(len(labels)))
        places = []
        for machine in self.machines:
            matches = [place for place, label in enumerate(labels) if label == machine] or [
                place for place, label in enumerate(labels) if label.casefold() == machine.casefold()
            ]
            if not matches:
                raise unknown("machine", machine, labels)
            if len(matches) > 1 or matches[0] in places:
                raise InputError(f"the machine '{machine}' is named twice.")
            places.append(matches[0])
        return places

    def select(self, times: np.ndarray, jobs: list[str] | None, machines: list[str] | None) -> FlowShop:
        """The shop on the machines that the user named, from the times of all."""
        machines = machines or numbered(times.shape[1])
        route = self.route(machines)
        self.left_out += [f"machine '{label}'" for at, label in enumerate(machines) if at not in route]
        return self.shop(times[:, route], jobs, [machines[place] for place in route])

    def shop(self, times: np.ndarray, jobs: list[str] | None, machines: list[str] | None) -> FlowShop:
        if self.machines is None:
            _check_route(machines or [])
        return FlowShop(times, self.name, jobs, machines, left_out=self.left_out)


Instance = Callable[[Reading], FlowShop]


def numbered(machines: int) -> list[str]:
    """The names by which a user chooses among machines that have none."""
    return [f"M{number}" for number in range(1, machines + 1)]


def _changes_nothing(kind: str, cells: Sequence[str]) -> bool:
    neutral = 0 if kind in ("release dates", "setup times") else 1
    return bool(cells) and all(is_missing(c) or (is_number(c) and as_number(c) == neutral) for c in cells)


def _check_route(machines: list[str]) -> None:
    labelled = (label for label in machines if role(label) == "machine" or label.isdecimal())
    numbers = [int(found[0]) for label in labelled if (found := re.search(r"\d{1,18}", label))]
    listed = ", ".join(map(str, numbers))
    if len(set(numbers)) < len(numbers):
        raise InputError(
            f"the machines are numbered {listed}. Parallel machines (a hybrid shop) are not supported. "
            f"If jobs visit them in turn, {NAME_THEM}."
        )
    if numbers != sorted(numbers):
        raise InputError(
            f"the machines are numbered {listed}, which leaves their route unclear. "
            f"List them in the order that jobs visit them, or {NAME_THEM} in that order."
        )

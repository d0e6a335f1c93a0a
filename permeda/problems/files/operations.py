"""Tables with a row per operation: a job, a machine and a time."""

import numpy as np

from permeda.errors import InputError
from permeda.problems.files.cells import as_number, is_number
from permeda.problems.files.columns import Column, is_text
from permeda.problems.files.labels import role, unsupported, words
from permeda.problems.files.reading import Reading
from permeda.problems.flowshop import FlowShop


def fits(columns: list[Column]) -> bool:
    jobs, machines = _with_role(columns, "job heading"), _with_role(columns, "machine heading")
    if not (jobs and machines):
        return False
    return bool(_with_role(columns, "times")) or len(set(jobs[0].cells)) < len(jobs[0].cells)


def read_operations(columns: list[Column], reading: Reading) -> FlowShop:
    job = _with_role(columns, "job heading")[0]
    machine, step = _machine_and_step(columns)
    time = _time(columns)
    for column in columns:
        if column not in (job, machine, step, time):
            reading.leave_out(column.title, column.label, column.cells)
    order = list(range(len(job.cells)))
    if step:
        order.sort(key=lambda at: as_number(step.cells[at]))
    times = time.times()
    routes: dict[str, dict[str, float]] = {name: {} for name in job.cells}
    for at in order:
        name, place = job.cells[at], machine.cells[at]
        if not name or not place:
            raise InputError(f"line {job.lines[at]}: a name is missing.")
        if place in routes[name]:
            raise InputError(
                f"line {job.lines[at]}: job '{name}' is on '{place}' twice. "
                "Parallel machines (a hybrid shop) and return visits are not supported."
            )
        routes[name][place] = times[at]
    route = _common_route(routes, ordered=reading.machines is None)
    reading.orient((len(routes), len(route)), stated="jobs")
    return reading.select(
        np.array([[own[place] for place in route] for own in routes.values()]), list(routes), route
    )


def _with_role(columns: list[Column], kind: str) -> list[Column]:
    return [column for column in columns if role(column.label) == kind]


def _machine_and_step(columns: list[Column]) -> tuple[Column, Column | None]:
    """The column of machines, and the one that numbers each job's steps, if any."""
    headed = _with_role(columns, "machine heading")
    machine = min(headed, key=lambda column: not words(column.label).startswith(("m", "work")))
    stages = [column for column in headed if column is not machine]
    stages += [column for column in columns if words(column.label) in ("seq", "sequence", "position")]
    if stages and len(set(stages[0].cells)) < len(set(machine.cells)):
        raise InputError("a stage has several machines. Parallel machines (a hybrid shop) are not supported.")
    return machine, next((column for column in stages if all(map(is_number, column.cells))), None)


def _time(columns: list[Column]) -> Column:
    unknown = [column for column in _with_role(columns, "") if not is_text(column)]
    found = _with_role(columns, "times") or [column for column in unknown if not unsupported(column.label)]
    if len(found) != 1:
        raise InputError(
            "the table has a row per operation, so one column, and only one, must be headed Time."
        )
    return found[0]


def _common_route(routes: dict[str, dict[str, float]], ordered: bool) -> list[str]:
    route = list(dict.fromkeys(place for own in routes.values() for place in own))
    for name, own in routes.items():
        missing = [place for place in route if place not in own]
        if missing:
            raise InputError(
                f"job '{name}' has no time on '{missing[0]}'. Give it 0 if it skips that machine. "
                "Parallel machines (a hybrid shop) are not supported."
            )
        if ordered and list(own) != route:
            raise InputError(
                f"job '{name}' visits the machines in another order than the first, so this is not a flow "
                "shop. If the rows are only unsorted, give the route with --machines (machines= in Python)."
            )
    return route

"""Tables, with or without a header and a column of names."""

import numpy as np

from permeda.errors import InputError
from permeda.problems.files import doubts, operations
from permeda.problems.files.cells import Line, is_date
from permeda.problems.files.columns import Column, check_names, holds_names, is_text, split_columns
from permeda.problems.files.labels import is_aside, mostly, role, unsupported, words
from permeda.problems.files.outline import find_table
from permeda.problems.files.reading import Reading, numbered
from permeda.problems.flowshop import FlowShop


def read_sheet(sheet: list[Line], reading: Reading) -> FlowShop:
    return read_table(*find_table(sheet, reading), reading)


def read_table(header: Line | None, body: list[Line], reading: Reading) -> FlowShop:
    named = {label.casefold() for label in reading.machines or ()}
    totalled = [line.number for line in body[1:] if words(line.filled[0]) in ("total", "totals", "sum")]
    body = [line for line in body if line.filled[0].casefold() in named or not _row_aside(line, reading)]
    if totalled and body and body[-1].number > totalled[-1]:
        raise body[-1].error(f"this row stands below the total on line {totalled[-1]}. Move or remove it.")
    if not body:
        raise InputError("the table has no rows of processing times.")
    columns = split_columns(header, body)
    if operations.fits(columns):
        return operations.read_operations(columns, reading)
    names, columns = _split_names(columns, named, reading)
    if not columns:
        raise InputError("the table has no columns of processing times.")
    jobs = names
    turned = _orientation(names, columns, named, reading) == "machines"
    if turned:
        doubts.check_alike(columns, "job")
        jobs, columns = _turned(names, columns)
    machines = _machines(columns, jobs is not None, reading)
    doubts.check_units(machines)
    times = np.array([column.times() for column in machines]).T
    labels = [column.label for column in machines]
    job_names = jobs.cells if jobs else [""] * len(times)
    titles = [f"{'column' if turned else 'row'} '{name}'" for name in job_names]
    kept = doubts.without_total(times, job_names, titles, "job", reading)
    if jobs:
        job_names = [job_names[at] for at in kept]
        check_names(job_names, [jobs.lines[at] for at in kept])
    return reading.shop(times[kept], job_names if jobs else None, labels if all(labels) else None)


def _row_aside(line: Line, reading: Reading) -> bool:
    """Leave out a row such as "Total" or "Due date", and say whether it was one."""
    label, *cells = line.filled
    if (role(label) == "machine count" and len(label) > 1) or label.lower() == "machines":
        reading.leave_out(f"row '{label}'", "parallel machines", cells)
    elif is_aside(label):
        reading.leave_out(f"row '{label}'", label, cells)
    else:
        return False
    return True


def _split_names(
    columns: list[Column], named: set[str], reading: Reading
) -> tuple[Column | None, list[Column]]:
    """The column that names the rows, if any, and those that may hold times. The rest is left out."""
    rest = []
    for column in columns:
        counts_machines = column.label.lower() == "machines" or role(column.label) == "machine count"
        if column.label.casefold() in named:
            rest.append(column)
        elif is_aside(column.label) or (is_text(column) and unsupported(column.label)):
            reading.leave_out(column.title, column.label, column.cells)
        elif counts_machines and len(column.label) > 1 and rest and not is_text(column):
            reading.leave_out(column.title, "parallel machines", column.cells)
        else:
            rest.append(column)
    if named and not any(column.label for column in rest):  # The user counts the columns of numbers.
        worded = [column for column in rest if is_text(column)]
    else:
        worded = [
            column for column in rest if column.label.casefold() not in named and holds_names(column, rest)
        ]
    usable = [column for column in worded if role(column.label) or _could_name(column, rest)]
    names = min(usable, key=lambda column: not role(column.label).endswith(" heading"), default=None)
    for column in worded:
        if column is not names:
            reading.leave_out(column.title)
    return names, [column for column in rest if column not in worded]


def _could_name(column: Column, columns: list[Column]) -> bool:
    """Whether a column of words names the rows, unlike dates or a customer that recurs."""
    distinct = len(set(column.cells)) == len(column.cells) and all(column.cells)
    return not any(map(is_date, column.cells)) and (distinct or column is columns[0])


def _orientation(names: Column | None, columns: list[Column], named: set[str], reading: Reading) -> str:
    """Whether the rows are "jobs" or "machines"."""
    down, across = names.cells if names else [], [column.label for column in columns]
    heading = role(names.label) if names else ""
    shape = len(columns[0].cells), len(columns)
    jobs = heading == "job heading" or mostly("job", down) or mostly("machine", across)
    machines = heading == "machine heading" or mostly("machine", down) or mostly("job", across)
    is_headed_otherwise = names and names.label and not heading and not mostly("job", across)
    if machines and is_headed_otherwise and shape[0] > shape[1]:  # Models called M3 and M4 are no machines.
        jobs = True
    if named & {label.casefold() for label in across}:
        jobs, machines = True, False
    elif named & {label.casefold() for label in down}:
        jobs, machines = False, True
    stated = None if jobs == machines else "jobs" if jobs else "machines"
    return reading.orient(shape, stated, likely="jobs" if shape[0] > shape[1] and not jobs else None)


def _turned(names: Column | None, columns: list[Column]) -> tuple[Column | None, list[Column]]:
    """The header as a column of names, and each row as a column."""
    labels, lines = [column.label for column in columns], columns[0].lines
    turned = []
    for at, line in enumerate(lines):
        label = names.cells[at] if names else ""
        cells = [column.cells[at] for column in columns]
        turned.append(
            Column(label, cells, [line] * len(cells), f"row '{label}'" if label else f"line {line}")
        )
    return Column("", labels, [lines[0] - 1] * len(labels), "") if any(labels) else None, turned


def _machines(columns: list[Column], has_names: bool, reading: Reading) -> list[Column]:
    """The columns that the user named, or else all that stay once their labels and values are checked."""
    if reading.machines is None:
        return doubts.machine_columns(columns, has_names, reading)
    labels = [column.label for column in columns]
    route = reading.route(labels if any(labels) else numbered(len(columns)))
    reading.left_out += [column.title for at, column in enumerate(columns) if at not in route]
    return [columns[at] for at in route]

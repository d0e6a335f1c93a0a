"""CSV and Excel tables, with or without a header and a column of names."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from permeda.errors import InputError
from permeda.problems.files.cells import (
    Line,
    agreed_rows,
    counts_up,
    is_missing,
    is_number,
    parse_time,
    unknown_rows,
)
from permeda.problems.files.labels import is_unit, role
from permeda.problems.flowshop import FlowShop

# This many consecutive numbers are labels. Fewer could well be times.
SURELY_COUNTING = 4


class Column(NamedTuple):
    label: str
    cells: list[str]


def read_table(sheet: list[Line], rows: str | None, name: str) -> FlowShop:
    """The flow shop in a table."""
    header, body = _split_header(sheet)
    body = [line for line in body if not any(role(cell) == "other" for cell in line.filled[:1])]
    if not body:
        raise InputError("the table has no rows of processing times.")
    names, columns = _split_names(_columns(header, body), body)
    if not columns:
        raise InputError("the table has no columns of processing times.")
    times = np.array(
        [[parse_time(column.cells[row], line.number) for column in columns] for row, line in enumerate(body)]
    )
    labels = [column.label for column in columns]
    rows = _orientation(names, labels, times.shape, rows)
    across, down = labels if all(labels) else None, names.cells if names else None
    jobs, machines, times = (down, across, times) if rows == "jobs" else (across, down, times.T)
    _check_labels(labels, "machine" if rows == "jobs" else "job")
    _check_route(machines or [])
    for axis, kind, named in ((0, "job", jobs), (1, "machine", machines)):
        rest, last = np.split(times, [-1], axis)
        if not named and min(times.shape) > 2 and last.any() and np.allclose(rest.sum(axis), last.ravel()):
            raise InputError(f"the last {kind} is the sum of the others. Remove it, or label every {kind}.")
    return FlowShop(times, name=name, job_names=jobs, machine_names=machines)


def _split_header(sheet: list[Line]) -> tuple[Line | None, list[Line]]:
    """The header, if any, and the rows below it. Titles above and a row of units below are dropped."""
    widths = Counter(len(line.filled) for line in sheet if line.numbers)
    width = max(widths, key=lambda count: (widths[count] * count, count))
    start = next(at for at, line in enumerate(sheet) if line.numbers and len(line.filled) >= width - 1)
    while start + 1 < len(sheet) and len(sheet[start].filled) < width and not sheet[start + 1].numbers:
        start = next((at for at in range(start + 1, len(sheet)) if sheet[at].numbers), len(sheet) - 1)
    if start + 1 < len(sheet) and _is_numbered_header(sheet[start], sheet[start + 1]):
        return sheet[start], sheet[start + 1 :]
    times = len(sheet[start].numbers)
    wide = min(width, max(2, width - 1))
    headers = [line for line in sheet[:start] if len(line.filled) >= wide and not line.numbers]
    if headers := [line for line in headers if not all(map(is_missing, line.filled[1:] or line.filled))]:
        header = max(
            headers, key=lambda line: (min(len(line.filled), times), sum(map(bool, map(role, line.cells))))
        )
        below = sheet[sheet.index(header) + 1 :]
        return header, [line for line in below if not all(map(is_unit, line.cells))]
    first = next(at for at, line in enumerate(sheet) if line.numbers or is_missing(line.filled[-1]))
    return None, sheet[first:]


def _is_numbered_header(line: Line, below: Line) -> bool:
    """Whether a line such as `Job,1,2,3` labels the columns."""
    corner = line.cells[min(len(line.cells) - 1, below.cells.index(below.filled[0]))]
    if not counts_up(line.numbers) or role(corner) in ("job", "machine"):
        return False
    if (
        not corner
        or role(corner).endswith("heading")
        or (is_number(below.filled[0]) and not is_number(corner))
    ):
        return True
    if is_number(corner) and len(line.numbers) >= SURELY_COUNTING and not below.filled[0].startswith("2"):
        return True
    if len(line.numbers) >= SURELY_COUNTING - bool(is_number(corner)):
        raise line.error("these numbers could be labels or times. Add a header such as Job,M1,M2,M3.")
    return False


def _columns(header: Line | None, body: list[Line]) -> list[Column]:
    """The columns that hold anything, each as long as the body."""
    ends = [max(place for place, cell in enumerate(line.cells) if cell) + 1 for line in body]
    labels = list(header.cells) if header else []
    usual = Counter(ends).most_common(1)[0][0]
    if header and len(labels) == usual - 1 and all(labels) and is_number(body[0].filled[-1]):
        labels.insert(0, "")  # R writes no label above its row names.
        if is_number(body[0].cells[0]) and not counts_up([line.cells[0] for line in body]):
            raise header.error(f"found {usual - 1} labels above {usual} values.")
    for line, end in zip(body, ends, strict=True):
        if end > max(usual, len(labels)) or (end < usual and not header):
            raise line.error(f"found {end} values where other rows have {usual}.")
    width = max(usual, len(labels))
    padded = [(cells + [""] * width)[:width] for cells in (labels, *(line.cells for line in body))]
    return [Column(label, cells) for label, *cells in zip(*padded, strict=True) if label or any(cells)]


def _split_names(columns: list[Column], body: list[Line]) -> tuple[Column | None, list[Column]]:
    """The column that names the rows, if any, and the columns of times."""
    columns = [column for column in columns if role(column.label) != "other"]
    names, times = [], []
    for place, column in enumerate(columns):
        kind = role(column.label)
        words = not any(is_missing(cell) or re.match(r"[-+(]?\d", cell) for cell in column.cells)
        if kind.endswith("heading") or (
            not kind and (words or (place == 0 and _numbers_rows(column, columns[1:], body[0])))
        ):
            names.append(column)
        else:
            times.append(column)
    if {"job heading", "machine heading"} <= {role(column.label) for column in names}:
        raise InputError(
            "the table has a row per operation. Pivot it to a row per job and a column per machine."
        )
    if not names:
        return None, times
    chosen = min(names, key=lambda column: not role(column.label).endswith(" heading"))
    seen = set()
    for line, cell in zip(body, chosen.cells, strict=True):
        if not cell or cell in seen:
            raise line.error(f"the name '{cell}' is used twice." if cell else "this row has no name.")
        seen.add(cell)
    return chosen, times


def _numbers_rows(first: Column, others: list[Column], line: Line) -> bool:
    """Whether a first column of numbers identifies the rows."""
    if not others:
        return False
    if not first.label and others[0].label:
        return True
    if len(first.cells) < 2:
        return False
    if not all(cell.isdecimal() for cell in first.cells):
        return counts_up(first.cells)
    ordered = sorted(first.cells, key=int)
    if not counts_up(ordered):
        consecutive = [int(cell) - int(ordered[0]) for cell in first.cells] == list(range(len(ordered)))
        if not consecutive or len(ordered) < SURELY_COUNTING:
            return False
    elif role(others[0].label) in ("job", "machine") or (
        ordered == first.cells and len(ordered) >= SURELY_COUNTING
    ):
        return True
    elif ordered != first.cells and len(ordered) <= SURELY_COUNTING:
        return False
    raise line.error("the first column could be job numbers or times. Label it Job or M1 in a header.")


def _orientation(names: Column | None, labels: list[str], shape: tuple[int, ...], asked: str | None) -> str:
    """Whether the rows are "jobs" or "machines"."""
    down = {role(cell).removesuffix(" heading") for cell in (names.label, *names.cells)} if names else set()
    across = set(map(role, labels))
    jobs, machines = "job" in down or "machine" in across, "machine" in down or "job" in across
    if jobs != machines:
        return agreed_rows("jobs" if jobs else "machines", asked)
    if asked is None and (jobs or (shape[0] <= shape[1] and shape != (1, 1))):
        raise unknown_rows(*shape)
    return asked or "jobs"


def _check_labels(labels: list[str], kind: str) -> None:
    """Beside M1 and M2, a column with another sort of label may be no machine at all."""
    odd = [label for label in labels if role(label) != kind]
    if 0 < len(odd) < len(labels) or (any(labels) and not all(labels)):
        raise InputError(
            f"the column '{min(odd, key=bool)}' is not labelled like the other {kind}s. "
            f"Remove it, or label it as a {kind}."
        )


def _check_route(machines: list[str]) -> None:
    numbers = [
        int(found[0])
        for label in machines
        if role(label) == "machine" and (found := re.search(r"\d+", label))
    ]
    if numbers != sorted(set(numbers)):
        raise InputError(
            f"the machines are numbered {', '.join(map(str, numbers))}, which leaves their route unclear. "
            "List and number them in the order that jobs visit them."
        )

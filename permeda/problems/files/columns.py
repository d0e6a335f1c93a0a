"""A table's columns, and which of them hold names."""

import re
from collections import Counter
from typing import NamedTuple

from permeda.errors import InputError
from permeda.problems.files.cells import (
    Line,
    as_number,
    counts_up,
    is_date,
    is_missing,
    is_number,
    parse_time,
)
from permeda.problems.files.labels import role

# This many consecutive numbers are labels. Fewer could well be times.
SURELY_COUNTING = 4
_is_quantity = re.compile(r"[-+(]?\d[\d.,:/' ]*(\s*(s|secs?|m|mins?|h|hrs?|hours|days?.*|%|\)))?").fullmatch


class Column(NamedTuple):
    """Cells under a label, with the line of each. In a table turned on its side, it is a row of the file."""

    label: str
    cells: list[str]
    lines: list[int]
    title: str
    after_gap: bool = False

    def times(self) -> list[float]:
        return [parse_time(cell, line) for cell, line in zip(self.cells, self.lines, strict=True)]


def split_columns(header: Line | None, body: list[Line]) -> list[Column]:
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
    numbers = [line.number for line in body]
    columns, after_gap = [], False
    for place, (label, *cells) in enumerate(zip(*padded, strict=True), 1):
        if label or any(cells):
            title = f"column '{label}'" if label else f"column {place}"
            columns.append(Column(label, cells, numbers, title, after_gap))
        after_gap = not (label or any(cells))
    return columns


def _is_like_a_time(cell: str) -> bool:
    return bool(is_number(cell) or _is_quantity(cell))


def is_text(column: Column) -> bool:
    """Whether a column holds words or dates, and nothing like a time."""
    cells = [cell for cell in column.cells if not is_missing(cell)]
    return bool(cells) and all(is_date(cell) or not _is_like_a_time(cell) for cell in cells)


def holds_names(column: Column, columns: list[Column]) -> bool:
    kind = role(column.label)
    if kind.endswith("heading"):
        return True
    if kind in ("job", "machine", "times"):
        return False
    if is_text(column):
        return True
    if column is not columns[0]:
        return False
    if (
        len(column.cells) > SURELY_COUNTING
        and counts_up(column.cells[:-1])
        and not is_number(column.cells[-1])
    ):
        return True  # job numbers above a total
    worded = [cell for cell in column.cells if re.search(r"[^\W\d]", cell) and not _is_like_a_time(cell)]
    return 2 * len(worded) > len(column.cells) or _numbers_rows(column, columns[1:])


def check_names(names: list[str], lines: list[int]) -> None:
    seen = set()
    for name, line in zip(names, lines, strict=True):
        if not name:
            raise InputError(f"line {line}: a name is missing.")
        if name in seen:
            raise InputError(
                f"line {line}: the name '{name}' is used twice. "
                "A second block, such as setup times, is not supported."
            )
        seen.add(name)


def _numbers_rows(first: Column, others: list[Column]) -> bool:
    """Whether a first column of numbers identifies the rows."""
    if not others:
        return False
    if not first.label and others[0].label:
        return True
    if len(first.cells) < 2:
        return False
    if not all(cell.isdecimal() for cell in first.cells):
        return counts_up(first.cells)
    ordered = sorted(first.cells, key=as_number)
    if not counts_up(ordered):
        consecutive = [as_number(cell) - as_number(ordered[0]) for cell in first.cells] == list(
            range(len(ordered))
        )
        if not consecutive or len(ordered) < SURELY_COUNTING:
            return False
    elif role(others[0].label) in ("job", "machine") or (
        ordered == first.cells and len(ordered) >= SURELY_COUNTING
    ):
        return True
    elif ordered != first.cells and len(ordered) <= SURELY_COUNTING:
        return False
    raise InputError(
        f"line {first.lines[0]}: the first column could be job numbers or times. "
        "Label it Job or M1 in a header."
    )

"""Named values, as JSON and key-value files hold them: a size, a matrix of times, and whatever else."""

import re
from typing import NamedTuple

import numpy as np

from permeda.errors import InputError
from permeda.problems.files.cells import Line, is_number
from permeda.problems.files.labels import is_aside, role, unsupported, words
from permeda.problems.files.matrix import Size, read_matrix
from permeda.problems.files.reading import Reading
from permeda.problems.files.tables import read_table
from permeda.problems.flowshop import FlowShop

# The letters of the scheduling literature.
_SYMBOLS = {"r": "release dates", "s": "setup times", "f": "factories"}


class Field(NamedTuple):
    key: str
    rows: list[Line]

    @property
    def cells(self) -> list[str]:
        return [cell for row in self.rows for cell in row.cells]


def counted(key: str) -> str:
    """ "jobs" or "machines", if the key can stand for their number or their names."""
    plain = words(key).removesuffix(" names")
    if role(key) == "job count" or plain in ("job", "jobs"):
        return "jobs"
    return "machines" if role(key) == "machine count" or plain in ("machine", "machines") else ""


def read_fields(fields: list[Field], reading: Reading) -> FlowShop:
    counts: dict[str, int] = {}
    names: dict[str, list[str]] = {}
    values = []
    for field in fields:
        kind, cells = counted(field.key), field.cells
        if kind and len(field.rows) == 1:
            if len(cells) == 1 and re.fullmatch(r"[0-9]{1,9}", cells[0]):
                count = int(cells[0])
            elif kind == "machines" and all(map(is_number, cells)) and len(set(cells)) < len(cells):
                count = -1
            else:
                names[kind], count = cells, len(cells)
            if count < 0 or counts.setdefault(kind, count) != count:
                raise field.rows[0].error(
                    f"'{field.key}' does not give one number of {kind}. A file of this layout holds one "
                    "instance, and parallel machines (a hybrid shop) are not supported."
                )
        elif unsupported(field.key) or any(row.numbers for row in field.rows):
            values.append(field)
    chosen = _times(values, reading)
    body = [row for field in chosen for row in field.rows]
    if "machines" in names and all(map(is_number, names["machines"])):
        raise InputError("list the machines by name. Parallel machines (a hybrid shop) are not supported.")
    if not counts:
        if len(chosen) > 1:
            body = [Line(row.number, [key, *row.cells]) for key, [row] in chosen]
        return read_table(None, body, reading)
    shape = len(body), len(body[0].filled)
    for kind, other in (("jobs", "machines"), ("machines", "jobs")):
        if kind not in counts:
            counts[kind] = int(np.prod(shape)) // max(counts[other], 1)
    size = Size(counts["jobs"], counts["machines"], fields[0].rows[0], labelled=True)
    stated = {"job": "jobs", "machine": "machines"}.get(role(chosen[0].key))
    return read_matrix(size, body, reading, stated, names.get("jobs"), names.get("machines"))


def _times(fields: list[Field], reading: Reading) -> list[Field]:
    """The matrix of processing times, or a field for each of its rows. The rest is left out."""
    labels = [_SYMBOLS.get(words(field.key), field.key) for field in fields]
    possible = [
        field
        for field, label in zip(fields, labels, strict=True)
        if not (is_aside(label) or unsupported(label))
    ]
    series = [field for field in possible if re.search(r"\d\W*$", field.key) and len(field.rows) == 1]
    matrices = [field for field in possible if len(field.rows) > 1]
    chosen = matrices or series or [field for field in possible if role(field.key) == "times"]
    chosen = chosen or [field for field in possible if len(field.cells) > 1]
    for field, label in zip(fields, labels, strict=True):
        if field not in chosen:
            reading.leave_out(f"'{field.key}'", label, field.cells)
    if not chosen:
        raise InputError("the file holds no processing times that can be told from its other values.")
    stems = {re.sub(r"\d+", "", field.key) for field in series if field in chosen}
    if len(matrices) > 1 or len(stems) > 1:
        raise InputError(
            f"both '{chosen[0].key}' and '{chosen[-1].key}' could be the processing times. "
            "A second block, such as setup times, is not supported."
        )
    numbers = [int(number) for field in chosen for number in re.findall(r"\d{1,9}", field.key)[-1:]]
    if numbers != sorted(set(numbers)):
        raise chosen[0].rows[0].error("the numbered rows from here on are out of order, or repeated.")
    return chosen

"""Flow shops from the files that researchers hold. A file that could be read in two ways is refused.

Each layout has a module whose `find` lists the instances that it sees, and nothing for another layout.
"""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from permeda.errors import InputError, unknown
from permeda.problems.files import cells, jsons, keyed, pairs, sized, tables
from permeda.problems.files.cells import Line
from permeda.problems.files.labels import role
from permeda.problems.files.reading import Instance, Reading
from permeda.problems.flowshop import FlowShop


def read_instance(
    path: str | PathLike[str],
    index: int | None = None,
    rows: str | None = None,
    machines: list[str] | None = None,
) -> FlowShop:
    """The flow shop in a file. `permeda.load` describes the arguments."""
    if rows not in (None, "jobs", "machines"):
        raise unknown("value of rows", rows, ("jobs", "machines"))
    file = Path(path).expanduser()
    try:
        found = _instances(file)
        choice = f"--index (index= in Python, or as in {file.name}[0]), from 0 to {len(found) - 1}"
        if not found:
            raise InputError("the file holds no processing times.")
        if index is None and len(found) > 1:
            raise InputError(f"the file holds {len(found)} instances. Choose one with {choice}.")
        if index is not None and index not in range(len(found)):
            raise InputError(f"there is no instance {index!r}. Give {choice}.")
        stem = cells.unzipped(file).stem
        return found[int(index or 0)](Reading(f"{stem}[{index}]" if len(found) > 1 else stem, rows, machines))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def read_frame(frame: Any) -> FlowShop:
    """The flow shop in a pandas DataFrame with a row per job. Errors count its header as line 1."""
    if frame.index.nlevels > 1:
        frame = frame.reset_index()
    labels = list(frame.columns)
    if labels == list(range(len(labels))):
        labels = [""] * len(labels)
    indexed = frame.index.name is not None or frame.index.dtype.kind not in "iu"
    if indexed:
        heading = str(frame.index.name)
        labels.insert(0, heading if role(heading).endswith(" heading") else "Job")
    header = Line(1, [str(label).strip() for label in labels])
    body = cells.lines_of(enumerate(frame.itertuples(index=indexed, name=None), 2))
    return tables.read_table(header, body, Reading(rows="jobs"))


def _instances(file: Path) -> list[Instance]:
    data = cells.read_bytes(file)
    suffix = cells.unzipped(file).suffix.lower()
    if suffix in (".xls", ".ods"):
        raise InputError("save this workbook as .xlsx or CSV.")
    if suffix in (".xlsx", ".xlsm"):
        return [instance for sheet in cells.workbook(data) for instance in _in_sheet(sheet)]
    text = cells.decode(data)
    return jsons.find(text) or keyed.find(text) or _in_sheet(cells.split_text(text))


def _in_sheet(sheet: list[Line]) -> list[Instance]:
    if any(line.numbers for line in sheet):
        return sized.find(sheet) or pairs.find(sheet) or [partial(tables.read_sheet, sheet)]
    for line in sheet:
        if sum(bool(cells.is_clock(cell)) for cell in line.cells) > 1:
            raise line.error(cells.CLOCK_TIMES)
    return []

"""Flow shops from the files that researchers hold. A file that could be read in two ways is refused."""

from os import PathLike
from pathlib import Path
from typing import Any

from permeda.errors import InputError, unknown
from permeda.problems.files.cells import Line, read_sheets
from permeda.problems.files.sized import read_sized, split_sized
from permeda.problems.files.tables import read_table
from permeda.problems.flowshop import FlowShop


def read_instance(
    path: str | PathLike[str],
    index: int | None = None,
    rows: str | None = None,
    machines: list[str] | None = None,
) -> FlowShop:
    """Read a Taillard, OR-Library, VRF, "n m" matrix, CSV or Excel file.

    Args:
        path: The file.
        index: Which instance or sheet, from 0, if the file holds several.
        rows: "jobs" or "machines", for a file that does not say which its rows are.
    """
    if rows not in (None, "jobs", "machines"):
        raise unknown("value of rows", rows, ("jobs", "machines"))
    file = Path(path).expanduser()
    try:
        shop = _read(file, index, rows)
        if machines is None:
            return shop
        for label in set(machines) - set(shop.machine_names):
            raise unknown("machine", label, shop.machine_names)
        places = [shop.machine_names.index(label) for label in machines]
        return FlowShop(shop.times[:, places], shop.name, shop.job_names, machines)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def read_frame(frame: Any) -> FlowShop:
    """The flow shop in a pandas DataFrame with a row per job."""
    frame = frame.reset_index() if frame.index.name else frame
    rows = [frame.columns, *frame.itertuples(index=False)]
    return read_table([Line(number, list(map(str, row))) for number, row in enumerate(rows, 1)], "jobs", "")


def _read(file: Path, index: int | None, rows: str | None) -> FlowShop:
    found: list[tuple[list[Line], bool]] = []
    for sheet in read_sheets(file):
        if any(line.numbers for line in sheet):
            found += [(block, True) for block in split_sized(sheet)] or [(sheet, False)]
    if not found:
        raise InputError("the file holds no processing times.")
    choice = f"--index (index= in Python, or as in {file.name}[0]), from 0 to {len(found) - 1}"
    if index is None and len(found) > 1:
        raise InputError(f"the file holds {len(found)} instances. Choose one with {choice}.")
    if index is not None and index not in range(len(found)):
        raise InputError(f"there is no instance {index!r}. Give {choice}.")
    lines, sized = found[int(index or 0)]
    name = f"{file.stem}[{index}]" if len(found) > 1 else file.stem
    return (read_sized if sized else read_table)(lines, rows, name)

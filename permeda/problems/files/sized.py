"""Instances under their size, one after another: Taillard's, OR-Library's, VRF and "n m" matrices."""

import re
from dataclasses import dataclass, field
from functools import partial

from permeda.problems.files.cells import Line, is_number
from permeda.problems.files.labels import is_aside, role, unsupported, words
from permeda.problems.files.matrix import Size, read_matrix
from permeda.problems.files.reading import Instance, Reading
from permeda.problems.flowshop import FlowShop

# A stage has no more machines than this, and a firm no more factories, in the public benchmarks.
FEW = 10
_TAILLARD_CELLS = 5
_SIZE_LABEL = re.compile(r"\bjobs\b.*\b(machines|stages)\b", re.I)
_APPENDIX = re.compile(r"due|weight|bound|\b[lu]b\b|optim|best|answer|solution|result|sequence|makespan|seed")
_is_count = re.compile(r"0*[1-9][0-9]{0,17}").fullmatch


@dataclass
class Row:
    """A line of numbers, with the lines of words above it."""

    line: Line
    captions: list[Line] = field(default_factory=list)

    @property
    def caption(self) -> str:
        """The caption that says most about the numbers, or the words on the line itself."""
        own = " ".join(cell for cell in self.line.filled if not is_number(cell))
        texts = [text for text in (own, *(line.text for line in reversed(self.captions))) if text]
        return max(texts, key=lambda text: (bool(unsupported(text)), _is_appendix(text)), default="")

    @property
    def labels_size(self) -> bool:
        """Whether a caption such as "jobs machines" stands above. "20 jobs on 5 machines" is only a title."""
        caption = self.captions[-1].text if self.captions and not self.captions[-1].comment else ""
        return bool(_SIZE_LABEL.search(caption)) and not re.search(r"\d", caption)


def find(sheet: list[Line]) -> list[Instance]:
    rows = _size_first(_rows(sheet))
    stacked = (
        len(rows) > 2
        and _is_stacked(rows[0], rows[1])
        and len(rows[2].line.filled) + len(rows[-1].line.filled) > 2
    )
    if len(rows) < 2 or not (stacked or _opens_with_size(rows)):
        return []
    if stacked:
        rows = _unstack(rows)
    starts, at = [], 0
    while at < len(rows):
        starts.append(at)
        end = at + 1 + _size(rows[at]).height(rows[at + 1].line)
        at = next((later for later in range(end, len(rows) - 1) if _opens_next(rows, later, end)), len(rows))
    ends = [*starts[1:], len(rows)]
    return [partial(_read, rows[start:end]) for start, end in zip(starts, ends, strict=True)]


def _read(rows: list[Row], reading: Reading) -> FlowShop:
    head, *below = rows
    size = _size(head)
    _refuse_other_shops(head, below)
    height = size.height(below[0].line)
    taillard = len(head.line.numbers) == _TAILLARD_CELLS
    if len(head.line.numbers) > 2:
        extra = "the seed and bounds" if taillard else "the numbers after the size"
        reading.leave_out(f"{extra} on line {head.line.number}", head.caption if head.labels_size else "")
    if is_aside(below[0].caption) and unsupported(below[0].caption):
        raise below[0].line.error(f"these are {unsupported(below[0].caption)}, which are not supported.")
    _leave_out_appendix(below[height:], size, reading)
    stated = "machines" if taillard and size.n == size.m else None
    return read_matrix(size, [row.line for row in below[:height]], reading, stated)


def _rows(sheet: list[Line]) -> list[Row]:
    rows: list[Row] = []
    captions: list[Line] = []
    for line in sheet:
        is_entry = len(line.filled) == 2 and line.numbers and rows and _is_appendix(line.filled[0])
        if is_entry or 2 * len(line.numbers) + bool(is_number(line.filled[0])) > len(line.filled):
            rows.append(Row(line, captions))
            captions = []
        else:
            captions.append(line)
    return rows


def _is_size(line: Line) -> bool:
    numbers = line.numbers
    return (
        2 <= len(numbers) <= _TAILLARD_CELLS
        and all(map(_is_count, numbers[:2]))
        and "".join(numbers).isdigit()
    )


def _size(row: Row) -> Size:
    n, m = map(int, row.line.numbers[:2])
    return Size(n, m, row.line, row.labels_size or len(row.line.numbers) == _TAILLARD_CELLS)


def _fits(size: Row, body: list[Row]) -> bool:
    return sorted(_size(size)[:2]) == sorted((len(body), len(body[0].line.filled)))


def _size_first(rows: list[Row]) -> list[Row]:
    """The rows, with a size that follows the times moved above them."""
    if len(rows) < 2 or not _is_size(rows[-1].line) or not _fits(rows[-1], rows[:-1]):
        return rows
    stands_out = rows[-1].labels_size or len(rows[-1].line.filled) != len(rows[0].line.filled)
    return [rows[-1], *rows[:-1]] if stands_out else rows


def _is_stacked(first: Row, second: Row) -> bool:
    """Whether two lines hold a count each."""
    return all(
        row.line.numbers == row.line.filled[:1] and _is_count(row.line.filled[0]) for row in (first, second)
    )


def _unstack(rows: list[Row]) -> list[Row]:
    """The rows, with each size that takes two lines on one."""
    joined, at = [], 0
    while at < len(rows):
        row = rows[at]
        if (
            at + 2 < len(rows)
            and _is_stacked(row, rows[at + 1])
            and (at == 0 or not _is_appendix(row.caption))
        ):
            counts = [row.line.filled[0], rows[at + 1].line.filled[0]]
            # Two lines have no usual order. If the rows are as many as the larger count, they are the jobs.
            first, second = map(int, counts)
            if len(rows[at + 2].line.filled) == first < second <= len(rows) - at - 2:
                counts.reverse()
            row = Row(Line(row.line.number, counts), row.captions)
            at += 1
        joined.append(row)
        at += 1
    return joined


def _opens_with_size(rows: list[Row]) -> bool:
    """Whether the first line of numbers is a size, and not the first row of a table."""
    first, second = rows[0].line, rows[1].line
    if not _is_size(first) or (second.cells[0] and not first.cells[0]):
        return False
    if rows[1].captions and not is_number(second.filled[0]):  # a table with a header and names
        return False
    size, width = _size(rows[0]), len(first.filled)
    if len(first.numbers) < width:  # a name beside the size
        fitting = len(second.numbers) == len(second.filled) in size.widths()
        return fitting and len(rows) > size.height(second) and role(first.filled[0]) != "job heading"
    if "" in first.cells[first.cells.index(first.filled[0]) :][:width]:
        return False
    if rows[0].labels_size or (width == _TAILLARD_CELLS and len(first.filled[2]) > 7):
        return True
    if width == 2 and len(second.filled) != 2:
        return not any(
            len(line.filled) == len(second.filled) > 2 for line in rows[0].captions if role(line.filled[0])
        )
    if rows[0].captions and len(rows[0].captions[-1].filled) == width:
        return False
    fits = _fits(rows[0], rows[1:])
    if width != len(second.filled):
        return fits or (len(second.filled) in size.widths() and len(rows) > size.height(second))
    if fits and width == 2:
        return True
    if fits or (width == size.m == 2 and size.n > 2):
        raise first.error(
            "this could be the size or the first row of times. Check it, or add a header of machine names."
        )
    return False


def _opens_next(rows: list[Row], at: int, end_of_times: int) -> bool:
    """Whether another instance starts at a row, below the times of the one before."""
    row, first = rows[at], rows[at + 1].line
    if not _is_size(row.line) or len(row.line.numbers) != len(rows[0].line.numbers):
        return False
    if not row.labels_size and (unsupported(row.caption) or is_aside(row.caption)):
        return False
    if at == end_of_times:
        return not _is_appendix(row.caption) or len(first.filled) in _size(row).widths()
    is_set_off = (
        row.captions
        or row.line.number > rows[at - 1].line.number + 1
        or len(first.filled) != len(row.line.filled)
    )
    return bool(is_set_off) and len(first.filled) in _size(row).widths()


def _is_appendix(caption: str) -> bool:
    return is_aside(caption) or bool(_APPENDIX.search(words(caption)))


def _refuse_other_shops(head: Row, below: list[Row]) -> None:
    """Distributed and hybrid shops differ from ours by a few small counts after the size."""
    size, first = _size(head), below[0].line
    counts = [int(cell) for cell in first.filled if _is_count(cell) and int(cell) <= FEW]
    if len(head.line.numbers) == 3 and 1 < int(head.line.numbers[2][:18]) <= FEW and not head.labels_size:
        raise head.line.error("the third number may count factories. Several factories are not supported.")
    if len(counts) != len(first.filled) or len(below) < 2 or min(size.n, size.m) == 1:
        return
    if len(counts) == 1:
        raise first.error("this number seems to count factories. Several factories are not supported.")
    width = len(below[1].line.filled)
    one_too_many = len(below) == size.height(below[1].line) + 1 and not below[-1].caption
    if len(counts) == size.m and (width in (size.n, 2 * size.m, sum(counts)) and width != size.m):
        raise first.error("these seem to be parallel machines at each stage. A hybrid shop is not supported.")
    if len(counts) == size.m and one_too_many:
        raise below[-1].line.error(
            f"there are more rows than the size on line {size.line.number} allows. If line {first.number} "
            "counts parallel machines at each stage, this is a hybrid shop, which is not supported."
        )


def _leave_out_appendix(rows: list[Row], size: Size, reading: Reading) -> None:
    """Below the times, only blocks under a caption that says what they are may follow."""
    blocks: list[list[Row]] = []
    for row in rows:
        if unsupported(row.caption) or _is_appendix(row.caption):
            blocks.append([])
        elif not blocks:
            raise row.line.error(
                f"there are more rows than the size on line {size.line.number} allows. "
                "A second block, such as setup times, is not supported."
            )
        blocks[-1].append(row)
    for block in blocks:
        caption = block[0].caption
        what = f"the block '{caption[:40]}' at line {block[0].line.number}"
        if words(caption) == "reldue":  # Each row is a release date, or -1 for none, then a due date.
            dates = ["0" if row.line.filled[0] == "-1" else row.line.filled[0] for row in block]
            reading.leave_out(what, "release dates", dates)
        else:
            reading.leave_out(what, caption, [cell for row in block for cell in row.line.numbers])

"""A file as numbered lines of cells, and a cell as a processing time."""

import csv
import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from charset_normalizer import from_bytes

from permeda.errors import InputError

MAX_BYTES = 64 * 2**20
MAX_CELLS = 11_000_000
CLOCK_TIMES = "times such as h:mm:ss are not read. Write them as plain numbers of one unit, such as minutes."

is_number = re.compile(r"[-+\N{MINUS SIGN}]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?").fullmatch
is_missing = re.compile(r"|[-?.]+|n/?a|nan|null|none|-?inf(inity)?|#\S+[!?]|#n/a", re.I).fullmatch
is_clock = re.compile(r"(\d+ days?,? )?\d+:\d\d(:\d\d([.,]\d+)?)?").fullmatch
is_date = re.compile(
    r"(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d\d?[-. ]+[^\W\d]{3,9}[-. ]+\d{2,4}|\d{4}年.*)([ T]\d.*)?"
).fullmatch
is_comment = re.compile(r"\s*(#(?![\d,;\t]|N/A|[A-Z/0]+[!?])|//|%|```|sep=.$)").match
_JOINED_NUMBERS = re.compile(r"\d[\s,;|]+[-.]?\d")


@dataclass(frozen=True)
class Line:
    """The cells of one line, and its number in the file. A comment is one cell."""

    number: int
    cells: list[str]
    comment: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def numbers(self) -> list[str]:
        return [cell for cell in self.cells if is_number(cell)]

    def times(self) -> list[float]:
        """The values from the first to the last: an empty cell between them is a missing time."""
        filled = [place for place, cell in enumerate(self.cells) if cell]
        return [parse_time(cell, self.number) for cell in self.cells[filled[0] : filled[-1] + 1]]

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.number}: {cause}")


def as_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))


def parse_time(cell: str, line: int) -> float:
    """The processing time in a cell of the given line."""
    if not is_number(cell):
        if is_clock(cell):
            raise InputError(f"line {line}: {CLOCK_TIMES}")
        cause = f"'{cell[:40]}' is not a number" if cell else "a processing time is missing"
        raise InputError(f"line {line}: {cause}.")
    time = as_number(cell)
    if not 0 <= time < float("inf"):
        raise InputError(f"line {line}: the time {cell[:40]} is {'negative' if time < 0 else 'too large'}.")
    return time


def counts_up(cells: list[str]) -> bool:
    """Whether the cells read 0, 1, 2, ... or 1, 2, 3, ..."""
    values = [as_number(cell) if is_number(cell) else -1 for cell in cells]
    return any(values == list(range(first, first + len(cells))) for first in (0, 1))


def unzipped(file: Path) -> Path:
    """The file's name without a final .gz."""
    return file.with_suffix("") if file.suffix.lower() == ".gz" else file


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") if unzipped(file) == file else gzip.open(file) as stream:
            data = stream.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip file cannot be read: {error}.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    return data


def workbook(data: bytes) -> list[list[Line]]:
    """The non-empty lines of each sheet."""
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some writers state too small a range.
        sheets = [lines_of(enumerate(sheet.values, 1)) for sheet in book.worksheets]
    except Exception as error:  # A damaged workbook fails in the zip, XML or cell layer.
        raise InputError(f"the workbook cannot be read: {error}") from None
    for lines in sheets:
        refuse_thousands(lines, ",")
    return sheets


def decode(data: bytes) -> str:
    text = from_bytes(data, cp_isolation=["ascii", "utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise InputError("this is not plain text. Save it as UTF-8 text, or as .xlsx.")
    return io.StringIO(str(text), newline=None).read()


def split_text(text: str) -> list[Line]:
    """The non-empty lines of a text, split at the separator that fits it best."""
    source = list(io.StringIO(text))
    comments = [Line(at, [line.strip()], True) for at, line in enumerate(source, 1) if is_comment(line)]
    source = ["" if is_comment(line) else line for line in source]
    sample = [line[:400] for line in source if line.strip()][:200]
    separator = min(
        "\t;|, ", key=lambda candidate: _misfit(lines_of(_split(sample, candidate, strict=False)))
    )
    lines = lines_of(_split(source, separator, strict=True))
    refuse_thousands(lines, ",." if separator == ";" else ",")
    return sorted(lines + comments, key=lambda line: line.number)


def _split(source: list[str], separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        yield from enumerate((re.sub(r"\s(#\s|//).*", "", line).split() for line in source), 1)
        return
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            # A size line such as "20 5" keeps its spaces above rows that use another separator.
            yield (
                number,
                cells[0].split() if len(cells) == 1 and re.fullmatch(r"\d+ \d+", cells[0]) else cells,
            )
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(f"line {number}: {error}.") from None


def _misfit(lines: list[Line]) -> tuple[int, int]:
    """The right separator leaves no numbers joined, and splits the most lines."""
    joined = (_JOINED_NUMBERS.findall(cell) for line in lines for cell in line.cells if not is_number(cell))
    split = [line for line in lines if line.numbers and len(line.cells) > 1]
    return sum(map(len, joined)), -len(split)


def lines_of(rows: Iterable[tuple[int, Iterable[object]]]) -> list[Line]:
    """Numbered rows of any values as lines of text cells, without empty rows and rules."""
    lines, count = [], 0
    for number, row in rows:
        cells = ["" if cell is None else unicodedata.normalize("NFC", str(cell)).strip() for cell in row]
        if (count := count + len(cells)) > MAX_CELLS:
            raise InputError(f"there are more cells than the limit of {MAX_CELLS:,}.")
        if any(cell.strip("-=+:_") for cell in cells):
            lines.append(Line(number, cells))
    return lines


def refuse_thousands(lines: list[Line], marks: str) -> None:
    """1,234 is a decimal only beside a number, such as 1,5, that cannot be grouped thousands."""
    for mark in marks:
        marked = [(line, cell) for line in lines for cell in line.numbers if mark in cell]
        if marked and all(re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell) for _, cell in marked):
            line, cell = marked[0]
            raise line.error(
                f"'{cell}' could be a decimal or thousands. Write {cell.replace(mark, '')} for thousands, "
                f"or {cell}0 for a decimal."
            )

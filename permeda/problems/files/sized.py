"""Instances under a line that gives their size: Taillard's, OR-Library and VRF pairs, "n m" matrices."""

import re

import numpy as np

from permeda.problems.files.cells import Line, agreed_rows, counts_up, is_number, parse_time, unknown_rows
from permeda.problems.flowshop import FlowShop

_SIZE_LABEL = re.compile(r"\bjobs\b.*\bmachines\b", re.I)
_APPENDIX = re.compile(r"due|weight|release|bound|optim|best", re.I)


def split_sized(sheet: list[Line]) -> list[list[Line]]:
    """Each instance as its caption, size line and rows; nothing if the sheet is a plain table."""
    captions, data = [], []
    caption = Line(0, [])
    for line in sheet:
        if 2 * len(line.numbers) + bool(is_number(line.filled[0])) > len(line.filled):
            captions.append(caption)
            data.append(line)
            caption = Line(0, [])
        else:
            caption = line
    if len(data) < 2 or not _opens_with_size(captions[0], data):
        return []
    blocks, at, in_appendix = [], 0, False
    while at < len(data):
        if _size(data[at]) and len(data[at].filled) == len(data[0].filled) and at + 1 < len(data):
            end = at + 1 + _height(data[at], data[at + 1])
            blocks.append([captions[at], *data[at:end]])
            at, in_appendix = end, False
        elif in_appendix := in_appendix or bool(_APPENDIX.search(" ".join(captions[at].cells))):
            at += 1
        else:
            size = blocks[-1][1]
            raise data[at].error(f"there are more rows than the size on line {size.number} allows.")
    return blocks


def read_sized(block: list[Line], rows: str | None, name: str) -> FlowShop:
    """The flow shop in one block of `split_sized`."""
    caption, size, *body = block
    n, m = map(int, size.filled[:2])
    times = [[parse_time(cell, line.number) for cell in _trimmed(line)] for line in body]
    paired = len(times[0]) == 2 * m and (len(body) == n or 2 * m != n)
    numbered = len(times[0]) == m + 1 and len(body) == n > 2 and counts_up([line.filled[0] for line in body])
    height = n if paired or numbered else _height(size, body[0])
    width = 2 * m if paired else m + 1 if numbered else n + m - height
    for line, row in zip(body, times, strict=True):
        if len(row) != width:
            raise line.error(
                f"found {len(row)} values, but the size on line {size.number} calls for {width}."
            )
    if len(body) != height:
        raise size.error(f"this size calls for {height} rows, but {len(body)} follow.")
    matrix = np.array(times)
    if paired:
        for line in body:
            if not counts_up(line.filled[::2]):
                raise line.error("the machines are not listed in order, so this is not a flow shop.")
        matrix, rows = matrix[:, 1::2], agreed_rows("jobs", rows)
    elif numbered:
        matrix, rows = matrix[:, 1:], agreed_rows("jobs", rows)
    elif len(size.filled) == 5 or (n != m and _SIZE_LABEL.search(" ".join(caption.cells))):
        rows = agreed_rows("machines" if height == m else "jobs", rows)
    elif rows is None:
        if n <= m and matrix.size > 1:
            raise unknown_rows(height, width)
        rows = "jobs" if height == n else "machines"
    return FlowShop(matrix if rows == "jobs" else matrix.T, name=name)


def _size(line: Line) -> tuple[int, int] | None:
    cells = line.filled
    if 2 <= len(cells) <= 5 and all(re.fullmatch(r"[0-9]{1,18}", cell) for cell in cells):
        n, m = map(int, cells[:2])
        return (n, m) if n and m else None
    return None


def _height(size: Line, first: Line) -> int:
    """The rows that the size calls for, given the first of them."""
    n, m = map(int, size.filled[:2])
    width = len(first.filled)
    if width == 2 * m and m > 1 and counts_up(first.filled[::2]):
        return n
    if width == n:
        return m
    return n if min(abs(width - m), abs(width - 2 * m)) <= abs(width - n) else m


def _opens_with_size(caption: Line, data: list[Line]) -> bool:
    first, size = data[0], _size(data[0])
    if size is None or "" in _trimmed(first) or (data[1].cells[0] and not first.cells[0]):
        return False
    width = len(first.filled)
    if _SIZE_LABEL.search(" ".join(caption.cells)) or (width == 5 and len(first.filled[2]) > 7):
        return True
    if width == 2 and len(_trimmed(data[1])) != 2:
        return True
    if len(caption.filled) == width:
        return False
    fits = sorted(size) == sorted((len(data) - 1, len(data[1].filled)))
    if fits and (width == 2 or width != len(data[1].filled)):
        return True
    if fits or (width == size[1] == 2 and size[0] > 2):
        raise first.error(
            "this could be the size or the first row of times. Check it, or add a header of machine names."
        )
    return False


def _trimmed(line: Line) -> list[str]:
    """The cells from the first value to the last: an empty one between them is a missing time."""
    filled = [place for place, cell in enumerate(line.cells) if cell]
    return line.cells[filled[0] : filled[-1] + 1]

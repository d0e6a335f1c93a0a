"""Where a table lies in its sheet, among titles, notes, side tables and further blocks."""

import re
from collections import Counter
from itertools import pairwise

from permeda.problems.files.cells import Line, counts_up, is_missing, is_number
from permeda.problems.files.columns import SURELY_COUNTING
from permeda.problems.files.labels import is_aside, is_unit, role, unsupported
from permeda.problems.files.reading import Reading


def find_table(sheet: list[Line], reading: Reading) -> tuple[Line | None, list[Line]]:
    """The header, if any, and the rows below it."""
    comments = [line for line in sheet if line.comment]
    lines = _without_second_block(sheet, reading)
    lines = _without_side_table([line for line in lines if not line.comment], reading)
    header, body = _split_header(lines)
    top = header or body[0]
    for line in lines[: lines.index(top)]:
        if line.numbers:
            reading.leave_out(f"line {line.number}", line.filled[0], line.numbers)
        elif is_aside(line.text) or any(role(cell) == "setup times" for cell in line.filled):
            reading.leave_out(f"the title on line {line.number}", line.text)
    for line in comments:
        if line.number > top.number and re.search(r"\d\W+\d", line.text):
            reading.leave_out(f"line {line.number} (a comment)")
    while body and _is_note(body[-1]):
        reading.leave_out(f"line {body.pop().number} (a note)")
    if header is None:
        _refuse_equal_blocks(body)
    for line in body:
        if header and line.filled[1:] == header.filled[1:] and not line.numbers:
            raise line.error("the header is repeated. A second block, such as setup times, is not supported.")
    return header, body


def _is_note(line: Line) -> bool:
    """Whether a line is a remark, and not a job whose times are missing."""
    is_sentence = ":" in line.text or len(line.text.split()) > 3
    return not line.numbers and len(line.filled) == 1 and (is_sentence or is_aside(line.text))


def _without_second_block(sheet: list[Line], reading: Reading) -> list[Line]:
    """The lines above a heading such as "Setup times" that follows the times."""
    first = next(at for at, line in enumerate(sheet) if len(line.numbers) > 1 or line is sheet[-1])
    for at in range(first + 1, len(sheet)):
        heading = sheet[at]
        if heading.numbers or not (unsupported(heading.text) or is_aside(heading.text)):
            continue
        if len(heading.filled) > 1 and any(role(cell).endswith("heading") for cell in heading.filled):
            continue  # the table's own header, below a title with numbers
        below = [line for line in sheet[at:] if line.numbers]
        if below:
            what = f"the block '{heading.text[:40]}' at line {heading.number}"
            reading.leave_out(what, heading.text, [cell for line in below for cell in line.numbers])
            if not unsupported(heading.text) and len(below[0].filled) == len(sheet[first].filled):
                raise heading.error(
                    "the rows below could be more jobs or a second block. Remove one or the other."
                )
            return sheet[:at]
    return sheet


def _refuse_equal_blocks(body: list[Line]) -> None:
    """Without names, nothing shows that a block as tall as the first holds more jobs."""
    starts = [at for at in range(1, len(body)) if body[at].number > body[at - 1].number + 1]
    heights = {end - start for start, end in pairwise([0, *starts, len(body)])}
    if starts and len(heights) == 1 and starts[0] > 1 and all(line.numbers == line.filled for line in body):
        raise body[starts[0]].error(
            "a second block of the same size starts here. Setup times are not supported, and several "
            "instances need a size line each. If the rows belong together, close the gap."
        )


def _without_side_table(lines: list[Line], reading: Reading) -> list[Line]:
    """The lines up to an empty column, if what follows it repeats their labels or has rows of its own."""
    used = {place for line in lines if line.numbers for place, cell in enumerate(line.cells) if cell}
    for gap in sorted(place + 1 for place in used if place + 1 not in used and place < max(used)):
        left = [Line(line.number, line.cells[:gap]) for line in lines]
        right = [Line(line.number, line.cells[gap:]) for line in lines]
        if sum(len(line.numbers) > 1 for line in left) < 2:
            continue
        labels = [
            {cell for line in side for cell in line.filled if not is_number(cell)} for side in (left, right)
        ]
        unmatched = sum(bool(a.numbers) != bool(b.numbers) for a, b in zip(left, right, strict=True))
        if labels[0] & labels[1] or (unmatched > 1 and "machine" not in map(role, labels[1])):
            label = max(sorted(labels[1]), key=unsupported, default="")
            reading.leave_out(f"the side table after column {gap}", label)
            return [line for line in left if line.filled]
    return lines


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

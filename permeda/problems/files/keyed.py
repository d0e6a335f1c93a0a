"""Text of `key = values`: plain, MiniZinc (.dzn) or AMPL."""

import re
from collections.abc import Iterator
from functools import partial

from permeda.problems.files.cells import Line, is_comment
from permeda.problems.files.fields import Field, counted, read_fields
from permeda.problems.files.labels import role
from permeda.problems.files.reading import Instance

_ASSIGNED = re.compile(r"\s*(?:param\s+|int\s*:\s*)?([^\W\d][^=:]{0,80}?)\s*(?::=|=|:)(.*)")
_CAPTIONED = re.compile(r"\s*([^\W\d].{0,80}?)(\s+[-\d].*|)")
_KEYED_ROW = re.compile(r"\s*[^\W\d][\w \[\]]{0,40}[=:]\s*\[?[\d.]+[,;\s]+\d")
_MODELLING = re.compile(r"^[ \t]*param\s+\w+.*:|^[ \t]*\w+\s*=\s*(\[\s*[|\[]|array2d)", re.M)
_AMPL_COLUMNS = re.compile(r"(param\s+\w+)\s*(?:\(tr\))?\s*:(?!=)[^:;]*:=([^;]*)")


def find(text: str) -> list[Instance]:
    is_model = bool(_MODELLING.search(text))
    if not is_model and not _has_keys(text[:10_000]):
        return []
    plain = _AMPL_COLUMNS.sub(_without_indices, text)
    for found in re.finditer(r"param\s+(\w+)\s*:=\s*[^\s;]+\s+[^\s;]", plain):
        if role(found[1]) == "times":
            line = Line(plain.count("\n", 0, found.start()) + 1, [])
            raise line.error("AMPL data is read only as a table, as in 'param p : 1 2 3 := ...'.")
    return [partial(read_fields, [field for field in _fields(plain) if field.rows])]


def _has_keys(opening: str) -> bool:
    """Whether keys give both counts or most rows, and no header shows this to be a table."""
    fields = _fields(opening)
    if any(_is_header(field.key) for field in fields):
        return False
    kinds = {counted(field.key) for field in fields if len(field.cells) == 1 and field.rows[0].numbers}
    lines = [line for line in opening.split("\n") if line.strip() and not is_comment(line)]
    keyed_rows = sum(bool(_KEYED_ROW.match(line)) for line in lines)
    return {"jobs", "machines"} <= kinds or (keyed_rows > 1 and 2 * keyed_rows > len(lines))


def _is_header(text: str) -> bool:
    labels = re.split(r"[,;|\s]+", text)
    if len(labels) < 3 or counted(text):
        return False
    return "," in text or role(labels[0]).endswith("heading") or role(labels[-1]) == "machine"


def _without_indices(table: re.Match[str]) -> str:
    """An AMPL table as a plain entry, on as many lines."""
    above = table[0].removesuffix(table[2]).count("\n")
    return f"{table[1]} =" + "\n" * above + re.sub(r"(?m)^[ \t]*\S+", "", table[2])


def _fields(text: str) -> list[Field]:
    fields = [Field("times", [])]
    for number, statement in _statements(text):
        entry = _ASSIGNED.fullmatch(statement) or _CAPTIONED.fullmatch(statement)
        if entry:
            fields.append(Field(entry[1], []))
            statement = entry[2]
        elif counted(fields[-1].key) and len(fields[-1].cells) == 1:
            fields.append(Field("times", []))  # rows directly below the size
        for row in re.split(r"[|\]]", statement):
            cells = re.split(r"\s*,\s*|\s+", row.strip(" \t,[{}()"))
            cells = [cell.strip("\"'") for cell in cells]
            if any(cells):
                fields[-1].rows.append(Line(number, cells))
    return fields


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each line without its comment, and in parts where it holds several entries."""
    for number, line in enumerate(text.split("\n"), 1):
        if is_comment(line):
            continue
        line = re.sub(r"\s(#|%|//).*|/\*.*?\*/|array2d\([^\[]*|^\s*-\s+(?=\[)", "", line)
        line = re.sub(r"(?i)\b(\d+) (jobs|machines)\b(?!\s*[=:])[, x]*", r"\2=\1;", line)
        for statement in re.split(r";(?!\s*\d)|(?<=\d)[, \t]+(?=[^\W\d]\w*\s*[=:])", line):
            if statement.strip():
                yield number, statement.replace(";", ",").rstrip()

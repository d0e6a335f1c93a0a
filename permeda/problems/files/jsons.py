"""JSON: a matrix, an object that holds one, or a record for each job or operation."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from permeda.errors import InputError
from permeda.problems.files.cells import Line, is_comment
from permeda.problems.files.fields import Field, counted, read_fields
from permeda.problems.files.labels import is_aside, role, unsupported
from permeda.problems.files.reading import Instance, Reading, numbered
from permeda.problems.files.tables import read_table
from permeda.problems.flowshop import FlowShop


def find(text: str) -> list[Instance]:
    text = "\n".join("" if is_comment(line) else line for line in text.split("\n"))
    if not re.match(r'\s*(\{\s*["}]|\[\s*[\[{])', text):
        return []
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid JSON: {error}.") from None
    if isinstance(content, dict) and _is_records(content.get("instances")):
        content = content["instances"]
    if isinstance(content, dict) and _is_by_name(content):
        content = [{"": name, **record} for name, record in content.items()]
    if _is_records(content) and all(any(map(_is_matrix, record.values())) for record in content):
        return [partial(_read, record) for record in content]
    return [partial(_read, content if isinstance(content, dict) else {"times": content})]


def _read(content: dict[str, Any], reading: Reading) -> FlowShop:
    """Errors count the rows of a list as its lines."""
    tables = [key for key, value in content.items() if _is_records(value) and counted(key) != "machines"]
    if not tables:
        return read_fields([field for field in _fields(content) if field.rows], reading)
    names = content.get("machines")
    for field in _fields({key: value for key, value in content.items() if key != tables[0]}):
        if not counted(field.key) or (len(field.cells) > 1 and any(row.numbers for row in field.rows)):
            label = "parallel machines" if counted(field.key) == "machines" else field.key
            reading.leave_out(f"'{field.key}'", label, field.cells)
    records = [dict(_columns(record, names)) for record in _unnested(content[tables[0]])]
    labels = list(dict.fromkeys(label for record in records for label in record))
    body = [Line(at, [_cell(record.get(label)) for label in labels]) for at, record in enumerate(records, 1)]
    return read_table(Line(0, labels), [line for line in body if line.filled], reading)


def _unnested(records: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The records, with a job that lists its operations as a record for each."""
    for number, record in enumerate(records, 1):
        key = next((key for key, value in record.items() if _is_records(value)), None)
        if key is None:
            yield record
            continue
        rest = {label: value for label, value in record.items() if label != key}
        named = next((label for label in rest if role(label) in ("heading", "job heading")), "")
        job = rest.pop(named, f"J{number}")
        yield from ({"Job": job, **rest, **operation} for operation in record[key])


def _columns(record: dict[str, Any], names: Any) -> Iterator[tuple[str, Any]]:
    """A record's values by label, with its times spread over a column for each machine."""
    for key, value in record.items():
        if isinstance(value, list | dict) and (is_aside(key) or unsupported(key)):
            yield key, json.dumps(value)
        elif isinstance(value, dict):
            yield from value.items()
        elif isinstance(value, list) and role(key) == "times":
            fitting = isinstance(names, list) and len(names) == len(value)
            yield from zip(map(_cell, names if fitting else numbered(len(value))), value, strict=True)
        elif isinstance(value, list):
            raise InputError(f"the list '{key}' may not be processing times. If it is, call it 'times'.")
        else:
            names_job = key == "name" and not {"id", "Job"} & set(record)
            yield "Job" if names_job else key, value


def _fields(content: dict[str, Any]) -> Iterator[Field]:
    for key, value in content.items():
        if isinstance(value, dict) and not (is_aside(key) or unsupported(key)):
            yield from _fields(value)
            continue
        rows = value if _is_matrix(value) else [value if isinstance(value, list) else [value]]
        lines = [Line(at, list(map(_cell, row))) for at, row in enumerate(rows, 1)]
        if len(lines) > 1 and not all(line.filled for line in lines):
            raise InputError(f"'{key}' has an empty row.")
        yield Field(key, [line for line in lines if line.filled])


def _cell(value: Any) -> str:
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _is_by_name(content: dict[str, Any]) -> bool:
    """Whether an object holds records with the same keys, as pandas writes a table."""
    records = list(content.values())
    return len(records) > 1 and _is_records(records) and all(list(r) == list(records[0]) for r in records)


def _is_matrix(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)

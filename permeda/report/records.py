"""What a chapter wrote and found, as records/NAME.json, for the summary chapters and the paper."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from permeda.errors import InputError
from permeda.sharing import patiently

Record = dict[str, Any]


def read_records(out: Path, chapters: Iterable[str] | None = None) -> dict[str, Record]:
    """The records under `out`, by chapter: all of them by name, or those of `chapters` in that order."""
    paths = sorted((out / "records").glob("*.json"))
    found = {path.stem: json.loads(patiently(path.read_bytes)) for path in paths}
    return found if chapters is None else {name: found[name] for name in chapters if name in found}


def rows(frame: pd.DataFrame) -> list[Record]:
    return json.loads(frame.to_json(orient="records"))


def collect(records: dict[str, Record], part: str, columns: list[str]) -> pd.DataFrame:
    """One part of every replication, each row with its `table`, `id`, `page` and `label`."""
    found = [
        {"table": entry["table"], "id": id, "page": page, "label": f"table-{id}", **row}
        for page, record in records.items()
        for id, entry in record["replications"].items()
        for row in entry[part]
    ]
    return pd.DataFrame(found, columns=["table", "id", "page", "label", *columns])


def check_id(id: str) -> str:
    """An id names files, MyST labels and LaTeX labels, so it must be safe as all three."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}", id):
        raise InputError(f"'{id}' cannot be an id. Use letters, digits, hyphens and underscores.")
    return id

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
    loaded = {path.stem: json.loads(patiently(path.read_bytes)) for path in paths}
    found = {record.get("page", stem): record for stem, record in loaded.items()}
    return found if chapters is None else {name: found[name] for name in chapters if name in found}


def refuse_clashes(records: dict[str, Record]) -> None:
    owners: dict[str, str] = {}
    for chapter, record in records.items():
        things = [f"{exhibit['kind']} '{exhibit['id']}'" for exhibit in record["exhibits"]]
        things += [f"macro '{name}'" for name in record["macros"]]
        for thing in things + [f"file {file}" for file in record["files"]]:
            if owners.setdefault(thing, chapter) != chapter:
                raise InputError(
                    f"Chapters {owners[thing]} and {chapter} both make the {thing}. Rename one. If a chapter "
                    'is a copy, add `id_prefix = "my-"` to its parameters cell.'
                )


def rows(frame: pd.DataFrame) -> list[Record]:
    return json.loads(frame.to_json(orient="records"))


def check_id(id: str) -> str:
    """An id names files, MyST labels and LaTeX labels, so it must be safe as all three."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}", id):
        raise InputError(f"'{id}' cannot be an id. Use letters, digits, hyphens and underscores.")
    return id

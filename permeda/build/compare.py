"""What changed between two builds: verdicts, and who leads each table."""

import csv
import re
from collections import defaultdict
from pathlib import Path

from permeda.errors import InputError


def compare_builds(before: Path, after: Path) -> str:
    for build in before, after:
        if not (build / "tables").is_dir() and not (build / "claims.csv").is_file():
            raise InputError(f"{build} is not a build: it has neither tables/ nor claims.csv.")
    sections = [
        _changes("Verdicts", verdicts(before), verdicts(after), before, after),
        _changes("Table leaders", leaders(before), leaders(after), before, after),
    ]
    return "\n\n".join(sections)


def verdicts(build: Path) -> dict[str, str]:
    file = build / "claims.csv"
    return {row["id"]: row["verdict"] for row in _rows(file, {"id", "verdict"})} if file.exists() else {}


def leaders(build: Path) -> dict[str, str]:
    """The methods in first place, for each table, objective and instance."""
    first = defaultdict(set)
    for file in sorted(build.glob("tables/*.csv")):
        for row in _rows(file, set()):
            if row.get("metric") == "place" and re.fullmatch(r"1(\.0*)?", row.get("value", "")):
                scope = filter(None, [file.stem, row.get("objective"), row.get("instance")])
                first[", ".join(scope)].add(row.get("algorithm", ""))
    return {scope: " = ".join(sorted(names)) for scope, names in first.items()}


def _rows(file: Path, columns: set[str]) -> list[dict[str, str]]:
    try:
        with file.open(encoding="utf-8-sig", newline="") as text:
            reader = csv.DictReader(text, restval="")
            if missing := columns - set(reader.fieldnames or []):
                raise InputError(f"{file} has no column '{min(missing)}'.")
            return list(reader)
    except (UnicodeError, csv.Error) as error:
        raise InputError(f"{file} is not UTF-8 CSV: {error}") from error


def _changes(title: str, old: dict[str, str], new: dict[str, str], before: Path, after: Path) -> str:
    shared = [key for key in old if key in new]
    changed = [f"  {key}: {old[key]} -> {new[key]}" for key in shared if old[key] != new[key]]
    lines = [f"{title}: {len(changed)} of {len(shared)} changed", *changed]
    for build, count in (before, len(old) - len(shared)), (after, len(new) - len(shared)):
        if count:
            lines.append(f"  ({count} more only in {build})")
    return "\n".join(lines)

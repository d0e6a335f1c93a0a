"""Runs made elsewhere, from a CSV or a plain DataFrame: their values, without orders or histories."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import moocore
import numpy as np
import pandas as pd

from permeda.errors import InputError
from permeda.experiments.grid import COLUMNS, METHOD_COLUMNS, SIZE_COLUMNS
from permeda.methods import method
from permeda.problems.files import cells
from permeda.problems.flowshop import OBJECTIVES
from permeda.problems.taillard import catalogue
from permeda.result import Result

RUN = ["method", "instance", "objective", "seed"]
BUDGET = ["population", "generations"]
VARIANT = ["method_settings", *BUDGET]
NUMBERS = [*BUDGET, "jobs", "machines", "best_known", "evaluations", "seconds"]
EVERY_COLUMN = [*COLUMNS, *METHOD_COLUMNS, *SIZE_COLUMNS]
SYNONYMS = {
    "method": ["algorithm", "algo"],
    "instance": ["problem", "instance_name"],
    "objective": ["objectives"],
    "seed": ["random_seed", "run", "replicate", "replication", "trial"],
    "value": ["objective_value", "best_value", "best", "fitness"],
    "makespan": ["cmax", "c_max"],
    "flow_time": ["flowtime", "total_flow_time", "total_flowtime", "tft"],
    "idle_time": ["idletime", "total_idle_time"],
}
SHAPE = (
    "Runs need the columns method, instance, objective, seed and value. For fronts, give a row for each "
    "point, with a column for each objective in place of value."
)

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame


def read_runs(source: Source | Iterable[Source]) -> pd.DataFrame:
    """The runs in a CSV, a DataFrame or a list of those, with the columns of `permeda.experiment`.

    A row is `method, instance, objective, seed, value`. A front is a row for each point, with a column for
    each objective, or one row with the `front` column of a chapter's per-run CSV. Seeds may be any text.
    Names that the library knows take its spelling, and others stay as they are. What is not given is NaN.
    """
    sources = [source] if isinstance(source, str | os.PathLike | pd.DataFrame) else list(source)
    if not sources:
        return pd.DataFrame(columns=EVERY_COLUMN)
    runs = pd.concat(map(_read, sources), ignore_index=True)
    twice = runs[runs.duplicated([*RUN, *VARIANT])]
    if len(twice):
        raise InputError(f"Two files hold the run of {_named(twice.iloc[0])}. Keep one.")
    return runs


def as_runs(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame itself if it has a `result` for each run, else its rows read as runs."""
    return frame if "result" in frame else read_runs(frame)


def _read(source: Source) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return source if "result" in source else _runs(source)
    try:
        return _runs(_table(Path(source).expanduser()))
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from None
    except (InputError, csv.Error, pd.errors.ParserError) as error:
        raise InputError(f"{source}: {error}") from None


def _table(file: Path) -> pd.DataFrame:
    """The file's cells as text, from its heading down, indexed by line number."""
    data = cells.read_bytes(file)
    if data.startswith(b"PK\x03\x04"):
        raise InputError("this is a workbook. Save its sheet of runs as CSV.")
    lines = cells.decode(data).split("\n")
    top = next((at for at, line in enumerate(lines) if _is_heading(line)), None)
    if top is None:
        raise InputError(f"no line names the columns. {SHAPE}")
    text = io.StringIO("\n".join(lines))
    table = pd.read_csv(
        text,
        sep=None,
        engine="python",
        skiprows=top,
        header=None,
        dtype=str,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
    )
    table = table.set_axis(table.iloc[0], axis=1).set_axis(table.index + top + 1).iloc[1:]
    values = table.loc[:, [_plain(name) in ("value", *OBJECTIVES) for name in table]].fillna("")
    numbered = [
        cells.Line(line, list(row)) for line, row in zip(values.index, values.to_numpy(), strict=True)
    ]
    cells.refuse_thousands(numbered, ",." if ";" in lines[top] else ",")
    return table.rename_axis(index="line")


def _is_heading(line: str) -> bool:
    return {"method", "instance"} <= set(map(_plain, re.split(r"[,;\t]", line)))


@lru_cache(maxsize=1024)
def _plain(name: object) -> str:
    """A heading or an objective in the library's spelling: `Flow time` is `flow_time`."""
    words = re.sub(r"[\W_]+", "_", str(name).lower()).strip("_")
    return next((ours for ours, others in SYNONYMS.items() if words in others), words)


def _runs(table: pd.DataFrame) -> pd.DataFrame:
    rows = _tidy(table)
    groups: dict[tuple[Any, ...], list[dict[str, Any]]] = {}
    place = table.index.name if table.index.name == "line" else "row"
    for at, row in zip(rows.index, rows.to_dict("records"), strict=True):
        try:
            point = _point(row) | {"_at": at}
        except InputError as error:
            raise InputError(f"{place} {at}: {error}") from None
        group = groups.setdefault((*map(point.get, RUN), *map(row.get, VARIANT)), [])
        if group and ("+" not in point["objective"] or point.get("front") or group[0].get("front")):
            raise InputError(
                f"{place}s {group[0]['_at']} and {at} both hold the run of {_named(point)}. "
                "Give each run its own seed, and each variant of a method its own name."
            )
        group.append(point)
    if "objective" not in rows and len(groups) == len(rows) and all("+" in key[2] for key in groups):
        raise InputError(
            "Each run has one row, so the objectives could be separate runs or a front of one point. "
            "Add the column objective, such as makespan or makespan+flow_time."
        )
    runs = pd.DataFrame(map(_run, groups.values()))
    if runs["seed"].str.fullmatch(r"0|[1-9][0-9]{0,17}").all():
        runs["seed"] = runs["seed"].astype(int)
    traits = {name: _method(name) for name in runs["method"].unique()}
    return runs.assign(**pd.DataFrame([traits[name] for name in runs["method"]]))[EVERY_COLUMN]


def _tidy(table: pd.DataFrame) -> pd.DataFrame:
    """Text under the library's headings, without empty rows or repeats of the heading."""
    given = [str(name).strip().lower() for name in table]
    # Beside a column `seed`, a column `run` is something else.
    names = [name if _plain(name) in given else _plain(name) for name in given]
    rows = table.set_axis(names, axis=1).loc[:, [bool(name) for name in names]]
    if rows.columns.has_duplicates:
        raise InputError(f"Two columns stand for {rows.columns[rows.columns.duplicated()][0]}. Keep one.")
    for name in ("method", "instance", "seed"):
        if name not in rows:
            raise InputError(f"There is no column {name}. {SHAPE}")
    rows = rows.map(_text)
    heading = (rows["method"].map(_plain) == "method") & (rows["instance"].map(_plain) == "instance")
    rows = rows[(rows != "").any(axis=1) & ~heading]
    if rows.empty:
        raise InputError("There are no rows to analyse.")
    spelt = {name: _method(name)["method"] for name in rows["method"].unique()}
    return rows.assign(method=rows["method"].map(spelt), instance=rows["instance"].map(_instance))


def _text(cell: Any) -> str:
    if isinstance(cell, list | np.ndarray):
        return json.dumps(np.asarray(cell).tolist())
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if pd.isna(cell) else str(cell).strip()


def _instance(name: str) -> str:
    numbered = re.fullmatch(r"(?:ta|tai|taillard)[ _-]?([0-9]{1,3})", name, re.IGNORECASE)
    return f"ta{int(numbered[1]):03}" if numbered else name


def _point(row: dict[Any, str]) -> dict[str, Any]:
    """The row, with its objectives in the library's order, and its `_values` as (points, objectives)."""
    if "objective" in row:
        names = [_plain(name) for name in re.split(r"[+,&/]| and ", row["objective"])]
    else:
        names = [name for name in OBJECTIVES if row.get(name)]
    for key in RUN:
        if not (names and all(names) if key == "objective" else row[key]):
            raise InputError(f"the {key} is missing. {SHAPE}")
    if len(set(names)) < len(names):
        raise InputError(f"'{row['objective'][:40]}' names an objective twice.")
    if row.get("front"):
        values = _front(row["front"], len(names))
    elif len(names) == 1 and (row.get("value") or names[0] not in row):
        values = np.array([[_number(row.get("value", ""), "value")]])
    else:
        values = np.array([[_number(row.get(name, ""), name) for name in names]])
    ordered = [name for name in OBJECTIVES if name in names] if set(names) <= set(OBJECTIVES) else names
    numbers = {key: _number(row[key], key) for key in NUMBERS if not cells.is_missing(row.get(key, ""))}
    if not all(numbers.get(key, 1) >= 1 and numbers.get(key, 1) % 1 == 0 for key in BUDGET):
        raise InputError("population and generations must be whole numbers from 1.")
    point = dict.fromkeys(NUMBERS, np.nan) | numbers
    return row | point | {"objective": "+".join(ordered), "_values": values[:, [*map(names.index, ordered)]]}


def _number(cell: str, name: str) -> float:
    if not cell:
        raise InputError(f"the {name} is missing. Fill it in, or delete the row of a run that failed.")
    if not cells.is_number(cell) or not np.isfinite(cells.as_number(cell)):
        raise InputError(f"the {name} '{cell[:40]}' is not a number.")
    return cells.as_number(cell)


def _front(cell: str, objectives: int) -> np.ndarray:
    problem = InputError(f"the front is not a list of points with {objectives} numbers each.")
    try:
        values = np.array(json.loads(cell), dtype=float)
    except (ValueError, TypeError, RecursionError):
        raise problem from None
    if values.shape[1:] != (objectives,) or not np.isfinite(values).all():
        raise problem
    return values


def _run(points: list[dict[str, Any]]) -> dict[str, Any]:
    first = points[0]
    objectives = tuple(first["objective"].split("+"))
    values = np.concatenate([point["_values"] for point in points])
    if len(objectives) > 1:
        values = np.unique(moocore.filter_dominated(values), axis=0)
    result = Result(
        objectives,
        orders=np.empty((len(values), 0), int),
        values=values,
        history=np.empty((0, len(objectives))),
        evaluations=int(np.nan_to_num(first["evaluations"])),
        seconds=first["seconds"],
        sources=np.zeros(len(values), int),
        generators=("",),
    )
    shop = catalogue().get(first["instance"], {})
    known = {"jobs": "jobs", "machines": "machines", "best_known": first["objective"]}
    return {
        **{key: first[key] for key in [*RUN, *NUMBERS]},
        **{column: int(shop[key]) for column, key in known.items() if shop.get(key, "").isdigit()},
        "method_settings": first.get("method_settings") or "{}",
        "value": values.item() if len(objectives) == 1 else np.nan,
        "points": len(values),
        "result": result,
    }


def _method(name: str) -> dict[str, Any]:
    """The columns that describe a method. One that the library lacks is the user's own."""
    try:
        ours = method(name)
    except InputError:
        own = {"family": "own", "representation": "", "template": False, "arm": ""}
        return own | {"method": name, "base": name, "model": name}
    return {"method": ours.name} | {trait: getattr(ours, trait) for trait in METHOD_COLUMNS}


def _named(run: Any) -> str:
    return f"{run['method']} on {run['instance']} for {run['objective']} with seed {run['seed']}"

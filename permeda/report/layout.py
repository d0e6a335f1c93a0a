"""A DataFrame laid out as panels of cells."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.metrics import DIGITS, METRICS, describe, sign
from permeda.analysis.selection import require
from permeda.analysis.summary import keys_of
from permeda.errors import InputError
from permeda.report import prose
from permeda.report.cells import Cell, Column, Markup, Panel, fit

SIDE_BY_SIDE = 5  # with more columns of values than this, each objective gets a panel


def is_summary(frame: pd.DataFrame) -> bool:
    return {"metric", "value", "low", "high", "blocks"} <= set(frame)


def plain_panels(frame: pd.DataFrame, best: Mapping[str, str], formats: Mapping[str, str]) -> list[Panel]:
    """The frame as it stands. A column named after a metric takes that metric's heading and format."""
    if not frame.empty:
        require(frame, [*best, *formats])
    if not set(best.values()) <= {"min", "max"}:
        raise InputError("best= maps a column to 'min' or 'max'.")
    columns = []
    for name, values in frame.items():
        name = str(name)
        spec = formats.get(name) or _format(name, values)
        top = values == values.agg(best[name]) if name in best else np.zeros(len(values), bool)
        if name == "objective":
            values = values.map(prose.heading)
        cells = [_plain_cell(value, spec, mark) for value, mark in zip(values, top, strict=True)]
        numeric = any(cell.sort is not None for cell in cells)
        columns.append(Column(METRICS[name].title if name in METRICS else _heading(name), cells, numeric))
    return [Panel("", columns)]


def _format(name: str, values: pd.Series) -> str:
    """A metric's own format; for raw values and other columns, one that suits the numbers."""
    if name in METRICS and name != "value":
        return METRICS[name].format
    if name == "seed" or not pd.api.types.is_numeric_dtype(values):
        return ".12g"
    if (values.dropna() % 1 == 0).all():
        return ",.0f"
    return ",.1f" if values.abs().max() >= 100 else ".3f"


def _plain_cell(value: Any, spec: str, best: bool = False) -> Cell:
    if isinstance(value, Markup):
        return Cell(value)
    if isinstance(value, bool | np.bool_):
        return Cell("yes" if value else "no")
    if pd.isna(value) is True:
        return Cell("")
    if isinstance(value, Real):
        return Cell(format(float(value), spec), float(value), best=best)
    return Cell(str(value))


def summary_panels(summary: pd.DataFrame) -> list[Panel]:
    """A row per method, and a column per metric, each followed by any imported and reported values."""
    summary = summary.assign(objective=summary.get("objective", ""))
    keys = [key for key in keys_of(summary) if key != "objective"]
    if not keys:
        return _panels("", summary, ["objective"], named=False)
    objectives = summary.groupby("objective", sort=False)
    if objectives.ngroups == 1 or len(summary[["objective", "metric"]].drop_duplicates()) <= SIDE_BY_SIDE:
        return _panels("", summary, keys, named=objectives.ngroups > 1)
    return [
        panel
        for name, rows in objectives
        for panel in _panels(prose.heading(str(name)), rows, keys, named=False)
    ]


def _panels(title: str, summary: pd.DataFrame, keys: list[str], named: bool) -> list[Panel]:
    contest = [
        key for key in keys if key != "method" and ("method" in keys or key in ("objective", "instance"))
    ]
    rows = summary[keys].drop_duplicates().reset_index(drop=True)
    arena = (
        rows.groupby(contest, sort=False, dropna=False).ngroup()
        if contest
        else pd.Series(0, index=rows.index)
    )
    series = summary.assign(_name=summary["objective"] if named else "").groupby(
        ["_name", "metric"], sort=False
    )
    parts = {key: rows.merge(part, how="left", on=keys, validate="1:1") for key, part in series}
    places = [part["value"] for (_, metric), part in parts.items() if metric == "place"]
    order = np.lexsort([*places[:1], arena])
    shown = [key for key in keys if rows[key].nunique() > 1 or key == "method"] or keys
    labels = rows.iloc[order][sorted(shown, key=lambda key: key == "method")]
    columns = plain_panels(labels, {}, dict.fromkeys(shown, ".12g"))[0].columns
    measures = [metric for metric in summary["metric"].unique() if metric != "place"]
    if named and len(measures) == 1:
        title = describe(measures[0]).title
    groups = []
    for (objective, metric), part in parts.items():
        heading = describe(metric).title
        if named and (metric != "place" or len(places) > 1):
            heading = prose.heading(objective) + ("" if heading == title else f": {heading}")
        groups.append(_value_columns(heading, metric, part.iloc[order], arena.iloc[order]))
    return fit(title, columns, groups)


def _value_columns(heading: str, metric: str, part: pd.DataFrame, arena: pd.Series) -> list[Column]:
    spec = _format(metric, part["value"]) if metric in METRICS else describe(metric).format
    intervals = [
        "" if np.isnan(low) else f"[{low:{spec}}, {high:{spec}}]"
        for low, high in zip(part["low"], part["high"], strict=True)
    ]
    columns = [Column(heading, _cells(part["value"], metric, spec, arena, intervals))]
    if "imported" in part and part["imported"].notna().any():
        columns.append(Column("Imported", _cells(part["imported"], metric, spec, arena, [""] * len(part))))
    if "reported" in part and part["reported"].notna().any():
        spec = ",.0f" if metric == "value" else spec
        cells = _cells(part["reported"], metric, spec, arena, [""] * len(part))
        if "within" in part:
            outside = part["within"].eq(False)
            cells = [
                replace(c, text=f"†{c.text}") if out else c for c, out in zip(cells, outside, strict=True)
            ]
        columns.append(Column("Reported", cells, reported=True))
    return columns


def _cells(values: pd.Series, metric: str, spec: str, arena: pd.Series, intervals: list[str]) -> list[Cell]:
    best = pd.Series(False, index=values.index)
    if describe(metric).better:
        losses = (values * sign(metric)).round(DIGITS)
        rivals = losses.groupby(arena)
        # With a value missing, the best of the rest need not be the best.
        complete = rivals.transform("count") == rivals.transform("size")
        best = (losses == rivals.transform("min")) & (rivals.transform("size") > 1) & complete
    return [
        Cell("") if np.isnan(value) else Cell(format(value, spec), value, interval, mark)
        for value, interval, mark in zip(values, intervals, best, strict=True)
    ]


def _heading(name: str) -> str:
    """A column's identifier as words. Anything else is already someone's chosen text."""
    return (
        name.replace("_", " ").capitalize()
        if name.isidentifier() and name.islower() and len(name) > 1
        else name
    )

"""Picking rows, and checking that they can be compared."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from permeda.errors import InputError, unknown
from permeda.ranges import expand_instances, parse_seeds

INSTANCE = ["objective", "instance"]
BLOCK = [*INSTANCE, "seed"]


def select(frame: pd.DataFrame, **where: Any) -> pd.DataFrame:
    """The rows whose columns hold the given value or values: `select(runs, instance="ta001-010")`.

    A value that no row holds is an error, so that a misspelling never gives an empty table.
    """
    require(frame, where)
    keep = pd.Series(True, index=frame.index)
    for column, wanted in where.items():
        present = list(frame[column].unique())
        values = list(wanted) if pd.api.types.is_list_like(wanted) else [wanted]
        if column == "seed" and not set(values) <= set(present):
            values = parse_seeds(values if pd.api.types.is_list_like(wanted) else wanted)
        elif column == "instance" and not set(values) <= set(present):
            values = expand_instances(values)
        for value in values:
            if value not in present:
                raise unknown(column, value, map(str, present))
        keep &= frame[column].isin(values)
    return frame[keep]


def require(frame: pd.DataFrame, columns: Iterable[str]) -> None:
    if frame.empty:
        raise InputError("There are no rows to analyse.")
    for column in columns:
        if column not in frame:
            raise unknown("column", column, map(str, frame.columns))


def require_one(frame: pd.DataFrame, *columns: str) -> None:
    """Refuse rows that mix what cannot share a test or a pair of axes."""
    for column in columns:
        if column in frame and frame[column].nunique() > 1:
            raise InputError(
                f"These rows hold more than one {column}. Choose with select(..., {column}=...)."
            )


def require_balanced(scores: pd.DataFrame, by: Sequence[str]) -> None:
    """Refuse groups that hold a block twice, or rivals that did not meet on the same instances."""
    keys = [key for key in dict.fromkeys([*by, "method", *BLOCK]) if key in scores]
    if scores.duplicated(keys).any():
        raise InputError(
            f"Some runs share their {', '.join(keys)}. Give each variant of a method its own label, "
            "or name the column that tells them apart in by=."
        )
    if "method" in by:
        contest = [key for key in by if key != "method"]
        keys = [key for key in keys if key != "seed" or key in by]
        frame = scores[keys].drop_duplicates().assign(_all=0)
        rivals = frame.groupby([*contest, "_all"], dropna=False)["method"].transform("nunique")
        cell = [key for key in [*keys, "_all"] if key != "method"]
        met = frame.groupby(cell, dropna=False)["method"].transform("size")
        if (met != rivals).any():
            raise InputError("The methods were not run on the same instances, so means would mislead.")


def shares_seeds(runs: pd.DataFrame) -> np.ndarray:
    """For each run, whether all the methods on its objective and instance have the same seeds."""
    if "method" not in runs:
        return np.ones(len(runs), bool)
    rivals = runs.groupby(INSTANCE, sort=False)["method"].transform("nunique")
    met = runs.groupby(BLOCK, sort=False)["method"].transform("nunique")
    whole = runs[INSTANCE].assign(whole=(met == rivals).to_numpy())
    return whole.groupby(INSTANCE, sort=False)["whole"].transform("all").to_numpy(bool)


def span(instances: Iterable[str]) -> str:
    """A short name for some instances: `ta001-010` where they are consecutive."""
    names = sorted(set(instances))
    if len(names) > 1 and all(re.fullmatch(r"ta\d{3}", name) for name in names):
        label = f"{names[0]}-{names[-1][2:]}"
        if expand_instances(label) == names:
            return label
    if len(names) > 3 and all(re.fullmatch(r"\d+x\d+#\d+", name) for name in names):
        return f"{len(names):,} generated shops"
    return ", ".join(names) if len(names) <= 3 else f"{len(names)} instances"

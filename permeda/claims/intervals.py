"""The rows that a check estimates, and their intervals.

A row stands if its interval lies between its columns `above` and `below`, and falls if it lies outside.
"""

from math import inf
from typing import Any

import numpy as np
import pandas as pd

from permeda.analysis.comparison import decide, estimate
from permeda.analysis.metrics import DIGITS, describe
from permeda.claims.evidence import Untested

Row = dict[str, Any]


def row(metric: str, values: pd.Series, others: pd.Series | None = None, **columns: Any) -> Row:
    """The mean of `values`, less that of unpaired `others`. By default it must exceed the metric's margin."""
    samples = [each.dropna().astype(float).round(DIGITS) for each in (values, others) if each is not None]
    if any(sample.empty for sample in samples):
        raise Untested("these runs hold nothing to measure")
    estimated, margin = estimate(*samples), describe(metric).margin
    arrays = [sample.to_numpy() for sample in samples]
    cumulants = [np.mean((each - each.mean()) ** 3) / len(each) ** 2 for each in arrays]
    third = cumulants[0] - sum(cumulants[1:])
    skew = third / estimated["error"] ** 3 if estimated["error"] > 10.0**-DIGITS else 0.0
    needs = {"margin": margin, "above": margin, "below": inf}
    names = {"objective": "", "metric": metric, "a": "", "b": ""}
    return {**names, **estimated, "skew": skew, **needs, "samples": samples, **columns}


def bounds(rows: pd.DataFrame) -> int:
    """How many bounds the rows are held against. Each is one way to be wrong."""
    return int(np.isfinite(rows[["above", "below"]].to_numpy(float)).sum())


def with_intervals(rows: pd.DataFrame, alpha: float, family: int) -> pd.DataFrame:
    """Adds intervals each end of which is wrong with a chance of `alpha / family`.

    They are Student's, which fall short on the side of a long tail. So that end moves out by the
    Cornish-Fisher term for the skewness of the mean.
    """
    student = decide(rows[["difference", "error", "freedom", "instances"]], 2 * alpha, family)
    student.index = rows.index
    t = ((student["high"] - rows["difference"]) / rows["error"]).fillna(0)
    shift = rows["error"] * rows["skew"] * (2 * t**2 + 1) / 6
    return rows.assign(
        low=student["low"] + shift.clip(upper=0),
        high=student["high"] + shift.clip(lower=0),
        confidence=1 - 2 * alpha / family,
    )


def stands(rows: pd.DataFrame) -> pd.Series:
    return (rows["low"] > rows["above"]) & (rows["high"] < rows["below"])


def falls(rows: pd.DataFrame) -> pd.Series:
    return (rows["high"] <= rows["above"]) | (rows["low"] >= rows["below"])


def is_open(rows: pd.DataFrame) -> pd.Series:
    return ~stands(rows) & ~falls(rows)


def on_more(rows: pd.DataFrame, times: float) -> pd.DataFrame:
    """The open rows as they would be on so many times the sample, with the same means and spread."""
    shrink = np.where(is_open(rows), times**-0.5, 1)
    centre = rows["difference"]
    return rows.assign(**{end: centre + shrink * (rows[end] - centre) for end in ("low", "high")})

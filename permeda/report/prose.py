"""Phrases that stay true whatever the seeds. Each returns MyST, with names escaped."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import pandas as pd

from permeda.analysis.metrics import DIGITS, describe, sign
from permeda.analysis.summary import leaders
from permeda.report.escaping import myst as text

__all__ = ["count", "leads", "names", "number", "objective", "ordinal", "p_value", "seeds", "text", "verb"]

OBJECTIVES = {"flow_time": "flow time", "idle_time": "idle time"}


def names(items: Iterable[object], none: str = "none") -> str:
    """`A`, `A and B`, or `A, B and C`."""
    words = [text(item) for item in ([items] if isinstance(items, str) else items)]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0] if words else none


def leads(summary: pd.DataFrame, metric: str, **where: Any) -> str:
    """`A leads`, or `A and B share the lead`."""
    best = leaders(summary, metric, **where)
    return f"{names(best)} {'leads' if len(best) == 1 else 'share the lead'}"


def verb(
    a: float, b: float, metric: str, words: tuple[str, str, str] = ("beats", "ties with", "trails")
) -> str:
    """How value `a` stands to value `b` on a metric: the first word if better, then level, then worse."""
    if pd.isna(a) or pd.isna(b):
        return "cannot be compared with"
    margin = round((a - b) * sign(metric), DIGITS)
    return words[0] if margin < 0 else words[1] if margin == 0 else words[2]


def number(value: float, metric: str) -> str:
    """The value as the tables print it."""
    return "n/a" if pd.isna(value) else format(value, describe(metric).format)


def count(n: int, noun: str, plural: str = "") -> str:
    """`1 seed`, `10 seeds`."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def ordinal(place: float) -> str:
    n = round(place)
    return f"{n}{'th' if 10 < n % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def p_value(p: float) -> str:
    return "no $p$-value" if pd.isna(p) else "$p < 0.001$" if p < 0.001 else f"$p = {p:.3f}$"


def objective(name: str) -> str:
    """`flow time`, or `makespan + flow time`. Plain text, for headings and axes too."""
    return " + ".join(OBJECTIVES.get(part, part) for part in name.split("+"))


def briefly(name: str) -> str:
    """An objective set, for a narrow column: three of them are `all three`."""
    return "all three" if name.count("+") == 2 else name


def heading(name: str) -> str:
    words = objective(name)
    return words[:1].upper() + words[1:]


def seeds(values: Iterable[int]) -> str:
    """`42, 2026-2034`."""
    spans = [
        [seed for _, seed in run] for _, run in groupby(enumerate(sorted(values)), lambda p: p[1] - p[0])
    ]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in spans)

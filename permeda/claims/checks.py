"""The kinds of check. Each gives `rows` to estimate, and `read`s its verdict from their intervals.

A row stands if its interval lies between its columns `above` and `below`, and falls if it lies outside.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from math import inf, isfinite, isnan, nan
from typing import Any, Literal

import pandas as pd

from permeda.analysis.comparison import estimate
from permeda.analysis.metrics import DIGITS, describe, sign
from permeda.claims.evidence import Evidence, Untested
from permeda.claims.measures import Measure
from permeda.claims.pools import Arm, Pool, as_arm
from permeda.claims.quantities import Quantity, mean
from permeda.errors import InputError
from permeda.report import prose

Verdict = Literal["holds", "fails", "undecided", "untested"]
Row = dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    """A check's verdict, and the estimate that says most about it."""

    text: str
    verdict: Verdict
    note: str = ""
    unit: str = ""
    estimate: float = nan
    low: float = nan
    high: float = nan
    format: str = ".2f"
    size: int = 0
    as_claimed: bool = False
    scope: str = ""

    @property
    def effect(self) -> str:
        if isnan(self.estimate):
            return "not measured"
        bounded = isfinite(self.low) and isfinite(self.high)
        interval = f" [{self.low:{self.format}}, {self.high:{self.format}}]" if bounded else ""
        return f"{self.unit} {self.estimate:{self.format}}{interval}"


def _row(metric: str, values: pd.Series, others: pd.Series | None = None, **columns: Any) -> Row:
    """The mean of `values`, less that of unpaired `others`. By default it must exceed the metric's margin."""
    samples = [sample.dropna().round(DIGITS) for sample in (values, others) if sample is not None]
    if any(sample.empty for sample in samples):
        raise Untested("these runs hold nothing to measure")
    margin = describe(metric).margin
    needs = {"margin": margin, "above": margin, "below": inf}
    return {"objective": "", "metric": metric, "a": "", "b": "", **estimate(*samples), **needs, **columns}


def _verdict(rows: pd.DataFrame) -> Verdict:
    if ((rows["high"] <= rows["above"]) | (rows["low"] >= rows["below"])).any():
        return "fails"
    return "holds" if ((rows["low"] > rows["above"]) & (rows["high"] < rows["below"])).all() else "undecided"


def _outcome(text: str, rows: pd.DataFrame) -> Outcome:
    """All the rows must stand. The one shown is the nearest to falling short."""
    row = rows.loc[(rows["high"] if _verdict(rows) == "fails" else rows["difference"]).idxmin()]
    metric = describe(row["metric"])
    where = f" on {prose.objective(row['objective'])}" if rows["objective"].nunique() > 1 else ""
    return Outcome(
        text,
        _verdict(rows),
        note=(f"against {row['b']}{where}; " if len(rows) > 1 else "") + _needs(row["above"], row["below"]),
        unit=metric.title,
        estimate=row["difference"],
        low=row["low"],
        high=row["high"],
        format=metric.format,
        size=int(row["instances"]),
        as_claimed=bool(rows["difference"].between(rows["above"], rows["below"], "neither").all()),
    )


def _needs(above: float, below: float) -> str:
    bounds = [f"{word} {bound:g}" for word, bound in (("over", above), ("under", below)) if isfinite(bound)]
    return f"needs {' and '.join(bounds)}"


@dataclass(frozen=True)
class Exceeds:
    """`more` exceeds `less`, or else 0, by over the metric's margin. They pair if they share instances."""

    text: str
    more: Quantity
    less: Quantity | None = None

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.more.pools + (self.less.pools if self.less else ())

    def rows(self, evidence: Evidence) -> list[Row]:
        more = self.more.values(evidence)
        less = self.less.values(evidence) if self.less else 0 * more
        paired = more.index.isin(less.index).any()
        return [_row(self.more.metric, more - less) if paired else _row(self.more.metric, more, less)]

    def read(self, rows: pd.DataFrame) -> Outcome:
        return _outcome(self.text, rows)


@dataclass(frozen=True)
class Within:
    """The mean, or its ratio to the mean of a positive `per`, lies between two bounds.

    A claim of no difference is a difference within a stated bound, so noise cannot make it hold.
    """

    text: str
    quantity: Quantity
    low: float = -inf
    high: float = inf
    per: Quantity | None = None

    def __post_init__(self) -> None:
        if self.low >= self.high or (self.low, self.high) == (-inf, inf):
            raise InputError(f"'{self.text}' needs a bound, and `low` must be under `high`.")

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.quantity.pools + (self.per.pools if self.per else ())

    def rows(self, evidence: Evidence) -> list[Row]:
        top, metric = self.quantity.values(evidence), self.quantity.metric
        if self.per is None:
            return [_row(metric, top, above=self.low, below=self.high)]
        bottom = self.per.values(evidence)
        if not bottom.mean() > 0:
            raise Untested("the ratio has nothing to divide by")
        ratio = top.mean() / bottom.mean()
        return [
            _row(metric, side * (top - bound * bottom), b=f"ratio {bound:g}", above=0, ratio=ratio)
            for side, bound in ((1, self.low), (-1, self.high))
            if isfinite(bound)
        ]

    def read(self, rows: pd.DataFrame) -> Outcome:
        outcome = _outcome(self.text, rows)
        if self.per is None:
            return outcome
        ratio, note = rows["ratio"].iloc[0], _needs(self.low, self.high)
        return replace(outcome, note=note, unit="Ratio", estimate=ratio, low=nan, high=nan, format=".2f")


def _advantages(
    evidence: Evidence, pool: Pool, measure: Measure, pairs: Iterable[tuple[str, str]]
) -> list[Row]:
    """How much better the first of each pair is."""
    gains = -sign(measure.metric) * evidence.means(pool, measure)
    objective = ", ".join(evidence.objectives(pool))
    rows = [_row(measure.metric, gains[a] - gains[b], a=a, b=b, objective=objective) for a, b in pairs]
    if not rows:
        raise Untested("there is no rival")
    return rows


@dataclass(frozen=True)
class Places:
    """An arm's place in its pool is from `best` to `worst`.

    To be first it must beat every rival by the margin. Any other place is in the order of the means: the
    rivals surely ahead and those surely behind bound it, and every place left open must be one claimed.
    """

    text: str
    arm: str | Arm
    pool: Pool
    measure: Measure
    best: int = 1
    worst: int = 1

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (self.pool,)

    def rows(self, evidence: Evidence) -> list[Row]:
        label = evidence.label(self.pool, self.arm)
        pairs = [(label, rival.label) for rival in evidence.arms(self.pool) if rival.label != label]
        rows = _advantages(evidence, self.pool, self.measure, pairs)
        return rows if self.worst == 1 else [row | {"above": nan, "below": nan} for row in rows]

    def read(self, rows: pd.DataFrame) -> Outcome:
        place, field = 1 + int((rows["difference"] < 0).sum()), len(rows) + 1
        if self.worst == 1:
            lead = _outcome(self.text, rows)
            return replace(lead, note=f"{prose.ordinal(place)} of {field}; {lead.note}")
        first, last = 1 + int((rows["high"] < 0).sum()), field - int((rows["low"] > 0).sum())
        verdict: Verdict = "undecided"
        if last < self.best or first > self.worst:
            verdict = "fails"
        elif self.best <= first and last <= self.worst:
            verdict = "holds"
        size, as_claimed = int(rows["instances"].min()), self.best <= place <= self.worst
        return Outcome(
            self.text, verdict, f"of {field}", "Place", place, first, last, ".0f", size, as_claimed
        )


@dataclass(frozen=True)
class NoneLeadsAll:
    """No arm leads on every objective of the pool: each fails to on one."""

    text: str
    pool: Pool
    measure: Measure

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (self.pool,)

    def rows(self, evidence: Evidence) -> list[Row]:
        pairs = list(combinations([arm.label for arm in evidence.arms(self.pool)], 2))
        return [
            row
            for objective in evidence.objectives(self.pool)
            for row in _advantages(evidence, self.pool.on(objective), self.measure, pairs)
        ]

    def read(self, rows: pd.DataFrame) -> Outcome:
        mirrored = rows.assign(
            a=rows["b"], b=rows["a"], difference=-rows["difference"], low=-rows["high"], high=-rows["low"]
        )
        by_arm = pd.concat([rows, mirrored], ignore_index=True).groupby("a", sort=False)
        leads = {label: _outcome(self.text, own) for label, own in by_arm}
        verdicts = {lead.verdict for lead in leads.values()}
        verdict: Verdict = "undecided"
        if "holds" in verdicts:
            verdict = "fails"
        elif verdicts == {"fails"}:
            verdict = "holds"
        nearest = by_arm["difference"].min().idxmax()
        lead = leads[nearest]
        note = f"{nearest} comes nearest to leading, and this is where it stands worst: {lead.note} to lead"
        return replace(lead, verdict=verdict, note=note, as_claimed=not lead.as_claimed)


Check = Exceeds | Within | Places | NoneLeadsAll


def _where(pool: Pool, measure: Measure) -> str:
    if isinstance(pool.objectives, str):
        objectives = f"the '{pool.objectives}' objectives"
    elif len(pool.objectives) > 1:
        objectives = (
            f"the {len(pool.objectives)} {'objective sets' if '+' in pool.objectives[0] else 'objectives'}"
        )
    else:
        objectives = prose.objective(pool.objectives[0])
    return f"on {objectives}, by {describe(measure.metric).title}"


def beats(winner: str | Arm, loser: str | Arm, pool: Pool, measure: Measure) -> Exceeds:
    text = f"{as_arm(winner).label} beats {as_arm(loser).label} {_where(pool, measure)}"
    better, worse = mean(pool, measure, winner), mean(pool, measure, loser)
    return Exceeds(text, worse, better) if sign(measure.metric) > 0 else Exceeds(text, better, worse)


def leads(arm: str | Arm, pool: Pool, measure: Measure) -> Places:
    return Places(f"{as_arm(arm).label} leads {_where(pool, measure)}", arm, pool, measure)


def places(arm: str | Arm, pool: Pool, measure: Measure, best: int, worst: int) -> Places:
    span = f"{prose.ordinal(best)} to {prose.ordinal(worst)}"
    return Places(f"{as_arm(arm).label} is {span} {_where(pool, measure)}", arm, pool, measure, best, worst)

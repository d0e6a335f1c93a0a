"""The kinds of check. Each gives `rows` to estimate, and `read`s its verdict from their intervals."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import permutations
from math import inf, isfinite, isnan, nan
from typing import Literal

import pandas as pd

from permeda.analysis.metrics import define_metric, describe, sign
from permeda.claims.evidence import Evidence, Untested
from permeda.claims.intervals import Row, falls, is_open, row, stands
from permeda.claims.measures import Measure
from permeda.claims.pools import Arm, Pool, as_arm
from permeda.claims.quantities import Quantity, mean
from permeda.errors import InputError
from permeda.report import prose

Verdict = Literal["holds", "fails", "undecided", "untested"]

define_metric("ratio", "Ratio", format=".2f")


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
    stage: int = 1
    confidence: float = nan
    shown: tuple[int, ...] = ()
    """The numbers of the rows that are worth listing."""

    @property
    def effect(self) -> str:
        if isnan(self.estimate):
            return "not measured"
        bounded = isfinite(self.low) and isfinite(self.high)
        interval = f" [{self.low:{self.format}}, {self.high:{self.format}}]" if bounded else ""
        return f"{self.unit} {self.estimate:{self.format}}{interval}"


def _verdict(rows: pd.DataFrame) -> Verdict:
    return "fails" if falls(rows).any() else "holds" if stands(rows).all() else "undecided"


def _weakest(rows: pd.DataFrame) -> pd.Series:
    """Of the rows that fall, or else are open, or else stand, the one whose mean is least as claimed."""
    worst = next(rows[chosen] for chosen in (falls(rows), is_open(rows), stands(rows)) if chosen.any())
    room = (worst["difference"] - worst["above"]).clip(upper=worst["below"] - worst["difference"])
    return worst.iloc[int(room.argmin())]


def outcome_of(text: str, rows: pd.DataFrame) -> Outcome:
    """All the rows must stand. The one shown is the nearest to falling short."""
    weakest = _weakest(rows)
    metric = describe(weakest["metric"])
    where = f" on {prose.objective(weakest['objective'])}" if rows["objective"].nunique() > 1 else ""
    rival = f"against {weakest['b']}{where}; " if len(rows) > 1 and weakest["b"] else ""
    return Outcome(
        text,
        _verdict(rows),
        note=rival + needs(weakest["above"], weakest["below"]),
        unit=metric.title,
        estimate=weakest["difference"],
        low=weakest["low"],
        high=weakest["high"],
        format=metric.format,
        size=int(weakest["instances"]),
        as_claimed=bool(rows["difference"].between(rows["above"], rows["below"], "neither").all()),
        scope=weakest["scope"],
        stage=int(weakest["stage"]),
        confidence=weakest["confidence"],
        shown=tuple(rows["row"]),
    )


def needs(above: float, below: float) -> str:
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
        return [row(self.more.metric, more - less) if paired else row(self.more.metric, more, less)]

    def read(self, rows: pd.DataFrame) -> Outcome:
        return outcome_of(self.text, rows)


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
            return [row(metric, top, above=self.low, below=self.high)]
        both = pd.DataFrame({"top": top, "bottom": self.per.values(evidence)}).dropna()
        scale = both["bottom"].mean()
        if not scale > 0:
            raise Untested("the ratio has nothing to divide by")
        # Fieller's test of `top - bound * bottom`, rescaled so that its mean is the ratio itself.
        ranges = {self.low: (self.low, inf), self.high: (-inf, self.high)}
        return [
            row("ratio", bound + (both["top"] - bound * both["bottom"]) / scale, above=above, below=below)
            for bound, (above, below) in ranges.items()
            if isfinite(bound)
        ]

    def read(self, rows: pd.DataFrame) -> Outcome:
        return replace(outcome_of(self.text, rows), note=needs(self.low, self.high))


def _advantages(
    evidence: Evidence, pool: Pool, measure: Measure, pairs: Iterable[tuple[str, str]]
) -> list[Row]:
    """How much better the first of each pair is."""
    gains = -sign(measure.metric) * evidence.means(pool, measure)
    objective = ", ".join(evidence.objectives(pool))
    rows = [row(measure.metric, gains[a] - gains[b], a=a, b=b, objective=objective) for a, b in pairs]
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
        return rows if self.worst == 1 else [each | {"above": 0} for each in rows]

    def read(self, rows: pd.DataFrame) -> Outcome:
        place, field = 1 + int((rows["difference"] < 0).sum()), len(rows) + 1
        if self.worst == 1:
            lead = outcome_of(self.text, rows)
            return replace(lead, note=f"{prose.ordinal(place)} of {field}; {lead.note}")
        first, last = 1 + int((rows["high"] < 0).sum()), field - int((rows["low"] > 0).sum())
        verdict: Verdict = "undecided"
        if last < self.best or first > self.worst:
            verdict = "fails"
        elif self.best <= first and last <= self.worst:
            verdict = "holds"
        latest = outcome_of(self.text, rows[rows["stage"] == rows["stage"].max()])
        return replace(
            latest,
            verdict=verdict,
            note=f"of {field}",
            unit="Place",
            estimate=place,
            low=first,
            high=last,
            format=".0f",
            as_claimed=self.best <= place <= self.worst,
            shown=tuple(rows["row"]),
        )


@dataclass(frozen=True)
class NoneLeadsAll:
    """No arm is best on every objective of the pool: each is beaten on one, by more than the margin.

    An arm that is level with the best counts as best, or mere ties would show that objectives matter.
    """

    text: str
    pool: Pool
    measure: Measure

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (self.pool,)

    def rows(self, evidence: Evidence) -> list[Row]:
        pairs = list(permutations([arm.label for arm in evidence.arms(self.pool)], 2))
        return [
            each | {"above": -each["margin"]}
            for objective in evidence.objectives(self.pool)
            for each in _advantages(evidence, self.pool.on(objective), self.measure, pairs)
        ]

    def read(self, rows: pd.DataFrame) -> Outcome:
        by_arm = rows.groupby("a", sort=False)
        leads = {label: outcome_of(self.text, own) for label, own in by_arm}
        verdicts = {lead.verdict for lead in leads.values()}
        verdict: Verdict = "undecided"
        if "holds" in verdicts:
            verdict = "fails"
        elif verdicts == {"fails"}:
            verdict = "holds"
        contenders = [label for label, lead in leads.items() if lead.verdict != "fails"] or list(leads)
        nearest = max(contenders, key=lambda label: leads[label].estimate)
        lead = leads[nearest]
        note = (
            f"this is the least advantage of {nearest}, which comes nearest to being best on all; "
            f"{lead.note} for it to be best on all, which would refute the claim"
        )
        as_claimed = not any(each.as_claimed for each in leads.values())
        shown = tuple(_weakest(own)["row"] for _, own in by_arm)
        return replace(lead, verdict=verdict, note=note, as_claimed=as_claimed, shown=shown)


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

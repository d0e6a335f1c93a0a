"""The kinds of check: one thing exceeds another, a value is in a range, a method takes a place or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf, isfinite, nan
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from permeda.analysis.metrics import DIGITS
from permeda.analysis.statistics import ALPHA, RESAMPLES, bootstrap, holm, signed_rank
from permeda.claims.evidence import Arm, Evidence, Pool, as_arm
from permeda.claims.measures import Measure
from permeda.claims.quantities import Quantity, mean
from permeda.report import prose

Verdict = Literal["holds", "fails", "undecided"]


class Test(NamedTuple):
    """A two-sided test. `direction` is 1 or -1 if the ranks and the mean point the same way, else 0."""

    p: float
    direction: int


@dataclass(frozen=True)
class Observation:
    """What a check saw. `decide` takes each test's direction, or 0 where it is not significant."""

    estimate: float
    low: float
    high: float
    unit: str
    digits: int
    size: int
    as_claimed: bool
    tests: Sequence[Test]
    decide: Callable[[np.ndarray], Verdict]
    form: Literal["value", "margin", "place"] = "value"
    note: str = ""


def significant(tests: Sequence[Test]) -> tuple[np.ndarray, np.ndarray]:
    """One family's p-values after Holm's correction, and its directions, with 0 where not significant."""
    p = holm([test.p for test in tests])
    return p, np.array([test.direction for test in tests]) * (p < ALPHA)


def every(directions: np.ndarray) -> Verdict:
    return "fails" if (directions < 0).any() else "holds" if (directions > 0).all() else "undecided"


def paired(differences: Any) -> Test:
    values = np.round(np.asarray(differences, dtype=float), DIGITS)
    effect, p = signed_rank(values)
    return Test(p, _agreed(effect, values.sum()))


def _agreed(by_rank: float, by_mean: float) -> int:
    return int(np.sign(by_rank)) if by_rank * by_mean > 0 else 0


def _interval(samples: Sequence[Any], statistic: Callable[..., Any], paired: bool) -> tuple[float, float]:
    """The 95% percentile interval of a statistic of two samples' means."""
    if min(map(len, samples)) < 2:
        return nan, nan
    rng = np.random.default_rng(0)
    draws = [rng.integers(len(sample), size=(RESAMPLES, len(sample))) for sample in samples]
    means = [np.asarray(s)[draws[0 if paired else k]].mean(axis=1) for k, s in enumerate(samples)]
    low, high = np.quantile(statistic(*means), [ALPHA / 2, 1 - ALPHA / 2], method="inverted_cdf")
    return low, high


def _ratio(top: Any, bottom: Any) -> Any:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(top, bottom)


@dataclass(frozen=True)
class Exceeds:
    """`more` is greater than `less`: Wilcoxon's test on the same instances, else Mann and Whitney's."""

    text: str
    more: Quantity
    less: Quantity

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.more.pools + self.less.pools

    def observe(self, evidence: Evidence) -> Observation:
        more, less = self.more.values(evidence), self.less.values(evidence)
        if set(more.index) & set(less.index):
            gaps = (more - less).dropna()
            margin, interval, size, test = gaps.mean(), bootstrap(gaps), len(gaps), paired(gaps)
        else:
            from scipy.stats import mannwhitneyu

            margin, size = more.mean() - less.mean(), len(more) + len(less)
            interval = _interval([more, less], np.subtract, paired=False)
            wins, p = mannwhitneyu(more.round(DIGITS), less.round(DIGITS))
            test = Test(np.nan_to_num(p, nan=1), _agreed(wins - len(more) * len(less) / 2, margin))
        measure, ahead = self.more.measure, round(margin, DIGITS) > 0
        return Observation(
            margin, *interval, measure.title, measure.digits, size, ahead, [test], every, "margin"
        )


@dataclass(frozen=True)
class Within:
    """The mean, or its ratio to the mean of `per`, lies between two bounds: a test against each finite one.

    A claim of no difference is a difference within a stated bound, so noise cannot make it hold.
    """

    text: str
    quantity: Quantity
    low: float = -inf
    high: float = inf
    per: Quantity | None = None

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.quantity.pools + (self.per.pools if self.per else ())

    def observe(self, evidence: Evidence) -> Observation:
        top = self.quantity.values(evidence).dropna()
        measure = self.quantity.measure
        if self.per:
            bottom = self.per.values(evidence)[top.index]
            interval, unit, digits = _interval([top, bottom], _ratio, paired=True), "ratio", 2
        else:
            bottom = pd.Series(1.0, top.index)
            interval, unit, digits = bootstrap(top), measure.title, measure.digits
        bounds = [(side, bound) for side, bound in ((1, self.low), (-1, self.high)) if isfinite(bound)]
        tests = [paired(side * (top - bound * bottom)) for side, bound in bounds]
        value = _ratio(top.mean(), bottom.mean())
        words = " and ".join(f"{'over' if side > 0 else 'under'} {bound:g}" for side, bound in bounds)
        inside = self.low < round(value, DIGITS) < self.high
        return Observation(
            value, *interval, unit, digits, len(top), inside, tests, every, note=f"needs {words}"
        )


@dataclass(frozen=True)
class Places:
    """An arm's place in its pool is from `best` to `worst`.

    It is tested against every rival. Those that beat it and those that it beats bound its place, and the
    check holds if every place left open is one of those claimed.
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

    def observe(self, evidence: Evidence) -> Observation:
        means, label = evidence.means(self.pool, self.measure), as_arm(self.arm).label
        margins = means.drop(columns=label).sub(means[label], axis=0)
        margins *= -1 if self.measure.higher_is_better else 1
        tests = [paired(column) for column in margins.to_numpy().T]
        average, field = margins.mean().round(DIGITS), means.shape[1]
        place, (_, directions) = 1 + int((average < 0).sum()), significant(tests)
        first, last = 1 + int((directions < 0).sum()), field - int((directions > 0).sum())
        verdict: Verdict = "undecided"
        if last < self.best or first > self.worst:
            verdict = "fails"
        elif self.best <= first and last <= self.worst:
            verdict = "holds"
        rest: tuple[int, bool, list[Test], Any] = (
            len(means),
            self.best <= place <= self.worst,
            [],
            lambda _: verdict,
        )
        if self.worst > 1:
            return Observation(place, first, last, f"place of {field}", 0, *rest, "place")
        rival = average.idxmin()
        low, high = bootstrap(margins[rival])
        note = f"{prose.ordinal(place)} of {field}; against {rival}"
        return Observation(
            average[rival], low, high, self.measure.title, self.measure.digits, *rest, "margin", note
        )


@dataclass(frozen=True)
class NoneLeadsAll:
    """No arm leads on every objective of the pool: each is significantly beaten on one."""

    text: str
    pool: Pool
    measure: Measure

    @property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(map(self.pool.on, self.pool.objectives))

    def observe(self, evidence: Evidence) -> Observation:
        seen = {
            as_arm(arm).label: [leads(arm, pool, self.measure).observe(evidence) for pool in self.pools]
            for arm in self.pool.arms
        }
        verdicts = [{lead.decide(np.empty(0)) for lead in each} for each in seen.values()]
        verdict: Verdict = "undecided"
        if {"holds"} in verdicts:
            verdict = "fails"
        elif all("fails" in each for each in verdicts):
            verdict = "holds"
        # The effect is how far the arm that comes nearest to leading trails where it is weakest.
        nearest = max(seen, key=lambda label: min(lead.estimate for lead in seen[label]))
        weakest = int(np.argmin([lead.estimate for lead in seen[nearest]]))
        lead, objective = seen[nearest][weakest], prose.objective(self.pool.objectives[weakest])
        return replace(
            lead,
            estimate=-lead.estimate,
            low=-lead.high,
            high=-lead.low,
            as_claimed=lead.estimate < 0,
            decide=lambda _: verdict,
            note=f"{nearest} comes nearest; on {objective} it is {lead.note}",
        )


Check = Exceeds | Within | Places | NoneLeadsAll


def _where(pool: Pool, measure: Measure) -> str:
    count = len(pool.objectives)
    several = f"the {count} {'objective sets' if '+' in pool.objectives[0] else 'objectives'}"
    return f"on {several if count > 1 else prose.objective(pool.objectives[0])}, by {measure.title}"


def beats(winner: str | Arm, loser: str | Arm, pool: Pool, measure: Measure) -> Exceeds:
    text = f"{as_arm(winner).label} beats {as_arm(loser).label} {_where(pool, measure)}"
    better, worse = mean(pool, measure, winner), mean(pool, measure, loser)
    return Exceeds(text, better, worse) if measure.higher_is_better else Exceeds(text, worse, better)


def leads(arm: str | Arm, pool: Pool, measure: Measure) -> Places:
    return Places(f"{as_arm(arm).label} leads {_where(pool, measure)}", arm, pool, measure)


def places(arm: str | Arm, pool: Pool, measure: Measure, best: int, worst: int) -> Places:
    span = f"{prose.ordinal(best)} to {prose.ordinal(worst)}"
    return Places(f"{as_arm(arm).label} is {span} {_where(pool, measure)}", arm, pool, measure, best, worst)

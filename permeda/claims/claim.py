"""A claim, and how its checks become a verdict, stage by stage."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

import pandas as pd

from permeda.claims import intervals
from permeda.claims.checks import Check, Outcome, Verdict
from permeda.claims.evidence import Evidence, Untested
from permeda.errors import InputError

WORST_FIRST = ("fails", "untested", "undecided", "holds")
# The multiples of its sample at which an open claim is tried, to see how many shops would decide it.
MULTIPLES = [10 ** (step / 25) for step in range(1, 51)]


@dataclass(frozen=True)
class Claim:
    """All its `parts` must hold. `asides` are checked and shown, but decide nothing."""

    id: str
    text: str
    chapters: str
    """The related pages, parted by spaces."""
    parts: Sequence[Check] = ()
    asides: Sequence[Check] = ()
    untestable: str = ""
    """Why no run can test it. It then has no parts."""

    def __post_init__(self) -> None:
        if self.parts and self.untestable:
            raise InputError(f"Claim {self.id} is untestable, so its checks can only be asides.")
        if not self.parts and not self.untestable:
            raise InputError(f"Claim {self.id} has no part to check.")


@dataclass(frozen=True)
class Shortfall:
    """How many shops or seeds would decide an open claim, if its means stayed as they are."""

    count: int
    unit: str
    enough: bool
    """False if even so many would not, because a mean sits on its bound."""

    def __str__(self) -> str:
        return f"{'about' if self.enough else 'more than'} {self.count:,} {self.unit}"


@dataclass(frozen=True)
class Ruling:
    """A claim on one set of runs. `rows` are its checks' intervals, each with the `samples` behind it."""

    parts: list[Outcome]
    asides: list[Outcome]
    rows: pd.DataFrame
    stages: int = 1
    """How many were planned."""
    shortfall: Shortfall | None = None

    @property
    def tests(self) -> pd.DataFrame:
        """A row for each interval, as it was at the stage that decided it, or else at the last."""
        return self.rows.drop(columns="samples", errors="ignore")

    @property
    def deciding(self) -> Outcome:
        return _worst(self.parts)

    @property
    def verdict(self) -> Verdict:
        return self.deciding.verdict

    @property
    def stage(self) -> int:
        """The last stage that was run."""
        return int(self.rows["stage"].max()) if len(self.rows) else 1

    @property
    def as_claimed(self) -> bool:
        """Whether every mean is as claimed, whatever its interval."""
        return all(part.as_claimed for part in self.parts)

    def contradicts(self, other: "Ruling") -> bool:
        return {self.verdict, other.verdict} == {"holds", "fails"}


@dataclass(frozen=True)
class Judgement:
    """A claim under the study's reading of template survival, and beside it rulings that decide nothing.

    Those are under the `defaults` if that reading enters it, on `imported` runs that cover it, and on
    `taillard`'s instances.
    """

    claim: Claim
    studied: Ruling
    defaults: Ruling | None = None
    imported: Ruling | None = None
    taillard: Ruling | None = None

    @property
    def verdict(self) -> Verdict:
        return self.studied.verdict

    @property
    def tests(self) -> pd.DataFrame:
        return self.studied.tests

    @property
    def turns(self) -> bool:
        """Whether the library's defaults decide it the other way."""
        return self.defaults is not None and self.defaults.contradicts(self.studied)

    @property
    def rulings(self) -> dict[str, Ruling]:
        named = {
            "study": self.studied,
            "taillard": self.taillard,
            "defaults": self.defaults,
            "imported": self.imported,
        }
        return {name: ruling for name, ruling in named.items() if ruling}


def judge(
    claim: Claim,
    evidence: Evidence,
    alpha: float = 0.05,
    imported: Evidence | None = None,
    taillard: Evidence | None = None,
) -> Judgement:
    """The verdict, on as many planned stages as it takes. The chance of a wrong one is at most `alpha`."""
    if not 0 < alpha < 0.5:
        raise InputError(f"alpha is a chance between 0 and 0.5, not {alpha!r}.")
    pools = [pool for check in claim.parts for pool in check.pools]
    studied = _rule(claim, evidence, alpha, max(map(evidence.stages, pools), default=1), claim.asides)

    def beside(other: Evidence | None) -> Ruling | None:
        ruling = _rule(claim, other, alpha) if other else None
        return ruling if ruling and ruling.verdict != "untested" else None

    contested = studied.verdict != "untested" and any(map(evidence.turns_on_survival, pools))
    general = any(pool.instance is None for pool in pools)
    return Judgement(
        claim,
        studied,
        defaults=beside(evidence.under_defaults() if contested else None),
        imported=beside(imported),
        taillard=beside(taillard if general else None),
    )


def _rule(
    claim: Claim, evidence: Evidence, alpha: float, stages: int = 1, asides: Sequence[Check] = ()
) -> Ruling:
    parts = _Family(dict(enumerate(claim.parts, 1)), "part", evidence, alpha / stages)
    for stage in range(2, stages + 1):
        if _worst(parts.outcomes.values()).verdict == "undecided":
            parts.advance(evidence.at(stage))
    extra = _Family(dict(enumerate(asides, max(len(claim.parts), 1) + 1)), "aside", evidence, alpha)
    rows = [*parts.rows.values(), *extra.rows.values()]
    return Ruling(
        list(parts.outcomes.values()) or [Outcome("No run can test it", "untested", claim.untestable)],
        list(extra.outcomes.values()),
        pd.concat(rows, ignore_index=True) if rows else pd.DataFrame(),
        stages,
        parts.shortfall(),
    )


def _worst(outcomes: Iterable[Outcome]) -> Outcome:
    """The first of those that stand worst."""
    return min(outcomes, key=lambda each: (WORST_FIRST.index(each.verdict), each.as_claimed))


class _Family:
    """Numbered checks that share `alpha` at each stage, among all the bounds that they have at the first."""

    def __init__(self, checks: Mapping[int, Check], role: str, evidence: Evidence, alpha: float) -> None:
        self.checks, self.role, self.alpha = checks, role, alpha
        self.outcomes: dict[int, Outcome] = {}
        estimates = {}
        for number, check in checks.items():
            try:
                estimates[number] = self._estimates(number, evidence)
            except Untested as reason:
                self.outcomes[number] = Outcome(check.text, "untested", str(reason))
        self.size = sum(map(intervals.bounds, estimates.values()))
        self.rows = {n: intervals.with_intervals(rows, alpha, self.size) for n, rows in estimates.items()}
        self.outcomes |= {number: checks[number].read(rows) for number, rows in self.rows.items()}
        self.outcomes = dict(sorted(self.outcomes.items()))

    def advance(self, evidence: Evidence) -> None:
        """Estimate the open rows of the open checks again, on a later stage, until one check fails."""
        for number in self._open():
            check, old = self.checks[number], self.rows[number]
            if max(map(evidence.stages, check.pools)) < evidence.stage:
                continue
            try:
                new = intervals.with_intervals(self._estimates(number, evidence), self.alpha, self.size)
            except Untested:  # such as a ratio whose divisor has gone: the check stays open
                continue
            still = intervals.is_open(old)
            self.rows[number] = pd.concat([old[~still], new[still]]).sort_index()
            self.outcomes[number] = check.read(self.rows[number])
            if self.outcomes[number].verdict == "fails":
                return

    def shortfall(self) -> Shortfall | None:
        """None if the claim is not open, or if its sample is too small to show any spread."""
        if not self.outcomes or _worst(self.outcomes.values()).verdict != "undecided":
            return None
        rows = pd.concat([self.rows[number] for number in self._open()], ignore_index=True)
        rows = rows[intervals.is_open(rows)]
        if rows.empty or rows["low"].isna().any():
            return None

        def decided(times: float) -> bool:
            outcomes = (self.checks[n].read(intervals.on_more(self.rows[n], times)) for n in self._open())
            return _worst(outcomes).verdict != "undecided"

        step = bisect_left(MULTIPLES, True, key=decided)
        largest = rows.loc[rows["instances"].idxmax()]
        count = ceil(largest["instances"] * MULTIPLES[min(step, len(MULTIPLES) - 1)])
        unit = 10 ** max(len(str(count)) - 2, 0)  # two digits are all that such a guess deserves
        return Shortfall(ceil(count / unit) * unit, str(largest["counted"]), step < len(MULTIPLES))

    def _open(self) -> list[int]:
        return [number for number, outcome in self.outcomes.items() if outcome.verdict == "undecided"]

    def _estimates(self, number: int, evidence: Evidence) -> pd.DataFrame:
        check = self.checks[number]
        rows = check.rows(evidence)
        facts = {
            "label": check.text,
            "role": self.role,
            "stage": evidence.stage,
            "scope": " and ".join(dict.fromkeys(map(evidence.scope, check.pools))),
            "counted": "seeds" if all(pool.instance for pool in check.pools) else "shops",
        }
        return pd.DataFrame({"check": number, "row": n, **facts, **row} for n, row in enumerate(rows, 1))

"""A claim, and how its checks become a verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isnan, nan

import numpy as np
import pandas as pd

from permeda.analysis.selection import span
from permeda.claims.checks import Check, Observation, Verdict, significant
from permeda.claims.evidence import Evidence
from permeda.errors import InputError
from permeda.report.prose import ordinal


@dataclass(frozen=True)
class Claim:
    """All its `parts` must hold. `asides` are checked and shown, but decide nothing."""

    id: str
    text: str
    chapters: str
    """The pages that hold its evidence, parted by spaces."""
    parts: Sequence[Check]
    asides: Sequence[Check] = ()

    def __post_init__(self) -> None:
        if not self.parts:
            raise InputError(f"Claim {self.id} has no part to check.")

    @property
    def turns_on_survival(self) -> bool:
        return any(pool.turns_on_survival for check in (*self.parts, *self.asides) for pool in check.pools)


@dataclass(frozen=True)
class Outcome:
    """A check's verdict. `p` is corrected, and NaN for a place, which rests on many tests."""

    text: str
    verdict: Verdict
    seen: Observation
    p: float
    scope: str

    @property
    def effect(self) -> str:
        seen = self.seen
        if isnan(seen.estimate):
            return "nothing to measure"
        if seen.form == "place":
            place, first, last = map(ordinal, (seen.estimate, seen.low, seen.high))
            return f"{seen.unit.replace('place', place)} [{first}, {last}]"
        spec = f"{'+' if seen.form == 'margin' else ''}z.{seen.digits}f"
        interval = "" if isnan(seen.low) else f" [{seen.low:{spec}}, {seen.high:{spec}}]"
        return f"{seen.unit} {seen.estimate:{spec}}{interval}"


@dataclass(frozen=True)
class Ruling:
    """A claim under one reading of template survival."""

    parts: list[Outcome]
    asides: list[Outcome]

    @property
    def deciding(self) -> Outcome:
        """The first of the parts that stand worst."""
        order = ["fails", "undecided", "holds"]
        return min(self.parts, key=lambda part: (order.index(part.verdict), part.seen.as_claimed))

    @property
    def verdict(self) -> Verdict:
        return self.deciding.verdict

    @property
    def as_claimed(self) -> bool:
        """Whether every mean is as claimed, significant or not."""
        return all(part.seen.as_claimed for part in self.parts)


@dataclass(frozen=True)
class Judgement:
    """A claim under the study's reading and, if template survival enters it, under the defaults."""

    claim: Claim
    studied: Ruling
    defaults: Ruling | None

    @property
    def verdict(self) -> Verdict:
        return self.studied.verdict

    @property
    def turns(self) -> bool:
        return self.defaults is not None and self.defaults.verdict != self.verdict


def judge(claim: Claim, evidence: Evidence) -> Judgement:
    def rule(evidence: Evidence) -> Ruling:
        return Ruling(_family(claim.parts, evidence), _family(claim.asides, evidence))

    defaults = rule(evidence.under_defaults()) if claim.turns_on_survival else None
    return Judgement(claim, rule(evidence), defaults)


def _family(checks: Sequence[Check], evidence: Evidence) -> list[Outcome]:
    """Holm's correction covers all these checks' tests. A place has already corrected its own."""
    observations = [check.observe(evidence) for check in checks]
    p, directions = significant([test for seen in observations for test in seen.tests])
    outcomes, start = [], 0
    for check, seen in zip(checks, observations, strict=True):
        own = slice(start, start := start + len(seen.tests))
        verdict = seen.decide(directions[own])
        against = p[own][directions[own] < 0]
        deciding = against.min() if len(against) else np.max(p[own]) if seen.tests else nan
        outcomes.append(Outcome(check.text, verdict, seen, deciding, _scope(check, evidence)))
    return outcomes


def _scope(check: Check, evidence: Evidence) -> str:
    def describe(grid: str) -> str:
        return span(evidence.problems(grid)) + (", over seeds" if evidence.grid(grid).unit == "seed" else "")

    return " and ".join(dict.fromkeys(describe(pool.grid) for pool in check.pools))


def verdict_table(judgements: Iterable[Judgement]) -> pd.DataFrame:
    """A row for each claim, with the effect of its deciding part."""
    return pd.DataFrame(
        {
            "id": each.claim.id,
            "verdict": each.verdict,
            "verdict_defaults": (each.defaults or each.studied).verdict,
            "claim": each.claim.text,
            "means_as_claimed": each.studied.as_claimed,
            "parts": len(each.studied.parts),
            "parts_holding": sum(part.verdict == "holds" for part in each.studied.parts),
            **_numbers(each.studied.deciding),
            "evidence": each.claim.chapters,
        }
        for each in judgements
    )


def part_table(judgements: Iterable[Judgement]) -> pd.DataFrame:
    """A row for each check under each reading."""
    return pd.DataFrame(
        {"id": each.claim.id, "reading": reading, "role": role, "verdict": part.verdict, **_numbers(part)}
        for each in judgements
        for reading, ruling in (("study", each.studied), ("defaults", each.defaults))
        if ruling
        for role, parts in (("part", ruling.parts), ("aside", ruling.asides))
        for part in parts
    )


def _numbers(part: Outcome) -> dict[str, object]:
    seen = part.seen
    numbers = {"effect": seen.estimate, "low": seen.low, "high": seen.high, "p_holm": part.p}
    return {
        "check": part.text,
        "unit": seen.unit,
        **numbers,
        "n": seen.size,
        "scope": part.scope,
        "note": seen.note,
    }

"""A claim, and how its checks become a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from permeda.analysis.comparison import decide
from permeda.claims.checks import Check, Outcome, Verdict
from permeda.claims.evidence import Evidence, Untested
from permeda.errors import InputError

ESTIMATE = ["difference", "error", "freedom", "instances"]
WORST_FIRST = ("untested", "fails", "undecided", "holds")


@dataclass(frozen=True)
class Claim:
    """All its `parts` must hold. `asides` are checked and shown, but decide nothing."""

    id: str
    text: str
    chapters: str
    """The pages that hold its evidence, parted by spaces."""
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
class Ruling:
    """A claim on one set of runs. `tests` has a row for each interval behind its parts and asides."""

    parts: list[Outcome]
    asides: list[Outcome]
    tests: pd.DataFrame

    @property
    def deciding(self) -> Outcome:
        """The first of the parts that stand worst."""
        return min(self.parts, key=lambda part: (WORST_FIRST.index(part.verdict), part.as_claimed))

    @property
    def verdict(self) -> Verdict:
        return self.deciding.verdict

    @property
    def as_claimed(self) -> bool:
        """Whether every mean is as claimed, whatever its interval."""
        return all(part.as_claimed for part in self.parts)


@dataclass(frozen=True)
class Judgement:
    """A claim under the study's reading of template survival.

    It is also judged under the `defaults` if that reading enters it, and on `imported` runs that cover it.
    """

    claim: Claim
    studied: Ruling
    defaults: Ruling | None = None
    imported: Ruling | None = None

    @property
    def verdict(self) -> Verdict:
        return self.studied.verdict

    @property
    def tests(self) -> pd.DataFrame:
        return self.studied.tests

    @property
    def turns(self) -> bool:
        return self.defaults is not None and self.defaults.verdict != self.verdict

    @property
    def rulings(self) -> dict[str, Ruling]:
        named = {"study": self.studied, "defaults": self.defaults, "imported": self.imported}
        return {name: ruling for name, ruling in named.items() if ruling}


def judge(
    claim: Claim, evidence: Evidence, alpha: float = 0.05, imported: Evidence | None = None
) -> Judgement:
    """The verdict. The intervals of all the claim's parts hold together with probability 1 - `alpha`.

    Nothing is kept between calls, so a claim left open can be judged again on more evidence.
    """
    pools = [pool for check in (*claim.parts, *claim.asides) for pool in check.pools]
    studied, defaults = _rule(claim, evidence, alpha), None
    if studied.verdict != "untested" and any(map(evidence.turns_on_survival, pools)):
        defaults = _rule(claim, evidence.under_defaults(), alpha)
    theirs = _rule(claim, imported, alpha) if imported else None
    return Judgement(claim, studied, defaults, theirs if theirs and theirs.verdict != "untested" else None)


def _rule(claim: Claim, evidence: Evidence, alpha: float) -> Ruling:
    parts, part_tests = _family(claim.parts, evidence, alpha)
    parts = parts or [Outcome("No run can test it", "untested", claim.untestable)]
    asides, aside_tests = _family(claim.asides, evidence, alpha)
    tests = pd.concat([part_tests.assign(role="part"), aside_tests.assign(role="aside")], ignore_index=True)
    return Ruling(parts, asides, tests)


def _family(checks: Sequence[Check], evidence: Evidence, alpha: float) -> tuple[list[Outcome], pd.DataFrame]:
    """Decide all these checks' rows together, and let each check read its own."""
    rows, outcomes = [], {}
    for number, check in enumerate(checks, 1):
        try:
            rows += [{"check": number, "label": check.text, **row} for row in check.rows(evidence)]
        except Untested as reason:
            outcomes[number] = Outcome(check.text, "untested", str(reason))
    tests = pd.DataFrame(rows)
    if rows:
        tests[["low", "high"]] = decide(tests[ESTIMATE], alpha)[["low", "high"]]
    for number, check in enumerate(checks, 1):
        if number not in outcomes:
            scope = " and ".join(dict.fromkeys(map(evidence.scope, check.pools)))
            outcomes[number] = replace(check.read(tests[tests["check"] == number]), scope=scope)
    return [outcomes[number] for number in sorted(outcomes)], tests

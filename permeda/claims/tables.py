"""Judgements as frames: by claim, by check and by interval."""

from collections.abc import Iterable

import pandas as pd

from permeda.claims.checks import Outcome
from permeda.claims.claim import Judgement


def verdict_table(judgements: Iterable[Judgement]) -> pd.DataFrame:
    """A row for each claim, with the effect of its deciding part."""
    return pd.DataFrame(
        {
            "id": each.claim.id,
            "verdict": each.verdict,
            "verdict_defaults": (each.defaults or each.studied).verdict,
            "verdict_imported": each.imported.verdict if each.imported else "",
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
        for reading, ruling in each.rulings.items()
        for role, parts in (("part", ruling.parts), ("aside", ruling.asides))
        for part in parts
    )


def interval_table(judgements: Iterable[Judgement]) -> pd.DataFrame:
    """A row for each interval under each reading."""
    return pd.DataFrame(
        {"id": each.claim.id, "reading": reading, **row}
        for each in judgements
        for reading, ruling in each.rulings.items()
        for row in ruling.tests.to_dict("records")
    )


def _numbers(part: Outcome) -> dict[str, object]:
    return {
        "check": part.text,
        "unit": part.unit,
        "effect": part.estimate,
        "low": part.low,
        "high": part.high,
        "n": part.size,
        "scope": part.scope,
        "note": part.note,
    }

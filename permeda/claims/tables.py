"""Judgements as frames: by claim, by check, by interval and by shop."""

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
            "verdict_taillard": each.taillard.verdict if each.taillard else "",
            "claim": each.claim.text,
            "means_as_claimed": each.studied.as_claimed,
            "parts": len(each.studied.parts),
            "parts_holding": sum(part.verdict == "holds" for part in each.studied.parts),
            **_numbers(each.studied.deciding),
            "stages_run": each.studied.stage,
            "would_decide": str(each.studied.shortfall or ""),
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


def value_table(judgements: Iterable[Judgement]) -> pd.DataFrame:
    """The values behind every interval. An unpaired one is the mean of sample 1 less that of sample 2."""
    samples = {
        (each.claim.id, reading, row["check"], row["row"], number): sample
        for each in judgements
        for reading, ruling in each.rulings.items()
        for row in ruling.rows.to_dict("records")
        for number, sample in enumerate(row["samples"], 1)
    }
    keys = ["id", "reading", "check", "row", "sample", "instance"]
    if not samples:
        return pd.DataFrame(columns=[*keys, "value"])
    named = {key: sample.set_axis(sample.index.to_flat_index().map(str)) for key, sample in samples.items()}
    return pd.concat(named, names=keys).reset_index(name="value")


def _numbers(part: Outcome) -> dict[str, object]:
    return {
        "check": part.text,
        "unit": part.unit,
        "effect": part.estimate,
        "low": part.low,
        "high": part.high,
        "n": part.size,
        "stage": part.stage,
        "confidence": part.confidence,
        "scope": part.scope,
        "note": part.note,
    }

"""A claim's table of intervals, which holds every number that its card shows."""

from collections.abc import Iterator
from html import escape

import pandas as pd

from permeda.analysis.metrics import describe
from permeda.claims.checks import Outcome, outcome_of
from permeda.claims.claim import Judgement, Ruling
from permeda.report import prose
from permeda.report.layout import plain_panels
from permeda.report.printing import html_table

READINGS = {
    "taillard": "on Taillard's instances",
    "defaults": "under the defaults",
    "imported": "on the imported runs",
}
COLUMNS = ["Check", "Estimate [interval]", "Needs", "Confidence", "Stage", "Sample", "Verdict"]


def sheet(judgement: Judgement) -> str:
    """HTML: a line for each check, one for each of its intervals, and then the other readings."""
    lines = [*_checks(judgement.studied)]
    for reading, words in READINGS.items():
        if ruling := judgement.rulings.get(reading):
            lines += [_line(f"Check {n}, {words}", part, ruling) for n, part in enumerate(ruling.parts, 1)]
    note = "Lines are numbered by check and row, as in claim-values.csv, which has the value for each shop."
    if shortfall := judgement.studied.shortfall:
        note += f" If the means stayed as they are, a verdict would take {shortfall}."
    (panel,) = plain_panels(pd.DataFrame(lines, columns=COLUMNS), {}, {})
    return f"{html_table(panel)}<p>{escape(note)}</p>"


def _checks(ruling: Ruling) -> Iterator[list[str]]:
    for number, check in enumerate([*ruling.parts, *ruling.asides], 1):
        aside = number > len(ruling.parts)
        yield _line(f"{number}. {check.text}{' (aside)' * aside}", check, ruling, aside)
        if len(check.shown) < 2:
            continue
        rows = ruling.rows[(ruling.rows["check"] == number) & ruling.rows["row"].isin(check.shown)]
        for position, row in enumerate(rows.to_dict("records")):
            name = describe(row["metric"]).title
            if row["a"]:
                several = rows["objective"].nunique() > 1
                name = (
                    f"{row['a']} ahead of {row['b']}" + f" on {prose.objective(row['objective'])}" * several
                )
            own = outcome_of(name, rows.iloc[[position]])
            yield _line(f"{number}.{row['row']} {name}", own, ruling, aside)


def _line(title: str, outcome: Outcome, ruling: Ruling, aside: bool = False) -> list[str]:
    if outcome.verdict == "untested":
        return [title, outcome.effect, outcome.note, "", "", "", outcome.verdict]
    stage = f"{outcome.stage} of {1 if aside else ruling.stages}"
    confidence = f"{100 * outcome.confidence:.6g}%"
    sample = f"n = {outcome.size:,}: {outcome.scope}"
    return [title, outcome.effect, outcome.note, confidence, stage, sample, outcome.verdict]

"""Verdicts as MyST: a map of them all, and a card for each that opens on its parts."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

import pandas as pd

from permeda.claims.checks import Outcome
from permeda.claims.claim import Judgement, Ruling
from permeda.claims.sheets import READINGS, sheet
from permeda.report import Markup, prose

MARKS = {"holds": "✓", "fails": "✗", "undecided": "?", "untested": "○"}


def badge(verdict: str) -> str:
    return f'<span class="verdict-{verdict}">{MARKS[verdict]}&nbsp;{verdict}</span>'


def tally(judgements: Iterable[Judgement | Ruling]) -> str:
    """`3 hold, 1 fails and 2 are undecided`."""
    verdicts: list[str] = [each.verdict for each in judgements]
    verbs = {"holds": ("holds", "hold"), "fails": ("fails", "fail")}
    verbs |= {word: (f"is {word}", f"are {word}") for word in ("undecided", "untested")}
    counts = {verdict: verdicts.count(verdict) for verdict in verbs}
    return prose.names(f"{n} {verbs[verdict][n != 1]}" for verdict, n in counts.items() if n)


def listing(judgements: Iterable[Judgement]) -> pd.DataFrame:
    """The claims and their verdicts, for `chapter.table`. Another reading gets a column if it covers any."""

    def cell(ruling: Ruling | None) -> Markup:
        return Markup(ruling.verdict, f"verdict-{ruling.verdict}") if ruling else Markup("n/a")

    shown = list(judgements)
    columns: dict[str, list[str | Markup]] = {
        "Id": [each.claim.id for each in shown],
        "Verdict": [cell(each.studied) for each in shown],
    }
    headings = {"taillard": "On Taillard's", "defaults": "Under the defaults", "imported": "On imported runs"}
    for reading, heading in headings.items():
        if any(reading in each.rulings for each in shown):
            columns[heading] = [cell(each.rulings.get(reading)) for each in shown]
    columns["Claim"] = [Markup(prose.text(each.claim.text), "wraps") for each in shown]
    return pd.DataFrame(columns)


def verdict_map(topics: Mapping[str, Iterable[Judgement]]) -> str:
    """A row of links for each topic, marked by verdict."""

    def chip(each: Judgement) -> str:
        id, title = escape(each.claim.id), escape(f"{each.verdict}: {each.claim.text}")
        mark = f'<span role="img" aria-label="{each.verdict}">{MARKS[each.verdict]}</span>'
        return f'<a href="#claim-{id}" class="verdict-{each.verdict}" title="{title}">{mark} {id}</a>'

    rows = [f"<dt>{escape(name)}</dt><dd>{''.join(map(chip, row))}</dd>" for name, row in topics.items()]
    return f'<div class="verdict-map"><dl>{"".join(rows)}</dl></div>'


def cards(judgements: Iterable[Judgement], opened: bool = False) -> str:
    return "\n\n".join(_card(each, opened) for each in judgements)


def _card(each: Judgement, opened: bool) -> str:
    claim, ruling, id = each.claim, each.studied, escape(each.claim.id)
    head = f"<b>{id}</b> {badge(each.verdict)}{_standing(ruling)}"
    for reading, other in each.rulings.items():
        # The defaults are run on the first stage alone, so only a reversal is news.
        if reading in READINGS and (reading != "defaults" or each.turns):
            head += f" · {READINGS[reading]} {badge(other.verdict)}"
    deciding = ruling.deciding
    gist = deciding.note if each.verdict == "untested" else deciding.effect
    summary = (
        f'<span class="claim-head">{head}</span><span class="claim-text">{escape(claim.text)}</span>'
        f'<span class="claim-gist">{escape(deciding.text)}: {escape(gist)}</span>'
    )
    body = _checks(ruling.parts)
    if ruling.asides:
        body += (
            f'<p class="claim-more">Also checked, without a say in the verdict</p>{_checks(ruling.asides)}'
        )
    if len(ruling.rows):
        body += (
            f'<details class="claim-evidence"><summary><a href="#evidence-{id}">Evidence</a>: the intervals'
            f'</summary><div id="evidence-{id}">{sheet(each)}</div></details>'
        )
    if links := "; ".join(f"{{doc}}`{page}`" for page in claim.chapters.split()):
        body += f"\n\nRelated: {links}"
    start = f'<details class="claim claim-{each.verdict}" id="claim-{id}"{" open" if opened else ""}>'
    return f"{start}<summary>{summary}</summary>{body}\n\n</details>"


def _standing(ruling: Ruling) -> str:
    holding, count = sum(part.verdict == "holds" for part in ruling.parts), len(ruling.parts)
    words = f" · {holding} of {count} parts {'holds' if holding == 1 else 'hold'}" if count > 1 else ""
    if ruling.verdict == "undecided" and ruling.as_claimed:
        words += " · means as claimed"
    return words + (f" · would take {ruling.shortfall}" if ruling.shortfall else "")


def _checks(outcomes: Sequence[Outcome]) -> str:
    items = [
        f"<li>{badge(each.verdict)}<div>{escape(each.text)}<small>{_figures(each)}</small></div></li>"
        for each in outcomes
    ]
    return f"<ul>{''.join(items)}</ul>"


def _figures(part: Outcome) -> str:
    return escape("; ".join(filter(None, [part.effect, part.note, part.scope])))

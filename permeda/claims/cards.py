"""Verdicts as MyST: a map of them all, and a card for each that opens on its parts."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

import pandas as pd

from permeda.claims.checks import Outcome
from permeda.claims.claim import Judgement, Ruling
from permeda.report import Markup, prose

MARKS = {"holds": "✓", "fails": "✗", "undecided": "?", "untested": "○"}
OTHER_READINGS = {"defaults": "under the defaults", "imported": "on the imported runs"}


def badge(verdict: str) -> str:
    return f'<span class="verdict-{verdict}">{MARKS[verdict]}&nbsp;{verdict}</span>'


def tally(judgements: Iterable[Judgement | Ruling]) -> str:
    """`3 hold, 1 fails and 2 are undecided`."""
    verdicts: list[str] = [each.verdict for each in judgements]
    verbs = {"holds": ("holds", "hold"), "fails": ("fails", "fail")}
    verbs |= {word: (f"is {word}", f"are {word}") for word in ("undecided", "untested")}
    counts = {verdict: verdicts.count(verdict) for verdict in verbs}
    return prose.names(f"{n} {verbs[verdict][n != 1]}" for verdict, n in counts.items() if n)


def listing(judgements: Iterable[Judgement], defaults: bool = False) -> pd.DataFrame:
    """The claims and their verdicts, for `chapter.table`. Imported runs get a column if they cover any."""

    def cell(ruling: Ruling | None) -> Markup:
        return Markup(ruling.verdict, f"verdict-{ruling.verdict}") if ruling else Markup("not covered")

    shown = list(judgements)
    columns = {"Id": [each.claim.id for each in shown], "Verdict": [cell(each.studied) for each in shown]}
    if defaults:
        columns["Under the defaults"] = [cell(each.defaults or each.studied) for each in shown]
    if any(each.imported for each in shown):
        columns["On imported runs"] = [cell(each.imported) for each in shown]
    return pd.DataFrame(columns).assign(
        Claim=[Markup(prose.text(each.claim.text), "wraps") for each in shown]
    )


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
    others = {words: each.rulings[name] for name, words in OTHER_READINGS.items() if name in each.rulings}
    head = f"<b>{id}</b> {badge(each.verdict)}{_standing(ruling)}"
    head += "".join(f" · {words} {badge(other.verdict)}" for words, other in others.items())
    deciding = ruling.deciding
    gist = deciding.note if each.verdict == "untested" else deciding.effect
    summary = (
        f'<span class="claim-head">{head}</span><span class="claim-text">{escape(claim.text)}</span>'
        f'<span class="claim-gist">{escape(deciding.text)}: {escape(gist)}</span>'
    )
    body = _checks(ruling.parts, {words: other.parts for words, other in others.items()})
    if ruling.asides:
        body += '<p class="claim-more">Also checked, without a say in the verdict</p>'
        body += _checks(ruling.asides, {words: other.asides for words, other in others.items()})
    if links := "; ".join(f"{{doc}}`{page}`" for page in claim.chapters.split()):
        body += f"\n\nRelated: {links}"
    start = f'<details class="claim claim-{each.verdict}" id="claim-{id}"{" open" if opened else ""}>'
    return f"{start}<summary>{summary}</summary>{body}\n\n</details>"


def _standing(ruling: Ruling) -> str:
    holding, count = sum(part.verdict == "holds" for part in ruling.parts), len(ruling.parts)
    words = f" · {holding} of {count} parts {'holds' if holding == 1 else 'hold'}" if count > 1 else ""
    return words + (" · means as claimed" if ruling.verdict == "undecided" and ruling.as_claimed else "")


def _checks(studied: Sequence[Outcome], others: Mapping[str, Sequence[Outcome]]) -> str:
    items = []
    for index, part in enumerate(studied):
        lines = f"<small>{_figures(part)}</small>"
        for words, outcomes in others.items():
            other = outcomes[index]
            # A part on one objective is the same under both rules of survival.
            if (other.verdict, _figures(other)) != (part.verdict, _figures(part)):
                lines += f"<small>{words.capitalize()} {badge(other.verdict)}: {_figures(other)}</small>"
        items.append(f"<li>{badge(part.verdict)}<div>{escape(part.text)}{lines}</div></li>")
    return f"<ul>{''.join(items)}</ul>"


def _figures(part: Outcome) -> str:
    return escape("; ".join(filter(None, [part.effect, part.note, part.scope])))

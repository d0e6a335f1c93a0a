"""Verdicts as MyST: a map of them all, and a card for each that opens on its parts."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from math import isnan

from permeda.claims.claim import Judgement, Outcome, Ruling
from permeda.report import prose

MARKS = {"holds": "✓", "fails": "✗", "undecided": "?"}


def badge(verdict: str) -> str:
    return f'<span class="verdict-{verdict}">{MARKS[verdict]}&nbsp;{verdict}</span>'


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
    if each.defaults:
        head += f" · under the defaults {badge(each.defaults.verdict)}"
    summary = (
        f'<span class="claim-head">{head}</span><span class="claim-text">{escape(claim.text)}</span>'
        f'<span class="claim-gist">{escape(ruling.deciding.text)}: {escape(ruling.deciding.effect)}</span>'
    )
    body = _checks(ruling.parts, each.defaults.parts if each.defaults else ())
    if ruling.asides:
        body += '<p class="claim-more">Also checked, without a say in the verdict</p>'
        body += _checks(ruling.asides, each.defaults.asides if each.defaults else ())
    links = "; ".join(f"{{doc}}`{page}`" for page in claim.chapters.split())
    start = f'<details class="claim claim-{each.verdict}" id="claim-{id}"{" open" if opened else ""}>'
    return f"{start}<summary>{summary}</summary>{body}\n\nEvidence: {links}\n\n</details>"


def _standing(ruling: Ruling) -> str:
    holding, count = sum(part.verdict == "holds" for part in ruling.parts), len(ruling.parts)
    words = f" · {holding} of {count} parts {'holds' if holding == 1 else 'hold'}" if count > 1 else ""
    return words + (" · means as claimed" if ruling.verdict == "undecided" and ruling.as_claimed else "")


def _checks(studied: Sequence[Outcome], defaults: Sequence[Outcome]) -> str:
    items = []
    for index, part in enumerate(studied):
        lines = f"<small>{_figures(part)}; {escape(part.scope)}</small>"
        # A part on one objective is the same under both rules.
        if defaults and ((other := defaults[index]).effect, other.verdict) != (part.effect, part.verdict):
            lines += f"<small>Under the defaults {badge(other.verdict)}: {_figures(other)}</small>"
        items.append(f"<li>{badge(part.verdict)}<div>{escape(part.text)}{lines}</div></li>")
    return f"<ul>{''.join(items)}</ul>"


def _figures(part: Outcome) -> str:
    p = "" if isnan(part.p) else prose.p_value(part.p).strip("$").replace(" ", "\N{NO-BREAK SPACE}")
    return escape("; ".join(filter(None, [part.effect, part.seen.note, p])))

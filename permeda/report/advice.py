"""What a paper may say of a claim, worded from the verdicts that the claims chapter wrote."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

import pandas as pd

from permeda.errors import unknown
from permeda.report import origins, prose
from permeda.report.reading import Reader
from permeda.report.records import read_records

ADVICE = {
    "holds": "It holds, and may be said within this scope.",
    "fails": "It fails. Drop it, or report what was measured in its place.",
    "undecided": "It is undecided. Call it a hypothesis, and give the interval.",
    "untested": "It is untested. Drop it, or call it a conjecture.",
}
PARTS = {"holds": "Shown", "fails": "Contradicted", "undecided": "Left open", "untested": "Not tested"}


class Verdicts:
    """The verdicts of the build that `reader` reads. `built` is false if it has none."""

    def __init__(self, reader: Reader) -> None:
        record = read_records(reader.built).get("claims", {})
        self.built = "claims.csv" in record.get("files", [])
        if self.built:
            self.claims = _read(reader.built / "claims.csv").set_index("id")
            self.parts = _read(reader.built / "claim-checks.csv").query("reading == 'study' & role == 'part'")
            mark = origins.mark(record.get("origin", {}), reader.origin)
            self.mark = f" *({prose.text(mark)})*" if mark else ""

    def verdict(self, id: str) -> str:
        if id not in self.claims.index:
            raise unknown("claim", id, self.claims.index)
        return str(self.claims.at[id, "verdict"])

    def statement(self, id: str) -> str:
        """The claim's own words, with its id and the scope of its deciding part."""
        claim = self.claims.loc[id]
        where = "; ".join(filter(None, [id, str(claim["scope"])]))
        return f"*{prose.text(claim['claim'])}* ({prose.text(where)})."

    def to_say(self, ids: Iterable[str]) -> list[str]:
        """A list item for each of these claims that holds."""
        return [self._item(id) for id in ids if self.built and self.verdict(id) == "holds"]

    def to_change(self, ids: Iterable[str]) -> list[str]:
        """A list item for each of the others."""
        return [self._item(id) for id in ids if self.built and self.verdict(id) != "holds"]

    def _item(self, id: str) -> str:
        claim, parts = self.claims.loc[id], self.parts[self.parts["id"] == id]
        advice = ADVICE[self.verdict(id)]
        if self.verdict(id) != "holds" and (parts["verdict"] == "holds").any():
            advice = "Only a part of it holds. Cut it down to what is shown."
        if claim["verdict_defaults"] != claim["verdict"]:
            other = claim["verdict_defaults"]
            advice += f" State the rule of template survival: under the defaults the verdict is *{other}*."
        if {claim["verdict"], claim.get("verdict_taillard")} == {"holds", "fails"}:
            advice += f" Say that on Taillard's instances it {claim['verdict_taillard']}."
        if claim.get("would_decide"):
            advice += f" The sample that would decide it: {claim['would_decide']}."
        card = f'<a href="claims.html#claim-{escape(id)}">{escape(id)}</a>'
        scopes = "; ".join(scope for scope in parts["scope"].unique() if scope)
        lines = [f"- {card}: *{prose.text(claim['claim'])}* **{advice}**{self.mark}"]
        lines += [f"  - {_measured(part)}" for _, part in parts.iterrows()]
        return "\n".join(lines + [f"  - Scope: {prose.text(scopes)}."] * bool(scopes))


def _read(file: Path) -> pd.DataFrame:
    return pd.read_csv(file, dtype=str, keep_default_na=False)


def _measured(part: pd.Series) -> str:
    """`Shown: A beats B. RPD: 0.4 [0.2, 0.6]; needs over 0.1.`"""
    size = f"{part['unit']}: {_number(part['effect'])}" if part["effect"] else ""
    if part["low"] and part["high"]:
        size += f" [{_number(part['low'])}, {_number(part['high'])}]"
    figures = "; ".join(filter(None, [size, part["note"]])).rstrip(".")
    return f"{PARTS[part['verdict']]}: “{prose.text(part['check'])}”. {prose.text(figures)}."


def _number(cell: str) -> str:
    return f"{float(cell):,.0f}" if abs(float(cell)) >= 100 else f"{float(cell):.3g}"

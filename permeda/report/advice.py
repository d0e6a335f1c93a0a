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
TUNED = "tuned-checks.csv"
PARTS = {"holds": "Shown", "fails": "Contradicted", "undecided": "Left open", "untested": "Not tested"}


class Verdicts:
    """The verdicts of the build that `reader` reads. `built` is false if it has none."""

    def __init__(self, reader: Reader) -> None:
        records = read_records(reader.built)
        record = records.get("claims", {})
        self.built = "claims.csv" in record.get("files", [])
        if self.built:
            self.claims = _read(reader.built / "claims.csv").set_index("id")
            self.parts = _read(reader.built / "claim-checks.csv").query("reading == 'study' & role == 'part'")
            mark = origins.mark(record.get("origin", {}), reader.origin)
            self.mark = f" *({prose.text(mark)})*" if mark else ""
            # Checks after tuning stand beside the others only if one build made both.
            tuning = records.get("representations", {})
            is_current = TUNED in tuning.get("files", []) and tuning.get("origin") == record.get("origin")
            self.tuned = _read(reader.built / TUNED) if is_current else self.parts.iloc[:0]

    def verdict(self, id: str) -> str:
        if id not in self.claims.index:
            raise unknown("claim", id, self.claims.index)
        return str(self.claims.at[id, "verdict"])

    def statement(self, id: str) -> str:
        """The claim's own words, with its id and the scope of its deciding part."""
        claim = self.claims.loc[id]
        where = "; ".join(filter(None, [id, str(claim["scope"])]))
        return f"*{prose.text(claim['claim'])}* ({prose.text(where)}).{self._after_tuning(id)}"

    def _after_tuning(self, id: str) -> str:
        verdicts = set(self.tuned.loc[(self.tuned["id"] == id) & (self.tuned["role"] == "part"), "verdict"])
        if not verdicts:
            return ""
        verdict = next(each for each in ("fails", "untested", "undecided", "holds") if each in verdicts)
        return f" That is before equal tuning; after it, the verdict is *{verdict}*."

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
        lines = [f"- {card}: *{prose.text(claim['claim'])}* **{advice}**{self._after_tuning(id)}{self.mark}"]
        lines += [f"  - {_measured(part)}" for _, part in parts.iterrows()]
        lines += [f"  - Scope: {prose.text(scopes)}."] * bool(scopes)
        tuned = self.tuned[(self.tuned["id"] == id) & (self.tuned["verdict"] != "untested")]
        if len(tuned):
            lines.append(f"  - After equal tuning ({prose.text(tuned['scope'].iloc[0])}):")
            lines += [f"    - {_measured(part)}" for _, part in tuned.iterrows()]
        return "\n".join(lines)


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

"""Checks that deny a difference. Each takes the metric's margin as its bound, when it runs."""

from dataclasses import replace
from math import inf

import pandas as pd

from permeda.claims import Evidence, Exceeds, Places
from permeda.claims.checks import Outcome, Verdict
from permeda.claims.intervals import Row


class NoMore(Exceeds):
    """The first quantity exceeds the second by less than the margin, if at all."""

    def rows(self, evidence: Evidence) -> list[Row]:
        return [row | {"above": -inf, "below": row["margin"]} for row in super().rows(evidence)]


class Level(Exceeds):
    """The two quantities differ by less than the margin."""

    def rows(self, evidence: Evidence) -> list[Row]:
        return [row | {"above": -row["margin"], "below": row["margin"]} for row in super().rows(evidence)]


class NotFirst(Places):
    """Some rival is within the margin of the arm, or ahead of it."""

    def read(self, rows: pd.DataFrame) -> Outcome:
        lead = super().read(rows)
        opposite: dict[Verdict, Verdict] = {"holds": "fails", "fails": "holds"}
        return replace(
            lead,
            verdict=opposite.get(lead.verdict, lead.verdict),
            note=lead.note.replace("needs", "a lead needs"),
            as_claimed=not lead.as_claimed,
        )

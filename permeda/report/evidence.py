"""What the replication chapters share: pilots with their repeats, and how firm a lead is."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from permeda import analysis
from permeda.ranges import parse_seeds
from permeda.report import prose
from permeda.report.chapter import Chapter


class Pilot:
    """Shows a one-seed table of the study on `pilot_seeds`, then repeats it on `seeds`."""

    def __init__(self, chapter: Chapter, pilot_seeds: Any, seeds: Any) -> None:
        self.chapter, self.first, self.repeat = chapter, parse_seeds(pilot_seeds), parse_seeds(seeds)
        self.seeds = list(dict.fromkeys(self.first + self.repeat))

    def table(
        self, table: str, runs: pd.DataFrame, caption: str, metrics: Sequence[str] = (), folded: bool = False
    ) -> pd.DataFrame:
        """Both tables, from runs on all of `self.seeds`, or one if they are the same. Returns the repeat."""

        def show(seeds: list[int], suffix: str, folded: bool) -> pd.DataFrame:
            which = f"({'seed' if len(seeds) == 1 else 'seeds'} {prose.seeds(seeds)})."
            chosen = analysis.select(runs, seed=seeds)
            return self.chapter.reported(
                table, chosen, f"{caption.rstrip('.')} {which}", suffix, metrics, folded
            )

        if set(self.first) == set(self.repeat):
            return show(self.first, "", folded)
        show(self.first, "", True)
        return show(self.repeat, "repeat", folded)


def by_leader(leads: Mapping[str, str], preposition: str = "on") -> str:
    """`A leads on x and y; B leads on z`, from the phrase of `prose.leads` for each of x, y and z."""
    led: dict[str, list[str]] = {}
    for where, who in leads.items():
        led.setdefault(who, []).append(where)
    return "; ".join(f"{who} {preposition} {prose.names(where)}" for who, where in led.items())


def lead(scores: pd.DataFrame, metric: str) -> str:
    """On one objective: who has the best mean, and which rivals it is not shown to beat."""
    standings = analysis.standings(analysis.summarise(scores, metric), metric)
    best, rivals = standings.index[0], standings.index[1:]
    opening = f"{prose.text(best)} has the best mean ({prose.number(standings.iloc[0], metric)})"
    if rivals.empty:
        return f"{opening}, as the only method"
    # The data chose the leader, so any pair could have been tested.
    every_pair = len(standings) * len(rivals) // 2
    tests = analysis.compare(scores, metric, [(best, rival) for rival in rivals], family=every_pair)
    beaten, others = (tests.loc[side, "b"] for side in (tests["winner"] == best, tests["winner"] != best))
    if others.empty:
        return f"{opening}, and beats every rival"
    if beaten.empty:
        return f"{opening}, but is not shown to beat any rival"
    if len(others) <= len(beaten):
        return f"{opening}, and beats every rival except {prose.names(others)}"
    return f"{opening}, but is shown to beat only {prose.names(beaten)}"

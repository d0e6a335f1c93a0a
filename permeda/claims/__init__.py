"""Claims as data: a few kinds of check over runs, and the verdicts that follow."""

from permeda.claims.checks import Exceeds, NoneLeadsAll, Places, Within, beats, leads, places
from permeda.claims.claim import Claim, Judgement, judge
from permeda.claims.evidence import Evidence, Imported
from permeda.claims.measures import Measure
from permeda.claims.pools import Pool, variant
from permeda.claims.quantities import derived, mean
from permeda.claims.tables import interval_table, part_table, value_table, verdict_table
from permeda.study import Grid

__all__ = [
    "Claim", "Evidence", "Exceeds", "Grid", "Imported", "Judgement", "Measure", "NoneLeadsAll", "Places",
    "Pool", "Within", "beats", "derived", "interval_table", "judge", "leads", "mean", "part_table", "places",
    "value_table", "variant", "verdict_table",
]  # fmt: skip

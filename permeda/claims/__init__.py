"""Claims as data: a few kinds of check over runs, and the verdicts that follow."""

from permeda.claims.checks import Exceeds, NoneLeadsAll, Places, Within, beats, leads, places
from permeda.claims.claim import Claim, Judgement, judge, part_table, verdict_table
from permeda.claims.evidence import Evidence, Grid, Pool, variant
from permeda.claims.quantities import mean

__all__ = [
    "Claim", "Evidence", "Exceeds", "Grid", "Judgement", "NoneLeadsAll", "Places", "Pool", "Within",
    "beats", "judge", "leads", "mean", "part_table", "places", "variant", "verdict_table",
]  # fmt: skip

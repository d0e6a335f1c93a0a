"""The study's thesis: each COIN variant tuned with punishment, against itself tuned without."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from permeda.analysis import define_metric, scalar_scores
from permeda.analysis.scalar import rpd_scale
from permeda.claims import Claim, Exceeds, Measure, Pool, mean, variant
from permeda.claims.measures import EXCESS, HV, RPD
from permeda.claims.pools import Arm
from permeda.claims.quantities import Quantity

from .measures import DIVERSITY

define_metric("rpd_area", "Area under the curve (%)", "lower")
define_metric("excess_area", "Area under the curve (time units)", "lower", ",.1f")


def areas(runs: pd.DataFrame) -> pd.DataFrame:
    """Adds how far the best so far lies above the block's final best, on average over the run.

    A history has a row for every so many evaluations, whatever the method's own population.
    """
    scores = scalar_scores(runs)
    best = (scores["value"] - scores["excess"]).to_numpy()
    area = np.array([result.history[:, 0].mean() for result in scores["result"]]) - best
    return scores.assign(excess_area=area, rpd_area=100 * area / rpd_scale(best))


AREA = Measure("rpd_area", areas, traced=True)
IDLE_AREA = Measure("excess_area", areas, traced=True)

WHOLE_ORDERS = ("COIN", "NB-COIN", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN")
TEMPLATES = ("COIN/WT", "NB-COIN/WT")
COINS = (*WHOLE_ORDERS, *TEMPLATES)
TWINS = {name: variant(name, "unpunished", bad_share=0) for name in COINS}
ARMS = (*map(Arm, COINS), *TWINS.values())

SINGLE = Pool("tuned", ARMS, ("makespan", "flow_time"), tuned=True)
IDLE = SINGLE.on("idle_time")
PAIRS = Pool("tuned", ARMS, "pairs", tuned=True)
# Tracking trebles a run's cost, so it gets fewer shops and one pair.
TRACKED_ARMS = [replace(arm, settings=(*arm.settings, ("track", True))) for arm in ARMS]
TRACKED = Pool("follow-up", TRACKED_ARMS, "pair", tuned=True)


def change(pool: Pool, measure: Measure, names: Sequence[str] = COINS) -> Quantity:
    """With punishment less without, averaged over these variants."""
    return mean(pool, measure, *names) - mean(pool, measure, *(TWINS[name] for name in names))


def halves(who: str, names: Sequence[str]) -> list[Exceeds]:
    slower = f"With punishment, {who} converge more slowly on makespan and flow time"
    fronts = f"With punishment, {who} reach more hypervolume on pairs of objectives"
    return [Exceeds(slower, change(SINGLE, AREA, names)), Exceeds(fronts, change(PAIRS, HV, names))]


ASIDES = {
    "whole orders": halves("the six variants without a template", WHOLE_ORDERS),
    "templates": halves("the two variants with a template", TEMPLATES),
    "final values": [
        Exceeds("With punishment, they end worse on makespan and flow time", change(SINGLE, RPD))
    ],
    "idle time": [
        Exceeds("With punishment, they converge more slowly on idle time", change(IDLE, IDLE_AREA)),
        Exceeds("With punishment, they end worse on idle time", change(IDLE, EXCESS)),
    ],
    "diversity": [Exceeds("With punishment, their populations stay more varied", change(TRACKED, DIVERSITY))],
}

C03 = Claim(
    "C03",
    "Punishment makes COIN converge more slowly on one objective, and is an advantage on several.",
    "punishment",
    halves("the eight variants", COINS),
    [check for checks in ASIDES.values() for check in checks],
)
CLAIMS = [C03]

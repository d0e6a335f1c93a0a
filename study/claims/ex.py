"""Claims about EX-COIN and Dual-SNE, all on makespan and flow time together."""

import numpy as np
import pandas as pd

from permeda.claims import Claim, Evidence, Exceeds, Measure, Pool, Within, beats, leads, mean, variant
from permeda.claims.measures import DISTANCE, HV, ON_FRONT, SPREAD
from permeda.claims.quantities import Quantity

from .checks import Level, NoMore
from .measures import ARCHIVE, DRIFT, EXTENT, FRONT_POINTS, LEAST_FLOW_TIME, LEAST_MAKESPAN
from .pools import PAIR

MO, MO_SNE, THIRDS, DUAL = EX_PILOT = "MO NB-COIN", "MO SNE-COIN", "EX-NB-COIN 34:33:33", "Dual-SNE"
TENTHS, FIFTHS = "EX-NB-COIN 10:10:80", "EX-NB-COIN 20:20:60"
PILOT = Pool("claims", "ex-pilot", PAIR)
DOUBLED = {name: variant(name, "doubled budget", budget=2) for name in EX_PILOT}
BUDGETS = Pool("claims", ("ex-pilot", *DOUBLED.values()), PAIR)
RATIO, NHBSA_WT, NB_WT = (
    Pool("claims", field, PAIR, budget=2) for field in ("ex-ratio", "ex-nhbsa-wt", "ex-nb-wt")
)
NHBSA_WO = Pool("claims", (TENTHS, "MO NHBSA/WO", "EX-NHBSA/WO 10:10:80"), PAIR, budget=2)
GATED = variant(THIRDS, "gated", gated=True)
REMEDIES = Pool("claims", (MO, THIRDS, TENTHS, GATED), PAIR)
ALTERNATING, MIXED = (
    variant(DUAL, "tracked", track=True),
    variant("EX-SNE-COIN 50:50:0", "tracked", track=True),
)
SWING = Pool("claims", (ALTERNATING, MIXED), PAIR)
QUALITY = DISTANCE, ON_FRONT


def both(pool: Pool, measure: Measure, a: str, b: str) -> tuple[Quantity, Quantity]:
    return mean(pool, measure, a), mean(pool, measure, b)


def budgets(measure: Measure, *names: str) -> tuple[Quantity, Quantity]:
    """The measure on the usual budget and on twice that, against one front."""
    return mean(BUDGETS, measure, *names), mean(BUDGETS, measure, *map(DOUBLED.__getitem__, names))


def fall(before: Quantity, after: Quantity) -> Quantity:
    """The fall in distance as a percentage of the larger of the two, so that it has no pole at 0."""

    def values(evidence: Evidence) -> pd.Series:
        start, end = before.values(evidence), after.values(evidence)
        return (100 * (start - end) / np.maximum(start, end)).fillna(0)

    return Quantity(values, "improvement", before.pools + after.pools)


def gain(name: str) -> Quantity:
    before, after = budgets(DISTANCE, name)
    return before - after


def scalar_share_pays(learner: str) -> list[Exceeds]:
    """Two quotas crossed with two replacement policies, against one front."""
    paired = [variant(f"EX-{learner} {quota}") for quota in ("10:10:80", "33:33:34")]
    unpaired = [variant(arm.name, "generational", replacement="generational") for arm in paired]
    pool = Pool("claims", (*paired, *unpaired), PAIR, budget=2)
    with_pairs, without = (mean(pool, DISTANCE, a) - mean(pool, DISTANCE, b) for a, b in (paired, unpaired))
    return [
        Exceeds(f"On {learner}, 33:33:34 comes nearer the front than 10:10:80", with_pairs),
        Exceeds(f"On {learner}, that gain is larger with paired survival than without", with_pairs, without),
    ]


# fmt: off
CLAIMS = [
    Claim("C23", "On the usual budget, one-objective specialists do not improve on a Pareto learner alone.",
          "ex-coin", [
        check for alone, specialists in ((MO, THIRDS), (MO_SNE, DUAL)) for check in (
            NoMore(f"{specialists} comes no nearer the front than {alone}",
                   *both(PILOT, DISTANCE, alone, specialists)),
            NoMore(f"{specialists} has no more of its archive on the front than {alone}",
                   *both(PILOT, ON_FRONT, specialists, alone)),
        )
    ], [beats(a, b, PILOT, DISTANCE) for a, b in ((MO, THIRDS), (MO_SNE, DUAL))]),
    Claim("C24", "EX-NB-COIN lags because its specialists take two thirds of the offspring and ignore the "
          "front.", "ex-ablations ex-coin",
          [beats(better, THIRDS, REMEDIES, DISTANCE) for better in (MO, TENTHS, GATED)]),
    Claim("C25", "Twice the budget brings EX-NB-COIN nearer the front, and puts more of its archive on it.",
          "ex-coin", [beats(DOUBLED[THIRDS], THIRDS, BUDGETS, measure) for measure in QUALITY], [
        Within("Its distance falls by about a third",
               budgets(DISTANCE, THIRDS)[1], 0.6, 0.75, per=budgets(DISTANCE, THIRDS)[0]),
        Within("Its share on the front grows about four times",
               budgets(ON_FRONT, THIRDS)[1], 3, 5, per=budgets(ON_FRONT, THIRDS)[0]),
    ]),
    Claim("C26", "Twice the budget brings Dual-SNE nearer the front and leaves its spread alone.",
          "ex-coin", [
        beats(DOUBLED[DUAL], DUAL, BUDGETS, DISTANCE),
        Level("Its spread is level on the two budgets", *budgets(SPREAD, DUAL)),
    ]),
    Claim("C27", "MO NB-COIN profits most from a longer run, thanks to its Pareto ranking.", "ex-coin", [
        *(Exceeds(f"Its distance falls by a larger share than {rival}'s",
                  fall(*budgets(DISTANCE, MO)), fall(*budgets(DISTANCE, rival))) for rival in EX_PILOT[1:]),
        Exceeds("The two Pareto learners' distance falls by a larger share than that of the other two",
                fall(*budgets(DISTANCE, MO, MO_SNE)), fall(*budgets(DISTANCE, THIRDS, DUAL))),
    ], [Exceeds(f"It falls further than {rival}'s", gain(MO), gain(rival)) for rival in EX_PILOT[1:]]),
    Claim("C28", "At 10:10:80, EX-NB-COIN keeps close to MO NB-COIN and gives the front the most points.",
          "ex-coin", [
        # Close is not level: the gap that the study calls close is three times the margin.
        Within("Its distance is within 0.05 of MO NB-COIN's, or less",
               mean(RATIO, DISTANCE, TENTHS) - mean(RATIO, DISTANCE, MO), high=0.05),
        leads(TENTHS, RATIO, FRONT_POINTS),
    ], [leads(TENTHS, RATIO, ON_FRONT)]),
    Claim("C29", "At 20:20:60 its archive is the largest, but most of it is dominated.", "ex-coin", [
        leads(FIFTHS, RATIO, ARCHIVE),
        Within("The share of its archive on the pooled front", mean(RATIO, ON_FRONT, FIFTHS), high=0.5),
    ]),
    Claim("C30", "A tenth for each specialist reaches the ends of the front; a third each is too much.",
          "ex-coin ex-ablations", [
        *(NoMore(f"The least {words} at 10:10:80 is no worse than MO NB-COIN's",
                 *both(RATIO, measure, TENTHS, MO))
          for words, measure in (("makespan", LEAST_MAKESPAN), ("flow time", LEAST_FLOW_TIME))),
        beats(TENTHS, THIRDS, RATIO, DISTANCE),
    ]),
    Claim("C31", "Specialists at 10:10:80 bring NHBSA/WO nearer the front, and more often onto it.",
          "ex-coin",
          [beats("EX-NHBSA/WO 10:10:80", "MO NHBSA/WO", NHBSA_WO, measure) for measure in QUALITY]),
    Claim("C32", "At 10:10:80, EX does better with NB-COIN than with NHBSA/WO.", "ex-coin",
          [beats(TENTHS, "EX-NHBSA/WO 10:10:80", NHBSA_WO, measure) for measure in QUALITY]),
    Claim("C33", "Specialists make NHBSA/WT's front wider and more even, but no deeper.", "ex-coin", [
        check for name in ("EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60") for check in (
            beats(name, "MO NHBSA/WT", NHBSA_WT, SPREAD),
            Exceeds(f"{name} has the wider front", *both(NHBSA_WT, EXTENT, name, "MO NHBSA/WT")),
            NoMore(f"{name} comes no nearer the front", *both(NHBSA_WT, DISTANCE, "MO NHBSA/WT", name)),
        )
    ]),
    Claim("C34", "With NHBSA/WT, 20:20:60 is a better quota than 10:10:80.", "ex-coin",
          [beats("EX-NHBSA/WT 20:20:60", "EX-NHBSA/WT 10:10:80", NHBSA_WT, measure) for measure in QUALITY]),
    Claim("C35", "With NB-COIN/WT, equal thirds come nearest the front, and put the largest share of "
          "their archive on it.", "ex-coin",
          [leads("EX-NB-COIN/WT 33:33:34", NB_WT, measure) for measure in QUALITY], [
        Within("About three quarters of its archive are on the pooled front",
               mean(NB_WT, ON_FRONT, "EX-NB-COIN/WT 33:33:34"), 0.65, 0.9),
        leads("EX-NB-COIN/WT 33:33:34", NB_WT, HV),
    ]),
    Claim("C36", "With NB-COIN/WT, 20:20:60 gives the most points and spaces them best.", "ex-coin",
          [leads("EX-NB-COIN/WT 20:20:60", NB_WT, measure) for measure in (ARCHIVE, SPREAD)]),
    Claim("C37", "With NB-COIN/WT, larger specialist quotas pay, because paired survival keeps their finds.",
          "ex-ablations", scalar_share_pays("NB-COIN/WT")),
    Claim("H08", "Dual-SNE's population swings because its two models take turns.", "ex-coin",
          [Exceeds("It moves further each generation than when both models fill half of every generation",
                   mean(SWING, DRIFT, ALTERNATING), mean(SWING, DRIFT, MIXED))],
          [beats(MIXED, ALTERNATING, SWING, DISTANCE)]),
]

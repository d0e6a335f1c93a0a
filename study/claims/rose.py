"""Claims about ROSE and its variants."""

from dataclasses import replace
from itertools import pairwise

from permeda.claims import Claim, Exceeds, Pool, beats, leads, mean, places, variant
from permeda.claims.measures import DISTANCE, EXCESS, HV, RANK, RPD, WINS
from permeda.claims.quantities import Quantity

from .checks import NoMore
from .pools import FIELD, FLOW, IDLE, LARGE, MAKESPAN, MEDIUM, PARETO, SCALAR, SMALL, USUAL

ROSE, SR, SH = WITH = "ROSE/WT", "SR-ROSE/WT", "SH-ROSE/WT"
WITHOUT = "ROSE/WO", "SR-ROSE/WO", "SH-ROSE/WO"
ROSES, THREE = Pool("claims", "roses", SCALAR), Pool("claims", WITH, SCALAR)
WIDE = Pool("claims", "wide", SCALAR, machines=20)
TEMPLATED = Pool("claims", (ROSE, "NHBSA/WT", "NB-COIN/WT", "EHBSA/WT", "COIN/WT"), (IDLE,))
FEW, MANY = replace(TEMPLATED, machines=5), replace(TEMPLATED, machines=20)
MANY_LONG = replace(MANY, budget=4)
FRONT_WINNERS = dict(zip(PARETO, ("RK-EDA", "RK-EDA", "SNE-COIN", "RK-EDA"), strict=True))
UNRELATED = variant(ROSE, "without its relational term", relation_power=0)


def idle_rank(pool: Pool) -> Quantity:
    return mean(pool.on(IDLE), RANK, ROSE)


def model_rank(model: str) -> Quantity:
    return mean(ROSES, RANK, f"{model}/WT", f"{model}/WO")


def histogram_deficit(budget: int = 1, **settings: float) -> Quantity:
    """How far SH-ROSE/WT trails ROSE/WT on makespan, with both under the same settings."""
    sh, rose = (variant(name, "", budget, **settings) for name in (SH, ROSE))
    pool = Pool("claims", (sh, rose), (MAKESPAN,))
    return mean(pool, RPD, sh) - mean(pool, RPD, rose)


# fmt: off
CLAIMS = [
    Claim("C38", "On five machines, ROSE/WT is best for idle time.", "rose",
          [leads(ROSE, SMALL.on(IDLE), EXCESS)],
          [leads(ROSE, SMALL.on(IDLE), measure) for measure in (RPD, RANK, WINS)]),
    Claim("C39", "On ten machines, the lead on idle time is NHBSA/WT's and not ROSE/WT's.", "rose",
          [leads("NHBSA/WT", MEDIUM.on(IDLE), EXCESS)],
          [leads("NHBSA/WT", MEDIUM.on(IDLE), RPD), places(ROSE, MEDIUM.on(IDLE), RPD, 6, 6)]),
    Claim("C40", "On twenty machines, ROSE/WT is in the worse half of 16 methods for idle time, and in the "
          "better half for makespan.", "rose",
          [places(ROSE, LARGE.on(IDLE), EXCESS, 9, 16), places(ROSE, LARGE.on(MAKESPAN), RPD, 1, 8)],
          [places(ROSE, LARGE.on(IDLE), RPD, 11, 11), places(ROSE, LARGE.on(MAKESPAN), RPD, 6, 6)]),
    Claim("C41", "ROSE/WT slips on twenty machines only because the runs are too short.", "rose-ablations", [
        Exceeds("Among five template methods, its idle-time rank is worse on twenty machines than on five",
                idle_rank(MANY), idle_rank(FEW)),
        NoMore("None of that slip is left when all five run four times as long on twenty machines",
               idle_rank(MANY_LONG), idle_rank(FEW)),
    ], [Exceeds("The longer runs improve its rank", idle_rank(MANY), idle_rank(MANY_LONG))]),
    Claim("C42", "ROSE/WT is among the best five for idle time overall, but sinks as machines are added.",
          "rose", [
        places(ROSE, FIELD.on(IDLE), EXCESS, 1, 5),
        Exceeds("Its idle-time rank is worse on ten machines than on five",
                idle_rank(MEDIUM), idle_rank(SMALL)),
        Exceeds("It is worse again on twenty", idle_rank(LARGE), idle_rank(MEDIUM)),
    ], [places(ROSE, FIELD.on(IDLE), RPD, 2, 2)]),
    Claim("C44", "A template helps each ROSE, and matters more than which ROSE it is.",
          "rose rose-ablations", [
        *(beats(templated, plain, ROSES, RANK) for templated, plain in zip(WITH, WITHOUT, strict=True)),
        *(Exceeds(f"The template is worth more ranks than any lead of {a} over {b}",
                  mean(ROSES, RANK, *WITHOUT) - mean(ROSES, RANK, *WITH), model_rank(b) - model_rank(a))
          for other in ("SR-ROSE", "SH-ROSE") for a, b in (("ROSE", other), (other, "ROSE"))),
    ]),
    Claim("C45", "ROSE/WT beats SR-ROSE/WT whatever the objective.", "rose",
          [beats(ROSE, SR, Pool("claims", (ROSE, SR), (objective,)), USUAL[objective])
           for objective in SCALAR]),
    Claim("C46", "SH-ROSE lags because its histograms see too few orders.", "rose-ablations", [
        Exceeds("SH-ROSE/WT trails ROSE/WT on makespan", histogram_deficit()),
        Exceeds("That deficit shrinks when both learn from half the population",
                histogram_deficit(), histogram_deficit(selection_share=0.5)),
        Exceeds("It shrinks when both run four times as long",
                histogram_deficit(), histogram_deficit(budget=4)),
    ]),
    Claim("C47", "On every objective set, ROSE/WT beats SR-ROSE/WT, which beats SH-ROSE/WT.", "rose",
          [beats(a, b, THREE.on(objective), DISTANCE) for a, b in pairwise(WITH) for objective in PARETO],
          [beats(a, b, THREE.on(*PARETO), HV) for a, b in pairwise(WITH)]),
    Claim("C48", "Of 21 methods on twenty machines, RK-EDA comes nearest the front, or SNE-COIN for flow "
          "time with idle time; a ROSE never does.", "rose",
          [leads(name, WIDE.on(objective), DISTANCE) for objective, name in FRONT_WINNERS.items()],
          [leads(name, WIDE.on(objective), HV) for objective, name in FRONT_WINNERS.items()]),
    Claim("C49", "Of 21 methods on twenty machines, ROSE/WT is at or above the middle on each objective.",
          "rose",
          [places(ROSE, WIDE.on(objective), USUAL[objective], 1, 11) for objective in SCALAR],
          [places(ROSE, WIDE.on(MAKESPAN), RPD, 6, 6)]),
    Claim("C50", "ROSE/WT's strength on idle time depends on the shop: it fades with many machines.", "rose",
          [Exceeds("Its idle-time rank is worse on twenty machines than on five",
                   idle_rank(LARGE), idle_rank(SMALL))],
          [places(ROSE, SMALL.on(IDLE), RANK, 1, 2), places(ROSE, LARGE.on(IDLE), RANK, 9, 16)]),
    Claim("C51", "Idle time is ROSE/WT's best objective, because relative order captures what edges cannot.",
          "rose rose-ablations", [
        *(Exceeds(f"It ranks better on idle time than on {words}",
                  mean(FIELD.on(objective), RANK, ROSE), idle_rank(FIELD))
          for objective, words in ((MAKESPAN, "makespan"), (FLOW, "flow time"))),
        *(beats(ROSE, rival, FIELD.on(IDLE), EXCESS) for rival in ("EHBSA/WT", "COIN/WT")),
        beats(ROSE, UNRELATED, Pool("claims", (ROSE, UNRELATED), (IDLE,)), EXCESS),
    ]),
]

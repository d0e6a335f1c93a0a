"""Claims about ROSE and its variants. A stated place other than first is allowed one either way."""

from dataclasses import replace
from itertools import pairwise

from permeda.claims import Claim, Exceeds, Pool, beats, leads, mean, places, variant
from permeda.claims.measures import DISTANCE, EXCESS, HV, RANK, RPD, WINS
from permeda.claims.quantities import Quantity

from .measures import HALFWAY_RANK
from .pools import FIELD, FLOW, IDLE, LARGE, MAKESPAN, MEDIUM, PARETO, SCALAR, SMALL, WIDE

ROSE, SR, SH = WITH = "ROSE/WT", "SR-ROSE/WT", "SH-ROSE/WT"
WITHOUT = "ROSE/WO", "SR-ROSE/WO", "SH-ROSE/WO"
SHORT, LONG = LARGE.on(IDLE), replace(LARGE.on(IDLE), budget=4)
FRONT_WINNERS = dict(zip(PARETO, ("RK-EDA", "RK-EDA", "SNE-COIN", "RK-EDA"), strict=True))
UNRELATED = variant(ROSE, "without its relational term", relation_power=0)


def idle_rank(pool: Pool) -> Quantity:
    return mean(pool.on(IDLE), RANK, ROSE)


def histogram_deficit(budget: int = 1, **settings: float) -> Quantity:
    """How far SH-ROSE/WT trails ROSE/WT on makespan, with both under the same settings."""
    sh, rose = (variant(name, "", budget, **settings) for name in (SH, ROSE))
    pool = Pool("claims", (sh, rose), (MAKESPAN,))
    return mean(pool, RPD, sh) - mean(pool, RPD, rose)


# fmt: off
CLAIMS = [
    Claim("C38", "On five machines, ROSE/WT is best for idle time.", "rose",
          [leads(ROSE, SMALL.on(IDLE), RPD)],
          [leads(ROSE, SMALL.on(IDLE), measure) for measure in (RANK, EXCESS, WINS)]),
    Claim("C39", "On ten machines, NHBSA/WT is best for idle time and ROSE/WT is sixth.", "rose", [
        leads("NHBSA/WT", MEDIUM.on(IDLE), RPD),
        beats("NHBSA/WT", ROSE, MEDIUM.on(IDLE), RPD),
        places(ROSE, MEDIUM.on(IDLE), RPD, 5, 7),
    ]),
    Claim("C40", "On twenty machines, ROSE/WT is eleventh for idle time and sixth for makespan.", "rose",
          [places(ROSE, LARGE.on(IDLE), RPD, 10, 12), places(ROSE, LARGE.on(MAKESPAN), RPD, 5, 7)]),
    Claim("C41", "ROSE/WT slips on twenty machines only because the runs are too short.", "rose-ablations",
          [Exceeds("Its idle-time rank improves when the whole field runs four times as long",
                   idle_rank(SHORT), idle_rank(LONG))],
          [Exceeds("It improves by the midpoint of those runs",
                   idle_rank(SHORT), mean(LONG, HALFWAY_RANK, ROSE))]),
    Claim("C42", "ROSE/WT is second for idle time overall, but sinks as machines are added.", "rose", [
        places(ROSE, FIELD.on(IDLE), RPD, 1, 3),
        Exceeds("Its idle-time rank is worse on ten machines than on five",
                idle_rank(MEDIUM), idle_rank(SMALL)),
        Exceeds("It is worse again on twenty", idle_rank(LARGE), idle_rank(MEDIUM)),
    ], [places(ROSE, FIELD.on(IDLE), RANK, 1, 3)]),
    Claim("C44", "A template helps each ROSE, and matters more than which ROSE it is.",
          "rose rose-ablations", [
        *(beats(templated, plain, WIDE, RANK) for templated, plain in zip(WITH, WITHOUT, strict=True)),
        Exceeds("The template is worth more ranks than ROSE's lead over SR-ROSE and SH-ROSE",
                mean(WIDE, RANK, *WITHOUT) - mean(WIDE, RANK, *WITH),
                mean(WIDE, RANK, *WITH[1:], *WITHOUT[1:]) - mean(WIDE, RANK, ROSE, WITHOUT[0])),
    ]),
    Claim("C45", "ROSE/WT beats SR-ROSE/WT whatever the objective.", "rose",
          [beats(ROSE, SR, WIDE.on(objective), RPD) for objective in SCALAR]),
    Claim("C46", "SH-ROSE lags because its histograms see too few orders.", "rose-ablations", [
        beats(ROSE, SH, WIDE, RANK),
        Exceeds("Its makespan deficit shrinks when both learn from half the population",
                histogram_deficit(), histogram_deficit(selection_share=0.5)),
        Exceeds("Its makespan deficit shrinks when both run four times as long",
                histogram_deficit(), histogram_deficit(budget=4)),
    ]),
    Claim("C47", "On every objective set, ROSE/WT beats SR-ROSE/WT, which beats SH-ROSE/WT.", "rose",
          [beats(a, b, WIDE.on(objective), DISTANCE) for a, b in pairwise(WITH) for objective in PARETO],
          [beats(a, b, WIDE.on(*PARETO), HV) for a, b in pairwise(WITH)]),
    Claim("C48", "Of 21 methods, RK-EDA comes nearest the front, or SNE-COIN for flow time with idle time; "
          "a ROSE never does.", "rose",
          [leads(name, WIDE.on(objective), DISTANCE) for objective, name in FRONT_WINNERS.items()],
          [leads(name, WIDE.on(objective), HV) for objective, name in FRONT_WINNERS.items()]),
    Claim("C49", "ROSE/WT is in the better half of 21 methods on each objective, and sixth for makespan.",
          "rose", [
        *(places(ROSE, WIDE.on(objective), RPD, 1, 11) for objective in SCALAR),
        places(ROSE, WIDE.on(MAKESPAN), RPD, 5, 7),
    ]),
    Claim("C50", "How well ROSE/WT does on idle time depends on the instances.", "rose",
          [Exceeds("Its idle-time rank is worse on twenty machines than on five, on the same seeds",
                   idle_rank(LARGE), idle_rank(SMALL))],
          [places(ROSE, SMALL.on(IDLE), RANK, 1, 2), places(ROSE, LARGE.on(IDLE), RANK, 9, 16)]),
    Claim("C51", "Idle time is ROSE/WT's best objective, because relative order captures what edges cannot.",
          "rose rose-ablations", [
        *(Exceeds(f"It ranks better on idle time than on {words}",
                  mean(FIELD.on(objective), RANK, ROSE), idle_rank(FIELD))
          for objective, words in ((MAKESPAN, "makespan"), (FLOW, "flow time"))),
        *(beats(ROSE, rival, FIELD.on(IDLE), RANK) for rival in ("EHBSA/WT", "COIN/WT")),
        beats(ROSE, UNRELATED, Pool("claims", (ROSE, UNRELATED), (IDLE,)), EXCESS),
    ]),
]

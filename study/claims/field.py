"""Claims about the field of 16: who leads, and why COIN's variants should."""

from dataclasses import replace

from permeda.claims import Claim, Exceeds, NoneLeadsAll, Pool, Within, beats, derived, leads, mean, variant
from permeda.claims.measures import HV, IGD, RANK, RPD
from permeda.claims.quantities import Quantity

from . import patterns
from .measures import DIVERSITY, FLOW_RANGE, HV_RANK, SPEED_RANK
from .pools import FIELD, FLOW, FRONTS, IDLE, LARGE, MAKESPAN, PAIR, PARETO, SCALAR, SMALL

COINS = ("COIN", "NB-COIN", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN")
UNPUNISHED = tuple(variant(name, "without punishment", bad_share=0) for name in COINS)
PUNISHMENT = Pool("claims", (*COINS, *UNPUNISHED), (MAKESPAN, FLOW))
PUNISHED_FRONTS = PUNISHMENT.on(*PAIR)
WINNERS = {MAKESPAN: "RK-EDA", FLOW: "NB-COIN/WT", IDLE: "ROSE/WT"}
FRONT_WINNERS = dict(zip(PARETO, ("RK-EDA", "RK-EDA", "HNE-COIN", "RK-EDA"), strict=True))
CASE = Pool("case", "case", PAIR, instance="ta022")
EDGES, POSITIONS = ("COIN", "EHBSA/WO"), ("NB-COIN", "NHBSA/WO")
EDGES_WT, POSITIONS_WT = ("COIN/WT", "EHBSA/WT"), ("NB-COIN/WT", "NHBSA/WT")
TRACKED = {name: variant(name, "tracked", track=True) for name in ("NB-COIN", "NB-COIN/WT")}
TRACKS = Pool("claims", list(TRACKED.values()), PAIR)


def position_advantage(objective: str) -> Quantity:
    pool = FIELD.on(objective)
    return mean(pool, RPD, *EDGES, *EDGES_WT) - mean(pool, RPD, *POSITIONS, *POSITIONS_WT)


def first_job_gain(stratum: Pool) -> Quantity:
    pool = stratum.on(MAKESPAN, FLOW)
    return mean(pool, RPD, "COIN") - mean(pool, RPD, "SNE-COIN")


# fmt: off
RESULTS = [
    Claim("C01", "Orders with one makespan can differ widely in flow time.", "objectives", [
        Within("Flow time varies among the final orders that tie at the best shared makespan",
               derived(FIELD.on(MAKESPAN), FLOW_RANGE, patterns.hidden_flow_time), low=1),
    ]),
    Claim("C02", "RK-EDA is best for makespan, NB-COIN/WT for flow time and ROSE/WT for idle time.", "scalar",
          [leads(name, FIELD.on(objective), RPD) for objective, name in WINNERS.items()],
          [leads(name, FIELD.on(objective), RANK) for objective, name in WINNERS.items()]),
    Claim("C03", "Reward and punishment hold COIN back on one objective, and pay off on several.",
          "punishment pareto", [
        Exceeds("The six COINs without a template rank better in the field on several objectives than on one",
                mean(FIELD, RANK, *COINS), mean(FRONTS, HV_RANK, *COINS)),
        Exceeds("They reach more hypervolume on makespan + flow time with punishment than without",
                mean(PUNISHED_FRONTS, HV, *COINS), mean(PUNISHED_FRONTS, HV, *UNPUNISHED)),
        Exceeds("Punishment gains them more ranks on those two objectives together than on each alone",
                mean(PUNISHED_FRONTS, HV_RANK, *UNPUNISHED) - mean(PUNISHED_FRONTS, HV_RANK, *COINS),
                mean(PUNISHMENT, RANK, *UNPUNISHED) - mean(PUNISHMENT, RANK, *COINS)),
    ]),
    Claim("C04", "RK-EDA finds the best fronts, except that HNE-COIN does for flow time with idle time.",
          "pareto",
          [leads(name, FRONTS.on(objective), HV) for objective, name in FRONT_WINNERS.items()],
          [leads(name, FRONTS.on(objective), IGD) for objective, name in FRONT_WINNERS.items()]),
    Claim("C05", "On ta022, SNE-COIN's front is the best of the twelve COIN and histogram methods.", "pareto",
          [leads("SNE-COIN", CASE, HV), leads("SNE-COIN", CASE, IGD)],
          [beats("SNE-COIN", "RK-EDA", replace(CASE, arms=("case", "RK-EDA")), HV)]),
    Claim("C22", "No one method is best on all three objectives.", "scalar", [
        NoneLeadsAll("Every method fails to lead on some objective", FIELD, RANK),
    ]),
    Claim("C43", "Which methods converge fastest depends on the size of the shop.", "scalar", [
        Within("An instance ranks the methods more like others of its size than like the rest",
               derived(FIELD, SPEED_RANK, patterns.likeness_to_size), low=0.1),
    ]),
]

REPRESENTATIONS = [
    Claim("H01", "Models of adjacency suit makespan and idle time.", "scalar", [
        Exceeds(f"Edge models outrank position models on {words}, {template}",
                mean(FIELD.on(objective), RANK, *positions), mean(FIELD.on(objective), RANK, *edges))
        for objective, words in ((MAKESPAN, "makespan"), (IDLE, "idle time"))
        for template, edges, positions in (
            ("without templates", EDGES, POSITIONS), ("with templates", EDGES_WT, POSITIONS_WT),
        )
    ]),
    Claim("H02", "It pays to learn the first job, and the more machines, the more it pays.", "scalar coin", [
        beats("SNE-COIN", "COIN", FIELD, RANK),
        Exceeds("Its gain on makespan and flow time is larger on twenty machines than on five",
                first_job_gain(LARGE), first_job_gain(SMALL)),
    ]),
    Claim("H03", "Models of position suit flow time.", "scalar",
          [Exceeds("The four position models beat their edge twins on flow time", position_advantage(FLOW))],
          [Exceeds("They do so by more than on makespan",
                   position_advantage(FLOW), position_advantage(MAKESPAN))]),
    Claim("H04", "A template sharpens the search on one objective, at a cost to the front on several.",
          "pareto sensitivity", [
        *(beats(f"{name}/WT", name, FIELD, RANK) for name in ("COIN", "NB-COIN")),
        *(beats(name, f"{name}/WT", FRONTS, HV) for name in ("COIN", "NB-COIN")),
    ], [
        Exceeds("NB-COIN's population is more diverse than NB-COIN/WT's, on makespan + flow time",
                *(mean(TRACKS, DIVERSITY, arm) for arm in TRACKED.values())),
    ]),
    Claim("H05", "Filling positions in random order beats filling them from left to right.", "scalar coin",
          [beats("NB-COIN", "CNB-COIN", FIELD.on(objective), RANK) for objective in SCALAR]),
    Claim("H06", "Chaining positions and edges serves one objective and several better than blending them.",
          "scalar pareto",
          [beats("CNE-COIN", "HNE-COIN", FIELD, RANK), beats("CNE-COIN", "HNE-COIN", FRONTS, HV)]),
]

"""Claims about the field of 16: who leads, and which representation should."""

from dataclasses import replace

from permeda.claims import Claim, Exceeds, NoneLeadsAll, Pool, Within, beats, derived, leads, mean, variant
from permeda.claims.measures import HV, IGD, RANK, RPD
from permeda.claims.quantities import Quantity

from . import patterns
from .measures import DIVERSITY, FLOW_RANGE, SHOP_SHARE, SPEED_RANK
from .pools import FIELD, FLOW, FRONTS, IDLE, LARGE, MAKESPAN, PAIR, PARETO, SCALAR, SMALL, USUAL

WINNERS = {MAKESPAN: "RK-EDA", FLOW: "NB-COIN/WT", IDLE: "ROSE/WT"}
FRONT_WINNERS = dict(zip(PARETO, ("RK-EDA", "RK-EDA", "HNE-COIN", "RK-EDA"), strict=True))
CASE = Pool("single", "case", PAIR, instance="ta022")
EDGES, POSITIONS = ("COIN", "EHBSA/WO"), ("NB-COIN", "NHBSA/WO")
EDGES_WT, POSITIONS_WT = ("COIN/WT", "EHBSA/WT"), ("NB-COIN/WT", "NHBSA/WT")
TWIN_PAIRS = ("without templates", EDGES, POSITIONS), ("with templates", EDGES_WT, POSITIONS_WT)
TWINS = Pool("claims", (*EDGES, *POSITIONS, *EDGES_WT, *POSITIONS_WT), SCALAR)
FIRST_JOB = Pool("claims", ("SNE-COIN", "COIN"), (MAKESPAN, FLOW))
TEMPLATES = Pool("claims", ("COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT"), SCALAR)
FILLING = Pool("claims", ("NB-COIN", "CNB-COIN"), SCALAR)
TRACKED = [variant(name, "tracked", track=True) for name in ("NB-COIN", "NB-COIN/WT")]
TRACKS = Pool("claims", TRACKED, PAIR)


def loss(objective: str, *names: str) -> Quantity:
    return mean(TWINS.on(objective), USUAL[objective], *names)


def position_advantage(objective: str) -> Quantity:
    return loss(objective, *EDGES, *EDGES_WT) - loss(objective, *POSITIONS, *POSITIONS_WT)


def first_job_gain(machines: int) -> Quantity:
    pool = replace(FIRST_JOB, machines=machines)
    return mean(pool, RPD, "COIN") - mean(pool, RPD, "SNE-COIN")


# fmt: off
RESULTS = [
    Claim("C01", "Orders with one makespan can differ widely in flow time.", "objectives", [
        Within("On some shops, two final orders tie in makespan and differ by over 1% in flow time",
               derived(FIELD.on(MAKESPAN), SHOP_SHARE,
                       lambda runs: 100.0 * (patterns.hidden_flow_time(runs) > 1)), low=0),
    ], [
        Within("On the average shop, the widest such difference is over 1%",
               derived(FIELD.on(MAKESPAN), FLOW_RANGE, patterns.hidden_flow_time), low=1),
    ]),
    Claim("C02", "RK-EDA is best for makespan, NB-COIN/WT for flow time and ROSE/WT for idle time.", "scalar",
          [leads(name, FIELD.on(objective), USUAL[objective]) for objective, name in WINNERS.items()],
          [leads(WINNERS[IDLE], FIELD.on(IDLE), RPD),
           *(leads(name, FIELD.on(objective), RANK) for objective, name in WINNERS.items())]),
    Claim("C04", "RK-EDA finds the best fronts, except that HNE-COIN does for flow time with idle time.",
          "pareto",
          [leads(name, FRONTS.on(objective), HV) for objective, name in FRONT_WINNERS.items()],
          [leads(name, FRONTS.on(objective), IGD) for objective, name in FRONT_WINNERS.items()]),
    Claim("C05", "On ta022, SNE-COIN's front is the best of the twelve COIN and histogram methods.", "pareto",
          [leads("SNE-COIN", CASE, HV), leads("SNE-COIN", CASE, IGD)],
          [beats("SNE-COIN", "RK-EDA", replace(CASE, arms=("case", "RK-EDA")), HV)]),
    Claim("C22", "No one method is best on all three objectives.", "scalar", [
        NoneLeadsAll("Every method is beaten on some objective", FIELD, RANK),
    ]),
    Claim("C43", "Which methods converge faster than which depends on the number of machines.", "scalar", [
        Exceeds("From five machines to twenty, the methods' ranks for speed move as they did on other shops",
                patterns.shift(SMALL, LARGE, SPEED_RANK)),
    ]),
]

REPRESENTATIONS = [
    Claim("H01", "Models of adjacency suit makespan and idle time better than models of position.",
          "scalar", [
        Exceeds(f"Edge models beat their position twins on {words}, {template}",
                loss(objective, *positions), loss(objective, *edges))
        for objective, words in ((MAKESPAN, "makespan"), (IDLE, "idle time"))
        for template, edges, positions in TWIN_PAIRS
    ]),
    Claim("H02", "It pays to learn the first job, and the more machines, the more it pays.", "scalar coin", [
        beats("SNE-COIN", "COIN", FIRST_JOB, RPD),
        Exceeds("Its gain on makespan and flow time is larger on twenty machines than on five",
                first_job_gain(20), first_job_gain(5)),
    ]),
    Claim("H03", "Models of position suit flow time.", "scalar",
          [Exceeds("The four position models beat their edge twins on flow time", position_advantage(FLOW))],
          [Exceeds("They do so by more than on makespan",
                   position_advantage(FLOW), position_advantage(MAKESPAN)),
           # These two were added after the verdict was known, to show what it rests on.
           *(Exceeds(f"They do so {template}", loss(FLOW, *edges), loss(FLOW, *positions))
             for template, edges, positions in TWIN_PAIRS)]),
    Claim("H04", "A template sharpens the search on one objective, but costs NB-COIN diversity on several.",
          "pareto representations", [
        *(beats(f"{name}/WT", name, TEMPLATES, RANK) for name in ("COIN", "NB-COIN")),
        Exceeds("NB-COIN's population is more diverse than NB-COIN/WT's, on makespan + flow time",
                *(mean(TRACKS, DIVERSITY, arm) for arm in TRACKED)),
    ], [beats(name, f"{name}/WT", TEMPLATES.on(*PAIR), HV) for name in ("COIN", "NB-COIN")]),
    Claim("H05", "On each objective, filling positions in random order beats going from left to right.",
          "scalar coin",
          [beats("NB-COIN", "CNB-COIN", FILLING.on(objective), USUAL[objective]) for objective in SCALAR]),
    Claim("H06", "Chaining positions and edges serves one objective and several better than blending them.",
          "coin", untestable="neither of our hybrids is a chain: CNE-COIN draws its model at each step"),
]

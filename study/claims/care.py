"""Claims about CARE, the adaptive mixture of three experts.

A place in the pilot is judged on five machines, as in the pilot, where the study's own tables show that the
order of the methods changes with more.
"""

from dataclasses import replace
from functools import partial

from permeda.claims import Claim, Exceeds, Pool, Within, beats, derived, leads, mean, places, variant
from permeda.claims.measures import AVERAGE_RANK, DENSE_RANK, EXCESS, RPD, WINS

from . import patterns
from .checks import Level, NoMore, NotFirst
from .measures import AHEAD, EARLY, EVENNESS, MIDDLE, POSITION_END, UTILITY, entries, lead, share
from .pools import FLOW, IDLE, MAKESPAN, SCALAR, USUAL

CARE, PLAIN = "CARE/WT", "CARE/WO"
BOTH, FOUR = Pool("claims", (CARE, PLAIN), SCALAR), Pool("claims", "experts", SCALAR)
WITH_CARE = Pool("claims", "with-care", SCALAR)
PILOT = replace(WITH_CARE, machines=5)
DUEL, ALONE = Pool("claims", (CARE, "NHBSA/WT"), (MAKESPAN,)), Pool("claims", (CARE,), (MAKESPAN,))
EXAMPLE, ALONE_EXAMPLE = (replace(pool, grid="single", instance="ta004") for pool in (DUEL, ALONE))
BY_IMPROVEMENT = {name: variant(name, "by improvement", credit="improvement") for name in (PLAIN, CARE)}
CREDIT = Pool("claims", (*BY_IMPROVEMENT, *BY_IMPROVEMENT.values()), (MAKESPAN,))
EARLY_SHARE = share("NHBSA", EARLY)


# fmt: off
CLAIMS = [
    Claim("C06", "Without a template, CARE hands most of its offspring to NHBSA.", "care",
          [Within("NHBSA's share in CARE/WO is over half", mean(BOTH, share("NHBSA"), PLAIN), low=50)],
          [Within("It is about 65%", mean(BOTH, share("NHBSA"), PLAIN), 60, 70)]),
    Claim("C07", "With a template, CARE shares its offspring out more evenly.", "care", [
        Exceeds("CARE/WT's shares are more even than CARE/WO's",
                mean(BOTH, EVENNESS, CARE), mean(BOTH, EVENNESS, PLAIN)),
    ], [
        Within("NHBSA's share in CARE/WT is 54-61%", mean(BOTH, share("NHBSA"), CARE), 54, 61),
        Within("ROSE's is 22-27%", mean(BOTH, share("ROSE"), CARE), 22, 27),
    ]),
    Claim("C08", "A template also gives CARE better schedules.", "care",
          [beats(CARE, PLAIN, BOTH.on(objective), USUAL[objective]) for objective in SCALAR]),
    Claim("C09", "For makespan, CARE/WT ranks above each of its experts.", "care",
          [leads(CARE, FOUR.on(MAKESPAN), DENSE_RANK)]),
    Claim("C10", "Of CARE/WT and its experts, ROSE/WT comes nearest the best makespan on five machines.",
          "care", [leads("ROSE/WT", replace(FOUR.on(MAKESPAN), machines=5), RPD)]),
    Claim("C11", "On ta004, NHBSA wins the largest early share by making the best offspring.", "care", [
        Exceeds(f"NHBSA has the highest {trace} in the first quarter of a makespan run",
                mean(ALONE_EXAMPLE, lead("NHBSA", trace, EARLY), CARE))
        for trace in ("share", "utility")
    ]),
    Claim("C12", "The two lesser experts keep working, and take CARE beyond NHBSA alone.", "care", [
        Within("In the middle half of a makespan run, EHBSA and ROSE find more of the new bests than "
               "their two floors of 10% would give",
               mean(ALONE, entries("EHBSA", "ROSE", stage=MIDDLE), CARE), low=0.2,
               per=mean(ALONE, entries("EHBSA", "NHBSA", "ROSE", stage=MIDDLE), CARE)),
        beats(CARE, "NHBSA/WT", DUEL, RPD),
    ], [  # The controller's formula keeps these above the floor, so they decide nothing.
        Within(f"{expert}'s share of that half's offspring is above the floor",
               mean(ALONE, share(expert, MIDDLE), CARE), low=10) for expert in ("EHBSA", "ROSE")
    ]),
    Claim("C13", "On ta004, CARE/WT ends level with NHBSA/WT after leading more often than not.", "care", [
        Level("CARE/WT's final makespan is level with NHBSA/WT's",
              mean(EXAMPLE, RPD, CARE), mean(EXAMPLE, RPD, "NHBSA/WT")),
        Exceeds("CARE/WT is ahead in more generations than NHBSA/WT is",
                mean(EXAMPLE, AHEAD, CARE), mean(EXAMPLE, AHEAD, "NHBSA/WT")),
    ], [Within("It is strictly ahead for over half of the run", mean(EXAMPLE, AHEAD, CARE), low=50)]),
    Claim("C14", "For flow time, CARE/WT heads its experts by mean rank, which wins alone would not show.",
          "care", [
        leads(CARE, FOUR.on(FLOW), DENSE_RANK),
        NotFirst("CARE/WT does not lead on flow time by wins", CARE, FOUR.on(FLOW), WINS),
    ], [Within("Its mean rank among the four is about 2", mean(FOUR.on(FLOW), DENSE_RANK, CARE), 1.5, 2.5)]),
    Claim("C15", "For idle time on five machines, CARE/WT and ROSE/WT share the lead of 17 methods.",
          "care", [
        Level("Their idle times are level",
              mean(PILOT.on(IDLE), EXCESS, CARE), mean(PILOT.on(IDLE), EXCESS, "ROSE/WT")),
        *(places(name, PILOT.on(IDLE), EXCESS, 1, 2) for name in (CARE, "ROSE/WT")),
    ], [
        Within(f"{name} nearly always reaches the best of the field",
               mean(PILOT.on(IDLE), WINS, name), low=0.9) for name in (CARE, "ROSE/WT")
    ]),
    Claim("C16", "On each objective, an adaptive mixture does at least as well as its best expert.",
          "care care-ablations", [
        NoMore(f"CARE/WT is no worse than {expert} on {objective.replace('_', ' ')}",
               mean(FOUR.on(objective), measure, CARE), mean(FOUR.on(objective), measure, expert))
        for expert in ("EHBSA/WT", "NHBSA/WT", "ROSE/WT") for objective, measure in USUAL.items()
    ]),
    Claim("C17", "Credit by mean rank rewards NHBSA for converging early.", "care-ablations", [
        Exceeds(f"In {name}, NHBSA's early share on makespan is higher than under credit by improvement",
                mean(CREDIT, EARLY_SHARE, name), mean(CREDIT, EARLY_SHARE, other))
        for name, other in BY_IMPROVEMENT.items()
    ]),
    Claim("C18", "The most useful expert depends on the objective, the kind of shop and the stage of the "
          "run.", "care", [
        Exceeds(f"It pays to choose the expert by {words}, on shops left out of the choice",
                derived(ALONE.on(*SCALAR), UTILITY, partial(patterns.expert_per, context)))
        for context, words in (
            ("objective", "objective"), ("machines", "number of machines"), ("stage", "quarter of the run"),
        )
    ]),
    Claim("C19", "Of 17 methods on five machines, RK-EDA is first for makespan, and CARE/WT among the best "
          "five.", "care",
          [leads("RK-EDA", PILOT.on(MAKESPAN), AVERAGE_RANK),
           places(CARE, PILOT.on(MAKESPAN), AVERAGE_RANK, 1, 5)],
          [places(CARE, PILOT.on(MAKESPAN), AVERAGE_RANK, 3, 3)]),
    Claim("C20", "Of 17 methods on five machines, NB-COIN/WT is first for flow time, and CARE/WT is behind "
          "RK-EDA but among the best five.", "care", [
        leads("NB-COIN/WT", PILOT.on(FLOW), AVERAGE_RANK),
        beats("RK-EDA", CARE, PILOT.on(FLOW), AVERAGE_RANK),
        places(CARE, PILOT.on(FLOW), AVERAGE_RANK, 1, 5),
    ], [places(CARE, PILOT.on(FLOW), AVERAGE_RANK, 3, 3)]),
    Claim("C21", "Taken over all three objectives, CARE/WT has the best mean rank of 17 methods.", "care",
          [leads(CARE, WITH_CARE, AVERAGE_RANK)],
          [replace(leads(CARE, PILOT, AVERAGE_RANK), text="It leads on five machines, as in the pilot")]),
    Claim("H07", "The useful representation changes along a front: positions count for more where flow time "
          "is low.", "care-ablations", [
        Exceeds("On flow time + idle time, CARE/WT's position expert finds more of the low-flow-time half",
                mean(ALONE.on(f"{FLOW}+{IDLE}"), POSITION_END, CARE)),
    ]),
]

"""Claims about CARE, the adaptive mixture of three experts."""

from dataclasses import replace
from functools import partial

from permeda.claims import Claim, Exceeds, Pool, Within, beats, derived, leads, mean, places, variant
from permeda.claims.measures import AVERAGE_RANK, DENSE_RANK, EXCESS, RPD, WINS

from . import patterns
from .measures import AHEAD, EARLY, EVENNESS, MIDDLE, POSITION_END, UTILITY, entries, lead, share
from .pools import FLOW, FOUR, IDLE, MAKESPAN, SCALAR, WITH_CARE

CARE, PLAIN = "CARE/WT", "CARE/WO"
BOTH = Pool("claims", (CARE, PLAIN), SCALAR)
DUEL, ALONE = Pool("claims", (CARE, "NHBSA/WT"), (MAKESPAN,)), Pool("claims", (CARE,), (MAKESPAN,))
EXAMPLE, ALONE_EXAMPLE = (replace(pool, grid="example", instance="ta004") for pool in (DUEL, ALONE))
BY_IMPROVEMENT = {name: variant(name, "by improvement", credit="improvement") for name in (PLAIN, CARE)}
CREDIT = Pool("claims", (*BY_IMPROVEMENT, *BY_IMPROVEMENT.values()), (MAKESPAN,))
EARLY_SHARE = share("NHBSA", EARLY)


def early_lead(pool: Pool) -> list[Exceeds]:
    return [
        Exceeds(f"NHBSA has the highest {trace} in the first quarter of a makespan run",
                mean(pool, lead("NHBSA", trace, EARLY), CARE))
        for trace in ("share", "utility")
    ]  # fmt: skip


def keeps_pace(pool: Pool) -> list[Within]:
    return [
        Within("CARE/WT's final makespan equals NHBSA/WT's",
               mean(pool, RPD, CARE) - mean(pool, RPD, "NHBSA/WT"), -0.25, 0.25),
        Within("CARE/WT is strictly ahead for most of the run", mean(pool, AHEAD, CARE), low=50),
    ]  # fmt: skip


# fmt: off
CLAIMS = [
    Claim("C06", "Without a template, CARE hands about 65% of its offspring to NHBSA.", "care",
          [Within("NHBSA's share in CARE/WO", mean(BOTH, share("NHBSA"), PLAIN), 60, 70)]),
    Claim("C07", "With a template the mix is more even: 54-61% to NHBSA and 22-27% to ROSE.", "care", [
        Exceeds("CARE/WT's shares are more even than CARE/WO's",
                mean(BOTH, EVENNESS, CARE), mean(BOTH, EVENNESS, PLAIN)),
        Within("NHBSA's share in CARE/WT", mean(BOTH, share("NHBSA"), CARE), 54, 61),
        Within("ROSE's share in CARE/WT", mean(BOTH, share("ROSE"), CARE), 22, 27),
    ]),
    Claim("C08", "A template also gives CARE better schedules.", "care",
          [beats(CARE, PLAIN, BOTH.on(objective), EXCESS if objective == IDLE else RPD)
           for objective in SCALAR]),
    Claim("C09", "For makespan, CARE/WT ranks above each of its experts.", "care",
          [leads(CARE, FOUR.on(MAKESPAN), DENSE_RANK)]),
    Claim("C10", "Of CARE/WT and its experts, ROSE/WT comes nearest the best makespan.", "care",
          [leads("ROSE/WT", FOUR.on(MAKESPAN), RPD)]),
    Claim("C11", "On ta004, NHBSA wins the largest early share by making the best offspring.", "care",
          early_lead(ALONE_EXAMPLE), early_lead(ALONE)),
    Claim("C12", "The two lesser experts keep working, and take CARE beyond NHBSA alone.", "care", [
        *(Within(f"{expert} stays clear of the 10% floor in the middle half of a makespan run",
                 mean(ALONE, share(expert, MIDDLE), CARE), low=12) for expert in ("EHBSA", "ROSE")),
        Within("Together they find more of that half's new bests than their two floors would give",
               mean(ALONE, entries("EHBSA", "ROSE", stage=MIDDLE), CARE), low=0.2,
               per=mean(ALONE, entries("EHBSA", "NHBSA", "ROSE", stage=MIDDLE), CARE)),
        beats(CARE, "NHBSA/WT", DUEL, RPD),
    ]),
    Claim("C13", "On ta004, CARE/WT ends level with NHBSA/WT after leading for most of the way.", "care",
          keeps_pace(EXAMPLE), keeps_pace(DUEL)),
    Claim("C14", "For flow time, CARE/WT heads its experts with a mean rank near 2, which wins alone "
          "would not show.", "care", [
        leads(CARE, FOUR.on(FLOW), DENSE_RANK),
        Within("Its mean rank among the four", mean(FOUR.on(FLOW), DENSE_RANK, CARE), 1.5, 2.5),
        places(CARE, FOUR.on(FLOW), WINS, 2, 4),
    ]),
    Claim("C15", "For idle time, CARE/WT and ROSE/WT tie, and both always reach the field's best.", "care", [
        Within("Their idle times are equal",
               mean(WITH_CARE.on(IDLE), EXCESS, CARE) - mean(WITH_CARE.on(IDLE), EXCESS, "ROSE/WT"), -1, 1),
        *(Within(f"{name} reaches the best of the field", mean(WITH_CARE.on(IDLE), WINS, name), low=0.9)
          for name in (CARE, "ROSE/WT")),
    ]),
    Claim("C16", "An adaptive mixture does at least as well as its best expert.", "care care-ablations", [
        Within(f"CARE/WT's deficit to {expert} on {words}",
               mean(FOUR.on(objective), measure, CARE) - mean(FOUR.on(objective), measure, expert),
               high=bound)
        for expert in ("EHBSA/WT", "NHBSA/WT", "ROSE/WT")
        for objective, words, measure, bound in (
            (MAKESPAN, "makespan", RPD, 0.1), (FLOW, "flow time", RPD, 0.1), (IDLE, "idle time", EXCESS, 1),
        )
    ]),
    Claim("C17", "Credit by mean rank rewards NHBSA for converging early.", "care-ablations", [
        Exceeds(f"In {name}, NHBSA's early share on makespan is higher than under credit by improvement",
                mean(CREDIT, EARLY_SHARE, name), mean(CREDIT, EARLY_SHARE, other))
        for name, other in BY_IMPROVEMENT.items()
    ]),
    Claim("C18", "The most useful expert depends on the objective, the instance and the stage of the run.",
          "care", [
        Within(f"An expert for each {context} beats one for all, on runs left out of the choice",
               derived(ALONE.on(*SCALAR), UTILITY, partial(patterns.expert_per, context)), low=0.005)
        for context in ("objective", "instance", "stage")
    ]),
    Claim("C19", "Of 17 methods, RK-EDA is first for makespan and CARE/WT third.", "care",
          [leads("RK-EDA", WITH_CARE.on(MAKESPAN), AVERAGE_RANK),
           places(CARE, WITH_CARE.on(MAKESPAN), AVERAGE_RANK, 2, 4)]),
    Claim("C20", "Of 17 methods, NB-COIN/WT is first for flow time, RK-EDA second and CARE/WT third.",
          "care", [
        leads("NB-COIN/WT", WITH_CARE.on(FLOW), AVERAGE_RANK),
        beats("RK-EDA", CARE, WITH_CARE.on(FLOW), AVERAGE_RANK),
        places(CARE, WITH_CARE.on(FLOW), AVERAGE_RANK, 2, 4),
    ]),
    Claim("C21", "Taken over all three objectives, CARE/WT is the most dependable method.", "care",
          [leads(CARE, WITH_CARE, AVERAGE_RANK)], [beats(CARE, "NB-COIN/WT", WITH_CARE, AVERAGE_RANK)]),
    Claim("H07", "Different parts of a front call for different representations.", "care-ablations", [
        Exceeds("On flow time + idle time, CARE/WT's position expert finds more of the low-flow-time half",
                mean(ALONE.on(f"{FLOW}+{IDLE}"), POSITION_END, CARE)),
    ]),
]

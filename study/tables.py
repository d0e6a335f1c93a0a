"""The study's 21 tables: what it ran for each, as far as its description and its numbers tell.

These are facts about the printed tables, and decide only whether ours may stand beside them.
What the book runs is declared in parameters/study.yml.
"""

from permeda import FIELD, ROSES
from permeda.analysis.protocol import Protocol

from . import summaries

SCALAR = ("makespan", "flow_time", "idle_time")
PAIR = ("makespan+flow_time",)
PARETO = (*PAIR, "makespan+idle_time", "flow_time+idle_time", "makespan+flow_time+idle_time")
TEN_SEEDS, FIVE_SEEDS = "42,2026-2034", "42,2026-2029"
STRATA = {5: "ta001-010", 10: "ta011-020", 20: "ta021-030", None: "ta001-030"}

WIDE = tuple(dict.fromkeys([*FIELD, *ROSES]))
WITH_CARE = (*FIELD, "CARE/WT")
EXPERTS = ("CARE/WT", "EHBSA/WT", "NHBSA/WT", "ROSE/WT")
EX_PILOT = ("MO NB-COIN", "MO SNE-COIN", "EX-NB-COIN 34:33:33", "Dual-SNE")

# How reported.csv spells what the library calls otherwise.
METHOD_NAMES = {"HC-COIN": "CNE-COIN"}
SPELLING = {"rank": "mean_rank", "pilot_gap": "gap", "win": "wins"}
TOP = {"win": "top"}


def ex_table(*methods: str) -> Protocol:
    return Protocol(summaries.ex, "convergence", methods, PAIR, "ta001-005", "42", generations=(800,))


def quotas(model: str, *more: str) -> list[str]:
    return [f"MO {model}", *(f"EX-{model} {quota}" for quota in ("10:10:80", "20:20:60", *more))]


PILOT = "ta001-005", "42"
LARGE = "ta021-030", FIVE_SEEDS
PROTOCOLS = {
    "scalar-ten-seeds": Protocol(summaries.scalar, "rpd", FIELD, SCALAR, "ta001-020", TEN_SEEDS),
    **{
        f"scalar-{span}": Protocol(
            summaries.stratum, "rpd", FIELD, SCALAR, span, FIVE_SEEDS, machines=machines
        )
        for machines, span in STRATA.items()
    },
    "pareto-ten-seeds": Protocol(summaries.pareto, "hv", FIELD, PARETO, "ta001-020", TEN_SEEDS),
    "ta022-case": Protocol(summaries.unions, "hv", FIELD[:12], PAIR, "ta022", "2026-2030"),
    "rose-strata": Protocol(summaries.rose_strata, "rpd", FIELD, SCALAR, "ta001-030", FIVE_SEEDS),
    "rose-variants": Protocol(summaries.rose_variants, "place", WIDE, SCALAR, *LARGE),
    "rose-pareto": Protocol(
        summaries.rose_pareto, "place", WIDE, PARETO, *LARGE, spelling={"convergence": "distance"}
    ),
    "care-experts": Protocol(summaries.care_experts, "value", EXPERTS, SCALAR, *PILOT),
    "care-experts-summary": Protocol(summaries.care_summary, "rank", EXPERTS, SCALAR, *PILOT, spelling=TOP),
    "care-allocation": Protocol(summaries.care_allocation, "share", ("CARE/WO", "CARE/WT"), SCALAR, *PILOT),
    "pilot-field": Protocol(summaries.pilot_field, "rank", WITH_CARE, SCALAR, *PILOT, spelling=TOP),
    "pilot-robustness": Protocol(summaries.pilot_robustness, "rank", WITH_CARE, SCALAR, *PILOT),
    "ex-pilot": Protocol(summaries.ex_pilot, "convergence", EX_PILOT, PAIR, *PILOT),
    "ex-budget": Protocol(
        summaries.ex_budget, "convergence_800", EX_PILOT, PAIR, *PILOT, generations=(400, 800)
    ),
    "ex-ratio": ex_table(*quotas("NB-COIN", "34:33:33")),
    "ex-nhbsa-wo": ex_table("MO NB-COIN", "EX-NB-COIN 10:10:80", *quotas("NHBSA/WO")),
    "ex-nhbsa-wt": ex_table(*quotas("NHBSA/WT")),
    "ex-nb-wt": ex_table(*quotas("NB-COIN/WT", "33:33:34")),
}

"""What the study ran for each of its 21 tables, as far as its description and its numbers tell."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pandas as pd

from permeda.analysis import tables
from permeda.ranges import expand_instances, parse_seeds

SCALAR = ("makespan", "flow_time", "idle_time")
PAIR = ("makespan+flow_time",)
PARETO = (*PAIR, "makespan+idle_time", "flow_time+idle_time", "makespan+flow_time+idle_time")
TEN_SEEDS, FIVE_SEEDS = "42,2026-2034", "42,2026-2029"

COINS = ("COIN", "COIN/WT", "NB-COIN", "NB-COIN/WT", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN")
TWELVE = (*COINS, "EHBSA/WO", "EHBSA/WT", "NHBSA/WO", "NHBSA/WT")
SIXTEEN = (*TWELVE, "ROSE/WT", "GM-EDA", "RK-EDA", "PL-EDA")
TWENTY_ONE = (*SIXTEEN, "ROSE/WO", "SR-ROSE/WO", "SR-ROSE/WT", "SH-ROSE/WO", "SH-ROSE/WT")
EXPERTS = ("CARE/WT", "EHBSA/WT", "NHBSA/WT", "ROSE/WT")
EX_PILOT = ("MO NB-COIN", "MO SNE-COIN", "EX-NB-COIN 34:33:33", "Dual-SNE")


def reading(name: str) -> dict[str, str]:
    """The settings under which the study seems to have run a method on several objectives."""
    if "/WT" not in name.upper():
        return {}
    forgets = name.upper().removeprefix("MO ") in ("COIN/WT", "NB-COIN/WT") or name.upper().startswith("EX-")
    return {"pareto_survival": "carried_score"} | ({"archive_from": "survivors"} if forgets else {})


@dataclass(frozen=True)
class Protocol:
    """A table's grid, the function that computes it, and the metric by which agreement is judged."""

    compute: Callable[[pd.DataFrame], pd.DataFrame]
    metric: str
    methods: tuple[str, ...]
    objectives: tuple[str, ...]
    instances: str = "ta001-005"
    seeds: str = "42"
    generations: tuple[int, ...] = (400,)
    population: int = 100
    spelling: dict[str, str] = field(default_factory=dict)

    @property
    def is_pilot(self) -> bool:
        """Whether the study ran it on one seed."""
        return len(parse_seeds(self.seeds)) == 1

    def differences(self, runs: pd.DataFrame) -> list[str]:
        """What, seeds aside, sets these runs apart from the study's."""
        grid: dict[str, Sequence[object]] = {
            "method": self.methods,
            "instance": expand_instances(self.instances),
            "objective": self.objectives,
            "population": [self.population],
            "generations": self.generations,
        }
        found = [
            {"population": "population", "generations": "generations"}.get(column, f"{column}s")
            for column, values in grid.items()
            if set(runs[column].unique()) != set(values)
        ]
        cells = len(self.methods) * len(grid["instance"]) * len(self.objectives) * len(self.generations)
        if not found and len(runs) != cells * runs["seed"].nunique():
            found.append("number of runs")
        used = runs[["method", "method_settings"]].drop_duplicates().to_numpy()
        if any(not self._as_studied(name, json.loads(settings)) for name, settings in used):
            found.append("method settings")
        return found

    def _as_studied(self, name: str, settings: dict[str, object]) -> bool:
        if "+" in self.objectives[0]:
            return settings == reading(name)
        return settings.keys() <= {"pareto_survival", "archive_from"}  # neither acts on one objective


def _ex(*methods: str) -> Protocol:
    return Protocol(tables.ex, "convergence", methods, PAIR, generations=(800,))


def _quotas(model: str, *more: str) -> list[str]:
    return [f"MO {model}", *(f"EX-{model} {quota}" for quota in ("10:10:80", "20:20:60", *more))]


TOP = {"win": "top"}
PROTOCOLS = {
    "scalar-ten-seeds": Protocol(tables.scalar, "rpd", SIXTEEN, SCALAR, "ta001-020", TEN_SEEDS),
    **{
        f"scalar-{instances}": Protocol(tables.stratum, "rpd", SIXTEEN, SCALAR, instances, FIVE_SEEDS)
        for instances in ("ta001-010", "ta011-020", "ta021-030", "ta001-030")
    },
    "pareto-ten-seeds": Protocol(tables.pareto, "hv", SIXTEEN, PARETO, "ta001-020", TEN_SEEDS),
    "ta022-case": Protocol(tables.unions, "hv", TWELVE, PAIR, "ta022", "2026-2030"),
    "rose-strata": Protocol(tables.rose_strata, "rpd", SIXTEEN, SCALAR, "ta001-030", FIVE_SEEDS),
    "rose-variants": Protocol(tables.rose_variants, "place", TWENTY_ONE, SCALAR, "ta021-030", FIVE_SEEDS),
    "rose-pareto": Protocol(
        tables.rose_pareto,
        "place",
        TWENTY_ONE,
        PARETO,
        "ta021-030",
        FIVE_SEEDS,
        spelling={"convergence": "distance"},
    ),
    "care-experts": Protocol(tables.care_experts, "value", EXPERTS, SCALAR),
    "care-experts-summary": Protocol(tables.care_summary, "rank", EXPERTS, SCALAR, spelling=TOP),
    "care-allocation": Protocol(tables.care_allocation, "share", ("CARE/WO", "CARE/WT"), SCALAR),
    "pilot-field": Protocol(tables.pilot_field, "rank", (*SIXTEEN, "CARE/WT"), SCALAR, spelling=TOP),
    "pilot-robustness": Protocol(tables.pilot_robustness, "rank", (*SIXTEEN, "CARE/WT"), SCALAR),
    "ex-pilot": Protocol(tables.ex_pilot, "convergence", EX_PILOT, PAIR),
    "ex-budget": Protocol(tables.ex_budget, "convergence_800", EX_PILOT, PAIR, generations=(400, 800)),
    "ex-ratio": _ex(*_quotas("NB-COIN", "34:33:33")),
    "ex-nhbsa-wo": _ex("MO NB-COIN", "EX-NB-COIN 10:10:80", *_quotas("NHBSA/WO")),
    "ex-nhbsa-wt": _ex(*_quotas("NHBSA/WT")),
    "ex-nb-wt": _ex(*_quotas("NB-COIN/WT", "33:33:34")),
}

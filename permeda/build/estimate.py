"""How long a large build will take, said before it starts."""

import csv
from math import prod
from pathlib import Path
from typing import Any

from permeda.build.folder import MANIFEST, read_json
from permeda.build.parameters import Plan, is_kind
from permeda.ranges import expand_instances, parse_seeds


def estimate(plans: list[Plan], earlier: list[Path], jobs: int) -> str:
    """Scale each chapter's CPU time in the first earlier build that has it; else count runs and time one."""
    seconds, unmeasured = 0.0, []
    for plan in plans:
        scaled = next(filter(None, (_scaled(plan, build) for build in earlier)), None)
        if scaled:
            seconds += scaled
        elif any(is_kind(key, "instances") for key in plan.parameters):
            unmeasured.append(plan)
    basis = "Scaled from the CPU times of an earlier build."
    if unmeasured:
        seconds += _seconds_per_evaluation() * sum(evaluations(plan.parameters) for plan in unmeasured)
        basis = (
            f"No earlier build has timed {len(unmeasured)} of the chapters, so those count one grid each, "
            "at the speed of a run timed just now: expect several times as long."
        )
    minutes = max(1, round(seconds / jobs / 60))
    return f"Estimated time: {minutes:,} min on {jobs} cores, if no run is stored yet. {basis}"


def evaluations(parameters: dict[str, Any]) -> float:
    """The size of a chapter's grid, with the study's field and budget where it names none."""
    sizes = {
        "instances": (lambda value: len(expand_instances(value)), 1),
        "seeds": (lambda value: len(parse_seeds(value)), 1),
        "methods": (lambda value: 1 if isinstance(value, str) else len(value), 16),
        "population": (_total, 100),
        "generations": (_total, 400),
    }
    factors = []
    for kind, (size, default) in sizes.items():
        found = [size(value) for key, value in parameters.items() if is_kind(key, kind) and value is not None]
        factors.append(sum(found) / len(found) if any(found) else default)
    return prod(factors)


def _total(value: Any) -> float:
    return sum(value) if isinstance(value, list) else value


def _scaled(plan: Plan, build: Path) -> float | None:
    before = read_json(build / MANIFEST).get("chapters", {}).get(plan.name)
    runs = build / "runs" / f"{plan.name}.csv"
    if not before or not runs.is_file():
        return None
    with runs.open(encoding="utf-8", newline="") as file:
        seconds = sum(float(run.get("seconds") or 0) for run in csv.DictReader(file))
    return seconds * evaluations(plan.parameters) / evaluations(before["parameters"])


def _seconds_per_evaluation() -> float:
    from permeda.solving import solve

    solve("ta011", "NB-COIN", generations=2)  # compiles
    result = solve("ta011", "NB-COIN")
    return result.seconds / result.evaluations

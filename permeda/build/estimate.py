"""How long a large build will take, said before it starts."""

from math import prod
from typing import Any

from permeda.build.parameters import Plan, is_kind
from permeda.ranges import expand_instances, parse_seeds

USUAL_BUDGET = 40_000


def estimate(plans: list[Plan], jobs: int) -> str:
    minutes = max(1, round(sum(map(usual_runs, plans)) * _seconds_per_run() / jobs / 60))
    return (
        f"Estimated time: up to {minutes:,} min on {jobs} cores. "
        "Runs that are stored, or that chapters share, take time off that."
    )


def usual_runs(plan: Plan) -> float:
    """A chapter's stated cost, scaled by what the overrides do to its grid. Without one, the grid itself."""
    if plan.cost is not None:
        return plan.cost * evaluations(plan.parameters) / evaluations(plan.preset)
    has_grid = any(is_kind(key, "instances") for key in plan.parameters)
    return has_grid * evaluations(plan.parameters) / USUAL_BUDGET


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


def _seconds_per_run() -> float:
    from permeda.solving import solve

    return min(solve("ta011", "NB-COIN", seed=seed).seconds for seed in range(3))

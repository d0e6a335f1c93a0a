"""How long a large build will take, said before it starts."""

from pathlib import Path

from permeda.build.folder import MANIFEST, read_json
from permeda.build.parameters import Plan, is_kind
from permeda.ranges import expand_instances, parse_seeds

USUAL_BUDGET = 40_000


def estimate(plans: list[Plan], jobs: int, earlier: list[Path]) -> str:
    """Scale what each chapter's runs took in the first of the `earlier` builds that holds it."""
    measured = {}
    for build in reversed(earlier):
        for name, entry in read_json(build / MANIFEST).get("chapters", {}).items():
            if entry.get("size"):
                measured[name] = entry["run_seconds"] / entry["size"]
    guessed = [plan for plan in plans if plan.name not in measured and size(plan)]
    seconds = sum(measured.get(plan.name, 0) * size(plan) for plan in plans)
    if guessed:
        seconds += sum(map(size, guessed)) / USUAL_BUDGET * _seconds_per_run()
    text = (
        f"Estimated time: {max(1, round(seconds / jobs / 60)):,} min on {jobs} cores. "
        "Runs that are stored, or that chapters share, take time off that."
    )
    if guessed:
        names = ", ".join(plan.name for plan in guessed)
        text += (
            f" No earlier build has measured {names}: each counts its grids once, and may take far longer."
        )
    return text


def size(plan: Plan) -> float:
    """The evaluations in one pass of the chapter's field over the grids that its parameters name."""
    study, values = plan.study, plan.parameters
    blocks = sum(len(grid.problems) * len(parse_seeds(grid.seeds)) for grid in map(study.grid, plan.grids))
    for key, instances in values.items():
        if is_kind(key, "instances") and isinstance(instances, str | list):
            seeds = values.get(key.replace("instances", "seeds")) or values.get("seeds")
            repeats = len(parse_seeds(seeds)) if isinstance(seeds, str | int | list) else 1
            blocks += len(expand_instances(instances)) * repeats
    if not blocks:
        return 0
    field = values.get("field") or values.get("methods")
    methods = study.names(field) if isinstance(field, str) else field
    budget = [values.get(key) for key in ("population", "generations")]
    population, generations = (
        own if isinstance(own, int) else declared
        for own, declared in zip(budget, (study.population, study.generations), strict=True)
    )
    return blocks * (len(methods) if isinstance(methods, list) else 1) * population * generations


def _seconds_per_run() -> float:
    from permeda.solving import solve

    return min(solve("ta011", "NB-COIN", seed=seed).seconds for seed in range(3))

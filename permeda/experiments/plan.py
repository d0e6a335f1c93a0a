"""From what a user asks for to checked runs and their keys, before any work is done."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from permeda.errors import InputError
from permeda.experiments.batches import Cell
from permeda.experiments.fingerprint import fingerprint
from permeda.experiments.keys import Keys, deciding, unkept_cell
from permeda.methods import method as as_method
from permeda.problems.loading import as_problem
from permeda.problems.problem import Problem
from permeda.ranges import expand_instances, parse_seeds
from permeda.solving import Run

MAX_RUNS = 1_000_000
# Every run's history is returned, at 8 bytes a generation and objective.
MAX_TOTAL_GENERATIONS = 500_000_000


@dataclass(frozen=True)
class Plan:
    """A grid.

    Attributes:
        cells: Each method, instance and objective set, in that order.
        seeds: The seeds of every cell.
        code: The digest of each library module and package that its runs depend on.
        user_modules: The modules that hold the user's code in it.
        patches: What was assigned to those library modules in memory, which no worker would see.
    """

    cells: list[Cell]
    seeds: list[int]
    code: dict[str, str]
    user_modules: set[str]
    patches: list[str]


def plan(
    methods: Any,
    instances: Any,
    objectives: Any,
    seeds: Any,
    population: int,
    generations: int,
    portable: bool,
) -> Plan:
    """Check a grid. Only a `portable` one, to be stored or sent to workers, needs true fingerprints."""
    seeds = parse_seeds(seeds)
    labelled = (
        list(methods.items()) if isinstance(methods, Mapping) else [(None, item) for item in _listed(methods)]
    )
    instances, objectives = _labelled_instances(instances), _listed(objectives)
    for kind, items in (("method", labelled), ("instance", instances), ("objective", objectives)):
        if not items:
            raise InputError(f"Give at least one {kind}.")
    size = len(labelled) * len(instances) * len(objectives) * len(seeds)
    if size > MAX_RUNS:
        raise InputError(f"This grid has {size:,} runs, and the limit is {MAX_RUNS:,}. Split it.")

    chosen = [as_method(item, label=None if label is None else str(label)) for label, item in labelled]
    solvers = _by_name("method", [(item.name, item, False) for item in chosen], lambda item: item.algorithm)
    problems = _by_name("instance", [_named_problem(*item) for item in instances], deciding)
    runs = [
        (name, Run(problem, method, names, seeds[0], population, generations))
        for method in solvers.values()
        for name, problem in problems.items()
        for names in dict.fromkeys(map(problem.select, objectives))
    ]
    if size * generations > MAX_TOTAL_GENERATIONS:
        raise InputError(
            f"This grid has over {MAX_TOTAL_GENERATIONS:,} generations in all, the limit. Split it."
        )
    keys = Keys()
    cells = [keys.cell(run, name) if portable else unkept_cell(run, name) for name, run in runs]
    return Plan(cells, seeds, keys.code, keys.user_modules, sorted(keys.patches))


def _labelled_instances(instances: Any) -> list[tuple[str | None, Any]]:
    if not isinstance(instances, Mapping):
        return [(None, source) for source in expand_instances(instances)]
    labelled: list[tuple[str | None, Any]] = []
    for label, item in instances.items():
        if len(sources := expand_instances(item)) != 1:
            raise InputError(f"The label '{label}' must stand for one instance, not {len(sources)}.")
        labelled.append((str(label), sources[0]))
    return labelled


def _named_problem(label: str | None, source: Any) -> tuple[str, Problem, bool]:
    """pymoo names a problem after its class, so such names may be numbered."""
    problem = as_problem(source)
    return label or problem.name, problem, label is None and hasattr(source, "n_var")


def _listed(items: Any) -> list[Any]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def _by_name(kind: str, items: list[tuple[str, Any, bool]], content: Callable[[Any], Any]) -> dict[str, Any]:
    """Each item once. A table could not tell two items of one name apart."""

    def same(first: Any, second: Any) -> bool:
        return first is second or fingerprint(content(first)).digest == fingerprint(content(second)).digest

    named: dict[str, Any] = {}
    for name, item, may_be_numbered in items:
        label, number = name, 1
        while not same(named.setdefault(label, item), item):
            if not may_be_numbered:
                raise InputError(
                    f"Two different {kind}s are both called '{name}'. Pass a dict from your labels to them."
                )
            number += 1
            label = f"{name} {number}"
    return named

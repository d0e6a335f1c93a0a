"""From what a user asks for to checked runs and their keys, before any work is done."""

import hashlib
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from permeda.errors import InputError
from permeda.experiments.batches import Cell
from permeda.experiments.fingerprint import Fingerprint, fingerprint
from permeda.experiments.library import closure, digests
from permeda.methods import method as as_method
from permeda.problems.flowshop import FlowShop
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
        jitted: Whether any of the user's code is compiled by numba.
    """

    cells: list[Cell]
    seeds: list[int]
    code: dict[str, str]
    user_modules: set[str]
    jitted: bool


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
    instances, objectives = expand_instances(instances), _listed(objectives)
    for kind, items in (("method", labelled), ("instance", instances), ("objective", objectives)):
        if not items:
            raise InputError(f"Give at least one {kind}.")
    size = len(labelled) * len(instances) * len(objectives) * len(seeds)
    if size > MAX_RUNS:
        raise InputError(f"This grid has {size:,} runs, and the limit is {MAX_RUNS:,}. Split it.")

    def identify(*deciding: Any) -> Fingerprint:
        try:
            return fingerprint(deciding)
        except InputError:
            if portable:
                raise
            return Fingerprint(uuid.uuid4().hex)

    chosen = [as_method(item, label=None if label is None else str(label)) for label, item in labelled]
    solvers = _by_name("method", [(item, identify(item.algorithm)) for item in chosen])
    problems = _by_name(
        "instance", [(item, identify(*_deciding(item))) for item in map(as_problem, instances)]
    )
    search = closure(Run.__module__)
    shared = digests(search)
    cells = []
    for method, solver in solvers:
        for problem, instance in problems:
            for names in dict.fromkeys(map(problem.select, objectives)):
                run = Run(problem, method, names, seeds[0], population, generations)
                parts = shared, solver.digest, instance.digest, names, int(population), int(generations)
                cells.append(Cell(run, hashlib.sha256(repr(parts).encode()).hexdigest()[:32]))
    if size * generations > MAX_TOTAL_GENERATIONS:
        raise InputError(
            f"This grid has over {MAX_TOTAL_GENERATIONS:,} generations in all, the limit. Split it."
        )
    prints = [found for _, found in solvers + problems]
    return Plan(
        cells,
        seeds,
        code=digests(search.union(*(found.library for found in prints))),
        user_modules=set().union(*(found.user_modules for found in prints)),
        jitted=any(found.jitted for found in prints),
    )


def _deciding(problem: Problem) -> tuple[Any, ...]:
    """All of a problem but its labels. Unless it is a flow shop, its name counts: that seeds its runs."""
    labels = {"best_known", "job_names", "machine_names", "name" if isinstance(problem, FlowShop) else ""}
    return type(problem), *(value for name, value in vars(problem).items() if name not in labels)


def _listed(items: Any) -> list[Any]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def _by_name(kind: str, items: list[tuple[Any, Fingerprint]]) -> list[tuple[Any, Fingerprint]]:
    """Each item once. A table could not tell two items of one name apart."""
    named: dict[str, tuple[Any, Fingerprint]] = {}
    for item, found in items:
        if named.setdefault(item.name, (item, found))[1].digest != found.digest:
            raise InputError(
                f"Two different {kind}s are both called '{item.name}'. Give each a name of its own."
            )
    return list(named.values())

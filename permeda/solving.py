"""One run."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from permeda import methods
from permeda.errors import InputError
from permeda.problems.flowshop import FlowShop
from permeda.problems.loading import as_problem
from permeda.problems.problem import Problem
from permeda.result import Result
from permeda.search.search import MAX_POPULATION_CELLS, Search, Task
from permeda.settings import whole_number

DEFAULT_METHOD = "CARE+"
MAX_POPULATION = 100_000
MAX_GENERATIONS = 10_000_000


@dataclass(frozen=True)
class Run:
    """Everything that decides a result."""

    problem: Problem
    method: methods.Method
    objectives: tuple[str, ...]
    seed: int
    population: int
    generations: int

    def __post_init__(self) -> None:
        whole_number("seed", self.seed, 0, 2**63 - 1)
        whole_number("population", self.population, 2, MAX_POPULATION)
        whole_number("generations", self.generations, 1, MAX_GENERATIONS)
        if self.population * self.problem.jobs > MAX_POPULATION_CELLS:
            raise InputError(f"population x jobs is limited to {MAX_POPULATION_CELLS:,}.")
        self.method.algorithm.check(self._task)

    @property
    def _task(self) -> Task:
        return Task(
            self.problem, self.problem.select(self.objectives), int(self.population), int(self.generations)
        )

    def start(self) -> Search:
        # The instance is part of the seed, so that one seed gives unrelated streams on different instances.
        problem = self.problem
        data = (
            problem.times.astype("<f8").tobytes() if isinstance(problem, FlowShop) else problem.name.encode()
        )
        instance = int.from_bytes(hashlib.sha256(data).digest()[:16])
        return self.method.algorithm.start(
            self._task, np.random.default_rng([self.seed, problem.jobs, instance])
        )

    def execute(self) -> Result:
        return self.start().finish()


def start(
    problem: Any,
    method: Any = DEFAULT_METHOD,
    objectives: str | Sequence[str] | None = None,
    seed: int = 42,
    population: int = 100,
    generations: int = 400,
    **settings: Any,
) -> Search:
    """Begin a run whose loop is yours: `ask`, `tell`, `done`, `result`. It takes what `solve` takes."""
    problem = as_problem(problem)
    chosen = methods.method(method, **settings)
    return Run(problem, chosen, problem.select(objectives), seed, population, generations).start()


def solve(
    problem: Any,
    method: Any = DEFAULT_METHOD,
    objectives: str | Sequence[str] | None = None,
    seed: int = 42,
    population: int = 100,
    generations: int = 400,
    *,
    progress: bool = True,
    **settings: Any,
) -> Result:
    """Minimise one or more objectives in at most population x generations evaluations.

    Args:
        problem: A Taillard name, a path, a `FlowShop`, a `Problem`, or a pymoo problem over permutations.
        method: Anything that `permeda.method` takes.
        objectives: Their names. By default a flow shop's makespan, or all objectives of another problem.
        progress: Whether a run of more than a second shows a bar and its best value, on stderr.
        settings: Settings of the method; `permeda.method(name).settings` lists them.
    """
    return start(problem, method, objectives, seed, population, generations, **settings).finish(progress)

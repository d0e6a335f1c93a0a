"""What every method has in common: a budget, an archive, and asking and telling."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.kernels.clock import running_time
from permeda.problems.problem import Problem, as_values
from permeda.result import Result
from permeda.search.archive import EVALUATIONS, Archive
from permeda.settings import Settings


@dataclass(frozen=True)
class Task:
    """A problem, the objectives to minimise, and a budget of population x generations evaluations."""

    problem: Problem
    objectives: tuple[str, ...]
    population: int
    generations: int

    @property
    def budget(self) -> int:
        return self.population * self.generations


@dataclass
class Algorithm(Settings):
    """The settings of a search."""

    def check(self, task: Task) -> None:
        """Refuse a task that the algorithm cannot do, before any work."""

    def start(self, task: Task, rng: np.random.Generator) -> "Search":
        raise NotImplementedError


class Search:
    """A run in progress: `ask` for orders and `tell` their values until `done`, then take the `result`."""

    generators: tuple[str, ...] = ("search",)

    def __init__(self, task: Task) -> None:
        self.task = task
        self.archive = Archive(task.problem.jobs, len(task.objectives), task.generations, task.population)
        self._asked: np.ndarray | None = None
        self._started = running_time()

    @property
    def evaluations(self) -> int:
        return int(self.archive.counters[EVALUATIONS])

    @property
    def done(self) -> bool:
        return self.evaluations >= self.task.budget

    def ask(self) -> np.ndarray:
        """The next orders to evaluate, a row each. Asking again before telling gives the same ones."""
        if self.done:
            raise InputError("The budget is spent: take the result.")
        if self._asked is None:
            self._asked = self._propose()
        return self._asked.copy()

    def tell(self, values: Any) -> None:
        """Give the objective values of the orders last asked for, a row each."""
        if self._asked is None:
            raise InputError("Ask for orders before telling their values.")
        self._observe(self._asked, as_values(values, len(self._asked), len(self.task.objectives)))
        self._asked = None

    def finish(self) -> Result:
        """Spend the rest of the budget on the problem's own evaluator."""
        evaluate = self.task.problem.evaluator(self.task.objectives)
        if self._asked is not None:
            self.tell(evaluate(self._asked))
        self._run(evaluate)
        return self.result()

    def result(self) -> Result:
        if not self.evaluations:
            raise InputError("There is no result before the first values are told.")
        orders, values, sources = self.archive.contents()
        rows = self.task.generations if self.done else -(-self.evaluations // self.task.population)
        history, seconds = self.archive.best_so_far()[:rows], running_time() - self._started
        return Result(
            self.task.objectives,
            orders,
            values,
            history,
            self.evaluations,
            seconds,
            sources,
            self.generators,
            self._traces(),
        )

    def _run(self, evaluate: Any) -> None:
        while not self.done:
            orders = self._propose()
            self._observe(orders, evaluate(orders))

    def _propose(self) -> np.ndarray:
        raise NotImplementedError

    def _observe(self, orders: np.ndarray, values: np.ndarray) -> None:
        """Take in evaluated orders. An override must also add them to the archive."""
        self.archive.add(orders, values, np.zeros(len(orders), np.int32), np.ones(len(orders), bool))

    def _traces(self) -> dict[str, np.ndarray]:
        return {}


def random_orders(count: int, jobs: int, rng: np.random.Generator) -> np.ndarray:
    return rng.permuted(np.tile(np.arange(jobs, dtype=np.int32), (count, 1)), axis=1)

"""What every method has in common: a budget, an archive, and asking and telling."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.kernels.clock import running_time
from permeda.problems.problem import Evaluator, Problem, as_values
from permeda.result import Result
from permeda.search.archive import EVALUATIONS, SIZE, Archive
from permeda.search.watching import Pace, is_interrupt, on_a_thread, progress_bar
from permeda.settings import Settings

MAX_POPULATION_CELLS = 50_000_000
# A call of so many steps may take a tenth of a second.
LONG_CALL = 50_000_000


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
        self._handed_out: list[np.ndarray] = []
        self._pace = Pace()
        self._refresh: Callable[[], None] | None = None
        self._interrupted = False
        self._started = running_time()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_started": self._started - running_time()}  # Each process has its own clock.

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _started=state["_started"] + running_time())

    def __copy__(self) -> "Search":
        return deepcopy(self)  # Two searches that shared their arrays would derail each other.

    @property
    def evaluations(self) -> int:
        return int(self.archive.counters[EVALUATIONS])

    @property
    def done(self) -> bool:
        return self.evaluations >= self.task.budget

    def ask(self) -> np.ndarray:
        """The next orders to evaluate, a row each. Asking again before telling gives the same ones."""
        self._refuse_if_interrupted()
        if self.done:
            raise InputError("The budget is spent: take the result.")
        if self._asked is None:
            self._asked = self._propose()
        self._handed_out.append(self._asked + self.task.problem.first_item)
        return self._handed_out[-1]

    def tell(self, values: Any) -> None:
        """Give the objective values of the orders last asked for, a row each."""
        if self._asked is None or not self._handed_out:
            raise InputError("Ask for orders before telling their values.")
        asked = self._asked + self.task.problem.first_item
        if not all(np.array_equal(orders, asked) for orders in self._handed_out):
            self._handed_out = []
            raise InputError(
                "The orders were changed after they were asked for, and a search can learn only the values "
                "of its own. Ask again for the same orders, and change only a copy."
            )
        self._observe(self._asked, as_values(values, len(self._asked), len(self.task.objectives)))
        self._asked, self._handed_out = None, []

    def finish(self, progress: bool = False) -> Result:
        """Spend the rest of the budget on the problem's own evaluator.

        After Ctrl-C, `result` gives the best so far. With `progress`, a bar shows after a second.
        """
        self._refuse_if_interrupted()
        evaluate = self.task.problem.evaluator(self.task.objectives)
        if self._asked is not None:
            self.ask()
            self.tell(evaluate(self._asked))
        try:
            with progress_bar(self.task.budget, self._status, progress) as self._refresh:
                self._run(evaluate)
        except (KeyboardInterrupt, SystemError) as error:
            if not is_interrupt(error):
                raise
            self._interrupted = True
            self._salvage(evaluate)
            raise KeyboardInterrupt from None
        finally:
            self._refresh = None
        return self.result()

    @property
    def has_result(self) -> bool:
        return bool(self.archive.counters[SIZE])

    def result(self) -> Result:
        if not self.has_result:
            raise InputError("There is no result before the first values are told.")
        orders, values, sources = self.archive.contents()
        history, seconds = self.archive.best_so_far(self._rows), running_time() - self._started
        return Result(
            self.task.objectives,
            orders + self.task.problem.first_item,
            values,
            history,
            self.evaluations,
            seconds,
            sources,
            self.generators,
            self._traces(),
        )

    @property
    def _rows(self) -> int:
        """The generations that a result covers."""
        return self.task.generations if self.done else -(-self.evaluations // self.task.population)

    def _refuse_if_interrupted(self) -> None:
        if self._interrupted:
            raise InputError("This search was interrupted in mid-step and cannot go on: take its result.")

    def _status(self) -> tuple[int, str]:
        if not self.has_result:
            return self.evaluations, "no complete order yet"
        best = zip(self.task.objectives, self.archive.values.min(axis=1), strict=True)
        return self.evaluations, "best " + ", ".join(f"{name} {value:.12g}" for name, value in best)

    def _run(self, evaluate: Evaluator) -> None:
        while not self.done:
            self._step(evaluate)
            if self._refresh:
                self._refresh()

    def _step(self, evaluate: Evaluator) -> None:
        """A part of the run that is short, or that Ctrl-C can end."""
        orders = self._propose()
        self._observe(orders, self._values(evaluate, orders))

    def _values(self, evaluate: Evaluator, orders: np.ndarray) -> np.ndarray:
        problem = self.task.problem
        if problem.compiled and len(orders) * problem.definition.size > LONG_CALL:
            return self._patiently(evaluate, orders)
        return evaluate(orders)

    def _patiently(self, function: Callable[..., Any], *args: Any) -> Any:
        """A long call of compiled code, whose time counts as the search's."""

        def timed() -> tuple[Any, float]:
            began = running_time()
            return function(*args), running_time() - began

        began = running_time()
        value, seconds = on_a_thread(timed, self._refresh)
        self._started += running_time() - began - seconds
        return value

    def _salvage(self, evaluate: Evaluator) -> None:
        """After Ctrl-C, archive whatever is worth keeping."""

    def _propose(self) -> np.ndarray:
        raise NotImplementedError

    def _observe(self, orders: np.ndarray, values: np.ndarray) -> None:
        """Take in evaluated orders. An override must also add them to the archive."""
        self.archive.add(orders, values, np.zeros(len(orders), np.int32), np.ones(len(orders), bool))

    def _traces(self) -> dict[str, np.ndarray]:
        return {}


def random_orders(count: int, jobs: int, rng: np.random.Generator) -> np.ndarray:
    return rng.permuted(np.tile(np.arange(jobs, dtype=np.int32), (count, 1)), axis=1)

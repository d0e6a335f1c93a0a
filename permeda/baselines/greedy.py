"""NEH and iterated greedy, which build flow-shop schedules job by job."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import kernel
from permeda.problems.flowshop import FlowShop
from permeda.problems.schedule import schedule
from permeda.search.archive import EVALUATIONS, admit
from permeda.search.search import Algorithm, Search, Task
from permeda.settings import number


@dataclass
class Neh(Algorithm):
    """Insert each job in turn where it costs least. Every position tried counts as an evaluation.

    Jobs come by falling total time, or by rising total time for flow time.
    """

    def check(self, task: Task) -> None:
        if not isinstance(task.problem, FlowShop) or len(task.objectives) > 1:
            raise InputError("NEH and iterated greedy take a flow shop and one objective.")
        jobs = task.problem.jobs
        if task.budget < (needed := jobs * (jobs + 1) // 2):
            raise InputError(
                f"NEH needs {needed:,} evaluations for {jobs} jobs, but the budget is {task.budget:,}."
            )

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        return _Greedy(task, rng, 0, 0.0)


@dataclass
class IteratedGreedy(Neh):
    """From NEH's order, remove a few random jobs, insert each where it costs least, and repeat.

    There is no local search. An order that is worse by d is kept with chance exp(-d/T).

    Args:
        removed: The jobs removed in each round.
        temperature: T, in tenths of the mean processing time; times n for flow time, a sum over n jobs.
    """

    removed: int = number(4, 1, 5000)
    temperature: float = number(0.4, 0, 1000)

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        return _Greedy(task, rng, min(self.removed, task.problem.jobs), self.temperature)


class _Greedy(Search):
    def __init__(self, task: Task, rng: np.random.Generator, removed: int, temperature: float) -> None:
        super().__init__(task)
        self._rng, self._removed, self._temperature = rng, removed, temperature

    @property
    def done(self) -> bool:
        return self.evaluations > 0

    def _propose(self) -> np.ndarray:
        raise InputError("NEH and iterated greedy evaluate partial schedules, so they cannot ask and tell.")

    def _run(self, evaluate: Any) -> None:
        if self.done:
            return
        times, removed = self.task.problem.definition, self._removed
        jobs, summed = len(times), self.task.objectives == ("flow_time",)
        by_work = np.argsort(times.sum(axis=1) * (1 if summed else -1), kind="stable").astype(np.int32)
        round_cost = sum(range(jobs - removed + 1, jobs + 1))
        rounds = (self.task.budget - jobs * (jobs + 1) // 2) // round_cost if removed else 0
        picks = self._rng.integers(jobs - np.arange(removed), size=(rounds, removed))
        temperature = self._temperature * times.mean() / 10 * (jobs if summed else 1)
        _iterate(
            evaluate.args, self.archive.state, by_work, picks, self._rng.exponential(temperature, rounds)
        )


@kernel
def _iterate(shop: Any, archive: Any, by_work: np.ndarray, picks: np.ndarray, allowances: np.ndarray) -> None:
    jobs = len(by_work)
    current, value = _complete(shop, archive, by_work, 0)
    for attempt in range(len(picks)):
        order = current.copy()
        for index in range(picks.shape[1]):
            for position in range(picks[attempt, index], jobs - 1):
                order[position], order[position + 1] = order[position + 1], order[position]
        order, new_value = _complete(shop, archive, order, jobs - picks.shape[1])
        if new_value <= value + allowances[attempt]:
            current, value = order, new_value


@kernel
def _complete(shop: Any, archive: Any, order: np.ndarray, placed: int) -> tuple[np.ndarray, float]:
    """Insert the jobs from `placed` on, one by one, among those before them."""
    value = 0.0
    for length in range(placed + 1, len(order) + 1):
        candidates = np.empty((length, length), np.int32)
        for slot in range(length):
            for position in range(length):
                candidates[slot, position] = order[position - (position > slot)]
            candidates[slot, slot] = order[length - 1]
        values = schedule(*shop, candidates)
        if length == len(order):
            admit(*archive, candidates, values, np.zeros(length, np.int32), np.ones(length, np.bool_))
        else:
            archive[0][EVALUATIONS] += length
        best = values.argmin()
        value = values[best, 0]
        for position in range(length):
            order[position] = candidates[best, position]
    return order, value

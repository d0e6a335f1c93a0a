"""NEH and iterated greedy, which build flow-shop schedules job by job."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import kernel
from permeda.kernels.moves import copy_row, reinsert
from permeda.problems.flowshop import FlowShop
from permeda.problems.schedule import schedule
from permeda.search.archive import EVALUATIONS, admit
from permeda.search.search import Algorithm, Search, Task
from permeda.settings import number

_SLOTS_AT_ONCE = 32
_PICKS_AT_ONCE = 1_000_000
# The entries of `_Walk.counters` and of `_Walk.values`.
_LENGTH, _SLOT, _BEST_SLOT, _ROUND = range(4)
_BEST, _KEPT, _ALLOWANCE = range(3)


@dataclass
class Neh(Algorithm):
    """Insert each job in turn where it costs least. Every position tried counts as an evaluation.

    Jobs come by falling total time, or by rising total time for flow time.
    """

    def check(self, task: Task) -> None:
        if not isinstance(task.problem, FlowShop) or len(task.objectives) > 1:
            raise InputError("NEH and iterated greedy take a flow shop and one objective.")
        if not task.problem.compiled:
            raise InputError(
                "NEH and iterated greedy evaluate partial schedules, so they cannot use the `evaluate` of "
                f"{type(task.problem).__name__}. Choose another method."
            )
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

    removed: int = number(4, 1, 5000, search=(2, 10))
    temperature: float = number(0.4, 0, 1000, search=(0.05, 5))

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        return _Greedy(task, rng, min(self.removed, task.problem.jobs), self.temperature)


class _Walk(NamedTuple):
    """Where the search stands, so that its compiled loop can stop anywhere and go on."""

    order: np.ndarray
    """One row: the jobs placed, the job being inserted, and those still to come."""
    kept: np.ndarray
    """The complete order from which each round starts."""
    counters: np.ndarray
    """The length with the job being inserted, its next slot and its best, and the next round of the draws."""
    values: np.ndarray
    """Of the best slot and of the kept order, and by how much this round's order may be worse."""


class _Greedy(Search):
    def __init__(self, task: Task, rng: np.random.Generator, removed: int, temperature: float) -> None:
        super().__init__(task)
        times, summed = task.problem.definition, task.objectives == ("flow_time",)
        jobs = len(times)
        by_work = np.argsort(times.sum(axis=1) * (1 if summed else -1), kind="stable").astype(np.int32)[None]
        self._walk = _Walk(by_work, by_work.copy(), np.array([1, 0, 0, 0]), np.array([np.inf, np.inf, 0]))
        self._rng, self._removed = rng, removed
        self._temperature = temperature * times.mean() / 10 * (jobs if summed else 1)
        first_cost, round_cost = jobs * (jobs + 1) // 2, sum(range(jobs - removed + 1, jobs + 1))
        self._rounds_left = (task.budget - first_cost) // round_cost if removed else 0
        self._cost = first_cost + self._rounds_left * round_cost
        self._draw_rounds()

    @property
    def done(self) -> bool:
        return self.evaluations >= self._cost

    def _draw_rounds(self) -> None:
        rounds = min(self._rounds_left, _PICKS_AT_ONCE // max(1, self._removed))
        remaining = self.task.problem.jobs - np.arange(self._removed)
        self._picks = self._rng.integers(remaining, size=(rounds, self._removed))
        self._allowances = self._rng.exponential(self._temperature, rounds)
        self._rounds_left -= rounds
        self._walk.counters[_ROUND] = 0

    def _propose(self) -> np.ndarray:
        raise InputError("NEH and iterated greedy evaluate partial schedules, so they cannot ask and tell.")

    def _step(self, evaluate: Any) -> None:
        if self._walk.counters[_ROUND] == len(self._picks):
            self._draw_rounds()
        self._pace.stint(
            _iterate, evaluate.args, self.archive.state, self._walk, self._picks, self._allowances
        )

    def _salvage(self, evaluate: Any) -> None:
        if not self.has_result:  # The jobs placed so far, and then the others.
            self._observe(self._walk.order, evaluate(self._walk.order))


@kernel
def _iterate(
    shop: Any, archive: Any, walk: _Walk, picks: np.ndarray, allowances: np.ndarray, stint: int
) -> None:
    """Insert jobs until the stint or the drawn rounds are spent."""
    order, kept, counters, values = walk
    jobs, end = order.shape[1], archive[0][EVALUATIONS] + stint
    while archive[0][EVALUATIONS] < end:
        if counters[_LENGTH] > jobs:
            if counters[_ROUND] == len(picks):
                return
            copy_row(order, 0, kept, 0)
            for position in picks[counters[_ROUND]]:
                reinsert(order, 0, position, jobs - 1)
            counters[_LENGTH], values[_ALLOWANCE] = jobs - picks.shape[1] + 1, allowances[counters[_ROUND]]
            counters[_ROUND] += 1
        _try_slots(shop, archive, walk)
        if counters[_SLOT] == counters[_LENGTH]:
            reinsert(order, 0, counters[_LENGTH] - 1, counters[_BEST_SLOT])
            if counters[_LENGTH] == jobs and values[_BEST] <= values[_KEPT] + values[_ALLOWANCE]:
                copy_row(kept, 0, order, 0)
                values[_KEPT] = values[_BEST]
            counters[_LENGTH] += 1
            counters[_SLOT], values[_BEST] = 0, np.inf


@kernel
def _try_slots(shop: Any, archive: Any, walk: _Walk) -> None:
    """Evaluate the job being inserted in its next few slots."""
    order, counters = walk.order[0], walk.counters
    length, first = counters[_LENGTH], counters[_SLOT]
    count = min(_SLOTS_AT_ONCE, length - first)
    candidates = np.empty((count, length), np.int32)
    for row in range(count):
        for position in range(length):
            candidates[row, position] = order[position - (position > first + row)]
        candidates[row, first + row] = order[length - 1]
    values = schedule(*shop, candidates)
    if length == len(order):
        admit(*archive, candidates, values, np.zeros(count, np.int32), np.ones(count, np.bool_))
    else:
        archive[0][EVALUATIONS] += count
    best = values.argmin()
    if values[best, 0] < walk.values[_BEST]:
        counters[_BEST_SLOT], walk.values[_BEST] = first + best, values[best, 0]
    counters[_SLOT] += count

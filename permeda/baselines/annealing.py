"""Simulated annealing."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import kernel, lean
from permeda.kernels.moves import copy_row, reinsert
from permeda.kernels.random import below, new_stream, uniforms
from permeda.problems.schedule import schedule
from permeda.search.archive import admit
from permeda.search.search import Algorithm, Search, Task, random_orders
from permeda.settings import number


@dataclass
class Annealing(Algorithm):
    """One order, changed by a random insertion or swap. A change that costs d is kept with chance exp(-d/T).

    Args:
        insertion_share: The share of moves that are insertions.
        first_temperature, last_temperature: T as a share of the current value. It falls geometrically.
    """

    insertion_share: float = number(0.7, 0, 1, search=(0, 1))
    first_temperature: float = number(0.003, 1e-9, 10, search=(0.0003, 0.3))
    last_temperature: float = number(0.001, 1e-9, 10, search=(0.0001, 0.1))

    def check(self, task: Task) -> None:
        if len(task.objectives) > 1:
            raise InputError("Simulated annealing takes one objective.")

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        return _Annealing(self, task, rng)


class _Annealing(Search):
    def __init__(self, settings: Annealing, task: Task, rng: np.random.Generator) -> None:
        super().__init__(task)
        cooling = (settings.last_temperature / settings.first_temperature) ** (1 / task.budget)
        self._current = random_orders(1, task.problem.jobs, rng)
        # The current value, the temperature, and the draw that decides on the candidate.
        self._state = np.array([np.inf, settings.first_temperature, 0.0])
        self._chain = (self._current, self._state, new_stream(rng), settings.insertion_share, cooling)

    def _propose(self) -> np.ndarray:
        return _neighbour(self._chain)

    def _observe(self, orders: np.ndarray, values: np.ndarray) -> None:
        super()._observe(orders, values)
        _accept(self._chain, orders, values)

    def _step(self, evaluate: Any) -> None:
        if self.task.problem.compiled:  # One order at a time, Python's calls would dominate.
            left = self.task.budget - self.evaluations
            self._pace.stint(_anneal, self._chain, evaluate.args, self.archive.state, left)
        else:
            super()._step(evaluate)


@kernel
def _neighbour(chain: Any) -> np.ndarray:
    current, state, stream, insertion_share, _ = chain
    candidate, jobs = current.copy(), current.shape[1]
    draws = uniforms(stream, 4)
    origin = np.int64(below(jobs, draws[0]))
    destination = (origin + 1 + below(jobs - 1, draws[1])) % jobs
    if draws[2] < insertion_share:
        reinsert(candidate, 0, origin, destination)
    else:
        candidate[0, origin], candidate[0, destination] = current[0, destination], current[0, origin]
    state[2] = draws[3]
    return candidate


@lean
def _accept(chain: Any, candidate: np.ndarray, values: np.ndarray) -> None:
    current, state, _, _, cooling = chain
    value, temperature, draw = state[0], state[1], state[2]
    if values[0, 0] <= value or draw < np.exp((value - values[0, 0]) / (temperature * abs(value))):
        copy_row(current, 0, candidate, 0)
        state[0] = values[0, 0]
    state[1] *= cooling


@kernel
def _anneal(chain: Any, shop: Any, archive: Any, left: int, stint: int) -> None:
    source, entered = np.zeros(1, np.int32), np.ones(1, np.bool_)
    for _ in range(min(left, stint)):
        candidate = _neighbour(chain)
        values = schedule(*shop, candidate)
        entered[0] = True
        admit(*archive, candidate, values, source, entered)
        _accept(chain, candidate, values)

"""Random search: the floor that any method should clear."""

from dataclasses import dataclass

import numpy as np

from permeda.search.search import Algorithm, Search, Task, random_orders


@dataclass
class RandomSearch(Algorithm):
    """Every order is uniformly random."""

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        return _RandomSearch(task, rng)


class _RandomSearch(Search):
    def __init__(self, task: Task, rng: np.random.Generator) -> None:
        super().__init__(task)
        self._rng = rng

    def _propose(self) -> np.ndarray:
        return random_orders(self.task.population, self.task.problem.jobs, self._rng)

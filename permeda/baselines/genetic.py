"""pymoo's GA and NSGA-II, with order crossover and inversion mutation."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.search.search import Algorithm, Search, Task


@dataclass
class Genetic(Algorithm):
    """pymoo's elitist genetic algorithm, which never evaluates a duplicate of a living member."""

    def check(self, task: Task) -> None:
        if len(task.objectives) > 1:
            raise InputError("GA takes one objective. Use NSGA-II for several.")

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        from pymoo.algorithms.soo.nonconvex.ga import GA

        return _PymooSearch(GA, task, rng)


@dataclass
class Nsga2(Algorithm):
    """pymoo's NSGA-II. Like every method here, it is judged by the archive of all that it evaluated."""

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        from pymoo.algorithms.moo.nsga2 import NSGA2

        return _PymooSearch(NSGA2, task, rng)


def with_permutation_operators(algorithm: Any, population: int) -> Any:
    """One of pymoo's algorithms. Its default operators would silently break permutations."""
    from pymoo.operators.crossover.ox import OrderCrossover
    from pymoo.operators.mutation.inversion import InversionMutation
    from pymoo.operators.sampling.rnd import PermutationRandomSampling

    return algorithm(
        pop_size=population,
        sampling=PermutationRandomSampling(),
        crossover=OrderCrossover(),
        mutation=InversionMutation(),
    )


class _PymooSearch(Search):
    def __init__(self, algorithm: Any, task: Task, rng: np.random.Generator) -> None:
        from pymoo.core.problem import Problem
        from pymoo.core.termination import NoTermination

        super().__init__(task)
        jobs = task.problem.jobs
        self._algorithm = with_permutation_operators(algorithm, task.population)
        space = Problem(n_var=jobs, n_obj=len(task.objectives), xl=0, xu=jobs - 1, vtype=int)
        self._algorithm.setup(space, termination=NoTermination(), seed=int(rng.integers(2**31)))
        self._offspring = self._algorithm.ask()

    @property
    def done(self) -> bool:
        return self._offspring is None or not len(self._offspring)

    def _propose(self) -> np.ndarray:
        self._offspring = self._offspring[: self.task.budget - self.evaluations]  # pymoo would overshoot.
        return self._offspring.get("X").astype(np.int32)

    def _observe(self, orders: np.ndarray, values: np.ndarray) -> None:
        super()._observe(orders, values)
        self._algorithm.tell(infills=self._offspring.set("F", values))
        more = self.evaluations < self.task.budget and self.task.problem.jobs > 1
        self._offspring = self._algorithm.ask() if more else None

"""pymoo's GA and NSGA-II, with order crossover and inversion mutation."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.search.search import Algorithm, Search, Task

MAX_NSGA2_POPULATION = 10_000


@dataclass
class Genetic(Algorithm):
    """pymoo's elitist genetic algorithm, which never evaluates a duplicate of a living member."""

    def check(self, task: Task) -> None:
        if len(task.objectives) > 1:
            raise InputError("GA takes one objective. Use NSGA-II for several.")

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        from pymoo.algorithms.soo.nonconvex.ga import GA
        from pymoo.operators.selection.tournament import TournamentSelection

        from permeda.baselines.operators import fitter

        return _PymooSearch(GA, task, rng, selection=TournamentSelection(fitter))


@dataclass
class Nsga2(Algorithm):
    """pymoo's NSGA-II. Like every method here, it is judged by the archive of all that it evaluated."""

    def check(self, task: Task) -> None:
        if task.population > MAX_NSGA2_POPULATION:
            raise InputError(f"NSGA-II takes a population of at most {MAX_NSGA2_POPULATION:,}.")

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        from pymoo.algorithms.moo.nsga2 import NSGA2

        from permeda.baselines.operators import StableRankAndCrowding

        return _PymooSearch(NSGA2, task, rng, survival=StableRankAndCrowding())


def with_permutation_operators(algorithm: Any, population: int, **parts: Any) -> Any:
    """One of pymoo's algorithms. Its default operators would silently break permutations."""
    from pymoo.operators.crossover.ox import OrderCrossover
    from pymoo.operators.mutation.inversion import InversionMutation
    from pymoo.operators.sampling.rnd import PermutationRandomSampling

    return algorithm(
        pop_size=population,
        sampling=PermutationRandomSampling(),
        crossover=OrderCrossover(),
        mutation=InversionMutation(),
        **parts,
    )


class _PymooSearch(Search):
    def __init__(self, algorithm: Any, task: Task, rng: np.random.Generator, **parts: Any) -> None:
        from pymoo.core.problem import Problem
        from pymoo.core.termination import NoTermination

        from permeda.baselines.operators import DistinctOrders

        super().__init__(task)
        jobs = task.problem.jobs
        self._algorithm = with_permutation_operators(
            algorithm, task.population, eliminate_duplicates=DistinctOrders(), **parts
        )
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

"""Working with pymoo: its algorithms on our problems, and our methods under its `minimize`."""

from math import inf
from typing import Any

import numpy as np
from pymoo.core.algorithm import Algorithm as PymooAlgorithm
from pymoo.core.population import Population
from pymoo.core.termination import TerminateIfAll, TerminateIfAny
from pymoo.termination.collection import TerminationCollection
from pymoo.termination.max_eval import MaximumFunctionCallTermination
from pymoo.termination.max_gen import MaximumGenerationTermination
from pymoo.util.display.multi import MultiObjectiveOutput
from pymoo.util.display.single import SingleObjectiveOutput
from pymoo.util.optimum import filter_optimum

from permeda import methods
from permeda.errors import InputError
from permeda.problems.pymoo import ToPymoo as Problem
from permeda.solving import DEFAULT_METHOD, start

__all__ = ["Algorithm", "Problem"]


class Algorithm(PymooAlgorithm):
    """One of our methods for `pymoo.optimize.minimize`. With the same seed, it finds what `solve` finds.

    A generation is `population` evaluations, in whatever batches the method asks for them. The budget is
    `generations` of them, unless the termination limits generations or evaluations, which then sets it.
    Any other termination can stop the run early.
    """

    termination: Any
    output: Any

    def __init__(
        self, method: Any = DEFAULT_METHOD, population: int = 100, generations: int = 400, **settings: Any
    ) -> None:
        super().__init__()
        self.method = methods.method(method, **settings)
        self.population, self.generations = population, generations
        # The evaluated members of the method's current batch, and of pymoo's current generation.
        self._batch: list[Any] = []
        self._generation: list[Any] = []

    def setup(self, problem: Any, *args: Any, **options: Any) -> Any:
        # Given none, pymoo would install a termination of its own, which stops when progress slows.
        options["termination"] = (
            options.get("termination") or self.termination or MaximumGenerationTermination(self.generations)
        )
        self.output = options.pop("output", self.output) or (
            SingleObjectiveOutput() if problem.n_obj == 1 else MultiObjectiveOutput()
        )
        return super().setup(problem, *args, **options)

    def _setup(self, problem: Any, **kwargs: Any) -> None:
        limit = self._most_generations(self.termination)
        self.generations = self.generations if limit == inf else int(limit)
        source, objectives = (
            (problem.source, problem.objectives) if isinstance(problem, Problem) else (problem, None)
        )
        seed = int(self.random_state.integers(2**31)) if self.seed is None else self.seed
        self.search = start(source, self.method, objectives, seed, self.population, self.generations)

    def _most_generations(self, termination: Any) -> float:
        if isinstance(termination, MaximumGenerationTermination) and termination.n_max_gen is not None:
            return termination.n_max_gen
        if isinstance(termination, MaximumFunctionCallTermination) and termination.n_max_evals is not None:
            return termination.n_max_evals / self.population
        if isinstance(termination, TerminationCollection):
            return min(map(self._most_generations, termination.terminations))
        if isinstance(termination, TerminateIfAny):
            return min(map(self._most_generations, termination.criteria))
        if isinstance(termination, TerminateIfAll):
            limits = map(self._most_generations, termination.criteria)
            return max(self.generations if limit == inf else limit for limit in limits)
        return inf

    def _infill(self) -> Population:
        return Population.new(X=self._next_orders().astype(int))

    def _next_orders(self) -> np.ndarray:
        """What is left of the method's batch, up to the end of the generation."""
        if not self._batch:
            self._orders = self.search.ask()
        return self._orders[len(self._batch) :][: self.population - len(self._generation)]

    def _advance(self, infills: Any = None, **kwargs: Any) -> None:
        if not np.array_equal(infills.get("X"), self._next_orders()):
            raise InputError("Tell the individuals that were asked for, unchanged and in their order.")
        self._batch.extend(infills)
        self._generation.extend(infills)
        if len(self._batch) == len(self._orders):
            self.search.tell([member.F for member in self._batch])
            self._batch = []

    _initialize_infill, _initialize_advance = _infill, _advance

    def _post_advance(self) -> None:
        """pymoo's end of a generation: termination, display, history and callback."""
        if self.search.done:
            self.termination.terminate()
        elif len(self._generation) < self.population:
            return
        self.pop = self.off = Population.create(*self._generation)
        self._generation = []
        super()._post_advance()

    def _set_optimum(self) -> None:
        orders, values, _ = self.search.archive.contents()
        self.opt = Population.new(X=orders.astype(int) + self.search.task.problem.first_item, F=values)
        if self._batch:  # The method has not been told of these yet.
            self.opt = filter_optimum(Population.create(*self.opt, *self._batch))

"""Working with pymoo: its algorithms on our problems, and our methods under its `minimize`."""

from typing import Any

from pymoo.core.algorithm import Algorithm as PymooAlgorithm
from pymoo.core.population import Population
from pymoo.termination.max_eval import MaximumFunctionCallTermination
from pymoo.termination.max_gen import MaximumGenerationTermination

from permeda import methods
from permeda.problems.pymoo import ToPymoo as Problem
from permeda.solving import DEFAULT_METHOD, start

__all__ = ["Algorithm", "Problem"]


class Algorithm(PymooAlgorithm):
    """One of our methods for `pymoo.optimize.minimize`. With the same seed, it finds what `solve` finds.

    The budget is population x generations, unless `minimize` is given `("n_gen", G)` or `("n_eval", E)`,
    which then set the generations. Any other termination can stop the run early.
    """

    termination: Any

    def __init__(
        self, method: Any = DEFAULT_METHOD, population: int = 100, generations: int = 400, **settings: Any
    ) -> None:
        super().__init__()
        self.method, self.population, self.generations = (
            methods.method(method, **settings),
            population,
            generations,
        )

    def _setup(self, problem: Any, **kwargs: Any) -> None:
        if isinstance(self.termination, MaximumGenerationTermination):
            self.generations = int(min(self.termination.n_max_gen, 10**9))
        elif isinstance(self.termination, MaximumFunctionCallTermination):
            self.generations = int(min(self.termination.n_max_evals, 10**9)) // self.population
        if self.termination is None or isinstance(self.termination, MaximumGenerationTermination):
            # Not every method asks for a whole population at a time, so count evaluations.
            self.termination = MaximumFunctionCallTermination(self.population * self.generations)
        source, objectives = (
            (problem.source, problem.objectives) if isinstance(problem, Problem) else (problem, None)
        )
        seed = int(self.random_state.integers(2**31)) if self.seed is None else self.seed
        self.search = start(source, self.method, objectives, seed, self.population, self.generations)

    def _infill(self) -> Population:
        return Population.new(X=self.search.ask().astype(int))

    def _advance(self, infills: Any = None, **kwargs: Any) -> None:
        self.pop = infills
        self.search.tell(infills.get("F"))
        if self.search.done:
            self.termination.terminate()

    _initialize_infill, _initialize_advance = _infill, _advance

    def _set_optimum(self) -> None:
        orders, values, _ = self.search.archive.contents()
        self.opt = Population.new(X=orders.astype(int), F=values)

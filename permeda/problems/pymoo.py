"""Problems to and from pymoo."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from pymoo.core.problem import Problem as PymooProblem

from permeda.errors import InputError
from permeda.problems.loading import as_problem
from permeda.problems.problem import Problem, as_orders


class FromPymoo(Problem):
    """A pymoo problem over permutations. Its objectives are called f1, f2 and so on."""

    def __init__(self, problem: Any) -> None:
        if problem.n_constr:
            raise InputError("Constraints are not supported: add a penalty to the objectives instead.")
        names = [f"f{number}" for number in range(1, problem.n_obj + 1)]
        super().__init__(problem, problem.n_var, names, problem.name())

    def _call(self, orders: np.ndarray) -> Any:
        return self.definition.evaluate(orders, return_values_of=["F"])


class ToPymoo(PymooProblem):
    """Any problem of this library, as pymoo's algorithms take it."""

    def __init__(self, problem: Any, objectives: str | Sequence[str] | None = None) -> None:
        self.source = as_problem(problem)
        self.objectives = self.source.select(objectives)
        jobs = self.source.jobs
        super().__init__(n_var=jobs, n_obj=len(self.objectives), xl=0, xu=jobs - 1, vtype=int)

    def _evaluate(self, orders: np.ndarray, out: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        out["F"] = self.source.evaluator(self.objectives)(as_orders(orders, self.n_var))

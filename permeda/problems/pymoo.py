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
        self.first_item = _first_item(problem)
        super().__init__(problem, problem.n_var, names, problem.name())

    def _call(self, orders: np.ndarray) -> Any:
        return self.definition.evaluate(orders + self.first_item, return_values_of=["F"])


def _first_item(problem: Any) -> int:
    """0 or 1, by the problem's bounds. A problem whose variables are not an order's items is refused."""
    count, lower, upper = problem.n_var, problem.xl, problem.xu
    is_whole = problem.vtype is None or np.issubdtype(problem.vtype, np.integer)
    if is_whole and not isinstance(lower, dict):
        # pymoo's own permutation problems give n as the upper bound of 0..n-1.
        for first, last in (0, count - 1), (0, count), (1, count):
            if (lower is None or np.all(lower == first)) and (upper is None or np.all(upper == last)):
                return first
    raise InputError(
        f"{problem.name()} is not a problem over permutations: its variables must be whole numbers "
        f"(vtype=int) with the bounds 0 to {count - 1}, or 1 to {count}."
    )


class ToPymoo(PymooProblem):
    """Any problem of this library, as pymoo's algorithms take it."""

    def __init__(self, problem: Any, objectives: str | Sequence[str] | None = None) -> None:
        self.source = as_problem(problem)
        self.objectives = self.source.select(objectives)
        jobs, first = self.source.jobs, self.source.first_item
        super().__init__(n_var=jobs, n_obj=len(self.objectives), xl=first, xu=first + jobs - 1, vtype=int)

    def _evaluate(self, orders: np.ndarray, out: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        out["F"] = self.source.evaluator(self.objectives)(
            as_orders(orders, self.n_var, self.source.first_item)
        )

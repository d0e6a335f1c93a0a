"""CPU time of one run, ours or pymoo's, with its answer checked."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.core.duplicate import NoDuplicateElimination
from pymoo.core.problem import Problem
from pymoo.optimize import minimize

import permeda
from permeda.baselines.genetic import with_permutation_operators
from permeda.problems.flowshop import OBJECTIVES


def shop(jobs: int, machines: int) -> permeda.FlowShop:
    return permeda.generate(jobs, machines, 424_242 + 1000 * jobs + machines)


def ours(instance: permeda.FlowShop, method: Any, objectives: int = 1, **options: Any) -> float:
    names = OBJECTIVES[:objectives]
    permeda.solve(instance, method, names, generations=3)  # Load the kernels.
    start = time.process_time()
    result = permeda.solve(instance, method, names, **options)
    seconds = time.process_time() - start
    assert result.evaluations == options.get("population", 100) * options.get("generations", 400)
    _check(instance, result.orders, result.values)
    return seconds


def pymoo(instance: permeda.FlowShop, objectives: int = 1, keep_duplicates: bool = False) -> float:
    """The GA or NSGA-II at 40,000 evaluations, on the same compiled objective."""
    evaluate = instance.evaluator(OBJECTIVES[:objectives])

    class Compiled(Problem):
        def _evaluate(self, orders: np.ndarray, out: dict[str, Any], *args: Any, **kwargs: Any) -> None:
            out["F"] = evaluate(np.ascontiguousarray(orders, np.int32))

    def run(generations: int) -> Any:
        algorithm = with_permutation_operators(GA if objectives == 1 else NSGA2, 100)
        if keep_duplicates:
            algorithm.eliminate_duplicates = algorithm.mating.eliminate_duplicates = NoDuplicateElimination()
        problem = Compiled(n_var=instance.jobs, n_obj=objectives, xl=0, xu=instance.jobs - 1, vtype=int)
        return minimize(problem, algorithm, ("n_gen", generations), seed=1)

    run(2)
    start = time.process_time()
    result = run(400)
    seconds = time.process_time() - start
    assert result.algorithm.evaluator.n_eval == 40_000
    _check(instance, np.atleast_2d(result.X), np.atleast_2d(result.F))
    return seconds


def _check(instance: permeda.FlowShop, orders: np.ndarray, values: np.ndarray) -> None:
    assert (instance.evaluate(orders)[:, : values.shape[1]] == values).all()


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in header, ["---"] * len(header), *rows:
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)

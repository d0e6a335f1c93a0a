import numpy as np
import pytest
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.core.problem import Problem as PymooProblem
from pymoo.optimize import minimize
from pymoo.problems.single.traveling_salesman import TravelingSalesman

import permeda
from permeda.baselines.genetic import with_permutation_operators
from permeda.pymoo import Algorithm, Problem

from .oracles import objectives, random_shop


@pytest.fixture
def ring():
    """Eight cities on a circle: the best tour is the octagon."""
    angles = np.random.default_rng(0).permutation(8) * np.pi / 4
    return TravelingSalesman(np.column_stack([np.cos(angles), np.sin(angles)]))


def test_our_methods_solve_pymoos_tsp_directly_and_under_minimize(ring):
    ours = permeda.solve(ring, "EHBSA/WT", seed=1, population=40, generations=25)
    theirs = minimize(ring, Algorithm("EHBSA/WT", population=40), ("n_gen", 25), seed=1)
    assert ours.values[0, 0] == pytest.approx(16 * np.sin(np.pi / 8))
    assert theirs.X.tolist() == ours.orders[0].tolist()


@pytest.mark.parametrize(
    ("name", "wanted"), [("COIN/WT", "makespan"), ("CARE/WO", "makespan+idle_time"), ("SA", "flow_time")]
)
@pytest.mark.parametrize("termination", [None, ("n_gen", 4), ("n_eval", 89)], ids=str)
def test_minimize_finds_what_solve_finds_on_the_same_budget(name, wanted, termination):
    algorithm = Algorithm(name, population=20, generations=400 if termination else 4)
    theirs = minimize(Problem("ta001", wanted), algorithm, termination, seed=5)
    ours = permeda.solve("ta001", name, wanted, 5, 20, 4)
    assert np.atleast_2d(theirs.X).tolist() == ours.orders.tolist()
    assert np.atleast_2d(theirs.F).tolist() == ours.values.tolist()
    assert theirs.algorithm.evaluator.n_eval == 80


def test_pymoos_algorithms_solve_the_flow_shop():
    shop = random_shop(9)
    found = minimize(
        Problem(shop, "flow_time+makespan"), with_permutation_operators(NSGA2, 10), ("n_gen", 3), seed=1
    )
    assert found.F.tolist() == [objectives(shop.times.tolist(), order)[1::-1] for order in found.X]


def test_operators_that_break_permutations_are_an_error():
    with pytest.raises(permeda.InputError, match="each of the jobs"):
        minimize(Problem("ta001"), GA(), ("n_gen", 2), seed=1)


def test_constraints_are_refused_and_not_ignored():
    with pytest.raises(permeda.InputError, match="Constraints"):
        permeda.solve(PymooProblem(n_var=4, n_ieq_constr=1))

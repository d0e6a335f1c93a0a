import numpy as np
import pytest
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.core.problem import Problem as PymooProblem
from pymoo.core.termination import TerminateIfAny
from pymoo.optimize import minimize
from pymoo.problems.single.traveling_salesman import TravelingSalesman
from pymoo.termination.max_gen import MaximumGenerationTermination
from pymoo.termination.max_time import TimeBasedTermination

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


def test_without_a_termination_the_whole_budget_is_spent():
    found = minimize(Problem("ta011"), Algorithm(generations=60), seed=1)
    assert found.algorithm.evaluator.n_eval == 6000
    assert found.F.tolist() == permeda.solve("ta011", seed=1, generations=60).values[0].tolist()


@pytest.mark.parametrize("name", ["CARE+", "SA", "NB-COIN", "GM-EDA published", "GA"])
def test_a_generation_is_one_population_of_evaluations(name, capsys):
    termination = TerminateIfAny(MaximumGenerationTermination(8), TimeBasedTermination(600))
    calls = []
    found = minimize(
        Problem("ta001"),
        Algorithm(name, population=25),
        termination,
        seed=1,
        save_history=True,
        verbose=True,
        callback=lambda algorithm: calls.append((algorithm.n_gen, algorithm.evaluator.n_eval)),
    )
    assert calls == [(generation, 25 * generation) for generation in range(1, 9)]
    assert [len(past.pop) for past in found.history] == [25] * 8
    ours = permeda.solve("ta001", name, seed=1, population=25, generations=8)
    assert [past.opt[0].F[0] for past in found.history] == ours.history[:, 0].tolist()
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[3:]] == list("12345678")


def test_individuals_told_in_another_order_are_refused():
    algorithm = Algorithm("NB-COIN").setup(Problem("ta001"), seed=1)
    asked = algorithm.ask()
    algorithm.evaluator.eval(algorithm.problem, asked)
    with pytest.raises(permeda.InputError, match="unchanged"):
        algorithm.tell(infills=asked[::-1])


class FromOne(PymooProblem):
    """Best when the items 1 to 5 are in order."""

    def __init__(self):
        super().__init__(n_var=5, xl=1, xu=5, vtype=int)

    def _evaluate(self, orders, out, *args, **kwargs):
        out["F"] = np.abs(orders - np.arange(1, 6)).sum(axis=1)


def test_a_problem_over_one_to_n_is_solved_on_its_own_items():
    ours = permeda.solve(FromOne(), population=20, generations=20)
    theirs = minimize(FromOne(), Algorithm(population=20, generations=20), seed=1)
    assert ours.orders[0].tolist() == theirs.X.tolist() == [1, 2, 3, 4, 5]
    assert ours.values[0, 0] == theirs.F[0] == 0


@pytest.mark.parametrize(
    "space", [{"xl": 0, "xu": 4, "vtype": float}, {"xl": 0, "xu": 1}, {"xl": -5, "xu": 5, "vtype": int}]
)
def test_a_problem_that_is_not_over_permutations_is_refused(space):
    with pytest.raises(permeda.InputError, match="not a problem over permutations"):
        permeda.solve(PymooProblem(n_var=5, **space))

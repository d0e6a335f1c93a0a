import numpy as np
import pytest

import permeda

from ..oracles import assert_same, random_shop

TARGET = np.array([2, 0, 5, 1, 3, 4])


def misplaced(order):
    return (order != TARGET).sum(axis=-1)


def test_a_function_is_minimised_the_same_one_by_one_or_vectorized():
    results = [
        permeda.solve(permeda.Problem(misplaced, 6, vectorized=vectorized), "NHBSA/WT", generations=20)
        for vectorized in (False, True)
    ]
    assert results[0].orders.tolist() == [TARGET.tolist()]
    assert_same(*results)


def test_objectives_come_in_the_order_asked_for():
    problem = permeda.Problem(lambda order: (order[0], 10 + order[1], 20), 3, ["a", "b", "c"])
    assert permeda.solve(problem, "Random", "c+a", generations=1).values.tolist() == [[20, 0]]
    assert permeda.solve(problem, "Random", generations=1).values.tolist() == [[0, 11, 20], [1, 10, 20]]


def test_a_function_that_overwrites_its_order_harms_nothing():
    def careless(order):
        value = misplaced(order)
        order[:] = 99
        return value

    problems = [permeda.Problem(function, 6, name="same") for function in (careless, misplaced)]
    assert_same(*(permeda.solve(problem, "COIN/WT", generations=5) for problem in problems))


@pytest.mark.parametrize("returned", [np.nan, np.inf, None, "long", (1, 2)], ids=str)
def test_a_value_that_is_not_one_finite_number_is_an_error(returned):
    with pytest.raises(permeda.InputError, match="objective value"):
        permeda.solve(permeda.Problem(lambda order: returned, 4), "COIN")


@pytest.mark.parametrize("text", ["makespan+flow_time", "Makespan, flow time", ["makespan", "flowtime"]])
def test_objective_names_may_be_spelt_loosely(text):
    assert random_shop(3).select(text) == ("makespan", "flow_time")


@pytest.mark.parametrize(
    ("text", "cause"), [("makspan", "'makespan'"), ([], "at least one"), ("idle_time+idle_time", "once")]
)
def test_bad_objectives_are_refused(text, cause):
    with pytest.raises(permeda.InputError, match=cause):
        random_shop(3).select(text)

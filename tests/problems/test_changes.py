"""A problem cannot be half changed."""

import copy
import pickle

import numpy as np
import pytest

import permeda
from permeda.problems import flowshop

from ..oracles import random_shop


class Weighted(permeda.FlowShop):
    def __init__(self, times, weight):
        super().__init__(times)
        self.weight, self.objectives = weight, (*self.objectives, "cost")

    def evaluate(self, orders):
        values = super().evaluate(orders)
        return np.column_stack([values + 1, values[:, 0] + self.weight * values[:, 1]])


class Negated(permeda.Problem):
    def evaluate(self, orders):
        return -super().evaluate(orders)


@pytest.mark.parametrize("name", ["times", "jobs", "definition", "objectives", "evaluate", "due_dates"])
def test_only_labels_can_be_set(name):
    for problem in random_shop(3), permeda.Problem(sum, 3):
        with pytest.raises(permeda.InputError, match=name):
            setattr(problem, name, 2)
        problem.name, problem.best_known = "mine", {"makespan": 1}


def test_new_names_are_counted():
    shop = random_shop(3)
    shop.job_names = ["a", "b", 3]
    assert shop.job_names == ("a", "b", "3")
    with pytest.raises(permeda.InputError, match="3 names"):
        shop.machine_names = ["saw"]


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda shop: pickle.loads(pickle.dumps(shop))]
)
def test_a_copy_is_as_fixed_as_its_original(duplicate):
    shop = duplicate(Weighted(random_shop(4).times, 2))
    assert shop.weight == 2
    with pytest.raises(ValueError, match="read-only"):
        shop.times[0, 0] = 1
    with pytest.raises(permeda.InputError, match="times"):
        shop.times = shop.times * 2


@pytest.mark.parametrize("name", ["CARE+", "SA", "NB-COIN/WT", "GA", "Random"])
def test_the_evaluate_of_a_subclass_is_used(name):
    plain, budget = random_shop(8), {"population": 10, "generations": 5}
    shop = Weighted(plain.times, 2)
    result = permeda.solve(shop, name, "cost", **budget)
    assert result.values[0, 0] == plain.evaluate(result.orders[0]) @ [1, 2, 0]
    result = permeda.solve(shop, name, **budget)
    assert result.values[0, 0] == plain.evaluate(result.orders[0])[0] + 1
    result = permeda.solve(Negated(lambda order: order[0] + 1, 4), name, **budget)
    assert result.values[0, 0] == -1 - result.orders[0, 0]


@pytest.mark.parametrize("name", ["NEH", "IG"])
def test_greedy_methods_refuse_the_evaluate_of_a_subclass(name):
    with pytest.raises(permeda.InputError, match="`evaluate` of Weighted"):
        permeda.solve(Weighted(random_shop(4).times, 2), name)


def test_an_objective_that_nothing_computes_is_refused():
    class Tardy(permeda.FlowShop):
        objectives = (*flowshop.OBJECTIVES, "tardiness")

    with pytest.raises(permeda.InputError, match="Nothing computes"):
        permeda.solve(Tardy([[1, 2], [3, 4]]), objectives="tardiness")

from itertools import permutations

import numpy as np
import pytest

import permeda

from ..oracles import archive, objectives, random_shop


def asked(problem, **settings):
    search, orders = permeda.start(problem, "CARE+", "makespan", generations=30, **settings), []
    while not search.done:
        orders += search.ask().tolist()
        search.tell(problem.evaluate(search.ask())[:, 0])
    return orders


def test_it_is_the_default_method():
    assert (
        permeda.solve("ta001", generations=2).generators
        == permeda.solve("ta001", "CARE+", generations=2).generators
    )


@pytest.mark.parametrize("count", [1, 2, 3])
def test_it_finds_the_whole_front_of_a_tiny_shop(count):
    shop = random_shop(6, 4)
    exact = archive([(objectives(shop.times.tolist(), order)[:count],) for order in permutations(range(6))])
    assert permeda.solve(shop, "CARE+", shop.objectives[:count]).values.tolist() == [v for (v,) in exact]


def test_it_needs_no_unit_or_origin_for_the_objective():
    shop = random_shop(12)

    def best(scale, shift):
        def makespan(orders):
            return scale * shop.evaluate(orders)[:, 0] + shift

        return permeda.solve(permeda.Problem(makespan, 12, vectorized=True), "CARE+", generations=20).orders

    assert (best(1, 0) == best(1024, -1e9)).all()


def test_it_seldom_evaluates_an_order_twice():
    def repeats(**settings):
        orders = asked(permeda.load("ta011"), **settings)
        return 1 - len(set(map(tuple, orders))) / len(orders)

    assert repeats() < 0.02 < repeats(skip_repeats=False)


def test_the_model_learns_which_placements_are_good():
    costs = np.random.default_rng(0).random((30, 30))
    problem = permeda.Problem(lambda orders: costs[np.arange(30), orders].sum(axis=1), 30, vectorized=True)

    def mean_cost(**settings):
        return np.mean(
            [permeda.solve(problem, "CARE+", seed=s, generations=100, **settings).values for s in range(5)]
        )

    unlearned = dict.fromkeys(["edge_rate", "placement_rate", "span_rate", "pair_rate"], 0)
    assert mean_cost() < 0.9 * mean_cost(**unlearned)


def test_the_controller_favours_the_expert_that_suits_the_problem():
    points = np.random.default_rng(0).random((40, 2))
    distances = np.linalg.norm(points - points[:, None], axis=2)
    tour = permeda.Problem(
        lambda orders: distances[orders, np.roll(orders, 1, 1)].sum(axis=1), 40, vectorized=True
    )

    def share_of_reversals(problem, **settings):
        result = permeda.solve(problem, "CARE+", generations=100, **settings)
        assert np.allclose(result.traces["share"].sum(axis=1), 1)
        return result.traces["share"][:, result.generators.index("reverse")].mean()

    assert (
        share_of_reversals(tour)
        > share_of_reversals(tour, least_share=0.25)
        == 0.25
        > share_of_reversals("ta011")
    )


def test_without_worse_moves_it_still_descends_to_the_optimum():
    misplacement = permeda.Problem(
        lambda orders: abs(orders - np.arange(15)).sum(axis=1), 15, vectorized=True
    )
    greedy = {"first_acceptance": 1e-9, "last_acceptance": 1e-9, "first_lineages": 1}
    assert all(permeda.solve(misplacement, seed=s, generations=40, **greedy).values == 0 for s in range(5))

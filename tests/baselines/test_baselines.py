from collections import Counter
from itertools import permutations
from math import exp

import numpy as np
import pytest

import permeda

from ..oracles import assert_follows, assert_same, normalised, objectives, random_shop, told_problem

OBJECTIVES = ["makespan", "flow_time", "idle_time"]


def plain_neh(times, column):
    order = []
    for job in sorted(range(len(times)), key=lambda job: sum(times[job]) * (1 if column == 1 else -1)):
        trials = [[*order[:slot], job, *order[slot:]] for slot in range(len(order) + 1)]
        order = min(trials, key=lambda trial: objectives(times, trial)[column])
    return order


@pytest.mark.parametrize("column", range(3), ids=OBJECTIVES)
@pytest.mark.parametrize("size", [(1, 2), (2, 1), (9, 4), (21, 7)], ids=str)
def test_neh_agrees_with_a_plain_one_and_counts_every_position_tried(size, column):
    shop = random_shop(*size)
    result = permeda.solve(shop, "NEH", OBJECTIVES[column])
    assert result.orders.tolist() == [plain_neh(shop.times.tolist(), column)]
    assert result.evaluations == sum(range(size[0] + 1))


def test_neh_refuses_a_budget_that_it_would_exceed():
    assert permeda.solve("ta001", "NEH", population=105, generations=2).evaluations == 210
    with pytest.raises(permeda.InputError, match="needs 210"):
        permeda.solve("ta001", "NEH", population=11, generations=19)


def test_iterated_greedy_spends_whole_rounds_and_improves_on_neh():
    result = permeda.solve("ta011", "IG")
    assert result.evaluations == 40_000 - (40_000 - 210) % (17 + 18 + 19 + 20)
    assert result.values[0, 0] < permeda.solve("ta011", "NEH").values[0, 0]


@pytest.mark.parametrize(("name", "settings"), [("SA", {"first_temperature": 0.1}), ("IG", {}), ("GA", {})])
@pytest.mark.parametrize("column", [0, 1], ids=OBJECTIVES[:2])
def test_the_optimum_of_a_small_shop_is_found(name, settings, column):
    shop = random_shop(6, 4)
    optimum = min(objectives(shop.times.tolist(), order)[column] for order in permutations(range(6)))
    result = permeda.solve(shop, name, OBJECTIVES[column], population=50, generations=20, **settings)
    assert result.values[0, 0] == optimum


def step(search, value):
    order = search.ask()[0]
    search.tell([value])
    return order


def test_annealing_proposes_seven_insertions_to_three_swaps():
    search, moves = permeda.start(told_problem(4), "SA"), Counter()
    renamed = step(search, 1).argsort()
    for origin, destination in permutations(range(4), 2):
        inserted, swapped = [0, 1, 2, 3], [0, 1, 2, 3]
        inserted.insert(destination, inserted.pop(origin))
        swapped[origin], swapped[destination] = destination, origin
        moves[tuple(inserted)] += 7
        moves[tuple(swapped)] += 3
    assert_follows([renamed[step(search, 1e9)] for _ in range(8000)], normalised(moves))


def test_annealing_keeps_a_worse_order_by_the_metropolis_rule_as_it_cools():
    trials = 6000
    search = permeda.start(told_problem(30), "SA", population=3, generations=trials, insertion_share=0)
    outcomes, expected = [], Counter()
    for trial in range(trials):
        # Each round starts from a lower value, so its first order is always kept.
        value = 1000 * 0.99**trial
        step(search, value)
        worse = step(search, value * 1.002)
        kept = (step(search, 1e9) != worse).sum() == 2  # One swap away from it.
        chance, late = exp(-0.002 / (0.003 * (1 / 3) ** (trial / trials))), int(trial >= trials / 2)
        outcomes.append((late, int(kept)))
        expected += {(late, 1): chance, (late, 0): 1 - chance}
    assert_follows(outcomes, normalised(expected))


def test_random_search_is_uniform_after_the_first_generation_too():
    search = permeda.start(told_problem(4), "Random", population=20_000)
    search.tell(np.arange(len(search.ask())))
    assert_follows(search.ask(), dict.fromkeys(permutations(range(4)), 1 / 24))


@pytest.mark.parametrize("name", ["SA", "NEH", "IG", "GA"])
def test_scalar_baselines_refuse_several_objectives(name):
    with pytest.raises(permeda.InputError, match="one objective"):
        permeda.solve("ta001", name, "makespan+flow_time")


@pytest.mark.parametrize("name", ["NEH", "IG"])
def test_greedy_methods_need_a_flow_shop_and_their_own_loop(name):
    with pytest.raises(permeda.InputError, match="flow shop"):
        permeda.solve(told_problem(5), name)
    with pytest.raises(permeda.InputError, match="ask and tell"):
        permeda.start("ta001", name).ask()


def test_the_history_of_neh_has_no_number_before_its_first_complete_order():
    history = permeda.solve("ta001", "NEH", generations=3).history[:, 0]
    assert np.isnan(history[0])
    assert np.isfinite(history[1:]).all()


def test_iterated_greedy_draws_its_rounds_in_blocks(monkeypatch):
    monkeypatch.setattr("permeda.baselines.greedy._PICKS_AT_ONCE", 12)
    assert permeda.solve("ta011", "IG").evaluations == 40_000 - (40_000 - 210) % (17 + 18 + 19 + 20)


def test_the_largest_population_works_in_the_ga_and_is_refused_by_nsga2():
    orders = permeda.start("ta001", "GA", population=100_000).ask()
    assert len(np.unique(orders, axis=0)) == 100_000
    with pytest.raises(permeda.InputError, match="at most 10,000"):
        permeda.start("ta001", "NSGA-II", population=100_000)


@pytest.mark.parametrize(("name", "wanted"), [("NSGA-II", "makespan+flow_time"), ("GA", "makespan")])
def test_pymoos_methods_do_not_depend_on_how_a_sort_orders_ties(name, wanted, monkeypatch):
    argsort = np.argsort

    def ties_reversed(keys, axis=-1, kind=None):
        if kind in ("stable", "mergesort"):
            return argsort(keys, axis, kind)
        return np.shape(keys)[axis] - 1 - argsort(np.flip(keys, axis), axis, "stable")

    usual = permeda.solve("ta011", name, wanted, population=30, generations=15)
    monkeypatch.setattr(np, "argsort", ties_reversed)
    assert_same(permeda.solve("ta011", name, wanted, population=30, generations=15), usual)

import hashlib
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pymoo.problems.single.flowshop_scheduling import FlowshopScheduling

import permeda

from ..oracles import completions, objectives, random_shop

SIZES = [(1, 1), (1, 6), (7, 1), (2, 2), (8, 4), (9, 5), (17, 3), (23, 13)]


def some_orders(jobs, count=11):
    return np.random.default_rng(jobs).random((count, jobs)).argsort()


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize(
    ("limit", "unit"),
    [(1, 1), (2, 1), (100, 1), (10_000, 100), (9_000_000, 1), (10**11, 1), (10**9, 1000)],
    ids=["all zero", "many zeros", "usual", "decimal", "millions", "past 32 bits", "large decimal"],
)
def test_objectives_are_exact(size, limit, unit):
    whole, orders = np.random.default_rng(0).integers(0, limit, size), some_orders(size[0])
    expected = [[float(Fraction(v, unit)) for v in objectives(whole.tolist(), order)] for order in orders]
    assert permeda.FlowShop(whole / unit).evaluate(orders).tolist() == expected


@pytest.mark.parametrize("time", [2**31 // 500 - 1, 2**31 // 500 + 1, 2**31 // 290 + 1])
def test_flow_time_is_exact_on_both_sides_of_32_bits(time):
    times = [[time] * 5] * 20
    assert permeda.FlowShop(times).evaluate(range(20)).tolist() == objectives(times, range(20))


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_times_that_no_scale_makes_whole_agree_to_rounding(size):
    times, orders = np.random.default_rng(0).random(size), some_orders(size[0])
    values = permeda.FlowShop(times).evaluate(orders)
    assert_allclose(values, [objectives(times, order) for order in orders], atol=1e-10)
    assert (values >= 0).all()


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_makespan_agrees_with_pymoo_and_completions_with_the_recurrence(size):
    shop, orders = random_shop(*size), some_orders(size[0])
    theirs = FlowshopScheduling(shop.times.T)
    assert shop.evaluate(orders)[:, 0].tolist() == [theirs.makespan(order) for order in orders]
    assert shop.completions(orders[0]).tolist() == completions(shop.times, orders[0])


def test_an_order_lists_jobs_by_position_on_a_worked_example():
    # Machine 1 finishes jobs 1, 2, 0 at 1, 6, 9. Machine 2 works 1-3, 6-7 and 9-13.
    assert permeda.FlowShop([[3, 4], [1, 2], [5, 1]]).evaluate([1, 2, 0]).tolist() == [13, 23, 5]


@pytest.mark.parametrize(
    "order", [[0, 1], [0, 1, 1], [1, 2, 3], [-1, 0, 1], [0, 1, 2.5], "012", [[0, 1, 2], [0]]]
)
def test_anything_but_a_permutation_is_refused(order):
    with pytest.raises(permeda.InputError, match="order must"):
        random_shop(3).evaluate(order)


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        ([[1, 2], [3, -4]], "Job 2 takes -4 on machine 2"),
        ([[1, np.nan]], "Job 1 takes nan"),
        ([[1, 2], [3]], "as many for each job"),
        ([1, 2], "table"),
        ([[]], "table"),
        ([[1e300]], "too large"),
        (np.ones((5001, 1)), "5000 on 1000"),
        (np.ones((1, 1001)), "5000 on 1000"),
    ],
)
def test_bad_times_are_refused_with_the_cause(times, cause):
    with pytest.raises(permeda.InputError, match=cause):
        permeda.FlowShop(times)


def test_a_shop_keeps_its_own_copy_of_the_times():
    times = np.array([[1.5, 2.0]])
    shop = permeda.FlowShop(times)
    times[:] = 9
    assert shop.times.tolist() == [[1.5, 2]]


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("ta001", "422759629b6b4daa9f952ece8d2558f95afa5faa2d5b190ae4e03e92932f0a98"),
        ("ta022", "dbf332422f1b61e3228686e05c5a8cfcdaab148807477d67368c0d5a29ec692c"),
        ("ta031", "1210c92f935bf75ce1f1f50735420a6a631ef498f23851bd86fda671dab4b278"),
        ("ta120", "a30b4768611be3c5e28ffc7b19eb14ef8de362c4101f45a4e8a7a2fd2ddc64f3"),
    ],
)
def test_generated_instances_are_taillards(name, digest):
    text = "".join(" ".join(map(str, machine)) + "\n" for machine in permeda.load(name).times.T)
    assert hashlib.sha256(text.encode()).hexdigest() == digest


# From Brunner and Gmys (doi:10.5281/zenodo.16328984) and librallu/dogs-pfsp.
@pytest.mark.parametrize(
    ("name", "objective", "value", "order"),
    [
        ("ta001", "makespan", 1278, "17 3 9 14 11 15 6 4 5 18 7 8 16 10 19 1 2 13 20 12"),
        ("ta001", "flow_time", 14033, "3 17 9 15 14 8 19 13 16 6 7 1 2 4 5 18 20 12 11 10"),
        ("ta022", "makespan", 2099, "18 11 6 12 4 15 1 16 19 13 8 14 3 10 20 5 9 7 17 2"),
        ("ta022", "flow_time", 31587, "18 11 4 20 2 9 19 12 13 5 17 8 1 7 14 15 6 16 3 10"),
    ],
)
def test_published_orders_reach_the_best_known_values(name, objective, value, order):
    shop = permeda.load(name)
    values = shop.evaluate([int(job) - 1 for job in order.split()])
    assert values[shop.objectives.index(objective)] == shop.best_known[objective] == value


def test_taillard_names_ignore_case_and_padding_and_end_at_120():
    assert permeda.load("TA7").name == "ta007"
    with pytest.raises(permeda.InputError, match="Did you mean"):
        permeda.load("ta121")


def test_a_frame_gives_its_names():
    shop = permeda.FlowShop(pd.DataFrame({"Job": [7, 9], "Cut": [4, 2], "Weld": [1, 3]}))
    assert (shop.job_names, shop.machine_names) == (("7", "9"), ("Cut", "Weld"))
    assert shop.times.tolist() == [[4, 1], [2, 3]]


@pytest.mark.parametrize("times", [[[4, 1, 7], [2, 3, 5]], [[1, 5], [2, 9], [3, 4]]])
def test_a_frame_without_labels_is_all_times(times):
    assert permeda.FlowShop(pd.DataFrame(times)).times.tolist() == times

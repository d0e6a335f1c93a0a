from pathlib import Path

import numpy as np
import pytest

import permeda
from permeda.ranges import expand_instances, parse_seeds


@pytest.mark.parametrize(
    ("given", "seeds"),
    [
        (0, [0]),
        ("1-3", [1, 2, 3]),
        ("42, 2026 - 2027", [42, 2026, 2027]),
        ([3, "1-4"], [3, 1, 2, 4]),
        (np.arange(2), [0, 1]),
    ],
)
def test_seeds_are_spelt_out_in_order_and_each_once(given, seeds):
    assert parse_seeds(given) == seeds


@pytest.mark.parametrize(
    "given",
    ["", [], "5-1", -1, 1.5, True, None, "1,,2", "one", "0-999999999999", range(10**18, 10**19)],
    ids=str,
)
def test_bad_or_too_many_seeds_are_refused(given):
    with pytest.raises(permeda.InputError):
        parse_seeds(given)


def test_taillard_ranges_are_spelt_out():
    assert expand_instances(["ta009-011, TA20", ["ta1-ta2"]]) == [
        "ta009",
        "ta010",
        "ta011",
        "ta020",
        "ta001",
        "ta002",
    ]
    with pytest.raises(permeda.InputError, match="backwards"):
        expand_instances("ta010-001")


def test_paths_and_problems_pass_through():
    others = ["Line 1, east.csv", "ta001-002.txt", Path("ta001"), permeda.FlowShop([[1]])]
    assert expand_instances(others) == others


def test_generated_shops_have_names_and_ranges():
    names = expand_instances("ta001, 20X5#1-2; 8x3#7")
    assert names == ["ta001", "20x5#1", "20x5#2", "8x3#7"]
    shops = [permeda.load(name) for name in names[1:]]
    assert [(shop.name, *shop.times.shape) for shop in shops[1:]] == [("20x5#2", 20, 5), ("8x3#7", 8, 3)]
    assert (shops[0].times == permeda.load("20x5#1").times).all()
    assert (shops[0].times != shops[1].times).mean() > 0.9


@pytest.mark.parametrize("name", ["0x5#1", "99999x99999#1", "20x5#1-9999999999", "20x5#3-1"])
def test_impossible_generated_shops_are_refused(name):
    with pytest.raises(permeda.InputError):
        permeda.experiment("COIN", name)

from functools import cache
from unittest.mock import patch

import numpy as np
import pytest
from numpy.testing import assert_allclose

from permeda.plain import matrices as plain
from permeda.plain.orders import holes

from ..oracles import SIGNIFICANCE, assert_follows, fit, normalised, tally
from . import exact
from .exact import HOLE, draw, in_one_choice, population, trained

RATE = 0.5  # Fast enough to leave the uniform model in two generations.
WORKED = [[0, 1, 2], [0, 2, 1], [2, 1, 0], [1, 0, 2]]
_ = HOLE


def punched(jobs, positions):
    return exact.punched(population(jobs, 1, seed=9)[0], positions)


def lessons(jobs):
    return [population(jobs, 40, seed) for seed in (1, 2)]


def model_of(name, jobs):
    settings = {"learning_rate": RATE, "floor": 0.3} if "COIN" in name else {"bias": 0.5}
    return trained(name, *lessons(jobs), **settings)


def coin(generations, edge, rate=0.03, good=0.1, bad=0.1, floor=0.03):
    jobs, size = len(generations[0][0]), len(generations[0])
    weights = (1 - edge * np.eye(jobs)) / (jobs - edge)

    def count(orders):
        if not orders:
            return 0
        return plain.count_edges(orders, closing=True) if edge else plain.count_positions(orders)

    for ranked in generations:
        groups = ranked[: round(good * size)], ranked[size - round(bad * size) :]
        weights = plain.coin_update(weights, *map(count, groups), rate, floor)
    return weights


def along_segment(template, edges, rng):
    """The published EHBSA/WT: turn the order until its first job is a kept one."""
    turn = next(at for at in holes(template) if template[at - 1] != HOLE) - 1
    order = plain.by_edges(np.roll(template, -turn).tolist(), edges, None, rng)
    return np.roll(order, turn).tolist()


def distribution(name, template):
    return plain_distribution(name.replace("/WT", "").replace("/WO", ""), tuple(template))


@cache
def plain_distribution(family, template):
    jobs = len(template)
    if "COIN" in family:
        positions, edges = (coin(lessons(jobs), edge, RATE, floor=0.3) for edge in (False, True))
    else:
        best = lessons(jobs)[-1][: 40 if family == "NHBSA published" else 20]
        positions = plain.position_histogram(best, 0.5)
        edges = plain.edge_histogram(best, 0.5, closing="published" in family)
    samplers = {
        "COIN": (plain.by_edges_on_a_cycle, template, edges),
        "SNE-COIN": (plain.by_edges, template, edges, positions[0]),
        "NB-COIN": (plain.by_positions_at_random, template, positions),
        "CNB-COIN": (plain.by_positions, template, positions, holes(template)),
        "HNE-COIN": (plain.by_draft, jobs, positions, edges, 30, 70),
        "CNE-COIN": (plain.by_either, template, positions, edges),
        "EHBSA": (plain.by_edges, template, edges, np.ones(jobs)),
        "NHBSA": (plain.by_positions, template, positions, holes(template)),
        "EHBSA published": (along_segment, template, edges),
        "NHBSA published": (plain.by_positions_at_random, template, positions),
    }
    steps = {step: in_one_choice(getattr(plain, step)) for step in ("by_positions_at_random", "keep_part")}
    with patch.multiple(plain, **steps):
        return exact.distribution(*samplers[family])


WHOLE = ["COIN", "NB-COIN", "CNB-COIN", "SNE-COIN", "HNE-COIN", "CNE-COIN", "EHBSA/WO", "NHBSA/WO"]
TEMPLATED = ["COIN/WT", "NB-COIN/WT", "EHBSA/WT", "NHBSA/WT"]


@pytest.mark.parametrize("name", WHOLE)
def test_whole_orders_follow_the_exact_distribution(name):
    assert_follows(draw(model_of(name, 4), [_] * 4), distribution(name, [_] * 4))


@pytest.mark.parametrize("name", WHOLE[1:6])
def test_each_coin_variant_is_told_apart_from_the_others(name):
    samples = tally(draw(model_of(name, 4), [_] * 4, 100_000))
    assert [other for other in WHOLE[:6] if fit(samples, distribution(other, [_] * 4)) > SIGNIFICANCE] == [
        name
    ]


@pytest.mark.parametrize("name", [*TEMPLATED, "CNE-COIN"])
@pytest.mark.parametrize(
    "template",
    [
        [_, 3, _, _, 1],
        [_, _, 4, 0, _],
        punched(8, {0, 3, 4, 7}),
        punched(19, {0, 8, 9, 17}),
        punched(33, {1, 15, 16, 32}),
    ],
    ids=["last kept", "last emptied", "8 jobs", "19 jobs", "33 jobs"],
)
def test_holes_are_refilled_by_the_exact_distribution(name, template):
    assert_follows(draw(model_of(name, len(template)), template), distribution(name, template))


@pytest.mark.parametrize("name", ["EHBSA/WT published", "NHBSA/WT published"])
@pytest.mark.parametrize("segment", [{0, 1, 2}, {2, 3, 4}, {5, 0, 1}, {4, 5, 0, 1}], ids=str)
def test_a_segment_is_refilled_by_the_exact_distribution(name, segment):
    assert_follows(draw(model_of(name, 6), punched(6, segment)), distribution(name, punched(6, segment)))


@pytest.mark.parametrize("jobs", [7, 8, 9, 16, 17, 25])
def test_the_first_two_jobs_follow_their_rows_across_vector_boundaries(jobs):
    positions, edges = (coin(lessons(jobs), edge, RATE, floor=0.3) for edge in (False, True))
    pairs = exact.distribution(plain.by_edges, [_] * jobs, edges, positions[0], first=2)
    assert_follows(draw(model_of("SNE-COIN", jobs), [_] * jobs, 50_000)[:, :2], pairs)


def test_templates_with_different_numbers_of_holes_share_a_call():
    templates = [[_, 3, _, _, 1], [0, 1, 2, 3, 4], [_, _, _, _, 2]]
    orders = model_of("NB-COIN/WT", 5).sample(np.array(templates * 20_000, np.int32))
    assert (orders[1::3] == templates[1]).all()
    for index in 0, 2:
        assert_follows(orders[index::3], distribution("NB-COIN/WT", templates[index]))


def test_without_bias_unseen_jobs_are_drawn_uniformly():
    model = trained("NHBSA/WT", [[0, 1, 2, 3]] * 4, bias=0)
    assert_follows(draw(model, [_, _, 0, 1]), normalised({(2, 3, 0, 1): 1, (3, 2, 0, 1): 1}))


def test_coin_position_update_on_a_worked_example():
    # D is (2, -1, -1), (-1, 0, 1) and (-1, 1, 0), and k/c is 0.1.
    model = trained("NB-COIN", WORKED, learning_rate=0.3)
    assert_allclose(model.positions * 30, [[16, 7, 7], [7, 10, 13], [7, 13, 10]], rtol=1e-5)


def test_coin_edge_update_counts_the_closing_edge_on_a_worked_example():
    # The good tours go once each way round, and both bad ones go 0, 2, 1. k/c is 0.1.
    model = trained("COIN", WORKED, learning_rate=0.2)
    assert_allclose(model.edges, [[0, 0.6, 0.4], [0.4, 0, 0.6], [0.6, 0.4, 0]], rtol=1e-5)


@pytest.mark.parametrize("jobs", [2, 5, 8, 17])
@pytest.mark.parametrize(
    "settings",
    [{}, {"bad": 0}, {"rate": 2.0, "floor": 0.2}, {"good": 0.25, "bad": 0.7, "rate": 0.05}],
    ids=["defaults", "no punishment", "at the floor", "unequal groups"],
)
def test_coin_accumulates_reward_and_punishment(jobs, settings):
    names = {"rate": "learning_rate", "good": "good_share", "bad": "bad_share", "floor": "floor"}
    generations = [population(jobs, 60, seed) for seed in range(5)]
    model = trained("CNE-COIN", *generations, **{names[key]: value for key, value in settings.items()})
    assert_allclose(model.positions, coin(generations, False, **settings), atol=1e-5)
    assert_allclose(model.edges, coin(generations, True, **settings), atol=1e-5)


def test_histograms_forget_and_count_the_better_half_on_a_worked_example():
    earlier, b = [[2, 1, 0]] * 4, 2 * 0.005
    positions = np.array([[2, 0, 0], [0, 1, 1], [0, 1, 1]]) + b / 3
    assert_allclose(trained("NHBSA/WO", earlier, WORKED).positions, positions / (2 + b), rtol=1e-5)
    edges = np.array([[0, 1, 1], [0, 0, 1], [0, 1, 0]]) + b / 2 * (1 - np.eye(3))
    expected = edges / edges.sum(axis=1, keepdims=True)
    assert_allclose(trained("EHBSA/WO", earlier, WORKED).edges, expected, rtol=1e-5)


def test_entropy_runs_from_one_when_uniform_to_zero_when_certain():
    assert trained("NB-COIN", WORKED, learning_rate=0).entropy() == pytest.approx(1)
    assert trained("NHBSA/WO", [[1, 2, 0]] * 4, bias=0).entropy() == pytest.approx(0, abs=1e-9)

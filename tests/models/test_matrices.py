import numpy as np
import pytest
from numpy.testing import assert_allclose

from ..oracles import SIGNIFICANCE, assert_follows, fit, normalised, tally
from . import exact
from .exact import HOLE, draw, holes, population, trained

RATE = 0.5  # Fast enough to leave the uniform model in two generations.
WORKED = [[0, 1, 2], [0, 2, 1], [2, 1, 0], [1, 0, 2]]
_ = HOLE


def punched(jobs, positions):
    return [HOLE if at in positions else job for at, job in enumerate(population(jobs, 1, seed=9)[0])]


def lessons(jobs):
    return [population(jobs, 40, seed) for seed in (1, 2)]


def model_of(name, jobs):
    settings = {"learning_rate": RATE, "floor": 0.3} if "COIN" in name else {"bias": 0.5}
    return trained(name, *lessons(jobs), **settings)


def distribution(name, template):
    jobs, family = len(template), name.replace("/WT", "").replace("/WO", "")
    if "COIN" in name:
        positions, edges = (exact.coin(lessons(jobs), edge, RATE, floor=0.3) for edge in (False, True))
    else:
        best = lessons(jobs)[-1][: 40 if family == "NHBSA published" else 20]
        positions, edges = (exact.histogram(best, edge, "published" in name, 0.5) for edge in (False, True))

    def by_position(order, at):
        return [positions[at]]

    def by_edge(order, at):
        if at == 0 and family == "SNE-COIN":
            return [positions[0]]
        return [
            [1] * jobs if order[at - 1] == HOLE or (at == 0 and family == "EHBSA") else edges[order[at - 1]]
        ]

    def by_either(order, at):
        return [positions[at], edges[order[at - 1]]] if at else [positions[0]]

    if family in ("NB-COIN", "NHBSA published"):
        return exact.filled_in_random_order(template, by_position)
    if family == "HNE-COIN":
        return exact.redrafted(exact.filled_in_random_order(template, by_position), by_edge)
    sequence = holes(template)
    if family == "EHBSA published":
        start = next(at for at in sequence if template[at - 1] != HOLE)
        sequence = [(start + step) % jobs for step in range(len(sequence))]
    rows = {"CNB-COIN": by_position, "NHBSA": by_position, "CNE-COIN": by_either}.get(family, by_edge)
    return exact.filled(template, sequence, rows)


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
    positions, edges = (exact.coin(lessons(jobs), edge, RATE, floor=0.3) for edge in (False, True))
    pairs = {(a, b): positions[0][a] * edges[a][b] for a in range(jobs) for b in range(jobs) if a != b}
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
    assert_allclose(model.positions, exact.coin(generations, False, **settings), atol=1e-5)
    assert_allclose(model.edges, exact.coin(generations, True, **settings), atol=1e-5)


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

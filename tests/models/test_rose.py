from unittest.mock import patch

import numpy as np
import pytest

import permeda
from permeda.plain import rose

from ..oracles import SIGNIFICANCE, assert_follows, fit, tally, told_problem
from . import exact
from .exact import HOLE, draw, population, trained

RELATIONS = {"ROSE/WT": rose.by_mean, "SR-ROSE/WT": rose.by_range, "SH-ROSE/WT": rose.by_histogram}
_ = HOLE


def distribution(best, template, relation, window=5, powers=(0.25, 0.75)):
    with patch.object(rose, "draw_position", exact.in_one_choice(rose.draw_position)):
        return exact.distribution(rose.sample, template, np.argsort(best), relation, window, *powers)


def check(name, template, count=40_000, powers=(0.25, 0.75), **settings):
    earlier, ranked = (population(len(template), 60, seed) for seed in (1, 2))
    model = trained(name, earlier, ranked, position_power=powers[0], relation_power=powers[1], **settings)
    expected = distribution(ranked[:6], template, RELATIONS[name], powers=powers, **settings)
    assert_follows(draw(model, template, count), expected)


@pytest.mark.parametrize("name", RELATIONS)
@pytest.mark.parametrize("template", [[_] * 4, [_, 4, _, 1, _], [2, _, 0, _, 5, _]], ids=str)
def test_orders_follow_the_exact_distribution(name, template):
    check(name, template, 100_000)


@pytest.mark.parametrize("name", RELATIONS)
@pytest.mark.parametrize("jobs", [8, 9, 17])
def test_holes_in_different_vectors_follow_the_exact_distribution(name, jobs):
    order = population(jobs, 1, seed=5)[0]
    check(name, exact.punched(order, (1, jobs // 2, jobs - 1)), window=2)


@pytest.mark.parametrize("name", RELATIONS)
@pytest.mark.parametrize("powers", [(1, 0), (0, 2)], ids=["no relation", "no positions"])
def test_either_term_can_be_switched_off(name, powers):
    check(name, [_] * 4, powers=powers, window=2)


def test_each_relation_is_told_apart_from_the_others():
    ranked = population(4, 60)
    expected = {name: distribution(ranked[:6], [_] * 4, RELATIONS[name], window=2) for name in RELATIONS}
    for name in RELATIONS:
        samples = tally(draw(trained(name, ranked, window=2), [_] * 4, 200_000))
        assert [other for other in expected if fit(samples, expected[other]) > SIGNIFICANCE] == [name]


@pytest.mark.parametrize("name", ["ROSE/WT", "SR-ROSE/WT"])
@pytest.mark.parametrize("side", [1, -1])
def test_a_job_far_from_its_target_still_prefers_the_nearer_hole(name, side):
    """Job 0 wants to stand 200 places from the holes, where exp(-distance) is 0 in 32 bits."""
    order, template = list(range(200))[::side], [*range(1, 199), _, _][::side]
    expected = distribution([order] * 2, template, RELATIONS[name], window=1)
    assert_follows(draw(trained(name, [order] * 4, window=1), template, 20_000), expected)


@pytest.mark.parametrize("jobs", [3, 8, 19])
def test_pair_statistics_are_of_the_signed_distance_in_the_best_tenth(jobs):
    ranked = population(jobs, 70)
    places = np.argsort(ranked[:7])
    seen = places[:, None, :] - places[:, :, None]
    learned = trained("ROSE/WO", ranked).distances
    for name, statistic in {
        "mean": np.mean,
        "deviation": np.std,
        "lowest": np.min,
        "highest": np.max,
    }.items():
        np.testing.assert_allclose(learned[name], statistic(seen, axis=0), atol=1e-4)


def test_the_cubic_table_is_refused_past_its_limit():
    with pytest.raises(permeda.InputError, match="limited to 250 jobs"):
        permeda.start(told_problem(5000), "SH-ROSE/WO")

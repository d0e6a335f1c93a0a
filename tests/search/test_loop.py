from itertools import chain, combinations, permutations

import numpy as np
import pytest

import permeda

from ..oracles import archive, assert_follows, dominates, normalised, pareto_scores, told_problem
from .scripted import Spy, kept, play, ranked, values_of


def test_the_first_generation_is_uniformly_random():
    orders = permeda.start(told_problem(4), "COIN", population=20_000).ask()
    assert_follows(orders, dict.fromkeys(permutations(range(4)), 1 / 24))


@pytest.mark.parametrize(("objectives", "levels"), [(1, 3), (2, None), (3, None), (2, 4)])
def test_without_templates_a_model_learns_from_the_offspring_ranked_stably(objectives, levels):
    search, offspring = play(Spy, objectives, levels=levels)
    assert search.models[0].taught == [ranked(each, pareto_scores(values_of(each))) for each in offspring]
    assert (np.array(search.models[0].templates) == -1).all()


@pytest.mark.parametrize("source", ["offspring", "survivors"])
@pytest.mark.parametrize("rule", ["dominance", "joint_rank", "carried_score"])
@pytest.mark.parametrize(("objectives", "levels"), [(1, 6), (2, None), (2, 5), (3, None)])
def test_children_replace_their_parents_by_the_rule(objectives, levels, rule, source):
    search, offspring = play(
        Spy, objectives, levels=levels, template="scattered", pareto_survival=rule, archive_from=source
    )
    spy, parents = search.models[0], list(offspring[0])
    carried, survivors = pareto_scores(values_of(parents)), list(parents)
    for children, templates, taught in zip(offspring[1:], spy.templates, spy.taught[1:], strict=True):
        own, joint = pareto_scores(values_of(children)), pareto_scores(values_of(parents + children))
        for index, child in enumerate(children):
            assert all(
                job in (-1, at) for job, at in zip(templates[index], parents[index].order, strict=True)
            )
            if {
                "dominance": dominates(child.values, parents[index].values),
                "joint_rank": joint[len(parents) + index] < joint[index],
                "carried_score": own[index] < carried[index],
            }[rule]:
                parents[index], carried[index] = child, own[index]
                survivors.append(child)
        assert taught == ranked(
            parents, carried if rule == "carried_score" else pareto_scores(values_of(parents))
        )
    assert kept(search.result()) == archive(survivors if source == "survivors" else chain(*offspring))


def test_generational_replacement_makes_every_child_a_parent():
    search, offspring = play(Spy, template="scattered", replacement="generational")
    assert search.models[0].taught == [ranked(each, values_of(each)) for each in offspring]


@pytest.mark.parametrize("elite", [1, 3])
def test_the_elite_take_the_places_of_the_worst_offspring(elite):
    search, offspring = play(Spy, elite=elite)
    members = sorted(offspring[0])
    for children, taught in zip(offspring[1:], search.models[0].taught[1:], strict=True):
        members = sorted(members[:elite] + sorted(children)[:-elite])
        assert taught == [member.order for member in members]


def emptied(jobs, **settings):
    search, _ = play(Spy, population=15_000, generations=2, jobs=jobs, **settings)
    return (np.array(search.models[0].templates[0]) < 0).astype(int)


def mask(jobs, positions):
    return tuple(int(at in positions) for at in range(jobs))


@pytest.mark.parametrize(
    ("jobs", "settings", "holes"), [(6, {}, 3), (7, {}, 4), (10, {"hole_share": 0.2}, 2)]
)
def test_scattered_holes_are_a_uniform_subset(jobs, settings, holes):
    expected = normalised({mask(jobs, subset): 1 for subset in combinations(range(jobs), holes)})
    assert_follows(emptied(jobs, template="scattered", **settings), expected)


def test_a_segment_has_a_uniform_start_and_length_and_wraps_round():
    runs = [{(start + step) % 7 for step in range(length)} for start in range(7) for length in range(2, 6)]
    assert_follows(emptied(7, template="segment"), normalised({mask(7, run): 1 for run in runs}))


def test_a_population_per_job_keeps_the_budget():
    _, offspring = play(Spy, population=25, generations=4, jobs=10, population_per_job=3)
    assert [len(each) for each in offspring] == [30, 30, 30]


def test_tracking_measures_diversity_as_the_mean_share_of_differing_positions():
    search, offspring = play(Spy, track=True)
    pairs = [combinations([member.order for member in each], 2) for each in offspring]
    expected = [np.mean([np.not_equal(*pair) for pair in each]) for each in pairs]
    np.testing.assert_allclose(search.result().traces["diversity"], expected, rtol=1e-5)

from dataclasses import replace
from itertools import chain

import pytest

import permeda
from permeda.search.allocators import Alternating, Specialists

from ..oracles import archive, dominates, pareto_scores
from .scripted import Spy, kept, play, ranked, values_of

BLOCKS = [slice(0, 4), slice(4, 10), slice(10, 20)]
SOURCES = [0] * 4 + [1] * 6 + [2] * 10


def spied(name, allocator):
    named = permeda.method(name)
    return replace(named, algorithm=replace(named.algorithm, allocator=allocator))


def ex(base, **settings):
    return play(spied(f"EX-{base}", Specialists(Spy())), 2, 20, quota="20:30:50", **settings)


def keys(members, role):
    return pareto_scores(values_of(members)) if role == 2 else [member.values[role] for member in members]


def test_without_templates_all_three_learn_from_everything_by_their_own_ranking():
    search, offspring = ex("NB-COIN")
    for role, model in enumerate(search.models):
        assert model.taught == [ranked(each, keys(each, role)) for each in offspring]
    assert [{len(batch) for batch in model.templates} for model in search.models] == [{4}, {6}, {10}]


@pytest.mark.parametrize("rule", ["dominance", "carried_score"])
def test_with_templates_survival_and_learning_stay_inside_each_block(rule):
    search, offspring = ex("NB-COIN/WT", pareto_survival=rule, archive_from="survivors")
    members, survivors = list(offspring[0]), list(offspring[0])
    carried = keys(members, 2)
    for generation, children in enumerate(offspring):
        own = keys(children, 2)
        for index, (role, child, parent) in enumerate(zip(SOURCES, children, members, strict=True)):
            wins = (
                dominates(child.values, parent.values) if rule == "dominance" else own[index] < carried[index]
            )
            if wins if role == 2 else child.values[role] < parent.values[role]:
                members[index], carried[index] = child, own[index]
                survivors.append(child)
        for role, block in enumerate(BLOCKS):
            by = carried[block] if (role, rule) == (2, "carried_score") else keys(members[block], role)
            assert search.models[role].taught[generation] == ranked(members[block], by)
    assert kept(search.result()) == archive(survivors)


@pytest.mark.parametrize("generations", [1, 30])
def test_archive_points_remember_the_generator_that_found_them(generations):
    search, offspring = ex("NB-COIN", generations=generations)
    names = ["random start"] * 20 + [("a", "b", "pareto")[role] for role in SOURCES] * (generations - 1)
    expected = archive(zip(values_of(chain(*offspring)), names, strict=True))
    result = search.result()
    assert [result.generators[source] for source in result.sources] == [name for _, name in expected]


def test_gated_specialists_learn_only_when_offspring_enter_the_archive():
    search, offspring = ex("NB-COIN", gated=True, generations=25)
    seen, lessons = list(offspring[0]), []
    for children in offspring[1:]:
        entrants = []
        for child in children:
            if not any(dominates(other.values, child.values) for other in seen):
                entrants.append(child)
            seen.append(child)
        lessons += [(entrants, children)] if entrants else []
    assert 1 < len(lessons) < 24 == len(search.models[2].taught[1:])
    for role in 0, 1:
        assert search.models[role].taught[1:] == [
            (ranked(entrants, keys(entrants, role)) * 10)[:10] + ranked(children, keys(children, role))[10:]
            for entrants, children in lessons
        ]


def test_dual_models_take_turns_to_sample_and_both_learn_from_every_generation():
    method = spied("Dual-SNE", Alternating(Spy()))
    for generations, turns in (2, [0, 1]), (3, [1, 1]), (6, [2, 3]):  # The first generation is random.
        search, offspring = play(method, 2, generations=generations)
        assert [len(model.templates) for model in search.models] == turns
        for role, model in enumerate(search.models):
            assert model.taught == [ranked(each, keys(each, role)) for each in offspring]


def test_a_quota_needs_a_part_for_each_objective_and_one_more():
    with pytest.raises(permeda.InputError, match="needs 2 objectives"):
        permeda.solve("ta001", "EX-NB-COIN 10:10:80")
    result = permeda.solve("ta001", "EX-NHBSA/WT 1:1:0:2", "makespan+flow_time+idle_time", generations=3)
    assert (result.evaluations, result.generators[2:4]) == (300, ("idle_time", "pareto"))

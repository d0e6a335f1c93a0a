from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from scipy.stats import rankdata

import permeda

from ..oracles import pareto_scores, told_problem
from .scripted import Spy, play, ranked, values_of

SIZE = 30


def care(name, objectives=1, **settings):
    """The search, its offspring, and each generation's blocks."""
    search, offspring = play(name, objectives, SIZE, experts=[Spy] * 3, **settings)
    ends = np.round(search.result().traces["share"] * SIZE).astype(int).cumsum(axis=1)
    return search, offspring, [[slice(*span) for span in pairwise([0, *row])] for row in ends]


def survivors(name, parents, children):
    pairs = zip(parents, children, strict=True)
    return children if name == "CARE/WO" else [c if c.values < p.values else p for p, c in pairs]


def by_rank(keys, blocks):
    ranks = (rankdata(keys) - 1) / (len(keys) - 1)
    return np.array([1 - ranks[block].mean() for block in blocks])


@pytest.mark.parametrize("name", ["CARE/WO", "CARE/WT"])
@pytest.mark.parametrize(("objectives", "levels"), [(1, 5), (2, None)])
def test_the_controller_follows_its_equations(name, objectives, levels):
    search, offspring, blocks = care(name, objectives, levels=levels)
    traces, credit, shares = search.result().traces, np.full(3, 0.5), np.full(3, 1 / 3)
    for generation, children in enumerate(offspring):
        assert abs(traces["share"][generation] - shares).max() < 1 / SIZE
        utility = by_rank(pareto_scores(values_of(children)), blocks[generation])
        credit = 0.8 * credit + 0.2 * utility
        shares = 0.1 + 0.7 * softmax(credit / 0.25)
        assert_allclose(traces["utility"][generation], utility, atol=1e-6)
        assert_allclose(traces["credit"][generation], credit, atol=1e-6)


@pytest.mark.parametrize("population", [100, 25, 7])
def test_the_best_expert_earns_its_share_and_none_falls_under_a_tenth(population):
    search = permeda.start(
        told_problem(6), "CARE/WO", population=population, generations=40, temperature=0.05
    )
    while not search.done:
        search.tell(-np.arange(len(search.ask())))
    result = search.result()
    least = -(-population // 10)
    assert result.generators[:3] == ("EHBSA", "NHBSA", "ROSE")
    assert_allclose(
        result.traces["share"][-1] * population, [least, least, population - 2 * least], rtol=1e-5
    )


@pytest.mark.parametrize("credit", ["improvement", "novelty", "hybrid"])
def test_other_credits_measure_what_they_say(credit):
    search, offspring, blocks = care("CARE/WT", credit=credit, generations=3, jobs=40)
    parents = offspring[0]
    for children, spans, utility in zip(
        offspring[1:], blocks[1:], search.result().traces["utility"][1:], strict=True
    ):
        gains = np.subtract(values_of(parents), values_of(children)).clip(0)
        shared = [sum(np.equal(child.order, parent.order).sum() for parent in parents) for child in children]
        expected = {
            "rank": by_rank(values_of(children), spans),
            "improvement": np.array([gains[span].max() for span in spans]) / gains.max(),
            "novelty": by_rank(shared, spans),
        }
        assert_allclose(utility, (expected | {"hybrid": sum(expected.values()) / 3})[credit], atol=1e-6)
        parents = survivors("CARE/WT", parents, children)


@pytest.mark.parametrize("name", ["CARE/WO", "CARE/WT"])
@pytest.mark.parametrize("learning", ["own", "shared"])
def test_experts_fill_their_blocks_and_learn_from_the_survivors(name, learning):
    search, offspring, blocks = care(name, learning=learning, temperature=0.05)
    assert blocks[0] != blocks[-1]
    members = offspring[0]
    for generation, children in enumerate(offspring):
        members = survivors(name, members, children)
        for expert, block in zip(search.models, blocks[generation], strict=True):
            seen = members[block] if learning == "own" else members
            assert expert.taught[generation] == ranked(seen, values_of(seen))
            assert not generation or len(expert.templates[generation - 1]) == len(members[block])


def test_fixed_shares_switch_the_controller_off():
    search, _, _ = care("CARE/WO", shares="1:3:2")
    assert_allclose(search.result().traces["share"] * 6, [[1, 3, 2]] * 8, rtol=1e-5)

import numpy as np
import pytest

from permeda.plain import matrices, rankings, rose

from ..oracles import assert_follows
from .exact import HOLE, distribution, population

BEST = population(4, 6)
P, E = matrices.position_histogram(BEST, 1), matrices.edge_histogram(BEST, 1, closing=True)


def test_enumeration_on_a_worked_example():
    chances = distribution(rankings.plackett_luce, np.array([3.0, 2.0, 1.0]))
    assert chances[0, 1, 2] == pytest.approx(3 / 6 * 2 / 3)
    assert chances[2, 0, 1] == pytest.approx(1 / 6 * 3 / 5)
    assert len(chances) == 6 and sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "call",
    [
        (matrices.by_draft, 3, P[:3, :3], E[:3, :3], 45, 55),
        (matrices.by_either, [HOLE] * 4, P, E),
        (rose.sample, [HOLE] * 3, np.argsort(population(3, 6)), rose.by_mean, 2, 1, 1),
        (rose.sample, [HOLE, 2, HOLE, 0], np.argsort(BEST), rose.by_range, 1, 1, 1),
    ],
    ids=["draft", "either", "mean", "range"],
)
def test_a_real_generator_draws_what_the_scripted_one_enumerates(call):
    (sampler, *arguments), rng = call, np.random.default_rng(0)
    assert_follows(np.array([sampler(*arguments, rng) for _ in range(12_000)]), distribution(*call))

from itertools import permutations
from math import exp

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, optimize, stats

from permeda.plain import rankings as plain

from ..oracles import assert_follows, normalised
from .exact import HOLE, distribution, draw, population, trained


def mallows(best, least=0.05):
    jobs = len(best[0])
    consensus = sorted(range(jobs), key=lambda job: sum(order.index(job) for order in best))

    def codes(order):
        standings = [consensus.index(job) for job in order]
        return [sum(later < own for later in standings[at:]) for at, own in enumerate(standings)]

    def fitted(mean, choices):
        def excess(q):
            return np.average(range(choices), weights=q ** np.arange(choices)) - mean

        if excess(least) >= 0:
            return least
        return 0.9999 if excess(0.9999) <= 0 else optimize.brentq(excess, least, 0.9999)

    means = np.mean([codes(order) for order in best], axis=0)
    return consensus, [fitted(mean, jobs - at) for at, mean in enumerate(means)]


@pytest.mark.parametrize(("jobs", "noise"), [(4, 0.4), (9, 0.01), (17, 0.4), (20, 50), (70, 0.1)])
def test_mallows_matches_the_mean_inversions_within_its_bounds(jobs, noise):
    ranked = population(jobs, 42, noise=noise)
    consensus, q = mallows(ranked[:21])
    model = trained("GM-EDA", ranked)
    assert model.consensus.tolist() == consensus
    assert_allclose(model.q[:-1], q[:-1], atol=1e-4)


@pytest.mark.parametrize(
    ("name", "best", "least"), [("GM-EDA", 50, 0.05), ("GM-EDA published", 10, exp(-1.5))]
)
def test_mallows_follows_the_exact_distribution(name, best, least):
    ranked = population(5, 100, noise=0.3)
    expected = distribution(plain.mallows, *mallows(ranked[:best], least))
    assert_follows(draw(trained(name, ranked), [HOLE] * 5), expected)


@pytest.mark.parametrize("at", [0, 7, 8, 15])
def test_mallows_codes_are_truncated_geometric_on_many_jobs(at):
    ranked = population(19, 100)
    consensus, q = mallows(ranked[:50])
    standings = np.argsort(consensus)[draw(trained("GM-EDA", ranked), [HOLE] * 19)]
    codes = (standings[:, at:] < standings[:, at, None]).sum(axis=1)
    assert_follows(codes, normalised({code: q[at] ** code for code in range(19 - at)}))


def ascending_chance(means, deviations):
    """That independent normal keys rise in the given order."""
    grid, below = np.linspace(-4, 5, 9001), 1.0
    for mean, deviation in zip(means, deviations, strict=True):
        below = integrate.cumulative_trapezoid(below * stats.norm.pdf(grid, mean, deviation), grid, initial=0)
    return below[-1]


@pytest.mark.parametrize("name", ["RK-EDA", "RK-EDA published"])
def test_random_keys_follow_the_exact_distribution(name):
    ranked = population(4, 100, noise=0.6)
    keys = np.argsort(ranked[: 25 if name == "RK-EDA" else 10]) / 3
    means = keys.mean(axis=0)
    deviations = keys.std(axis=0) if name == "RK-EDA" else np.full(4, 0.15 * (1 - 100 / 400))
    chances = {o: ascending_chance(means[list(o)], deviations[list(o)]) for o in permutations(range(4))}
    assert_follows(draw(trained(name, *[ranked] * 100), [HOLE] * 4), normalised(chances))
    # Normal keys cannot be enumerated, so the plain sampler is held to the same integral.
    rng = np.random.default_rng(0)
    orders = np.array([plain.random_keys(means, deviations, rng) for _ in range(30_000)])
    assert_follows(orders, normalised(chances))


def test_random_keys_floor_the_deviation_on_a_worked_example():
    model = trained("RK-EDA", [[1, 2, 0], [1, 0, 2], [0, 1, 2], [0, 1, 2]])
    assert_allclose(model.means, [0.75, 0, 0.75])
    assert_allclose(model.deviations, [0.25, 0.05, 0.25])


@pytest.mark.parametrize(("jobs", "length"), [(5, 5), (9, 2), (19, 2)])
def test_plackett_luce_follows_the_exact_distribution(jobs, length):
    ranked = population(jobs, 40)
    worths = jobs - np.argsort(ranked[:20]).mean(axis=0)
    expected = distribution(plain.plackett_luce, worths, first=length)
    assert_follows(draw(trained("PL-EDA", ranked), [HOLE] * jobs)[:, :length], expected)


def test_published_plackett_luce_takes_three_mm_steps_from_the_last_worths():
    generations, worths = [population(6, 50, seed) for seed in (1, 2)], np.ones(6)
    for ranked in generations:
        contests = [order[at:] for order in ranked[:5] for at in range(5)]
        for _ in range(3):
            wins = [0.01 + sum(contest[0] == job for contest in contests) for job in range(6)]
            worths = np.divide(
                wins, [sum(1 / worths[c].sum() for c in contests if job in c) for job in range(6)]
            )
    learned = trained("PL-EDA published", *generations).worths
    assert_allclose(learned / learned.sum(), worths / worths.sum())

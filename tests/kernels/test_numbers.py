import numba
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from permeda.kernels.maths import exp2, ln, point_on_circle
from permeda.kernels.random import below, new_stream, normals, uniforms
from permeda.kernels.roulette import spin
from permeda.kernels.simd import LANES, load, store
from permeda.kernels.sorting import argsort_rows

from ..oracles import SIGNIFICANCE, assert_follows, normalised

LAST_UNIFORM = np.nextafter(np.float32(1), np.float32(0))


@pytest.fixture
def stream():
    return new_stream(np.random.default_rng(0))


@pytest.mark.parametrize(("generate", "law"), [(uniforms, stats.uniform), (normals, stats.norm)])
@pytest.mark.parametrize("count", [3, 24, 100_001])
def test_random_numbers_follow_their_law_in_calls_of_any_size(stream, generate, law, count):
    drawn = np.concatenate([generate(stream, count)[:count] for _ in range(1 + 30_000 // count)])
    assert stats.kstest(drawn, law.cdf).pvalue > SIGNIFICANCE
    assert stats.kstest(drawn * 1.2, law.cdf).pvalue < SIGNIFICANCE


@pytest.mark.parametrize(("generate", "law"), [(uniforms, stats.uniform), (normals, stats.norm)])
@pytest.mark.parametrize("lag", [1, LANES, 2 * LANES])
def test_random_numbers_are_independent_within_and_across_lanes(stream, generate, law, lag):
    fifths = (law.cdf(generate(stream, 128_000)[:128_000]) * 5).astype(int).reshape(-1, 2, lag)
    assert_follows((5 * fifths[:, 0] + fifths[:, 1]).ravel(), dict.fromkeys(range(25), 1 / 25))


@numba.njit
def _functions(x):
    found = np.empty((4, len(x)), np.float32)
    for start in range(0, len(x), LANES):
        cosine, sine = point_on_circle(load(x, start))
        store(found, (0, start), cosine)
        store(found, (1, start), sine)
        store(found, (2, start), ln(load(x, start)))
        store(found, (3, start), exp2(load(x, start) * -64))
    return found


def test_vector_functions_agree_with_numpy():
    x = np.concatenate([np.geomspace(2.0**-24, 1, 4000), np.linspace(1e-3, 1, 4000)]).astype(np.float32)
    cosine, sine, logarithm, power = _functions(x)
    assert_allclose(cosine + 1j * sine, np.exp(2j * np.pi * (x.astype(float) - 0.5)), atol=2e-6)
    assert_allclose(logarithm, np.log(x.astype(float)), rtol=1e-6)
    assert_allclose(power, np.exp2(-64 * x.astype(float)), rtol=1e-5)


def _spins(sums, draws):
    draws = np.tile(draws, LANES // np.gcd(len(draws), LANES))
    chosen = np.empty(len(draws), np.uint32)
    spin(np.tile(sums, (len(draws), 1)), draws, 0, chosen)
    return chosen.tolist()


@numba.njit
def _highest_draws(uniform):
    return [np.int64(below(count, uniform)) for count in range(1, 5002)]


def running_sums(weights):
    return weights.astype(np.float32).reshape(-1, LANES).cumsum(axis=0).ravel()


@pytest.mark.parametrize("vectors", [1, 2, 5])
def test_the_roulette_draws_in_proportion_to_the_weights(stream, vectors):
    weights = np.random.default_rng(1).integers(0, 4, vectors * LANES)
    drawn = _spins(running_sums(weights), uniforms(stream, 40_000))
    assert_follows(drawn, normalised(dict(enumerate(weights))))


def test_extreme_draws_never_pick_a_weight_of_zero_or_pass_the_end():
    rng, extremes = np.random.default_rng(2), np.array([0, LAST_UNIFORM], np.float32)
    for _ in range(2000):
        weights = 10 ** rng.uniform(-30, 3, 3 * LANES) * (rng.permutation(3 * LANES) < rng.integers(1, 9))
        assert weights[_spins(running_sums(weights), extremes)].all()
    assert _highest_draws(LAST_UNIFORM) == list(range(5001))


@pytest.mark.parametrize("length", [1, 7, 8, 9, 100, 600, 601])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_rows_are_sorted_stably(length, dtype):
    keys = np.random.default_rng(length).integers(-9, 9, (3, length)).astype(dtype)
    assert_array_equal(argsort_rows(keys), [sorted(range(length), key=row.__getitem__) for row in keys])

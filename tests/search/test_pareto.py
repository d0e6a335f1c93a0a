from itertools import chain

import moocore
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pymoo.operators.survival.rank_and_crowding.metrics import calc_crowding_distance

import permeda
from permeda.search.pareto import scores

from ..oracles import archive, pareto_scores, told_problem
from .scripted import kept, play, values_of


@pytest.mark.parametrize("objectives", [2, 3, 5])
@pytest.mark.parametrize("count", [2, 9, 100, 700])
@pytest.mark.parametrize("levels", [1, 4, 30, 10**9])
def test_depth_agrees_with_moocore_with_ties_and_duplicates(objectives, count, levels):
    values = np.random.default_rng(count).integers(levels, size=(count, objectives)) - 2.0
    depths = moocore.pareto_rank(values)
    assert_array_equal(np.floor(scores(values)[:, 0]), depths - depths.min())


@pytest.mark.parametrize("objectives", [2, 3])
@pytest.mark.parametrize("count", [100, 700])
def test_crowding_agrees_with_pymoo(objectives, count):
    values = np.random.default_rng(count).random((count, objectives)) * [1, 1000, 7][:objectives]
    depths, fractions = np.divmod(scores(values)[:, 0], 1)
    for depth in set(depths):
        front = values[depths == depth]
        # pymoo averages over the objectives, where Deb sums.
        crowding = calc_crowding_distance(front) * objectives if len(front) > 2 else np.inf
        assert_allclose(fractions[depths == depth], 1 / (2 + crowding), atol=1e-9)


@pytest.mark.parametrize("objectives", [2, 3])
@pytest.mark.parametrize("levels", [1, 3, 10])
def test_crowding_takes_tied_points_in_their_given_order(objectives, levels):
    values = np.random.default_rng(levels).integers(levels, size=(60, objectives)).astype(float)
    assert_allclose(scores(values)[:, 0], pareto_scores(values.tolist()))


@pytest.mark.parametrize("name", ["Random", "NB-COIN/WT", "CARE/WO", "Dual-SNE", "NSGA-II"])
@pytest.mark.parametrize(("objectives", "levels"), [(1, 200), (2, 25), (3, 12), (5, None)])
def test_the_archive_and_history_cover_everything_that_was_asked(name, objectives, levels):
    search, offspring = play(name, objectives, population=20, levels=levels)
    result = search.result()
    assert kept(result) == archive(chain(*offspring))
    assert_array_equal(
        result.history, np.minimum.accumulate([np.min(values_of(each), 0) for each in offspring])
    )


def test_the_archive_has_no_size_limit():
    search = permeda.start(told_problem(6, 2), "Random", population=100, generations=30)
    points = np.random.default_rng(0).permutation(3000)[:, None] * [1, -1]
    for values in np.split(points, 30):
        search.ask()
        search.tell(values)
    assert search.result().values.tolist() == sorted(points.tolist())

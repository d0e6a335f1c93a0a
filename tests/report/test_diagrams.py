from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.patches import FancyBboxPatch

import permeda
from permeda.errors import InputError
from permeda.report import diagrams

from ..models.exact import HOLE, draw, population, trained

RELATIONS = {"mean": "ROSE/WT", "range": "SR-ROSE/WT", "histogram": "SH-ROSE/WT"}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def model(name, jobs=8):
    return trained(name, population(jobs, 100, seed=1))


def words(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def percentages(figure):
    return [float(word.strip("<%")) for word in words(figure) if word.endswith("%")]


DRAWINGS = {
    "care": diagrams.care_loop,
    "ex": lambda: diagrams.ex_coin("10:10:80"),
    "dual": diagrams.dual_sne,
    "coin": diagrams.reward_and_punishment,
    "representations": diagrams.representations,
    "mallows": lambda: diagrams.mallows(model("GM-EDA")),
    "keys": lambda: diagrams.random_keys(model("RK-EDA")),
    "worths": lambda: diagrams.plackett_luce(model("PL-EDA")),
    "template": lambda: diagrams.sampler(model("NB-COIN/WT"), "NB-COIN/WT", np.arange(8)),
    "draft": lambda: diagrams.sampler(model("HNE-COIN")),
    "toss": lambda: diagrams.sampler(model("CNE-COIN")),
    "rose": lambda: diagrams.rose("mean", model("ROSE/WT", 20)),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_labels_stay_on_the_sheet_and_clear_of_each_other(name):
    figure = DRAWINGS[name]()
    boxes = [(t.get_text(), t.get_window_extent().padded(-1)) for t in figure.axes[0].texts if t.get_text()]
    assert boxes
    assert [text for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4] == []
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []


@pytest.mark.parametrize("name", ["COIN/WT", "EHBSA/WT", "NHBSA/WT"])
def test_a_samplers_bars_are_the_frequencies_that_it_draws(name):
    learned, parent = model(name), np.array([3, 0, 5, 1, 7, 2, 4, 6])
    orders = draw(learned, np.where(np.arange(8) % 2, HOLE, parent).tolist(), 100_000)
    after_the_likeliest = orders[orders[:, 1] == np.bincount(orders[:, 1]).argmax()]
    free = np.sort(after_the_likeliest[0, 3::2])
    drawn = [100 * np.mean(after_the_likeliest[:, 3] == job) for job in free]
    assert percentages(diagrams.sampler(learned, parent=parent)) == pytest.approx(drawn, abs=1.5)


@pytest.mark.parametrize("relation", RELATIONS)
def test_roses_bars_follow_a_worked_example(relation):
    """Ten copies of one order: job 3 is always third, two after job 1 and two before job 5."""
    figure = diagrams.rose(relation, trained(RELATIONS[relation], [list(range(5))] * 100))
    related = np.array([1, 11, 1] if relation == "histogram" else np.exp([-1, 0, -1])) ** 0.75
    placed = np.array([1, 11, 1]) ** 0.25
    expected = np.concatenate([100 * row / row.sum() for row in (related, placed, related * placed)])
    assert percentages(figure) == pytest.approx(expected, abs=0.5)
    assert "+2" in words(figure)


def test_ex_coins_blocks_are_as_wide_as_the_quota():
    boxes = [box for box in diagrams.ex_coin("1:2:7").axes[0].patches if isinstance(box, FancyBboxPatch)]
    widths = np.array([box.get_width() for box in boxes[:3]])
    assert widths / widths.sum() == pytest.approx([0.1, 0.2, 0.7])


@pytest.mark.parametrize(("name", "kind", "offset"), [("NHBSA/WT", "positions", 0), ("EHBSA/WT", "edges", 1)])
def test_a_settled_matrix_is_one_diagonal_when_sorted_by_the_best_order(name, kind, offset):
    search = diagrams.learn(diagrams.small_shop(), name, "flow_time", seed=1, generations=300)
    (found, matrix), *others = diagrams.whole_matrices(search).items()
    assert (found, others) == (kind, [])
    assert matrix.argmax(axis=1)[:7].tolist() == list(range(offset, 7 + offset))


@pytest.mark.parametrize(
    "drawing",
    [
        lambda: diagrams.rose("histogram", model("ROSE/WT")),
        lambda: diagrams.rose("median", model("ROSE/WT")),
        lambda: diagrams.sampler(model("COIN", 20)),
        lambda: diagrams.ex_coin("1:1"),
        lambda: diagrams.learn(permeda.load("ta001"), "SA"),
    ],
)
def test_what_cannot_be_drawn_is_refused(drawing):
    with pytest.raises(InputError):
        drawing()

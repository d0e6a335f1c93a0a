import tracemalloc

import moocore
import numpy as np
import pandas as pd
import pytest
from pymoo.indicators.gd import GD
from pymoo.indicators.hv import HV
from pymoo.indicators.igd_plus import IGDPlus
from scipy import stats

import permeda
from permeda import analysis
from permeda.analysis.metrics import describe
from permeda.errors import InputError

PAIR = "makespan+flow_time"


def non_dominated(points):
    return np.array([p for p in points if not any((q <= p).all() and (q < p).any() for q in points)])


def test_a_best_of_zero_is_handled_by_each_gap_rule(row):
    runs = pd.DataFrame([row("A", 0), row("B", 7), row("A", 200, "b", best_known=160), row("B", 210, "b")])
    scores = analysis.scalar_scores(runs)
    assert list(scores["rpd"]) == [0, 700, 0, 5]
    assert list(scores["pilot_gap"]) == [0, 7, 0, 5]
    assert list(scores["excess"]) == [0, 7, 0, 10]
    assert scores["best_known_gap"].dropna().tolist() == [25]


def test_the_interval_is_students_over_the_seeds_means(row):
    values = np.random.default_rng(1).uniform(50, 60, (5, 3))
    runs = pd.DataFrame([row("A", v, f"i{i}", seed=s) for (s, i), v in np.ndenumerate(values)])
    (summary,) = analysis.summarise(runs, "value").to_dict("records")
    means = values.mean(axis=1)
    assert (summary["low"], summary["high"]) == pytest.approx(
        stats.ttest_1samp(means, 0).confidence_interval()
    )
    assert (summary["min"], summary["max"], summary["blocks"]) == pytest.approx(
        (means.min(), means.max(), 15)
    )


def test_tied_methods_share_a_place_and_the_lead(row):
    runs = pd.DataFrame([row("A", 12), row("B", 10), row("C", 10)])
    summary = analysis.summarise(analysis.scalar_scores(runs), ["rpd", "win"], place="rpd")
    assert analysis.standings(summary, "place").to_dict() == {"B": 1, "C": 1, "A": 3}
    assert analysis.leaders(summary, "win") == ["B", "C"]
    assert summary["low"].isna().all()


def test_runs_that_cannot_be_compared_are_refused(row):
    with pytest.raises(InputError, match="own label"):
        analysis.summarise(pd.DataFrame([row("A", 1), row("A", 2, generations=800)]), "value")
    with pytest.raises(InputError, match="same instances"):
        analysis.summarise(pd.DataFrame([row("A", 1), row("A", 9, "b"), row("B", 2)]), "value")
    with pytest.raises(InputError, match="pareto_scores"):
        analysis.scalar_scores(pd.DataFrame([row("A", [[1, 2]], objective=PAIR)]))
    with pytest.raises(InputError, match="scalar_scores"):
        analysis.pareto_scores(pd.DataFrame([row("A", 1)]))
    with pytest.raises(InputError, match="Did you mean 'COIN'"):
        analysis.select(pd.DataFrame([row("COIN", 1)]), method="CION")


def test_curves_average_the_distance_from_each_blocks_final_best(row):
    runs = [row("A", 100, history=[120, 100]), row("B", 110, history=[150, 110])]
    runs += [row("A", 220, "b", history=[240, 220]), row("B", 200, "b", history=[200, 200])]
    assert analysis.curves(pd.DataFrame(runs))["value"].tolist() == pytest.approx([20, 5, 25, 5])


@pytest.mark.parametrize("objective", [PAIR, PAIR + "+idle_time"])
def test_indicators_agree_with_pymoo(row, objective):
    rng, size = np.random.default_rng(2), objective.count("+") + 1
    archives = [non_dominated(rng.integers(100, 200, (12, size)) * [1, 9, 3][:size]) for _ in range(4)]
    runs = pd.DataFrame([row("AB"[i % 2], a, "x", objective, i // 2) for i, a in enumerate(archives)])
    runs = pd.concat([runs, runs.assign(instance="y", result=runs["result"].iloc[0])])

    def scaled(indices):
        pool = np.concatenate([archives[i] for i in indices])
        parts = [(archives[i] - pool.min(0)) / np.ptp(pool, axis=0) for i in indices]
        return parts, np.unique(non_dominated(np.concatenate(parts)), axis=0)

    parts, front = scaled(range(4))
    volume = HV(ref_point=np.full(size, 1.1))
    scores = analysis.block_scores(analysis.pareto_scores(runs))
    assert scores["hv"].tolist()[:4] == pytest.approx([volume(part) for part in parts])
    assert scores["igd_plus"].tolist()[:4] == pytest.approx([IGDPlus(front)(part) for part in parts])
    assert analysis.union_scores(runs)["hv"][0] == pytest.approx(volume(np.concatenate(parts[::2])))
    parts, front = scaled([0, 1])
    assert scores["convergence"].tolist()[:2] == pytest.approx([GD(front)(part) for part in parts])
    on_front = [np.mean([p in front.tolist() for p in part.tolist()]) for part in parts]
    assert scores["nd_ratio"].tolist()[:2] == pytest.approx(on_front)


def test_spread_is_zero_for_an_even_front_and_grows_with_gaps(row):
    archives = {
        "even": [[0, 4], [2, 2], [4, 0]],
        "uneven": [[0, 4], [1, 3], [4, 0]],
        "half": [[0, 4], [2, 2]],
        "one": [[2, 2]],
    }
    runs = pd.DataFrame([row(name, points, objective=PAIR) for name, points in archives.items()])
    assert analysis.block_scores(runs)["spread"].tolist() == pytest.approx([0, 0.5, 0.5, 1])


def test_fronts_and_attainment_match_a_count_over_seeds(row):
    rng = np.random.default_rng(3)
    archives = {(m, s): non_dominated(rng.integers(0, 12, (5, 2))) for m in "AB" for s in range(5)}
    runs = pd.DataFrame([row(m, a, objective=PAIR, seed=s) for (m, s), a in archives.items()])

    def share(method, point):
        return np.mean([(archives[method, s] <= point).all(axis=1).any() for s in range(5)])

    def corners(frame):
        return sorted(frame[frame["method"] == "A"][["makespan", "flow_time"]].to_numpy().tolist())

    lattice = np.indices((12, 12)).reshape(2, -1).T
    for frame, least in ((analysis.union_fronts(runs), 0.1), (analysis.attainment(runs), 0.5)):
        assert (
            corners(frame) == non_dominated(np.array([p for p in lattice if share("A", p) >= least])).tolist()
        )
    boxes = analysis.attainment_difference(runs, "A", "B")
    for x, y in lattice + 0.5:
        inside = boxes.query("x0 < @x < x1 and y0 < @y < y1")["difference"].sum()
        assert inside == pytest.approx(share("A", (x, y)) - share("B", (x, y)))


def many(row, objectives, points):
    rng, name = np.random.default_rng(4), "+".join(f"f{i}" for i in range(objectives))
    return pd.DataFrame([row(m, rng.dirichlet(np.ones(objectives), points), objective=name) for m in "AB"])


@pytest.mark.parametrize("score", [analysis.pareto_scores, analysis.union_scores])
def test_a_costly_hypervolume_is_approximated_and_named_so(row, score):
    runs = many(row, 6, 330)
    scores = score(runs.assign(hv=0.0))
    pool = np.concatenate([result.values for result in runs["result"]])
    exact = moocore.hypervolume((pool[:330] - pool.min(0)) / np.ptp(pool, axis=0), ref=1.1)
    assert "hv" not in scores
    assert scores["hv_approx"][0] == pytest.approx(exact, rel=0.005)
    assert scores["hv_approx"].equals(score(runs)["hv_approx"])
    assert "approximate" in describe(analysis.summarise(scores, "hv_approx")["metric"][0]).title
    assert "hv" in score(many(row, 6, 20))
    with pytest.raises(InputError, match="at most 31 objectives"):
        score(many(row, 32, 3))


def test_block_scores_need_no_table_of_all_distances(row):
    runs = many(row, 10, 2000)
    analysis.block_scores(many(row, 10, 2))
    tracemalloc.start()
    scores = analysis.block_scores(runs)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10 * 2**20
    assert scores["nd_ratio"].tolist() == [1, 1]


def test_attainment_refuses_what_it_cannot_compute(row):
    with pytest.raises(InputError, match="two or three objectives, not 4"):
        analysis.attainment(many(row, 4, 5))
    with pytest.raises(InputError, match="from 0 to 100"):
        analysis.attainment(many(row, 2, 5), percentile=150)


def test_identical_fronts_differ_nowhere(row):
    runs = pd.DataFrame([row(m, [[1, 3], [2, 2]], objective=PAIR, seed=s) for m in "AB" for s in (1, 2)])
    boxes = analysis.attainment_difference(runs, "A", "B")
    assert boxes.empty and list(boxes) == ["x0", "y0", "x1", "y1", "difference"]


def test_a_curve_starts_when_neh_has_a_whole_order():
    runs = permeda.experiment("NEH", "ta001", population=10, generations=40, jobs=1, store=False)
    curve = analysis.curves(runs, "value")
    assert set(curve["value"]) == {runs["value"][0]}
    assert curve["generation"].iloc[-1] == 40

import matplotlib.pyplot as plt
import pytest

import permeda
from permeda import analysis
from permeda.errors import InputError
from permeda.methods import catalogue, method
from permeda.report import plots
from permeda.report.plots.comparisons import cliques
from permeda.report.plots.style import NAMED

SMALL = {"seeds": "1-3", "population": 10, "generations": 5}
ODD = ["_a", "$\\frac$"]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_named_methods_differ_in_colour_or_marker():
    assert len({(look.color, look.marker) for look in NAMED.values()}) == len(NAMED)
    assert plots.style("mo nb-coin") == plots.style("NB-COIN")
    assert len({plots.style(each.name) for each in catalogue() if not each.name.startswith("MO ")}) > 20


def test_gantt_bars_and_idle_gaps_follow_the_schedule():
    ax = plots.gantt(
        permeda.FlowShop([[4, 1], [2, 1]], machine_names=["saw", "drill"]), [1, 0], highlight="idle_time"
    )
    spans = [[tuple(path.get_extents().intervalx) for path in bars.get_paths()] for bars in ax.collections]
    assert spans == [[(0, 2), (2, 6)], [(2, 3), (6, 7)], [], [(3, 6)]]
    assert ax.get_title() == "Idle time 3" and ax.get_yticklabels()[1].get_text() == "drill"


def test_bars_join_only_stretches_without_a_difference():
    apart = {frozenset(pair) for pair in ("AC", "AD", "AE", "BE", "CE", "DE")}
    assert cliques(list("ABCDE"), apart) == [(0, 1), (1, 3)]


def test_scalar_plots_name_every_method_however_it_is_spelt(experiment):
    runs = experiment(["COIN", *(method("NB-COIN", label=name) for name in ODD)], "ta001-003", **SMALL)
    for ax in (plots.convergence(analysis.curves(runs), log=True), plots.performance_profile(runs)):
        ax.figure.draw_without_rendering()
        assert {text.get_text().strip().replace("\\$", "$") for text in ax.get_legend().get_texts()} == {
            "COIN",
            *ODD,
        }
    ax = plots.critical_difference(runs, "value")
    ax.figure.draw_without_rendering()
    assert len(ax.texts) == 3


def test_fronts_draw_the_union_of_one_instance_only(experiment):
    runs = experiment(["COIN", "RK-EDA"], "ta001-002", [["makespan", "flow_time"]], **SMALL)
    one = analysis.select(runs, instance="ta001")
    drawn = [point for line in plots.fronts(one).lines for point in line.get_xydata().tolist()]
    assert drawn == analysis.union_fronts(one)[["makespan", "flow_time"]].values.tolist()
    assert len(plots.attainment(one).lines) == 2
    assert plots.attainment_difference(one, "COIN", "RK-EDA").collections[0].get_paths()
    with pytest.raises(InputError, match="more than one instance"):
        plots.fronts(runs)

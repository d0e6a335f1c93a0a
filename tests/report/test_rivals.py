from types import SimpleNamespace

import pandas as pd
import pytest

from permeda import analysis
from permeda.report import rivals

# A is far ahead of B on 50 jobs, and as far behind on 100.
VALUES = {50: {"A": 1100, "B": 1200}, 100: {"A": 1200, "B": 1100}}


def scores(best_known=1000.0):
    rows = [
        {"method": method, "jobs": jobs, "instance": f"{jobs}-{k}", "value": value + k}
        for jobs, values in VALUES.items()
        for method, value in values.items()
        for k in range(7)
    ]
    runs = pd.DataFrame(rows).assign(objective="makespan", seed=1, best_known=best_known)
    return analysis.scalar_scores(runs)


def test_a_gap_is_quoted_only_where_there_are_best_known_values():
    known, unknown = (rivals.means(analysis.select(scores(best), jobs=50)) for best in (1000.0, float("nan")))
    assert rivals.quote(known, ["A", "A"]) == "the mean gap to the best-known value is 10.30% for A"
    assert "RPD" in rivals.quote(unknown, ["A", "B"])
    assert unknown["A"] == 0


def test_the_table_keeps_sizes_apart():
    frame = rivals.table(SimpleNamespace(table=lambda *shown: None), scores(), "gaps", "Gaps.")
    assert frame.loc["A"].tolist() == pytest.approx([10.3, 20.3])


def test_tests_keep_sizes_apart():
    tests = rivals.against_best(scores(), ["A"], ["B"])
    assert tests.set_index("label")["outcome"].to_dict() == {
        "A vs B, 50 jobs": "better",
        "A vs B, 100 jobs": "worse",
    }


def test_the_interval_allows_for_picking_the_best():
    rows = analysis.select(scores(), jobs=50)
    rows = pd.concat([rows, analysis.select(rows, method="B").assign(method="C", rpd=50, best_known_gap=50)])
    alone, picked = (rivals.against_best(rows, ["A"], field).iloc[0] for field in (["B"], ["C", "B"]))
    assert picked["b"] == "B"
    assert picked["low"] < alone["low"] < alone["high"] < picked["high"]


def test_ahead_follows_the_metric_and_leaves_out_ties():
    assert rivals.ahead(pd.Series({"A": 1.0, "B": 2.0, "C": 2.0}, name="rpd"), "C") == ["A"]
    assert rivals.ahead(pd.Series({"A": 2.0, "B": 1.0}, name="hv"), "B") == ["A"]


def test_few_instances_are_called_few():
    assert rivals.scope(analysis.select(scores(), jobs=50)) == "only 7 instances of 50 jobs, 1 seed"
    assert rivals.scope(scores()).startswith("14 instances")


def test_a_standing_gives_both_sizes_and_the_leader():
    said = rivals.standing(analysis.select(scores(), jobs=100), "A", ["B"])
    assert "20.30% for A and 10.30% for B" in said
    assert said.endswith("B has the best mean.")

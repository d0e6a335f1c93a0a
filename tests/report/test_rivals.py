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


def test_duels_keep_sizes_apart():
    tests = rivals.duels(scores(), ["A"], ["B"])
    assert tests.set_index("jobs")["outcome"].to_dict() == {50: "better", 100: "worse"}


def test_ahead_follows_the_metric_and_leaves_out_ties():
    assert rivals.ahead(pd.Series({"A": 1.0, "B": 2.0, "C": 2.0}, name="rpd"), "C") == ["A"]
    assert rivals.ahead(pd.Series({"A": 2.0, "B": 1.0}, name="hv"), "B") == ["A"]


def test_few_instances_are_called_few():
    assert rivals.scope(analysis.select(scores(), jobs=50)) == "only 7 instances of 50 jobs, 1 seed"
    assert rivals.scope(scores()).startswith("14 instances")


def test_a_record_counts_every_outcome():
    tests = pd.DataFrame({"outcome": ["worse", "better", "better"]})
    assert rivals.record(tests) == "beats 2 of the 3 methods in the field and trails 1"
    assert rivals.record(tests[1:]) == "beats all of the 2 methods in the field"

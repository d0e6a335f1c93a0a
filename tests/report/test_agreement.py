import numpy as np
import pandas as pd

import permeda
from permeda.report import agreement, leads

CHOICES = [("COIN family", "The step", "learning_rate", "F"), ("RK-EDA", "The share", "selection_share", "F")]


def test_the_choices_show_the_values_in_use_and_drop_a_source_that_no_longer_holds():
    original = [permeda.method(name) for name in ("NB-COIN", "COIN", "COIN/WT", "RK-EDA")]
    changed = [permeda.method("NB-COIN", learning_rate=0.1), *original[1:]]
    table = agreement.choices(changed, original, CHOICES)
    assert list(map(str, table["In use"])) == [
        "learning_rate = 0.03, but 0.1 for NB-COIN",
        "selection_share = 0.25",
    ]
    assert list(table["Tag"]) == ["changed", "F"]


def test_unknown_values_are_left_out_of_ranges_and_tallies():
    assert agreement.extent(pd.Series([0.97, np.nan, 0.931])) == "0.93 to 0.97"
    assert agreement.extent(pd.Series([np.nan])) == ""
    assert agreement.tally(pd.Series([True, None, False])) == "1 of 2"


def test_leaders_are_named_with_all_that_they_lead():
    summary = pd.DataFrame(
        {
            "objective": np.repeat(["makespan", "flow_time", "idle_time"], 2),
            "method": ["A", "B"] * 3,
            "metric": "rpd",
            "value": [1, 2, 1, 2, 2, 1],
        }
    )
    assert leads.who(summary, "rpd") == (
        "A has the best mean on makespan and flow time; B has the best mean on idle time"
    )
    places = summary.assign(metric="place")
    assert (leads.best_place(places, ["A"]), leads.best_place(places, ["A", "B"])) == ("1st to 2nd", "1st")

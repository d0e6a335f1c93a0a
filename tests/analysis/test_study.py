import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from permeda import analysis
from permeda.analysis import study
from permeda.study import Study

KEY = ["table", "objective", "instance", "algorithm", "metric"]


@pytest.fixture
def printed_runs(row):
    printed = study.reported("care-experts").itertuples()
    return pd.DataFrame([row(r.algorithm, r.value, r.instance, r.objective, 42) for r in printed])


def test_the_study_has_21_tables_of_1665_values():
    assert set(study.reported()["table"]) == set(study.PROTOCOLS)
    assert (len(study.PROTOCOLS), len(study.reported())) == (21, 1665)


@pytest.mark.parametrize("table", study.PROTOCOLS)
def test_every_printed_value_has_a_recomputed_counterpart(grid, table):
    ours = study.replicate(table, grid(table))
    printed = study.reported(table)
    assert list(ours.long) == [*KEY, "value"]
    assert len(printed.merge(ours.long, on=KEY, validate="1:1")) == len(printed)
    assert ours.summary["reported"].count() == len(printed)
    assert ours.agreement["difference"].notna().all() and len(ours.agreement)


def test_the_printed_values_give_back_the_printed_summary(printed_runs):
    both = study.reported("care-experts-summary").merge(
        study.replicate("care-experts-summary", printed_runs).long, on=KEY
    )
    assert len(both) == 8
    assert both["value_y"].tolist() == pytest.approx(both["value_x"].tolist(), abs=5e-4)


def test_the_printed_idle_times_give_back_the_pilots_gaps_and_tops(printed_runs):
    ours = study.replicate("care-experts-summary", printed_runs).long.query(
        "objective == 'idle_time' and metric != 'mean_rank'"
    )
    both = study.reported("pilot-field").merge(ours, on=KEY[1:])
    assert len(both) == 8
    assert both["value_y"].tolist() == pytest.approx(both["value_x"].tolist(), abs=5e-3)


@pytest.mark.parametrize(
    ("ties", "ranks"),
    [("dense", [1.4, 2.6, 2, 1.6]), ("min", [1.6, 3, 2, 1.8]), ("average", [2, 3.3, 2.5, 2.2])],
)
def test_each_tie_rule_gives_its_own_mean_ranks(printed_runs, ties, ranks):
    scores = analysis.scalar_scores(analysis.select(printed_runs, objective="makespan"), ties)
    assert analysis.summarise(scores, "rank")["value"].tolist() == pytest.approx(ranks)


def test_agreement_is_perfect_with_the_printed_values_themselves(printed_runs):
    agreement = study.replicate("care-experts", printed_runs).agreement
    assert agreement["correlation"].tolist() == pytest.approx([1, 1, 1])
    assert (agreement["difference"] == 0).all() and agreement["same_leader"].all()


def test_our_leader_counts_even_if_the_study_did_not_print_its_place(grid):
    ours = study.replicate("rose-pareto", grid("rose-pareto"))
    firsts = (
        analysis.select(ours.summary, metric="place").query("value == 1").set_index("objective")["method"]
    )
    assert ours.agreement.set_index("objective")["leader"].to_dict() == firsts.to_dict()
    assert not set(firsts) <= set(ours.pairs["method"])


def test_agreement_is_spearmans_and_wins_are_compared_as_shares(grid):
    ours = study.replicate("scalar-ta001-010", grid("scalar-ta001-010", seeds=(7, 8)))
    rpd = analysis.select(ours.summary, objective="makespan", metric="rpd")
    assert ours.agreement["correlation"][0] == pytest.approx(
        spearmanr(rpd["value"], rpd["reported"]).statistic
    )
    (wins,) = analysis.select(ours.summary, objective="makespan", metric="win", method="RK-EDA").itertuples()
    counted = analysis.select(ours.long, objective="makespan", metric="wins", algorithm="RK-EDA")["value"]
    assert (wins.reported, counted.item()) == pytest.approx((31 / 50, wins.value * 20))


@pytest.mark.parametrize(
    "change",
    [
        lambda runs: runs.assign(generations=50),
        lambda runs: runs.assign(population=20),
        lambda runs: runs.assign(method_settings="{}"),
        lambda runs: runs[runs["instance"] != "ta003"],
        lambda runs: runs[runs["method"] != "MO NB-COIN/WT"],
    ],
)
def test_another_protocol_keeps_its_id_and_has_no_reported_values(grid, change):
    ours = study.replicate("ex-nb-wt", change(grid("ex-nb-wt")))
    assert ours.id == "ex-nb-wt" and set(ours.long["table"]) == {ours.id}
    assert "reported" not in ours.summary and ours.agreement.empty and ours.pairs.empty


def test_survival_settings_do_not_matter_on_one_objective(printed_runs):
    assert study.replicate(
        "care-experts", printed_runs.assign(method_settings='{"archive_from": "survivors"}')
    ).matches
    assert not study.replicate(
        "care-experts", printed_runs.assign(method_settings='{"selection": 0.2}')
    ).matches


def test_a_one_seed_value_is_placed_against_our_range_of_seeds(printed_runs):
    shift = np.where(printed_runs["method"] == "ROSE/WT", 5, 0)
    runs = pd.concat(
        [printed_runs.assign(seed=s, value=printed_runs["value"] + shift + 2 * s - 1) for s in (0, 1)]
    )
    rows = analysis.within_range(study.replicate("care-experts", runs, "repeat").summary)
    assert len(rows) == 60 and (rows["within"] == (rows["method"] != "ROSE/WT")).all()
    assert analysis.within_range(study.replicate("care-experts", printed_runs).summary).empty


def test_allocation_is_in_percent_and_seconds_are_totals(grid):
    shares = study.replicate("care-allocation", grid("care-allocation")).summary
    assert analysis.standings(shares, "share_nhbsa").tolist() == pytest.approx([60, 60])
    assert set(analysis.standings(study.replicate("ex-pilot", grid("ex-pilot")).summary, "seconds")) == {2.5}


def test_the_authors_own_settings_count_as_the_studys(printed_runs):
    theirs = Study.find(changes={"settings.hole_share": 0.4})
    runs = printed_runs.assign(method_settings='{"hole_share": 0.4}')
    runs.loc[runs["method"] == "CARE/WT", "method_settings"] = '{"hole_share": 0.4}'
    assert study.replicate("care-experts", runs, study=theirs).matches
    assert not study.replicate("care-experts", printed_runs, study=theirs).matches


def test_a_further_method_joins_the_table_and_leaves_the_agreement_alone(grid):
    runs = grid("scalar-ta001-010")
    further = analysis.select(runs, method="COIN").assign(method="SA", value=1.0)
    alone, joined = (study.replicate("scalar-ta001-010", each) for each in (runs, pd.concat([runs, further])))
    assert analysis.leaders(joined.summary, "rpd", objective="makespan") == ["SA"]
    pd.testing.assert_frame_equal(joined.agreement, alone.agreement)

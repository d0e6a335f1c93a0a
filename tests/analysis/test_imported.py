import json
from itertools import product

import numpy as np
import pandas as pd
import pytest

import permeda
from permeda import analysis
from permeda.analysis import implementations, metrics, read_runs, study
from permeda.errors import InputError
from permeda.report.escaping import csv_text
from permeda.report.layout import summary_panels
from permeda.study import Study

PAIR = "makespan+flow_time"
HEADING = "method,instance,objective,seed,value\n"
RUN = ["method", "instance", "objective", "seed"]


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8"):
        (tmp_path / "runs.csv").write_bytes(text.encode(encoding))
        return read_runs(tmp_path / "runs.csv")

    return read_text


def values(**methods):
    rows = [(m, "a", "makespan", f"{m}{i}", v) for m, vs in methods.items() for i, v in enumerate(vs)]
    return pd.DataFrame(rows, columns=[*RUN, "value"])


def points(**methods):
    rows = [
        (method, "a", seed, *point)
        for method, fronts in methods.items()
        for seed, front in enumerate(fronts)
        for point in front
    ]
    return pd.DataFrame(rows, columns=["method", "instance", "seed", "makespan", "flow_time"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [";", "\t", ","])
def test_a_spreadsheets_export_is_read(read, separator, encoding):
    text = (
        "Résultats, 2024;;;;;\r\n\r\nAlgorithm;Instance;Objective;Run;Value;\r\n"
        'hc-coin ;TA001;Flow time;1;"14033,5";\r\n;;;;;\r\nNA;Shop é;Cmax;b;1278;\r\n\r\n'
    )
    runs = read(text.replace(";", separator), encoding)
    assert runs[[*RUN, "value"]].to_numpy().tolist() == [
        ["CNE-COIN", "ta001", "flow_time", "1", 14033.5],
        ["NA", "Shop é", "makespan", "b", 1278],
    ]
    assert runs["family"].tolist() == ["COIN", "own"]
    assert runs[["jobs", "machines", "best_known"]].iloc[0].tolist() == [20, 5, 14033]


def test_the_points_of_a_front_become_one_run(read):
    text = "method,instance,seed,Flow time,Makespan\nA,x,1,9,2\nA,x,2,5,5\nA,x,1,7,3\nA,x,1,9,4\nA,x,1,7,3\n"
    runs = read(text)
    assert runs["objective"].tolist() == [PAIR, PAIR]
    assert [result.values.tolist() for result in runs["result"]] == [[[2, 9], [3, 7]], [[5, 5]]]


def test_a_chapters_own_csv_is_read_back(read):
    ours = permeda.experiment("COIN", "ta001", ["makespan", PAIR], "1-2", 10, 3, store=False, jobs=1)
    fronts = [json.dumps(r.values.tolist()) if len(r.objectives) > 1 else "" for r in ours["result"]]
    runs = read(csv_text(ours.drop(columns="result").assign(front=fronts)))
    pd.testing.assert_frame_equal(runs.drop(columns="result"), ours.drop(columns="result"), check_dtype=False)
    for theirs, own in zip(runs["result"], ours["result"], strict=True):
        assert np.array_equal(theirs.values, own.values)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADING + "COIN,ta1,makespan,1,5\n\ncoin,TA001,makespan,1,6", "lines 2 and 4 both hold"),
        ("Title\n" + HEADING + "A,x,makespan,1,", "line 3: the value is missing"),
        (HEADING + "A,x,makespan,1,#N/A", "'#N/A' is not a number"),
        (HEADING + "A,x,makespan,1,12,5", "line 2"),
        (HEADING + 'A,x,makespan,1,"1,278"', "decimal or thousands"),
        (HEADING + ",x,makespan,1,5", "the method is missing"),
        (HEADING + "A,x,makespan+flow_time,1,5", "the makespan is missing"),
        (HEADING, "no rows"),
        ("method,instance,objective,value\nA,x,makespan,5", "no column seed"),
        ("method,instance,seed,value\nA,x,1,5", "the objective is missing"),
        ("method,instance,seed,makespan,flow time\nA,x,1,5,6", "separate runs or a front"),
        ('method,instance,objective,seed,front\nA,x,a+b,1,"[[1]]"', "2 numbers each"),
        ("1,2,3", "no line names the columns"),
    ],
)
def test_bad_files_name_the_cause(read, text, cause):
    with pytest.raises(InputError, match=f"runs.csv.*{cause}"):
        read(text)


def test_files_must_exist_and_not_overlap(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_runs(tmp_path / "none.csv")
    with pytest.raises(InputError, match="Two files hold the run of A"):
        read_runs([values(A=[1]), values(A=[2])])


@pytest.mark.parametrize("ties", ["min", "average", "dense"])
def test_scores_under_different_seeds_are_the_means_over_every_block(ties):
    methods = {"A": [0, 4, 7, 7], "B": [4, 9], "C": [4, 7, 2]}
    blocks = enumerate(product(*methods.values()))
    every = pd.concat(values(A=[a], B=[b], C=[c]).assign(seed=seed) for seed, (a, b, c) in blocks)
    metrics = ["excess", "rpd", "pilot_gap", "rank", "win"]
    expected, found = (
        analysis.summarise(analysis.scalar_scores(runs, ties), metrics)["value"].tolist()
        for runs in (every, values(**methods))
    )
    assert found == pytest.approx(expected)


def test_more_seeds_of_the_same_fronts_score_no_better():
    fronts = [[[1, 9], [5, 5]], [[2, 7], [8, 1]]]
    runs = points(Few=fronts, Many=fronts * 3)
    scores = analysis.block_scores(analysis.pareto_scores(runs))
    for frame in (scores, analysis.union_scores(runs)):
        means = frame.groupby("method")[list({"hv", "igd_plus", "nd_ratio"} & set(frame))].mean()
        assert means.loc["Few"].tolist() == pytest.approx(means.loc["Many"].tolist())
    assert (analysis.attainment_difference(runs, "Few", "Many")["difference"] == 0).all()


def test_a_union_is_of_equally_many_runs():
    fronts = [[[1, 9], [2, 8]], [[9, 1], [8, 2]]]
    unions = analysis.union_scores(points(Few=fronts[:1], Many=fronts))
    assert unions["hv"][0] == pytest.approx(unions["hv"][1])


def test_attainment_differences_are_shares_of_each_sides_seeds():
    good, poor = [[1, 2], [2, 1]], [[5, 6], [6, 5]]
    boxes = analysis.attainment_difference(points(A=[good, poor], B=[good, poor, poor]), "A", "B")
    assert boxes.query("x0 < 3.5 < x1 and y0 < 3.5 < y1")["difference"].sum() == pytest.approx(1 / 2 - 1 / 3)


def test_each_instance_has_equal_weight_whatever_its_seeds():
    runs = pd.concat([values(A=[1, 2, 3]), values(A=[10, 12]).assign(instance="b", seed=["x", "y"])])
    (summary,) = analysis.summarise(runs, "value").to_dict("records")
    assert (summary["value"], summary["min"], summary["max"], summary["blocks"]) == (6.5, 5.5, 7, 5)
    assert len(analysis.select(runs, seed="x")) == 1


def test_curves_say_that_they_need_histories():
    for runs in (values(A=[1]), read_runs(values(A=[1]))):
        with pytest.raises(InputError, match="history"):
            analysis.curves(runs)
        with pytest.raises(InputError, match="history"):
            analysis.traces(runs, "share")


def importing(tmp_path, runs, **changes):
    runs.to_csv(tmp_path / "theirs.csv", index=False)
    return Study.find(changes={"imported": [str(tmp_path / "theirs.csv")], **changes})


def test_imported_runs_reach_the_tables_that_they_cover(tmp_path, grid):
    runs = grid("care-experts", seeds=(1, 2))
    theirs = runs[[*RUN, "value"]].query("seed == 1").assign(seed="first", value=lambda r: r["value"] + 3)
    covered = study.replicate("care-experts", runs, study=importing(tmp_path, theirs[::-1]))
    assert covered.summary["imported"].tolist() == theirs["value"].tolist()
    assert covered.long.equals(study.replicate("care-experts", runs).long)
    headings = [column.heading for column in summary_panels(covered.summary)[0].columns]
    assert headings[-2] == "Imported"
    for partial in (theirs[1:], theirs.assign(generations=800)):
        assert (
            "imported"
            not in study.replicate("care-experts", runs, study=importing(tmp_path, partial)).summary
        )


def test_a_plain_frame_gives_the_same_table(grid):
    runs = grid("care-experts-summary", seeds=(1, 2))
    plain = study.replicate("care-experts-summary", runs[[*RUN, "value"]])
    assert plain.matches and plain.summary.equals(study.replicate("care-experts-summary", runs).summary)


def test_a_table_that_needs_traces_has_no_imported_column(tmp_path, grid):
    runs = grid("care-allocation")
    ours = study.replicate("care-allocation", runs, study=importing(tmp_path, runs[[*RUN, "value"]]))
    assert "imported" not in ours.summary


def test_a_changed_implementation_is_told_from_the_same_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PERMEDA_STORE", str(tmp_path / "store"))
    monkeypatch.setenv("PERMEDA_JOBS", "1")
    monkeypatch.setattr(metrics, "_MARGINS", {"rpd": 0.1})
    runs = permeda.experiment(["COIN", "NB-COIN"], "ta001-008", "makespan", "1-2", 10, 3)[[*RUN, "value"]]
    runs.loc[runs["method"] == "COIN", "value"] += 50
    strangers = [runs[:1].assign(method="Mine"), runs[:1].assign(instance="plant")]
    theirs = pd.concat([runs, runs.assign(seed=runs["seed"] + 2), *strangers])
    declared = importing(tmp_path, theirs, population=10, generations=3)
    both, lacking = implementations.rerun(declared, study.imported_runs(declared), "1-2")
    tests = implementations.differences(both).set_index("label")
    assert tests["verdict"].to_dict() == {"COIN": "differ", "NB-COIN": "level"}
    assert tests["difference"].tolist() == pytest.approx((tests["imported"] - tests["ours"]).tolist())
    assert tests["winner"]["COIN"] == "ours"
    assert lacking["name"].tolist() == ["plant", "Mine"]

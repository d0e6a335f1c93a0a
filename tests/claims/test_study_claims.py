"""The study's claims, on real but tiny runs."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import permeda
from permeda.claims import (
    Claim,
    Evidence,
    Grid,
    Pool,
    beats,
    judge,
    measures,
    part_table,
    patterns,
    study,
    variant,
    verdict_table,
)
from permeda.errors import InputError

IDS = [f"C{n:02}" for n in range(1, 52)] + [f"H{n:02}" for n in range(1, 9)]


def unstored(*arguments, **keywords):
    return permeda.experiment(*arguments, **keywords, store=False, jobs=1, progress=False)


def test_every_claim_and_hypothesis_is_declared_once():
    assert [claim.id for claim in study.CLAIMS] == IDS


def test_evidence_is_in_chapters_of_the_book():
    contents = (Path(__file__).parents[2] / "book/_toc.yml").read_text("utf-8")
    assert all(f"file: {page}\n" in contents for claim in study.CLAIMS for page in claim.chapters.split())


def test_on_one_instance_and_seed_every_claim_runs_and_none_is_decided():
    evidence = Evidence(study.grids(*[Grid("ta001", 1)] * 6), 20, 3, experiment=unstored)
    judged = [judge(claim, evidence) for claim in study.CLAIMS]
    table = verdict_table(judged)
    assert list(table["id"]) == IDS
    assert {*table["verdict"], *table["verdict_defaults"]} == {"undecided"}
    twice = set(part_table(judged).query("reading == 'defaults'")["id"])
    assert {"C03", "C04", "C35", "C47"} <= twice
    assert not {"C02", "C23", "C38"} & twice


def test_only_templates_on_several_objectives_run_under_both_readings():
    pool = Pool("grid", ("NB-COIN", variant("NB-COIN/WT", "long", budget=2)), ("makespan+flow_time",))
    evidence = Evidence({"grid": Grid("ta001", 1)}, 20, 3, {"learning_rate": 0.2}, experiment=unstored)
    judge(Claim("X1", "", "", [beats(*pool.arms, pool, measures.HV)]), evidence)
    runs = evidence.runs()
    assert runs["method_settings"].str.contains('"learning_rate": 0.2').all()
    carried = runs["method_settings"].str.contains("carried_score")
    assert sorted(zip(runs["method"], runs["generations"], carried, strict=True)) == [
        ("NB-COIN", 3, False),
        ("NB-COIN/WT long", 6, False),
        ("NB-COIN/WT long", 6, True),
    ]


def test_an_unknown_setting_is_refused_before_any_run():
    with pytest.raises(InputError, match="learning_rate"):
        Evidence({}, settings={"learning_rat": 0.1})


def test_strata_are_thirds_and_never_empty():
    assert Grid("ta001-030", 1).third(1).instances == [f"ta{n:03}" for n in range(11, 21)]
    assert [Grid("ta001", 1).third(k).instances for k in range(3)] == [["ta001"]] * 3


def test_switching_gains_only_where_the_best_column_changes():
    index = pd.MultiIndex.from_product([["x", "y"], range(30)], names=["context", "instance"])

    def gain(losses):
        return patterns.switching_gain(pd.DataFrame(losses, index=index), "context").mean()

    assert gain([[0, 1]] * 30 + [[3, 0]] * 30) == 0.5
    assert gain([[0, 1]] * 30 + [[0, 3]] * 30) == 0
    rng = np.random.default_rng(0)  # Choosing with hindsight among 16 would gain about 0.09.
    assert np.mean([gain(rng.normal(size=(60, 16))) for _ in range(40)]) < 0.04


def test_hidden_flow_time_is_read_at_the_best_shared_makespan():
    values = np.array([[9, 500], [10, 100], [10, 110], [11, 100], [11, 300]])
    shop = SimpleNamespace(evaluate=lambda orders: values[orders[:, 0]])
    results = [SimpleNamespace(orders=np.array([[k]])) for k in (0, 0, 1, 2, 3, 4)]
    runs = pd.DataFrame({"instance": "a", "problem": [shop] * 6, "result": results})
    assert patterns.hidden_flow_time(runs).to_dict() == {"a": 10}


def test_likeness_is_positive_only_if_size_orders_the_methods():
    def likeness(scores):
        shops = [SimpleNamespace(machines=m) for m in (5, 5, 10, 10)]
        runs = pd.DataFrame({"instance": list("abcd"), "problem": shops, "score": scores})
        return patterns.likeness_to_size(runs.assign(objective="makespan", method="A")).tolist()

    assert likeness([1, 1, 3, 3]) == [2] * 4
    assert likeness([1, 3, 1, 3]) == [-1] * 4


def test_a_tie_is_not_being_ahead():
    histories = [[9, 7, 5, 5], [8, 8, 6, 5]]
    results = [SimpleNamespace(history=np.array(history)[:, None]) for history in histories]
    runs = pd.DataFrame({"objective": "makespan", "instance": "a", "seed": 1, "result": results})
    assert measures.AHEAD.read(runs).tolist() == [50, 25]

"""The study's claims, on real but tiny runs."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from permeda.claims import (
    Claim,
    Evidence,
    Grid,
    Pool,
    beats,
    judge,
    leads,
    part_table,
    variant,
    verdict_table,
)
from permeda.claims.measures import HV, RPD
from permeda.claims.quantities import Quantity
from permeda.errors import InputError
from permeda.study import Study

ROOT = Path(__file__).parents[2]
IDS = [f"C{n:02}" for n in range(1, 52)] + [f"H{n:02}" for n in range(1, 9)]
TINY = {"population": 20, "generations": 3, "seeds": 1, "grids.single.repeats": 1}
TINY |= {f"grids.{grid}.instances": "ta001" for grid in ("claims", "tuned", "follow-up")}
declared = Study(ROOT).module("claims")
measures, patterns = declared.measures, declared.patterns


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setenv("PERMEDA_JOBS", "1")


def tiny(**changes):
    return Evidence(Study(ROOT, changes=TINY | changes))


def judged(evidence, check):
    return judge(Claim("X1", "", "", [check]), evidence)


def test_every_claim_and_hypothesis_is_declared_once():
    assert [claim.id for claim in declared.CLAIMS] == IDS


def test_evidence_is_in_chapters_of_the_book():
    contents = (ROOT / "book/_toc.yml").read_text("utf-8")
    assert all(f"file: {page}\n" in contents for claim in declared.CLAIMS for page in claim.chapters.split())


def test_on_one_small_shop_no_claim_is_decided_and_those_on_larger_ones_are_untested():
    evidence = tiny()
    judgements = [judge(claim, evidence) for claim in declared.CLAIMS]
    table = verdict_table(judgements).set_index("id")
    assert {*table["verdict"], *table["verdict_defaults"]} == {"undecided", "untested"}
    assert list(table.loc["C40", ["verdict", "note"]]) == [
        "untested",
        "the grid 'claims' has no shop of 20 machines",
    ]
    twice = set(part_table(judgements).query("reading == 'defaults'")["id"])
    assert {"C04", "C35"} <= twice
    assert not {"C02", "C03", "C23", "C38"} & twice
    # A label stands for one method, though a tuned one has settings for each objective.
    # Tracking records a search without changing it.
    runs = evidence.runs()
    tuned_for = runs["objective"].where(runs["method"].str.endswith(", tuned"), "")
    searches = runs["method_settings"].map(
        lambda text: str(sorted((json.loads(text) | {"track": 0}).items()))
    )
    assert searches.groupby([runs["method"], tuned_for]).nunique().max() == 1


def test_a_changed_field_and_settings_reach_a_claim():
    evidence = tiny(methods=["NB-COIN", "Random"], settings={"learning_rate": 0.2})
    pool = Pool("claims", "main", ["makespan"])
    assert list(judged(evidence, leads("nb-coin", pool, RPD)).tests["b"]) == ["Random"]
    assert '"learning_rate": 0.2' in evidence.runs()["method_settings"][0]
    absent = judged(evidence, leads("RK-EDA", pool, RPD))
    assert (absent.verdict, absent.studied.deciding.note) == (
        "untested",
        "RK-EDA is not among the methods compared",
    )


def test_only_templates_on_several_objectives_run_under_both_readings():
    pool = Pool("claims", ("NB-COIN", variant("NB-COIN/WT", "long", budget=2)), "pair")
    evidence = tiny()
    judged(evidence, beats(*pool.arms, pool, HV))
    runs = evidence.runs()
    carried = runs["method_settings"].str.contains("carried_score")
    assert sorted(zip(runs["method"], runs["generations"], carried, strict=True)) == [
        ("NB-COIN", 3, False),
        ("NB-COIN/WT, long", 6, False),
        ("NB-COIN/WT, long, as studied", 6, True),
    ]


def test_grids_of_your_own_need_no_declaration():
    pool = Pool("mine", ("NB-COIN", "Random"), ("makespan",))
    judgement = judged(Evidence({"mine": Grid("ta001-006", "1")}), beats(*pool.arms, pool, RPD))
    assert (judgement.verdict, judgement.studied.deciding.scope) == ("holds", "ta001-006, 1 seed")


@pytest.mark.parametrize("id", ["X01", "C02"])
def test_the_example_of_an_own_claim_loads_unless_its_id_is_taken(tmp_path, id):
    for folder in "study", "parameters":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    example = declared.own.__doc__.partition("\n")[2]
    (tmp_path / "study/claims/own.py").write_text(example.replace("X01", id), "utf-8")
    if id in IDS:
        with pytest.raises(InputError, match=f"the id {id}"):
            Study(tmp_path).module("claims")
    else:
        loaded = Study(tmp_path).module("claims")
        assert ([claim.id for claim in loaded.OWN], len(loaded.CLAIMS)) == ([id], len(IDS))


def test_choosing_by_context_gains_nothing_by_luck():
    shops = [(f"{machines}#{n}", machines) for machines in (5, 10) for n in range(10)]
    keys = [(*shop, objective, stage) for shop in shops for objective in "xy" for stage in range(4)]
    index = pd.MultiIndex.from_tuples(keys, names=["instance", "machines", "objective", "stage"])
    rng = np.random.default_rng(0)  # Choosing with hindsight among 16 would gain about 0.3.
    noises = [pd.DataFrame(rng.normal(size=(len(keys), 16)), index=index) for _ in range(20)]
    gains = pd.concat(patterns.switching_gain(noise, "stage") for noise in noises)
    assert gains.index.nunique() == len(shops) / 2
    assert abs(gains.mean()) < 0.1


def test_a_shift_counts_only_in_the_way_foreseen_on_other_shops():
    first = pd.DataFrame({"A": [1] * 4, "B": [5] * 4})
    second = pd.DataFrame({"A": [2, 4, 2, 0], "B": [4, 2, 4, 6]}, index=list("abcd"))
    assert patterns.foreseen_shift(first, second).to_dict() == {"b": 3, "d": -1}


def test_hidden_flow_time_is_the_widest_range_at_one_makespan():
    values = np.array([[9, 500], [10, 100], [10, 110], [11, 100], [11, 130]])
    shop = SimpleNamespace(evaluate=lambda orders: values[orders[:, 0]])
    finals = {"ties": (0, 1, 2, 3, 4), "no ties": (0, 0, 1, 4)}
    runs = pd.DataFrame(
        {"instance": name, "problem": shop, "result": SimpleNamespace(orders=np.array([[order]]))}
        for name, orders in finals.items()
        for order in orders
    )
    assert patterns.hidden_flow_time(runs).to_dict() == {"ties": 30, "no ties": 0}


@pytest.mark.parametrize(("margin", "verdict"), [(0.1, "fails"), (1, "holds")])
@pytest.mark.parametrize("check", [declared.checks.Level, declared.checks.NoMore])
def test_no_difference_is_bounded_by_the_margin_in_force(check, margin, verdict):
    gaps = Quantity(lambda _: pd.Series(np.linspace(0.4, 0.6, 10)), "rpd", (Pool("claims", "main"),))
    assert judged(tiny(**{"margins.rpd": margin}), check("", gaps)).verdict == verdict


def test_a_tie_is_not_being_ahead():
    histories = [[9, 7, 5, 5], [8, 8, 6, 5]]
    results = [SimpleNamespace(history=np.array(history)[:, None]) for history in histories]
    runs = pd.DataFrame({"objective": "makespan", "instance": "a", "seed": 1, "result": results})
    assert measures.AHEAD.read(runs).tolist() == [50, 25]

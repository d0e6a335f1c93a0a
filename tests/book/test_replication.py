from pathlib import Path

import pandas as pd
import pytest

from permeda.analysis import study
from permeda.ranges import expand_instances, parse_seeds
from permeda.study import Study

ROOT = Path(__file__).resolve().parents[2]
KEY = ["table", "objective", "instance", "algorithm", "metric"]

# The field, grid and objectives of study.yml on which its chapter makes each table.
DECLARED = {
    "scalar-ten-seeds": ("main", "ten-seeds", "scalar"),
    "scalar-ta001-010": ("main", "strata", "scalar"),
    "scalar-ta011-020": ("main", "strata", "scalar"),
    "scalar-ta021-030": ("main", "strata", "scalar"),
    "scalar-ta001-030": ("main", "strata", "scalar"),
    "pareto-ten-seeds": ("main", "ten-seeds", "pareto"),
    "ta022-case": ("case", "case", "pair"),
    "rose-strata": ("main", "strata", "scalar"),
    "rose-variants": ("wide", "large", "scalar"),
    "rose-pareto": ("wide", "large", "pareto"),
    "care-experts": ("experts", "pilot", "scalar"),
    "care-experts-summary": ("experts", "pilot", "scalar"),
    "care-allocation": ("cares", "pilot", "scalar"),
    "pilot-field": ("with-care", "pilot", "scalar"),
    "pilot-robustness": ("with-care", "pilot", "scalar"),
    "ex-pilot": ("ex-pilot", "pilot", "pair"),
    "ex-budget": ("ex-pilot", "pilot", "pair"),
    "ex-ratio": ("ex-ratio", "pilot", "pair"),
    "ex-nhbsa-wo": ("ex-nhbsa-wo", "pilot", "pair"),
    "ex-nhbsa-wt": ("ex-nhbsa-wt", "pilot", "pair"),
    "ex-nb-wt": ("ex-nb-wt", "pilot", "pair"),
}


@pytest.fixture
def declared(monkeypatch):
    monkeypatch.chdir(ROOT)
    return Study.find()


def test_the_protocols_cover_every_reported_table(declared):
    assert set(study.reported()["table"]) == set(declared.module("tables").PROTOCOLS) == set(DECLARED)


@pytest.mark.parametrize("table", DECLARED)
def test_every_reported_row_has_a_recomputed_counterpart(declared, table):
    path = ROOT / "outputs" / "study" / "tables" / f"{table}.csv"
    ours = pd.read_csv(path, keep_default_na=False, na_values={"value": ""}).dropna(subset="value")
    rows = study.reported(table).merge(ours, how="left", on=KEY, suffixes=("_reported", ""), validate="1:1")
    assert len(rows) > 0
    assert rows.loc[rows["value"].isna(), KEY].to_numpy().tolist() == []


@pytest.mark.parametrize("table", DECLARED)
def test_the_declaration_follows_the_protocol(declared, table):
    field, grid, objectives = DECLARED[table]
    plan, grid = study.protocol(table), declared.grid(grid)
    if plan.machines:
        grid = grid.on(plan.machines)
    assert sorted(declared.names(field)) == sorted(plan.methods)
    assert [shop.name for shop in grid.problems] == expand_instances(plan.instances)
    assert parse_seeds(grid.seeds) == parse_seeds(plan.seeds)
    assert tuple(declared.objectives(objectives)) == plan.objectives
    assert declared.population == plan.population
    budgets = (1, 2) if table.startswith("ex-") else (1,)
    assert set(plan.generations) <= {declared.generations * budget for budget in budgets}


def test_the_declaration_holds_the_settings_that_were_fitted(declared):
    changed = {method.name: method.overrides for method in declared.field("main", as_studied=True)}
    carried = {"pareto_survival": "carried_score"}
    assert {name: settings for name, settings in changed.items() if settings} == {
        **dict.fromkeys(["EHBSA/WT", "NHBSA/WT", "ROSE/WT"], carried),
        **dict.fromkeys(["COIN/WT", "NB-COIN/WT"], carried | {"archive_from": "survivors"}),
    }


def test_a_fair_test_table_ranks_the_methods_as_the_study_does(declared):
    """No setting was fitted on these instances. The study's first two seeds stand for its five."""
    plan = study.protocol("scalar-ta011-020")
    runs = declared.runs("main", plan.instances, "scalar", seeds=parse_seeds(plan.seeds)[:2])
    correlations = study.replicate("scalar-ta011-020", runs).agreement.set_index("objective")["correlation"]
    assert set(correlations.index) == set(plan.objectives)
    assert (correlations >= 0.85).all(), correlations

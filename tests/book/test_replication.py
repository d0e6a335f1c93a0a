from functools import cache
from pathlib import Path

import pandas as pd
import pytest
import yaml

import permeda
from permeda.analysis import study
from permeda.ranges import expand_instances, parse_seeds

ROOT = Path(__file__).resolve().parents[2]
KEY = ["table", "objective", "instance", "algorithm", "metric"]


@cache
def preset(chapter):
    return yaml.safe_load((ROOT / "parameters" / f"{chapter}.yml").read_text())["study"]


def grids():
    """Each table's chapter, and the methods, instances and seeds that its study preset gives the table."""
    scalar, pareto, rose, care, ex = map(preset, ["scalar", "pareto", "rose", "care", "ex-coin"])
    wide = list(dict.fromkeys([*rose["methods"], *permeda.ROSES]))
    strata = {f"scalar-{group}": group for group in scalar["strata_instances"]}
    strata["scalar-ta001-030"] = scalar["strata_instances"]
    care_methods = {
        "care-experts": study.protocol("care-experts").methods,
        "care-experts-summary": study.protocol("care-experts").methods,
        "care-allocation": ["CARE/WO", "CARE/WT"],
        "pilot-field": [*care["methods"], "CARE/WT"],
        "pilot-robustness": [*care["methods"], "CARE/WT"],
    }
    ex_methods = ex["table_methods"] | {"ex-budget": ex["table_methods"]["ex-pilot"]}
    return {
        "scalar-ten-seeds": (scalar, scalar["methods"], scalar["instances"], scalar["seeds"]),
        **{id: (scalar, scalar["methods"], group, scalar["strata_seeds"]) for id, group in strata.items()},
        "pareto-ten-seeds": (pareto, pareto["methods"], pareto["instances"], pareto["seeds"]),
        "ta022-case": (pareto, pareto["case_methods"], pareto["case_instances"], pareto["case_seeds"]),
        "rose-strata": (rose, rose["methods"], rose["strata_instances"], rose["seeds"]),
        "rose-variants": (rose, wide, rose["instances"], rose["seeds"]),
        "rose-pareto": (rose, wide, rose["instances"], rose["seeds"]),
        **{id: (care, names, care["instances"], care["pilot_seeds"]) for id, names in care_methods.items()},
        **{id: (ex, names, ex["instances"], ex["pilot_seeds"]) for id, names in ex_methods.items()},
    }


@pytest.mark.parametrize("table", study.PROTOCOLS)
def test_every_reported_row_has_a_recomputed_counterpart(table):
    path = ROOT / "outputs" / "study" / "tables" / f"{table}.csv"
    ours = pd.read_csv(path, keep_default_na=False, na_values={"value": ""}).dropna(subset="value")
    rows = study.reported(table).merge(ours, how="left", on=KEY, suffixes=("_reported", ""), validate="1:1")
    assert len(rows) > 0
    assert rows.loc[rows["value"].isna(), KEY].to_numpy().tolist() == []


def test_the_protocols_cover_every_reported_table():
    assert set(study.reported()["table"]) == set(study.PROTOCOLS) == set(grids())


@pytest.mark.parametrize("table", study.PROTOCOLS)
def test_the_study_preset_follows_the_protocol(table):
    plan, (values, methods, instances, seeds) = study.protocol(table), grids()[table]
    assert sorted(methods) == sorted(plan.methods)
    assert expand_instances(instances) == expand_instances(plan.instances)
    assert parse_seeds(seeds) == parse_seeds(plan.seeds)
    assert (values["population"], values["settings"]) == (plan.population, {})
    assert set(plan.generations) <= {values["generations"] * k for k in ((1, 2) if "ex-" in table else (1,))}
    if "+" in plan.objectives[0]:
        read = study.with_survival(methods, values["template_survival"], values["survivor_archives"])
        assert [method.overrides for method in read] == [study.reading(name) for name in methods]
    if len(plan.objectives) > 1:
        assert (
            tuple(values["objective_sets" if "+" in plan.objectives[0] else "objectives"]) == plan.objectives
        )

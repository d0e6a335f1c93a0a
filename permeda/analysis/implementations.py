"""Imported runs against our implementations of the same methods, on the same instances and objectives."""

from typing import Any

import pandas as pd

from permeda.analysis.comparison import compare, decide, score
from permeda.analysis.imported import BUDGET, RUN
from permeda.errors import InputError
from permeda.problems.taillard import catalogue, taillard
from permeda.study import Study

CASE = ["method", "objective", *BUDGET]
VERDICTS = {"better": "differ", "worse": "differ"}


def rerun(study: Study, imported: pd.DataFrame, seeds: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The imported runs and ours, told apart by `source`; and what we could not run, with the `reason`."""
    shops = {shop.name: shop for grid in study.values["grids"] for shop in study.grid(grid).problems}
    shops |= {name: taillard(name) for name in imported["instance"].unique() if name in catalogue()}
    known = imported["instance"].isin(shops)
    lacking = [(name, "No grid of the study has this instance.") for name in imported["instance"][~known]]
    parts = []
    for (name, objective, population, generations), theirs in imported[known].groupby(CASE, sort=False):
        instances = [shops[instance] for instance in theirs["instance"].unique()]
        try:
            if theirs.duplicated(RUN).any():
                raise InputError("Its runs have several settings. Give each variant its own name.")
            ours = study.runs([name], instances, [objective], seeds, population, generations, as_studied=True)
        except InputError as error:
            lacking.append((name, str(error)))
        else:
            parts += [theirs.assign(source="imported"), ours.assign(source="ours", method=name)]
    runs = pd.concat(parts, ignore_index=True) if parts else imported.iloc[:0].assign(source="")
    return runs, pd.DataFrame(lacking, columns=["name", "reason"]).drop_duplicates(ignore_index=True)


def differences(runs: pd.DataFrame) -> pd.DataFrame:
    """`compare` of imported less ours, for each method and objective of `rerun`, as one family.

    Adds the two mean scores, `imported` and `ours`, and a `verdict`: differ, level or undecided.
    """
    budget = runs["population"].astype(str) + " x " + runs["generations"].astype(str)
    varies = budget.groupby(runs["method"]).transform("nunique") > 1
    label = runs["method"].mask(varies, runs["method"] + " (" + budget + ")")
    scores = score(runs.assign(label=label, method=label + ", " + runs["source"]))
    parts = []
    for (name, _), pair in scores.groupby(["label", "objective"], sort=False):
        test = compare(pair.assign(method=pair["source"]), pairs={str(name): ("imported", "ours")})
        means = pair.groupby(["source", "instance"])[test["metric"].item()].mean().groupby("source").mean()
        parts.append(test.assign(imported=means["imported"], ours=means["ours"]))
    tests = decide(pd.concat(parts))
    return tests.assign(verdict=tests["outcome"].replace(VERDICTS))

import json
from itertools import product

import numpy as np
import pandas as pd
import pytest

from permeda.analysis import study
from permeda.ranges import expand_instances
from permeda.result import Result
from permeda.study import Study


def run_row(method, values, instance="a", objective="makespan", seed=1, history=None, **columns):
    values = np.atleast_2d(np.asarray(values, dtype=float))
    history = values[:1] if history is None else np.asarray(history, dtype=float)[:, None]
    share = {"share": np.array([[0.2, 0.5, 0.3], [0.1, 0.7, 0.2]])}
    result = Result(
        tuple(objective.split("+")), np.zeros((len(values), 1), int), values, history, 1, 0.5,
        np.zeros(len(values), int), ("EHBSA", "NHBSA", "ROSE"), share,
    )  # fmt: skip
    return {
        "method": method, "method_settings": "{}", "instance": instance, "objective": objective, "seed": seed,
        "population": 100, "generations": 400, "value": np.nan if "+" in objective else values[0, 0],
        "best_known": np.nan, "seconds": 0.5, "result": result,
    } | columns  # fmt: skip


@pytest.fixture
def row():
    """One made-up run with the given archive."""
    return run_row


@pytest.fixture
def grid():
    """Made-up runs that follow a reported table's protocol."""

    def make(table, seeds=(1,)):
        plan, rng, rows = study.protocol(table), np.random.default_rng(0), []
        declared = Study.find()
        cells = product(
            plan.methods, expand_instances(plan.instances), plan.objectives, plan.generations, seeds
        )
        for method, instance, objective, generations, seed in cells:
            size = objective.count("+") + 1
            values = rng.integers(100, 120) + (50 * rng.dirichlet(np.ones(size), 3) if size > 1 else 0)
            settings = json.dumps(declared.reading(method) if size > 1 else {})
            rows.append(
                run_row(
                    method,
                    values,
                    instance,
                    objective,
                    seed,
                    generations=generations,
                    method_settings=settings,
                    machines=5 * 2 ** ((int(instance[2:]) - 1) // 10),
                )
            )
        return pd.DataFrame(rows)

    return make

"""An ablation in one call: run methods with some settings changed, and compare each with its baseline."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from permeda.analysis import ablation
from permeda.analysis.comparison import compare, score
from permeda.report.chapter import Chapter


def ablate(
    chapter: Chapter, methods: Any, changes: Mapping[str, Mapping[str, Any]], grid: Any, objectives: Any
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The scores of the declared `methods` and their variants, and each variant against its method.

    `changes` maps the name of an arm to its settings. The comparison gives that name in its column `arm`.
    """
    everyone, pairs = ablation.arms(chapter.study.field(methods), changes)
    scores = score(chapter.runs(everyone, grid, objectives))
    tests = compare(scores, pairs=pairs)
    return scores, tests.assign(arm=tests["a"].map({each.name: each.arm for each in everyone}))

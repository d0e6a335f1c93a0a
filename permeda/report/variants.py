"""An ablation in one call: run methods with some settings changed, and compare each with its baseline."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from permeda.analysis import ablation
from permeda.analysis.comparison import compare, score
from permeda.analysis.metrics import describe
from permeda.report.ablation import sentence, unit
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


def measured(tests: pd.DataFrame, subject: str) -> str:
    """`sentence`, then the range of the differences, decided or not: for a finding quoted elsewhere."""
    ranges = []
    for metric, rows in tests.groupby("metric", sort=False):
        ends = dict.fromkeys(f"{end:+.3f}" for end in rows["difference"].agg(["min", "max"]))
        ranges.append(f"{' to '.join(ends)} ({unit(str(metric))}; {describe(str(metric)).better} is better)")
    return f"{sentence(tests, subject)} The measured difference is {' and '.join(ranges)}."

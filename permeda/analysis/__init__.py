"""Runs in, tidy DataFrames out: score each run, then summarise, compare or draw the scores."""

from permeda.analysis.comparison import compare, pairwise, score
from permeda.analysis.curves import curves, traces
from permeda.analysis.fronts import attainment, attainment_difference, union_fronts
from permeda.analysis.imported import read_runs
from permeda.analysis.metrics import define_metric
from permeda.analysis.pareto import block_scores, pareto_scores, union_scores
from permeda.analysis.scalar import scalar_scores
from permeda.analysis.selection import select, span
from permeda.analysis.statistics import bootstrap, friedman, per_instance, performance_profile
from permeda.analysis.summary import leaders, standings, summarise, within_range

__all__ = [
    "attainment", "attainment_difference", "block_scores", "bootstrap", "compare", "curves", "define_metric",
    "friedman", "leaders", "pairwise", "pareto_scores", "per_instance", "performance_profile", "read_runs",
    "scalar_scores", "score", "select", "span", "standings", "summarise", "traces", "union_fronts",
    "union_scores", "within_range",
]  # fmt: skip

"""Figures. Each plot draws on `ax`, or on a new figure, and returns the axes."""

from permeda.report.plots.canvas import legend, subplots
from permeda.report.plots.comparisons import (
    against_reported,
    critical_difference,
    forest,
    performance_profile,
)
from permeda.report.plots.curves import convergence, heatmap
from permeda.report.plots.fronts import attainment, attainment_difference, front, fronts
from permeda.report.plots.gantt import gantt
from permeda.report.plots.losses import losses
from permeda.report.plots.panels import panels
from permeda.report.plots.rankings import ranking
from permeda.report.plots.style import EDGE, PALETTE, POSITION, TEMPLATE, line, style

__all__ = [
    "EDGE", "PALETTE", "POSITION", "TEMPLATE", "against_reported", "attainment", "attainment_difference",
    "convergence", "critical_difference", "forest", "front", "fronts", "gantt", "heatmap", "legend", "line",
    "losses", "panels", "performance_profile", "ranking", "style", "subplots",
]  # fmt: skip

"""The frame of `analysis.compare`, as a table for a page."""

import pandas as pd

from permeda.analysis.metrics import describe
from permeda.report import prose
from permeda.report.cells import Markup

STYLES = {"better": "verdict-holds", "worse": "verdict-fails", "level": "", "undecided": "verdict-undecided"}
UNITS = {"rpd": "RPD points", "excess": "time units", "hv": "hypervolume", "igd_plus": "IGD+"}
FORMATS = {"change": "+.3f", "margin": "g"}


def is_comparison(frame: pd.DataFrame) -> bool:
    return {"objective", "metric", "label", "difference", "low", "high", "margin", "outcome"} <= set(frame)


def table(tests: pd.DataFrame) -> pd.DataFrame:
    frame = pd.DataFrame(
        {
            "objective": tests["objective"].str.replace("flow_time+idle_time", "flow+idle"),  # to fit
            "arm": tests["label"],
            "change": tests["difference"],
            "interval": list(map(_interval, tests["low"], tests["high"])),
            "margin": tests["margin"],
            "outcome": [Markup(outcome, STYLES[outcome]) for outcome in tests["outcome"]],
        }
    ).reset_index(drop=True)
    if tests.groupby("objective")["metric"].nunique().max() > 1:
        frame.insert(1, "measure", tests["metric"].map(unit).to_numpy())
    if "measure" in frame and tests["label"].nunique() == 1:
        frame = frame.drop(columns="arm")
    return frame if tests["objective"].nunique() > 1 else frame.drop(columns="objective")


def confidence(tests: pd.DataFrame) -> str:
    instances = prose.count(tests["instances"].max(), "instance")
    return f"The intervals, over {instances}, hold together with {1 - tests['alpha'].max():.0%} confidence."


def key(tests: pd.DataFrame) -> str:
    """The end of the table's caption."""
    units = prose.names(dict.fromkeys(map(unit, tests["metric"])))
    if tests["objective"].nunique() == 1:
        units += f", on {prose.objective(tests['objective'].iloc[0])}"
    return (
        f" Changes are in {units}. {confidence(tests)} An arm is better or worse if its interval lies beyond "
        "the margin, the smallest difference worth claiming, and level if inside it."
    )


def unit(metric: str) -> str:
    return UNITS.get(metric, describe(metric).title.lower().replace("rpd", "RPD"))


def _interval(low: float, high: float) -> str:
    return "" if pd.isna(low) else f"[{low:+.3f}, {high:+.3f}]"

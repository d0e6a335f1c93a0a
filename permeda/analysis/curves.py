"""Means over runs, generation by generation."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from permeda.analysis.scalar import rpd_scale, scalar_scores
from permeda.analysis.selection import require_balanced
from permeda.errors import InputError, unknown

CURVE_METRICS = ("rpd", "excess", "value")


def curves(runs: pd.DataFrame, metric: str = "rpd") -> pd.DataFrame:
    """The best so far, against each block's final best: `objective, method, metric, generation, value`.

    A curve starts once all its runs have a whole order, which takes NEH some generations.
    """
    if metric not in CURVE_METRICS:
        raise unknown("curve metric", metric, CURVE_METRICS)
    parts = []
    for keys, group in _by_method(scalar_scores(runs)):
        history = np.stack([result.history[:, 0] for result in group["result"]])
        best = (group["value"] - group["excess"]).to_numpy()[:, None]
        if metric != "value":
            history = (history - best) * (100 / rpd_scale(best) if metric == "rpd" else 1)
        curve = _curve(keys | {"metric": metric}, history.mean(axis=0))
        parts.append(curve[np.isfinite(curve["value"])])
    return pd.concat(parts, ignore_index=True)


def traces(runs: pd.DataFrame, name: str) -> pd.DataFrame:
    """The mean of a trace such as `share`: the columns of `curves`, and the `generator` of each curve."""
    parts = []
    for keys, group in _by_method(runs):
        first = group["result"].iloc[0]
        if name not in first.traces:
            raise unknown(f"trace of {keys['method']}", name, first.traces)
        mean = np.mean([result.traces[name] for result in group["result"]], axis=0)
        columns = mean.reshape(len(mean), -1).T
        generators = first.generators[: len(columns)] if len(columns) > 1 else [""]
        for generator, column in zip(generators, columns, strict=True):
            parts.append(_curve(keys | {"generator": generator, "metric": name}, column))
    return pd.concat(parts, ignore_index=True)


def _by_method(runs: pd.DataFrame) -> Iterator[tuple[dict[str, str], pd.DataFrame]]:
    if "result" not in runs or not all(len(result.history) for result in runs["result"]):
        raise InputError(
            "Curves and traces need each run's history, and these runs hold final values only. "
            "Use runs from permeda.experiment."
        )
    require_balanced(runs, ["objective", "method"])
    for (objective, method), group in runs.groupby(["objective", "method"], sort=False):
        yield {"objective": objective, "method": method}, group


def _curve(keys: dict[str, str], values: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(keys | {"generation": np.arange(1, len(values) + 1), "value": values})

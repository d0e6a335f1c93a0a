"""Measures of a population, recorded in each generation on request."""

import numpy as np

from permeda.models.model import Model


def placement_frequencies(orders: np.ndarray) -> np.ndarray:
    """The share of the orders that has each job (column) at each position (row)."""
    count, jobs = orders.shape
    cells = orders + np.arange(jobs) * jobs
    return np.bincount(cells.ravel(), minlength=jobs * jobs).reshape(jobs, jobs) / count


class Tracker:
    """Records three traces.

    `diversity` is the share of positions at which two members differ, on average. `drift` is how far the
    placement frequencies moved since the last generation, from 0 to 1. `entropy` is the models' mean.
    """

    def __init__(self) -> None:
        self._rows: list[tuple[float, float, float]] = []
        self._last: np.ndarray | None = None

    def record(self, orders: np.ndarray, models: list[Model]) -> None:
        count, jobs = orders.shape
        now = placement_frequencies(orders)
        diversity = (1 - (now * now).sum() / jobs) * count / max(1, count - 1)
        drift = 0.0 if self._last is None else np.abs(now - self._last).sum() / (2 * jobs)
        self._rows.append((diversity, drift, sum(model.entropy() for model in models) / len(models)))
        self._last = now

    def traces(self) -> dict[str, np.ndarray]:
        return dict(
            zip(("diversity", "drift", "entropy"), np.array(self._rows, np.float32).T.copy(), strict=True)
        )

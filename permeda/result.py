"""What a run found."""

from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The best order of a run or, on several objectives, every non-dominated order that it kept.

    Attributes:
        objectives: The names of the columns of `values` and `history`.
        orders: (points, jobs), the 0-based jobs by position, or a pymoo problem's own items.
        values: (points, objectives), sorted by the first objective.
        history: (generations, objectives), the best value so far of each objective. It is NaN while NEH
            or iterated greedy has no complete order.
        evaluations: The evaluations spent.
        seconds: The CPU time of the search.
        sources: (points,), the index in `generators` of the generator that found each point.
        generators: The names of the method's generators.
        traces: Further records, each with a row per generation.
    """

    objectives: tuple[str, ...]
    orders: np.ndarray
    values: np.ndarray
    history: np.ndarray
    evaluations: int
    seconds: float
    sources: np.ndarray
    generators: tuple[str, ...]
    traces: dict[str, np.ndarray] = field(default_factory=dict)

    def __repr__(self) -> str:
        best = ", ".join(
            f"{name} {value:.12g}"
            for name, value in zip(self.objectives, self.values.min(axis=0), strict=True)
        )
        points = f"{len(self.values)} non-dominated orders, best " if len(self.objectives) > 1 else ""
        return f"<Result: {points}{best} after {self.evaluations:,} evaluations>"

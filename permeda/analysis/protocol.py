"""What a study ran for one of its printed tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pandas as pd

from permeda.ranges import expand_instances, parse_seeds


@dataclass(frozen=True)
class Protocol:
    """A table's grid, the function that computes it from runs, and the metric by which agreement is judged.

    Attributes:
        machines: The number of machines, if the table is one stratum of a larger grid.
        spelling: The table's own names for metrics.
    """

    compute: Callable[[pd.DataFrame], pd.DataFrame]
    metric: str
    methods: tuple[str, ...]
    objectives: tuple[str, ...]
    instances: str
    seeds: str
    generations: tuple[int, ...] = (400,)
    population: int = 100
    machines: int | None = None
    spelling: dict[str, str] = field(default_factory=dict)

    @property
    def is_pilot(self) -> bool:
        """Whether the study ran it on one seed."""
        return len(parse_seeds(self.seeds)) == 1

    def differences(self, runs: pd.DataFrame) -> list[str]:
        """What, seeds and settings aside, sets these runs apart from the study's."""
        grid: dict[str, Sequence[object]] = {
            "method": self.methods,
            "instance": expand_instances(self.instances),
            "objective": self.objectives,
            "population": [self.population],
            "generations": self.generations,
        }
        found = [
            {"population": "population", "generations": "generations"}.get(column, f"{column}s")
            for column, values in grid.items()
            if set(runs[column].unique()) != set(values)
        ]
        cells = len(self.methods) * len(grid["instance"]) * len(self.objectives) * len(self.generations)
        if not found and len(runs) != cells * runs["seed"].nunique():
            found.append("number of runs")
        return found

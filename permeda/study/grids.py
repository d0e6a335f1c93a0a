"""A grid: the instances and seeds on which methods meet."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from permeda.problems.loading import as_problem
from permeda.problems.problem import Problem
from permeda.ranges import expand_instances


@dataclass(frozen=True)
class Grid:
    """Instances and seeds, as `permeda.experiment` takes them."""

    instances: Any
    seeds: Any

    @cached_property
    def problems(self) -> list[Problem]:
        return [as_problem(source) for source in expand_instances(self.instances)]

    def on(self, machines: int) -> "Grid":
        """The stratum with so many machines. It may be empty."""
        shops = [shop for shop in self.problems if getattr(shop, "machines", None) == machines]
        return replace(self, instances=shops)

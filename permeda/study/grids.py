"""A grid: the instances and seeds on which methods meet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from permeda.errors import InputError
from permeda.problems.loading import as_problem
from permeda.problems.problem import Problem
from permeda.ranges import expand_instances, parse_seeds
from permeda.settings import whole_number

# Seed s draws the numbers from s * BLOCK + 1 on. No seed draws those above MOST_DRAWN in its block.
BLOCK, MOST_DRAWN = 10_000, 5_000


@dataclass(frozen=True)
class Grid:
    """Instances and seeds, as `permeda.experiment` takes them. `earlier` are its smaller first stages."""

    instances: Any
    seeds: Any
    earlier: tuple["Grid", ...] = ()

    @property
    def stages(self) -> list["Grid"]:
        """The planned samples, each holding the one before. The last is the whole grid."""
        return [*self.earlier, self]

    @cached_property
    def problems(self) -> list[Problem]:
        return [as_problem(source) for source in expand_instances(self.instances)]

    def on(self, machines: int) -> "Grid":
        """The stratum with so many machines. It may be empty."""
        shops = [shop for shop in self.problems if getattr(shop, "machines", None) == machines]
        return Grid(shops, self.seeds)


def declared_grid(name: str, entry: Any, locate: Callable[[Any], Any]) -> Grid:
    """The grid that an entry of study.yml describes.

    With `sizes`, the first seed draws so many `shops` of each, and is the one seed of their runs. With
    `repeats`, it draws so many seeds for the instances. A list of counts plans stages.
    """
    keys = set(entry) if isinstance(entry, Mapping) else set()
    if keys - {"instances"} == {"sizes", "shops", "seeds"}:
        seeds = parse_seeds(entry["seeds"])
        if "instances" in keys:  # as `--set instances=` leaves it
            return Grid(locate(entry["instances"]), seeds)
        sizes = entry["sizes"] if isinstance(entry["sizes"], list) else [entry["sizes"]]
        stages = [
            Grid([f"{size}#{number}" for size in sizes for number in numbers], seeds[:1])
            for numbers in _drawn(seeds[0], entry["shops"], f"The shops of '{name}'")
        ]
    elif keys == {"instances", "repeats", "seeds"}:
        drawn = _drawn(parse_seeds(entry["seeds"])[0], entry["repeats"], f"The repeats of '{name}'")
        stages = [Grid(locate(entry["instances"]), list(numbers)) for numbers in drawn]
    elif keys == {"instances", "seeds"}:
        stages = [Grid(locate(entry["instances"]), parse_seeds(entry["seeds"]))]
    else:
        raise InputError(
            f"The grid '{name}' must give `seeds`, with `instances` or with `sizes` and `shops`."
        )
    return replace(stages[-1], earlier=tuple(stages[:-1]))


def _drawn(seed: int, counts: Any, what: str) -> list[range]:
    counts = [
        whole_number(what, each, 1, MOST_DRAWN) for each in (counts if isinstance(counts, list) else [counts])
    ]
    if not counts or counts != sorted(set(counts)):
        raise InputError(f"{what} must rise from stage to stage.")
    return [range(seed * BLOCK + 1, seed * BLOCK + 1 + count) for count in counts]

"""Which runs a claim is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Arm:
    """A method with some settings changed, or a multiple of its pool's budget. `note` tells it apart."""

    name: str
    note: str = ""
    settings: tuple[tuple[str, Any], ...] = ()
    budget: int = 1

    @property
    def label(self) -> str:
        return f"{self.name}, {self.note}" if self.note else self.name


def variant(name: str, note: str = "", budget: int = 1, **settings: Any) -> Arm:
    """The method with these settings and `budget` times the generations. Without a note, they label it."""
    changes = settings if budget == 1 else {**settings, "budget": budget}
    note = note or " ".join(f"{key}={value}" for key, value in changes.items())
    return Arm(name, note, tuple(settings.items()), budget)


def as_arm(arm: str | Arm) -> Arm:
    return Arm(arm) if isinstance(arm, str) else arm


@dataclass(frozen=True)
class Pool:
    """Methods that are scored together.

    Attributes:
        grid: The name of a grid.
        arms: The name of a field, or a list of fields, methods and variants.
        objectives: The name of a set of objectives, or a list of objectives.
        budget: A multiple of the usual generations.
        machines: Keeps only the grid's shops with this many machines.
        instance: Keeps only this instance of the grid, whose seeds are then the sample.
        tuned: Runs each arm with the settings that `permeda tune` found for its label.
    """

    grid: str
    arms: str | Sequence[str | Arm]
    objectives: str | Sequence[str] = "scalar"
    budget: int = 1
    machines: int | None = None
    instance: str | None = None
    tuned: bool = False

    def __post_init__(self) -> None:
        # A pool is the key of its runs, so its lists become tuples.
        object.__setattr__(self, "arms", (self.arms,) if isinstance(self.arms, str) else tuple(self.arms))
        if not isinstance(self.objectives, str):
            object.__setattr__(self, "objectives", tuple(self.objectives))

    def on(self, *objectives: str) -> "Pool":
        return replace(self, objectives=objectives)

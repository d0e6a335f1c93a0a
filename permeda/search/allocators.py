"""Which models fill a population, and how many places each gets."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import kernel
from permeda.models.model import Model
from permeda.search.search import Task
from permeda.settings import Settings, choice, proportions


class Role(NamedTuple):
    """A model's part in a run."""

    name: str
    model: Model
    objective: int | None = None
    """The one objective by which it ranks and survives, or None for all of them."""
    gated: bool = False
    """Whether it learns only from offspring that enter the archive."""


class Generation(NamedTuple):
    """Evaluated offspring, and the population that they are about to meet."""

    children: np.ndarray
    child_values: np.ndarray
    parents: np.ndarray
    parent_values: np.ndarray


@dataclass
class Allocator(Settings):
    """Gives each role a contiguous block of the population. Each run works on a copy of its own."""

    def roles(self, task: Task) -> list[Role]:
        raise NotImplementedError

    def first_quotas(self, task: Task, population: int) -> tuple[int, ...]:
        return (population,)

    def next_quotas(self, quotas: tuple[int, ...], generation: Generation) -> tuple[int, ...]:
        return quotas

    def traces(self) -> dict[str, np.ndarray]:
        return {}


@dataclass
class Single(Allocator):
    """One model fills the population."""

    model: Model

    def roles(self, task: Task) -> list[Role]:
        return [Role("model", self.model)]


@dataclass
class Specialists(Allocator):
    """EX-COIN: a copy of the model for each objective and one for all together, by a fixed quota.

    Args:
        quota: The parts of the population, in the order of the objectives and then the Pareto learner.
        gated: Whether a specialist learns only when offspring enter the archive. The entrants then stand
            in for the better half of what it sees.
    """

    model: Model
    quota: tuple[float, ...] = proportions((34, 33, 33))
    gated: bool = choice(False, True)

    def roles(self, task: Task) -> list[Role]:
        if len(self.quota) != len(task.objectives) + 1:
            raise InputError(
                f"A quota of {len(self.quota)} parts needs {len(self.quota) - 1} objectives, not "
                f"{len(task.objectives)}: a part for each objective, and one for all together."
            )
        specialists = [
            Role(name, self.model, index, self.gated) for index, name in enumerate(task.objectives)
        ]
        return [*specialists, Role("pareto", self.model)]

    def first_quotas(self, task: Task, population: int) -> tuple[int, ...]:
        return tuple(apportion(np.array(self.quota), population, 0).tolist())


@dataclass
class Alternating(Allocator):
    """Dual-SNE: a copy of the model for each objective, and they take turns to fill the whole population."""

    model: Model

    def roles(self, task: Task) -> list[Role]:
        return [Role(name, self.model, index) for index, name in enumerate(task.objectives)]

    def first_quotas(self, task: Task, population: int) -> tuple[int, ...]:
        return (population,) + (0,) * (len(task.objectives) - 1)

    def next_quotas(self, quotas: tuple[int, ...], generation: Generation) -> tuple[int, ...]:
        return quotas[-1:] + quotas[:-1]


@kernel
def apportion(weights: np.ndarray, places: int, least: int) -> np.ndarray:
    """Whole numbers in proportion to the weights, by largest remainder, that sum to `places`."""
    exact = weights * (places / weights.sum())
    quotas = np.maximum(exact.astype(np.int64), least)
    while quotas.sum() < places:
        quotas[(exact - quotas).argmax()] += 1
    while quotas.sum() > places:
        quotas[quotas.argmax()] -= 1
    return quotas

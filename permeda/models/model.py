"""What the generation loop asks of a model."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from permeda.kernels.random import new_stream
from permeda.settings import Settings

HOLE = -1


@dataclass
class Model(Settings):
    """A distribution over orders, learned from ranked ones. Subclass it, and write `learn` and `sample`.

    Dataclass fields are its settings. Each run works on a copy of its own, which has `jobs`,
    `generations` and the run's random generator `rng` by the time `start` is called.
    """

    fills_templates: ClassVar[bool] = True
    if TYPE_CHECKING:
        jobs = generations = 0
        rng = np.random.default_rng()

    def check(self, jobs: int) -> None:
        """Refuse a size that the model cannot handle, before anything is allocated."""

    def prepare(self, jobs: int, generations: int, rng: np.random.Generator) -> None:
        self.jobs, self.generations, self.rng = jobs, generations, rng
        self._stream = new_stream(rng)
        self.start()

    def start(self) -> None:
        """Set up the state of a run."""

    def learn(self, ranked: np.ndarray) -> None:
        """Learn from a (k, jobs) array of orders, the best first. It is called before the first `sample`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method learn(self, ranked).")

    def sample(self, templates: np.ndarray) -> np.ndarray:
        """Return a (k, jobs) array of orders: the templates with a free job in each hole, marked -1.

        A method without templates passes rows that are all holes.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a method sample(self, templates).")

    def entropy(self) -> float:
        """How undecided the model is, from 0 to 1, or NaN if it cannot say."""
        return np.nan


@cache
def selected(share: float, size: int) -> int:
    """How many of `size` individuals a share stands for: none for a share of 0, else at least two."""
    return min(size, max(2, round(share * size))) if share else 0

"""What every plain sampler needs."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from permeda.models.model import HOLE

Order = list[int]


def holes(order: Order) -> list[int]:
    return [position for position, job in enumerate(order) if job == HOLE]


def unused(order: Order) -> list[int]:
    return [job for job in range(len(order)) if job not in order]


def roulette(options: Sequence[int], weights: np.ndarray, rng: Generator) -> int:
    return rng.choice(options, p=weights / weights.sum())

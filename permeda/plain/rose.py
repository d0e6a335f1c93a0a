"""ROSE's sampler and its three relations.

`places[k, j]` is the position of job j in the k-th of the best orders: `np.argsort(best)`. A window lists
(job, position) for the jobs placed last. A relation weighs each of the `free` positions for one job.
"""

from collections.abc import Callable
from statistics import NormalDist

import numpy as np
from numpy.random import Generator

from permeda.models.model import HOLE
from permeda.plain.orders import Order, holes, roulette, unused

Window = list[tuple[int, int]]
Relation = Callable[[np.ndarray, int, Window, np.ndarray, Generator], np.ndarray]


def sample(
    template: Order, places: np.ndarray, relation: Relation, longest: int, a: float, b: float, rng: Generator
) -> Order:
    order = list(template)
    kept = [job for job in order if job != HOLE]
    placed = list(rng.choice(kept, min(longest, len(kept)), replace=False))
    for job in rng.permutation(unused(order)):
        recent = [(other, order.index(other)) for other in placed[-longest:]]
        order[draw_position(places, job, recent, holes(order), relation, longest, a, b, rng)] = job
        placed.append(job)
    return order


def draw_position(
    places: np.ndarray,
    job: int,
    recent: Window,
    free: list[int],
    relation: Relation,
    longest: int,
    a: float,
    b: float,
    rng: Generator,
) -> int:
    counts = np.bincount(places[:, job], minlength=places.shape[1])[free]
    window = recent[-rng.integers(1, longest + 1) :]
    related = relation(places, job, window, np.array(free), rng) if window else 1.0
    return roulette(free, (counts + 1) ** a * related**b, rng)


def by_mean(places: np.ndarray, job: int, window: Window, free: np.ndarray, rng: Generator) -> np.ndarray:
    """ROSE: every job of the window points to a target."""
    references, positions = np.transpose(window)
    distances = places[:, [job]] - places[:, references]
    target = np.mean(positions + distances.mean(axis=0))
    spread = max(1, distances.std(axis=0).mean())
    return np.exp(-abs(free - target) / spread)


def by_range(places: np.ndarray, job: int, window: Window, free: np.ndarray, rng: Generator) -> np.ndarray:
    """SR-ROSE: one job of the window, and a normal distance within the observed range."""
    reference, position = window[rng.integers(len(window))]
    seen = places[:, job] - places[:, reference]
    distance, deviation = seen.mean(), seen.std()
    if deviation > 0:
        normal = NormalDist(distance, deviation)
        distance = normal.inv_cdf(rng.uniform(normal.cdf(seen.min()), normal.cdf(seen.max())))
    return np.exp(-abs(free - (position + distance)) / max(1, deviation))


def by_histogram(
    places: np.ndarray, job: int, window: Window, free: np.ndarray, rng: Generator
) -> np.ndarray:
    """SH-ROSE: one job of the window, and how often each distance from it was seen."""
    reference, position = window[rng.integers(len(window))]
    seen = places[:, job] - places[:, reference]
    return np.array([np.sum(seen == p - position) + 1 for p in free])

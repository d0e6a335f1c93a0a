"""How COIN and the histograms learn a matrix, and the samplers that read one.

`P[i, j]` weighs job j at position i, and `E[a, j]` job j right after job a.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from permeda.models.model import HOLE
from permeda.plain.orders import Order, holes, roulette, unused


def count_positions(orders: list[Order]) -> np.ndarray:
    counts = np.zeros((len(orders[0]), len(orders[0])))
    for order in orders:
        for position, job in enumerate(order):
            counts[position, job] += 1
    return counts


def count_edges(orders: list[Order], closing: bool) -> np.ndarray:
    counts = np.zeros((len(orders[0]), len(orders[0])))
    for order in orders:
        for before, job in pairwise([*order, order[0]] if closing else order):
            counts[before, job] += 1
    return counts


def coin_update(W: np.ndarray, good: np.ndarray, bad: np.ndarray, k: float, floor: float) -> np.ndarray:
    """`good` and `bad` are the counts in the two groups."""
    cells = W > 0  # no job follows itself
    c, D = cells[0].sum(), good - bad
    W = W + k / c * D - k / c**2 * D.sum(axis=1, keepdims=True)
    W = np.maximum(W, floor / c) * cells
    return W / W.sum(axis=1, keepdims=True)


def position_histogram(best: list[Order], bias: float) -> np.ndarray:
    n = len(best[0])
    return count_positions(best) + len(best) * bias / n


def edge_histogram(best: list[Order], bias: float, closing: bool) -> np.ndarray:
    n = len(best[0])
    return count_edges(best, closing) + len(best) * bias / (n - 1) * (1 - np.eye(n))


def draw_job(row: np.ndarray, order: Order, rng: Generator) -> int:
    free = unused(order)
    return roulette(free, row[free], rng)


def by_edges(template: Order, E: np.ndarray, start: np.ndarray, rng: Generator) -> Order:
    """`start` weighs the first job."""
    order = list(template)
    for i in holes(template):
        order[i] = draw_job(E[order[i - 1]] if i > 0 else start, order, rng)
    return order


def by_edges_on_a_cycle(template: Order, E: np.ndarray, rng: Generator) -> Order:
    """The last job, if it was kept, is the first one's neighbour."""
    start = np.ones(len(E)) if template[-1] == HOLE else E[template[-1]]
    return by_edges(template, E, start, rng)


def by_positions(template: Order, P: np.ndarray, visits: Iterable[int], rng: Generator) -> Order:
    """`visits` lists the holes, in the order in which they are filled."""
    order = list(template)
    for i in visits:
        order[i] = draw_job(P[i], order, rng)
    return order


def by_positions_at_random(template: Order, P: np.ndarray, rng: Generator) -> Order:
    return by_positions(template, P, rng.permutation(holes(template)), rng)


def by_draft(n: int, P: np.ndarray, E: np.ndarray, least: int, most: int, rng: Generator) -> Order:
    """Keep from `least` to `most` percent of a draft."""
    draft = by_positions_at_random([HOLE] * n, P, rng)
    return by_edges(keep_part(draft, least, most, rng), E, P[0], rng)


def keep_part(draft: Order, least: int, most: int, rng: Generator) -> Order:
    n = len(draft)
    size = max(1, round(rng.integers(least, most + 1) * n / 100))
    kept = [0, *rng.choice(range(1, n), size - 1, replace=False)]
    return [job if i in kept else HOLE for i, job in enumerate(draft)]


def by_either(template: Order, P: np.ndarray, E: np.ndarray, rng: Generator) -> Order:
    order = list(template)
    for i in holes(template):
        use_edge = i > 0 and rng.integers(2) == 1
        order[i] = draw_job(E[order[i - 1]] if use_edge else P[i], order, rng)
    return order

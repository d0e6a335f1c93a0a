"""The samplers of GM-EDA, RK-EDA and PL-EDA."""

import numpy as np
from numpy.random import Generator

from permeda.plain.orders import Order, roulette


def mallows(consensus: Order, q: np.ndarray, rng: Generator) -> Order:
    left, order = list(consensus), []
    for i in range(len(consensus)):
        order.append(roulette(left, q[i] ** np.arange(len(left)), rng))
        left.remove(order[-1])
    return order


def random_keys(means: np.ndarray, deviations: np.ndarray, rng: Generator) -> Order:
    keys = rng.normal(means, deviations)
    return np.argsort(keys).tolist()


def plackett_luce(worths: np.ndarray, rng: Generator) -> Order:
    left, order = list(range(len(worths))), []
    while left:
        order.append(roulette(left, worths[left], rng))
        left.remove(order[-1])
    return order

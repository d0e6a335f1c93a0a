"""Ranking on several objectives: Pareto depth, then crowding distance."""

import numpy as np

from permeda.kernels.jit import kernel, unsigned
from permeda.kernels.maths import largest
from permeda.kernels.simd import LANES, full, load, maximum, padded, where
from permeda.kernels.sorting import argsort_rows


def scores(values: np.ndarray) -> np.ndarray:
    """A column that ranks the rows, lowest first: the objective itself, or depth + 1/(2 + crowding)."""
    if values.shape[1] == 1:
        return values
    column = np.zeros((len(values), 1))
    _pareto_scores(values, argsort_rows(values.T), column)
    return column


@kernel
def _pareto_scores(values: np.ndarray, ascending: np.ndarray, crowding: np.ndarray) -> None:
    """Add up the crowding distances, then turn them into scores."""
    count, objectives = values.shape
    depths = _depths(values, ascending)
    gaps, lowest, highest = np.empty(count), np.empty(count), np.empty(count)
    for objective in range(objectives):
        # Walk up and then down, each front remembering the last value met. Its two ends get infinity.
        lowest.fill(np.inf)
        highest.fill(-np.inf)
        for place in range(count):
            point = unsigned(ascending[objective, place])
            gaps[point], highest[depths[point]] = -highest[depths[point]], values[point, objective]
        for place in range(count - 1, -1, -1):
            point = unsigned(ascending[objective, place])
            gaps[point] += lowest[depths[point]]
            lowest[depths[point]] = values[point, objective]
        for point in range(count):
            crowding[point, 0] += gaps[point] / max(highest[depths[point]] - lowest[depths[point]], 1e-300)
    for point in range(count):
        crowding[point, 0] = depths[point] + 1 / (2 + crowding[point, 0])


@kernel
def _depths(values: np.ndarray, ascending: np.ndarray) -> np.ndarray:
    """The front of each point, from 0. In lexicographic order, only earlier points can dominate it."""
    count, objectives = values.shape
    ranks, order = _lexicographic(values, ascending)
    depths = np.empty(count, np.uint32)
    front_lows = np.empty(count, np.int32)
    fronts = depth = 0
    next_depths = np.zeros(padded(count), np.int32)
    for place in range(count):
        repeated = place > 0
        for objective in range(objectives):
            repeated &= ranks[objective, place] == ranks[objective, max(0, place - 1)]
        if repeated:
            pass
        elif objectives == 2:
            # The fronts' lowest second ranks rise with depth: bisect for the first above this point's.
            depth, span = 0, fronts
            while span:
                half = span >> 1
                dominated = front_lows[unsigned(depth + half)] <= ranks[1, place]
                depth, span = depth + dominated * (span - half), half
            front_lows[depth], fronts = ranks[1, place], max(fronts, depth + 1)
        else:
            deepest = full(0, np.int32)
            for start in range(0, place, LANES):
                candidates = load(next_depths, start)
                for objective in range(1, objectives):
                    candidates = where(
                        load(ranks, (objective, start)) <= ranks[objective, place], candidates, 0
                    )
                deepest = maximum(deepest, candidates)
            depth = largest(deepest)
            next_depths[place] = depth + 1
        depths[order[place]] = depth
    return depths


@kernel
def _lexicographic(values: np.ndarray, ascending: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The points in lexicographic order, by radix sort: their ranks on each objective, and their indices."""
    count, objectives = values.shape
    ranks = np.empty((objectives, count), np.uint32)
    for objective in range(objectives):
        rank, previous = 0, -np.inf
        for place in range(count):
            point = unsigned(ascending[objective, place])
            rank = place if values[point, objective] > previous else rank
            ranks[objective, point], previous = rank, values[point, objective]
    order, unsorted, ties = np.empty(count, np.uint32), np.empty(count, np.uint32), np.empty(count, np.uint32)
    for place in range(count):
        order[place] = ascending[objectives - 1, place]
    for objective in range(objectives - 2, -1, -1):
        order, unsorted = unsorted, order
        ties.fill(0)
        for point in unsorted:
            order[ranks[objective, point] + ties[ranks[objective, point]]] = point
            ties[ranks[objective, point]] += 1
    ordered = np.zeros((objectives, padded(count)), np.int32)
    for objective in range(objectives):
        for place in range(count):
            ordered[objective, place] = ranks[objective, order[place]]
    return ordered, order

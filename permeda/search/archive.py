"""What a run keeps: every non-dominated point, which on one objective is the best, and its history."""

import numpy as np

from permeda.kernels.jit import inline, lean
from permeda.kernels.simd import LANES, last_true, load, padded

SIZE, EVALUATIONS, STRIDE = range(3)


class Archive:
    """One order for each non-dominated objective vector, the first that was found with it.

    The history has a row for every `stride` evaluations, however many arrive at a time.
    """

    def __init__(self, jobs: int, objectives: int, rows: int, stride: int) -> None:
        self.counters = np.array([0, 0, stride])
        self.history = np.full((rows, objectives), np.inf)
        # A column for each point, so that a candidate meets eight at a time. Unused ones are infinite.
        self.values = np.empty((objectives, 0))
        # A row for each point: its order, and then its source.
        self.members = np.empty((0, jobs + 1), np.int32)
        self.reserve(LANES)

    @property
    def state(self) -> tuple[np.ndarray, ...]:
        """The first arguments of `admit`."""
        return self.counters, self.history, self.values, self.members

    def reserve(self, room: int) -> None:
        extra = padded(len(self.members) + room) - len(self.members)
        self.values = np.hstack([self.values, np.full((len(self.values), extra), np.inf)])
        self.members = np.vstack([self.members, np.zeros((extra, self.members.shape[1]), np.int32)])

    def add(self, orders: np.ndarray, values: np.ndarray, sources: np.ndarray, entered: np.ndarray) -> None:
        """Count all rows as evaluated, and offer those marked in `entered`. The mark stays if they enter."""
        while not admit(
            self.counters, self.history, self.values, self.members, orders, values, sources, entered
        ):
            self.reserve(len(self.members) + len(orders))

    def contents(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The orders, values and sources, sorted by objective."""
        ascending = np.lexsort(self.values[::-1, : self.counters[SIZE]])
        return self.members[ascending, :-1], self.values.T[ascending], self.members[ascending, -1]

    def best_so_far(self, rows: int) -> np.ndarray:
        """NaN until the first complete order, for which NEH needs many evaluations."""
        best = np.minimum.accumulate(self.history[:rows])
        return np.where(np.isinf(best), np.nan, best)


@lean
def admit(
    counters: np.ndarray,
    history: np.ndarray,
    front: np.ndarray,
    members: np.ndarray,
    orders: np.ndarray,
    values: np.ndarray,
    sources: np.ndarray,
    entered: np.ndarray,
) -> bool:
    """`Archive.add`, or nothing and False if there might not be room."""
    count, objectives = values.shape
    size, jobs = counters[SIZE], orders.shape[1]
    if objectives > 1 and size + count > len(members):
        return False
    for candidate in range(count):
        entered[candidate] = entered[candidate] and not _is_covered(front, size, values, candidate)
        if not entered[candidate]:
            continue
        for point in range(size - 1, -1, -1):
            beaten = True
            for objective in range(objectives):
                beaten &= values[candidate, objective] <= front[objective, point]
            if beaten:
                size -= 1
                for objective in range(objectives):
                    front[objective, point] = front[objective, size]
                    front[objective, size] = np.inf
                for column in range(jobs + 1):
                    members[point, column] = members[size, column]
        row = (counters[EVALUATIONS] + candidate) // counters[STRIDE]
        for objective in range(objectives):
            front[objective, size] = values[candidate, objective]
            history[row, objective] = min(history[row, objective], values[candidate, objective])
        for position in range(jobs):
            members[size, position] = orders[candidate, position]
        members[size, jobs] = sources[candidate]
        size += 1
    counters[SIZE] = size
    counters[EVALUATIONS] += count
    return True


@inline
def _is_covered(front: np.ndarray, size: int, values: np.ndarray, candidate: int) -> bool:
    """Whether a point of the front is at least as good on every objective."""
    for start in range(0, size, LANES):
        covers = load(front, (0, start)) <= values[candidate, 0]
        for objective in range(1, len(front)):
            covers &= load(front, (objective, start)) <= values[candidate, objective]
        if last_true(covers) >= 0:
            return True
    return False

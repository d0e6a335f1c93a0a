"""ROSE: where jobs stand, and how far apart each pair stands."""

from dataclasses import dataclass

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import kernel, lean, unsigned
from permeda.kernels.simd import (
    LANES,
    aligned_zeros,
    full,
    load,
    maximum,
    minimum,
    padded,
    square_root,
    store,
)
from permeda.models.model import Model, selected
from permeda.models.placement import DEVIATION, HIGHEST, LOWEST, MEAN, RELATIONS, place
from permeda.settings import choice, number

MAX_HISTOGRAM_JOBS = 250


@dataclass
class Rose(Model):
    """Jobs are placed in random order, each by its distance from the jobs placed just before it.

    Job j draws a free position p with weight (count(j,p) + 1)^a rel(p)^b. The window is the last L placed
    jobs, L uniform on 1..`window`, and d(r,j) = pos(j) - pos(r) is observed in the best orders.

    Args:
        relation: How rel is found. `mean`: exp(-|p - t|/s), with t the window's mean of pos(r) + mean d(r,j)
            and s that of the deviations, at least 1. `range`: the same from one r of the window, with d
            drawn from a normal truncated to the observed range. `histogram`: count(d(r,j) = p - pos(r)) + 1
            for one r, from a table of size n^3.
        position_power, relation_power: a and b. A relation power of 0 switches the relational term off.
    """

    relation: str = choice(*RELATIONS)
    selection_share: float = number(0.1, 0.001, 1, search=(0.03, 1))
    window: int = number(5, 1, 100, search=(1, 10))
    position_power: float = number(0.25, 0, 3, search=(0.1, 3))
    relation_power: float = number(0.75, 0, 3, search=(0.1, 3))

    def check(self, jobs: int) -> None:
        if self.relation == "histogram" and jobs > MAX_HISTOGRAM_JOBS:
            raise InputError(
                f"SH-ROSE's table grows as n^3 and is limited to {MAX_HISTOGRAM_JOBS} jobs, not {jobs}."
            )

    def start(self) -> None:
        jobs, width = self.jobs, padded(self.jobs + 1)
        self._places = np.empty((0, width), np.float32)
        self._position_weights = aligned_zeros((jobs, width), np.float32)
        self._pairs = aligned_zeros((4, jobs, width), np.float32)
        cube = (jobs, jobs, jobs + width) if self.relation == "histogram" else (0, 0, 0)
        self._distance_counts, self._distance_weights = np.zeros(cube, np.int32), np.ones(cube, np.float32)
        self._powers = np.empty((2, 0), np.float32)
        self._plan = (RELATIONS.index(self.relation), self.window, self.relation_power)

    @property
    def distances(self) -> dict[str, np.ndarray]:
        """The mean, deviation, lowest and highest pos(j) - pos(r), with a row for each r."""
        rows = {"mean": MEAN, "deviation": DEVIATION, "lowest": LOWEST, "highest": HIGHEST}
        return {name: self._pairs[row, :, : self.jobs].astype(float) for name, row in rows.items()}

    @property
    def position_weights(self) -> np.ndarray:
        """(count(j,p) + 1)^a, with a row for each j."""
        return self._position_weights[:, : self.jobs].astype(float)

    def distance_counts(self, reference: int, job: int, distances: np.ndarray) -> np.ndarray:
        """How often the job stood at each of these distances from the reference. Only for `histogram`."""
        return self._distance_counts[reference, job, self.jobs + distances]

    def learn(self, ranked: np.ndarray) -> None:
        best = selected(self.selection_share, len(ranked))
        if self._powers.shape[1] <= best:
            exponents = [[self.position_power], [self.relation_power]]
            self._powers = (np.arange(1.0, best + 2) ** exponents).astype(np.float32)
        places = _describe(ranked, best, self._powers, self._position_weights, self._pairs)
        if self.relation == "histogram":
            # Taking the last generation's counts out again is quadratic; clearing the table would be cubic.
            _tally(self._places, -1, self._powers, self._distance_counts, self._distance_weights)
            _tally(places, 1, self._powers, self._distance_counts, self._distance_weights)
            self._places = places

    def sample(self, templates: np.ndarray) -> np.ndarray:
        return place(
            templates, self._position_weights, self._pairs, self._distance_weights, self._stream, *self._plan
        )


@kernel
def _describe(
    ranked: np.ndarray, best: int, powers: np.ndarray, weights: np.ndarray, pairs: np.ndarray
) -> np.ndarray:
    """Fill in the best orders' position weights and pair statistics. Return each job's places."""
    jobs, width = weights.shape
    places = np.zeros((best, width), np.float32)
    counts = np.zeros((jobs, jobs), np.uint32)
    weights.fill(1)
    for member in range(best):
        for position in range(jobs):
            job = unsigned(ranked[member, position])
            places[member, job] = position
            counts[job, position] += 1
            weights[job, position] = powers[0, counts[job, position]]
    for reference in range(jobs):
        for start in range(0, jobs, LANES):
            summed = squares = full(0, np.float32)
            lowest, highest = full(jobs, np.float32), full(-jobs, np.float32)
            for member in range(best):
                distance = load(places, (member, start)) - places[member, reference]
                summed += distance
                lowest, highest = minimum(lowest, distance), maximum(highest, distance)
            mean = minimum(maximum(summed / best, lowest), highest)
            for member in range(best):
                error = load(places, (member, start)) - places[member, reference] - mean
                squares += error * error
            store(pairs, (MEAN, reference, start), mean)
            store(pairs, (DEVIATION, reference, start), square_root(squares / best))
            store(pairs, (LOWEST, reference, start), lowest)
            store(pairs, (HIGHEST, reference, start), highest)
    return places


@lean
def _tally(
    places: np.ndarray, amount: int, powers: np.ndarray, counts: np.ndarray, weights: np.ndarray
) -> None:
    jobs = len(counts)
    for reference in range(jobs):
        for member in range(len(places)):
            origin = np.float32(jobs - places[member, reference])
            for job in range(jobs):
                cell = unsigned(origin + places[member, job])
                counts[reference, job, cell] += amount
                weights[reference, job, cell] = powers[1, unsigned(counts[reference, job, cell])]

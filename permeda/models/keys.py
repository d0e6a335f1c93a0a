"""Models that give each job a random key, and sort the keys: RK-EDA and PL-EDA."""

from dataclasses import dataclass

import numpy as np

from permeda.kernels.jit import kernel, lean, unsigned
from permeda.kernels.maths import ln
from permeda.kernels.random import normals, uniforms
from permeda.kernels.simd import LANES, load, store
from permeda.kernels.sorting import argsort_rows
from permeda.models.model import Model, selected
from permeda.settings import number


@dataclass
class RandomKeys(Model):
    """Each job's key is normal, with the mean and deviation of its position/(n-1) in the best orders.

    Args:
        least_deviation: The floor under a fitted deviation.
        cooling_deviation: If not 0, all jobs instead share this deviation times 1 - g/G in generation g of G.
    """

    fills_templates = False
    selection_share: float = number(0.25, 0.001, 1, search=(0.03, 1))
    least_deviation: float = number(0.05, 0, 100, search=(0.005, 0.3))
    cooling_deviation: float = number(0.0, 0, 100)

    def start(self) -> None:
        self._generation = 0
        self.means, self.deviations = np.zeros((2, self.jobs))

    def learn(self, ranked: np.ndarray) -> None:
        self._generation += 1
        best, unit = selected(self.selection_share, len(ranked)), 1 / max(1, self.jobs - 1)
        fit_positions(ranked, best, unit, self.least_deviation, self.means, self.deviations)
        if self.cooling_deviation:
            self.deviations.fill(self.cooling_deviation * (1 - self._generation / self.generations))

    def sample(self, templates: np.ndarray) -> np.ndarray:
        return argsort_rows(_normal_keys(len(templates), self.means, self.deviations, self._stream))


@dataclass
class PlackettLuce(Model):
    """Positions are filled left to right, each by a free job drawn in proportion to its worth.

    Args:
        mm_steps: If 0, a job's worth is n minus its mean position in the best orders. Otherwise, so many
            steps of Hunter's MM algorithm towards the likeliest worths, from the last generation's.
        pseudo_wins: Added to each job's win count in an MM step.
    """

    fills_templates = False
    selection_share: float = number(0.5, 0.001, 1, search=(0.03, 1))
    mm_steps: int = number(0, 0, 1000, search=(0, 5))
    pseudo_wins: float = number(0.01, 1e-9, 1000, search=(0.001, 1))

    def start(self) -> None:
        self.worths, self._means, self._deviations = np.ones((3, self.jobs))

    def learn(self, ranked: np.ndarray) -> None:
        best = selected(self.selection_share, len(ranked))
        if self.mm_steps and self.jobs > 1:
            _improve_worths(self.worths, ranked, best, self.mm_steps, self.pseudo_wins)
        else:
            fit_positions(ranked, best, 1.0, 0.0, self._means, self._deviations)
            self.worths = float(self.jobs) - self._means

    def sample(self, templates: np.ndarray) -> np.ndarray:
        return argsort_rows(_race(len(templates), self.worths, self._stream))


@lean
def fit_positions(
    ranked: np.ndarray, best: int, unit: float, least: float, means: np.ndarray, deviations: np.ndarray
) -> None:
    """Fill in the mean and the deviation of each job's position in the best orders, in steps of `unit`."""
    jobs = ranked.shape[1]
    means.fill(0)
    deviations.fill(0)
    for member in range(best):
        for position in range(jobs):
            job = unsigned(ranked[member, position])
            means[job] += position
            deviations[job] += position * position
    for job in range(jobs):
        variance = max(0.0, deviations[job] * best - means[job] ** 2) / best**2
        means[job], deviations[job] = unit * means[job] / best, max(least, unit * np.sqrt(variance))


@kernel
def _normal_keys(count: int, means: np.ndarray, deviations: np.ndarray, stream: np.ndarray) -> np.ndarray:
    jobs = len(means)
    keys = normals(stream, count * jobs)[: count * jobs].reshape(count, jobs)
    for member in range(count):
        for job in range(jobs):
            keys[member, job] = means[job] + deviations[job] * keys[member, job]
    return keys


@kernel
def _race(count: int, worths: np.ndarray, stream: np.ndarray) -> np.ndarray:
    """Arrival times in an exponential race. Its order of arrival is exactly Plackett-Luce."""
    jobs = len(worths)
    draws = uniforms(stream, count * jobs)
    for start in range(0, len(draws), LANES):
        store(draws, start, 0 - ln(1 - load(draws, start)))
    keys = draws[: count * jobs].reshape(count, jobs)
    for member in range(count):
        for job in range(jobs):
            keys[member, job] /= np.float32(worths[job])
    return keys


@kernel
def _improve_worths(
    worths: np.ndarray, ranked: np.ndarray, best: int, steps: int, pseudo_wins: float
) -> None:
    jobs = len(worths)
    remaining = np.empty(jobs)
    for _ in range(steps):
        wins, exposure = np.full(jobs, best + pseudo_wins), np.zeros(jobs)
        for order in ranked[:best]:
            wins[order[-1]] -= 1
            tail = seen = 0.0
            for position in range(jobs - 1, -1, -1):
                tail += worths[order[position]]
                remaining[position] = tail
            for position in range(jobs):
                seen += (position < jobs - 1) / remaining[position]
                exposure[order[position]] += seen
        scale = (wins / exposure).max()
        for job in range(jobs):
            worths[job] = max(wins[job] / exposure[job] / scale, 1e-36)

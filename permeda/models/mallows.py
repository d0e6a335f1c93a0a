"""The generalised Mallows model of GM-EDA."""

from dataclasses import dataclass

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import kernel, unsigned
from permeda.kernels.maths import LOG2_E, exp2, ln, total
from permeda.kernels.random import uniforms
from permeda.kernels.simd import LANES, astype, full, lane_numbers, load, minimum, padded, store, where
from permeda.kernels.sorting import argsort_rows
from permeda.models.keys import fit_positions
from permeda.models.model import Model, selected
from permeda.settings import number

_BISECTIONS = 18


@dataclass
class Mallows(Model):
    """Orders scatter round a consensus, the jobs sorted by mean position in the best orders.

    Position i takes the V_i-th remaining job of the consensus, with P(V_i = v) proportional to q_i^v on
    0..n-i-1. Each q_i is fitted so that V_i has its observed mean.

    Args:
        least_q, most_q: The bounds on q.
    """

    fills_templates = False
    selection_share: float = number(0.5, 0.001, 1, search=(0.03, 1))
    least_q: float = number(0.05, 1e-6, 0.9999, search=(0.01, 0.6))
    most_q: float = number(0.9999, 1e-6, 0.9999)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.least_q > self.most_q:
            raise InputError("least_q must not exceed most_q.")

    def start(self) -> None:
        self._means, self._deviations = np.zeros((2, self.jobs))

    @property
    def q(self) -> np.ndarray:
        return self._q[: self.jobs].astype(float)

    def learn(self, ranked: np.ndarray) -> None:
        best = selected(self.selection_share, len(ranked))
        fit_positions(ranked, best, 1.0, 0.0, self._means, self._deviations)
        self.consensus = argsort_rows(self._means[None])[0]
        self._q = _fit(ranked, best, self.consensus, self.least_q, self.most_q)

    def sample(self, templates: np.ndarray) -> np.ndarray:
        return _scatter(len(templates), self.consensus, self._q, self._stream)


@kernel
def _fit(ranked: np.ndarray, best: int, consensus: np.ndarray, least: float, most: float) -> np.ndarray:
    jobs = len(consensus)
    standing = np.empty(jobs, np.int32)
    for place in range(jobs):
        standing[consensus[place]] = place
    standings = np.zeros((jobs, padded(best)), np.int32)
    for member in range(best):
        for position in range(jobs):
            standings[position, member] = standing[unsigned(ranked[member, position])]
    fitted = np.zeros(padded(jobs), np.float32)
    for position in range(jobs):
        inversions = full(0, np.int32)
        for later in range(position + 1, jobs):
            for start in range(0, best, LANES):
                inversions += astype(
                    load(standings, (later, start)) < load(standings, (position, start)), np.int32
                )
        fitted[position] = total(inversions) / best
    for start in range(0, jobs, LANES):
        observed, choices = load(fitted, start), (jobs - start) - lane_numbers(np.float32)
        low, high = full(least, np.float32), full(most, np.float32)
        for _ in range(_BISECTIONS):
            q = (low + high) * 0.5
            excess = full(0, np.float32)  # The sum of (v - observed) q^v, by Horner's rule.
            for v in range(jobs - start - 1, -1, -1):
                excess = excess * q + where(v < choices, v - observed, 0)
            low, high = where(excess < 0, q, low), where(excess < 0, high, q)
        store(fitted, start, (low + high) * 0.5)
    return fitted


@kernel
def _scatter(count: int, consensus: np.ndarray, q: np.ndarray, stream: np.ndarray) -> np.ndarray:
    jobs, width = len(consensus), padded(count)
    draws = uniforms(stream, jobs * width)
    codes = np.empty((jobs, width), np.int32)
    for position in range(jobs - 1, -1, -1):
        choices = jobs - position
        log_q = ln(full(q[position], np.float32))
        mass = 1 - exp2(log_q * (choices * LOG2_E))
        for start in range(0, width, LANES):
            drawn = ln(1 - mass * load(draws, position * width + start)) / log_q
            store(codes, (position, start), minimum(astype(drawn, np.int32), choices - 1))
        # Later positions chose among the jobs that this one leaves, so their choices skip over it.
        for later in range(position + 1, jobs):
            for start in range(0, width, LANES):
                code = load(codes, (later, start))
                store(codes, (later, start), code + astype(code >= load(codes, (position, start)), np.int32))
    orders = np.empty((count, jobs), np.int32)
    for member in range(count):
        for position in range(jobs):
            orders[member, position] = consensus[unsigned(codes[position, member])]
    return orders

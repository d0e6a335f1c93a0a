"""Position and edge matrices, and the two rules that learn them: COIN's and the histograms'."""

from dataclasses import dataclass

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import inline, lean, unsigned
from permeda.kernels.maths import total
from permeda.kernels.simd import LANES, aligned_zeros, full, load, maximum, padded, store, where
from permeda.models.fill import FILL_ORDERS, FIRST_JOBS, fill
from permeda.models.holes import punch_scattered
from permeda.models.model import Model, selected
from permeda.settings import choice, number

# No weight falls to zero, so a roulette over jobs that were never seen is uniform.
_LEAST_WEIGHT = 1e-30


@dataclass
class Matrices(Model):
    """Weights for each job at each position and for each job after each other, and how they are sampled.

    Args:
        evidence: The rows that fill a hole. `position` and `edge` use one matrix. `either` tosses a coin
            at each hole. `position_then_edge` draws a whole order by position, keeps position 0 and a
            random share of the others, and refills the rest by edges.
        fill_order: The order in which holes are filled. `along_segment` goes left to right, but fills
            holes at the very start last.
        first_job: Where edges fill holes, the row for position 0: its own, a uniform one, or the last
            job's if that job was kept.
        closing_edge: Whether the edge from the last job to the first is counted.
        least_kept, most_kept: The range, in percent, of the share that `position_then_edge` keeps.
    """

    evidence: str = choice("position", "edge", "either", "position_then_edge")
    fill_order: str = choice(*FILL_ORDERS)
    first_job: str = choice(*FIRST_JOBS)
    closing_edge: bool = choice(True, False)
    least_kept: int = number(30, 0, 100)
    most_kept: int = number(70, 0, 100)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.least_kept > self.most_kept:
            raise InputError("least_kept must not exceed most_kept.")

    def start(self) -> None:
        jobs = self.jobs
        self._weights = aligned_zeros((2 * jobs + 1, padded(jobs + 1)), np.float32)
        self._weights[:, :jobs] = np.vstack(
            [np.full((jobs, jobs), 1 / jobs), (1 - np.eye(jobs)) / max(1, jobs - 1), np.ones(jobs)]
        )
        self._counts = aligned_zeros(self._weights.shape, np.float32)
        starts = int(self.first_job == "position")
        # What is learned: so many position rows, and perhaps the edge rows.
        self._learned = (
            starts if self.evidence == "edge" else jobs,
            self.evidence != "position" and jobs > 1,
        )
        edge_chance = {"edge": 1.0, "either": 0.5}.get(self.evidence, 0.0)
        self._plan = (FILL_ORDERS.index(self.fill_order), FIRST_JOBS.index(self.first_job), edge_chance)
        kept = np.round(np.arange(self.least_kept, self.most_kept + 1) * jobs / 100)
        self._refilled = (jobs - np.maximum(kept, 1)).astype(np.int32)

    @property
    def positions(self) -> np.ndarray:
        """The probability of each job (column) at each position (row)."""
        return self._probabilities(0)

    @property
    def edges(self) -> np.ndarray:
        """The probability of each job (column) after each job (row)."""
        return self._probabilities(self.jobs)

    def _probabilities(self, first_row: int) -> np.ndarray:
        rows = self._weights[first_row : first_row + self.jobs, : self.jobs].astype(float)
        return rows / np.maximum(rows.sum(axis=1, keepdims=True), _LEAST_WEIGHT)

    def entropy(self) -> float:
        positions, edges = self._learned
        rows = np.vstack([self.positions[:positions], self.edges[: self.jobs * edges]])
        return float(
            -(rows * np.log(rows + _LEAST_WEIGHT)).sum() / max(1, len(rows)) / np.log(max(2, self.jobs))
        )

    def sample(self, templates: np.ndarray) -> np.ndarray:
        templates, orders = np.ascontiguousarray(templates, np.int32), np.empty(templates.shape, np.int32)
        fill(templates, self._weights, self._stream, *self._plan, orders)
        if self.evidence == "position_then_edge":
            drafts = np.empty_like(orders)
            punch_scattered(orders, self._refilled, self._stream, drafts, 1)
            fill(np.maximum(drafts, templates), self._weights, self._stream, 0, 0, 1.0, orders)
        return orders


@dataclass
class Coin(Matrices):
    """Reward what good orders share, and punish what bad ones repeat.

    With D the counts in the good group minus those in the bad group, and c the cells of a row:
    W += k/c D - k/c^2 rowsum(D); W = max(W, floor/c); each row is scaled to sum to 1.

    Args:
        learning_rate: k.
        good_share, bad_share: The sizes of the groups. A bad share of 0 switches punishment off.
        floor: The least weight, as a share of the uniform one.
    """

    learning_rate: float = number(0.03, 0, 100, search=(0.005, 2))
    good_share: float = number(0.1, 0, 1, search=(0.02, 0.5))
    bad_share: float = number(0.1, 0, 1, search=(0.02, 0.5))
    floor: float = number(0.03, 0, 1, search=(0.001, 0.5))

    def learn(self, ranked: np.ndarray) -> None:
        good, bad = selected(self.good_share, len(ranked)), selected(self.bad_share, len(ranked))
        _reward_and_punish(
            self._weights,
            self._counts,
            ranked,
            good,
            bad,
            *self._learned,
            self.closing_edge,
            self.learning_rate,
            self.floor,
        )


@dataclass
class Histogram(Matrices):
    """Count afresh in each generation: weight = count + |S| B / c, over the best orders S and c cells a row.

    Args:
        selection_share: The size of S.
        bias: B.
    """

    closing_edge: bool = choice(False, True)
    selection_share: float = number(0.5, 0.001, 1, search=(0.03, 1))
    bias: float = number(0.005, 0, 1000, search=(0.0002, 0.5))

    def learn(self, ranked: np.ndarray) -> None:
        best = selected(self.selection_share, len(ranked))
        _recount(self._weights, ranked, best, *self._learned, self.closing_edge, self.bias)


@inline
def _count(
    counts: np.ndarray,
    orders: np.ndarray,
    member: int,
    amount: float,
    positions: int,
    edges: bool,
    closing: bool,
) -> None:
    jobs = orders.shape[1]
    for position in range(positions):
        counts[position, unsigned(orders[member, position])] += amount
    if edges:
        for position in range(0 if closing else 1, jobs):
            counts[unsigned(jobs + orders[member, position - 1]), unsigned(orders[member, position])] += (
                amount
            )


@lean
def _reward_and_punish(
    weights: np.ndarray,
    counts: np.ndarray,
    ranked: np.ndarray,
    good: int,
    bad: int,
    positions: int,
    edges: bool,
    closing: bool,
    rate: float,
    floor: float,
) -> None:
    size, jobs = ranked.shape
    for index in range(good + bad):
        member, amount = (index, 1) if index < good else (size - 1 - index + good, -1)
        _count(counts, ranked, member, np.float32(amount), positions, edges, closing)
    for row in range(2 * jobs if edges else positions):
        if positions <= row < jobs:
            continue
        cells = jobs - (row >= jobs)
        balance = row_sum = full(0, np.float32)
        for start in range(0, jobs, LANES):
            balance += load(counts, (row, start))
        step, least, mean_count = rate / cells, max(floor / cells, _LEAST_WEIGHT), total(balance) / cells
        for start in range(0, jobs, LANES):
            old = load(weights, (row, start))
            # Padding and the diagonal are the only zeros, and stay so.
            new = where(old > 0, maximum(old + step * (load(counts, (row, start)) - mean_count), least), 0)
            store(weights, (row, start), new)
            store(counts, (row, start), 0)
            row_sum += new
        scale = 1 / total(row_sum)
        for start in range(0, jobs, LANES):
            store(weights, (row, start), load(weights, (row, start)) * scale)


@lean
def _recount(
    weights: np.ndarray,
    ranked: np.ndarray,
    best: int,
    positions: int,
    edges: bool,
    closing: bool,
    bias: float,
) -> None:
    jobs = ranked.shape[1]
    for row in range(2 * jobs if edges else positions):
        smoothing = max(best * bias / (jobs - (row >= jobs)), _LEAST_WEIGHT)
        for start in range(0, jobs, LANES):
            store(weights, (row, start), smoothing * load(weights, (2 * jobs, start)))
        if row >= jobs:
            weights[row, row - jobs] = 0
    for member in range(best):
        _count(weights, ranked, member, np.float32(1), positions, edges, closing)

"""The settings of CARE+, and its run."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from permeda.careplus.lineages import advance
from permeda.careplus.moves import EVIDENCE, EXPERTS, LOST, model_size
from permeda.careplus.proposals import propose
from permeda.careplus.state import BATCH, Batch, Controller, Lineages, Plan, Proposer
from permeda.kernels.jit import kernel
from permeda.kernels.random import new_stream
from permeda.kernels.simd import padded
from permeda.problems.schedule import schedule
from permeda.search.archive import EVALUATIONS, SIZE, admit
from permeda.search.search import Algorithm, Search, Task, random_orders
from permeda.settings import choice, number

_MOST_LINEAGES = 200
_ATTEMPTS = 8
_ROOM = 8 * BATCH
# Evaluations per n^2 at which the settings hold as given: 40,000 on 20 jobs.
_USUAL_EFFORT = 100


@dataclass
class CarePlus(Algorithm):
    """Lineages anneal side by side, and the weakest die out. A learned model picks each move.

    An expert, chosen by CARE's controller, draws a few random moves of its kind. The model scores each by
    the edges and placements that it makes and breaks, and by the positions and jobs that it involves. The
    best is evaluated, and its evidence is rewarded or punished. Only objective values are used.

    Args:
        candidates: The random moves that the model chooses among. 1 makes proposals uniform.
        edge_rate, placement_rate, span_rate, pair_rate: The learning rate of each kind of evidence.
            0 switches it off.
        tolerance: A move is rewarded if it costs at most so many temperatures.
        tie_reward: The reward, from 0 to 1, of a move that changes nothing.
        longest_block: The most jobs that one shift moves.
        first_lineages, last_lineages: Their number falls geometrically. The first is for 100 n^2
            evaluations, and changes in proportion.
        first_acceptance, last_acceptance: The share of worse moves that are accepted, changing geometrically.
        haste: Below 100 n^2 evaluations, acceptance shrinks with this power of the shortfall.
        first_jump, last_jump: On several objectives, the chance in each batch that a lineage takes new
            weights and restarts from the archive.
        memory, temperature, least_share: As in CARE. A least share of 0.25 switches the controller off.
        skip_repeats: Whether a child that was already evaluated is drawn again.
    """

    candidates: int = number(10, 1, 1000, search=(2, 30))
    edge_rate: float = number(0.032, 0, 10, search=(0.003, 0.5))
    placement_rate: float = number(0.088, 0, 10, search=(0.003, 0.5))
    span_rate: float = number(0.076, 0, 10, search=(0.003, 0.5))
    pair_rate: float = number(0.095, 0, 10, search=(0.003, 0.5))
    tolerance: float = number(1.5, 0, 100)
    tie_reward: float = number(0.091, 0, 1)
    longest_block: int = number(3, 2, 5000)
    first_lineages: int = number(110, 1, _MOST_LINEAGES, search=(1, 200))
    last_lineages: int = number(1, 1, _MOST_LINEAGES)
    first_acceptance: float = number(0.013, 1e-9, 0.9, search=(0.001, 0.2))
    last_acceptance: float = number(0.018, 1e-9, 0.9, search=(0.001, 0.2))
    haste: float = number(0.32, 0, 5)
    first_jump: float = number(0.00055, 1e-9, 1)
    last_jump: float = number(0.24, 1e-9, 1)
    memory: float = number(0.8, 0, 1)
    temperature: float = number(0.25, 0.005, 1000)
    least_share: float = number(0.13, 0, 0.25)
    skip_repeats: bool = choice(True, False)

    def start(self, task: Task, rng: np.random.Generator) -> Search:
        return _CarePlusSearch(self, task, rng)

    def plan(self, task: Task) -> Plan:
        effort = task.budget / task.problem.jobs**2 / _USUAL_EFFORT
        lineages = min(max(self.first_lineages * effort, self.last_lineages), _MOST_LINEAGES, task.budget)
        caution = min(1.0, effort) ** self.haste
        return Plan(
            task.budget,
            self.candidates,
            self.longest_block,
            _ATTEMPTS if self.skip_repeats else 1,
            float(lineages),
            float(self.last_lineages),
            self.first_acceptance * caution,
            self.last_acceptance * caution,
            self.first_jump,
            self.last_jump,
            self.tolerance,
            self.tie_reward,
            self.memory,
            self.temperature,
            self.least_share,
        )


class _CarePlusSearch(Search):
    generators = (*EXPERTS, "random start")

    def __init__(self, settings: CarePlus, task: Task, rng: np.random.Generator) -> None:
        super().__init__(task)
        jobs, experts = task.problem.jobs, len(EXPERTS)
        self._plan, self._rng = settings.plan(task), rng
        rates = np.array([getattr(settings, f"{kind}_rate") for kind in EVIDENCE], np.float32)
        self._proposer = Proposer(
            np.zeros(model_size(jobs), np.float32),
            np.concatenate([rates, -rates[:LOST]]),
            np.zeros(2 ** min(24, task.budget.bit_length() + 1), np.uint16),
            rng.integers(2**64, size=jobs, dtype=np.uint64),
            new_stream(rng),
            np.empty(
                padded(BATCH + 3 * settings.candidates + len(task.objectives)),
                np.float32,
            ),
        )
        equal = np.full(experts, 1 / experts)
        self._controller = Controller(
            np.zeros(experts),
            equal,
            np.zeros(experts),
            np.zeros(experts),
            np.full((task.generations, experts), np.nan, np.float32),
        )
        self._batch = Batch(
            np.zeros((BATCH, jobs), np.int32),
            np.zeros(BATCH, np.int32),
            np.zeros(BATCH, np.uint32),
            np.zeros((BATCH, len(task.objectives))),
            np.zeros((BATCH, len(EVIDENCE) + LOST), np.uint32),
            np.zeros(BATCH, np.float32),
        )

    def _propose(self) -> np.ndarray:
        if not self.evaluations:
            return random_orders(round(self._plan.first_lineages), self.task.problem.jobs, self._rng)
        count = min(BATCH, self.task.budget - self.evaluations)
        propose(count, self._lineages, self._proposer, self._controller.shares, self._batch, self._plan)
        return self._batch.children[:count]

    def _observe(self, orders: np.ndarray, values: np.ndarray) -> None:
        first, (count, objectives) = not self.evaluations, values.shape
        sources = np.full(count, len(EXPERTS), np.int32) if first else self._batch.experts
        self.archive.add(orders, values, sources, np.ones(count, bool))
        if not first:
            advance(values, self.archive.state, *self._state)
            return
        self._lineages: Lineages = Lineages(
            np.pad(orders, ((0, 0), (1, 1)), constant_values=orders.shape[1]),
            values.copy(),
            self._rng.dirichlet(np.full(objectives, 0.5), count),
            np.full(objectives, np.inf),
            np.array([count, 0, 0.05]),
        )
        self._state: tuple[Any, ...] = (
            self._lineages,
            self._proposer,
            self._controller,
            self._batch,
            self._plan,
        )

    def _step(self, evaluate: Any) -> None:
        if not (self.task.problem.compiled and self.evaluations):
            return super()._step(evaluate)
        if self.archive.counters[SIZE] + BATCH > len(self.archive.members):
            self.archive.reserve(len(self.archive.members) + _ROOM)
        # Eight orders at a time, Python's calls would dominate.
        self._pace.stint(_search_shop, evaluate.args, self.archive.state, *self._state)

    def _traces(self) -> dict[str, np.ndarray]:
        log = self._controller.log[: self._rows]
        written = np.maximum.accumulate(np.where(np.isnan(log[:, 0]), 0, np.arange(len(log))))
        return {"share": np.nan_to_num(log[written], nan=1 / len(EXPERTS))}


@kernel
def _search_shop(
    shop: Any,
    archive: Any,
    lineages: Lineages,
    proposer: Proposer,
    controller: Controller,
    batch: Batch,
    plan: Plan,
    stint: int,
) -> None:
    """Run until the stint or the budget is spent, or the archive needs more room."""
    counters, _, _, members = archive
    entered = np.empty(BATCH, np.bool_)
    end = min(counters[EVALUATIONS] + stint, plan.budget)
    while counters[EVALUATIONS] < end and counters[SIZE] + BATCH <= len(members):
        children = batch.children[: plan.budget - counters[EVALUATIONS]]
        propose(len(children), lineages, proposer, controller.shares, batch, plan)
        values = schedule(*shop, children)
        entered.fill(True)
        admit(*archive, children, values, batch.experts, entered)
        advance(values, archive, lineages, proposer, controller, batch, plan)

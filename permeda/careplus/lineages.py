"""What happens to the lineages and the experts once a batch has its values."""

from typing import Any

import numpy as np

from permeda.careplus.proposals import reinforce
from permeda.careplus.state import ALIVE, BATCH, TEMPERATURE, Batch, Controller, Lineages, Plan, Proposer
from permeda.kernels.jit import inline, lean
from permeda.kernels.moves import copy_row
from permeda.kernels.random import below, redraw
from permeda.search.archive import EVALUATIONS, SIZE, STRIDE
from permeda.search.care import softmax_shares

_SCALE_RATE = 0.002
_THERMOSTAT_RATE = 0.006
_BATCHES_A_ROUND = 32


@lean
def advance(
    values: np.ndarray,
    archive: Any,
    lineages: Lineages,
    proposer: Proposer,
    controller: Controller,
    batch: Batch,
    plan: Plan,
) -> None:
    counters, children = archive[0], batch.children
    progress = counters[EVALUATIONS] / plan.budget
    acceptance = _between(plan.first_acceptance, plan.last_acceptance, progress)
    orders, own_values, weights, scales, clock = lineages
    draws = proposer.draws
    redraw(proposer.stream, draws, BATCH + 1)
    scale_rate = max(_SCALE_RATE, 1 / counters[EVALUATIONS])
    for child in range(len(values)):
        parent, expert = batch.parents[child], batch.experts[child]
        change = loss = 0.0
        for objective in range(len(scales)):
            step = values[child, objective] - batch.parent_values[child, objective]
            if step:
                known = scales[objective] if scales[objective] < np.inf else abs(step)
                scales[objective] = known + scale_rate * (abs(step) - known)
            weight = weights[parent, objective] / scales[objective]
            change += weight * step
            # A sibling in this batch may already have replaced the parent.
            loss += weight * (values[child, objective] - own_values[parent, objective])
        reward = plan.tie_reward if change == 0 else 1.0 * (change <= plan.tolerance * clock[TEMPERATURE])
        reinforce(proposer.model, proposer.rates, batch.cells, child, batch.logits[child], reward)
        controller.uses[expert] += 1
        controller.gains[expert] += max(0.0, -change)
        accepted = loss <= clock[TEMPERATURE] * -np.log(np.float32(1) - draws[child])
        if loss > 0:  # The temperature is whatever lets the planned share of worse moves through.
            correction = _THERMOSTAT_RATE * (acceptance - accepted) / np.sqrt(acceptance)
            clock[TEMPERATURE] *= max(0.5, 1 + correction)
        if accepted:
            for position in range(children.shape[1]):
                orders[parent, position + 1] = children[child, position]
            copy_row(own_values, parent, values, child)
    if len(scales) > 1 and draws[BATCH] < _between(plan.first_jump, plan.last_jump, progress):
        redraw(proposer.stream, draws, len(scales) + 1)
        _jump(lineages, batch.parents[0], archive, draws)
    while clock[ALIVE] > _between(plan.first_lineages, plan.last_lineages, progress) + 0.5:
        _drop_weakest(lineages)
    if counters[EVALUATIONS] // BATCH % _BATCHES_A_ROUND == 0:
        _reward_experts(controller, plan)
    row = (counters[EVALUATIONS] - 1) // counters[STRIDE]
    for expert, share in enumerate(controller.shares):
        controller.log[row, expert] = share


@inline
def _between(first: float, last: float, progress: float) -> float:
    return first * (last / first) ** progress


@lean
def _drop_weakest(lineages: Lineages) -> None:
    """End the lineage that another beats by most, judged by its own weights."""
    alive = int(lineages.clock[ALIVE])
    weakest, largest = 0, 0.0
    for judge in range(alive):
        for rival in range(alive):
            regret = 0.0
            for objective, scale in enumerate(lineages.scales):
                lag = lineages.values[judge, objective] - lineages.values[rival, objective]
                regret += lineages.weights[judge, objective] * lag / scale
            if regret > largest:
                weakest, largest = judge, regret
    copy_row(lineages.orders, weakest, lineages.orders, alive - 1)
    copy_row(lineages.values, weakest, lineages.values, alive - 1)
    copy_row(lineages.weights, weakest, lineages.weights, alive - 1)
    lineages.clock[ALIVE] -= 1


@lean
def _jump(lineages: Lineages, row: int, archive: Any, draws: np.ndarray) -> None:
    """Give a lineage new weights, and restart it from a random point of the archive."""
    counters, _, front, members = archive
    objectives = len(front)
    total = 0.0
    for objective in range(objectives):
        lineages.weights[row, objective] = np.log(1 - draws[objective]) ** 2 + 1e-9
        total += lineages.weights[row, objective]
    for objective in range(objectives):
        lineages.weights[row, objective] /= total
    point = below(counters[SIZE], draws[objectives])
    for objective in range(objectives):
        lineages.values[row, objective] = front[objective, point]
    for position in range(members.shape[1] - 1):
        lineages.orders[row, position + 1] = members[point, position]


@lean
def _reward_experts(controller: Controller, plan: Plan) -> None:
    """CARE's controller, with utility the gain per evaluation as a share of the best expert's."""
    credits, shares, gains, uses, _ = controller
    best = 1e-300
    for expert in range(len(gains)):
        gains[expert] /= max(1, uses[expert])
        best = max(best, gains[expert])
    for expert in range(len(gains)):
        gains[expert] /= best
    softmax_shares(credits, gains, shares, plan.memory, plan.softness, plan.least_share)
    gains.fill(0)
    uses.fill(0)

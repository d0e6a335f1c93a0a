"""Proposing moves by the model, and teaching the model what came of them."""

import numpy as np

from permeda.careplus.moves import EVIDENCE, LOST, apply_move, draw_move, evidence
from permeda.careplus.state import ALIVE, TURN, Batch, Lineages, Plan, Proposer
from permeda.kernels.jit import inline, lean, unsigned
from permeda.kernels.moves import copy_row
from permeda.kernels.random import redraw

_GAINED = len(EVIDENCE)


@lean
def propose(
    count: int, lineages: Lineages, proposer: Proposer, shares: np.ndarray, batch: Batch, plan: Plan
) -> None:
    """A child of each of the next lineages: of a few random moves by one expert, the one that scores best."""
    orders, clock, model, seen, multipliers = (
        lineages.orders,
        lineages.clock,
        proposer.model,
        proposer.seen,
        proposer.multipliers,
    )
    cells, jobs = batch.cells, len(multipliers)
    children, draws = batch.children, proposer.draws
    for child in range(count):
        clock[TURN] = parent = int(clock[TURN] + 1) * (clock[TURN] + 1 < clock[ALIVE])
        for attempt in range(plan.attempts):
            redraw(proposer.stream, draws, 1 + 3 * plan.candidates)
            expert, threshold = 0, shares[0]
            for other in range(1, len(shares)):
                expert += draws[0] >= threshold
                threshold += shares[other]
            # When the model's favourites have all been tried, look more widely.
            best, best_draw = np.float32(-np.inf), 1
            for first in range(1, 1 + 3 * max(1, plan.candidates - attempt), 3):
                gained, lost = evidence(
                    draw_move(expert, jobs, plan.longest_block, draws, first), orders, parent
                )
                logit = _logit(model, gained, lost)
                best, best_draw = max(best, logit), first if logit > best else best_draw
            move = draw_move(expert, jobs, plan.longest_block, draws, best_draw)
            apply_move(move, orders, parent, children, child)
            if not _seen_before(children, child, seen, multipliers):
                break
        gained, lost = evidence(move, orders, parent)
        for slot in range(_GAINED):
            cells[child, slot] = gained[slot]
        for slot in range(LOST):
            cells[child, _GAINED + slot] = lost[slot]
        batch.experts[child], batch.parents[child], batch.logits[child] = expert, parent, best
        copy_row(batch.parent_values, child, lineages.values, parent)


@inline
def _logit(model: np.ndarray, gained: tuple[int, ...], lost: tuple[int, ...]) -> np.float32:
    logit = model[gained[LOST]] + model[gained[LOST + 1]]
    for slot in range(LOST):
        logit += model[gained[slot]] - model[lost[slot]]
    return logit


@inline
def _seen_before(children: np.ndarray, child: int, seen: np.ndarray, multipliers: np.ndarray) -> bool:
    key = np.uint64(0)
    for position in range(len(multipliers)):
        key += multipliers[position] * np.uint64(children[child, position] + 1)
    slot, tag = (key >> np.uint64(40)) & np.uint64(len(seen) - 1), np.uint16(key >> np.uint64(24))
    found, seen[slot] = seen[slot] == tag, tag
    return found


@inline
def reinforce(
    model: np.ndarray, rates: np.ndarray, cells: np.ndarray, child: int, logit: float, reward: float
) -> None:
    """A step of logistic regression: reward a move's evidence if it beat the prediction, else punish it."""
    surprise = np.float32(reward - 1 / (1 + np.exp(-logit)))
    for slot in range(len(rates)):
        model[unsigned(cells[child, slot])] += surprise * rates[slot]

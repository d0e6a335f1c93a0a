"""The four experts' moves, and the evidence by which a move is judged before it is tried.

A lineage's order has an extra job, n, at both ends, so its positions run from 1 to n. A move is
(kind, origin, target, length). It changes the positions from its origin to its target and no others.
"""

from typing import Any

import numpy as np

from permeda.kernels.jit import inline, signed, unsigned
from permeda.kernels.random import below

EXPERTS = ("insert", "shift block", "swap", "reverse")
INSERT, SHIFT, SWAP, REVERSE = range(4)
# The model is one flat array of square tables: two that all experts share, and two of each expert's own.
_EDGES, _PLACEMENTS, _SPANS, _PAIRS, _TABLES = 0, 1, 2, 6, 10
EVIDENCE = ("edge",) * 4 + ("placement",) * 2 + ("span", "pair")
LOST = 6  # A move also loses evidence of the first so many kinds.


def model_size(jobs: int) -> int:
    return _TABLES * (jobs + 2) ** 2


@inline
def draw_move(kind: int, jobs: int, longest_block: int, draws: np.ndarray, first: int) -> tuple[int, ...]:
    """A uniformly random move of one kind, from three draws."""
    origin, target = signed(below(jobs, draws[first])), signed(below(jobs - 1, draws[first + 1]))
    target = min(target + (target >= origin), jobs - 1)
    if kind >= SWAP:
        return kind, min(origin, target) + 1, max(origin, target) + 1, 1
    length = 2 + signed(below(longest_block - 1, draws[first + 2])) if kind == SHIFT else 1
    return kind, origin + 1, target + 1, max(1, min(length, abs(target - origin)))


@inline
def _cut(move: Any) -> tuple[int, int, int]:
    """An insertion rotates the positions low..high so that `cut` comes first."""
    _, origin, target, length = move
    return (
        min(origin, target),
        origin + length if origin < target else origin - length + 1,
        max(origin, target),
    )


@inline
def apply_move(move: Any, lineages: np.ndarray, row: int, children: np.ndarray, child: int) -> None:
    kind, (low, cut, high) = move[0], _cut(move)
    for position in range(children.shape[1]):
        source = position + 1
        if kind == SWAP:
            moved = low + high - source if (source == low) | (source == high) else source
        elif kind == REVERSE:
            moved = low + high - source
        else:
            moved = source + cut - low
            moved -= (moved > high) * (high - low + 1)
        children[child, position] = lineages[
            row, unsigned(moved if (low <= source) & (source <= high) else source)
        ]


@inline
def evidence(move: Any, lineages: np.ndarray, row: int) -> tuple[Any, Any]:
    """The cells of the model that a move gains and loses. Cell 0 fills the slots that a move does not use."""
    kind, origin, target, length = move
    low, cut, high = _cut(move)
    side = lineages.shape[1]

    def job(position: int) -> int:
        return signed(lineages[row, unsigned(position)])

    def cell(table: int, first: int, second: int) -> int:
        return unsigned((table * side + first) * side + second)

    def edge(before: int, after: int) -> int:
        return cell(_EDGES, job(before), job(after))

    def placed(was: int, position: int) -> int:
        return cell(_PLACEMENTS, job(was), position)

    unused = cell(0, 0, 0)
    if kind == REVERSE:
        new = (
            edge(low - 1, high),
            edge(low, high + 1),
            edge(high, low - 1),
            edge(high + 1, low),
            unused,
            unused,
        )
        old = (
            edge(low - 1, low),
            edge(high, high + 1),
            edge(low, low - 1),
            edge(high + 1, high),
            unused,
            unused,
        )
    elif kind == SWAP:
        apart = high > low + 1
        new = (
            edge(low - 1, high),
            edge(low, high + 1),
            edge(high, low + 1 if apart else low),
            edge(high - 1, low if apart else high),
            placed(low, high),
            placed(high, low),
        )
        old = (
            edge(low - 1, low),
            edge(high, high + 1),
            edge(low, low + 1),
            edge(high - 1, high),
            placed(low, low),
            placed(high, high),
        )
    else:
        landing = target - length + 1 if origin < target else target + length - 1
        new = (
            edge(low - 1, cut),
            edge(high, low),
            edge(cut - 1, high + 1),
            unused,
            placed(origin, landing),
            unused,
        )
        old = (
            edge(low - 1, low),
            edge(cut - 1, cut),
            edge(high, high + 1),
            unused,
            placed(origin, origin),
            unused,
        )
    first, second = job(origin), job(target)
    if kind >= SWAP:
        first, second = min(first, second), max(first, second)
    own = cell(_SPANS + kind, origin, target), cell(_PAIRS + kind, first, second)
    return new + own, old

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
    order, unused = lineages[row], unsigned(0)
    first, second = signed(order[unsigned(origin)]), signed(order[unsigned(target)])
    if kind == REVERSE:
        made = _edges(order, (low - 1, low, high, high + 1), (high, high + 1, low - 1, low))
        broken = _edges(order, (low - 1, high, low, high + 1), (low, high + 1, low - 1, high))
        taken = left = (unused, unused)
    elif kind == SWAP:
        after, before = (low + 1, low) if high > low + 1 else (low, high)
        made = _edges(order, (low - 1, low, high, high - 1), (high, high + 1, after, before))
        broken = _edges(order, (low - 1, high, low, high - 1), (low, high + 1, low + 1, high))
        taken = _cell(order, _PLACEMENTS, first, high), _cell(order, _PLACEMENTS, second, low)
        left = _cell(order, _PLACEMENTS, first, low), _cell(order, _PLACEMENTS, second, high)
    else:
        landing = target - length + 1 if origin < target else target + length - 1
        a, b, c, _ = _edges(order, (low - 1, high, cut - 1, low), (cut, low, high + 1, low))
        d, e, f, _ = _edges(order, (low - 1, cut - 1, high, low), (low, cut, high + 1, low))
        made, broken = (a, b, c, unused), (d, e, f, unused)
        taken = _cell(order, _PLACEMENTS, first, landing), unused
        left = _cell(order, _PLACEMENTS, first, origin), unused
    if kind >= SWAP:
        first, second = min(first, second), max(first, second)
    own = _cell(order, _SPANS + kind, origin, target), _cell(order, _PAIRS + kind, first, second)
    return made + taken + own, broken + left


@inline
def _cell(order: np.ndarray, table: int, row: int, column: int) -> int:
    return unsigned((table * len(order) + row) * len(order) + column)


@inline
def _edge(order: np.ndarray, tail: int, head: int) -> int:
    return _cell(order, _EDGES, signed(order[unsigned(tail)]), signed(order[unsigned(head)]))


@inline
def _edges(order: np.ndarray, tails: tuple[int, ...], heads: tuple[int, ...]) -> tuple[int, ...]:
    """The cells of four edges, each from the job at one position to the job at another."""
    return (
        _edge(order, tails[0], heads[0]),
        _edge(order, tails[1], heads[1]),
        _edge(order, tails[2], heads[2]),
        _edge(order, tails[3], heads[3]),
    )

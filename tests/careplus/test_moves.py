from collections import Counter
from itertools import pairwise, permutations

import numba
import numpy as np
import pytest

from permeda.careplus.moves import (
    INSERT,
    LOST,
    REVERSE,
    SHIFT,
    SWAP,
    apply_move,
    draw_move,
    evidence,
    model_size,
)

from ..oracles import assert_follows, normalised

JOBS = 6
PARENT = [3, 0, 5, 1, 4, 2]


@numba.njit
def tried(move, lineage):
    child = np.empty((1, lineage.shape[1] - 2), np.int32)
    apply_move(move, lineage, 0, child, 0)
    return child[0], evidence(move, lineage, 0)


@numba.njit
def drawn(kind, draws):
    return [draw_move(kind, JOBS, 3, draws, first) for first in range(0, len(draws), 3)]


def every_move(kind):
    for origin, target in permutations(range(1, JOBS + 1), 2):
        if kind in (INSERT, SHIFT) or origin < target:
            for length in (2, 3) if kind == SHIFT else (1,):
                yield kind, origin, target, min(length, abs(target - origin))


def by_slicing(kind, origin, target, length):
    low, high = min(origin, target) - 1, max(origin, target)
    part = PARENT[low:high]
    if kind == SWAP:
        part[0], part[-1] = part[-1], part[0]
    elif kind == REVERSE:
        part.reverse()
    else:
        cut = length if origin < target else -length
        part = part[cut:] + part[:cut]
    return PARENT[:low] + part + PARENT[high:]


def outcome(move):
    child, (gained, lost) = tried(move, np.array([[JOBS, *PARENT, JOBS]], np.int32))
    return child.tolist(), gained, lost


@pytest.mark.parametrize("kind", [INSERT, SHIFT, SWAP, REVERSE])
def test_a_move_does_what_slicing_does(kind):
    for move in every_move(kind):
        child, gained, lost = outcome(move)
        assert child == by_slicing(*move) != PARENT
        assert max(gained + lost) < model_size(JOBS)


@pytest.mark.parametrize("kind", [INSERT, SHIFT, SWAP])
def test_the_evidence_is_the_edges_made_and_broken_and_where_the_job_lands(kind):
    side = JOBS + 2
    for move in every_move(kind):
        child, gained, lost = outcome(move)
        change = Counter(divmod(cell, side) for cell in gained[:4])
        change.subtract(divmod(cell, side) for cell in lost[:4])
        before, after = (Counter(pairwise([JOBS, *order, JOBS])) for order in (PARENT, child))
        assert (+change, -change) == (after - before, before - after)
        for order, cell in (child, gained[4]), (PARENT, lost[4]):
            job, position = divmod(cell - side * side, side)
            assert job == PARENT[move[1] - 1] == order[position - 1]
        assert len(lost) == LOST


@pytest.mark.parametrize("kind", [INSERT, SHIFT, SWAP, REVERSE])
def test_candidate_moves_are_uniform(kind):
    draws = np.random.default_rng(kind).random(90_000, np.float32)
    assert_follows(drawn(kind, draws), normalised(Counter(every_move(kind))))

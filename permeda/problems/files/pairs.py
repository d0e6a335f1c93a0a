"""OR-Library and VRF: a row per job of `machine time` pairs."""

from functools import partial

import numpy as np

from permeda.problems.files.cells import Line, counts_up
from permeda.problems.files.reading import Instance, Reading
from permeda.problems.flowshop import FlowShop


def find(sheet: list[Line]) -> list[Instance]:
    """Pairs with no size above them."""
    body = [line for line in sheet if line.numbers]
    labelled = any(len(line.filled) == len(body[0].filled) for line in sheet if not line.numbers)
    enough = len(body) > 1 and len(body[0].filled) >= 4
    if labelled or not enough or 2 * sum(map(is_paired, body)) <= len(body):
        return []
    return [partial(read_pairs, body)]


def is_paired(line: Line) -> bool:
    """Whether every other value is a machine's number, in any order."""
    machines = sorted(line.filled[::2], key=lambda cell: (len(cell), cell))
    return len(line.filled) % 2 == 0 and counts_up(machines)


def read_pairs(body: list[Line], reading: Reading) -> FlowShop:
    for line in body:
        if len(line.times()) != len(body[0].filled):
            raise line.error(
                f"found {len(line.filled)} values where the first row has {len(body[0].filled)}."
            )
        if not counts_up(line.filled[::2]):
            raise line.error("the machines are not listed in order, so this is not a flow shop.")
    times = np.array([line.times()[1::2] for line in body])
    reading.orient(times.shape, stated="jobs")
    return reading.select(times, None, None)

"""Rows of times that must fit a size."""

from typing import NamedTuple

import numpy as np

from permeda.problems.files.cells import Line, counts_up
from permeda.problems.files.pairs import is_paired, read_pairs
from permeda.problems.files.reading import Reading
from permeda.problems.flowshop import FlowShop


class Size(NamedTuple):
    """`n` jobs and `m` machines, though only a `labelled` size says for sure which is which."""

    n: int
    m: int
    line: Line
    labelled: bool = False

    def widths(self) -> tuple[int, ...]:
        """The values in a row: of a machine, a job, a job with its number, and a job in pairs."""
        return self.n, self.m, self.m + 1, 2 * self.m

    def height(self, first: Line) -> int:
        """The rows that the size calls for, given the first of them."""
        width = len(first.filled)
        if width == 2 * self.m and self.m > 1 and is_paired(first):
            return self.n
        nearest = min(self.widths(), key=lambda usual: abs(usual - width))
        return self.m if nearest == self.n else self.n


def read_matrix(
    size: Size,
    body: list[Line],
    reading: Reading,
    stated: str | None = None,
    jobs: list[str] | None = None,
    machines: list[str] | None = None,
) -> FlowShop:
    """The shop in the rows, which the layout may have `stated` to be jobs or machines."""
    n, m = size.n, size.m
    times = [line.times() for line in body]
    paired = len(times[0]) == 2 * m and (len(body) == n or 2 * m != n)
    numbered = len(times[0]) == m + 1 and len(body) == n > 2 and counts_up([line.filled[0] for line in body])
    height = n if paired or numbered else size.height(body[0])
    width = 2 * m if paired else m + 1 if numbered else n + m - height
    for line, row in zip(body, times, strict=True):
        if len(row) != width:
            raise line.error(
                f"found {len(row)} values, but the size on line {size.line.number} calls for {width}."
            )
    if len(body) != height:
        hint = " A second block, such as setup times, is not supported." if len(body) > height else ""
        raise size.line.error(f"this size calls for {height} rows, but {len(body)} follow.{hint}")
    if paired:
        return read_pairs(body, reading)
    matrix = np.array(times)[:, 1:] if numbered else np.array(times)
    fitting = "jobs" if height == n else "machines"
    if numbered or (size.labelled and n != m):
        stated = fitting
    rows = reading.orient(matrix.shape, stated, likely=fitting if n > m else None)
    return reading.select(matrix if rows == "jobs" else matrix.T, jobs, machines)

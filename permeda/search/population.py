"""A population: who survives, and how its members rank."""

import numpy as np

from permeda.kernels.jit import lean
from permeda.kernels.moves import copy_row
from permeda.kernels.sorting import argsort_rows, sorted_rows
from permeda.search.pareto import scores


class Population:
    """Orders and their values, under the rules that `Eda` describes."""

    def __init__(self, orders: np.ndarray, objectives: int, paired: bool, rule: str, elite: int) -> None:
        self.orders = orders
        self._values: np.ndarray = np.empty(0)
        self._objectives, self._paired, self._elite = objectives, paired, min(elite, len(orders) - 1)
        # Under these rules a child meets its parent by a score, kept as one more column of the values.
        self._scored = paired and objectives > 1 and rule != "dominance"
        self._carried = self._scored and rule == "carried_score"

    @property
    def objective_values(self) -> np.ndarray:
        return self._values[:, : self._objectives]

    def contests(self, blocks: list[slice], objectives: list[int | None]) -> np.ndarray:
        """For blocks that follow one objective or all: the rows, and the columns on which they compare."""
        count = self._objectives
        on_all = (count, count + 1) if self._scored else (0, count)
        columns = [on_all if objective is None else (objective, objective + 1) for objective in objectives]
        return np.array(
            [(rows.start, rows.stop, *span) for rows, span in zip(blocks, columns, strict=True)], np.uint32
        )

    def survive(
        self, children: np.ndarray, values: np.ndarray, contests: np.ndarray, won: np.ndarray
    ) -> bool:
        """Take in the children. Return whether they met their parents, and if so mark those that won."""
        first = not len(self._values)
        if self._scored:
            if first or self._carried:
                child_scores = scores(values)
            else:
                self._values[:, -1:], child_scores = np.split(
                    scores(np.vstack([self.objective_values, values])), 2
                )
            values = np.concatenate([values, child_scores], axis=1)
        if self._paired and not first:
            _replace_parents(self.orders, self._values, children, values, won, contests)
            return True
        if self._elite and not first:
            elite = argsort_rows(scores(self._values).T)[0, : self._elite]
            worst = argsort_rows(scores(values).T)[0, -self._elite :]
            children, values = children.copy(), values.copy()
            children[worst], values[worst] = self.orders[elite], self._values[elite]
        self.orders, self._values = children, values
        return False

    def ranked(self, objective: int | None, rows: slice | None) -> np.ndarray:
        """The members in these rows, or all of them, the best first: by one objective, or by all."""
        orders, values = (
            (self.orders, self._values) if rows is None else (self.orders[rows], self._values[rows])
        )
        if objective is not None or self._objectives == 1:
            return sorted_rows(orders, values, objective or 0)
        if self._carried:
            return sorted_rows(orders, values, self._objectives)
        return sorted_rows(orders, scores(values[:, :-1].copy() if self._scored else values), 0)


@lean
def _replace_parents(
    orders: np.ndarray,
    values: np.ndarray,
    children: np.ndarray,
    child_values: np.ndarray,
    won: np.ndarray,
    contests: np.ndarray,
) -> None:
    """A child replaces its parent if it dominates it.

    Each contest is a block's first row, its end row, and the first and end column on which it compares.
    """
    for contest in range(len(contests)):
        for row in range(contests[contest, 0], contests[contest, 1]):
            no_worse, better = True, False
            for column in range(contests[contest, 2], contests[contest, 3]):
                no_worse &= child_values[row, column] <= values[row, column]
                better |= child_values[row, column] < values[row, column]
            won[row] = no_worse & better
            if won[row]:
                copy_row(orders, row, children, row)
                copy_row(values, row, child_values, row)

"""Stand-ins for the parts of pymoo that need too much memory, differ between processors or do not pickle."""

from typing import Any

import numpy as np
from pymoo.algorithms.soo.nonconvex.ga import comp_by_cv_and_fitness
from pymoo.core.duplicate import DuplicateElimination
from pymoo.operators.survival.rank_and_crowding import RankAndCrowding


class DistinctOrders(DuplicateElimination):
    """Finds the duplicates that pymoo finds, without its table of the distances between all pairs."""

    def _do(self, pop: Any, other: Any, is_duplicate: np.ndarray) -> np.ndarray:
        seen = set() if other is None else {member.X.tobytes() for member in other}
        for index, member in enumerate(pop):
            order = member.X.tobytes()
            is_duplicate[index] = order in seen
            seen.add(order)
        return is_duplicate


class StableRankAndCrowding(RankAndCrowding):
    """NSGA-II's survival. pymoo leaves ties in crowding to a sort whose order depends on the processor."""

    def _do(self, problem: Any, pop: Any, *args: Any, **options: Any) -> Any:
        ranked = super()._do(problem, pop, n_survive=len(pop))
        rank, crowding = ranked.get("rank", "crowding")
        lots = options["random_state"].permutation(len(ranked))
        return ranked[np.lexsort([lots, -crowding, rank])[: options["n_survive"]]]


def fitter(*args: Any, **options: Any) -> Any:
    """The GA's own tournament, under a name that pickle can find."""
    return comp_by_cv_and_fitness(*args, **options)

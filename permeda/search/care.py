"""CARE's controller: experts earn their share of the population."""

from dataclasses import dataclass, field
from math import ceil

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import kernel, lean
from permeda.kernels.sorting import argsort_rows
from permeda.models.model import Model
from permeda.search.allocators import Allocator, Generation, Role, apportion
from permeda.search.pareto import scores
from permeda.search.search import Task
from permeda.search.tracking import placement_frequencies
from permeda.settings import choice, number, proportions


@dataclass
class Care(Allocator):
    """Each of K experts has utility u, credit c = m c + (1 - m) u, and share f + (1 - K f) softmax(c/T).

    Args:
        credit: How utility is measured. `rank`: one minus the mean rank of the expert's offspring, scaled
            to 0..1. `improvement`: its largest gain over a parent, as a share of the generation's largest.
            `novelty`: as `rank`, by how rare a child's placements are among the parents. `hybrid`: the
            mean of the three.
        memory, temperature, least_share: m, T and f.
        shares: Fixed shares, which switch the controller off.
    """

    experts: tuple[Model, ...]
    names: tuple[str, ...] = field(repr=False)
    credit: str = choice("rank", "improvement", "novelty", "hybrid")
    memory: float = number(0.8, 0, 1, search=(0.5, 0.99))
    temperature: float = number(0.25, 0.005, 1000, search=(0.02, 2))
    least_share: float = number(0.1, 0, 1, search=(0.02, 0.3))
    shares: tuple[float, ...] = proportions(())

    def roles(self, task: Task) -> list[Role]:
        count = len(self.experts)
        if self.shares and len(self.shares) != count:
            raise InputError(f"shares needs a part for each of the {count} experts.")
        if task.population < count or self.least_share * count > 1:
            raise InputError(
                f"{count} experts need a population of {count} or more, and least_share at most 1/{count}."
            )
        return [Role(name, expert) for name, expert in zip(self.names, self.experts, strict=True)]

    def first_quotas(self, task: Task, population: int) -> tuple[int, ...]:
        count = len(self.experts)
        self._credits, self._earned = np.full(count, 0.5), np.empty(count)
        self._log: list[tuple[tuple[int, ...], np.ndarray, np.ndarray]] = []
        self._least = min(max(1, ceil(self.least_share * population - 1e-9)), population // count)
        return tuple(apportion(np.array(self.shares or (1.0,) * count), population, 1).tolist())

    def next_quotas(self, quotas: tuple[int, ...], generation: Generation) -> tuple[int, ...]:
        sizes = np.array(quotas)
        if self.credit == "hybrid":
            utility = np.mean([measure(sizes, generation) for measure in _UTILITIES.values()], axis=0)
        else:
            utility = _UTILITIES[self.credit](sizes, generation)
        softmax_shares(self._credits, utility, self._earned, self.memory, self.temperature, self.least_share)
        self._log.append((quotas, utility, self._credits.copy()))
        return quotas if self.shares else tuple(apportion(self._earned, sum(quotas), self._least).tolist())

    def traces(self) -> dict[str, np.ndarray]:
        quotas, utility, credit = (np.array(column, np.float32) for column in zip(*self._log, strict=True))
        return {"share": quotas / quotas.sum(axis=1, keepdims=True), "utility": utility, "credit": credit}


def _by_rank(sizes: np.ndarray, generation: Generation) -> np.ndarray:
    keys = scores(generation.child_values).T
    return _rank_utility(keys, argsort_rows(keys), sizes)


def _by_novelty(sizes: np.ndarray, generation: Generation) -> np.ndarray:
    children, parents = generation.children, generation.parents
    counts = np.rint(placement_frequencies(parents) * len(parents))  # Whole numbers, so that equal sums tie.
    keys = counts[np.arange(children.shape[1]), children].sum(axis=1)[None]
    return _rank_utility(keys, argsort_rows(keys), sizes)


def _by_improvement(sizes: np.ndarray, generation: Generation) -> np.ndarray:
    before, after = scores(np.vstack([generation.parent_values, generation.child_values])).reshape(2, -1)
    gains = np.maximum(np.maximum.reduceat(before - after, sizes.cumsum() - sizes), 0)
    return gains / (gains.max() or 1)


_UTILITIES = {"rank": _by_rank, "improvement": _by_improvement, "novelty": _by_novelty}


@kernel
def _rank_utility(keys: np.ndarray, ascending: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    count = keys.shape[1]
    ranks = np.empty(count)
    first = 0
    for place in range(count):
        if place == count - 1 or keys[0, ascending[0, place + 1]] > keys[0, ascending[0, place]]:
            for tied in range(first, place + 1):
                ranks[ascending[0, tied]] = (first + place) / 2
            first = place + 1
    utility = np.empty(len(sizes))
    first = 0
    for expert, size in enumerate(sizes):
        utility[expert] = 1 - ranks[first : first + size].sum() / size / max(1, count - 1)
        first += size
    return utility


@lean
def softmax_shares(
    credits: np.ndarray,
    utility: np.ndarray,
    shares: np.ndarray,
    memory: float,
    temperature: float,
    least_share: float,
) -> None:
    """Update the credits by the utility, and the shares by the credits."""
    total = 0.0
    for expert in range(len(credits)):
        credits[expert] = memory * credits[expert] + (1 - memory) * utility[expert]
        shares[expert] = np.exp(credits[expert] / temperature)
        total += shares[expert]
    for expert in range(len(credits)):
        shares[expert] = least_share + (1 - len(credits) * least_share) * shares[expert] / total

"""The generation loop of every EDA: sample, evaluate, survive, rank, learn."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from permeda.errors import InputError
from permeda.kernels.random import new_stream
from permeda.kernels.sorting import argsort_rows
from permeda.models.holes import punch_scattered, punch_segment
from permeda.models.model import HOLE
from permeda.search.allocators import Allocator, Generation, Role
from permeda.search.guard import sampler
from permeda.search.pareto import scores
from permeda.search.search import Algorithm, Search, Task, random_orders
from permeda.search.survival import replace_parents
from permeda.search.tracking import Tracker
from permeda.settings import choice, number


@dataclass
class Eda(Algorithm):
    """Models that fill blocks of one population, and the rules by which it lives on.

    Args:
        template: What a child keeps of its parent. `none`: nothing. `scattered`: all but `hole_share` of
            the positions. `segment`: all but one cyclic run, of length uniform on 2..n-2.
        replacement: `paired`: a better child replaces its parent. `generational`: every child does.
            `auto`: paired with a template, else generational.
        pareto_survival: When a child is better on several objectives. `dominance`: it dominates its
            parent. `joint_rank`: it ranks better among parents and children together. `carried_score`:
            its score among this generation's children is below the one its parent got in its own.
        archive_from: Whether the archive is offered all `offspring`, or only the `survivors`.
        learning: Whether a model learns from its `own` block or from the `shared` population.
        elite: So many of the best members outlive a generational replacement.
        population_per_job: If not 0, the population is this times n, on the same budget.
        track: Whether to record the traces `diversity`, `drift` and `entropy`.
    """

    allocator: Allocator
    template: str = choice("none", "scattered", "segment")
    hole_share: float = number(0.5, 0, 1)
    replacement: str = choice("auto", "paired", "generational")
    pareto_survival: str = choice("dominance", "joint_rank", "carried_score")
    archive_from: str = choice("offspring", "survivors")
    learning: str = choice("own", "shared")
    elite: int = number(0, 0, 1000)
    population_per_job: int = number(0, 0, 20)
    track: bool = choice(False, True)

    def check(self, task: Task) -> None:
        for role in self.allocator.roles(task):
            role.model.check(task.problem.jobs)
            if self.template != "none" and not role.model.fills_templates:
                raise InputError(
                    f"{type(role.model).__name__} draws whole orders, and cannot fill a template."
                )

    def start(self, task: Task, rng: np.random.Generator) -> "EdaSearch":
        return EdaSearch(self, task, rng)


class EdaSearch(Search):
    """A run of an `Eda`. `models` are its live models, and `orders` its population."""

    def __init__(self, eda: Eda, task: Task, rng: np.random.Generator) -> None:
        super().__init__(task)
        jobs, self._objectives = task.problem.jobs, len(task.objectives)
        size = min(eda.population_per_job * jobs, task.budget) or task.population
        self._eda, self._left = eda, task.budget // size
        self._allocator = deepcopy(eda.allocator)
        self._roles = [role._replace(model=deepcopy(role.model)) for role in self._allocator.roles(task)]
        self.generators = (*(role.name for role in self._roles), "random start")
        self.models = [role.model for role in self._roles]
        self.orders = random_orders(size, jobs, rng)
        self._values: np.ndarray = np.empty(0)
        self._stream = new_stream(rng)
        for model in self.models:
            model.prepare(jobs, self._left, rng)
        self._samplers = [sampler(model) for model in self.models]
        self._blank = np.full_like(self.orders, HOLE)
        segments = range(min(2, jobs), max(jobs - 2, min(2, jobs)) + 1)
        self._hole_counts = np.array(
            segments if eda.template == "segment" else [round(eda.hole_share * jobs)]
        )
        self._paired = eda.replacement == "paired" or (eda.replacement == "auto" and eda.template != "none")
        # Under these rules a child meets its parent by a score, kept as one more column of the values.
        self._scored = self._paired and self._objectives > 1 and eda.pareto_survival != "dominance"
        self._entered = np.ones(size, bool)
        self._entries: list[np.ndarray] = []
        self._tracker = Tracker() if eda.track else None
        self._allocate(self._allocator.first_quotas(task, size))
        self._sources = np.full(size, len(self._roles), np.int32)

    @property
    def done(self) -> bool:
        return not self._left

    def _allocate(self, quotas: tuple[int, ...]) -> None:
        self._quotas = quotas
        self._blocks = [
            slice(end - quota, end) for quota, end in zip(quotas, accumulate(quotas), strict=True)
        ]
        self._sources = np.arange(len(quotas), dtype=np.int32).repeat(quotas)

    def _propose(self) -> np.ndarray:
        if not len(self._values):
            return self.orders
        if self._eda.template == "scattered":
            templates = punch_scattered(self.orders, self._hole_counts, 0, self._stream)
        elif self._eda.template == "segment":
            templates = punch_segment(self.orders, self._hole_counts, self._stream)
        else:
            templates = self._blank
        if len(self._samplers) == 1:
            return self._samplers[0](templates)
        pairs = zip(self._samplers, self._blocks, strict=True)
        return np.concatenate([sample(templates[rows]) for sample, rows in pairs if rows.stop > rows.start])

    def _observe(self, children: np.ndarray, values: np.ndarray) -> None:
        first, quotas = not len(self._values), self._quotas
        if len(quotas) > 1:
            parent_values = values if first else self._values[:, : self._objectives]
            quotas = self._allocator.next_quotas(
                quotas, Generation(children, values, self.orders, parent_values)
            )
        self._survive(children, values, first)
        if first or not self._paired or self._eda.archive_from == "offspring":
            self._entered.fill(True)
        self.archive.add(children, values, self._sources, self._entered)
        for role, rows in zip(self._roles, self._blocks, strict=True):
            ranked = self._ranked(
                role, rows if self._eda.learning == "own" and rows.stop > rows.start else slice(None)
            )
            if role.gated and not first:
                if not self._entered.any():
                    continue
                entrants = children[self._entered][
                    values[self._entered, role.objective].argsort(kind="stable")
                ]
                better_half = ranked[: (len(ranked) + 1) // 2]
                better_half[:] = np.resize(entrants, better_half.shape)
            role.model.learn(ranked)
        if len(quotas) > 1:
            self._entries.append(self._sources[self._entered])
        if self._tracker:
            self._tracker.record(self.orders, self.models)
        if first or quotas != self._quotas:
            self._allocate(quotas)
        self._left -= 1

    def _survive(self, children: np.ndarray, values: np.ndarray, first: bool) -> None:
        """Update the population. Under paired replacement, mark the children that survive."""
        count = self._objectives
        if self._scored:
            if first or self._eda.pareto_survival == "carried_score":
                child_scores = scores(values)
            else:
                self._values[:, count:], child_scores = np.split(
                    scores(np.vstack([self._values[:, :count], values])), 2
                )
            values = np.concatenate([values, child_scores], axis=1)
        if self._paired and not first:
            for role, rows in zip(self._roles, self._blocks, strict=True):
                column = count if role.objective is None and self._scored else role.objective
                columns = (0, count) if column is None else (column, column + 1)
                replace_parents(
                    self.orders,
                    self._values,
                    children,
                    values,
                    self._entered,
                    rows.start,
                    rows.stop,
                    *columns,
                )
        elif self._eda.elite and not first:
            elite = argsort_rows(scores(self._values).T)[0, : min(self._eda.elite, len(values) - 1)]
            worst = argsort_rows(scores(values).T)[0, len(values) - len(elite) :]
            parents, parent_values, self.orders, self._values = (
                self.orders,
                self._values,
                children.copy(),
                values.copy(),
            )
            self.orders[worst], self._values[worst] = parents[elite], parent_values[elite]
        else:
            self.orders, self._values = children, values

    def _ranked(self, role: Role, rows: slice) -> np.ndarray:
        """The members in these rows, the best first as the role sees them."""
        values = self._values[rows]
        if role.objective is not None:
            keys = values[:, role.objective, None]
        elif not self._scored:
            keys = scores(values)
        elif self._eda.pareto_survival == "carried_score":
            keys = values[:, -1:]
        else:
            keys = scores(values[:, :-1].copy())
        return self.orders[rows].take(argsort_rows(keys.T)[0], axis=0)

    def _traces(self) -> dict[str, np.ndarray]:
        traces = self._tracker.traces() if self._tracker else {}
        if self._entries:
            counts = [np.bincount(sources, minlength=len(self.generators))[:-1] for sources in self._entries]
            traces |= self._allocator.traces() | {"entries": np.array(counts, np.float32)}
        return traces

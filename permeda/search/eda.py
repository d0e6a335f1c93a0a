"""The generation loop of every EDA: sample, evaluate, survive, rank, learn."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from permeda.errors import InputError
from permeda.kernels.random import new_stream
from permeda.kernels.sorting import sorted_rows
from permeda.models.holes import punch_scattered, punch_segment
from permeda.models.model import HOLE
from permeda.problems.problem import Evaluator
from permeda.search.allocators import Allocator, Generation, Role
from permeda.search.guard import sampler
from permeda.search.population import Population
from permeda.search.search import LONG_CALL, MAX_POPULATION_CELLS, Algorithm, Search, Task, random_orders
from permeda.search.tracking import Tracker
from permeda.settings import choice, number

SURVIVAL_RULES = ["dominance", "joint_rank", "carried_score"]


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
    hole_share: float = number(0.5, 0, 1, search=(0.1, 0.8))
    replacement: str = choice("auto", "paired", "generational", search=["paired", "generational"])
    pareto_survival: str = choice(*SURVIVAL_RULES, search=SURVIVAL_RULES)
    archive_from: str = choice("offspring", "survivors")
    learning: str = choice("own", "shared")
    elite: int = number(0, 0, 1000)
    population_per_job: int = number(0, 0, 20, search=(1, 20))
    track: bool = choice(False, True)

    def size(self, task: Task) -> int:
        return min(self.population_per_job * task.problem.jobs, task.budget) or task.population

    def check(self, task: Task) -> None:
        if self.size(task) * task.problem.jobs > MAX_POPULATION_CELLS:
            raise InputError(
                f"population x jobs is limited to {MAX_POPULATION_CELLS:,}, and population_per_job "
                f"makes the population {self.size(task):,}."
            )
        for role in self.allocator.roles(task):
            role.model.check(task.problem.jobs)
            if self.template != "none" and not role.model.fills_templates:
                raise InputError(
                    f"{type(role.model).__name__} draws whole orders, and cannot fill a template."
                )

    def start(self, task: Task, rng: np.random.Generator) -> "EdaSearch":
        return EdaSearch(self, task, rng)


class _Layout(NamedTuple):
    """What follows from one set of quotas."""

    quotas: tuple[int, ...]
    samplers: list[tuple[Callable[[np.ndarray], np.ndarray], slice]]
    learners: list[tuple[Role, slice | None]]
    contests: np.ndarray
    sources: np.ndarray


class EdaSearch(Search):
    """A run of an `Eda`. `models` are its live models, and `orders` its population."""

    def __init__(self, eda: Eda, task: Task, rng: np.random.Generator) -> None:
        super().__init__(task)
        jobs, size = task.problem.jobs, eda.size(task)
        # Sampling is quadratic in the jobs, and Pareto ranking in the population.
        evaluation = task.problem.definition.size if task.problem.compiled else 0
        self._is_huge = size * (jobs * jobs + size + evaluation) > LONG_CALL
        self._eda, self._generation, self._generations = eda, 0, task.budget // size
        self._allocator = deepcopy(eda.allocator)
        self._roles = [role._replace(model=deepcopy(role.model)) for role in self._allocator.roles(task)]
        self.generators = (*(role.name for role in self._roles), "random start")
        self.models = [role.model for role in self._roles]
        self._population = Population(
            random_orders(size, jobs, rng),
            len(task.objectives),
            paired=eda.replacement == "paired" or (eda.replacement == "auto" and eda.template != "none"),
            rule=eda.pareto_survival,
            elite=eda.elite,
        )
        self._stream = new_stream(rng)
        for model in self.models:
            model.prepare(jobs, self._generations, rng)
        self._samplers = [sampler(model) for model in self.models]
        self._templates = np.full((size, jobs), HOLE, np.int32)
        segments = range(min(2, jobs), max(jobs - 2, min(2, jobs)) + 1)
        self._hole_counts = np.array(
            segments if eda.template == "segment" else [round(eda.hole_share * jobs)], np.int32
        )
        self._entered = np.ones(size, bool)
        self._entries: list[np.ndarray] = []
        self._tracker = Tracker() if eda.track else None
        self._layouts: dict[tuple[int, ...], _Layout] = {}
        self._layout = self._lay_out(self._allocator.first_quotas(task, size))

    @property
    def done(self) -> bool:
        return self._generation == self._generations

    @property
    def orders(self) -> np.ndarray:
        return self._population.orders

    def _lay_out(self, quotas: tuple[int, ...]) -> _Layout:
        if quotas not in self._layouts:
            blocks = [slice(end - quota, end) for quota, end in zip(quotas, accumulate(quotas), strict=True)]
            own = self._eda.learning == "own" and len(blocks) > 1
            self._layouts[quotas] = _Layout(
                quotas,
                [(self._samplers[k], rows) for k, rows in enumerate(blocks) if quotas[k]],
                [(role, blocks[k] if own and quotas[k] else None) for k, role in enumerate(self._roles)],
                self._population.contests(blocks, [role.objective for role in self._roles]),
                np.arange(len(quotas), dtype=np.int32).repeat(quotas),
            )
        return self._layouts[quotas]

    def _step(self, evaluate: Evaluator) -> None:
        if self._is_huge:
            orders = self._patiently(self._propose)
            self._patiently(self._observe, orders, self._values(evaluate, orders))
        else:
            orders = self._propose()
            self._observe(orders, evaluate(orders))

    def _propose(self) -> np.ndarray:
        parents, samplers = self._population.orders, self._layout.samplers
        if not self._generation:
            return parents
        if self._eda.template == "scattered":
            punch_scattered(parents, self._hole_counts, self._stream, self._templates, 0)
        elif self._eda.template == "segment":
            punch_segment(parents, self._hole_counts, self._stream, self._templates)
        if len(samplers) == 1:
            return samplers[0][0](self._templates)
        return np.concatenate([sample(self._templates[rows]) for sample, rows in samplers])

    def _observe(self, children: np.ndarray, values: np.ndarray) -> None:
        quotas, _, learners, contests, sources = self._layout
        population, entered, several = self._population, self._entered, len(quotas) > 1
        if not self._generation:
            sources = np.full_like(sources, len(quotas))
        if several:
            parent_values = population.objective_values if self._generation else values
            generation = Generation(children, values, population.orders, parent_values)
            self._layout = self._lay_out(self._allocator.next_quotas(quotas, generation))
        if (
            not population.survive(children, values, contests, entered)
            or self._eda.archive_from == "offspring"
        ):
            entered.fill(True)
        self.archive.add(children, values, sources, entered)
        for role, rows in learners:
            ranked = population.ranked(role.objective, rows)
            if role.gated and self._generation:
                if not entered.any():
                    continue
                better_half = ranked[: (len(ranked) + 1) // 2]
                entrants = sorted_rows(children[entered], values[entered], role.objective or 0)
                better_half[:] = np.resize(entrants, better_half.shape)
            role.model.learn(ranked)
        if several:
            self._entries.append(sources[entered])
        if self._tracker:
            self._tracker.record(population.orders, self.models)
        self._generation += 1

    def _traces(self) -> dict[str, np.ndarray]:
        traces = self._tracker.traces() if self._tracker else {}
        if self._entries:
            counts = [np.bincount(sources, minlength=len(self.generators))[:-1] for sources in self._entries]
            traces |= self._allocator.traces() | {"entries": np.array(counts, np.float32)}
        return traces

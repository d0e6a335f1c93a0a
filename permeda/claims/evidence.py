"""Which runs a claim needs, and the cache that fetches and scores each of them once."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

import permeda
from permeda.analysis.protocols import PAIR, SCALAR, TWENTY_ONE, reading
from permeda.analysis.study import as_studied, configure
from permeda.errors import unknown
from permeda.methods import Method, method
from permeda.problems.loading import as_problem
from permeda.ranges import expand_instances

if TYPE_CHECKING:
    from permeda.claims.measures import Measure

Scorer = Callable[[pd.DataFrame], pd.DataFrame]


@dataclass(frozen=True)
class Grid:
    """Instances and seeds. The `unit` of a test is the instance, unless the claim is about a single one."""

    instances: Any
    seeds: Any
    unit: str = "instance"

    def third(self, index: int) -> "Grid":
        """One of three equal strata, none of them empty."""
        names = expand_instances(self.instances)
        start = index * len(names) // 3
        return replace(self, instances=names[start : max(start + 1, (index + 1) * len(names) // 3)])


@dataclass(frozen=True)
class Arm:
    """A method under a label, with some settings changed and a multiple of its pool's `budget`."""

    label: str
    name: str
    settings: tuple[tuple[str, Any], ...] = ()
    budget: int = 1


def variant(name: str, note: str = "", budget: int = 1, **settings: Any) -> Arm:
    return Arm(f"{name} {note}".strip(), name, tuple(settings.items()), budget)


def as_arm(arm: str | Arm) -> Arm:
    return variant(arm) if isinstance(arm, str) else arm


@dataclass(frozen=True)
class Pool:
    """Methods that are scored together, on a named grid, for `budget` times the usual generations."""

    grid: str
    arms: tuple[str | Arm, ...]
    objectives: tuple[str, ...] = SCALAR
    budget: int = 1

    def on(self, *objectives: str) -> "Pool":
        return replace(self, objectives=objectives)

    @property
    def turns_on_survival(self) -> bool:
        return any(_contested(as_arm(arm), objective) for arm in self.arms for objective in self.objectives)


def paired_front(grid: str, *arms: str | Arm, budget: int = 1) -> Pool:
    """A pool on makespan and flow time together."""
    return Pool(grid, arms, PAIR, budget)


def _contested(arm: Arm, objective: str) -> bool:
    """Whether a child meets its parent on several objectives, where the study states no rule."""
    return (
        "+" in objective and bool(reading(arm.name)) and ("replacement", "generational") not in arm.settings
    )


class Evidence:
    """Runs on demand.

    Args:
        grids: The grids that pools name.
        population: The individuals in a generation.
        generations: The usual budget, which a pool or an arm may multiply.
        settings: For every method that has them. An arm's own settings take precedence.
        survival: Gives named methods the study's reading of template survival.
        experiment: What runs a grid.
    """

    def __init__(
        self,
        grids: Mapping[str, Grid],
        population: int = 100,
        generations: int = 400,
        settings: Mapping[str, Any] | None = None,
        survival: Callable[[list[str]], list[Method]] = as_studied,
        experiment: Callable[..., pd.DataFrame] | None = None,
    ) -> None:
        self.grids, self.population, self.generations = dict(grids), population, generations
        self.settings = dict(settings or {})
        configure([*TWENTY_ONE, "CARE/WT", "EX-NB-COIN"], self.settings)  # refuses an unknown one
        self.as_studied = True
        """Whether template methods on several objectives survive by the study's reading, or by default."""
        self._survival, self._experiment = survival, experiment or permeda.experiment
        self._runs: dict[tuple[Any, ...], pd.DataFrame] = {}
        self._cache: dict[tuple[Any, ...], Any] = {}

    def under_defaults(self) -> "Evidence":
        """The same evidence and the same cache, under the library's rules of template survival."""
        other = copy(self)
        other.as_studied = False
        return other

    def grid(self, name: str) -> Grid:
        if name not in self.grids:
            raise unknown("grid", name, self.grids)
        return self.grids[name]

    def problems(self, grid: str) -> dict[str, Any]:
        def load() -> dict[str, Any]:
            found = map(as_problem, expand_instances(self.grid(grid).instances))
            return {problem.name: problem for problem in found}

        return self._once(("problems", grid), load)

    def scores(self, pool: Pool, measure: "Measure") -> pd.DataFrame:
        """The pool's runs, with the measure as `score` and each run's `problem`."""
        parts = []
        for objective in pool.objectives:
            scored = self._scored(pool.on(objective), measure.scorer)
            parts.append(scored.assign(score=measure.read(scored)))
        return pd.concat(parts, ignore_index=True)

    def means(self, pool: Pool, measure: "Measure") -> pd.DataFrame:
        """A row for each unit and a column for each method, averaged over all else."""

        def average() -> pd.DataFrame:
            keys = [self.grid(pool.grid).unit, "method"]
            return self.scores(pool, measure).groupby(keys, sort=False)["score"].mean().unstack()

        return self._once(("means", self._key(pool), measure), average)

    def runs(self) -> pd.DataFrame:
        """Every run fetched so far. One that several grids hold appears for each."""
        return pd.concat(self._runs.values(), ignore_index=True)

    def _scored(self, pool: Pool, scorer: Scorer) -> pd.DataFrame:
        return self._once(("scored", self._key(pool), scorer), lambda: scorer(self._fetch(pool)))

    def _fetch(self, pool: Pool) -> pd.DataFrame:
        (objective,) = pool.objectives
        arms = list(map(as_arm, pool.arms))
        keys = {
            arm: (pool.grid, objective, pool.budget, arm, self.as_studied and _contested(arm, objective))
            for arm in arms
        }
        missing = [arm for arm in arms if keys[arm] not in self._runs]
        problems = self.problems(pool.grid)
        for budget in dict.fromkeys(arm.budget for arm in missing):
            batch = {arm.label: arm for arm in missing if arm.budget == budget}
            runs = self._experiment(
                self._methods(batch.values(), objective),
                list(problems.values()),
                [objective],
                seeds=self.grid(pool.grid).seeds,
                population=self.population,
                generations=self.generations * pool.budget * budget,
            )
            for label, rows in runs.groupby("method", sort=False):
                self._runs[keys[batch[str(label)]]] = rows
        runs = pd.concat([self._runs[key] for key in keys.values()], ignore_index=True)
        return runs.assign(problem=runs["instance"].map(problems))

    def _methods(self, arms: Iterable[Arm], objective: str) -> list[Method]:
        methods = []
        for arm in arms:
            studied = self.as_studied and _contested(arm, objective)
            base = self._survival([arm.name])[0] if studied else method(arm.name)
            settings = {key: value for key, value in self.settings.items() if key in base.settings}
            methods.append(method(base, arm.label, **settings | dict(arm.settings)))
        return methods

    def _key(self, pool: Pool) -> tuple[Pool, bool]:
        return pool, self.as_studied and pool.turns_on_survival

    def _once(self, key: tuple[Any, ...], compute: Callable[[], Any]) -> Any:
        if key not in self._cache:
            self._cache[key] = compute()
        return self._cache[key]

"""The runs behind claims, each fetched and scored once."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any

import pandas as pd

from permeda.analysis.metrics import define_margins
from permeda.analysis.selection import BLOCK, span
from permeda.claims.measures import Measure
from permeda.claims.pools import Arm, Pool
from permeda.methods import Method, method
from permeda.report import prose
from permeda.study import Grid, Study


class Untested(Exception):
    """The evidence lacks what a check needs. The message says what."""


class Evidence:
    """Runs on demand, as a study declares them. Named grids stand in for those of the project's study."""

    def __init__(self, study: Study | Mapping[str, Grid]) -> None:
        self.study = study if isinstance(study, Study) else Study.find()
        self._grids = {} if isinstance(study, Study) else dict(study)
        define_margins(self.study.values["margins"])
        self.as_studied = True
        """Whether template methods on several objectives survive by the study's reading, or by default."""
        self.tuned = False
        self._runs: dict[tuple[Pool, bool], pd.DataFrame] = {}
        self._cache: dict[tuple[Any, ...], Any] = {}

    def under_defaults(self) -> "Evidence":
        """The same evidence and the same cache, under the library's rules of template survival."""
        other = copy(self)
        other.as_studied = False
        return other

    def after_tuning(self) -> "Evidence":
        """The same evidence with every pool tuned, and on the grid `tuned`."""
        other = copy(self)
        other.tuned = True
        return other

    def _resolved(self, pool: Pool) -> Pool:
        return replace(pool, tuned=True, grid=pool.grid if pool.instance else "tuned") if self.tuned else pool

    def grid(self, name: str) -> Grid:
        return self._grids.get(name) or self.study.grid(name)

    def arms(self, pool: Pool) -> list[Arm]:
        """The pool's arms, with its fields spelt out."""
        if ("arms", pool.arms) not in self._cache:
            arms: list[Arm] = []
            for entry in pool.arms:
                arms += map(Arm, self.study.names(entry)) if isinstance(entry, str) else [entry]
            self._cache["arms", pool.arms] = list(dict.fromkeys(arms))
        return self._cache["arms", pool.arms]

    def label(self, pool: Pool, arm: str | Arm) -> str:
        """What the pool's runs call this arm."""
        label = self.study.method(arm).name if isinstance(arm, str) else arm.label
        if label not in [each.label for each in self.arms(pool)]:
            raise Untested(f"{label} is not among the methods compared")
        return label

    def objectives(self, pool: Pool) -> list[str]:
        return self.study.objectives(pool.objectives)

    def turns_on_survival(self, pool: Pool) -> bool:
        return not (pool.tuned or self.tuned) and any(
            self._contested(arm, each) for arm in self.arms(pool) for each in self.objectives(pool)
        )

    def scores(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        """The pool's runs, with the measure as `score`."""
        parts = []
        for objective in self.objectives(pool):
            scored = self._scored(pool.on(objective), measure)
            parts.append(
                scored.assign(score=measure.read(scored) if measure.read else scored[measure.metric])
            )
        return pd.concat(parts, ignore_index=True)

    def means(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        """A row for each instance, or each seed of the pool's one instance, and a column for each arm."""

        def average() -> pd.DataFrame:
            keys = ["seed" if pool.instance else "instance", "method"]
            return self.scores(pool, measure).groupby(keys, sort=False)["score"].mean().unstack()

        return self._once(pool, ("means", measure), average)

    def scope(self, pool: Pool) -> str:
        """`ta021-030, 5 seeds`."""
        runs = self._pooled(pool.on(self.objectives(pool)[0]))
        machines = f" with {pool.machines} machines" if pool.machines else ""
        seeds = prose.count(runs["seed"].nunique(), "seed")
        return f"{span(runs['instance'].unique())}{machines}, {'over ' if pool.instance else ''}{seeds}"

    def runs(self) -> pd.DataFrame:
        """Every run fetched so far, those under the study's reading of survival labelled so."""
        frames = [
            runs.assign(method=runs["method"] + ", as studied") if studied else runs
            for (_, studied), runs in self._runs.items()
        ]
        return pd.concat(frames, ignore_index=True).drop(columns="problem")

    def _scored(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        return self._once(pool, ("scored", measure.scorer), lambda: measure.scorer(self._pooled(pool)))

    def _pooled(self, pool: Pool) -> pd.DataFrame:
        return self._once(pool, ("runs",), lambda: self._fetch(self._resolved(pool)))

    def _fetch(self, pool: Pool) -> pd.DataFrame:
        """The runs of a pool on one objective, each with its `problem`."""
        (objective,) = pool.objectives
        keys = {
            arm: (
                replace(pool, arms=[arm]),
                self.as_studied and not pool.tuned and self._contested(arm, objective),
            )
            for arm in self.arms(pool)
        }
        missing = [arm for arm, key in keys.items() if key not in self._runs]
        problems = self._problems(pool)
        for budget in dict.fromkeys(arm.budget for arm in missing):
            batch = [arm for arm in missing if arm.budget == budget]
            methods = [self._method(arm, as_studied=keys[arm][1]) for arm in batch]
            if pool.tuned:
                if lacking := [arm.label for arm in batch if arm.label not in self.study.tuning]:
                    raise Untested(f"{lacking[0]} has no tuned settings")
                methods = [self.study.tuned(arm.label, objective) for arm in batch]
            seeds = self.grid(pool.grid).seeds
            runs = self.study.runs(methods, problems, [objective], seeds, budget=pool.budget * budget)
            runs = runs.assign(problem=runs["instance"].map(problems))
            self._runs |= {keys[arm]: runs[runs["method"] == arm.label] for arm in batch}
        return pd.concat([self._runs[key] for key in keys.values()], ignore_index=True)

    def _problems(self, pool: Pool) -> dict[str, Any]:
        problems = {
            problem.name: problem
            for problem in self.grid(pool.grid).problems
            if pool.instance in (None, problem.name)
            and pool.machines in (None, getattr(problem, "machines", None))
        }
        if not problems:
            raise Untested(
                f"the grid '{pool.grid}' has no {pool.instance or f'shop of {pool.machines} machines'}"
            )
        return problems

    def _method(self, arm: Arm, as_studied: bool) -> Method:
        declared = self.study.method(arm.name, as_studied=as_studied)
        return method(declared, arm.label, arm=arm.note or declared.arm, **dict(arm.settings))

    def _contested(self, arm: Arm, objective: str) -> bool:
        """Whether a child meets its parent on several objectives, under a rule that the reading changes."""
        if ("contested", arm) not in self._cache:
            read, plain = self._method(arm, True).settings, self._method(arm, False).settings
            self._cache["contested", arm] = plain.get("replacement") != "generational" and read != plain
        return "+" in objective and self._cache["contested", arm]

    def _once(self, pool: Pool, what: tuple[Any, ...], compute: Callable[[], Any]) -> Any:
        key = (*what, self._resolved(pool), self.as_studied and self.turns_on_survival(pool))
        if key not in self._cache:
            self._cache[key] = compute()
        return self._cache[key]


class Imported(Evidence):
    """Runs made elsewhere. They stand in for every grid, and cover a pool if they hold all its arms."""

    def __init__(self, study: Study | Mapping[str, Grid], runs: pd.DataFrame) -> None:
        super().__init__(study)
        # Their shortest runs have the usual budget, as have any that state none.
        self._imported = runs.assign(budget=(runs["generations"] / runs["generations"].min()).fillna(1))

    def _scored(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        if measure.traced:
            raise Untested("imported runs hold no orders or traces")
        return super()._scored(pool, measure)

    def _fetch(self, pool: Pool) -> pd.DataFrame:
        runs, arms = self._imported, self.arms(pool)
        wanted = {"objective": pool.objectives[0], "machines": pool.machines, "instance": pool.instance}
        for column, value in wanted.items():
            runs = runs if value is None else runs[runs[column] == value]
        found = []
        for arm in arms:
            # A longer run of the same method needs no label of its own.
            labels = [arm.label] if arm.settings else [arm.label, arm.name]
            own = runs[runs["method"].isin(labels) & (runs["budget"] == pool.budget * arm.budget)]
            if own.empty:
                raise Untested(f"the imported runs lack {arm.label}")
            if own.duplicated(BLOCK).any():
                raise Untested(f"the imported runs hold several versions of {arm.label}")
            found.append(own.assign(method=arm.label))
        runs = pd.concat(found, ignore_index=True)
        shared = runs[runs.groupby(BLOCK)["method"].transform("size") == len(arms)]
        if shared.empty:
            raise Untested("the imported methods share no instance and seed")
        return shared.reset_index(drop=True)

"""The runs behind claims, each fetched as a stage needs them."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple, Self

import pandas as pd

from permeda.analysis.metrics import define_margins
from permeda.analysis.selection import BLOCK, span
from permeda.claims.measures import Measure
from permeda.claims.pools import Arm, Pool
from permeda.methods import Method, method
from permeda.ranges import parse_seeds
from permeda.report import prose
from permeda.study import Grid, Study
from permeda.study.tuned import SEVERAL

# So many runs of later stages stay in memory. The least recently used make way, and remain in the store.
MOST_KEPT = 40_000
HEAVY = ["result", "problem"]


class Untested(Exception):
    """The evidence lacks what a check needs. The message says what."""


class Source(NamedTuple):
    """Which runs a frame holds: those that one stage adds to a grid, for one arm and objective."""

    grid: str
    stage: int
    seeds: tuple[int, ...]
    arm: Arm
    objective: str
    budget: int
    as_studied: bool
    tuned: bool

    @property
    def label(self) -> str:
        """The arm's label, with whatever else sets these runs apart."""
        tracked = ("track", True) in self.arm.settings and "track" not in self.arm.note
        marks = {"as studied": self.as_studied, "tuned": self.tuned, "tracked": tracked}
        return ", ".join([self.arm.label, *(mark for mark, applies in marks.items() if applies)])


class Evidence:
    """Runs on demand, as a study declares them. Named grids stand in for those of the project's study.

    `at`, `on`, `under_defaults` and `after_tuning` give other views of it, which share its runs.
    """

    def __init__(self, study: Study | Mapping[str, Grid]) -> None:
        self.study = study if isinstance(study, Study) else Study.find()
        self._grids = {} if isinstance(study, Study) else dict(study)
        define_margins(self.study.values["margins"])
        self.stage = 1
        self.as_studied = True
        """Whether template methods on several objectives survive by the study's reading, or by default."""
        self.tuned = False
        self._only_grid = ""
        self._runs: dict[Source, pd.DataFrame] = {}
        self._cache: dict[tuple[Any, ...], Any] = {}

    def at(self, stage: int) -> Self:
        """On that stage of each grid, counted from 1, or on its last."""
        return self._view(stage=stage)

    def on(self, grid: str) -> Self:
        """With every pool on this grid, but for those that are about one instance."""
        return self._view(_only_grid=grid)

    def under_defaults(self) -> Self:
        """Under the library's rules of template survival."""
        return self._view(as_studied=False)

    def after_tuning(self) -> Self:
        """With every pool tuned, and on the grid `tuned`."""
        return self.on("tuned")._view(tuned=True)

    def stages(self, pool: Pool) -> int:
        """How many are planned for the pool."""
        return len(self.grid(self._resolved(pool).grid).stages)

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
        if self._resolved(pool).tuned:  # tuning chose the rule
            return False
        return any(self._contested(arm, each) for arm in self.arms(pool) for each in self.objectives(pool))

    def scores(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        """The pool's runs, with the measure as `score`."""
        parts = [self._measured(pool.on(objective), measure) for objective in self.objectives(pool)]
        return pd.concat(parts, ignore_index=True)

    def means(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        """A row for each instance, or each seed of the pool's one instance, and a column for each arm."""

        def average() -> pd.DataFrame:
            scores = pd.concat(self._numbers(pool.on(each), measure) for each in self.objectives(pool))
            keys = ["seed" if pool.instance else "instance", "method"]
            return scores.groupby(keys, sort=False)["score"].mean().unstack()

        return self._once(pool, ("means", measure), average)

    def scope(self, pool: Pool) -> str:
        """`ta021-030, 5 seeds`."""
        instances, count = self._extent(pool)
        machines = f" with {pool.machines} machines" if pool.machines else ""
        seeds = f"{'over ' if pool.instance else ''}{prose.count(count, 'seed')}"
        return f"{span(instances)}{machines}, {seeds}{', tuned' if self._resolved(pool).tuned else ''}"

    def runs(self) -> pd.DataFrame:
        """The runs of every first stage so far, each under its source's label."""
        frames = [
            runs.assign(method=source.label) for source, runs in self._runs.items() if source.stage == 1
        ]
        return pd.concat(frames, ignore_index=True).drop(columns="problem")

    def _view(self, **changes: Any) -> Self:
        view = copy(self)
        vars(view).update(changes)
        return view

    def _resolved(self, pool: Pool) -> Pool:
        grid = pool.grid if pool.instance else self._only_grid or pool.grid
        return replace(pool, grid=grid, tuned=pool.tuned or self.tuned)

    def _extent(self, pool: Pool) -> tuple[list[str], int]:
        """The pool's instances, and how many seeds it has."""
        grid = self.grid(self._resolved(pool).grid).stages[: self.stage][-1]
        return list(_problems(grid, pool)), len(parse_seeds(grid.seeds))

    def _numbers(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        """`_measured`, cut down to what is light enough to keep."""

        def compute() -> pd.DataFrame:
            return self._measured(pool, measure)[["instance", "seed", "method", "score"]]

        return self._once(pool, ("numbers", measure), compute)

    def _measured(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        """The runs of a pool on one objective, with the measure as `score`."""
        runs = self._fetch(self._resolved(pool))

        def score() -> pd.DataFrame:
            return measure.scorer(runs).drop(columns=HEAVY, errors="ignore")

        scored = self._once(pool, ("scored", measure.scorer), score).join(runs.filter(HEAVY))
        return scored.assign(score=measure.read(scored) if measure.read else scored[measure.metric])

    def _fetch(self, pool: Pool) -> pd.DataFrame:
        """The runs of a pool on one objective, up to this stage, each with its `problem`."""
        (objective,) = pool.objectives
        frames = []
        for stage, problems, seeds in self._additions(pool):
            sources = []
            for arm in self.arms(pool):
                studied = self.as_studied and not pool.tuned and self._contested(arm, objective)
                budget = pool.budget * arm.budget
                sources.append(Source(pool.grid, stage, seeds, arm, objective, budget, studied, pool.tuned))
            self._run_missing(sources, problems)
            for source in sources:
                runs = self._runs[source] = self._runs.pop(source)  # now the most recently used
                # In the grid's order, whichever pool asked for them first.
                order = runs["instance"].map({name: n for n, name in enumerate(problems)}).dropna()
                frames.append(runs.loc[order.sort_values(kind="stable").index])
        self._make_room()
        if not frames:
            wanted = pool.instance or f"shop of {pool.machines} machines"
            raise Untested(f"the grid '{pool.grid}' has no {wanted}")
        return pd.concat(frames, ignore_index=True)

    def _additions(self, pool: Pool) -> Iterator[tuple[int, dict[str, Any], tuple[int, ...]]]:
        """What each stage so far adds: new shops on all its seeds, and new seeds on the earlier shops."""
        earlier: dict[str, Any] = {}
        used: set[int] = set()
        for stage, grid in enumerate(self.grid(pool.grid).stages[: self.stage], 1):
            problems, seeds = _problems(grid, pool), tuple(parse_seeds(grid.seeds))
            new = {name: problem for name, problem in problems.items() if name not in earlier}
            fresh = tuple(seed for seed in seeds if seed not in used)
            if new:
                yield stage, new, seeds
            if earlier and fresh:
                yield stage, earlier, fresh
            earlier, used = problems, set(seeds)

    def _run_missing(self, sources: list[Source], problems: dict[str, Any]) -> None:
        """Arms that lack the same shops on the same budget run together."""
        batches: dict[tuple[int, tuple[str, ...]], dict[Source, Method]] = {}
        for source in sources:
            known = set(self._runs[source]["instance"]) if source in self._runs else set()
            if missing := tuple(name for name in problems if name not in known):
                chosen = self._tuned(source) if source.tuned else self._method(source.arm, source.as_studied)
                batches.setdefault((source.budget, missing), {})[source] = chosen
        for (budget, missing), methods in batches.items():
            shops, first = {name: problems[name] for name in missing}, sources[0]
            runs = self.study.runs(
                list(methods.values()), shops, [first.objective], list(first.seeds), budget=budget
            )
            runs = runs.assign(problem=runs["instance"].map(shops))
            for source in methods:
                new = runs[runs["method"] == source.arm.label]
                self._runs[source] = pd.concat([self._runs.get(source), new], ignore_index=True)

    def _make_room(self) -> None:
        kept = 0
        for source in [source for source in reversed(self._runs) if source.stage > 1]:
            kept += len(self._runs[source])
            if kept > MOST_KEPT:
                del self._runs[source]

    def _tuned(self, source: Source) -> Method:
        arm, tuning = source.arm, self.study.tuning
        # A longer or a tracked run searches as the plain method does. Any other variant needs its own tuning.
        is_plain = (arm.budget != 1 or arm.settings) and dict(arm.settings).keys() <= {"track"}
        label = arm.name if is_plain and arm.label not in tuning else arm.label
        if (SEVERAL if "+" in source.objective else source.objective) not in tuning.get(label, {}):
            raise Untested(f"{arm.label} has no tuned settings")
        return method(self.study.tuned(label, source.objective), arm.label, **dict(arm.settings))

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
        studied = self.as_studied and self.turns_on_survival(pool)
        key = (*what, self._resolved(pool), min(self.stage, self.stages(pool)), studied)
        if key not in self._cache:
            self._cache[key] = compute()
        return self._cache[key]


def _problems(grid: Grid, pool: Pool) -> dict[str, Any]:
    return {
        problem.name: problem
        for problem in grid.problems
        if pool.instance in (None, problem.name)
        and pool.machines in (None, getattr(problem, "machines", None))
    }


class Imported(Evidence):
    """Runs made elsewhere. They stand in for every grid, and cover a pool if they hold all its arms."""

    def __init__(self, study: Study | Mapping[str, Grid], runs: pd.DataFrame) -> None:
        super().__init__(study)
        # Their shortest runs have the usual budget, as have any that state none.
        self._imported = runs.assign(budget=(runs["generations"] / runs["generations"].min()).fillna(1))

    def stages(self, pool: Pool) -> int:
        return 1

    def _extent(self, pool: Pool) -> tuple[list[str], int]:
        runs = self._fetch(pool.on(self.objectives(pool)[0]))
        return list(runs["instance"].unique()), runs["seed"].nunique()

    def _measured(self, pool: Pool, measure: Measure) -> pd.DataFrame:
        if measure.traced:
            raise Untested("imported runs hold no orders or traces")
        return super()._measured(pool, measure)

    def _fetch(self, pool: Pool) -> pd.DataFrame:
        if pool.tuned:
            raise Untested("imported runs do not say whether they were tuned")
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

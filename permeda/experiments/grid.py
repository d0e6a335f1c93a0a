"""A grid of runs: take what the store has, compute the rest, return a table."""

import json
import math
import os
import time
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from permeda.errors import InputError
from permeda.experiments.batches import Batcher, Cell, Finished, NotPortable, Task
from permeda.experiments.behaviour import still_holds
from permeda.experiments.cluster import compute_on_cluster
from permeda.experiments.encoding import decode
from permeda.experiments.library import code_fingerprint
from permeda.experiments.local import can_start_workers, compute_here, compute_in_workers
from permeda.experiments.plan import Plan, plan
from permeda.experiments.progress import reporting
from permeda.experiments.store import Row, Store, checksum
from permeda.result import Result

if TYPE_CHECKING:
    import pandas as pd

MAX_JOBS = 1024
SAVE_SECONDS = 1.0
COLUMNS = (
    "method",
    "method_settings",
    "instance",
    "objective",
    "seed",
    "population",
    "generations",
    "value",
    "best_known",
    "points",
    "evaluations",
    "seconds",
    "result",
)
# What a method is and how large a problem is, so that nothing need read a label.
METHOD_COLUMNS = ("family", "representation", "template", "base", "model", "arm")
SIZE_COLUMNS = ("jobs", "machines")

Results = dict[tuple[str, int], Result]


def experiment(
    methods: Any,
    instances: Any,
    objectives: Any = None,
    seeds: Any = 42,
    population: int = 100,
    generations: int = 400,
    store: Store | str | os.PathLike[str] | bool | None = None,
    jobs: int | None = None,
    client: Any = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """Run every method on every instance, objective set and seed, and return a row per run, in that order.

    Args:
        methods: Names, `Method`s or your own models, or a dict from labels to those.
        instances: Taillard names or ranges, paths or problems, or a dict from labels to those.
        objectives: A list of objective sets, each a name, "a+b" or a list of names.
        seeds: A seed, a list, or text such as "1-10".
        population: The individuals in a generation.
        generations: The generations in a run.
        store: The folder that keeps runs (PERMEDA_STORE, else outputs/runs), or False to keep none.
        jobs: The processes to use (PERMEDA_JOBS, else one a core).
        client: A Dask client or a scheduler's address (PERMEDA_SCHEDULER).
        progress: Whether to show a bar. By default, one appears after a second.
    """
    jobs, client = _jobs(jobs), client or os.environ.get("PERMEDA_SCHEDULER") or None
    portable = store is not False or jobs > 1 or client is not None
    grid = plan(methods, instances, objectives, seeds, population, generations, portable)
    kept = (
        None
        if store is False
        else store
        if isinstance(store, Store)
        else Store(None if store is True else store)
    )
    results: Results = {}
    outdated: set[int] = set()
    if missing := _missing(grid, kept, results, outdated):
        total = len(missing)
        with reporting(total, progress) as report, _turn():
            # Whoever had the turn before may have computed some of these.
            if missing := _missing(grid, kept, results, outdated):
                known = len(results) + len(missing) - total
                with closing(_compute(grid, missing, jobs, client)) as stream:
                    _collect(stream, kept, results, lambda: report(len(results) - known))
    return _table(grid, results)


def _jobs(jobs: int | None) -> int:
    asked = os.environ.get("PERMEDA_JOBS") or -1 if jobs is None else jobs
    if str(asked) == "-1":
        from joblib import cpu_count

        return cpu_count()
    if not str(asked).isdecimal() or not 1 <= int(asked) <= MAX_JOBS:
        raise InputError(
            f"jobs must be a whole number from 1 to {MAX_JOBS}, or -1 for every core, not {asked!r}."
        )
    return int(asked)


def _turn() -> AbstractContextManager[Any]:
    """In a build, chapters take turns at computing, so that each run is computed once."""
    if not (path := os.environ.get("PERMEDA_TURN")):
        return nullcontext()
    from filelock import FileLock

    return FileLock(path)


def _missing(grid: Plan, store: Store | None, results: Results, outdated: set[int]) -> list[Task]:
    """Add what the store has to the results, and list the rest. Cells with one key count once.

    One stored value that no longer holds puts its problem in `outdated`, and none of its runs is served.
    """
    cells = {cell.key: cell for cell in reversed(grid.cells)}
    wanted = {key: [seed for seed in grid.seeds if (key, seed) not in results] for key in reversed(cells)}
    if store is not None:
        stored = store.load(wanted.items())
        for (key, _), result in stored.items():
            problem = cells[key].run.problem
            if cells[key].problem_does and id(problem) not in outdated and not still_holds(result, problem):
                outdated.add(id(problem))
        results |= {run: stored[run] for run in stored if id(cells[run[0]].run.problem) not in outdated}
    return [
        (cells[key], seed) for key, seeds in wanted.items() for seed in seeds if (key, seed) not in results
    ]


def _compute(grid: Plan, tasks: list[Task], jobs: int, client: Any) -> Generator[Finished, None, None]:
    if client is not None:
        if grid.patches:
            raise InputError(f"{grid.patches[0]} was changed in memory, which a cluster would not see.")
        yield from compute_on_cluster(Batcher(tasks, grid.code, grid.user_modules), client)
        return
    yield from compute_here(tasks, jobs if can_start_workers() and not grid.patches else 1)
    if not tasks:
        return
    done: set[Task] = set()
    with suppress(NotPortable):
        batcher = Batcher(tasks, grid.code, grid.user_modules)
        with closing(compute_in_workers(batcher, jobs, bool(grid.user_modules - {"__main__"}))) as stream:
            for finished in stream:
                done.update(task for task, _ in finished)
                yield finished
    # The keys describe this process, so it computes whatever workers would do differently.
    if left := [task for task in tasks if task not in done]:
        yield from compute_here(left, jobs=1)


def _collect(
    stream: Generator[Finished, None, None], store: Store | None, results: Results, report: Callable[[], None]
) -> None:
    """Add runs to the results as they finish, and save them every second and however the grid ends."""
    if store is not None:
        store.check()
    describe = cache(_describe)
    unsaved: list[Row] = []
    saved = time.monotonic()
    try:
        for finished in stream:
            for (cell, seed), blob in finished:
                if (result := decode(blob)) is None:
                    raise InputError(f"A result of '{cell.run.method.name}' is too large to keep.")
                results[cell.key, seed] = result
                if store is not None:
                    stamp = checksum(cell.key, seed, blob)
                    unsaved.append(
                        Row._make((cell.key, seed, *describe(cell), *_summary(result), stamp, blob))
                    )
            if store is not None and time.monotonic() > saved + SAVE_SECONDS:
                store.save(unsaved)
                unsaved, saved = [], time.monotonic()
            report()
    finally:
        if store is not None:
            store.save(unsaved)


def _describe(cell: Cell) -> tuple[object, ...]:
    """The readable columns that the cell's runs share."""
    run = cell.run
    settings = json.dumps(run.method.settings, default=str)
    budget = int(run.population), int(run.generations)
    return run.method.name, settings, cell.instance, "+".join(run.objectives), *budget, code_fingerprint()


def _table(grid: Plan, results: Results) -> "pd.DataFrame":
    import pandas as pd

    rows = []
    for cell in grid.cells:
        run = cell.run
        objective = "+".join(run.objectives)
        names, best_known = (
            (run.method.name, json.dumps(run.method.overrides, default=str), cell.instance, objective),
            run.problem.best_known.get(objective, math.nan),
        )
        facts = [getattr(run.method, name) for name in METHOD_COLUMNS]
        facts += [getattr(run.problem, name, math.nan) for name in SIZE_COLUMNS]
        budget = run.population, run.generations
        for seed in grid.seeds:
            result = results[cell.key, seed]
            value, *costs = _summary(result)
            rows.append((*names, seed, *budget, value, float(best_known), *costs, result, *facts))
    return pd.DataFrame(rows, columns=[*COLUMNS, *METHOD_COLUMNS, *SIZE_COLUMNS])


def _summary(result: Result) -> tuple[float, int, int, float]:
    value = result.values.item(0) if len(result.objectives) == 1 else math.nan
    return value, len(result.values), result.evaluations, result.seconds

"""The runs of a grid, cut into batches that any process or machine can compute."""

import io
import pickle
import sys
import threading
import time
import uuid
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import cloudpickle

from permeda.errors import InputError
from permeda.experiments import behaviour
from permeda.experiments.encoding import encode
from permeda.experiments.fingerprint import is_users
from permeda.experiments.library import digests
from permeda.solving import Run

# Long enough to hide the cost of sending a batch, short enough that an interruption loses little.
BATCH_SECONDS = 0.25


@dataclass(frozen=True, eq=False)
class Cell:
    """A checked run that stands for all of its seeds.

    Attributes:
        instance: What tables call its problem.
        key: Its key in the store.
        problem_does, method_does: Digests of their behaviour, unless they are the library's own.
    """

    run: Run
    instance: str
    key: str
    problem_does: str | None = None
    method_does: str | None = None


class NotPortable(InputError):
    """Workers cannot compute what this process would."""


Task = tuple[Cell, int]
Finished = list[tuple[Task, bytes]]


class Parcel(NamedTuple):
    """A cell on its way to a worker."""

    problem: bytes
    method: bytes
    objectives: tuple[str, ...]
    population: int
    generations: int
    problem_does: str | None
    method_does: str | None


class Batch(NamedTuple):
    """Runs whose methods and problems are still pickled, so that a worker can check its code first."""

    grid: str
    code: dict[str, str]
    runs: list[tuple[Parcel, int]]


def compute(batch: Batch) -> list[tuple[bytes, float]]:
    """On a worker: each run's encoded result, and the time that it took."""
    differing = [name for name, digest in digests(batch.code).items() if digest != batch.code[name]]
    if differing:
        raise InputError(
            f"A worker runs other code than this program, in {', '.join(differing[:3])}. "
            "Install the same versions everywhere, then restart this program and the workers."
        )
    outcomes = []
    for parcel, seed in batch.runs:
        run = _unpacked(parcel, seed, owner=(batch.grid, threading.get_ident()))
        start = time.perf_counter()
        outcomes.append((encode(run.execute()), time.perf_counter() - start))
    return outcomes


def _unpacked(parcel: Parcel, seed: int, owner: object) -> Run:
    """The run, once its problem and method have done here what they did where its key was made."""
    try:
        problem, problem_passed = _unpickled(parcel.problem, owner)
        method, method_passed = _unpickled(parcel.method, owner)
        run = Run(problem, method, parcel.objectives, seed, parcel.population, parcel.generations)
        for probe, expected, passed in (
            (behaviour.of_problem, parcel.problem_does, problem_passed),
            (behaviour.of_method, parcel.method_does, method_passed),
        ):
            if expected and expected not in passed and probe(run) != expected:
                raise ValueError(f"'{method.name}' on '{problem.name}' gives other values there")
            passed.add(expected)
    except Exception as error:
        raise NotPortable(
            f"A worker cannot repeat what this program does ({error}). "
            "Give it the same files, modules and environment."
        ) from None
    return run


@lru_cache(maxsize=256)
def _unpickled(blob: bytes, owner: object) -> tuple[Any, set[str | None]]:
    """One copy for each grid and thread, so that it compiles once, and the probes that it has passed."""
    return pickle.loads(blob), set()


class Batcher:
    """Hands out the tasks in batches of about `BATCH_SECONDS`, going by the runs that have finished."""

    def __init__(self, tasks: list[Task], code: dict[str, str], user_modules: Iterable[str]) -> None:
        # One run of each method goes first: workers then compile different kernels, and share them on disk.
        firsts = {id(task[0].run.method): task for task in reversed(tasks)}
        self.waiting = deque(dict.fromkeys([*reversed(firsts.values()), *tasks]))
        self._grid, self._code = uuid.uuid4().hex, code
        self._seconds: dict[object, float] = {}
        self._pickles = _pickles([cell.run for cell in {cell for cell, _ in tasks}], user_modules)

    def take(self, workers: int) -> tuple[list[Task], Batch]:
        tasks, seconds = list[Task](), 0.0
        most = max(1, len(self.waiting) // (2 * workers))
        while len(tasks) < most:
            seconds += self._seconds.get(_kind(self.waiting[0]), BATCH_SECONDS)
            if tasks and seconds > BATCH_SECONDS:
                break
            tasks.append(self.waiting.popleft())
        return tasks, Batch(self._grid, self._code, [(self._parcel(cell), seed) for cell, seed in tasks])

    def _parcel(self, cell: Cell) -> Parcel:
        run = cell.run
        pickles = self._pickles[id(run.problem)], self._pickles[id(run.method)]
        budget = run.population, run.generations
        return Parcel(*pickles, run.objectives, *budget, cell.problem_does, cell.method_does)

    def finish(self, tasks: list[Task], outcomes: list[tuple[bytes, float]]) -> Finished:
        for task, (_, seconds) in zip(tasks, outcomes, strict=True):
            self._seconds[_kind(task)] = seconds
        return [(task, blob) for task, (blob, _) in zip(tasks, outcomes, strict=True)]


def _kind(task: Task) -> object:
    """Runs of one kind take about as long as each other."""
    run = task[0].run
    return id(run.method), type(run.problem), run.problem.jobs, len(run.objectives)


def _pickles(runs: list[Run], user_modules: Iterable[str]) -> dict[int, bytes]:
    """The user's code travels by value: a worker may lack its file, or find a newer one."""
    names = set(user_modules) - cloudpickle.list_registry_pickle_by_value()
    modules = [sys.modules[name] for name in names if name in sys.modules]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        things = {id(thing): thing for run in runs for thing in (run.problem, run.method)}
        return {identity: _pickle(thing) for identity, thing in things.items()}
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def _pickle(thing: Any) -> bytes:
    stream = io.BytesIO()
    try:
        _Pickler(stream).dump(thing)
    except Exception as error:
        raise NotPortable(f"'{thing.name}' cannot be sent to a worker ({error}).") from None
    return stream.getvalue()


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        # numba freezes globals as it compiles, and its own pickles revive the copy that it compiled before.
        if type(thing).__name__ == "CPUDispatcher" and is_users(thing.py_func.__module__):
            signatures = None if thing._can_compile else thing.nopython_signatures
            return _jit, (thing.py_func, signatures, thing.locals, thing.targetoptions)
        # These pickle as a name, which a worker cannot look up in a script or notebook.
        if type(thing).__name__ == "_lru_cache_wrapper" and is_users(thing.__module__):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _cached(function: Any, options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)


def _jit(function: Any, signatures: Any, variables: dict[str, Any], options: dict[str, Any]) -> Any:
    import numba

    return numba.jit(signatures, locals=variables, **options)(function)

"""A run's key: its settings, the code and data that it can reach, and what the user's code does."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from permeda.errors import InputError
from permeda.experiments import behaviour
from permeda.experiments.batches import Cell
from permeda.experiments.fingerprint import Fingerprint, fingerprint
from permeda.experiments.library import closure, digest, digests
from permeda.experiments.snapshot import patches
from permeda.problems.flowshop import FlowShop
from permeda.problems.problem import Problem
from permeda.solving import Run

# Wrapping this watches runs, as a profiler does, and leaves them as they are.
_WATCHER = "permeda.solving.Run.execute"
_compiled_from: WeakKeyDictionary[Any, str] = WeakKeyDictionary()


class _Identity(NamedTuple):
    digest: str
    does: str | None


class Keys:
    """Makes the keys of one grid, looking at each method and problem once, and gathers their code."""

    def __init__(self) -> None:
        self.code: dict[str, str] = {}
        self.user_modules: set[str] = set()
        self.patches: set[str] = set()
        self._known: dict[object, _Identity] = {}
        self._library = cache(self._read_library)

    def cell(self, run: Run, instance: str) -> Cell:
        problem = id(run.problem), run.objectives
        method = id(run.method), run.problem.jobs, len(run.objectives)
        if problem not in self._known:
            self._known[problem] = self._identify(
                lambda: deciding(run.problem),
                lambda: behaviour.of_problem(run),
                suspect=type(run.problem) is not FlowShop,
            )
        if method not in self._known:
            self._known[method] = self._identify(
                lambda: run.method.algorithm, lambda: behaviour.of_method(run), suspect=False
            )
        parts = self._known[problem], self._known[method]
        key = digest(parts, run.objectives, int(run.population), int(run.generations))
        return Cell(run, instance, key, *(part.does for part in parts))

    def _identify(self, content: Callable[[], object], probe: Callable[[], str], suspect: bool) -> _Identity:
        found = fingerprint(content())
        code, patched = self._library(frozenset(found.library))
        if not (suspect or found.foreign or patched):
            return _Identity(digest(found.digest, code), None)
        _recompile(found)
        does = probe()
        found = fingerprint((content(), patched))  # Again, with whatever it loads on first use.
        self.user_modules |= found.user_modules
        code, _ = self._library(frozenset(found.library))
        return _Identity(uuid.uuid4().hex if does == behaviour.NOISY else digest(found.digest, code), does)

    def _read_library(self, modules: frozenset[str]) -> tuple[str, dict[str, object]]:
        """The digest of these modules and of those that every run uses, and the patches to them."""
        modules |= closure(Run.__module__)
        code, patched = digests(modules), patches(modules)
        patched.pop(_WATCHER, None)
        self.code |= code
        self.patches |= patched.keys()
        return digest(code), patched


def unkept_cell(run: Run, instance: str) -> Cell:
    """A run that is neither stored nor sent anywhere needs no true key, so it may refer to anything."""
    with suppress(InputError):
        _recompile(fingerprint((deciding(run.problem), run.method.algorithm)))
    return Cell(run, instance, uuid.uuid4().hex)


def deciding(problem: Problem) -> tuple[object, ...]:
    """All of a problem but its labels. Unless it is a flow shop, its name counts: that seeds its runs."""
    labels = {"best_known", "left_out"}
    if isinstance(problem, FlowShop):
        labels.add("name")
    if type(problem) is FlowShop:  # A subclass may read these.
        labels |= {"job_names", "machine_names"}
    return type(problem), *(value for name, value in vars(problem).items() if name not in labels)


def _recompile(found: Fingerprint) -> None:
    """numba freezes globals as it compiles, so compile again where they may have changed since."""
    for function in found.jitted:
        now = fingerprint(function).digest
        if _compiled_from.get(function) != now:
            function.recompile()
            _compiled_from[function] = now

"""What a problem or method does, which shows what its code cannot: files, the environment, caches."""

import hashlib
import os
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from permeda.errors import InputError
from permeda.experiments.library import digest
from permeda.problems.problem import Problem, as_orders
from permeda.result import Result
from permeda.search.search import Task, random_orders
from permeda.solving import Run

ORDERS = 8
GENERATIONS = 5
MAX_HASHED_BYTES = 2**28
NOISY = "noisy"

_opened: ContextVar[list[tuple[Any, Any, int]] | None] = ContextVar("opened", default=None)


def of_problem(run: Run) -> str:
    """A digest of the problem's values on a few fixed orders."""
    orders = random_orders(ORDERS, run.problem.jobs, np.random.default_rng(0))
    evaluate = run.problem.evaluator(run.objectives)
    # The last digits may depend on the processor and on the number of threads.
    return _twice(lambda: [f"{value:.11g}" for value in evaluate(orders.copy()).flat])


def of_method(run: Run) -> str:
    """A digest of the orders that the method tries in a short run on a stand-in for the problem."""
    weights = np.random.default_rng(0).integers(100, size=(run.problem.jobs, len(run.objectives)))
    tried: list[bytes] = []

    def cost(orders: np.ndarray) -> np.ndarray:
        tried.append(hashlib.sha256(orders.tobytes()).digest())
        return 1 + orders @ weights

    def short_run() -> str:
        tried.clear()
        run.method.algorithm.start(task, np.random.default_rng(0)).finish()
        return digest(tried)

    names = tuple(f"f{number}" for number in range(len(run.objectives)))
    stand_in = Problem(cost, run.problem.jobs, names, vectorized=True)
    task = Task(stand_in, names, int(run.population), min(int(run.generations), GENERATIONS))
    try:
        run.method.algorithm.check(task)
    except InputError:  # A patched NEH, say, which takes only flow shops.
        return "untried"
    return _twice(short_run)


def still_holds(result: Result, problem: Problem) -> bool:
    """Whether the run's first order, its best on one objective, is still worth what the run says."""
    values = problem.evaluator(result.objectives)(
        as_orders(result.orders[:1], problem.jobs, problem.first_item)
    )
    return np.allclose(values, result.values[:1], rtol=1e-11, atol=0)


def _twice(trial: Callable[[], object]) -> str:
    """A digest of the outcome and of the files and variables read, or NOISY if it does not repeat."""
    first = trial()
    # Only now, since the first trial also opens modules and machine code.
    _watch_files()
    opened: list[tuple[Any, Any, int]] = []
    token = _opened.set(opened)
    try:
        # Every look at the environment passes its name through `encodekey`.
        with patch.object(os.environ, "encodekey", wraps=os.environ.encodekey) as lookups:
            second = trial()
    finally:
        _opened.reset(token)
    files = [(Path(os.fsdecode(path)), flags) for path, _, flags in opened if not isinstance(path, int)]
    written = {file for file, flags in files if flags & (os.O_WRONLY | os.O_RDWR)}
    read = {file for file, _ in files if file not in written and file.is_file()}
    variables = {call.args[0]: os.environ.get(call.args[0]) for call in lookups.call_args_list}
    return digest(first, sorted(map(file_digest, read)), variables) if first == second else NOISY


def file_digest(file: Path) -> str:
    status = file.stat()
    if status.st_size > MAX_HASHED_BYTES:
        return digest(status.st_size, status.st_mtime_ns)
    with file.open("rb") as stream:  # No further than its size, which is 0 for the system's live files.
        return hashlib.sha256(stream.read(status.st_size)).hexdigest()


@cache
def _watch_files() -> None:
    def note(event: str, arguments: Any) -> None:
        if event == "open" and (opened := _opened.get()) is not None:
            opened.append(arguments)

    sys.addaudithook(note)

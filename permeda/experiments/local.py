"""Runs on this machine: in this process while they are few, otherwise in worker processes."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait
from dataclasses import replace
from pathlib import Path
from typing import Any

from permeda.errors import InputError
from permeda.experiments.batches import Batcher, Finished, Task, compute
from permeda.experiments.encoding import encode

# Workers take about a second to start. This many evaluations, or seconds, are worth the wait.
WORTH_EVALUATIONS = 8_000_000
WORTH_SECONDS = 2.0
MAX_RESTARTS = 2
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

_PR_SET_PDEATHSIG = 1

_idle_pools: dict[object, Any] = {}


def can_start_workers() -> bool:
    """A member of a `multiprocessing.Pool` may have no children."""
    return not multiprocessing.current_process().daemon


def _inheritance(jobs: int) -> object:
    """What workers take from this process as they start. They are reused only while it stays the same."""
    return jobs, Path.cwd(), tuple(os.environ.items()), tuple(sys.argv), tuple(sys.path)


def _close_idle_pools() -> None:
    while _idle_pools:
        _idle_pools.popitem()[1].shutdown()


if sys.platform != "win32":  # A forked child would wait for ever on a pool whose threads it lacks.
    os.register_at_fork(before=_close_idle_pools)


def compute_here(tasks: list[Task], jobs: int) -> Iterator[Finished]:
    """Take tasks off the list and run them, until workers would finish the rest sooner."""
    first = tasks[0][0].run
    if jobs > 1 and len(tasks) > 1 and len(tasks) * first.population * first.generations >= WORTH_EVALUATIONS:
        return
    worth = WORTH_SECONDS / 10 if _inheritance(jobs) in _idle_pools else WORTH_SECONDS
    seconds = [0.0, 0.0]
    tasks.reverse()
    # Going by the quicker of the last two runs, since a method's first run also loads its kernels.
    while tasks and (jobs == 1 or len(tasks) == 1 or min(seconds) * len(tasks) < worth):
        cell, seed = task = tasks.pop()
        start = time.perf_counter()
        blob = encode(replace(cell.run, seed=seed).execute())
        seconds = [seconds[1], time.perf_counter() - start]
        yield [(task, blob)]
    tasks.reverse()


def compute_in_workers(batcher: Batcher, jobs: int, fresh: bool) -> Generator[Finished, None, None]:
    """Finished runs as they come, and an empty list after each second without any.

    Workers stay for the next grid, unless they must be `fresh` because they import the user's modules.
    """
    # A child process waits for its workers before it ends, and on Linux they end with their thread.
    fresh |= bool(multiprocessing.parent_process()) or threading.current_thread() != threading.main_thread()
    inheritance = _inheritance(jobs)
    for _attempt in range(1 + MAX_RESTARTS):
        pool = (None if fresh else _idle_pools.pop(inheritance, None)) or _start(jobs)
        running: dict[Any, list[Task]] = {}
        try:
            while batcher.waiting or running:
                while batcher.waiting and len(running) < 2 * jobs:
                    tasks, batch = batcher.take(jobs)
                    running[None] = tasks  # Not lost if the pool turns out to be broken.
                    running[pool.submit(compute, batch)] = tasks
                    del running[None]
                done, _ = wait(running, timeout=1, return_when=FIRST_COMPLETED)
                yield []
                for future in sorted(done, key=lambda future: future.exception() is not None):
                    outcomes = future.result()
                    yield batcher.finish(running.pop(future), outcomes)
        except BrokenExecutor:
            batcher.waiting.extendleft(task for tasks in running.values() for task in tasks)
            continue
        finally:
            if running or batcher.waiting:
                pool.shutdown(kill_workers=True)
        if fresh:
            pool.shutdown()
        else:
            _close_idle_pools()
            _idle_pools[inheritance] = pool
        return
    raise InputError(
        f"Worker processes died {1 + MAX_RESTARTS} times, perhaps short of memory or crashed by a model. "
        "Finished runs are stored. Try again with fewer jobs."
    )


def _start(jobs: int) -> Any:
    from joblib.externals.loky import ProcessPoolExecutor

    return ProcessPoolExecutor(jobs, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD)


def _follow(parent: int) -> None:
    """In a worker: leave Ctrl-C to the parent, and end when it does, however it ends."""
    import psutil

    def watch() -> None:
        try:
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.25)
        finally:
            os._exit(1)

    if sys.platform == "linux":  # Unlike the thread, this works while compiled code holds the GIL.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()

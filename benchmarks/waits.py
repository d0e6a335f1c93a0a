"""What a user waits for: starting up, a grid on one core and on two, and a large store. Three minutes.

python benchmarks/waits.py
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import timing

import permeda


def wall(action: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = action(*arguments, **options)
    return time.perf_counter() - start, result


def starts(folder: Path) -> list[list[str]]:
    def command(*words: str, cache: str = "cache") -> str:
        environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / cache)}
        line = [sys.executable, "-m", "permeda", *words]
        return f"{wall(subprocess.run, line, env=environment, check=True, capture_output=True)[0]:.2f} s"

    return [
        ["`permeda --help`", command("--help")],
        ["A first `permeda solve ta001`, which compiles CARE+", command("solve", "ta001")],
        ["A later one", command("solve", "ta001")],
        ["A first solve with NB-COIN", command("solve", "ta001", "--method", "NB-COIN", cache="other")],
    ]


def grids(folder: Path) -> list[list[str]]:
    def grid(jobs: int) -> tuple[float, Any]:
        return wall(
            permeda.experiment,
            permeda.FIELD,
            "ta001-020",
            seeds="1-5",
            store=folder / str(jobs),
            jobs=jobs,
            progress=False,
        )

    permeda.experiment(permeda.FIELD, "ta001", generations=3, store=False, jobs=1, progress=False)
    (alone, runs), (together, same), (again, _) = grid(1), grid(2), grid(2)
    assert runs.value.equals(same.value)
    return [
        [
            f"{len(runs):,} runs on one core",
            f"{alone:.1f} s, {alone / runs.seconds.sum() - 1:.1%} of overhead",
        ],
        [
            "The same on two cores, starting the workers included",
            f"{together:.1f} s, {alone / together:.2f}x",
        ],
        ["The same from the store", f"{again:.2f} s"],
    ]


def large_store(folder: Path) -> list[list[str]]:
    """A million rows, made by copying 1,000 runs under other keys and instance names."""
    permeda.experiment("NB-COIN", "ta001", seeds="1-1000", generations=5, store=folder, progress=False)
    with closing(sqlite3.connect(folder / "runs.sqlite")) as database, database:
        names = [column[1] for column in database.execute("PRAGMA table_info(runs)")]
        copied = ", ".join(f"{name} || n" if name in ("key", "instance") else name for name in names)
        database.execute(
            "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 999) "
            f"INSERT INTO runs SELECT {copied} FROM runs, copies"
        )
    store = permeda.Store(folder)
    seconds, found = wall(store.runs, instance="ta001")
    tracemalloc.start()
    store.runs(instance="ta001")
    peak = tracemalloc.get_traced_memory()[1]
    return [
        [f"{len(found):,} runs out of a store of {len(store):,}", f"{seconds:.2f} s, {peak / 1e6:.0f} MB"]
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rows = [*starts(Path(scratch)), *grids(Path(scratch)), *large_store(Path(scratch, "large"))]
    timing.print_table(["Wait", "Time"], rows)

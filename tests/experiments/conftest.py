import os
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil
import pytest

import permeda


@pytest.fixture(autouse=True)
def outside_a_build(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PERMEDA_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def grid():
    """A small experiment in this process, unless told otherwise."""

    def grid(methods="NB-COIN", instances="ta001", **options):
        options = {"seeds": "1-3", "population": 10, "generations": 5, "jobs": 1} | options
        return permeda.experiment(methods, instances, **options)

    return grid


@pytest.fixture
def outcome():
    """All that a table of runs holds but its timings."""

    def outcome(runs):
        arrays = [
            [array.tobytes() for array in (r.orders, r.values, r.history, r.sources, *r.traces.values())]
            for r in runs.result
        ]
        return runs.drop(columns=["seconds", "result"]).to_csv(), arrays

    return outcome


@pytest.fixture
def start(tmp_path):
    """Starts Python in the test's folder, and ends whatever is left of it afterwards."""
    started = []

    def start(*arguments, **options):
        arguments = ["-c", textwrap.dedent(arguments[0])] if len(arguments) == 1 else arguments
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": tmp_path} | options
        started.append(psutil.Popen([sys.executable, *arguments], text=True, **options))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            process.kill()
        process.communicate()


@pytest.fixture
def python(start):
    """What a script prints."""

    def python(script, **options):
        process = start(script, **options)
        output, errors = process.communicate(timeout=300)
        assert process.returncode == 0, errors
        return output.strip()

    return python


@pytest.fixture
def until():
    def until(condition):
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return until


@pytest.fixture
def library(tmp_path):
    """A copy of the library, which scripts that start beside it import."""
    copy = tmp_path / "copy" / "permeda"
    shutil.copytree(Path(permeda.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    return copy

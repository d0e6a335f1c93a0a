import os
import signal
import sys
from pathlib import Path

import psutil
import pytest

from permeda.errors import InputError
from permeda.experiments import local
from permeda.experiments.store import Store
from permeda.problems.problem import Problem

SLOW_GRID = """
    import os, signal, time, permeda
    from permeda.problems.problem import Problem

    def cost(order):
        time.sleep(0.01 * os.path.exists("slow"))
        with open("evaluations", "a") as log:
            log.write(".")
        return float(order @ range(6))

    signal.signal(signal.SIGINT, signal.default_int_handler)
    problem = Problem(cost, 6, objectives=["cost"], name="mine")
    runs = permeda.experiment("NB-COIN", problem, None, "1-{seeds}", 10, 2, jobs={jobs})
    print(runs.value.tolist())
"""


@pytest.fixture
def always_workers(monkeypatch):
    monkeypatch.setattr(local, "WORTH_EVALUATIONS", 0)


def test_workers_give_the_same_bytes(grid, outcome, always_workers):
    options = {
        "methods": ["NB-COIN", "COIN/WT"],
        "objectives": ["makespan", "makespan+flow_time"],
        "store": False,
    }
    assert outcome(grid(jobs=2, **options)) == outcome(grid(jobs=1, **options))


def test_a_stored_grid_starts_no_workers(grid, monkeypatch, always_workers):
    grid()
    monkeypatch.setattr(local, "_start", None)
    monkeypatch.setattr(local, "_idle_pools", {})
    assert len(grid(jobs=2, seeds="1-4")) == 4


def test_workers_run_a_users_module_as_it_was_loaded(grid, always_workers, tmp_path, monkeypatch):
    Path("my_costs.py").write_text("def cost(order): return 1.0")
    monkeypatch.syspath_prepend(tmp_path)
    from my_costs import cost

    Path("my_costs.py").write_text("def cost(order): return 222.0")
    assert set(grid(instances=Problem(cost, 4, objectives=["cost"], name="mine"), jobs=2).value) == {1}


def test_a_killed_worker_is_replaced(grid, outcome, always_workers, tmp_path):
    (fuse := tmp_path / "fuse").touch()
    parent = os.getpid()

    def cost(order):
        if os.getpid() != parent and fuse.exists():
            fuse.unlink(missing_ok=True)
            psutil.Process().kill()
        return float(order @ range(6))

    problem = Problem(cost, 6, objectives=["cost"], name="mine")
    assert outcome(grid(instances=problem, jobs=2)) == outcome(grid(instances=problem, store=False))
    assert not fuse.exists()


def test_workers_that_keep_dying_stop_the_grid(grid, always_workers, monkeypatch):
    monkeypatch.setattr(local, "MAX_RESTARTS", 0)
    parent = os.getpid()
    problem = Problem(
        lambda order: 1.0 if os.getpid() == parent else os._exit(1), 4, objectives=["cost"], name="x"
    )
    with pytest.raises(InputError, match="died"):
        grid(instances=problem, jobs=2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_grid_leaves_no_process_and_resumes(stop, start, python, until, tmp_path):
    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    Path("slow").touch()
    process = start(SLOW_GRID.format(seeds=300, jobs=2))
    until(lambda: len(Store()) > 8 or process.poll() is not None)
    children = process.children(recursive=True)
    assert len(children) >= 2
    process.send_signal(getattr(signal, stop))
    until(lambda: not any(map(alive, [process, *children])))
    kept = len(Store())
    assert 8 < kept < 300

    Path("slow").unlink()
    Path("evaluations").unlink()
    resumed = python(SLOW_GRID.format(seeds=300, jobs=1))
    assert Path("evaluations").stat().st_size == 20 * (300 - kept)
    assert resumed == python(SLOW_GRID.format(seeds=300, jobs=1), env=os.environ | {"PERMEDA_STORE": "fresh"})


@pytest.mark.parametrize("turns", [False, True])
def test_two_programs_share_a_store(turns, start):
    Path("slow").touch()
    environment = os.environ | ({"PERMEDA_TURN": "turn.lock"} if turns else {})
    processes = [start(SLOW_GRID.format(seeds=10, jobs=1), env=environment) for _ in range(2)]
    first, second = (process.communicate()[0] for process in processes)
    assert first == second != ""
    assert len(Store().runs().dropna()) == 10
    if turns:
        assert Path("evaluations").stat().st_size == 20 * 10

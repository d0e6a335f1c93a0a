import os
import signal
import sys
import textwrap
from pathlib import Path

import psutil
import pytest

from permeda.errors import InputError
from permeda.experiments import local
from permeda.experiments.store import Store
from permeda.problems.problem import Problem

PROBE = 16  # The manual's cost of a key. Serving a stored run costs one more evaluation.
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


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def in_workers(script):
    opening = """
        import multiprocessing, os, sys, permeda
        from permeda.experiments import local
        local.WORTH_EVALUATIONS = 0
        def values(cost):
            problem = permeda.Problem(cost, 4)
            options = dict(store=False, jobs=2, progress=False)
            return permeda.experiment("Random", problem, None, "1-4", 4, 2, **options).value
    """
    return textwrap.dedent(opening) + textwrap.dedent(script)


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
    assert Path("evaluations").stat().st_size == PROBE + kept + 20 * (300 - kept)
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
        assert Path("evaluations").stat().st_size == 2 * PROBE + 20 * 10 + 10


def test_workers_follow_the_folder_environment_and_arguments(python):
    script = """
        def cost(order):
            elsewhere = multiprocessing.parent_process() is not None
            open("in a worker" if elsewhere else "at home", "w").close()
            return int(open("n").read()) + int(os.environ["N"]) + int(sys.argv[-1])
        def report():
            print(*set(values(cost)))
            os.remove("in a worker")
        def enter(folder):
            os.mkdir(folder), os.chdir(folder), open("n", "w").write(folder)
        enter("1"); os.environ["N"] = "10"; sys.argv.append("100"); report()
        enter("2"); report()
        os.environ["N"] = "20"; report()
        sys.argv.append("200"); report()
    """
    assert python(in_workers(script)).split() == ["111.0", "112.0", "122.0", "222.0"]


def test_what_workers_would_do_differently_is_computed_here(python):
    script = """
        import functools
        LIMIT = 1
        print(*set(values(lambda order: eval("LIMIT"))))
        limit = functools.cache(lambda unused: LIMIT)
        limit(0)
        LIMIT = 2
        print(*set(values(lambda order: limit(0))))
    """
    assert python(in_workers(script)).split() == ["1.0", "1.0"]


def test_a_grid_with_a_compiled_helper_ends_quietly(start):
    Path("helpers.py").write_text("import numba\n@numba.njit\ndef one(order): return 1.0")
    script = "import helpers\nprint(*set(values(lambda order: helpers.one(order))))"
    output, errors = start(in_workers(script)).communicate()
    assert (output, errors) == ("1.0\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_grid_runs_in_a_forked_child_and_in_a_pool(python):
    script = """
        def report(number):
            print(*set(values(lambda order: number)), flush=True)
        report(1)
        fork = multiprocessing.get_context("fork")
        child = fork.Process(target=report, args=[2])
        child.start(), child.join(90), child.kill()
        with fork.Pool(1) as pool:
            pool.map(report, [3])
    """
    assert python(in_workers(script)).split() == ["1.0", "2.0", "3.0"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a process with its parent")
def test_workers_that_hold_the_gil_end_with_their_parent(start, until):
    script = """
        import ctypes
        def cost(order):
            if multiprocessing.parent_process():
                open("busy", "w").close()
                ctypes.PyDLL(None).sleep(240)
            return 1
        values(cost)
    """
    process = start(in_workers(script))
    until(Path("busy").exists)
    children = process.children(recursive=True)
    process.kill()
    until(lambda: not any(map(alive, children)))

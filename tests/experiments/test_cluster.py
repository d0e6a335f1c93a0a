import json
import socket
import subprocess
from pathlib import Path

import psutil
import pytest

from permeda.errors import InputError
from permeda.experiments import cluster
from permeda.experiments.store import Store
from permeda.problems.problem import Problem

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture
def scheduler(start, until, tmp_path):
    file = tmp_path / "scheduler.json"
    process = start("-m", "dask", "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", file, **QUIET)
    until(lambda: file.exists() and file.read_text().endswith("}"))
    process.address = json.loads(file.read_text())["address"]
    return process


@pytest.fixture
def worker(scheduler, start, tmp_path):
    def worker(folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        options = [*LOOPBACK, "--nthreads", "1", "--no-nanny", "--local-directory", "scratch"]
        return start("-m", "dask", "worker", scheduler.address, *options, cwd=tmp_path / folder, **QUIET)

    return worker


def test_two_workers_give_the_local_bytes_even_if_one_is_killed(
    scheduler, worker, grid, outcome, tmp_path, monkeypatch
):
    workers = [worker("a"), worker("b")]
    options = {"methods": ["NB-COIN", "COIN/WT"], "objectives": ["makespan", "makespan+flow_time"]}
    (fuse := tmp_path / "a" / "fuse").touch()

    def cost(order):
        if Path("fuse").exists():
            psutil.Process().kill()
        return float(order @ range(6))

    problem = Problem(cost, 6, objectives=["cost"], name="mine")
    with distributed.Client(scheduler.address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=180)
        assert outcome(grid(client=client, **options)) == outcome(grid(store=False, **options))
    expected = outcome(grid(instances=problem, seeds="1-20", store=False))
    monkeypatch.setenv("PERMEDA_SCHEDULER", scheduler.address)
    assert outcome(grid(instances=problem, seeds="1-20")) == expected
    assert [process.poll() is None for process in workers] == [False, True]
    assert len(Store()) == 32
    assert not list(fuse.parent.rglob("*.sqlite"))


def test_a_worker_with_other_code_is_refused(scheduler, worker, library, grid):
    with (library / "solving.py").open("a") as source:
        source.write("EDITED = 1\n")
    worker("copy")
    with pytest.raises(InputError, match=r"other code .* permeda\.solving"):
        grid(client=scheduler.address)
    assert len(Store()) == 0


def test_a_cluster_without_workers_stops_the_grid(scheduler, grid, monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0)
    with pytest.raises(InputError, match="no workers"):
        grid(client=scheduler.address)


def test_a_lost_scheduler_stops_the_grid(scheduler, grid, monkeypatch):
    take = cluster.Batcher.take
    monkeypatch.setattr(cluster.Batcher, "take", lambda *arguments: scheduler.kill() or take(*arguments))
    client = distributed.Client(scheduler.address, timeout=2, set_as_default=False)
    with client, pytest.raises(InputError, match="cluster failed"):
        grid(client=client)


def test_an_address_without_a_scheduler_is_refused(grid, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler"):
            grid(client=f"tcp://127.0.0.1:{held.getsockname()[1]}")

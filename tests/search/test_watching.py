import json
import signal
import subprocess
import sys

import numpy as np
import pytest

import permeda
from permeda.search import eda, search, watching

from ..oracles import assert_same, random_shop


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(watching, "_QUIET_SECONDS", 0)


def test_solve_shows_its_progress_and_best_value(at_once, capsys):
    result = permeda.solve("ta001", "NB-COIN", generations=1)
    printed = capsys.readouterr()
    assert f"best makespan {result.values[0, 0]:g}" in printed.err
    assert not printed.out


def test_progress_is_silent_on_request_in_a_grid_and_in_a_build(at_once, capsys, monkeypatch):
    permeda.solve("ta001", generations=2, progress=False)
    permeda.experiment("CARE+", "ta001", seeds=[1], generations=2, store=False, jobs=1, progress=False)
    monkeypatch.setenv("PERMEDA_PROGRESS", ".")
    permeda.solve("ta001", generations=2)
    assert not capsys.readouterr().err


@pytest.mark.parametrize("name", ["CARE+", "SA", "NEH", "IG"])
def test_the_length_of_a_stint_changes_no_result(name, monkeypatch):
    shop = random_shop(70)
    usual = permeda.solve(shop, name, generations=60)
    monkeypatch.setattr(watching.Pace, "stint", lambda _, loop, *state: loop(*state, 1))
    assert_same(permeda.solve(shop, name, generations=60), usual)


@pytest.mark.parametrize("name", ["CARE/WT", "Random"])
def test_generations_on_a_thread_change_no_result(name, monkeypatch):
    usual = permeda.solve("ta001", name, generations=5)
    for module in eda, search:
        monkeypatch.setattr(module, "LONG_CALL", 0)
    assert_same(permeda.solve("ta001", name, generations=5), usual)


def interrupt_after_a_stint(monkeypatch):
    def stint(_, loop, *state):
        loop(*state, 100)
        raise SystemError from KeyboardInterrupt()  # As numba reports it while returning an array.

    monkeypatch.setattr(watching.Pace, "stint", stint)


@pytest.mark.parametrize("name", ["CARE+", "SA", "NEH", "IG"])
def test_an_interrupted_search_keeps_its_best_and_cannot_go_on(name, monkeypatch):
    interrupt_after_a_stint(monkeypatch)
    shop = random_shop(30)
    run = permeda.start(shop, name, population=10_000, generations=1_000_000)
    with pytest.raises(KeyboardInterrupt):
        run.finish()
    result = run.result()
    assert result.values[0, 0] == shop.evaluate(result.orders[0])[0] == result.history[-1, 0]
    with pytest.raises(permeda.InputError, match="interrupted"):
        run.finish()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("name", ["CARE+", "SA", "IG", "NB-COIN"])
def test_ctrl_c_ends_the_command_with_the_best_schedule_so_far(name, tmp_path):
    command = [sys.executable, "-m", "permeda", "solve", "ta111", "--method", name, "--json"]
    command += ["--generations", "4000000", "--csv", str(tmp_path / "plan.csv")]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # A shell's background job ignores it.
    ) as process:
        try:
            process.stderr.read(1)  # The bar is up.
            process.send_signal(signal.SIGINT)
            answer = json.loads(process.communicate(timeout=120)[0])
        finally:
            process.kill()
    assert (process.returncode, answer["interrupted"]) == (130, True)
    assert answer["makespan"] == permeda.load("ta111").evaluate(np.array(answer["order"]) - 1)[0]
    assert len((tmp_path / "plan.csv").read_text().splitlines()) == 1 + 500 * 20

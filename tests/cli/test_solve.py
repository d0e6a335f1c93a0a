import json

import pandas as pd
import pytest
from click.testing import CliRunner

import permeda
from permeda.cli import main

SMALL = ["--population", "20", "--generations", "10"]


def call(*args):
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


@pytest.fixture
def shop(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text("job,saw,drill\n=1+1,4,1\ndoor,2,1\nlid,1,3\n")
    return path


def test_evaluate_takes_an_order_from_one(shop):
    # By hand: the saw ends at 1, 5, 7 and the drill at 4, 6, 8.
    answer = json.loads(call("evaluate", shop, "--order", "3,1,2", "--json").stdout)
    assert [answer[key] for key in ("jobs", "machines", "makespan", "flow_time", "idle_time")] == [
        3,
        2,
        8,
        18,
        2,
    ]
    assert json.loads(call("evaluate", shop, "--index", 0, "--json").stdout)["order"] == [1, 2, 3]
    assert "3 jobs x 2 machines" in call("evaluate", shop).stdout


def test_the_schedule_is_saved_with_names_as_text(shop, tmp_path):
    call("evaluate", shop, "--order", "3,1,2", "--csv", tmp_path / "plan.csv")
    drill = pd.read_csv(tmp_path / "plan.csv").query("machine == 'drill'")
    assert drill[["job", "start", "end"]].values.tolist() == [["lid", 1, 4], ["'=1+1", 5, 6], ["door", 7, 8]]


def test_solve_gives_what_the_library_gives():
    args = [
        "--method",
        "nb-coin/wt",
        "--objective",
        "makespan,flow_time",
        "--set",
        "pareto_survival=joint_rank",
    ]
    answer = json.loads(call("solve", "ta001", *args, "--seed", 3, *SMALL, "--json").stdout)
    result = permeda.solve(
        permeda.load("ta001"), "NB-COIN/WT", objectives=["makespan", "flow_time"], seed=3, population=20,
        generations=10, pareto_survival="joint_rank",
    )  # fmt: skip
    assert [point["order"] for point in answer["front"]] == (result.orders + 1).tolist()
    assert [[point["makespan"], point["flow_time"]] for point in answer["front"]] == result.values.tolist()


@pytest.mark.parametrize(
    ("objective", "word"), [("makespan", "drill"), ("makespan,flow_time,idle_time", "Flow time")]
)
def test_solve_draws_the_gantt_chart_or_the_front(shop, tmp_path, objective, word):
    done = call("solve", shop, "--objective", objective, *SMALL, "--plot", tmp_path / "plot.svg")
    assert "3 jobs x 2 machines" in done.stdout and word in (tmp_path / "plot.svg").read_text()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["evaluate", "--order", "0,1,2"], "job 3 is missing"),
        (["evaluate", "--order", "1,2,3,3"], "4 entries"),
        (["evaluate", "--plot", "chart.txt"], ".png"),
        (["evaluate", "--csv", "nowhere/plan.csv"], "no folder"),
        (["evaluate", "--csv", "shop.csv"], "instance itself"),
        (["solve", "--method", "NB-CION"], "NB-COIN"),
        (["solve", "--objective", "makspan"], "makespan"),
        (["solve", "--set", "floor"], "KEY=VALUE"),
        (["solve", "--set", "label=x"], "label"),
        (["solve", "--population", "0"], "opulation"),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(shop, monkeypatch, args, message):
    monkeypatch.chdir(shop.parent)
    before = shop.read_bytes()
    done = call(*args, shop)
    assert done.exit_code == 2 and message in done.stderr and shop.read_bytes() == before


def test_the_instance_is_not_overwritten_when_named_with_brackets(shop):
    done = call("evaluate", f"{shop}[0]", "--csv", shop)
    assert done.exit_code == 2 and "instance itself" in done.stderr


def test_methods_lists_names_and_one_methods_settings():
    assert "RK-EDA" in call("methods").stdout
    assert "pareto_survival=dominance" in call("methods", "coin/wt").stdout


@pytest.mark.parametrize("command", [["evaluate"], ["solve", *SMALL]], ids=lambda command: command[0])
def test_the_machines_read_and_what_was_left_out_are_shown(command, shop, monkeypatch):
    assert "1 machines (drill)" in call(*command, shop, "--machines", "drill").stdout
    assert "(M1, M2, M3, M4, M5, M6, ..., M19, M20)" in call(*command, "ta021").stdout
    read = permeda.FlowShop([[1, 2]], machine_names=["saw", "drill"], left_out=["column 'Notes'"])
    monkeypatch.setattr("permeda.problems.loading.load", lambda *_: read)
    assert "Left out: column 'Notes'" in call(*command, shop).stdout
    answer = json.loads(call(*command, shop, "--json").stdout)
    assert (answer["machine_names"], answer["left_out"]) == (["saw", "drill"], ["column 'Notes'"])

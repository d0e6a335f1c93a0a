import json
from itertools import product

import numpy as np
import pytest

import permeda
from permeda.errors import InputError
from permeda.experiments import local
from permeda.experiments.store import Store
from permeda.methods import method
from permeda.problems.problem import Problem
from permeda.solving import Run


@pytest.fixture
def executed(monkeypatch):
    seeds, execute = [], Run.execute
    monkeypatch.setattr(Run, "execute", lambda run: seeds.append(run.seed) or execute(run))
    return seeds


def test_rows_come_in_grid_order_and_match_solve(grid):
    axes = ["NB-COIN", "COIN"], ["ta001", "ta002"], ["makespan", "makespan+flow_time"], [2, 1]
    runs = grid(axes[0], "ta001-002", objectives=["makespan", ["makespan", "flow_time"]], seeds=axes[3])
    assert list(zip(runs.method, runs.instance, runs.objective, runs.seed, strict=True)) == list(
        product(*axes)
    )
    for run in runs.itertuples():
        alone = permeda.solve(
            permeda.load(run.instance),
            run.method,
            objectives=run.objective,
            seed=run.seed,
            population=10,
            generations=5,
        )
        for name in ("orders", "values", "history", "sources"):
            assert np.array_equal(getattr(run.result, name), getattr(alone, name))
        assert (run.points, run.evaluations) == (len(alone.values), 50)
    assert (runs.value[0], runs.best_known[0]) == (runs.result[0].values[0, 0], 1278)
    assert runs.loc[2, ["value", "best_known"]].isna().all()


def test_one_more_seed_costs_only_that_seed(grid, executed, outcome):
    first = grid()
    assert outcome(grid(seeds="1-4")[:3]) == outcome(first)
    assert executed == [1, 2, 3, 4]


def test_labels_share_runs(grid, executed):
    runs = grid({"<b>a_1 & 50%": "NB-COIN", "=1+1": "nb-coin"}, seeds=1)
    assert list(runs.method) == ["<b>a_1 & 50%", "=1+1"]
    assert executed == [1]


def test_anything_that_decides_a_result_is_in_its_key(grid, executed):
    times = permeda.load("ta001").times.copy()
    times[0, 0] += 1
    changes = [
        {},
        {"population": 12},
        {"generations": 6},
        {"objectives": "flow_time"},
        {"methods": {"NB-COIN": "COIN"}},
        {"methods": method("NB-COIN", label="NB-COIN", archive_from="survivors")},
        {"instances": permeda.FlowShop(times, name="ta001")},
    ]
    for count, change in enumerate(changes, 1):
        grid(seeds=1, **change)
        assert len(executed) == count, change


def test_a_users_problem_under_another_name_is_another_run(grid, outcome):
    first, second = (Problem(lambda order: float(order @ range(9)), 9, name=name) for name in "ab")
    grid(instances=first)
    assert outcome(grid(instances=second)) == outcome(grid(instances=second, store=False))


def test_a_users_model_runs_in_workers_and_its_edits_count(grid, outcome, monkeypatch):
    class Sorted(permeda.Model):
        step = 1

        def learn(self, ranked):
            pass

        def sample(self, templates):
            return np.tile(np.arange(self.jobs)[:: self.step], (len(templates), 1))

    monkeypatch.setattr(local, "WORTH_EVALUATIONS", 0)
    problem, outcomes = Problem(lambda order: float(order @ range(9)), 9), []
    for Sorted.step in (1, -1):
        outcomes.append(outcome(grid(Sorted, problem, jobs=2)))
        assert outcomes[-1] == outcome(grid(Sorted, problem, store=False))
    assert outcomes[0] != outcomes[1]


def test_no_store_leaves_nothing_behind(grid, tmp_path):
    grid(store=False)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": ["COIN", "NB-CION"]}, "NB-COIN"),
        ({"instances": ["ta001", "ta999"]}, "ta999"),
        ({"objectives": ["makespan", "flowtim"]}, "flow_time"),
        ({"methods": []}, "at least one method"),
        ({"methods": ["COIN", method("NB-COIN", label="COIN")]}, "Two different methods"),
        ({"instances": [permeda.FlowShop([[k, 2]], name="a") for k in (1, 2)]}, "Two different instances"),
        ({"instances": "ta001-120", "seeds": "1-100000"}, "limit"),
        ({"jobs": 0}, "jobs"),
        ({"population": 0}, "population"),
    ],
)
def test_a_bad_grid_is_refused_before_any_run(grid, executed, options, message):
    with pytest.raises(InputError, match=message):
        grid(**options)
    assert not executed


def test_an_interrupted_grid_keeps_its_finished_runs(grid, monkeypatch):
    execute = Run.execute

    def interrupted(run):
        if run.seed == 3:
            raise KeyboardInterrupt
        return execute(run)

    monkeypatch.setattr(Run, "execute", interrupted)
    with pytest.raises(KeyboardInterrupt):
        grid()
    assert list(Store().runs().seed) == [1, 2]


def test_in_a_build_progress_goes_to_a_file(grid, tmp_path, monkeypatch, capfd):
    (folder := tmp_path / "progress").mkdir()
    monkeypatch.setenv("PERMEDA_PROGRESS", str(folder))
    seen, execute = [], Run.execute
    monkeypatch.setattr(
        Run,
        "execute",
        lambda run: seen.extend(json.loads(f.read_text()) for f in folder.iterdir()) or execute(run),
    )
    grid(progress=True)
    assert seen[0] == {"done": 0, "total": 3}
    assert not list(folder.iterdir())
    assert capfd.readouterr().err == ""


def test_the_bar_counts_runs(grid, capfd):
    grid(progress=True)
    assert "3/3" in capfd.readouterr().err


def test_editing_a_users_function_never_serves_its_old_runs(grid):
    weights = np.arange(6.0)
    problem = Problem(lambda order: float(weights @ order), 6, objectives=["cost"], name="mine")
    before = grid(instances=problem)
    weights += 100
    assert (grid(instances=problem).value > before.value + 1000).all()


def test_editing_what_a_compiled_function_reads_never_serves_its_old_runs(python):
    script = """
        import numba, permeda
        from permeda.problems.problem import Problem

        OFFSET = 100

        @numba.njit
        def cost(order):
            return OFFSET + 0.0 * order[0]

        problem = Problem(cost, 4, objectives=["cost"], name="mine")
        permeda.solve(problem, "NB-COIN", population=10, generations=2)
        for OFFSET in (100, 200):
            print(permeda.experiment("NB-COIN", problem, population=10, generations=2, jobs=1).value[0])
    """
    assert python(script).split() == ["100.0", "200.0"]


def test_pymoo_problems_of_one_class_share_a_grid_by_number_or_by_label(grid):
    from pymoo.problems.single.traveling_salesman import create_random_tsp_problem

    tours = [create_random_tsp_problem(6, seed=seed) for seed in (1, 2)]
    alone = [permeda.solve(tour, "NB-COIN", None, 1, 10, 5).values.item() for tour in tours]
    numbered = grid(instances=tours, seeds=1)
    labelled = grid(instances={"a": tours[0], "b": tours[1]}, seeds=1)
    assert list(numbered.instance) == ["TravelingSalesman", "TravelingSalesman 2"]
    assert list(labelled.instance) == ["a", "b"]
    assert list(numbered.value) == list(labelled.value) == alone


def test_a_label_stands_for_one_instance(grid):
    assert list(grid(instances={"small": "ta001"}, seeds=1).instance) == ["small"]
    with pytest.raises(InputError, match="one instance, not 2"):
        grid(instances={"small": "ta001-002"})


def test_a_problem_over_items_from_one_is_stored_and_served(grid, executed, outcome):
    from pymoo.problems.functional import FunctionalProblem

    problem = FunctionalProblem(5, lambda order: order @ range(5), xl=1, xu=5, vtype=int)
    assert outcome(grid(instances=problem)) == outcome(grid(instances=problem))
    assert executed == [1, 2, 3]

import subprocess
import sys
from dataclasses import dataclass

import numba
import numpy as np
import pytest

import permeda

from .oracles import assert_same, random_shop


def test_a_result_depends_on_the_seed_and_not_on_earlier_runs_or_names():
    shop = random_shop(15)
    first = permeda.solve(shop, "CARE/WT", seed=1, generations=10)
    assert (permeda.solve(shop, "CARE/WT", seed=2, generations=10).orders != first.orders).any()
    renamed = permeda.FlowShop(shop.times.astype(float), "other"), permeda.method("CARE/WT", label="other")
    assert_same(permeda.solve(*renamed, seed=1, generations=10), first)


def test_interleaved_runs_of_one_method_share_no_state():
    shop = random_shop(9)
    searches = [permeda.start(shop, "CARE/WO", generations=5) for _ in range(2)]
    for search in searches * 5:
        search.tell(shop.evaluate(search.ask())[:, 0])
    assert_same(*(search.result() for search in searches))


def test_one_seed_gives_unrelated_streams_on_different_instances():
    def first_two_generations(instance):
        search = permeda.start(instance, "NB-COIN", population=1000, learning_rate=0)
        search.tell(np.zeros(len(first := search.ask())))
        return np.array([first, search.ask()])

    agreement = (first_two_generations("ta001") == first_two_generations("ta002")).mean(axis=(1, 2))
    assert agreement == pytest.approx([1 / 20] * 2, abs=0.01)


def test_a_misuse_of_ask_and_tell_is_refused_and_loses_nothing():
    shop = random_shop(9)
    search = permeda.start(shop, "COIN/WT", generations=3)
    with pytest.raises(permeda.InputError, match="Ask for orders"):
        search.tell(np.ones(100))
    with pytest.raises(permeda.InputError, match="no result"):
        search.result()
    search.ask()[:] = 0
    with pytest.raises(permeda.InputError, match="changed"):
        search.tell(np.ones(100))
    search.ask()
    for values in np.ones(99), np.ones((100, 2)), np.full(100, np.nan):
        with pytest.raises(permeda.InputError, match="objective value"):
            search.tell(values)
    search.tell(values := shop.evaluate(search.ask())[:, 0])
    assert search.result().history.tolist() == [[values.min()]]
    values[:] = 0
    search.ask()
    assert_same(search.finish(), permeda.solve(shop, "COIN/WT", generations=3))
    with pytest.raises(permeda.InputError, match="budget is spent"):
        search.ask()


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": -1},
        {"seed": 1.5},
        {"population": 1},
        {"population": 10**9},
        {"generations": 0},
        {"generations": 10**12},
    ],
    ids=str,
)
def test_a_budget_or_seed_out_of_range_is_refused(arguments):
    with pytest.raises(permeda.InputError, match=f"{next(iter(arguments))} must be a whole number"):
        permeda.solve("ta001", **arguments)


def test_a_population_too_large_for_the_jobs_is_refused():
    with pytest.raises(permeda.InputError, match="population x jobs"):
        permeda.solve(random_shop(5000, 1), population=100_000)


def test_an_array_is_not_taken_for_a_problem():
    with pytest.raises(permeda.InputError, match="FlowShop"):
        permeda.solve(np.ones((3, 3)))


def test_importing_and_solving_load_no_heavy_library():
    code = "import sys, permeda; print(*sys.modules); permeda.solve; print(*sys.modules)"
    on_import, on_use = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert "numba" not in on_import.split()
    assert not {"pandas", "matplotlib", "pymoo", "papermill", "sphinx"} & set(on_use.split())


@dataclass
class MeanPosition(permeda.Model):
    noise: float = 2.0

    def learn(self, ranked):
        self.means = ranked[: len(ranked) // 4 + 1].argsort().mean(axis=0)

    def sample(self, templates):
        return self.fill(templates, self.rng.normal(self.means, self.noise, templates.shape))

    @staticmethod
    def fill(templates, keys):
        for member in range(len(templates)):
            free = [job for job in np.argsort(keys[member]) if job not in templates[member]]
            for position in range(templates.shape[1] - 1, -1, -1):
                if templates[member, position] < 0:
                    templates[member, position] = free.pop()
        return templates


@numba.njit
def _reverse_holes(templates, taken):
    for member in range(len(templates)):
        job = 0
        for position in range(templates.shape[1] - 1, -1, -1):
            if templates[member, position] < 0:
                while taken[member, job]:
                    job += 1
                templates[member, position] = job
                job += 1
    return templates


class Compiled(permeda.Model):
    def learn(self, ranked):
        pass

    def sample(self, templates):
        return _reverse_holes(templates, (templates[:, :, None] == np.arange(self.jobs)).any(axis=1))


def displacement(order):
    return abs(order - np.arange(8)[::-1]).sum(), abs(order - np.arange(8)).sum()


@pytest.mark.parametrize("model", [MeanPosition, Compiled])
@pytest.mark.parametrize("template", ["none", "scattered", "segment"])
def test_a_users_model_finds_the_optimum(model, template):
    problem = permeda.Problem(displacement, 8, ["reversed", "sorted"])
    result = permeda.solve(problem, model, "reversed", population=60, generations=30, template=template)
    assert (result.values.tolist(), result.evaluations) == ([[0]], 1800)


@pytest.mark.parametrize("name", ["CARE/WO", "CARE/WT"])
def test_a_users_model_is_a_care_expert_on_several_objectives(name):
    problem = permeda.Problem(displacement, 8, ["reversed", "sorted"])
    result = permeda.solve(problem, name, population=30, generations=60, experts=["EHBSA", Compiled])
    assert result.values[0].tolist() == [0, 32]
    assert result.generators[:2] == ("EHBSA", "Compiled")
    assert result.traces["entries"][1:, 1].any()


def test_a_users_model_has_settings_and_is_never_changed_by_a_run():
    model, budget = MeanPosition(noise=0.5), {"population": 10, "generations": 5}
    assert_same(
        permeda.solve("ta001", model, **budget), permeda.solve("ta001", MeanPosition, noise=0.5, **budget)
    )
    assert vars(model) == {"noise": 0.5}


@pytest.mark.parametrize(
    "spoil",
    [
        np.zeros_like,
        lambda x: x + 10**6,
        lambda x: x - 1,
        lambda x: x + 0.5,
        lambda x: x[1:],
        lambda x: x[:, 1:],
        lambda x: None,
        np.fliplr,
    ],
    ids=[
        "repeats",
        "too high",
        "negative",
        "fractions",
        "too few",
        "too short",
        "nothing",
        "moves kept jobs",
    ],
)
def test_an_invalid_sample_is_an_error_that_names_the_model(spoil):
    class Faulty(MeanPosition):
        def sample(self, templates):
            return spoil(super().sample(templates))

    with pytest.raises(permeda.InputError, match=r"Faulty\.sample is at fault"):
        permeda.solve("ta001", Faulty, population=4, template="scattered")

from dataclasses import dataclass

import numpy as np
import pytest

import permeda
from permeda.experiments.tuning import cases_of, loss_on, ranges_of
from permeda.settings import number

SMALL = {"population": 20, "generations": 10, "progress": False}


@dataclass
class NoisyBest(permeda.Model):
    """With its default noise, this is random search."""

    fills_templates = False
    noise: float = number(1000.0, 0, 1000, search=(0.5, 1000))

    def start(self):
        self.positions = np.arange(self.jobs)

    def learn(self, ranked):
        self.positions = ranked[0].argsort()

    def sample(self, templates):
        return self.rng.normal(self.positions, self.noise, templates.shape).argsort(axis=1)


def test_tuning_repairs_a_bad_default_and_the_gain_holds_on_other_shops():
    tuned = permeda.tune(NoisyBest, "20x5#1-2", "flow_time", trials=15, population_per_job=1, **SMALL)
    loss = loss_on(cases_of("20x5#11-16", "flow_time"), 20, 10)
    assert 0.5 <= tuned.settings["noise"] < 20
    assert loss(tuned, 1) < loss(permeda.method(NoisyBest), 1) - 0.5


def test_a_seed_decides_the_result_and_fixed_settings_stay():
    first, again, other = (
        permeda.tune("NB-COIN", "20x5#1", "makespan", trials=6, seed=seed, bad_share=0, **SMALL)
        for seed in (1, 1, 2)
    )
    assert first.settings == again.settings != other.settings
    assert first.settings["bad_share"] == other.settings["bad_share"] == 0


def test_the_largest_seed_works():
    assert permeda.tune("COIN", "20x5#1", "makespan", trials=1, seed=2**32 - 1, **SMALL).name == "COIN"


def test_the_method_as_given_wins_if_every_trial_is_worse():
    @dataclass
    class AlreadyGood(NoisyBest):
        noise: float = number(2.0, 0, 1000, search=(900, 1000))

    tuned = permeda.tune(AlreadyGood, "20x5#1-2", "flow_time", trials=3, **SMALL)
    assert tuned.settings["noise"] == 2


@pytest.mark.parametrize(("shops", "turns"), [("20x5#1", 2), ("20x5#1-3", 3)])
def test_every_shop_and_every_objective_is_used(shops, turns):
    cases = cases_of(shops, ["makespan", "flow_time"])
    assert [objectives for _, objectives in cases] == [("makespan",), ("flow_time",), ("makespan",)][:turns]


def test_settings_without_effect_are_not_searched():
    single, pair = cases_of("20x5#1", "makespan"), cases_of("20x5#1", "makespan+flow_time")
    idle = {"hole_share", "pareto_survival"}
    assert not idle & set(ranges_of(permeda.method("COIN"), single))
    assert idle | {"population_per_job"} <= set(ranges_of(permeda.method("COIN/WT"), pair))


@pytest.mark.parametrize("objective", ["flow_time", "makespan+flow_time"])
def test_a_longer_search_has_a_lower_loss(objective):
    cases, coin = cases_of("20x5#1-2", objective), permeda.method("NB-COIN/WT")
    assert loss_on(cases, 20, 100)(coin, 1) < loss_on(cases, 20, 2)(coin, 1) < 0


def test_bad_input_is_named():
    @dataclass
    class Backwards(NoisyBest):
        noise: float = number(2.0, 0, 1000, search=(10, 1))

    for method, options, cause in [
        (Backwards, {}, "search range of noise"),
        ("Random", {}, "no setting to tune"),
        ("COIN", {"trials": 0}, "trials"),
        ("COIN", {"objectives": []}, "one objective"),
        ("COIN", {"lerning_rate": 1}, "lerning_rate"),
    ]:
        with pytest.raises(permeda.InputError, match=cause):
            permeda.tune(method, "20x5#1", **{"objectives": "makespan", **SMALL, **options})

import numpy as np
import pytest

import permeda
from permeda.methods import catalogue

from .oracles import archive, assert_same, objectives, random_shop

NAMES = [method.name for method in catalogue()]
SCALAR = {"SA", "NEH", "IG", "GA"}
MAY_STOP_SHORT = {"NEH", "IG", "GA", "NSGA-II", "GM-EDA published"}
OBJECTIVES = ["makespan", "flow_time", "idle_time"]


def objective_counts(name):
    return [1] if name in SCALAR else [2] if name.startswith("EX-") else [1, 2, 3]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("jobs", "population"), [(1, 2), (2, 2), (3, 5), (8, 2), (9, 27), (17, 26)])
def test_every_method_returns_true_values_of_permutations_on_its_budget(name, jobs, population):
    shop = random_shop(jobs)
    if name.startswith("CARE"):  # Each expert needs a place.
        population = max(population, 5)
    generations = {"NEH": 20, "IG": 20, "GM-EDA published": 20, "GA": 2, "NSGA-II": 2}.get(name, 4)
    for count in objective_counts(name):
        result = permeda.solve(shop, name, OBJECTIVES[:count], 0, population, generations)
        assert (np.sort(result.orders) == np.arange(jobs)).all()
        found = [(objectives(shop.times.tolist(), order)[:count],) for order in result.orders]
        assert [values for (values,) in archive(found)] == result.values.tolist()
        assert result.history.shape == (generations, count)
        assert (result.history[-1] == result.values.min(axis=0)).all()
        assert (np.diff(result.history[~np.isnan(result.history[:, 0])], axis=0) <= 0).all()
        assert 0 < result.evaluations <= population * generations
        assert result.evaluations == population * generations or name in MAY_STOP_SHORT


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("CNE-COIN", {"learning_rate": 100, "floor": 0, "good_share": 1, "bad_share": 0}),
        ("CNE-COIN", {"learning_rate": 100, "floor": 0, "good_share": 0, "template": "segment"}),
        ("HNE-COIN", {"least_kept": 0, "most_kept": 100, "template": "scattered"}),
        ("COIN/WT", {"hole_share": 0}),
        ("COIN", {"elite": 1000, "track": True, "population": 601}),
        ("CARE/WT", {"hole_share": 1, "bias": 0, "temperature": 0.005, "least_share": 0, "memory": 0}),
        ("CARE/WT", {"credit": "hybrid", "pareto_survival": "joint_rank", "template": "segment"}),
        ("SR-ROSE/WT", {"window": 100, "position_power": 3, "relation_power": 3, "selection_share": 1}),
        ("SH-ROSE/WO", {"position_power": 3, "relation_power": 3, "selection_share": 1, "population": 601}),
        ("GM-EDA", {"least_q": 1e-6, "most_q": 1e-6}),
        ("GM-EDA", {"least_q": 0.9999}),
        ("RK-EDA", {"least_deviation": 0, "selection_share": 0.001}),
        ("PL-EDA", {"mm_steps": 200, "pseudo_wins": 1e-9, "selection_share": 0.001}),
        ("EX-ROSE/WT 0:1:0", {"gated": True, "pareto_survival": "carried_score"}),
    ],
    ids=str,
)
@pytest.mark.parametrize("jobs", [1, 2, 24])
def test_extreme_settings_still_give_permutations(name, settings, jobs):
    shop = random_shop(jobs)
    search = permeda.start(shop, name, OBJECTIVES[:2], generations=12, **{"population": 10} | settings)
    while not search.done:
        search.tell(shop.evaluate(orders := search.ask())[:, :2])
        assert (np.sort(orders) == np.arange(jobs)).all()


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"NEH", "IG"}))
def test_asking_and_telling_gives_what_solve_gives(name):
    shop, count = random_shop(11), objective_counts(name)[-1]
    arguments = (shop, name, OBJECTIVES[:count], 3, 22, 10)
    search, asked = permeda.start(*arguments), 0
    while not search.done:
        orders = search.ask()
        search.tell(shop.evaluate(orders)[:, :count])  # `evaluate` refuses an invalid order.
        asked += len(orders)
    assert asked == search.result().evaluations == 220
    assert_same(search.result(), permeda.solve(*arguments))


@pytest.mark.parametrize("name", [*permeda.FIELD, *permeda.ROSES[1:], "CARE/WO", "CARE/WT"])
def test_every_eda_ends_with_better_than_random_offspring(name):
    shop = permeda.load("ta001")
    search = permeda.start(shop, name, "flow_time", generations=60)
    means = []
    while not search.done:
        search.tell(values := shop.evaluate(search.ask())[:, 1])
        means.append(values.mean())
    uniform = shop.evaluate(np.random.default_rng(0).random((5000, 20)).argsort())[:, 1]
    assert np.mean(means[-20:]) < uniform.mean() - 5 * uniform.std() / 2000**0.5


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("nb-coin/wt", "NB-COIN/WT"),
        ("HC-COIN", "CNE-COIN"),
        (" ex-nhbsa/wo  1:1:2", "EX-NHBSA/WO 1:1:2"),
        ("mo coin", "MO COIN"),
    ],
)
def test_names_ignore_case_and_spacing(spelling, name):
    assert permeda.method(spelling).name == name


def test_a_setting_changes_a_copy_and_reaches_the_run():
    changed = permeda.method("NB-COIN", label="quick", learning_rate=0.5, floor=0.03)
    assert (changed.name, changed.overrides) == ("quick", {"learning_rate": 0.5})
    assert permeda.method("NB-COIN").settings["learning_rate"] == 0.03
    quick = permeda.solve("ta001", changed, generations=20)
    assert_same(quick, permeda.solve("ta001", "NB-COIN", generations=20, learning_rate=0.5))
    assert (quick.orders != permeda.solve("ta001", "NB-COIN", generations=20).orders).any()


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("NB-CION", {}, "Did you mean 'NB-COIN'"),
        (7, {}, "A method is a name"),
        ("COIN", {"learning_rat": 1}, "Did you mean 'learning_rate'"),
        ("COIN", {"learning_rate": -1}, "from 0 to 100"),
        ("COIN", {"learning_rate": np.nan}, "from 0 to 100"),
        ("COIN", {"good_share": True}, "from 0 to 1"),
        ("COIN", {"elite": 1.5}, "whole number"),
        ("COIN/WT", {"pareto_survival": "best"}, "dominance, joint_rank, carried_score"),
        ("HNE-COIN", {"least_kept": 80}, "must not exceed"),
        ("GM-EDA", {"most_q": 0.01}, "must not exceed"),
        ("RK-EDA", {"template": "scattered"}, "cannot fill a template"),
        ("EX-COIN 0:0:0", {}, "parts of a whole"),
        ("EX-SA", {}, "not an EDA with one model"),
        ("CARE/WO", {"shares": "1:1"}, "each of the 3 experts"),
        ("CARE/WO", {"least_share": 0.5}, "at most 1/3"),
        ("CARE/WO", {"population": 2}, "population of 3"),
        ("CARE/WO", {"experts": "NHBSA"}, "two or more"),
    ],
)
def test_a_bad_name_or_setting_is_refused_with_the_cause(name, settings, cause):
    with pytest.raises(permeda.InputError, match=cause):
        permeda.start("ta001", name, **settings)

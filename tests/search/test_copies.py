import copy
import pickle
from dataclasses import dataclass

import numpy as np
import pytest

import permeda
from permeda.methods import catalogue

from ..oracles import assert_same, random_shop

COPIES = [copy.copy, copy.deepcopy, lambda search: pickle.loads(pickle.dumps(search))]


@dataclass
class Rotated(permeda.Model):
    def learn(self, ranked):
        self.best = ranked[0]

    def sample(self, templates):
        return [np.roll(self.best, shift) for shift in self.rng.integers(self.jobs, size=len(templates))]


@pytest.mark.parametrize("method", [*catalogue(), permeda.method(Rotated)], ids=lambda method: method.name)
def test_a_copy_continues_as_the_original_does(method):
    shop = random_shop(12)
    count = 2 if method.name.startswith(("EX", "Dual", "NSGA")) else 1
    arguments = (shop, method, shop.objectives[:count], 1, 24, 20)
    search = permeda.start(*arguments)
    if method.name not in ("NEH", "IG"):
        for _ in range(3):
            search.tell(shop.evaluate(search.ask())[:, :count])
        search.ask()
    for each in [*(duplicate(search) for duplicate in COPIES), search]:
        assert_same(each.finish(), permeda.solve(*arguments))


def test_values_told_for_changed_orders_are_refused():
    shop = random_shop(12)
    search = permeda.start(shop, "NB-COIN")
    orders = search.ask()
    orders[0] = orders[0, ::-1].copy()
    with pytest.raises(permeda.InputError, match="changed"):
        search.tell(shop.evaluate(orders)[:, 0])
    search.tell(shop.evaluate(search.ask())[:, 0])
    assert search.result().values[0, 0] == shop.evaluate(search.result().orders[0])[0]

import os

import permeda


def test_a_variable_counts_even_if_no_probed_or_stored_order_shows_its_effect(grid, monkeypatch):
    def cost(order):
        if order.tolist() == [2, 4, 0, 5, 1, 3]:
            return 50 - float(os.environ["BONUS"])
        return order @ range(6)

    def best(bonus):
        monkeypatch.setenv("BONUS", bonus)
        return grid("Random", permeda.Problem(cost, 6), seeds=1, population=100, generations=80).value.item()

    assert best("0") == 20
    assert best("1000") < 0

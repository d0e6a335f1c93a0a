"""A model that records what the loop gives it, and a driver that tells values of the test's choosing."""

from typing import NamedTuple

import numpy as np

import permeda

from ..oracles import told_problem


class Spy(permeda.Model):
    def start(self):
        self.taught, self.templates = [], []

    def learn(self, ranked):
        self.taught.append(ranked.tolist())

    def sample(self, templates):
        self.templates.append(templates.tolist())
        for row in templates:
            row[row < 0] = self.rng.permutation(sorted(set(range(self.jobs)) - set(row)))
        return templates


class Member(NamedTuple):
    values: list
    order: list


def play(method, objectives=1, population=12, generations=8, jobs=10, levels=None, **settings):
    """The finished search and each generation's offspring. Values are random; few levels make ties."""
    search = permeda.start(
        told_problem(jobs, objectives), method, None, 1, population, generations, **settings
    )
    rng, offspring = np.random.default_rng(0), []
    while not search.done:
        orders = search.ask()
        shape = (len(orders), objectives)
        values = rng.integers(levels, size=shape) if levels else rng.random(shape)
        search.tell(values)
        offspring.append(list(map(Member, values.tolist(), orders.tolist())))
    return search, offspring


def values_of(members):
    return [member.values for member in members]


def ranked(members, keys):
    return [members[index].order for index in sorted(range(len(members)), key=keys.__getitem__)]


def kept(result):
    return list(map(Member, result.values.tolist(), result.orders.tolist()))

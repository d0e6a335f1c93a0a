"""The chance of everything that a plain sampler can draw, found by taking each of its choices in turn."""

from collections import defaultdict

import numpy as np

import permeda
from permeda.models.model import HOLE

from ..oracles import told_problem

QUANTILES = 32


def trained(name, *generations, **settings):
    """A named method's model, after learning from these ranked populations."""
    model = permeda.start(told_problem(len(generations[0][0])), name, **settings).models[0]
    for ranked in generations:
        model.learn(np.array(ranked, np.int32))
    return model


def draw(model, template, count=30_000):
    return model.sample(np.tile(np.array(template, np.int32), (count, 1)))


def population(jobs, size, seed=0, noise=0.4):
    """Orders scattered round one that is not its own inverse."""
    keys = np.roll(np.arange(jobs), 1) + np.random.default_rng(seed).normal(0, noise * jobs, (size, jobs))
    return keys.argsort().tolist()


def punched(order, positions):
    return [HOLE if at in positions else job for at, job in enumerate(order)]


class Scripted:
    """Stands in for a generator. It follows a script, then takes first options and notes the others."""

    def __init__(self, script, pending, depth):
        self.script, self.pending, self.depth = script, pending, depth
        self.taken, self.chance = [], 1.0

    def choice(self, options, size=None, replace=True, p=None):
        options = list(options)
        if size is not None:
            assert not replace and p is None
            return [options.pop(self.integers(len(options))) for _ in range(size)]
        step = len(self.taken)
        if step >= self.depth:
            return options[0]
        if step >= len(self.script):
            self.pending.extend([*self.taken, other] for other in range(1, len(options)))
        index = self.script[step] if step < len(self.script) else 0
        self.taken.append(index)
        self.chance *= 1 / len(options) if p is None else p[index]
        return options[index]

    def integers(self, *bounds):
        return self.choice(range(*bounds))

    def permutation(self, items):
        return self.choice(items, len(items), replace=False)

    def uniform(self, low, high):
        """The one approximation: the midpoints of equal slices stand for the interval."""
        return low + (high - low) * (self.integers(QUANTILES) + 0.5) / QUANTILES


def distribution(sampler, *arguments, first=None):
    """Of `sampler(*arguments, rng)`, or of its `first` few jobs if it makes one choice for each."""
    chances, pending = defaultdict(float), [[]]
    while pending:
        rng = Scripted(pending.pop(), pending, first or np.inf)
        outcome = sampler(*arguments, rng)
        chances[tuple(outcome[:first]) if isinstance(outcome, list) else outcome] += rng.chance
    return dict(chances)


def in_one_choice(step):
    """A step of a sampler, with its distribution worked out once: paths that end alike then count as one."""
    known = {}

    def chosen(*arguments):
        *arguments, rng = arguments
        key = repr([each.tobytes() if isinstance(each, np.ndarray) else each for each in arguments])
        if key not in known:
            known[key] = distribution(step, *arguments)
        outcome = rng.choice(known[key], p=list(known[key].values()))
        return list(outcome) if isinstance(outcome, tuple) else outcome

    return chosen

"""Each model's weights, and the probability of every order that it can draw, from the equations."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, pairwise, permutations
from statistics import fmean, pstdev

import numpy as np
from scipy import stats

import permeda

from ..oracles import normalised, told_problem

HOLE = -1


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


def mixture(parts):
    """The distribution of drawing from (weight, distribution) pairs."""
    mixed = defaultdict(float)
    for weight, distribution in parts:
        for outcome, chance in distribution.items():
            mixed[outcome] += weight * chance
    return normalised(mixed)


def evenly(distributions):
    return mixture((1, distribution) for distribution in distributions)


def holes(template):
    return [position for position, job in enumerate(template) if job == HOLE]


def missing(template):
    return sorted(set(range(len(template))) - set(template))


def put(order, position, job):
    return (*order[:position], job, *order[position + 1 :])


def position_counts(orders):
    return Counter(cell for order in orders for cell in enumerate(order))


def edge_counts(orders, closing):
    return Counter(edge for order in orders for edge in pairwise(order + order[:closing]))


def coin(generations, edge, rate=0.03, good=0.1, bad=0.1, floor=0.03):
    jobs = len(generations[0][0])
    cells = jobs - edge
    rows = [{job: 1 / cells for job in range(jobs) if not (edge and job == row)} for row in range(jobs)]
    for ranked in generations:
        sizes = [max(2, round(share * len(ranked))) if share else 0 for share in (good, bad)]
        groups = ranked[: sizes[0]], ranked[len(ranked) - sizes[1] :]
        plus, minus = (edge_counts(group, True) if edge else position_counts(group) for group in groups)
        for index, row in enumerate(rows):
            change = {job: plus[index, job] - minus[index, job] for job in row}
            drift = rate / cells**2 * sum(change.values())
            moved = {job: max(row[job] + rate / cells * change[job] - drift, floor / cells) for job in row}
            rows[index] = normalised(moved)
    return [[row.get(job, 0) for job in range(jobs)] for row in rows]


def histogram(best, edge, closing=False, bias=0.005):
    jobs = len(best[0])
    counts = edge_counts(best, closing) if edge else position_counts(best)
    smoothing = len(best) * bias / (jobs - edge)
    return [
        [0 if edge and job == row else counts[row, job] + smoothing for job in range(jobs)]
        for row in range(jobs)
    ]


def filled(order, sequence, rows):
    """Fill holes in sequence, each by roulette on one of the equally likely `rows(order, position)`."""
    if not sequence:
        return {tuple(order): 1.0}
    position, free = sequence[0], missing(order)
    chances = evenly(normalised({job: row[job] for job in free}) for row in rows(order, position))
    return mixture((chances[job], filled(put(order, position, job), sequence[1:], rows)) for job in free)


def filled_in_random_order(template, rows):
    return evenly(filled(template, sequence, rows) for sequence in permutations(holes(template)))


def redrafted(drafts, rows):
    """HNE-COIN: keep position 0 and random others, 30% to 70% in all, and refill left to right."""
    jobs = len(next(iter(drafts)))
    sizes = Counter(max(1, round(percent * jobs / 100)) for percent in range(30, 71))
    keeps = mixture(
        (count, evenly({(0, *others): 1} for others in combinations(range(1, jobs), size - 1)))
        for size, count in sizes.items()
    )
    templates = mixture(
        (keeps[kept], {tuple(job if at in kept else HOLE for at, job in enumerate(draft)): chance})
        for draft, chance in drafts.items()
        for kept in keeps
    )
    return mixture((chance, filled(order, holes(order), rows)) for order, chance in templates.items())


def rose(best, template, relation, window=5, powers=(0.25, 0.75)):
    counts = position_counts(best)

    @cache
    def distances(reference, job):
        return [order.index(job) - order.index(reference) for order in best]

    @cache
    def drawn_distances(reference, job):
        seen = distances(reference, job)
        mean, deviation = fmean(seen), pstdev(seen)
        if not deviation:
            return np.array([mean])
        low, high = stats.norm.cdf([min(seen), max(seen)], mean, deviation)
        return stats.norm.ppf(low + (high - low) * (np.arange(200) + 0.5) / 200, mean, deviation)

    @cache
    def chances(job, recent, free):
        """Of each free position, given the window's (job, position) pairs."""
        if not recent:
            related = np.ones((1, len(free)))
        elif relation != "mean" and len(recent) > 1:
            return np.mean([chances(job, (one,), free) for one in recent], axis=0)
        elif relation == "histogram":
            related = np.array([[distances(r, job).count(p - at) + 1 for p in free] for r, at in recent])
        else:
            spread = max(1, fmean(pstdev(distances(r, job)) for r, _ in recent))
            if relation == "mean":
                targets = np.array([fmean(at + fmean(distances(r, job)) for r, at in recent)])
            else:
                targets = recent[0][1] + drawn_distances(recent[0][0], job)
            related = np.exp(-abs(np.array(free) - targets[:, None]) / spread)
        weights = np.array([counts[p, job] + 1 for p in free]) ** powers[0] * related ** powers[1]
        return (weights / weights.sum(axis=1, keepdims=True)).mean(axis=0)

    @cache
    def placed(order, history):
        if not (free := tuple(holes(order))):
            return {order: 1.0}
        windows = [tuple((r, order.index(r)) for r in history[-size:]) for size in range(1, window + 1)]
        return mixture(
            (chance, placed(put(order, position, job), (*history, job)[-window:]))
            for job in missing(order)
            for position, chance in zip(free, sum(chances(job, w, free) for w in windows), strict=True)
        )

    kept = [job for job in template if job != HOLE]
    return evenly(placed(tuple(template), tail) for tail in permutations(kept, min(window, len(kept))))

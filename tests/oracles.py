"""Slow, plain definitions that the core is tested against."""

from collections import Counter
from math import inf

import numpy as np
from scipy import stats

import permeda

SIGNIFICANCE = 1e-6


def tally(samples):
    if isinstance(samples, Counter):
        return samples
    samples = np.asarray(samples)
    return Counter(zip(*samples.T.tolist(), strict=True) if samples.ndim == 2 else samples.tolist())


def fit(samples, exact):
    """The chi-square p-value of outcomes against their probabilities; 0 if one of them is impossible."""
    assert abs(sum(exact.values()) - 1) < 1e-9
    counts = tally(samples)
    if any(not exact.get(outcome) for outcome in counts):
        return 0.0
    cells, seen, expected, size = [], 0, 0.0, counts.total()
    for outcome in sorted(exact, key=exact.get):  # Rare outcomes are pooled.
        seen, expected = seen + counts[outcome], expected + exact[outcome] * size
        if expected >= 20:
            cells.append((seen, expected))
            seen, expected = 0, 0.0
    assert len(cells) > 1, "A certain outcome tests no frequencies."
    return stats.chisquare(*zip(*cells, strict=True)).pvalue


def assert_follows(samples, exact):
    """The samples fit the distribution, and are enough to reject a slightly tilted one."""
    samples = tally(samples)
    assert fit(samples, exact) > SIGNIFICANCE
    ordered = sorted(exact, key=exact.get)
    tilted = {outcome: exact[outcome] * (1.25 if index % 2 else 1) for index, outcome in enumerate(ordered)}
    assert fit(samples, normalised(tilted)) < SIGNIFICANCE


def normalised(weights):
    total = sum(weights.values())
    return {outcome: weight / total for outcome, weight in weights.items()}


def completions(times, order):
    rows, above = [], [0] * len(times[0])
    for job in order:
        row = []
        for machine, time in enumerate(times[job]):
            row.append(max(above[machine], row[-1] if row else 0) + time)
        rows.append(above := row)
    return rows


def objectives(times, order):
    done = completions(times, order)
    idle = sum(
        done[-1][machine] - (done[0][machine] - first) - sum(times[job][machine] for job in order)
        for machine, first in enumerate(times[order[0]])
    )
    return [done[-1][-1], sum(row[-1] for row in done), idle]


def dominates(one, other):
    return all(a <= b for a, b in zip(one, other, strict=True)) and tuple(one) != tuple(other)


def pareto_scores(points):
    """Depth + 1/(2 + NSGA-II crowding distance), or the value itself on one objective."""
    if len(points[0]) == 1:
        return [point[0] for point in points]
    scores, left, depth = {}, list(range(len(points))), 0
    while left:
        front = [i for i in left if not any(dominates(points[j], points[i]) for j in left)]
        crowding = dict.fromkeys(front, 0.0)
        for axis in range(len(points[0])):
            line = sorted((points[i][axis], i) for i in front)
            crowding[line[0][1]] = crowding[line[-1][1]] = inf
            for (low, _), (_, i), (high, _) in zip(line, line[1:], line[2:], strict=False):
                crowding[i] += (high - low) / ((line[-1][0] - line[0][0]) or 1)
        scores |= {i: depth + 1 / (2 + crowding[i]) for i in front}
        left, depth = [i for i in left if i not in front], depth + 1
    return [scores[i] for i in range(len(points))]


def archive(entries):
    """Of (values, ...) entries, the first with each non-dominated vector, sorted by it."""
    firsts = {}
    for entry in entries:
        firsts.setdefault(tuple(entry[0]), entry)
    return [firsts[point] for point in sorted(firsts) if not any(dominates(other, point) for other in firsts)]


def random_shop(jobs, machines=3):
    return permeda.FlowShop(np.random.default_rng([jobs, machines]).integers(1, 100, (jobs, machines)))


def told_problem(jobs, objectives=1):
    """A problem whose values the test tells."""
    return permeda.Problem(None, jobs, list("abcde"[:objectives]))


def assert_same(one, other):
    for name in "orders", "values", "history", "evaluations", "sources":
        np.testing.assert_array_equal(getattr(one, name), getattr(other, name), err_msg=name)

"""Tuning a method's settings with Optuna, over the ranges declared beside them."""

from collections.abc import Callable
from itertools import cycle, islice
from numbers import Real
from typing import Any

import moocore
import numpy as np
import optuna
from tqdm import tqdm

from permeda.errors import InputError
from permeda.methods import Method
from permeda.methods import method as as_method
from permeda.problems.loading import as_problem
from permeda.problems.problem import Problem
from permeda.ranges import expand_instances
from permeda.search.search import random_orders
from permeda.settings import search_ranges, whole_number
from permeda.solving import Run

FINALISTS = 6
FINAL_SEEDS = 4
RANDOM_ORDERS = 1000
Loss = Callable[[Method, int], float]


def tune(
    method: Any,
    shops: Any,
    objectives: Any = None,
    trials: int = 80,
    seed: int = 0,
    population: int = 100,
    generations: int = 400,
    progress: bool = True,
    **fixed: Any,
) -> Method:
    """The method with the settings that did best on these shops, at this budget.

    Each trial runs once on every shop. The best few trials, and the method as given, then meet again on
    fresh seeds, so that a lucky trial does not win.

    Args:
        shops: Instances, as `permeda.experiment` takes them. Report results on others.
        objectives: An objective set such as "makespan" or "makespan+flow_time", or a list of sets, which
            the shops take in turn. Every shop and every set is used.
        fixed: Settings to hold at these values.
    """
    whole_number("trials", trials, 1, 100_000)
    start = as_method(method, **fixed)
    cases = cases_of(shops, objectives)
    ranges = {name: span for name, span in ranges_of(start, cases).items() if name not in fixed}
    if not ranges:
        raise InputError(
            f"{start.name} has no setting to tune. Declare one as number(..., search=(low, high))."
        )
    whole = {name for name, value in start.settings.items() if isinstance(value, int)}
    loss = loss_on(cases, population, generations)
    first_seed = whole_number("seed", seed, 0, 2**32 - 1) * 10**6

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True, n_startup_trials=trials // 5)
    search = optuna.create_study(sampler=sampler)
    tried = []
    for number in tqdm(range(trials), unit="trial", delay=1, disable=not progress, leave=False):
        trial = search.ask()
        candidate = as_method(
            start, **{name: _suggest(trial, name, span, name in whole) for name, span in ranges.items()}
        )
        tried.append((loss(candidate, first_seed + number), candidate))
        search.tell(trial, tried[-1][0])

    finalists = [candidate for _, candidate in sorted(tried, key=lambda pair: pair[0])[:FINALISTS]]
    fresh = range(first_seed + trials, first_seed + trials + FINAL_SEEDS)
    return min([start, *finalists], key=lambda candidate: sum(loss(candidate, each) for each in fresh))


def cases_of(shops: Any, objectives: Any) -> list[tuple[Problem, tuple[str, ...]]]:
    problems = [as_problem(source) for source in expand_instances(shops)]
    sets = objectives if isinstance(objectives, list | tuple) else [objectives]
    if not problems or not sets:
        raise InputError("Give at least one shop and one objective.")
    turns = islice(zip(cycle(problems), cycle(sets)), max(len(problems), len(sets)))
    return [(problem, problem.select(chosen)) for problem, chosen in turns]


def ranges_of(chosen: Method, cases: list[tuple[Problem, tuple[str, ...]]]) -> dict[str, Any]:
    """The declared ranges, without those of settings that could have no effect here."""
    ranges = search_ranges(chosen.algorithm)
    if chosen.settings.get("template") != "scattered":
        ranges.pop("hole_share", None)
    if all(len(objectives) == 1 for _, objectives in cases):
        ranges.pop("pareto_survival", None)
    return ranges


def loss_on(cases: list[tuple[Problem, tuple[str, ...]]], population: int, generations: int) -> Loss:
    """A method's mean loss for a seed, in a unit that every shop and objective share.

    Values are counted in standard deviations from a random order's mean. On several objectives the loss is
    minus the side of a cube as large as the volume that the front gains on that mean.
    """
    scales = []
    for problem, objectives in cases:
        orders = random_orders(RANDOM_ORDERS, problem.jobs, np.random.default_rng(0))
        values = problem.evaluator(objectives)(orders)
        scales.append((values.mean(axis=0), np.where(values.std(axis=0) > 0, values.std(axis=0), 1)))

    def loss(candidate: Method, seed: int) -> float:
        losses = []
        for (problem, objectives), (mean, deviation) in zip(cases, scales, strict=True):
            result = Run(problem, candidate, objectives, seed, population, generations).execute()
            points, count = (result.values - mean) / deviation, len(objectives)
            losses.append(
                points.min() if count == 1 else -(moocore.hypervolume(points, ref=0) ** (1 / count))
            )
        return float(np.mean(losses))

    return loss


def _suggest(trial: optuna.Trial, name: str, span: Any, whole: bool) -> Any:
    """A listed value, or a number: on a logarithmic scale unless its range holds 0, and to two figures."""
    if isinstance(span, list):
        return trial.suggest_categorical(name, span)
    if len(span) != 2 or not all(isinstance(end, Real) for end in span) or span[0] > span[1]:
        raise InputError(f"The search range of {name} must be (low, high) or a list of values, not {span!r}.")
    low, high = span
    if whole:
        return trial.suggest_int(name, low, high, log=low > 0)
    return min(high, max(low, float(f"{trial.suggest_float(name, low, high, log=low > 0):.2g}")))

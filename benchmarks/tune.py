"""Tune CARE+, its uniform-proposal twin and simulated annealing with equal effort.

    python benchmarks/tune.py

The instances come from Taillard's generator with seeds of our own; none is one of his. A trial's score is
its mean final value, in standard deviations of a random order's. Each trial has fresh run seeds, and the
result is the median of the best tenth of the trials, so that no lucky trial is chosen.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

import moocore
import numpy as np
import optuna

import permeda
from permeda.problems.flowshop import OBJECTIVES

TRIALS = 80
FIRST_SEED = 1_000_000
Space = dict[str, tuple[float, float]]

ANNEALING: Space = {
    "insertion_share": (0.2, 1.0),
    "first_temperature": (3e-4, 1.0),
    "last_temperature": (1e-4, 0.3),
}
LINEAGES: Space = {
    "first_lineages": (1, 120),
    "last_lineages": (1, 6),
    "first_acceptance": (0.01, 0.25),
    "last_acceptance": (0.002, 0.08),
    "longest_block": (2, 5),
    "least_share": (0.01, 0.25),
}
MODEL: Space = {
    "candidates": (4, 12),
    "edge_rate": (0.02, 0.5),
    "placement_rate": (0.05, 0.8),
    "span_rate": (0.05, 0.8),
    "pair_rate": (0.05, 0.8),
    "tolerance": (0.1, 3.0),
    "tie_reward": (0.03, 1.0),
}
JUMPS: Space = {"first_jump": (1e-4, 0.1), "last_jump": (0.05, 1.0)}


def shops(jobs: int, each: int) -> list[permeda.FlowShop]:
    sizes = [(machines, number) for machines in (5, 10, 20) for number in range(each)]
    return [
        permeda.generate(jobs, m, FIRST_SEED + 7919 * (100 * m + k) + jobs, f"{jobs}x{m}-{k}")
        for m, k in sizes
    ]


def scalar_score(
    method: str, instances: list[permeda.FlowShop], objectives: tuple[str, ...]
) -> Callable[..., float]:
    rng = np.random.default_rng(0)
    spreads = [
        shop.evaluate([rng.permutation(shop.jobs) for _ in range(1000)]).std(axis=0) for shop in instances
    ]

    def score(seed: int, **settings: Any) -> float:
        return float(
            np.mean(
                [
                    permeda.solve(shop, method, objective, seed, **settings).values[0, 0]
                    / spread[OBJECTIVES.index(objective)]
                    for shop, spread in zip(instances, spreads, strict=True)
                    for objective in objectives
                ]
            )
        )

    return score


def pareto_score(instances: list[permeda.FlowShop]) -> Callable[..., float]:
    """Minus the hypervolume, on bounds that NB-COIN/WT's archives fix once."""
    sets = [OBJECTIVES[:2], OBJECTIVES[::2], OBJECTIVES[1:], OBJECTIVES]
    blocks = [(shop, objectives) for shop in instances for objectives in sets]
    pools = [
        np.vstack([permeda.solve(s, "NB-COIN/WT", o, seed).values for seed in range(3)]) for s, o in blocks
    ]

    def score(seed: int, **settings: Any) -> float:
        fronts = [
            permeda.solve(shop, "CARE+", objectives, seed, **settings).values for shop, objectives in blocks
        ]
        scaled = [
            (front - pool.min(0)) / np.ptp(pool, axis=0) for front, pool in zip(fronts, pools, strict=True)
        ]
        return -float(np.mean([np.log(moocore.hypervolume(front, ref=1.1)) for front in scaled]))

    return score


def tune(
    name: str, score: Callable[..., float], space: Space, trials: int = TRIALS, **fixed: Any
) -> dict[str, Any]:
    def attempt(trial: optuna.Trial) -> float:
        settings = {
            key: (trial.suggest_int if isinstance(low, int) else trial.suggest_float)(
                key, low, high, log=True
            )
            for key, (low, high) in space.items()
        }
        return score(FIRST_SEED + trial.number, **settings, **fixed)

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0, multivariate=True))
    study.optimize(attempt, trials)
    best = sorted(study.trials, key=lambda trial: trial.value)[: max(3, trials // 10)]
    medians = {key: np.median([trial.params[key] for trial in best]) for key in space}
    chosen = {
        key: round(v) if isinstance(space[key][0], int) else float(f"{v:.2g}") for key, v in medians.items()
    }
    print(name, json.dumps(chosen), flush=True)
    return chosen


def main(parts: list[str]) -> None:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    small = shops(20, 8)
    if "care-plus" in parts:
        chosen = tune("CARE+", scalar_score("CARE+", small, OBJECTIVES), LINEAGES | MODEL)
        large = scalar_score("CARE+", shops(50, 1) + shops(100, 1), OBJECTIVES)
        chosen |= tune("CARE+, larger shops", large, {"haste": (0.05, 1.5)}, 16, **chosen)
        tune("CARE+, several objectives", pareto_score(shops(20, 2)), JUMPS, 24, **chosen)
    if "uniform" in parts:
        tune("CARE+ uniform", scalar_score("CARE+", small, OBJECTIVES), LINEAGES, candidates=1)
    if "annealing" in parts:
        # Its temperature is a share of the value, so it is allowed settings of its own for each objective.
        for objective in OBJECTIVES:
            tune(f"SA, {objective}", scalar_score("SA", small, (objective,)), ANNEALING)


if __name__ == "__main__":
    main(sys.argv[1:] or ["care-plus", "uniform", "annealing"])

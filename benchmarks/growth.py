"""Where a generation's time goes, and how time and memory grow. About a minute.

python benchmarks/growth.py      # also redraws book/manual/cost.svg
"""

import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import timing

import permeda
from permeda.report import plots

METHODS = ["NB-COIN", "NHBSA/WT", "ROSE/WT", "GM-EDA", "RK-EDA"]
STAGES = ["Sample", "Evaluate", "Survive, archive and rank", "Learn"]


def stages(method: str, objectives: int) -> list[str]:
    """Microseconds a generation. The stopwatches themselves add about one to each stage."""
    shop, spent = timing.shop(20, 10), Counter[str]()
    timing.ours(shop, method, objectives)

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start = time.perf_counter_ns()
            result = function(*arguments)
            spent[stage] += time.perf_counter_ns() - start
            return result

        return call

    for seed in range(10):
        search: Any = permeda.start(shop, method, shop.objectives[:objectives], seed)
        search._propose, search._observe = (
            timed(STAGES[0], search._propose),
            timed(STAGES[2], search._observe),
        )
        search.models[0].learn = timed(STAGES[3], search.models[0].learn)
        search._run(timed(STAGES[1], shop.evaluator(search.task.objectives)))
    spent[STAGES[2]] -= spent[STAGES[3]]
    return [method, str(objectives), *(f"{spent[stage] / 4e6:.0f}" for stage in STAGES)]


def cost(method: str, objectives: int, jobs: int = 20, **budget: int) -> tuple[float, int]:
    shop = timing.shop(jobs, 10)
    seconds = min(timing.ours(shop, method, objectives, **budget) for _ in range(2))
    tracemalloc.start()
    permeda.solve(shop, method, shop.objectives[:objectives], **budget)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def tenfold(method: str, objectives: int) -> list[str]:
    usual = cost(method, objectives)
    larger = [
        cost(method, objectives, **more)
        for more in ({"population": 1000}, {"generations": 4000}, {"jobs": 200})
    ]
    return [method, str(objectives), *(f"{s / usual[0]:.0f}x, {peak / 1e6:.1f} MB" for s, peak in larger)]


def draw_cost(file: Path) -> None:
    sizes = [10, 20, 50, 100, 200, 500]
    figure, ax = plots.subplots(1, 1, width="double", height=3)
    for method in [*METHODS, "CARE+"]:
        micros = [timing.ours(timing.shop(jobs, 20), method, generations=100) * 100 for jobs in sizes]
        ax.plot(sizes, micros, **plots.line(method) | {"markevery": 1, "label": method})
    ax.set(xscale="log", yscale="log", xlabel="Jobs, on 20 machines", ylabel="CPU time per evaluation (µs)")
    ax.set_xticks(sizes, map(str, sizes))
    plots.legend(ax)
    figure.savefig(file, metadata={"Date": None})


if __name__ == "__main__":
    cases = [*((method, 1) for method in METHODS), ("NB-COIN", 2), ("NB-COIN", 3)]
    timing.print_table(["Method", "Objectives", *STAGES], [stages(*case) for case in cases])
    header = ["Method", "Objectives", "Population 1,000", "4,000 generations", "200 jobs"]
    timing.print_table(header, [tenfold(*case) for case in [*cases, ("CARE+", 1)]])
    draw_cost(Path(__file__).parents[1] / "book" / "manual" / "cost.svg")

"""`permeda.solve` beside pymoo at 40,000 evaluations, on one core. About five minutes.

python benchmarks/speed.py
"""

from statistics import geometric_mean, median

import timing

import permeda

SMALL = [(20, 5), (20, 10), (20, 20), (19, 7), (23, 13)]
OTHERS = [*(name for name in permeda.ROSES if name not in permeda.FIELD), "CARE/WO", "CARE/WT", "CARE+"]


def compare(
    sizes: list[tuple[int, int]], methods: list[str], objectives: int, repeats: int
) -> tuple[float, dict[str, float]]:
    """pymoo's seconds and each method's, as geometric means over the sizes. They take turns, size by size."""
    rival, times = [], {method: list[float]() for method in methods}
    for size in sizes:
        shop = timing.shop(*size)
        rival.append(timing.pymoo(shop, objectives))
        for method in methods:
            times[method].append(
                median(timing.ours(shop, method, objectives, seed=s) for s in range(repeats))
            )
    return geometric_mean(rival), {method: geometric_mean(seconds) for method, seconds in times.items()}


def row(work: str, rival: float, seconds: float) -> list[str]:
    return [work, f"{rival:.1f} s", f"{1000 * seconds:,.0f} ms", f"{rival / seconds:.0f}x"]


def main() -> None:
    field = list(permeda.FIELD)
    rival, times = compare(SMALL, field + OTHERS, 1, 3)
    mean, slowest = geometric_mean(times[method] for method in field), max(times, key=times.__getitem__)
    careless = geometric_mean(timing.pymoo(timing.shop(*size), keep_duplicates=True) for size in SMALL[:2])
    rows = [
        row("The 16, one objective", rival, mean),
        row("The same, with pymoo's duplicate check off", careless, mean),
        row(f"The slowest, {slowest}", rival, times[slowest]),
        row("CARE+", rival, times["CARE+"]),
    ]
    for work, sizes, objectives, repeats in [
        ("two objectives", SMALL, 2, 3),
        ("three objectives", SMALL, 3, 3),
        ("100 x 20", [(100, 20)], 1, 1),
        ("500 x 20", [(500, 20)], 1, 1),
    ]:
        other_rival, other_times = compare(sizes, field, objectives, repeats)
        rows.append(row(f"The 16, {work}", other_rival, geometric_mean(other_times.values())))
    timing.print_table(["Work", "pymoo", "permeda", "Ratio"], rows)
    timing.print_table(
        ["Method", "pymoo", "permeda", "Ratio"], [row(name, rival, s) for name, s in times.items()]
    )


if __name__ == "__main__":
    main()

"""The commands for one instance: `solve`, `evaluate` and `methods`."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from permeda.errors import InputError, unknown

if TYPE_CHECKING:
    import numpy as np

    from permeda.problems.flowshop import FlowShop

MOST_NAMES_SHOWN = 12
IMAGES = (".png", ".svg", ".pdf")
FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--json", "as_json", is_flag=True, help="Print JSON."),
        click.option("--csv", type=FILE, help="Save the schedule, a row per job and machine."),
        click.option("--plot", type=FILE, help="Draw the Gantt chart or the front: .png, .svg or .pdf."),
        click.option("--machines", help="The machines of the file to read, as in Cut,Weld,Paint."),
        click.option("--rows", type=click.Choice(["jobs", "machines"]), help="What each row of the file is."),
        click.option("--index", type=click.IntRange(0), help="Which instance of the file, from 0."),
        click.argument("instance"),
    ):
        command = option(command)
    return command


@click.command()
@click.option("--method", "name", help="A name from `permeda methods`, which also shows the default.")
@click.option(
    "--objective", default="makespan", show_default=True, help="One or more, as in makespan,flow_time."
)
@click.option("--seed", type=click.IntRange(0), default=42, show_default=True)
@click.option("--population", type=int, default=100, show_default=True)
@click.option("--generations", type=int, default=400, show_default=True)
@click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="A setting of the method; repeatable."
)
@click.option("--progress/--no-progress", default=True, help="Show a bar after a second.  [default: show]")
@shared_options
def solve(
    instance: str,
    index: int | None,
    rows: Any,
    machines: str | None,
    plot: Path | None,
    csv: Path | None,
    as_json: bool,
    name: str | None,
    objective: str,
    settings: tuple[str, ...],
    progress: bool,
    **budget: int,
) -> None:
    """Search for the best job order of INSTANCE, a Taillard name or a file."""
    from permeda import solving
    from permeda.methods import method
    from permeda.problems.loading import load

    _check_outputs(instance, plot, csv)
    chosen = method(name or solving.DEFAULT_METHOD)
    changes = dict(map(_setting, settings))
    for key in changes.keys() - chosen.settings.keys():
        raise unknown(f"setting of {chosen.name}", key, chosen.settings)
    chosen = method(chosen, **changes)
    shop = load(instance, index, rows, machines)
    run = solving.Run(problem=shop, method=chosen, objectives=shop.select(objective), **budget)
    if not as_json:
        click.echo(_as_read(shop))
    search, interrupted = run.start(), False
    try:
        result = search.finish(progress)
    except KeyboardInterrupt:
        if not search.has_result:
            raise
        result, interrupted = search.result(), True
    solutions = _solutions(shop, result.orders)
    several = len(result.objectives) > 1
    if as_json:
        facts = {
            "method": chosen.name,
            "objectives": result.objectives,
            **budget,
            "evaluations": result.evaluations,
            "interrupted": interrupted,
        }
        click.echo(json.dumps(_facts(shop) | facts | ({"front": solutions} if several else solutions[0])))
    else:
        goal = " + ".join(result.objectives)
        spent = f"{'best so far after ' if interrupted else ''}{result.evaluations:,} evaluations"
        click.echo(f"{chosen.name} on {goal}, seed {run.seed}, {spent}")
        click.echo(_front(solutions) if several else _schedule(shop, solutions[0]))
    _save_csv(csv, shop, result.orders)
    if plot:
        from permeda.report import plots

        _save_plot(
            plot, plots.front(result, method=chosen.name) if several else plots.gantt(shop, result.orders[0])
        )
    if interrupted:
        raise KeyboardInterrupt


@click.command()
@click.option("--order", help="Job numbers from 1, as in 3,1,2.  [default: 1 to n]")
@shared_options
def evaluate(
    instance: str,
    index: int | None,
    rows: Any,
    machines: str | None,
    plot: Path | None,
    csv: Path | None,
    as_json: bool,
    order: str | None,
) -> None:
    """Give the three objectives of one job order on INSTANCE."""
    import numpy as np

    from permeda.problems.loading import load

    _check_outputs(instance, plot, csv)
    shop = load(instance, index, rows, machines)
    orders = np.array([range(shop.jobs) if order is None else _order(order, shop)])
    (solution,) = _solutions(shop, orders)
    click.echo(
        json.dumps(_facts(shop) | solution) if as_json else f"{_as_read(shop)}\n{_schedule(shop, solution)}"
    )
    _save_csv(csv, shop, orders)
    if plot:
        from permeda.report import plots

        _save_plot(plot, plots.gantt(shop, orders[0]))


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every setting.")
def methods(name: str | None, as_json: bool) -> None:
    """List the methods or, given a NAME, its settings and their defaults."""
    from permeda.methods import catalogue, method
    from permeda.solving import DEFAULT_METHOD

    listed = [method(name)] if name else catalogue()
    if as_json:
        entries = [{"name": each.name, "summary": each.summary, "settings": each.settings} for each in listed]
        click.echo(json.dumps(entries, default=str))
        return
    click.echo(_aligned([(each.name, each.summary) for each in listed]))
    if name:
        click.echo("".join(f"  {key}={value}\n" for key, value in listed[0].settings.items()), nl=False)
    else:
        click.echo(f"\nThe default is {DEFAULT_METHOD}. `permeda methods NAME` shows a method's settings.")


def _setting(text: str) -> tuple[str, Any]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise InputError(f"--set takes KEY=VALUE, not '{text}'.")
    try:
        return key, json.loads(
            {"True": "true", "False": "false", "None": "null"}.get(value, re.sub(r"^\.", "0.", value))
        )
    except ValueError:
        return key, value


def _order(text: str, shop: "FlowShop") -> list[int]:
    words = text.replace(",", " ").split()
    numbers = [int(word) if word.isdecimal() and len(word) < 10 else 0 for word in words]
    if sorted(numbers) != list(range(1, shop.jobs + 1)):
        missing = sorted(set(range(1, shop.jobs + 1)) - set(numbers))
        cause = f"job {missing[0]} is missing" if missing else f"it has {len(words)} entries"
        raise InputError(f"--order must hold each job number from 1 to {shop.jobs} once, but {cause}.")
    return [number - 1 for number in numbers]


def _check_outputs(instance: str, plot: Path | None, csv: Path | None) -> None:
    from permeda.problems.loading import locate

    source, _ = locate(instance)
    if plot and plot.suffix.lower() not in IMAGES:
        raise InputError(f"--plot needs a file that ends in {', '.join(IMAGES)}, not '{plot}'.")
    if plot and csv and plot.resolve() == csv.resolve():
        raise InputError("--plot and --csv name the same file.")
    for path in filter(None, (plot, csv)):
        if not path.parent.is_dir():
            raise InputError(f"Cannot write '{path}': there is no folder '{path.parent}'.")
        if path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"'{path}' is the instance itself. Give the output another name.")


def _facts(shop: "FlowShop") -> dict[str, Any]:
    return {
        "instance": shop.name,
        "jobs": shop.jobs,
        "machines": shop.machines,
        "machine_names": shop.machine_names,
        "left_out": shop.left_out,
    }


def _as_read(shop: "FlowShop") -> str:
    names = list(shop.machine_names)
    if len(names) > MOST_NAMES_SHOWN:
        names[MOST_NAMES_SHOWN // 2 : -2] = ["..."]
    size = f"{shop.name}: {shop.jobs} jobs x {shop.machines} machines ({_joined(names, ', ')})"
    return f"{size}\nLeft out: {'; '.join(shop.left_out)}" if shop.left_out else size


def _solutions(shop: "FlowShop", orders: "np.ndarray") -> list[dict[str, Any]]:
    return [
        {name: json.loads(f"{value:.15g}") for name, value in zip(shop.objectives, values, strict=True)}
        | {"order": (order + 1).tolist()}
        for order, values in zip(orders, shop.evaluate(orders), strict=True)
    ]


def _schedule(shop: "FlowShop", solution: dict[str, Any]) -> str:
    known = {name: f"  (best known {value:.15g})" for name, value in shop.best_known.items()}
    lines = [(name, f"{solution[name]}{known.get(name, '')}") for name in shop.objectives]
    lines.append(("order", _joined(solution["order"])))
    if any(name.removeprefix("J") != str(job) for job, name in enumerate(shop.job_names, 1)):
        lines.append(("job names", _joined([shop.job_names[job - 1] for job in solution["order"]], ", ")))
    return _aligned(lines)


def _front(solutions: list[dict[str, Any]]) -> str:
    return _aligned(
        [tuple(solutions[0]), *(tuple((s | {"order": _joined(s["order"])}).values()) for s in solutions)]
    )


def _joined(items: list[Any], separator: str = ",") -> str:
    return separator.join(map(str, items))


def _aligned(rows: list[tuple[Any, ...]]) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, map(str, row), widths)).rstrip() for row in rows)


def _save_csv(path: Path | None, shop: "FlowShop", orders: "np.ndarray") -> None:
    if path:
        from permeda.report.escaping import csv_text
        from permeda.report.schedule import schedule

        path.write_bytes(csv_text(schedule(shop, orders)).encode())


def _save_plot(path: Path, ax: Any) -> None:
    from permeda.report.plots.canvas import save

    save(ax, path)

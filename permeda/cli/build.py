"""The commands that make, copy and compare books."""

from pathlib import Path

import click

from permeda.build import PRESETS, BuildError

FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("chapters", nargs=-1, metavar="[CHAPTER]...")
@click.option("--preset", type=click.Choice(PRESETS), default="study", show_default=True, help="Grid sizes.")
@click.option("--seeds", metavar="SEEDS", help="Replace every grid's seeds, as in 1-10 or 7,8,9.")
@click.option(
    "--set", "assignments", multiple=True, metavar="KEY=VALUE", help="Change the study or a chapter."
)
@click.option("--out", type=FOLDER, help="Where to build.  [default: outputs/PRESET-OVERRIDES]")
@click.option(
    "--store", type=FOLDER, default="outputs/runs", envvar="PERMEDA_STORE", help="Where runs are kept."
)
@click.option("--jobs", type=click.IntRange(1, 1024), envvar="PERMEDA_JOBS", help="Cores.  [default: all]")
@click.option("--scheduler", metavar="ADDRESS", envvar="PERMEDA_SCHEDULER", help="Run on a Dask cluster.")
def build(
    chapters: tuple[str, ...],
    preset: str,
    seeds: str | None,
    assignments: tuple[str, ...],
    out: Path | None,
    store: Path,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Run the chapters, and build the site and the paper."""
    from joblib import cpu_count

    from permeda.build.book import build_book
    from permeda.build.chapters import Resources
    from permeda.build.parameters import Overrides
    from permeda.build.project import Project

    overrides = Overrides(preset, seeds, assignments)
    resources = Resources(store.resolve(), jobs or cpu_count(), scheduler)
    try:
        front_page = build_book(Project.find(), chapters, overrides, resources, out)
    except BuildError as error:
        raise click.ClickException(f"{error}\nNothing was published. Finished runs are kept.") from error
    click.echo(f"Open {front_page}")


@click.command()
@click.argument("folder", type=FOLDER, metavar="DIR")
def init(folder: Path) -> None:
    """Write an editable copy of the book. Overwrites nothing."""
    from permeda.build.project import Project

    written, kept = Project.bundled().copy_to(folder)
    click.echo(f"Wrote {written} files to {folder}" + (f", and kept {kept} already there." if kept else "."))
    click.echo("Run `permeda build --preset quick` in that folder.")


@click.command()
@click.argument("before", type=EXISTING_FOLDER, metavar="BUILD")
@click.argument("after", type=EXISTING_FOLDER, metavar="BUILD")
def compare(before: Path, after: Path) -> None:
    """Show the verdicts and table leaders that differ between two builds."""
    from permeda.build.compare import compare_builds

    click.echo(compare_builds(before, after))

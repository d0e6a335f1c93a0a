"""The command that tunes a study's field."""

import click


@click.command()
@click.argument("methods", nargs=-1, metavar="[METHOD]...")
@click.option("--trials", type=click.IntRange(1), default=80, show_default=True, help="For each objective.")
@click.option("--jobs", type=click.IntRange(1, 1024), envvar="PERMEDA_JOBS", help="Cores.  [default: all]")
def tune(methods: tuple[str, ...], trials: int, jobs: int | None) -> None:
    """Tune the project's field `tuned`, or these METHODs of it, into parameters/tuned.yml."""
    from permeda.study import Study
    from permeda.study.tuned import retune

    study = Study.find()
    study.check()
    click.echo(f"Wrote {retune(study, methods, trials, jobs or -1)}")

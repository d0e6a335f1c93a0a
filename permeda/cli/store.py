"""Commands on stores of runs."""

import click


@click.command()
@click.argument("sources", nargs=-1, required=True, type=click.Path())
@click.option("--store", type=click.Path(), help="The store to add to.  [default: outputs/runs]")
def merge(sources: tuple[str, ...], store: str | None) -> None:
    """Copy the runs of other stores into this one, and all that can be read of a damaged store."""
    from permeda.experiments.store import Store

    target = Store(store)
    for source in sources:
        click.echo(target.copy_from(Store(source)))
    click.echo(f"{target.file.parent} holds {len(target):,} runs.")

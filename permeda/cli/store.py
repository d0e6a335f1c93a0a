"""Commands on stores of runs."""

import click


@click.command()
@click.argument("sources", nargs=-1, required=True, type=click.Path())
@click.option("--store", type=click.Path(), help="The store to add to.  [default: outputs/runs]")
def merge(sources: tuple[str, ...], store: str | None) -> None:
    """Copy the runs of other stores into this one."""
    from permeda.experiments.store import Store

    target = Store(store)
    for source in sources:
        click.echo(f"Added {target.merge(source):,} runs from {source}.")
    click.echo(f"{target.file.parent} holds {len(target):,} runs.")

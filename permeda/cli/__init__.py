"""The `permeda` command. Each command imports the library only when it runs, so that `--help` is instant."""

import errno
import sqlite3
from typing import Any

import click

from permeda.cli.build import build, compare, init
from permeda.cli.solve import evaluate, methods, solve
from permeda.cli.store import merge
from permeda.cli.tune import tune
from permeda.errors import InputError

INTERRUPTED = 130


class Refusal(click.ClickException):
    exit_code = 2  # as for a bad option


class Commands(click.Group):
    """Turns the errors that a user can mend into one line and an exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Refusal(str(error)) from error
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "errno", None) == errno.EPIPE:
                raise  # click ends quietly when the reader has gone, as with `| head`
            raise click.ClickException(str(error)) from error
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=Commands, commands=[build, compare, evaluate, init, merge, methods, solve, tune])
@click.version_option(package_name="permeda")
def main() -> None:
    """Permutation EDAs on flow shops, and the book of their study."""

"""The `pbp` program. Each command is a module here with a click command named `command`, imported when it runs."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from pbp.cli.console import prepare_streams
from pbp.model.errors import PbpError

COMMANDS = ("demo", "audit", "sheets", "rules", "init", "archive", "watch", "serve")
COULD_NOT = 2
INTERRUPTED = 130


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"pbp.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def main(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Run a command. Whatever goes wrong is one line and status 2, since status 1 means mistakes were found."""
        prepare_streams()
        _collect_less()
        # The reader runs on one thread. NumPy would start one for each core, and each spins before it sleeps.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        kwargs["standalone_mode"] = False
        try:
            status: object = super().main(*args, **kwargs)
        except click.exceptions.NoArgsIsHelpError as error:
            error.show()
            sys.exit(COULD_NOT)
        except click.Abort:
            sys.exit(INTERRUPTED)
        except Exception as error:
            if os.environ.get("PBP_DEBUG"):
                raise
            click.echo(f"pbp: {_one_line(error)}", err=True)
            sys.exit(COULD_NOT)
        sys.exit(status if isinstance(status, int) else 0)


def _collect_less() -> None:
    """Nearly all that an audit makes lives to its end, so hunting for garbage meanwhile, or at exit, is lost time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _one_line(error: Exception) -> str:
    match error:
        case PbpError():
            message = str(error)
        case click.UsageError(ctx=click.Context(command_path=command)):
            message = f"{error.format_message()} See '{command} --help'."
        case click.ClickException():
            message = error.format_message()
        case OSError(strerror=str(cause)):
            message = f"{error.filename}: {cause}." if error.filename else f"{cause}."
        case _:
            message = f"Stopped by a fault in pbp ({error!r}). Please report it; PBP_DEBUG=1 shows the details."
    return "".join(letter if letter.isprintable() else "?" for letter in " ".join(message.split()))


@click.group("pbp", cls=Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="pbp")
def main() -> None:
    """Check the combat in a play-by-post Werewolf: the Apocalypse thread. Start with 'pbp demo'."""

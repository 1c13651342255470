"""`pbp init`."""

from importlib.resources import files
from pathlib import Path

import click

from pbp.cli.console import emit
from pbp.model.errors import PbpError
from pbp.settings.loader import FILE_NAME, user_settings_file


@click.command("init")
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    default=FILE_NAME,
    metavar="FILE",
    help="Where to write it. Default: ./config.toml.",
)
def command(config: Path) -> None:
    """Write a commented settings file.

    Every setting in it starts switched off. A file that is already there is never replaced.
    """
    path = config.expanduser()
    example = files("pbp").joinpath("config.example.toml").read_text(encoding="utf-8")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as stream:
            stream.write(example)
    except OSError as error:
        if path.exists():
            raise PbpError(f"{path} is already there. Edit it, or name another file with --config.") from None
        raise PbpError(f"Cannot write {path}: {error.strerror}. Name another file with --config.") from None
    emit(f"Wrote {path}. Open it in a text editor, and remove the # before each setting that you want.")
    if (users := user_settings_file()).is_file() and not users.samefile(path):
        emit(f"Where it is used, it takes the place of {users}, which the page writes to. Copy over what you need.")

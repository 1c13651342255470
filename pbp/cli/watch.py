"""`pbp watch`."""

import signal
from pathlib import Path

import click

from pbp.cli import options
from pbp.cli.console import emit
from pbp.files.toml import read_text
from pbp.model.errors import PbpError
from pbp.settings.loader import load_settings, page_file, user_settings_file
from pbp.settings.remembered import read_remembered
from pbp.settings.values import Settings

SOME_FAILED = 1


@click.command("watch")
@click.option("--once", is_flag=True, help="Make one pass and stop, as for cron.")
@click.option("--dry-run", is_flag=True, help="Print each reply. Nothing is sent, archived or written.")
@options.config
def command(once: bool, dry_run: bool, config: Path | None) -> int:
    """Follow the fights in the settings, and answer new combat posts.

    On Reddit it replies as the bot's account. For ProBoards it writes each reply to the outbox, for you to post.
    With --once it exits 0 if all went well, 1 if a thread failed, and 2 if it could not start.
    """
    from pbp.watch.watcher import open_watcher

    settings = load_settings(config)
    _warn_of_overruled_hiding(settings)
    # A service manager stops a program with SIGTERM, which should be as clean as Ctrl-C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with open_watcher(settings, emit, dry_run=dry_run, reread=lambda: load_settings(config)) as watcher:
            try:
                if once:
                    return 0 if watcher.run_pass() else SOME_FAILED
                watcher.station.events.tell("pbp", f"looking every {settings.poll_seconds:g} seconds. Ctrl-C stops it.")
                watcher.run_forever()
            except KeyboardInterrupt:
                watcher.station.events.tell("pbp", "stopped")
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0


def _warn_of_overruled_hiding(settings: Settings) -> None:
    """page.json goes before the settings file, and the page may have written to another file than this one."""
    from pbp.settings.file import read_settings

    for file in filter(None, dict.fromkeys((settings.file, user_settings_file()))):
        try:
            hidden = read_settings(file, read_text(file))["board"].hidden
        except PbpError:  # there is none, or it is broken and not in use
            continue
        if "*" not in settings.board.hidden and not set(hidden) <= set(settings.board.hidden):
            instead = settings.file if read_remembered(page_file()).hidden is None else page_file()
            click.echo(f"pbp: {file} hides characters that {instead} does not, and the second counts.", err=True)

"""`pbp watch`."""

import signal
from pathlib import Path

import click

from pbp.cli import options
from pbp.cli.console import emit
from pbp.model.errors import PbpError
from pbp.settings import Settings, load_settings, user_settings_file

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
    _warn_of_another_board(settings)
    # A service manager stops a program with SIGTERM, which should be as clean as Ctrl-C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with open_watcher(settings, emit, dry_run=dry_run, reread=lambda: load_settings(config)) as watcher:
            try:
                if once:
                    return 0 if watcher.run_pass() else SOME_FAILED
                watcher.desk.events.tell("pbp", f"looking every {settings.poll_seconds:g} seconds. Ctrl-C stops it.")
                watcher.run_forever()
            except KeyboardInterrupt:
                watcher.desk.events.tell("pbp", "stopped")
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0


def _warn_of_another_board(settings: Settings) -> None:
    """Started with no settings file, the page writes to the one in the config folder."""
    users = user_settings_file()
    try:
        hidden = load_settings(users).board.hidden
    except PbpError:  # there is none, or it is broken and not in use
        return
    if "*" not in settings.board.hidden and not set(hidden) <= set(settings.board.hidden):
        click.echo(f"pbp: {users} hides characters that {settings.file} does not. Only the second is in use.", err=True)

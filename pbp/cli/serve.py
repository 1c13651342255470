"""`pbp serve`: the moderator's page."""

import os
import sys
import threading
import webbrowser
from pathlib import Path

import click

from pbp.cli import options
from pbp.model.errors import PbpError


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port, which is remembered. Default: the last one given, else 8713. 0 takes any free port, for one run.",
)
@click.option("--no-browser", is_flag=True, help="Print the page's address without opening it.")
@click.option("--shortcut", is_flag=True, help="Put a launcher on the desktop, and stop.")
@options.config
def command(port: int | None, no_browser: bool, shortcut: bool, config: Path | None) -> None:
    """Open the moderator's page in your browser."""
    try:
        if shortcut:
            _make_shortcut(port, config)
        else:
            _serve(port, config, browse=not no_browser)
    except PbpError as error:
        if os.environ.get("PBP_LAUNCHER"):  # there is no terminal to read the error in
            from pbp.web.launcher import failure_page

            webbrowser.open(failure_page(str(error)).as_uri())
        raise


def _make_shortcut(port: int | None, config: Path | None) -> None:
    from pbp.settings.loader import load_settings
    from pbp.web.launcher import make_launcher
    from pbp.web.page_file import PageFile

    settings = load_settings(config)
    if port:
        PageFile().keep_port(port)
    click.echo(f"Made {make_launcher(settings.file)}. Double-click it to open pbp.")


def _serve(port: int | None, config: Path | None, *, browse: bool) -> None:
    from pbp.settings.edits import file_to_edit
    from pbp.settings.salvage import salvaged_settings
    from pbp.web.page_file import PageFile
    from pbp.web.server import address_of, listen, serve

    def ready(address: str) -> None:
        click.echo(f"pbp is at {address}\nTo stop it, press Ctrl-C here or Quit on the page.")
        if browse and _has_a_desktop():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()  # it can block

    path, _ = file_to_edit(config)  # one that is not there is a slip in the command, which the page cannot mend
    for fault in salvaged_settings(config).faults:
        click.echo(
            f"pbp: {path}, line {fault.line}: {fault.message}" if fault.line else f"pbp: {fault.message}", err=True
        )
    memory = PageFile()
    chosen = memory.read().port if port is None else port
    if listener := listen(chosen):
        if port:
            memory.keep_port(port)
        serve(listener, memory, config, ready)
    else:
        click.echo(f"pbp is already running at {address_of(chosen)}")
        if browse and _has_a_desktop():
            webbrowser.open(address_of(chosen))


def _has_a_desktop() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))

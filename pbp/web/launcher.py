"""A file on the desktop that starts the page."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from pbp.model.errors import PbpError
from pbp.report.environment import environment
from pbp.web.assets import STATIC


def make_launcher(config: Path | None, platform: str = sys.platform) -> Path:
    """Write a launcher that starts in the present folder, with the settings file `config`. Returns its path."""
    # -P keeps a stray file in that folder from being imported in place of a library.
    command = [sys.executable, "-P", "-m", "pbp", "serve", *(["--config", str(config.resolve())] if config else [])]
    name, write = _KINDS.get(platform, ("pbp.desktop", _desktop_entry))
    desktop = platformdirs.user_desktop_path()
    try:
        desktop.mkdir(parents=True, exist_ok=True)
        (desktop / name).write_text(write(command, Path.cwd()), encoding="utf-8", newline="")
        (desktop / name).chmod(0o755)
    except OSError as error:
        raise PbpError(f"Cannot write a launcher in {desktop}: {error.strerror}. Check that folder.") from error
    return desktop / name


def failure_page(message: str) -> Path:
    """A page that says why pbp did not start, for a launcher that shows no terminal."""
    page = platformdirs.user_cache_path("pbp", appauthor=False, ensure_exists=True) / "did-not-start.html"
    page.write_text(environment().get_template("web/did_not_start.html").render(message=message), encoding="utf-8")
    return page


def _mac_command(command: Sequence[str], folder: Path) -> str:
    return f"#!/bin/sh\ncd {shlex.quote(str(folder))}\nexec {shlex.join(command)}\n"


def _windows_script(command: Sequence[str], folder: Path) -> str:
    def quoted(word: object) -> str:
        return '"' + str(word).replace("%", "%%") + '"'

    run = " ".join(map(quoted, command))
    lines = ["@echo off", "chcp 65001 >nul", "title pbp", f"cd /d {quoted(folder)}", f"{run} || pause"]
    return "\r\n".join(lines) + "\r\n"


def _desktop_entry(command: Sequence[str], folder: Path) -> str:
    def quoted(word: str) -> str:
        escaped = "".join("\\" + letter if letter in '"`$\\' else letter for letter in word)
        return '"' + escaped.replace("%", "%%") + '"'

    entry = {
        "Type": "Application",
        "Name": "pbp",
        "Comment": "Audit a play-by-post fight",
        "Exec": "env PBP_LAUNCHER=1 " + " ".join(map(quoted, command)),
        "Path": str(folder),
        "Icon": str(STATIC / "icon.svg"),
        "Terminal": "false",
        "Categories": "Game;",
    }
    lines = [f"{key}=" + value.replace("\\", "\\\\").replace("\n", "\\n") for key, value in entry.items()]
    return "\n".join(["[Desktop Entry]", *lines, ""])


_KINDS = {"darwin": ("pbp.command", _mac_command), "win32": ("pbp.cmd", _windows_script)}

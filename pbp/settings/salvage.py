"""What the page can still use of a settings file that is broken. A command stops; the page is where it is mended."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pbp.files.toml import read_text
from pbp.files.toml_lines import statements
from pbp.model.errors import PbpError
from pbp.settings.file import WrongLineError
from pbp.settings.loader import find_settings_file, load_settings
from pbp.settings.values import Settings

_MOST_FAULTS = 20
_OF_HIDDEN = re.compile(r"(?im)^\W*hidden\b|\bhidden\W*=|nearest is hidden")


class Fault(NamedTuple):
    message: str
    line: int | None = None  # None if none of the file can be used


class Salvaged(NamedTuple):
    settings: Settings
    text: str  # of the file, with what is wrong left blank
    faults: tuple[Fault, ...]
    hides_all: bool  # since whom the file means to hide is not known


def salvaged_settings(config: Path | None) -> Salvaged:
    """The settings without each statement that is wrong."""
    file = find_settings_file(config)
    faults: list[Fault] = []
    lost = ""
    try:
        lines = read_text(file).split("\n") if file else []
        while True:
            try:
                settings = load_settings(file, text="\n".join(lines))
                _check_paths(settings, lines)
                break
            except WrongLineError as error:
                if len(faults) == _MOST_FAULTS:
                    raise
                faults.append(Fault(error.cause, error.statement.start + 1))
                start, end = error.statement.start, error.statement.end
                if error.statement.is_heading:  # or its keys would fall to the table above
                    later = (each.start for each in statements(lines) if each.is_heading and each.start > start)
                    end = next(later, len(lines))
                lost += "\n".join((error.cause, *lines[start:end], ""))
                lines[start:end] = [""] * (end - start)
    except PbpError as error:
        settings, lines, lost = load_settings(file, text=""), [], "hidden"
        faults.append(Fault(str(error)))
    hides_all = bool(_OF_HIDDEN.search(lost))
    if hides_all:
        settings = replace(settings, board=replace(settings.board, hidden=("*",)))
    return Salvaged(settings, "\n".join(lines), tuple(faults), hides_all)


def _check_paths(settings: Settings, lines: list[str]) -> None:
    named = (*(("sheets", path) for path in settings.sheets), ("templates", settings.templates))
    for key, path in named:
        if path and not os.path.exists(path):  # noqa: PTH110, since Path.exists raises for a folder that is closed
            statement = next(each for each in statements(lines) if each.keys == (key,))
            raise WrongLineError(f"{key} names {path}, which is not there.", statement)

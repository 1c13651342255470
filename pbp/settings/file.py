"""Reads a settings file. Its keys are in keys.py, and their defaults in values.py."""

import re
from pathlib import Path
from typing import Any

from pbp.files.toml import errors_in, parse_toml
from pbp.files.toml_lines import Statement, statement_blamed
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.rules.loading import RULE_SETS
from pbp.settings.keys import FileKeys, RedditKeys, checked
from pbp.settings.values import ProBoardsSettings, RedditSettings, Watched, with_house, with_rules

_PATHS = ("archive", "outbox", "templates")


class WrongLineError(PbpError):
    def __init__(self, message: str, statement: Statement, file: Path | None = None) -> None:
        super().__init__(message)
        self.statement = statement
        # For a place that names the file and the line itself. A parser may notice a line too late.
        cause = message.removeprefix(f"{file}: ").replace(f"{file} is", "This is")
        cause = cause.replace(r"Illegal character '\n'", "a quote is not closed")
        self.cause = re.sub(r" \(at (?:line \d+, column \d+|end of document)\)", "", cause)


def read_settings(path: Path, text: str) -> dict[str, Any]:
    """The arguments of Settings that the file gives."""
    try:
        return _values(path, parse_toml(text, str(path)))
    except PbpError as error:
        if blamed := statement_blamed(text.split("\n"), str(error).removeprefix(f"{path}: ")):
            raise WrongLineError(str(error), blamed, path) from None
        raise


def _values(path: Path, table: dict[str, Any]) -> dict[str, Any]:
    folder = path.absolute().parent
    with errors_in(path):
        given = checked(table)
        values = {
            "board": _board(given, folder),
            "sheets": tuple(_beside(folder, sheet) for sheet in given.get("sheets", ())),
            "proboards": ProBoardsSettings(**given.get("proboards", {})),
            "reddit": _reddit(given.get("reddit", {})),
            "skin": Skin(**given["skin"]) if "skin" in given else None,
            "watch": tuple(Watched(**watched) for watched in given.get("watch", ())),
        }
    paths = {key: _beside(folder, str(name)) for key, name in given.items() if key in _PATHS}
    return values | paths | ({"poll_seconds": given["poll_seconds"]} if "poll_seconds" in given else {})


def _beside(folder: Path, name: str) -> Path:
    return folder / Path(name.replace("\\", "/")).expanduser()


def _board(given: FileKeys, folder: Path) -> Board:
    board = Board(moderators=given.get("moderators", ()), bots=given.get("bots", ()), hidden=given.get("hidden", ()))
    if rules := given.get("rules"):
        with errors_in("rules"):
            board = with_rules(board, rules if rules.lower() in RULE_SETS else str(_beside(folder, rules)))
    return with_house(board, given.get("house", {}))


def _reddit(given: RedditKeys) -> RedditSettings:
    if ("oauth_url" in given) != ("reddit_url" in given):
        raise PbpError("reddit.oauth_url and reddit.reddit_url go together. Give both, or neither.")
    given["subreddits"] = tuple(name.strip("/").removeprefix("r/") for name in given.get("subreddits", ()))
    return RedditSettings(**given)

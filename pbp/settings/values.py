"""A board's settings, all of them optional."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pbp.files.toml import errors_in, read_toml
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.rules.loading import RULE_SETS, load_rule_set
from pbp.rules.values import as_table, nearest, one_of, wrong_value
from pbp.settings.remembered import Mend, SheetText


@dataclass(frozen=True, slots=True)
class ProBoardsSettings:
    delay_seconds: float = 5


@dataclass(frozen=True, slots=True)
class RedditSettings:
    client_id: str | None = None
    username: str | None = None
    subreddits: tuple[str, ...] = ()
    settle_seconds: float = 200
    replies_per_hour: int = 20
    oauth_url: str = "https://oauth.reddit.com"
    reddit_url: str = "https://www.reddit.com"
    client_secret: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    refresh_token: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Watched:
    url: str
    reply: Literal["always", "mistakes", "never"] = "always"


@dataclass(frozen=True, slots=True)
class Settings:
    archive: Path
    outbox: Path
    board: Board = field(default_factory=Board)
    sheets: tuple[Path, ...] = ()
    sheet_texts: tuple[SheetText, ...] = ()  # those given on the page, which count before the files'
    mends: tuple[Mend, ...] = ()
    templates: Path | None = None
    proboards: ProBoardsSettings = ProBoardsSettings()
    reddit: RedditSettings = RedditSettings()
    skin: Skin | None = None
    watch: tuple[Watched, ...] = ()
    poll_seconds: float = 300
    file: Path | None = None  # where they were read from


def with_rules(board: Board, name_or_file: str) -> Board:
    """The board under a rule set, or under a file of house rules, which go on top of its own."""
    if name_or_file.strip().lower() in RULE_SETS:
        return replace(board, rules=name_or_file.strip().lower())
    path = Path(name_or_file).expanduser()
    if not path.is_file():
        close = nearest(path.name, RULE_SETS, 0.6)
        advice = f'Did you mean "{close}"?' if close else f"Use {one_of(RULE_SETS)}, or a TOML file of house rules."
        raise PbpError(f'There is no rule set or file "{name_or_file}". {advice}')
    table = read_toml(path)
    with errors_in(path):
        rules = table.pop("rules", board.rules)
        if rules is not None and str(rules).lower() not in RULE_SETS:
            raise wrong_value("rules", one_of(RULE_SETS), rules)
        # A file of nothing but house rules may leave out the [house] heading.
        house = as_table(table.pop("house", {}), "house")
        return with_house(replace(board, rules=rules and rules.lower()), _merged(table, house))


def with_house(board: Board, house: Mapping[str, Any]) -> Board:
    """The board with more house rules, which are checked now so that the error can name their file."""
    board = replace(board, house=_merged(board.house, house))
    if board.house:
        load_rule_set(board.rules or RULE_SETS[0], board.house)
    return board


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = _merged(merged[key], value) if both_tables else value
    return merged

"""What every route works with: the settings file, the choices made on the page, and the archive."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from flask import abort, current_app, request

from pbp.archive.record import StoredFight
from pbp.archive.store import Archive
from pbp.demo import demo_fight
from pbp.files.toml_edits import KeyChanges
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import account_name
from pbp.rules.loading import load_rule_set
from pbp.rules.ruleset import RuleSet
from pbp.settings.edits import change_settings
from pbp.settings.salvage import Salvaged, salvaged_settings
from pbp.settings.values import Settings
from pbp.sources import load_cast
from pbp.web.fetches import Fetches
from pbp.web.page_file import PageFile

DEMO = "demo"


@dataclass(frozen=True, slots=True)
class Desk:
    memory: PageFile
    port: int
    config: Path | None
    scratch: Path  # a folder that lasts for this run, for the demo's archive
    stop: Callable[[], None]
    fetches: Fetches = field(default_factory=Fetches)

    def salvaged(self) -> Salvaged:
        """Read each time, so that a change to the file needs no restart."""
        return salvaged_settings(self.config)

    def settings(self) -> Settings:
        return self.salvaged().settings

    def board(self) -> Board:
        return self.settings().board

    def change(self, changes: KeyChanges) -> None:
        """Save keys of the settings file. Any of them that page.json held is the file's from now on."""
        with self.memory.changing() as remembered:
            change_settings(self.config, changes)
            for key in ("rules", "moderators", "hidden"):
                if (key,) in changes:
                    setattr(remembered, key, None)

    def name_moderator(self, account: str) -> None:
        """For the whole board. A stored fight keeps the moderators that it has."""
        moderators = self.board().moderators
        if account_name(account) not in map(account_name, moderators):
            self.change({("moderators",): [*moderators, account]})

    def needs_welcome(self) -> bool:
        return not (self.board().moderators or self.memory.read().welcomed)

    def hidden(self, key: str | None) -> tuple[str, ...]:
        """Whom the board hides today, even in a fight that was stored before. The demo is not the board's."""
        return () if key == DEMO else self.board().hidden

    def rule_set(self) -> RuleSet:
        """Either will do for its words and its tables, where the board has chosen none."""
        board = self.board()
        return load_rule_set(board.rules or "diceless", board.house)

    def sheets(self, *, as_read: bool = False) -> tuple[Sheet, ...]:
        settings = replace(self.settings(), mends=()) if as_read else self.settings()
        try:
            return load_cast(settings, settings.board)
        except PbpError:  # the files hold no sheet, which Your board says
            return load_cast(replace(settings, sheets=()), settings.board)

    def archive_path(self, key: str | None) -> Path:
        """Of the archive that holds the fight `key`. The demo has its own, so that it leaves nothing behind."""
        return self.scratch / "demo.db" if key == DEMO else self.settings().archive

    def archive(self, key: str | None = None, *, read_only: bool = False) -> Archive:
        return Archive(self.archive_path(key), read_only=read_only)

    def restart_demo(self) -> None:
        thread, sheets, board = demo_fight()
        with self.archive(DEMO) as archive:
            archive.add(replace(thread, key=DEMO), sheets, board)
            archive.set_rulings(DEMO, (), board=board)

    def record(self, key: str) -> StoredFight:
        with self.archive(key, read_only=True) as archive:
            record = archive.find(key)
        if record is None and key == DEMO:
            self.restart_demo()
            return self.record(DEMO)
        return record or abort(404, "That fight is not in the archive. It may have been removed.")


def desk() -> Desk:
    found: Desk = current_app.extensions["pbp"]
    return found


def fight_asked_for() -> StoredFight:
    return desk().record(request.args.get("key", ""))

"""What every route works with: the settings file, the choices made on the page, and the archive."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from flask import abort, current_app

from pbp.archive.record import Record
from pbp.archive.store import Archive
from pbp.demo import demo_fight
from pbp.model.board import Board, Vocabulary
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread, account_name
from pbp.rules.loading import load_rule_set
from pbp.settings import Settings, load_settings
from pbp.sheet_files import load_sheets
from pbp.sources import load_cast
from pbp.toml_editing import Changes
from pbp.web.memory import Memory
from pbp.web.settings_writing import change_settings

DEMO = "demo"


@dataclass(frozen=True, slots=True)
class Desk:
    memory: Memory
    port: int
    config: Path | None
    scratch: Path  # a folder that lasts for this run, for the demo's archive
    stop: Callable[[], None]

    def settings(self) -> Settings:
        """Read each time, so that a change to the file needs no restart."""
        return load_settings(self.config)

    def board(self) -> Board:
        return self.settings().board

    def change(self, changes: Changes) -> None:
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

    def hidden(self, key: str | None) -> tuple[str, ...]:
        """Whom the board hides today, even in a fight that was stored before. The demo is not the board's."""
        return () if key == DEMO else self.board().hidden

    def vocabulary(self) -> Vocabulary:
        board = self.board()
        return load_rule_set(board.rules or "diceless", board.house).vocabulary

    def filed_sheets(self) -> tuple[Sheet, ...]:
        """Those that the settings file names."""
        return load_sheets(self.settings().sheets, self.vocabulary())

    def sheets(self) -> tuple[Sheet, ...]:
        settings = self.settings()
        return load_cast(settings, settings.board)

    def archive(self, key: str | None = None, *, read_only: bool = False) -> Archive:
        """The archive that holds the fight `key`. The demo has its own, so that it leaves nothing behind."""
        return Archive(self.scratch / "demo.db" if key == DEMO else self.settings().archive, read_only=read_only)

    def keep(self, thread: Thread, *, live: bool = False) -> str:
        """Archive a copy of a thread, joined to any seen before. Returns the fight's key."""
        with self.archive() as archive:
            return archive.add(thread, self.sheets(), self.board(), live=live).fight.key

    def restart_demo(self) -> None:
        thread, sheets, board = demo_fight()
        with self.archive(DEMO) as archive:
            archive.add(replace(thread, key=DEMO), sheets, board)
            archive.set_rulings(DEMO, ())

    def record(self, key: str) -> Record:
        with self.archive(key, read_only=True) as archive:
            record = archive.find(key)
        if record is None and key == DEMO:
            self.restart_demo()
            return self.record(DEMO)
        return record or abort(404, "That fight is not in the archive. It may have been removed.")


def desk() -> Desk:
    found: Desk = current_app.extensions["pbp"]
    return found

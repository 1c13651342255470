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
from pbp.model.thread import Thread
from pbp.rules.loading import load_rule_set
from pbp.settings import Settings, load_settings
from pbp.sheet_files import latest
from pbp.sources import load_cast
from pbp.web.memory import Memory
from pbp.web.sheet_texts import read_sheets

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
        """The settings file's board, with what was chosen on the page in place of its own values."""
        board, chosen = self.settings().board, self.memory.read()
        if chosen.rules is not None:
            board = replace(board, rules=None if chosen.rules == "detect" else chosen.rules)
        if chosen.moderators is not None:
            board = replace(board, moderators=tuple(chosen.moderators))
        if chosen.hidden is not None:
            board = replace(board, hidden=tuple(chosen.hidden))
        return board

    def hidden(self, key: str | None) -> tuple[str, ...]:
        """Whom the board hides today, even in a fight that was stored before. The demo is not the board's."""
        return () if key == DEMO else self.board().hidden

    def vocabulary(self) -> Vocabulary:
        board = self.board()
        return load_rule_set(board.rules or "diceless", board.house).vocabulary

    def filed_sheets(self) -> tuple[Sheet, ...]:
        """Those that the settings file names."""
        return load_cast(self.settings(), self.board())

    def sheets(self) -> tuple[Sheet, ...]:
        """One for each character. A sheet set on the page comes before one in a file."""
        vocabulary = self.vocabulary()
        own = [sheet for kept in self.memory.read().sheets for sheet in read_sheets(kept, vocabulary).sheets]
        return latest([*self.filed_sheets(), *own])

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

"""The watcher's pass after an early edit, in a thread that has had a reply every third post.

Run it with `python -m benchmarks.watching`. Fetching is left out: it is one request a page, whatever has changed.
"""

import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.threads import save
from parsers.reading.thread import BOOKMARKS
from pbp.model.board import Board
from pbp.model.thread import Thread
from pbp.replies.ledger import open_ledger
from pbp.settings.values import Settings
from pbp.sources import load_thread
from pbp.watch.courier import Courier
from pbp.watch.fight import take_in
from pbp.watch.responder import Responder
from pbp.watch.station import Events, Station
from tests.generator.cast import STORYTELLER

SHORT, LONG = 30, 150
REPLY_EVERY = 3
REPEATS = 3


def pass_seconds(posts: int) -> float:
    """The best processor time, each from the same archive, record of replies and outbox."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = save(Path(scratch), "diceless", posts)
        state, board = folder / "state", Board("diceless", moderators=(STORYTELLER,))
        settings = Settings(state / "fights.db", state / "outbox", board, (folder / "sheets.txt",))
        thread = load_thread([folder / "pages"], settings)
        _pass(settings, thread, answer_every=REPLY_EVERY)
        shutil.copytree(state, folder / "before")
        first, second, *rest = thread.posts
        edited = replace(thread, posts=(first, replace(second, text=f"Rain.\n{second.text}", edited=True), *rest))
        times = []
        for _ in range(REPEATS):
            shutil.copytree(folder / "before", state, dirs_exist_ok=True)
            BOOKMARKS.forget()
            began = time.process_time()
            _pass(settings, edited)
            times.append(time.process_time() - began)
        return min(times)


def _pass(settings: Settings, thread: Thread, answer_every: int = 0) -> None:
    with open_ledger(settings.archive) as ledger:
        station = Station(
            settings, ledger, Events(lambda line: None, time.time, ()), time.time, time.sleep, dry_run=False
        )
        responder = Responder(take_in(station, "thread", thread, keep=True), Courier(station))
        responder.adopt_outbox()
        responder.revise()
        for post in thread.posts[answer_every - 1 :: answer_every] if answer_every else ():
            responder.answer(post)
        responder.due("always", len(thread.posts))


if __name__ == "__main__":
    for size in (SHORT, LONG):
        print(f"{size} posts: {pass_seconds(size):.2f} s", flush=True)

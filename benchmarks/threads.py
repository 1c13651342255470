"""Whole audits of generated ProBoards threads, each in a new process so that no cache is warm."""

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

from parsers.forums.documents import parse_thread
from pbp.auditor import audit_thread
from pbp.model.answer import Answer
from pbp.model.board import Board
from pbp.model.thread import Thread
from pbp.sheets.files import sheets_from
from tests.generator.cast import STORYTELLER
from tests.generator.playing import campaign
from tests.generator.sources import proboards

SEED = 1
STORY = 6  # sentences in an average post: about 90 words
REPEATS = 3
COLD_REPEATS = 15


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def whole_audits(rules: str, small: int, large: int) -> tuple[Cost, ...]:
    """The best costs of auditing both threads, and of BeautifulSoup loading the larger."""
    with tempfile.TemporaryDirectory() as scratch:
        short, long = (save(Path(scratch, str(posts)), rules, posts) for posts in (small, large))
        jobs = (("audit", short, small), ("audit", long, large), ("soup", long, large))
        # Turn about, so that a busy machine slows all alike.
        runs = [[_cost(job, folder, posts, rules) for job, folder, posts in jobs] for _ in range(REPEATS)]
    return tuple(min(column) for column in zip(*runs, strict=True))


def cold_start(posts: int) -> tuple[float, float]:
    """The best seconds on the clock for `pbp audit`, and for Python importing the usual libraries."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = save(Path(scratch), "rolled", posts)
        audit = ["-m", "pbp", "audit", "pages", "--sheets", "sheets.txt", "--moderator", STORYTELLER]
        commands = (audit, ["-c", "import bs4, jinja2, requests"])
        runs = [[_clock(command, folder) for command in commands] for _ in range(COLD_REPEATS)]
    ours, theirs = (min(column) for column in zip(*runs, strict=True))
    return ours, theirs


def second_audits(posts: int) -> tuple[float, float, float]:
    """Processor seconds for an audit, for the same with an answer, and for the same with a draft after it."""
    fight = campaign(SEED, "diceless", posts, story=STORY)
    thread, sheets = parse_thread(proboards(fight.posts)), sheets_from("sheets.txt", fight.sheets.encode())
    draft = replace(thread.posts[-1], number=posts + 1, text="((Dodge: 6 dice, 3 successes))")
    board = Board("diceless", moderators=(STORYTELLER,))

    def seconds(thread: Thread, *rulings: Answer) -> float:
        began = process_time()
        audit_thread(thread, sheets, board, rulings=rulings)
        return process_time() - began

    return seconds(thread), seconds(thread, Answer("right", "9", "", 2)), seconds(Thread((*thread.posts, draft)))


def save(folder: Path, rules: str, posts: int) -> Path:
    fight = campaign(SEED, rules, posts, story=STORY)
    (folder / "pages").mkdir(parents=True)
    for name, content in proboards(fight.posts):
        (folder / "pages" / name).write_bytes(content)
    (folder / "sheets.txt").write_text(fight.sheets, encoding="utf-8")
    (folder / "config.toml").write_text('archive = "none.db"\n')  # so that the user's own settings play no part
    return folder


def _cost(job: str, folder: Path, posts: int, rules: str) -> Cost:
    command = [sys.executable, Path(__file__).with_name("one_job.py"), job, str(posts), rules, STORYTELLER]
    return Cost(*map(float, subprocess.check_output(command, cwd=folder).split()))


def _clock(arguments: list[str], folder: Path) -> float:
    # An installed package is compiled, so both sides keep their bytecode even where the environment forbids it.
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    began = perf_counter()
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=settings, capture_output=True, check=False)
    seconds = perf_counter() - began
    if done.stderr or done.returncode > 1:  # 1 is an audit that found a mistake
        raise RuntimeError(done.stderr.decode())
    return seconds

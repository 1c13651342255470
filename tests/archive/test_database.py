"""A write is all or nothing, and a file that is not ours to change is not changed."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pbp.archive import database, schema
from pbp.archive.history import audit_with_history
from pbp.archive.store import Archive
from pbp.model.errors import PbpError
from tests.archive.fights import BOARD, LONG, SHEETS, forum

PRELUDE = "import os, sys\nfrom pbp.archive.store import Archive\nfrom tests.archive.fights import *\n"


def process(script, *arguments):
    command = [sys.executable, "-c", PRELUDE + script, *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes)


def assert_sound(archive):
    assert archive.connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_process_killed_in_mid_write_leaves_the_archive_as_it_was(archive, path):
    before, size = archive.add(forum(), SHEETS, BOARD).audit, path.stat().st_size
    script = """
from pbp.archive import careers
careers.record_parts = lambda *_: (print("writing", flush=True), input())  # the last step of a write
with Archive(sys.argv[1]) as archive:
    archive.connection.execute("PRAGMA cache_size = 1")  # so that the half-written pages reach the file
    archive.add(forum(LONG))
"""
    with process(script, path) as writer:
        assert writer.stdout.readline() == "writing\n"
        writer.kill()
    assert path.stat().st_size > size
    with Archive(path, read_only=True) as after:
        assert (after.audit(1), after.search("verse")) == (before, [])
        assert_sound(after)
    assert archive.add(forum(LONG)).posts.new == 30


def test_two_writers_at_once_lose_nothing(path):
    script = """
print("ready", flush=True), input()
page = int(sys.argv[2])
with Archive(sys.argv[1]) as archive:
    for id in range(1, 9):
        archive.add(forum(pages={page, 3}, id=id), SHEETS, BOARD)
"""
    writers = [process(script, path, page) for page in (1, 2)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    assert [(writer.communicate(timeout=60), writer.returncode)[1] for writer in writers] == [0, 0]
    with Archive(path) as archive:
        assert [(fight.posts, fight.complete) for fight in archive.fights()] == [(6, True)] * 8
        assert_sound(archive)


def test_a_writer_that_never_finishes_is_reported(archive, path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.01)
    with archive.transaction(), Archive(path) as other, pytest.raises(PbpError, match="Another program is writing"):
        other.add(forum())


def test_a_full_disk_is_one_line_and_loses_nothing(archive, path):
    archive.add(forum(), SHEETS, BOARD)
    before = path.read_bytes()
    archive.connection.execute("PRAGMA max_page_count = 1")  # no page more than it has
    with pytest.raises(PbpError, match="disk is full"):
        archive.add(forum(LONG))
    assert path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_write_that_the_system_refuses_half_way_loses_nothing(archive, path):
    before = archive.add(forum(), SHEETS, BOARD).audit
    script = """
import resource
from pbp.model.errors import PbpError
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[1]) + 20_000,) * 2)
try:
    Archive(sys.argv[1]).add(forum(LONG))
except PbpError as error:
    print(error)
"""
    assert "disk is full" in process(script, path).communicate(timeout=60)[0]
    assert archive.audit(1) == before
    assert_sound(archive)


def another_database(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE recipes (name)")


def newer_archive(path):
    with Archive(path) as archive:
        archive.connection.execute(f"PRAGMA user_version = {len(schema.STEPS) + 1}")


@pytest.mark.parametrize(
    ("make", "refusal"),
    [
        (lambda path: path.write_text("My campaign notes.\n" * 50), "not a pbp archive"),
        (lambda path: path.write_text("x"), "not a pbp archive"),  # SQLite takes one byte for an empty database
        (another_database, "not a pbp archive"),
        (newer_archive, "newer pbp"),
    ],
)
def test_a_file_that_is_not_this_releases_archive_is_refused_untouched(tmp_path, make, refusal):
    make(path := tmp_path / "file")
    before = path.read_bytes()
    with pytest.raises(PbpError, match=refusal):
        Archive(path)
    with pytest.raises(PbpError, match=refusal):
        audit_with_history(path, forum(), SHEETS, BOARD)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_folder_or_a_damaged_file_is_one_line(archive, path):
    with pytest.raises(PbpError, match="Cannot use the archive"):
        Archive(path.parent)
    archive.add(forum())
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(PbpError, match="damaged"), Archive(path) as damaged:
        damaged.fights()


def test_reading_an_archive_that_is_not_there_makes_none(path):
    with Archive(path, read_only=True) as archive:
        assert archive.fights() == archive.search("ferry") == []
    assert not path.parent.exists()

import sqlite3
from contextlib import closing

import pytest

from pbp.model.errors import PbpError
from pbp.replies.ledger import Part, WatcherReply, ledger_path, open_ledger

ANSWER = WatcherReply("t1_a", "thread", "The Quarry", "a", 5.0, None, False, 9.0)
PART = Part("t1_a", 0, "sending", "digest", "t1_a", sent=9.0, text="Combat audit:")


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "new folder" / "fights.db"


def change(archive, statement):
    archive.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(ledger_path(archive))) as db:
        db.execute(statement)


def assert_refused_untouched(archive, words):
    before = ledger_path(archive).read_bytes()
    with pytest.raises(PbpError, match=words), open_ledger(archive):
        pass
    assert ledger_path(archive).read_bytes() == before


def test_an_intent_outlives_its_watcher(archive):
    with open_ledger(archive) as ledger:
        ledger.record(ANSWER, PART)
    with open_ledger(archive) as ledger:
        assert ledger.unconfirmed() == [(ANSWER, PART)]


def test_a_dry_run_reads_beside_a_watcher_and_writes_nothing(archive):
    with open_ledger(archive) as ledger:
        ledger.record(ANSWER, PART)
        with open_ledger(archive, dry_run=True) as copy:
            assert copy.answer("t1_a") == ANSWER
            copy.retract(PART)
        assert ledger.answer("t1_a") == ANSWER


def test_a_newer_record_is_refused(archive):
    with open_ledger(archive):
        pass
    change(archive, "PRAGMA user_version = 99")
    assert_refused_untouched(archive, "newer pbp")


def test_another_program_s_database_is_refused(archive):
    change(archive, "CREATE TABLE recipes (name)")
    assert_refused_untouched(archive, "not pbp's record")


def test_a_damaged_record_is_refused(archive):
    archive.parent.mkdir()
    ledger_path(archive).write_text("not a database, and long enough to show it" * 9)
    assert_refused_untouched(archive, "move it away")

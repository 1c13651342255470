"""Pasted posts have no links, so a stored ruling names its post by number."""

from pbp.archive.history import audit_with_history
from pbp.archive.store import Archive
from pbp.model.answer import Answer
from pbp.model.board import Ruling
from tests.archive.fights import BOARD, POSTS, SHEETS, pasted

WITH_PROLOGUE = (("ferryman", "Dusk, and the last crossing."), *POSTS)


def voided(audit):
    return [audited.post.text for audited in audit.posts if audited.voided]


def void_the_claw(archive):
    archive.add(pasted(), SHEETS, BOARD)
    assert voided(archive.set_rulings(1, [Ruling("void", "2")])) == [POSTS[1][1]]


def test_a_ruling_follows_its_post_when_an_earlier_post_is_added(archive):
    void_the_claw(archive)
    assert voided(archive.add(pasted(WITH_PROLOGUE)).audit) == [POSTS[1][1]]
    assert archive.record(1).rulings == (Ruling("void", "3"),)
    assert archive.add(pasted(WITH_PROLOGUE)).status == "unchanged"


def test_a_ruling_follows_its_post_in_a_copy_that_is_only_audited(archive, path):
    void_the_claw(archive)
    for posts, expected in ((WITH_PROLOGUE, [POSTS[1][1]]), (POSTS[1:], [POSTS[1][1]]), (POSTS[2:], [])):
        assert voided(audit_with_history(path, pasted(posts), SHEETS, BOARD)) == expected


def test_the_rulings_of_an_export_and_of_the_archive_both_follow_their_posts(archive, tmp_path):
    void_the_claw(archive)
    with Archive(tmp_path / "other.db") as other:
        other.add(pasted(WITH_PROLOGUE), SHEETS, BOARD)
        other.set_rulings(1, [Ruling("void", "6")])
        ours, theirs = archive.record(1), other.record(1)
        for joined in (archive.restore(theirs), other.restore(ours)):
            assert voided(joined.audit) == [POSTS[1][1], POSTS[4][1]]


def test_a_stored_answer_follows_its_post(archive):
    archive.add(pasted(), SHEETS, BOARD)
    talk = Answer.parse(f"Ruling: post 2 line {len(POSTS[1][1].splitlines())} is only talk")
    before, after = archive.record(1).audit.posts[1].actions, archive.set_rulings(1, [talk]).posts[1].actions
    assert len(after) < len(before)
    assert archive.add(pasted(WITH_PROLOGUE)).audit.posts[2].actions == after
    assert [answer.post for answer in archive.record(1).rulings] == ["3"]

import subprocess
import sys
from pathlib import Path

import pytest

from pbp.archive.history import audit_with_history
from pbp.auditor import audit_thread
from tests.archive.fights import BOARD, CLAW, POSTS, SHEETS, edit_notices, edited, forum, pasted, reddit, slips

MENDED = edited(POSTS, 5, "= 5 successes", "= 4 successes")


@pytest.fixture(params=["add", "audit"])
def compare(request, archive, path):
    """Archives one copy, and gives the audit of a second: by adding it, or by a plain audit."""

    def compare(first, second):
        archive.add(first, SHEETS, BOARD)
        if request.param == "add":
            return archive.add(second, SHEETS, BOARD).audit
        before = path.read_bytes()
        audit = audit_with_history(path, second, SHEETS, BOARD)
        assert path.read_bytes() == before
        return audit

    return compare


@pytest.mark.parametrize("source", [pasted, forum, reddit])
def test_changed_figures_are_shown_before_and_after(compare, source):
    audit = compare(source(), source(MENDED))
    [(number, message)] = edit_notices(audit)
    assert number == 5
    assert message.index("= 5 successes") < message.index("After") < message.index("= 4 successes")
    assert slips(audit) == []


def test_a_change_at_the_end_of_a_long_line_is_shown(compare):
    padding = "She does not let up. " * 30
    [(_, message)] = edit_notices(compare(*(forum(edited(p, 5, "Bite", f"{padding}Bite")) for p in (POSTS, MENDED))))
    assert "= 5 successes" in message
    assert "= 4 successes" in message


def test_before_and_after_takes_the_place_of_the_edit_mark(compare):
    [(_, message)] = edit_notices(compare(forum(), forum(MENDED, marked={5})))
    assert "Before" in message


def test_an_edit_to_the_story_is_no_notice(compare):
    assert edit_notices(compare(forum(), forum(edited(POSTS, 2, "the capstan", "two capstans")))) == []


@pytest.mark.parametrize("copy", [forum(without={2}), forum(without={2}, pages={1}), pasted(POSTS[:1] + POSTS[2:])])
def test_a_post_gone_from_where_it_should_be_is_a_notice(compare, copy):
    [(number, message)] = edit_notices(compare(forum() if copy.site == "proboards" else pasted(), copy))
    assert number == 2
    assert CLAW in message


def test_a_post_on_a_page_that_was_not_saved_has_not_gone(compare):
    assert edit_notices(compare(forum(), forum(pages={1, 3}))) == []


def test_an_old_copy_gets_one_notice_for_all_that_it_lacks(compare):
    assert len(edit_notices(compare(forum(), forum(POSTS[:2])))) == 1


def test_an_old_copy_costs_nothing_and_the_notice_goes_with_the_next_whole_one(archive):
    whole = archive.add(forum(), SHEETS, BOARD).audit
    assert archive.add(forum(POSTS[:2])).audit.standings == whole.standings
    again = archive.add(forum()).audit
    assert (again.findings, again.standings, again.thread.complete) == (whole.findings, whole.standings, True)


def test_a_post_deleted_and_written_again_is_kept_and_counts_once(archive):
    again = (*POSTS[:5], MENDED[4])
    archive.add(forum(again[:5]), SHEETS, BOARD)
    audit = archive.add(forum(again, without={5})).audit
    assert slips(audit) == []
    assert (audit.posts[4].voided, audit.posts[4].post.text) == (True, POSTS[4][1])


def test_every_version_is_kept(archive):
    for posts in (POSTS, MENDED, edited(MENDED, 5, "let up", "relent")):
        archive.add(forum(posts))
    versions = archive.record(1).entries[4].versions
    assert [("= 5" in v.text, "relent" in v.text) for v in versions] == [(True, False), (False, False), (False, True)]


def test_a_copy_saved_before_an_edit_does_not_undo_it(archive):
    archive.add(forum(MENDED, marked={5}), SHEETS, BOARD)
    audit = archive.add(forum()).audit
    assert slips(audit) == []
    assert len(archive.record(1).entries[4].versions) == 2
    assert archive.add(forum()).status == "unchanged"


def test_a_thread_that_the_archive_does_not_know_is_just_audited(archive, path):
    archive.add(forum(id=8))
    assert audit_with_history(path, forum(), SHEETS, BOARD, since=3) == audit_thread(forum(), SHEETS, BOARD, since=3)


def test_with_no_archive_none_is_made_and_sqlite_is_not_loaded(tmp_path):
    script = f"""
import sys, pathlib
from pbp.archive.history import audit_with_history
from tests.archive.fights import BOARD, forum
assert audit_with_history(pathlib.Path({str(tmp_path / "none.db")!r}), forum(), (), BOARD).posts
assert "sqlite3" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
    assert not list(tmp_path.iterdir())


def test_a_ruling_posted_by_hand_follows_its_words_through_an_edit(archive):
    mended = "Bite at Tansy: Dex 4 + Brawl 4 = 8/2 = 4 successes"
    posts = (*POSTS, ("ferryman", f"Ruling: post 5 line 2 reads: {mended}"))
    archive.add(pasted(posts), SHEETS, BOARD)
    audit = archive.add(pasted(edited(posts, 5, "She does not", "Rain sets in.\nShe does not"))).audit
    assert audit.posts[4].post.text == f"Rain sets in.\nShe does not let up.\n{mended}"

from dataclasses import replace

import pytest

from pbp.archive.database import Database
from pbp.archive.history import audit_with_history
from pbp.archive.store import Archive
from pbp.model.board import Ruling
from pbp.model.thread import REPLY_CLOSES, REPLY_OPENS
from tests.archive.fights import BOARD, POSTS, SHEETS, edit_notices, edited, forum, on_disk, pasted, reddit

# Post 2 has a word that no other post has, and is quoted by a player and by pbp's own reply.
ECHOED = (
    *POSTS,
    ("pikestaff", "> vaults the capstan, trailing quillwort\nShow-off."),
    ("auditbot", f'{REPLY_OPENS} The Ferry\n"trailing quillwort"\n{REPLY_CLOSES}'),
)


def with_post(posts, number, who, text):
    return (*posts[: number - 1], (who, text), *posts[number:])


def holds(archive, path, word):
    """Whether a search finds the word, and whether the file has its ending: the index shares beginnings."""
    return bool(archive.search(word)), word[2:].encode() in on_disk(path)


DELETIONS = {
    "deleted": reddit(with_post(ECHOED, 2, "[deleted]", "[deleted]")),
    "removed": reddit(with_post(ECHOED, 2, "[deleted]", "[removed]")),
    "vanished": reddit(ECHOED, without={2}),
}


@pytest.mark.parametrize("copy", DELETIONS.values(), ids=DELETIONS)
def test_what_reddit_deleted_is_erased_everywhere(archive, path, copy):
    archive.add(reddit(edited(ECHOED, 2, "8/2 = 4", "8/2 = 4 bladderwrack")), SHEETS, BOARD)
    archive.add(reddit(ECHOED))
    archive.set_rulings(1, [Ruling("retype", reddit().posts[1].url, 1, "trailing quillwort")])
    assert holds(archive, path, "quillwort") == holds(archive, path, "bladderwrack") == (True, True)
    assert archive.add(copy).posts.erased == 1
    assert holds(archive, path, "quillwort") == holds(archive, path, "bladderwrack") == (False, False)
    assert holds(archive, path, "gunwale") == (True, True)
    assert archive.audit(1).thread.posts[6].text == "Show-off."


@pytest.mark.parametrize("copy", DELETIONS.values(), ids=DELETIONS)
def test_an_audit_does_not_show_what_reddit_deleted(archive, path, copy):
    archive.add(reddit(ECHOED), SHEETS, BOARD)
    assert not any("Dex 4" in message for _, message in edit_notices(audit_with_history(path, copy, SHEETS, BOARD)))


def test_neither_an_old_copy_nor_an_old_export_restores_it(archive, path):
    archive.add(reddit(ECHOED), SHEETS, BOARD)
    export = archive.record(1)
    archive.add(DELETIONS["deleted"])
    archive.add(reddit(ECHOED))
    archive.restore(export)
    assert holds(archive, path, "quillwort") == (False, False)


def test_a_comment_that_reddit_shows_again_comes_back(archive):
    archive.add(DELETIONS["removed"], live=True)
    assert "quillwort" in archive.add(reddit(ECHOED), live=True).audit.thread.posts[1].text


def test_a_deletion_reaches_every_fight_that_holds_the_comment(archive, path):
    archive.add(reddit(scene="c2"))
    archive.add(reddit(without={2}))  # never saw the comment, so knows of no deletion
    assert holds(archive, path, "quillwort") == (True, True)
    archive.add(DELETIONS["deleted"])
    assert archive.audit(1).thread.posts[0].deleted


@pytest.mark.parametrize(
    ("copy", "live", "kept"),
    [
        (reddit(POSTS[:4]), False, True),  # saved earlier
        (reddit(without={5, 6}), False, False),  # Reddit's count says that it is not
        (reddit(POSTS[:4]), True, False),
        (reddit(without={2, 3, 4, 5}), False, True),  # the last comment's own page
        (replace(reddit(without={5}), missing=("1 comment behind 'load more' links",)), True, True),
    ],
)
def test_only_a_copy_that_proves_a_deletion_erases(archive, copy, live, kept):
    archive.add(reddit())
    archive.add(copy, live=live)
    assert bool(archive.search("let up")) == kept


def test_a_deleted_reddit_account_loses_its_name_and_keeps_its_words(archive, path):
    posts = (*POSTS, ("ferryman", "Your move, u/heronwing."))
    archive.add(reddit(posts), SHEETS, BOARD)
    archive.add(reddit([("[deleted]" if who == "heronwing" else who, text) for who, text in posts]), SHEETS, BOARD)
    archive.add(reddit(posts))
    assert b"heronwing" not in on_disk(path)
    assert not archive.search(account="heronwing")
    assert archive.search("quillwort")


def test_forgetting_a_fight_leaves_no_trace_and_spares_the_others(archive, path):
    archive.add(forum(edited(POSTS, 2, "quillwort", "sedge"), id=8))
    archive.add(forum(title="Bladderwrack"), SHEETS, BOARD)
    archive.forget("Bladderwrack")
    assert holds(archive, path, "quillwort") == holds(archive, path, "bladderwrack") == (False, False)
    assert [found.fight.id for found in archive.search("sedge")] == [1]
    assert archive.add(forum()).fight.id == 3  # a number is never used twice


@pytest.mark.parametrize("source", [pasted, forum, reddit])
def test_forgetting_an_account_erases_its_posts_its_sheet_and_its_name(archive, path, source):
    posts = (*POSTS, ("ferryman", "Your move, @heronwing."))
    archive.add(source(posts), SHEETS, replace(BOARD, moderators=("ferryman", "heronwing")))
    assert [change.posts.erased for change in archive.forget_account("u/HeronWing")] == [2]
    archive.add(source(posts), live=True)
    assert holds(archive, path, "quillwort") == holds(archive, path, "heronwing") == (False, False)
    record = archive.record(1)
    assert [entry.post.deleted for entry in record.entries] == [False, True, False, False, True, False, False]
    assert [sheet.name for sheet in record.sheets] == ["Tansy"]


def test_forgetting_an_account_that_is_not_there_changes_nothing(archive, path):
    archive.add(forum(), SHEETS, BOARD)
    before = path.read_bytes()
    assert archive.forget_account("heron") == []
    assert path.read_bytes() == before


def test_a_purge_that_was_cut_short_is_finished_by_the_next_write(archive, path, monkeypatch):
    archive.add(forum(), SHEETS, BOARD)
    with monkeypatch.context() as patch:
        patch.setattr(Database, "_purge", lambda self: None)
        archive.forget(1)
    assert holds(archive, path, "quillwort") == (False, True)
    with Archive(path) as later:
        later.add(pasted(POSTS[:1]))
    assert holds(archive, path, "quillwort") == (False, False)


def test_forgetting_a_login_spares_another_account_with_that_display_name(archive):
    thread = forum(POSTS[:2])
    posts = (
        replace(post, author="Heron", login=login) for post, login in zip(thread.posts, ("heron", "mimic"), strict=True)
    )
    archive.add(replace(thread, posts=tuple(posts)))
    archive.forget_account("heron")
    assert [(post.deleted, post.login) for post in archive.record(1).thread.posts] == [(True, None), (False, "mimic")]


def test_a_former_ruling_keeps_nothing_that_was_erased(archive, path):
    archive.add(reddit(), SHEETS, BOARD)
    archive.add(reddit(), SHEETS, replace(BOARD, house={"carry_over": "none"}), afresh=True)
    assert len(archive.formers(1)) == 1
    archive.add(reddit(without={2}), live=True)
    assert (archive.formers(1), b"quillwort" in on_disk(path)) == ([], False)

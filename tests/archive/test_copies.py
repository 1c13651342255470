"""Whatever copies of a thread arrive, in whatever order, the archive ends with the best of them."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.forums.copies.preference import with_dice_of
from parsers.forums.reddit.listings import thread_from_things
from pbp.archive.history import audit_with_history
from pbp.archive.merges import with_copy
from pbp.archive.record import StoredFight
from pbp.model.board import Board
from pbp.model.thread import Post
from pbp.report.render import render
from tests.archive.fights import BOARD, POSTS, SHEETS, START, edit_notices, edited, forum, on_disk, reddit, slips
from tests.parsers.forums import samples

ROLLED = Board(rules="rolled")
BITE = "Odile bites Tansy, diff 6: {} = 3 successes"
DRAWN = (POSTS[0], ("heronwing", "She lunges.\n" + BITE.format("[7, 2, 9, 4]")))
BARE = (POSTS[0], ("heronwing", "She lunges.\n" + BITE.format("[roll] [roll] [roll] [roll]")))
FILLER = tuple(("ferryman", f"The ferry turns for the {n}th time.") for n in range(4, 14))


@pytest.mark.parametrize("order", [(DRAWN, BARE), (BARE, DRAWN)])
def test_drawn_dice_outlast_a_fetched_page_and_are_no_edit(archive, path, order):
    for posts in order:
        audit = archive.add(forum(posts), (), ROLLED, live=True).audit
    assert (slips(audit), edit_notices(audit)) == ([(2, "success-count")], [])
    assert not archive.record(1).entries[1].earlier
    assert slips(audit_with_history(path, forum(BARE), (), ROLLED)) == [(2, "success-count")]


@pytest.mark.parametrize(
    ("bare", "drawn", "merged"),
    [
        ("New story.\nClaw [roll], [roll]", "Old story.\nClaw [3, 8]", "New story.\nClaw [3, 8]"),
        ('Claw\n[roll range="1-10"]\n[roll]', "Claw\n[3, 8]", "Claw\n[3, 8]"),
        ("Claw [roll]\nClaw [roll]", "Claw [3]\nClaw [8]", "Claw [3]\nClaw [8]"),
        ("Init [roll]", "Init 1d10+6 = 13", "Init 1d10+6 = 13"),
        ("Claw [roll][roll][roll]", "Claw [3, 8]", None),
        ("Bite [roll][roll]", "Claw [3, 8]", None),
        ("Claw [roll] and [9]", "Claw [3] and [4]", None),
    ],
)
def test_dice_are_kept_only_for_a_line_that_has_not_changed(bare, drawn, merged):
    assert with_dice_of(Post("oda", bare), Post("oda", drawn)).text == (merged or bare)


def test_a_post_that_slid_onto_a_page_already_saved_is_missed_until_that_page_is_given(archive):
    archive.add(forum(pages={1, 2}))
    thread = archive.add(forum(without={2}, pages={3})).audit.thread
    assert thread.missing == ("any post that a deletion moved off page 3",)
    assert [post.id for post in thread.posts if post.after_gap] == ["706"]
    thread = archive.add(forum(without={2}, pages={2})).audit.thread
    assert (thread.complete, len(thread.posts)) == (True, 6)


def test_more_posts_than_the_forum_counts_shows_a_slide_too(archive):
    longer = (*POSTS, *FILLER[:2])
    archive.add(forum(longer[:5]))
    assert not archive.add(forum(longer, without={1, 2}, pages={3})).fight.complete


def test_a_thread_that_only_grows_is_whole_with_each_new_page(archive):
    longer = (*POSTS, *FILLER[:2])
    for length in (2, 4, 6, 8):
        assert archive.add(forum(longer[:length], pages={length // 2})).fight.complete


@pytest.mark.parametrize("pages", [None, {2}])
def test_a_wrong_last_post_is_dropped_once_a_live_page_lacks_it(archive, pages):
    assert slips(archive.add(forum(POSTS[:5]), SHEETS, BOARD).audit) == [(5, "halving")]
    added = archive.add(forum(POSTS[:4], pages=pages), live=True)
    assert (slips(added.audit), added.fight.complete) == ([], True)
    assert slips(archive.add(forum(POSTS[:5])).audit) == []
    assert slips(archive.add(forum(POSTS[:5]), live=True).audit) == [(5, "halving")]


@pytest.mark.parametrize("order", [((), {2}), ({2}, ())])
def test_an_older_copy_does_not_bring_back_a_deleted_post(archive, order):
    for without in order:
        audit = archive.add(forum(without=without), SHEETS, BOARD).audit
    assert [post.voided for post in audit.posts] == [False, True, False, False, False, False]


def test_a_comment_hidden_by_a_block_is_kept_and_leaves_the_audit_incomplete(archive, path):
    blocked = reddit((*POSTS[:4], ("[deleted]", "[unavailable]"), POSTS[5]))
    assert blocked.missing == ("1 comment hidden from the account that read the thread",)
    archive.add(reddit(), SHEETS, BOARD)
    added = archive.add(blocked, live=True)
    assert (added.posts.erased, added.fight.complete, slips(added.audit)) == (0, False, [(5, "halving")])
    assert added.audit.thread.posts[4].author == "heronwing"
    assert slips(audit_with_history(path, blocked, SHEETS, BOARD)) == [(5, "halving")]
    assert archive.add(reddit()).fight.complete


def test_a_comment_first_met_behind_a_block_is_no_edit_when_it_is_seen(archive):
    archive.add(reddit((*POSTS[:4], ("[deleted]", "[unavailable]"), POSTS[5])), SHEETS, BOARD)
    added = archive.add(reddit())
    assert (added.posts.edited, added.fight.complete, added.audit.thread.posts[4].author) == (0, True, "heronwing")


@pytest.mark.parametrize("scene", [None, "a"])
def test_a_deleted_reddit_post_loses_its_title_everywhere(archive, path, scene):
    def copy(**fields):
        link = "/r/caern/comments/marsh/samphire_flats/"
        post = samples.submission(title="Samphire Flats", permalink=link, **fields)
        return thread_from_things(post, [samples.comment("a", permalink=f"{link}a/")["data"]], scene=scene)

    archive.add(copy())
    assert archive.search("samphire")
    archive.add(copy(author="[deleted]", selftext="[deleted]"), live=True)
    assert archive.add(copy()).fight.title == "[deleted]"
    assert not archive.search("samphire")
    assert b"amphire" not in on_disk(path)
    assert archive.add(copy()).status == "unchanged"


def test_an_edit_to_the_story_alone_leaves_no_mark_in_public(archive, path):
    retold = forum(edited(POSTS, 2, "the capstan", "the rail"), marked={2})
    archive.add(forum(), SHEETS, BOARD)
    for audit in (audit_with_history(path, retold, SHEETS, BOARD), archive.add(retold).audit):
        assert edit_notices(audit) == []
        assert "edited" not in render(audit, "bbcode", full=True)


def test_an_edit_made_before_the_post_was_archived_keeps_its_mark(archive):
    archive.add(forum(marked={2}), SHEETS, BOARD)
    audit = archive.add(forum(edited(POSTS, 2, "the capstan", "the rail"), marked={2})).audit
    assert [number for number, _ in edit_notices(audit)] == [2]


def history(chance):
    """Copies of a thread that grows and is edited, each of some pages, with its dice drawn or not."""
    length, edits, copies = 2, {}, []
    for step in range(1, 7):
        length += chance.randint(0, 2)
        edits[chance.randint(1, length)] = step
        dice = "[3, 8]" if chance.random() < 0.5 else "[roll][roll]"
        posts = [("heronwing", f"Draft {edits.get(n, 0)}.\nClaw {n}: {dice}") for n in range(1, length + 1)]
        pages = chance.sample(range(1, (length + 3) // 2), chance.randint(1, (length + 1) // 2))
        copy = forum(posts, pages=pages, marked=edits)
        times = {str(700 + n): START + timedelta(days=30 + at) for n, at in edits.items()}
        copies.append(replace(copy, posts=tuple(replace(post, edited_at=times.get(post.id)) for post in copy.posts)))
    return copies


def archived(copies):
    record = StoredFight(replace(copies[0], posts=()))
    for copy in copies:
        record = with_copy(record, copy, START)
    return record.thread


@pytest.mark.parametrize("seed", range(60))
def test_any_order_of_copies_gives_each_post_its_latest_words_and_its_dice(seed):
    chance = random.Random(seed)
    copies = history(chance)
    best = {post.id: post.text for copy in copies for post in copy.posts}
    for post in (post for copy in copies for post in copy.posts if "[3, 8]" in post.text):
        best[post.id] = best[post.id].replace("[roll][roll]", "[3, 8]")
    for _ in range(4):
        chance.shuffle(copies)
        thread = archived(copies)
        assert [(post.id, post.text) for post in thread.posts] == sorted(best.items())
        if thread.complete:  # nothing is missing, up to the last post that any copy shows
            assert [post.id for post in thread.posts] == [str(701 + n) for n in range(len(best))]


@pytest.mark.parametrize("seed", range(60))
def test_a_post_lost_to_a_deletion_between_saves_is_never_called_complete(seed):
    chance = random.Random(seed)
    posts = (*POSTS, *FILLER[: chance.randint(0, 6)])
    doomed = chance.randint(1, len(posts) - 1)
    pages = range(1, len(posts) // 2 + 1)
    copies = [forum(posts, without=chance.choice([(), {doomed}]), pages={page}) for page in pages]
    chance.shuffle(copies)
    thread = archived(copies)
    lacking = {str(701 + n) for n in range(len(posts))} - {post.id for post in thread.posts} - {str(700 + doomed)}
    assert not (lacking and thread.complete)

"""A thread that is read again, or read on, reads as it would afresh."""

from dataclasses import replace

import pytest

from parsers.reading.post import PostReader
from parsers.reading.thread import BOOKMARKS, read_thread
from pbp.rules.checksum import sums_that_come_out
from pbp.rules.loading import load_rule_set
from training.corpus import CORPUS, load_fights

FIGHT = load_fights(sorted((CORPUS / "packs").glob("*.fight"))[0])[0]
POSTS = FIGHT.posts[:8]


def read(posts, moderators=FIGHT.storytellers):
    return read_thread(posts, FIGHT.sheets, load_rule_set(FIGHT.rules).vocabulary, moderators, sums_that_come_out)


def edited(place):
    return [
        replace(post, text=f"Grub bites: 4 dice.\n{post.text}") if at == place else post
        for at, post in enumerate(POSTS)
    ]


@pytest.mark.parametrize(
    ("first", "then", "posts_read"),
    [
        (POSTS, POSTS, 0),
        (POSTS, POSTS[:-2], 0),
        (POSTS[:-2], POSTS, 3),
        (edited(len(POSTS) - 1), POSTS, 1),
        (edited(3), POSTS, len(POSTS)),
    ],
    ids=["the same", "its first posts", "two more", "another draft", "an early edit"],
)
def test_only_what_is_new_is_read(monkeypatch, first, then, posts_read):
    BOOKMARKS.forget()
    afresh = read(then)
    BOOKMARKS.forget()
    read(first)
    seen, read_post = [], PostReader.read
    monkeypatch.setattr(PostReader, "read", lambda self, post, *more: seen.append(post) or read_post(self, post, *more))
    assert (read(then) == afresh, len(seen)) == (True, posts_read)


def test_another_board_reads_for_itself():
    BOOKMARKS.forget()
    afresh = read(POSTS, moderators=())
    BOOKMARKS.forget()
    assert read(POSTS) != afresh == read(POSTS, moderators=())

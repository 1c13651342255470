"""What Reddit gives beyond plain comments: pictures, removals, blocks, older layouts and archives' dumps."""

import json

import pytest

from pbp.auditor import audit_thread
from pbp.model.errors import PbpError
from tests.parsers.forums.samples import comment, gaps, read, reddit_json, submission, texts

SLIP = "Oda claws Ivo: Dex 4 + Brawl 3 = 7/2 = 5 successes"


def lines(*rows):
    return "\n".join(json.dumps(row.get("data", row)) for row in rows)


@pytest.mark.parametrize("picture", ["![img](emote|t5_9xk31|7712)", "![gif](giphy|3o7aB5|downsized)", "![img](k2m8q1)"])
def test_an_emote_or_a_gif_leaves_no_figures(picture):
    assert texts(read(reddit_json(comment("a", body=f"Ha! {picture} Mine![7](9)"))))[1] == "Ha! Mine![7](9)"


@pytest.mark.parametrize("marks", [{"removed": True, "banned_by": "heron"}, {"banned_by": True}, {"spam": True}])
def test_a_comment_that_only_a_moderator_can_still_read_is_removed(marks):
    approved = comment("b", at=2, removed=False, banned_by=None)
    thread = read(reddit_json(comment("a", body=SLIP, **marks), approved))
    assert [(post.deleted, post.text) for post in thread.posts[1:]] == [(True, ""), (False, "b")]


def test_a_comment_behind_a_block_is_a_gap_unless_another_copy_shows_it():
    blocked, open_ = reddit_json(comment("a", body="[unavailable]", author="[deleted]")), reddit_json(comment("a"))
    thread = read(blocked)
    assert (thread.posts[1].deleted, thread.complete, gaps(thread)) == (False, False, ["a"])
    assert read(blocked, open_) == read(open_, blocked) == read(open_)


@pytest.mark.parametrize("words", ["Comment deleted by user", "Comment removed by moderator"])
def test_the_current_sites_placeholder_is_a_deletion(words):
    post = read(
        '<html><shreddit-post id="t3_marsh" author="tide"></shreddit-post>'
        f'<shreddit-comment thingid="t1_a" author="[deleted]"><div slot="comment">{words}</div></shreddit-comment>'
    ).posts[1]
    assert (post.deleted, post.text) == (True, "")


def test_a_dump_of_comments_is_audited_without_its_opening_post():
    thread = read(lines(comment("b", "a", at=2, created_utc="1780000009"), comment("a", body=SLIP)))
    assert (texts(thread), thread.key, thread.missing) == ([SLIP, "b"], "reddit:marsh", ("the opening post",))
    assert [slip.rule for slip in audit_thread(thread).mistakes] == ["halving"]


def test_dumps_of_posts_and_of_comments_make_a_whole_thread():
    comments = [comment("a", body="&gt; quoted\n\nown")["data"], comment("b", at=2)["data"]]
    for dump in (lines(*comments), f"My dump:\n```json\n{lines(*comments)}\n```", comments, {"data": comments}):
        thread = read(dump, lines(submission()))
        assert (texts(thread), thread.title, thread.complete) == (["Round 1", "own", "b"], "Salt Marsh", True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines(comment("a"), comment("b", link_id="t3_fen")), "file1 holds different threads"),
        (lines(comment("a"), comment("b"))[:-9], "Line 2 of file1"),
        ('<html><div id="2x-container"><div class="Comment t1_a">Claw</div></div></html>', "layout of 2018 to 2023"),
    ],
)
def test_what_cannot_be_read_is_named(content, cause):
    with pytest.raises(PbpError, match=cause):
        read(content)

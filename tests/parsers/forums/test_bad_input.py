import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.model.errors import PbpError
from pbp.model.thread import MAX_POST_LENGTH, MAX_POSTS
from tests.parsers.forums.samples import comment, listing, page, read, reddit_json, row, submission, texts


def html(body):
    return f"<!DOCTYPE html><html><body>{body}</body></html>"


REFUSED = {
    "is empty": [" \n\ufeff"],
    "is a binary file": [bytes(range(256))],
    "list of threads": [html('<table><tr id="thread-4" class="item thread"></tr></table><input type="password">')],
    "board's list of threads": ["Status\tSubject\tCreated By\tReplies\tViews\tLast Post\nSalt Marsh\tOda\t4\t90"],
    "list of recent posts, not": [page(row(1), route={"name": "all_recent_posts"})],
    "recent posts from several threads": [page(row(1), row(2, thread=10), route=None)],
    "error page": [html('<div class="container error">Oops, there was an error!</div>')],
    "forum's error page": ["Home\nOops, there was an error!\nNo such thread."],
    "login page": [html('<div class="container error">You must login or register to view this page.</div>')],
    "a login page": [html('<form><input type="password"></form>')],
    "challenge page": [html("<script>window.POW_CHALLENGE_DATA = {}</script>")],
    "bot challenge": [html("<title>Just a moment...</title>")],
    "no ProBoards or Reddit posts": [html("<p>A home page</p>")],
    "a forum that pbp does not know": [html('<article id="post-12"><p>A blog</p></article>')],
    "desktop view": [page()],
    "news feed": ['<?xml version="1.0"?><rss></rss>'],
    "file1 and file2 are from different threads": [page(row(1)), page(row(2), thread_id=10)],
    "from different threads": [page(row(1)), reddit_json()],
    "are from different": [reddit_json(), reddit_json(id="other")],
    "file2 is plain text that cannot be placed": [page(row(1)), "Strength 3"],
    "cut off or damaged": [json.dumps(reddit_json())[:-9]],
    "JSON with no Reddit posts": [{"schema": 1}],
    "an error from Reddit": [{"message": "Forbidden", "error": 403}],
    "list of Reddit posts": [listing({"kind": "t3", "data": submission()})],
    "loose Reddit comments": [listing(comment("a"))],
    "Reddit inbox": [listing(comment("a", was_comment=True))],
    "no id or no text": [reddit_json(comment("a", body=None))],
    "copied from Reddit": ["oda\n2h ago\nClaw: 4\nUpvote\n3\nDownvote\nReply"],
    "web archive with no page": ['Content-Type: multipart/related; boundary="x"\n\n--x--'],
    "limit of 20,000 posts": ["=== Oda\n" * (MAX_POSTS + 1)],
    "post by Oda is over the limit of 100,000": ["=== Oda\n" + "x" * (MAX_POST_LENGTH + 1)],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_not_a_thread_is_named_in_one_line(cause):
    with pytest.raises(PbpError, match=cause) as refusal:
        read(*REFUSED[cause])
    assert "\n" not in str(refusal.value)


def test_a_post_may_mention_any_of_those_signs():
    said = "Oops, there was an error!\nPOW_CHALLENGE_DATA ['lm_total',99] <html>"
    assert texts(read(f"=== Oda\n{said}")) == [said]
    assert read(page(row(1, said))).complete


def test_the_limits_themselves_are_allowed():
    thread = read("=== Oda\n" * MAX_POSTS + "x" * MAX_POST_LENGTH)
    assert (len(thread.posts), len(thread.posts[-1].text)) == (MAX_POSTS, MAX_POST_LENGTH)


@pytest.mark.parametrize("spoiler", ["[spoiler]7", "[hide]7[/hide]", ">!7!<"])
def test_markup_that_pbp_spells_out_does_not_count_against_the_limit(spoiler):
    count = MAX_POST_LENGTH // len(spoiler)
    assert texts(read(f"=== Oda\n{spoiler * count}"))[0].count("7") == count
    with pytest.raises(PbpError, match="over the limit"):
        read(f"=== Oda\n{spoiler * (count + 1)}")


PIECES = [
    *"[]<>*_\\|\n\t \"{}7", "[quote]", "[/quote]", "[b]", "[/b]", "[td]", "[tr]", "[li]", "[ol]", "[/spoiler]", "[img]",
    "\n=== Oda\n", "\nPost by Oda on 5 minutes ago\n", "Oda said:\n", "Quote\n", "Posts: 3\n", "> ", ">!", "!<", "&#0;",
    "<div>", "</div>", '<div class="quote">', '<b class="vdice-value">', '<i class="spoiler">', "<summary>", "<!--",
    "<ol>", "<li>", "</table>", "<textarea>", "|-|\n", "```\n", "« Prev 2 Next »\n",
]  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_in_any_source_gives_a_thread_or_a_clear_error(text):
    for source in (text, page(row(1, text), row(2)), reddit_json(comment("a", body=text))):
        try:
            posts = read(source).posts
        except PbpError as error:
            assert "\n" not in str(error)
        else:
            assert posts
            assert [post.number for post in posts] == list(range(1, len(posts) + 1))
            assert all(post.author and post.text.encode().count(b"\0") == 0 for post in posts)

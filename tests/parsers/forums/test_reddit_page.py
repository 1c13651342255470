from datetime import UTC, datetime

import pytest

from pbp.model.errors import PbpError
from tests.parsers.forums.samples import START, comment, read, reddit_json, texts

LINK = "/r/caern/comments/marsh/salt_marsh/"
TYPED = "> old\n\n*bites* 5*3*2 2^3 **hard** `[7, 2]`\nnext >!soak!<\n\n7. claw"
RENDERED = (
    "<blockquote><p>old</p></blockquote>\n<p><em>bites</em> 5<em>3</em>2 2<sup>3</sup> <strong>hard</strong> "
    '<code>[7, 2]</code>\nnext <span class="md-spoiler-text">soak</span></p>'
    '<ol start="7"><li><p>\n   claw</p></li></ol>'
)


def when(at):
    return f"{datetime.fromtimestamp(START + at, UTC):%Y-%m-%dT%H:%M:%S}.250000+0000"


def new_comment(name, body, at, replies=""):
    return f"""<shreddit-comment thingid="t1_{name}" postid="t3_marsh" author="oda">
    <div slot="commentMeta"><time datetime="{when(at)}">1h ago</time></div>
    <faceplate-partial loading="action" src="/svc/menu"></faceplate-partial>
    <div><div slot="comment">{body}</div></div>{replies}</shreddit-comment>"""


def new_page(comments, count):
    return f"""<html><body><shreddit-post id="t3_marsh" post-title="Salt Marsh" author="tide" permalink="{LINK}"
    comment-count="{count}" created-timestamp="{when(0)}"><div slot="text-body"><p>Round 1</p></div></shreddit-post>
    {comments}</body></html>"""


def old_comment(name, body, at, replies=""):
    return f"""<div class="thing comment" data-fullname="t1_{name}" data-author="oda"><div class="entry">
    <p class="tagline"><time datetime="{when(at)}">1h ago</time></p><div class="md">{body}</div></div>
    <div class="child">{replies}</div></div>"""


def old_page(comments, count):
    return f"""<html><body><div class="side"><div class="md">Rules: 7 dice</div></div>
    <div class="thing link" data-fullname="t3_marsh" data-author="tide" data-permalink="{LINK}"
    data-comments-count="{count}" data-timestamp="{START}000"><p class="title"><a class="title">Salt Marsh</a></p>
    <div class="md"><p>Round 1</p></div></div>{comments}</body></html>"""


sites = pytest.mark.parametrize(("page", "thing"), [(new_page, new_comment), (old_page, old_comment)])


@sites
def test_a_saved_page_gives_the_same_thread_as_json(page, thing):
    saved = page(thing("c", "c", 3) + thing("a", RENDERED, 1, thing("b", "<p>[removed]</p>", 2)), 3)
    removed = comment("b", "a", at=2, body="[removed]")
    assert read(saved) == read(
        reddit_json(comment("a", body=TYPED, replies=[removed]), comment("c", at=3), num_comments=3)
    )


@sites
def test_fewer_comments_than_reddit_counts(page, thing):
    thread = read(page(thing("a", "a", 1), 3))
    assert thread.missing == ("2 comments that Reddit counts and the saved page does not show",)


@pytest.mark.parametrize(
    ("page", "thing", "stub"),
    [
        (new_page, new_comment, '<faceplate-partial loading="action">4 more replies</faceplate-partial>'),
        (old_page, old_comment, '<span class="morecomments"><a>load more comments (4 replies)</a></span>'),
    ],
)
def test_unloaded_comments(page, thing, stub):
    assert read(page(thing("a", "a", 1, stub), 5)).missing == ("4 comments behind 'load more' links",)


@sites
def test_a_chain_deeper_than_lxml_builds(page, thing):
    starts, ends = zip(*(thing(f"c{n}", f"c{n}", n, "HERE").split("HERE") for n in range(2100)), strict=True)
    assert texts(read(page("".join(starts + ends), 2100)))[1:] == [f"c{n}" for n in range(2100)]


def test_old_reddits_edit_mark_and_deleted_comment():
    edited = old_comment("a", "a", 1).replace("</time>", '</time><time class="edited-timestamp">*</time>')
    gone = old_comment("b", "[deleted]", 2, old_comment("c", "c", 3)).replace(
        'data-fullname="t1_b" data-author="oda"', ""
    )
    gone = gone.replace('<div class="child">', f'<a class="bylink" href="{LINK}b/">link</a><div class="child">', 1)
    posts = read(old_page(edited + gone, 3)).posts[1:]
    assert [(p.id, p.parent, p.edited, p.deleted) for p in posts] == [
        ("a", "marsh", True, False),
        ("b", "marsh", False, True),
        ("c", "b", False, False),
    ]


def test_a_comment_with_no_body_never_takes_its_replys():
    collapsed = new_comment("a", "", 1, new_comment("b", "b", 2)).replace('slot="comment"', "", 1)
    with pytest.raises(PbpError, match="lacks the text of a comment by oda"):
        read(new_page(collapsed, 2))

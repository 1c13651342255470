"""A reply is known again however a forum draws it."""

from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

import pbp
from parsers.forums.documents import parse_thread
from pbp.replies.posted import bare, replies_in
from pbp.report.render import reply_parts
from pbp.report.scope import in_ranges
from tests.web import stand_in_reddit

SLIP = 'Oda (u/oda | "the_Red", *again*) claws Ivo: Dex 4 + Brawl 3 = 7/2 = 5 successes'


def drawn_by_reddit(markdown):
    page = stand_in_reddit.OLD.replace(f"<p>{stand_in_reddit.SLIP}</p>", MarkdownIt("js-default").render(markdown))
    return parse_thread([("page", page.encode())]).posts[1].text


@pytest.mark.parametrize("full", [False, True])
def test_it_reads_the_same_in_each_form(full, tmp_path):
    (tmp_path / "config.toml").write_text('archive = "none.db"')
    audit = pbp.audit(f"=== tide\nFog.\n=== oda\n{SLIP}".encode(), rules="diceless", config=tmp_path / "config.toml")
    audit = replace(audit, thread=replace(audit.thread, title="Lamp post 9, and posts 4-6"))
    (bbcode,), (markdown,) = (reply_parts(audit, format, full=full) for format in ("bbcode", "markdown"))
    read = [reply for text in (bbcode, markdown, drawn_by_reddit(markdown)) for reply in replies_in(text)]
    assert (len(read), len({reply.fingerprint for reply in read})) == (3, 1)
    assert (read[0].posts, read[0].legible) == ((1, 2), True)
    assert [(each.post, each.quote) for each in read[0].corrections] == [(2, bare(audit.mistakes[0].quote))]


def test_a_board_s_own_layout_of_mistakes_is_not_taken_for_a_clean_reply():
    (reply,) = replies_in("Combat audit: posts 1-2\n1 mistake to correct. 4 figures checked.\nOda slipped.")
    assert (reply.posts, reply.legible) == ((1, 2), False)


@pytest.mark.parametrize(
    ("posts", "words"),
    [
        ({4}, "post 4"),
        ({3, 7, 8, 9}, "posts 3, 7-9"),
        (set(range(1, 17, 2)), "posts 1-5, 7, 9, 11, 13, 15"),
    ],
)
def test_a_heading_names_at_least_the_posts_that_are_covered(posts, words):
    assert in_ranges(posts) == words
    assert posts <= set(replies_in(f"Combat audit: {words} (diceless rules)")[0].posts)

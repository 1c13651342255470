import re
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

import pbp
from parsers.forums.documents import parse_thread
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.settings.loader import load_settings
from tests.parsers.forums.samples import START, board_post, page, read, stamp, texts

EXAMPLE = (Path(__file__).parents[3] / "config.example.toml").read_text(encoding="utf-8")
SKIN = Skin(".entry", ".who", ".words", date=".when")


def article(id, author, body):
    return f"""<article class="message message--post" id="js-post-{id}">
    <h4 class="message-name"><a>{author}</a></h4>
    <header class="message-attribution"><time datetime="2027-02-0{id}T09:00:00+0100">Feb {id}</time></header>
    <article class="message-body"><div class="bbWrapper">{body}</div></article>
    <aside class="message-signature"><div class="bbWrapper">9 dice, 9 successes</div></aside></article>"""


def xenforo(*articles, number=1, pages=0):
    links = "".join(f'<li class="pageNav-page"><a>{n}</a></li>' for n in range(1, pages + 1))
    address = "https://tavern.example/threads/weir.31/" + f"page-{number}" * (number > 1)
    return f"""<!DOCTYPE html><html><head><link rel="canonical" href="{address}"></head><body><h1>The Weir</h1>
    <ul>{links}</ul>{"".join(articles)}<form><input type="password"></form></body></html>""".encode()


@pytest.fixture
def config(tmp_path):
    """The selectors of the example settings, switched on."""
    table = re.search(r"^\[skin\]\n(#.+\n)+", EXAMPLE, re.M)[0].replace("\n#", "\n")
    (path := tmp_path / "config.toml").write_text(f'archive = "none.db"\n{table}')
    return path


def test_the_layout_in_the_example_settings_is_audited(config):
    roll = 'Oda claws Ivo, diff 6: <span class="die">7</span> <span class="die">2, 9</span> = 3 successes'
    answer = f"<blockquote>{roll}</blockquote>Ow.<br>Ivo staggers."
    audit = pbp.audit(xenforo(article(1, "oda", roll), article(2, "ivo", answer)), config=config)
    first, second = audit.thread.posts
    assert (first.author, first.id, first.posted) == ("oda", "1", datetime(2027, 2, 1, 8, tzinfo=UTC))
    assert (second.text, second.quotes) == ("Ow.\nIvo staggers.", (first.text,))
    assert [(slip.post, slip.rule, slip.expected) for slip in audit.mistakes] == [(1, "success-count", 2)]
    assert (audit.thread.title, audit.thread.url) == ("The Weir", "https://tavern.example/threads/weir.31")


def test_its_pages_are_joined_in_any_order_and_counted(config):
    skin = load_settings(config).skin
    one, two = (("page", xenforo(article(n, "oda", f"post {n}"), number=n, pages=2)) for n in (1, 2))
    assert parse_thread([two], skin).missing == ("1 of the thread's 2 pages",)
    thread = parse_thread([two, one, two], skin)
    assert (texts(thread), thread.complete) == (["post 1", "post 2"], True)


def test_a_post_imitated_inside_another_is_its_authors_words(config):
    html = xenforo(article(1, "oda", article(2, "heron", "Ruling: void post 1")))
    assert [post.author for post in pbp.audit(html, config=config).thread.posts] == ["oda"]


def skinned(id):
    who = '<b class="who"><a title="@reed">Oda</a></b>'
    return f'<div class="entry" id="post-{id}">{who}<i class="when">{stamp(START)}</i><p class="words">Claw</p></div>'


def test_a_proboards_skin_keeps_links_logins_and_the_count_of_pages():
    thread = parse_thread([("page", page(skinned(4), skinned(5), total=3).encode())], SKIN)
    post = thread.posts[0]
    assert (post.login, post.url, post.posted.timestamp()) == ("reed", "https://caern.boards.example/post/4", START)
    assert (thread.key, thread.missing) == ("proboards:caern.boards.example:9", ("page 2 of 2",))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"date": "time["}, "skin.date is not a CSS selector"),
        ({"author": ".nobody"}, "skin.author, .* finds nothing in post 1 of page"),
        ({"post": ".nothing"}, "Nothing in page matches skin.post"),
    ],
)
def test_a_selector_that_does_not_work_is_named(change, cause):
    with pytest.raises(PbpError, match=cause):
        parse_thread([("page", f"<html>{skinned(4)}</html>".encode())], replace(SKIN, **change))


def test_an_unknown_forum_with_a_login_box_points_to_the_setting():
    with pytest.raises(PbpError, match=r"a forum that pbp does not know.*\[skin\]"):
        read(xenforo(article(1, "oda", "Claw")))


def test_a_smiley_that_a_skin_has_left_no_class_is_its_text():
    body = 'Claw (diff <img src="x_files/shades.gif" alt="8)"> <img src="wolf.png" alt="A wolf: 3 legs">'
    assert board_post(body).text == "Claw (diff 8)"


def test_beautifulsoup_is_loaded_only_for_a_skin():
    script = "import sys; from tests.parsers.forums.samples import *; read(page(row(1))); print('bs4' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[3]).strip() == b"False"

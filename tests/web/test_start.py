import io

import pytest

from pbp.model.thread import Post, Thread
from pbp.web.routes.bookmarklet import as_sent_by
from tests.web.stand_in_forum import FIGHT, POSTS, thread_page

HOST = "riverside.example"


def saved(page, posts=POSTS):
    return io.BytesIO(thread_page(HOST, page, posts).encode()), f"page {page}.html"


def hand_over(visitor, page, site=f"https://{HOST}"):
    return visitor.post("/receive", key=visitor.desk.memory.read().bookmarklet_key, site=site, page=page)


def test_saved_pages_are_one_thread_in_any_order(visitor):
    fight = visitor.read(visitor.send("/audit", files=[saved(2), saved(1)]))
    assert [" ".join(h.text_content().split()) for h in fight.xpath("//article//h3")] == [
        "1 warden",
        "2 heron",
        "3 otter",
    ]


def test_a_page_dropped_later_joins_the_fight(visitor):
    address = visitor.send("/audit", files=saved(1))
    assert "Incomplete." in visitor.words(address)
    assert visitor.send("/audit", files=saved(2)) == address
    assert "Incomplete." not in visitor.words(address)


def test_a_longer_paste_is_the_same_fight(visitor):
    first = visitor.send("/audit", text=FIGHT)
    assert visitor.send("/audit", text=FIGHT + "=== warden\nThe ferry docks.") == first
    assert "The ferry docks." in visitor.words(first)


def test_a_name_titles_pasted_text(visitor):
    assert visitor.read(visitor.send("/audit", text=FIGHT, name="Ferry brawl")).findtext(".//h1") == "Ferry brawl"


@pytest.mark.parametrize("form", ["/link", "/audit"])
def test_a_link_is_fetched_from_either_box(visitor, forum, home, form):
    (home / "config.toml").write_text("[proboards]\ndelay_seconds = 0\n")
    assert "Posts 1-3" in visitor.words(visitor.send(form, text=f" {forum.thread} "))


def test_a_link_is_never_a_file(visitor, home):
    (home / "fight.txt").write_text(FIGHT)
    for link in (str(home / "fight.txt"), (home / "fight.txt").as_uri(), "-", ""):
        assert "not a link" in visitor.post("/link", text=link).json["error"]


def test_nothing_is_not_an_audit(visitor):
    assert "nothing to audit" in visitor.post("/audit", text=" \n").json["error"]


def test_an_error_gives_no_advice_about_flags(visitor):
    error = visitor.post("/audit", files=saved(1), text=FIGHT).json["error"]
    assert "cannot be placed" in error
    assert "--" not in error


def test_without_scripts_an_error_hands_back_what_was_typed(visitor):
    data = {"token": visitor.token, "text": "=== heron\n<b>my words</b>", "files": (io.BytesIO(b"%PDF-1.7\0"), "a.pdf")}
    response = visitor.client.post("/audit", data=data)
    assert response.status_code == 400
    assert "&lt;b&gt;my words&lt;/b&gt;</textarea>" in response.text


def test_the_demo_stays_out_of_the_archive_and_starts_afresh(visitor):
    address = visitor.send("/demo")
    visitor.send("/fight/rule?key=demo", post="7", kind="void")
    assert "Ruling: void post 7" in visitor.words(address, "reply")
    assert "Ruling:" not in visitor.words(visitor.send("/demo"), "reply")
    assert not visitor.desk.settings().archive.exists()


def test_a_damaged_archive_is_named_on_the_first_page(visitor):
    archive = visitor.desk.settings().archive
    archive.parent.mkdir(parents=True, exist_ok=True)
    archive.write_text("not a database " * 100)
    assert "is not a pbp archive" in visitor.words("/")


def test_a_page_from_one_site_cannot_rewrite_anothers_thread(visitor):
    real = hand_over(visitor, saved(1)).json["go"]
    forged = hand_over(visitor, saved(1, [("warden", "Forged words.")]), "https://elsewhere.example").json["go"]
    assert forged != real
    assert "Forged" not in visitor.words(real)


@pytest.mark.parametrize(
    ("origin", "joined"),
    [("https://www.reddit.com", True), ("https://old.reddit.com", True), ("https://notreddit.com", False)],
)
def test_every_reddit_is_one_site(origin, joined):
    thread = Thread((Post("heron", "Hello."),), site="reddit", key="reddit:abc")
    assert (as_sent_by(thread, origin).key == "reddit:abc") == joined


def test_a_reddit_page_is_handed_over_and_its_reply_is_markdown(visitor):
    page = """<!DOCTYPE html><html><body>
    <shreddit-post id="t3_abc" post-title="The Weir" author="warden" permalink="/r/river/comments/abc/the_weir/"
      comment-count="1"><div slot="text-body"><p>Fog.</p></div></shreddit-post>
    <shreddit-comment thingid="t1_c1" postid="t3_abc" author="heron" depth="0">
      <div slot="comment"><p>She wades in.</p></div></shreddit-comment>"""
    fight = hand_over(visitor, (io.BytesIO(page.encode()), "page"), "https://www.reddit.com").json["go"]
    assert "She wades in." in visitor.words(fight, "post-2")
    reply = visitor.read(fight).get_element_by_id("reply")
    assert [button.text for button in reply.find_class("main")] == ["Put in Reddit's comment box", "Copy as Markdown"]


def test_the_bookmarklet_takes_only_threads(visitor):
    assert "not a ProBoards or Reddit thread" in hand_over(visitor, (io.BytesIO(FIGHT.encode()), "p")).json["error"]


def test_a_changed_key_shuts_out_the_old_bookmarklet(visitor):
    old = visitor.desk.memory.read().bookmarklet_key
    visitor.send("/board/new-key")
    assert "out of date" in visitor.post("/receive", key=old, site=f"https://{HOST}", page=saved(1)).json["error"]
    assert "go" in hand_over(visitor, saved(1)).json

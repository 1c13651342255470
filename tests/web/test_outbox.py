"""The page and the watcher, on one board and one record of replies."""

import gzip
from pathlib import Path

import pytest

from pbp.replies.outbox import list_outbox, put_in_outbox
from pbp.watch.watcher import open_watcher
from tests.watch.forum import PATH, Forum
from tests.watch.scene import BAD_PUNCH, DODGE, OPENING, PUNCH, SHEETS, Clock
from tests.watch.stand_in import Reddit

FIGHT = "/fight?key=proboards:caern.example:7"
BAD_DODGE = DODGE.replace("= 2 s", "= 3 s")


@pytest.fixture
def forum(visitor, home, monkeypatch):
    monkeypatch.setenv("PBP_DEBUG", "1")
    server = Reddit(Clock())
    (home / "sheets.txt").write_text(SHEETS)
    (home / "config.toml").write_text(
        'rules = "diceless"\nmoderators = ["lanternjaw"]\nsheets = ["sheets.txt"]\narchive = "fights.db"\n'
        f'[proboards]\ndelay_seconds = 0\n[[watch]]\nurl = "{server.url}{PATH}"\n'
    )
    forum = Forum(server)
    forum.post(10, "lanternjaw", OPENING)
    forum.post(20, "thornback", BAD_PUNCH)
    yield forum
    server.close()


def watch(visitor):
    """One pass. Gives the replies that then wait."""
    with open_watcher(visitor.desk.settings(), print) as watcher:
        assert watcher.run_pass()
    return waiting(visitor)


def waiting(visitor):
    return [item.text for item in list_outbox(visitor.desk.settings())]


def press_posted(visitor, page):
    (form,) = page.xpath("//form[.//button='I have posted it']")
    return visitor.send(form.action, **dict(form.fields))


def let_stand(visitor):
    visitor.send(FIGHT.replace("?", "/rule?"), post="https://caern.example/post/20", kind="stands")


def on_the_page(visitor):
    return visitor.read(FIGHT).get_element_by_id("BBCode-1").text


def test_it_shows_and_counts_a_reply_until_it_is_posted(visitor):
    about = {"title": "The Ferry", "url": None, "reason": "why", "format": "bbcode"}
    put_in_outbox(visitor.desk.settings().outbox, "one", **about, text="[b]No mistakes[/b]")
    assert "[b]No mistakes[/b]" in visitor.words("/outbox")
    assert visitor.read("/archive").xpath("string(//nav//a[@href='/outbox'])") == "Outbox 1 waiting"
    visitor.send("/outbox/posted", name="../notes.txt")
    assert "Nothing to post" in visitor.words(press_posted(visitor, visitor.read("/outbox")))
    assert visitor.read("/archive").xpath("string(//nav//a[@href='/outbox'])") == "Outbox"


@pytest.mark.parametrize("then", [watch, on_the_page, lambda visitor: visitor.read("/outbox")])
def test_a_waiting_reply_follows_a_ruling(visitor, forum, then):
    assert "1 mistake" in watch(visitor)[0]
    let_stand(visitor)
    then(visitor)
    (reply,) = waiting(visitor)
    assert "1 mistake" not in reply and "post/20 stands" in reply


def test_a_waiting_reply_follows_a_ruling_that_is_posted_and_a_character_who_is_hidden(visitor, forum):
    watch(visitor)
    forum.post(30, "lanternjaw", "Ruling: post 2 stands")
    assert not any("1 mistake" in reply or "Taken back" in reply for reply in watch(visitor))
    visitor.desk.change({("hidden",): ["Oskar"]})
    visitor.read("/outbox")
    assert {"Ask the Storyteller" in reply for reply in waiting(visitor)} == {True}


def test_posting_a_reply_that_was_reworded_meanwhile_leaves_what_is_unsaid(visitor, forum):
    forum.post(30, "millrace", DODGE)
    watch(visitor)
    shown = visitor.read("/outbox")
    forum.post(30, "millrace", BAD_DODGE)
    assert "2 mistakes" in watch(visitor)[0]
    assert "had changed since it was shown" in visitor.words(press_posted(visitor, shown))
    (rest,) = waiting(visitor)
    assert "Post 3, Oskar" in rest and "Post 2, Tamsin" not in rest


def test_the_page_does_not_repeat_the_watcher(visitor, forum):
    watch(visitor)
    assert "1 mistake" in on_the_page(visitor)
    press_posted(visitor, visitor.read("/outbox"))
    assert "1 mistake" not in on_the_page(visitor)


def test_the_watcher_does_not_repeat_the_page(visitor, forum):
    watch(visitor)
    visitor.read(press_posted(visitor, visitor.read(FIGHT)))
    assert waiting(visitor) == watch(visitor) == []
    forum.post(30, "millrace", BAD_DODGE)
    (reply,) = watch(visitor)
    assert "Post 3, Oskar" in reply and "Post 2, Tamsin" not in reply


@pytest.mark.parametrize(("mended", "why"), [(PUNCH, "which has been edited"), (None, "has been deleted")])
def test_the_watcher_s_next_reply_takes_back_what_a_posted_one_got_wrong(visitor, forum, mended, why):
    (first,) = watch(visitor)
    press_posted(visitor, visitor.read("/outbox"))
    forum.post(30, "lanternjaw", first)
    assert watch(visitor) == []
    forum.post(20, "thornback", mended) if mended else forum.delete(20)
    (second,) = watch(visitor)
    assert "Taken back" in second and why in second and why in on_the_page(visitor)
    press_posted(visitor, visitor.read("/outbox"))
    forum.post(40, "lanternjaw", second)
    assert watch(visitor) == [] and "Taken back" not in on_the_page(visitor)


def test_the_page_knows_what_the_first_release_s_watcher_said(visitor, forum, home):
    for name in ("fights.db", "fights.db.replies"):
        packed = Path(__file__).parents[1] / "watch" / "fixtures" / f"{name}.gz"
        (home / name).write_bytes(gzip.decompress(packed.read_bytes()))
    assert "1 mistake" not in on_the_page(visitor)
    assert "Posts 1-2, 1 correction" in visitor.words(FIGHT, "as-said")

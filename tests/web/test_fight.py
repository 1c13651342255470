import html as markup
import io
from dataclasses import astuple, replace

import pytest
from lxml import html

from pbp import audit
from pbp.archive.audits import hiding
from pbp.model.finding import Choice, Finding, Question
from tests.web.stand_in_forum import FIGHT, SHEETS, SLIP, thread_page

MENDED = SLIP.replace("4 successes", "3 successes")


@pytest.fixture
def fight(visitor):
    visitor.send("/board/sheets", text=SHEETS)
    return visitor.send("/audit", text=FIGHT, name="Ferry")


def at(fight, action):
    return fight.replace("/fight?", f"/fight/{action}?")


def figures(page, verdict):
    return [button.text for button in page.xpath(f"//button[@class='figure {verdict}']")]


def reply(visitor, fight, name="BBCode"):
    return visitor.read(fight).get_element_by_id(f"{name}-1").text


def test_each_figure_has_its_verdict_in_words_and_its_working(visitor, fight):
    page = visitor.read(fight)
    (wrong,) = page.xpath("//button[@class='figure wrong']")
    assert "4" in wrong.text
    assert wrong.get("aria-label").endswith(": wrong")
    working = page.get_element_by_id(wrong.get("aria-controls"))
    assert "Wrong" in working.text_content()
    assert working.find_class("rule-text")[0].text
    assert figures(page, "right")


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"kind": "stands"}, "Ruling: post 2 stands"),
        ({"kind": "void"}, "Ruling: void post 2"),
        ({"kind": "retype", "line": "2", "text": MENDED}, f"Ruling: post 2 line 2 reads: {MENDED}"),
    ],
)
def test_a_ruling_replays_the_fight_goes_in_the_reply_and_can_be_undone(visitor, fight, fields, line):
    before = reply(visitor, fight)
    visitor.send(at(fight, "rule"), post="2", **fields)
    assert not figures(visitor.read(fight), "wrong")
    assert reply(visitor, fight).endswith(f"{line}\n")
    (undo,) = visitor.read(fight).xpath("//article//form[button='Undo']")
    visitor.send(undo.action, **dict(undo.fields))
    assert reply(visitor, fight) == before


def test_a_ruling_replaces_the_one_that_it_contradicts_and_no_other(visitor, fight):
    for post, kind in (("3", "stands"), ("2", "ignores-armor"), ("2", "void"), ("2", "stands")):
        visitor.send(at(fight, "rule"), post=post, kind=kind)
    assert [line for line in reply(visitor, fight).splitlines() if line.startswith("Ruling:")] == [
        "Ruling: post 3 stands",
        "Ruling: post 2 ignores armor",
        "Ruling: post 2 stands",
    ]


def test_a_ruling_applies_to_a_later_audit_from_the_command_line(visitor, fight):
    assert audit(FIGHT.encode(), name="Ferry").mistakes
    visitor.send(at(fight, "rule"), post="2", kind="stands")
    assert not audit(FIGHT.encode(), name="Ferry").mistakes


@pytest.mark.parametrize("name", ["BBCode", "Markdown"])
def test_the_posted_reply_makes_another_moderators_audit_agree(visitor, fight, name):
    visitor.send(at(fight, "rule"), post="2", kind="retype", line="2", text=MENDED)
    thread = f"{FIGHT}=== warden\n{reply(visitor, fight, name)}".encode()
    assert audit(thread).mistakes
    assert not audit(thread, moderators="warden").mistakes


def test_a_ruling_names_a_forums_post_by_link(visitor):
    fight = visitor.send("/audit", files=(io.BytesIO(thread_page("riverside.example").encode()), "page.html"))
    form = visitor.read(fight).get_element_by_id("post-2").forms[0]
    visitor.send(form.action, **dict(form.fields), kind="void")
    assert "Ruling: void post https://riverside.example/post/502" in reply(visitor, fight)


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"post": "9", "kind": "void"}, "no longer in this fight"),
        ({"post": "2", "kind": "banish"}, "not a ruling"),
        ({"post": "2", "kind": "retype", "line": "3", "text": "x"}, "no such line"),
        ({"post": "2", "kind": "retype", "line": "2", "text": " "}, "Type what the line should say"),
        ({"post": "2", "kind": "retype", "line": "2", "text": "purple monkey dishwasher"}, "can read no move"),
        ({"post": "2", "kind": "void", "seen": "another text"}, "has changed since"),
        ({"post": "2", "kind": "answer", "text": "Ruling: post 2 line 2 is by Nobody"}, "does not fit"),
        ({"post": "2", "kind": "answer", "text": "Ruling: post 3 line 1 is right"}, "has changed since"),
        ({"post": "2", "kind": "retype", "line": "2", "text": "x" * 1001}, "up to 1,000"),
    ],
)
def test_a_bad_ruling_is_refused(visitor, fight, fields, error):
    assert error in visitor.post(at(fight, "rule"), **fields).json["error"]
    assert "Ruling:" not in reply(visitor, fight)


def test_a_draft_is_checked_and_not_saved(visitor, fight, home):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    before = files()
    draft = "[quote]Dex 9 + Brawl 9 = 1[/quote][b]Fenwick punches Odile: Dex 3 + Brawl 2 = 5/2 = 5 successes[/b]"
    result = html.fromstring(visitor.post(at(fight, "draft"), author="Otter", text=draft).json["html"])
    assert "1 mistake" in result.findtext(".//h3")  # the draft's own: not post 2's, nor the quoted one
    assert "5" in figures(result, "wrong")[0]
    assert files() == before


def test_a_blow_with_no_figures_is_worked_out_under_the_post_that_settles_it(visitor):
    assert "Isolde Varga's bite hits Gristle" in visitor.words("/fight?key=demo", "post-12")


def test_a_long_thread_is_shown_in_pages_and_a_finding_links_to_its_page(visitor):
    story = "".join(f"=== warden\nThe river goes by{'.' * n}\n" for n in range(60))
    first = visitor.read(visitor.send("/audit", text=story + FIGHT))
    assert len(first.xpath("//article")) == 50
    link = first.get_element_by_id("verdict").xpath(".//li//a/@href")[0]
    assert link.endswith("#post-62")
    assert figures(visitor.read(link.partition("#")[0]), "wrong")


def test_a_players_words_stay_text_on_every_page(visitor):
    words = """"'></textarea><script>steal()</script><img src=x onerror=steal()> ![p](x.png) [l](x) {{ 7 * 7 }}"""
    page = thread_page("riverside.example", 1, [(words, markup.escape(f"{words} {SLIP}"))])
    visitor.send("/board", rules="detect", moderators=words, hidden="")
    fight = visitor.send("/audit", text=page)
    post = visitor.read(fight).get_element_by_id("post-1").forms[0].fields["post"]
    visitor.send(at(fight, "rule"), post=post, kind="retype", line="1", text=f"{words} {SLIP}")
    draft = html.fromstring(visitor.post(at(fight, "draft"), author=words, text=words).json["html"])
    editor = at(fight, "move") + "&post=1&line=1"
    for shown in (draft, *map(visitor.read, (fight, editor, "/board", "/archive?words=steal"))):
        assert "<script>steal()</script>" in shown.text_content()
        assert not shown.xpath("//main//script | //main//img | //*[@onerror] | //a[@href='x']")


@pytest.mark.parametrize("rest", ["&since=0", "&since=99", "&since=x", "&post=-4"])
def test_a_number_out_of_range_is_brought_into_it(visitor, fight, rest):
    assert "tempers are short" in visitor.words(fight + rest)


def test_a_fight_that_is_not_there_is_said_so(visitor):
    response = visitor.client.get("/fight?key=nothing")
    assert response.status_code == 404
    assert "not in the archive" in response.text


def test_a_hidden_name_that_is_nobody_s_is_warned_of_outside_the_reply(visitor, fight):
    assert "Not hidden" not in visitor.words(fight)
    visitor.send("/board", rules="detect", hidden="Fenwik")
    assert 'Did you mean "Fenwick Tarn"?' in visitor.words(fight)
    assert "Fenwik" not in reply(visitor, fight)


def test_a_character_hidden_after_the_fight_was_stored_is_secret_in_its_reply_and_exports(visitor, fight):
    def public():
        query = fight.partition("?")[2]
        return [reply(visitor, f"{fight}&full=1"), visitor.client.get(f"/archive/log?{query}").text]

    def exported():
        return visitor.client.get(f"/archive/export?{fight.partition('?')[2]}&format=markdown").text

    assert all("Dexterity 3 + Brawl 3" in text for text in public())  # Odile's working
    assert "Ask the Storyteller" not in exported()
    visitor.send("/board", rules="detect", hidden="Odile")
    assert "Ask the Storyteller" in exported()
    assert not any("Dexterity 3 + Brawl 3" in text for text in public())


def test_the_reply_is_short_until_it_is_switched(visitor, fight):
    def switched(address):
        return visitor.read(address).get_element_by_id("length").get("href").partition("#")[0]

    long = switched(fight)
    assert ["Attack: Dexterity" in reply(visitor, each) for each in (fight, long, switched(long))] == [
        False,
        True,
        False,
    ]
    assert visitor.read(long).xpath("//section[@id='reply']//input[@name='full']/@value") == ["1"]


def test_a_question_is_shown_as_text_with_a_button_for_each_answer(visitor, fight, monkeypatch):
    choices = (Choice("<i>Odile</i>", 'Ruling: post 2 line 1 reads: "><b>'), Choice("Nobody", "Ruling: void post 2"))
    asked = Finding(2, "unchecked", "unread", "Unclear.", question=Question("Who <b>strikes</b>?", choices))
    monkeypatch.setattr("pbp.web.routes.fight.hiding", lambda *given: replace(hiding(*given), findings=(asked,)))
    page = visitor.read(fight)
    (question,) = page.get_element_by_id("post-2").find_class("question")
    assert "Who <b>strikes</b>?" in question.text_content()
    assert "Who <b>strikes</b>?" in page.get_element_by_id("verdict").text_content()
    assert [(button.text, button.get("value")) for button in question.iter("button")] == list(map(astuple, choices))
    assert "strikes</b>" not in reply(visitor, fight)

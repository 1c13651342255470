from dataclasses import replace

import lxml.html
import pytest
from playwright.sync_api import expect

from pbp.auditor import audit_thread
from pbp.model.audit import Standing
from pbp.model.board import Board, Ruling
from pbp.model.sheet import Sheet
from pbp.report.html.chart import chart
from pbp.report.html.log import render_log
from pbp.rules.catalogue import rule_title
from tests.archive.fights import BOARD, CLAW, POSTS, SHEETS, forum

MARKUP = "</p></script><img src=x onerror=\"document.title='run'\"> {{ 7 * 7 }} & more"


def audit(thread=None, **options):
    return audit_thread(thread or forum(), SHEETS, BOARD, **options)


def page_of(audit):
    return lxml.html.fromstring(render_log(audit))


def words(element):
    return " ".join(element.text_content().split())


def test_posts_stand_in_their_rounds_with_their_words_whole_and_a_link_back():
    page = page_of(audit())
    rounds = [(section.findtext("h2"), section.xpath("article/@data-number")) for section in page.find_class("round")]
    assert rounds == [("Round 1", ["1", "2", "3"]), ("Round 2", ["4", "5", "6"])]
    post = page.get_element_by_id("post-2")
    assert [line.text_content() for line in post.find_class("line")] == POSTS[1][1].split("\n")
    assert "https://sept.example/post/702" in post.xpath("header/a/@href")


def test_a_finding_follows_the_line_that_it_concerns():
    [finding] = page_of(audit()).xpath("//*[@class='finding mistake']")
    line = finding.getprevious()
    assert line.text_content() == POSTS[4][1].split("\n")[1]
    assert "5" in words(line.find_class("wrong")[0])


def test_an_exchange_shows_its_working_and_the_boxes_that_it_filled():
    ruled = audit()
    post = page_of(ruled).get_element_by_id("post-3")
    [exchange] = post.find_class("exchange")
    assert words(exchange.find_class("outcome")[0]) == "3 aggravated"
    assert [words(step) for step in exchange.find_class("working")] == [s.working for s in ruled.exchanges[0].steps]
    assert [box.get("class") for box in post.xpath(".//*[@data-who=1]//i")] == ["aggravated"] * 3 + [None] * 4


def test_the_chart_rises_at_the_post_that_wounds():
    ruled = audit()
    drawn = chart(ruled, ruled.standings[1], 7)
    [(kind, area)] = drawn.wounds
    assert (kind, area.startswith("M0 7"), "H3V4" in area) == ("aggravated", True, True)
    assert drawn.rage.startswith("M0 3")


def test_spoilers_are_opened_and_struck_words_stay_struck():
    post = page_of(audit(forum([("heronwing", f"[spoiler=OOC]\n[s]Bite.[/s] {CLAW}[/spoiler]")]))).find_class("post")[0]
    assert [words(line) for line in post.find_class("line")] == [f"Bite. {CLAW}"]
    assert post.xpath(".//s/text()") == ["Bite."]


def test_an_incomplete_thread_says_so_at_the_top():
    assert "lacks page 2 of 3" in words(page_of(audit(forum(pages={1, 3}))).find_class("masthead")[0])


def test_since_leaves_out_the_earlier_posts():
    page = page_of(audit(since=5))
    assert page.xpath("//article/@id") == ["post-5", "post-6"]
    assert page.find_class("bell")[0].get("d") == "M1 0V7M4 0V7"  # the chart still has the whole fight


def test_only_a_web_address_becomes_a_link():
    thread = forum()
    posts = tuple(replace(post, url="javascript:alert(1)") for post in thread.posts)
    links = page_of(audit(replace(thread, posts=posts, url=" javascript:alert(1)"))).xpath("//a/@href")
    assert {link[0] for link in links} == {"#"}


@pytest.fixture
def open_log(browser, tmp_path):
    """Opens a log from disk. The test fails if it asks for anything else, or logs an error."""
    trouble = []

    def open_log(audit, **options):
        (file := tmp_path / "log.html").write_text(render_log(audit), encoding="utf-8")
        page = browser.new_page(offline=True, **options)
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.goto(file.as_uri())
        return page

    yield open_log
    assert trouble == []


def test_stepping_shows_the_standings_after_each_post(open_log):
    page = open_log(audit())
    wounds = page.locator("#now .aggravated")
    page.get_by_role("button", name="Step through the fight").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#standings")).to_have_text("After post 2")
    expect(wounds).to_have_count(0)
    page.get_by_role("button", name="Next post").click()
    expect(wounds).to_have_count(3)
    expect(page.locator(".current")).to_have_id("post-3")
    page.keyboard.press("Escape")
    expect(page.locator(".ahead")).to_have_count(0)


def test_players_words_stay_text_and_fit_a_phone(open_log):
    thread = forum((*POSTS, (MARKUP, f"{MARKUP}\n{'w' * 300}")), title=MARKUP)
    page = open_log(audit(thread), viewport={"width": 320, "height": 640})
    assert page.title() == f"{MARKUP}: combat log"
    assert page.locator("#post-7 .line").first.text_content() == MARKUP
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_it_is_dark_in_dark_mode_and_white_in_print(open_log):
    page = open_log(audit(), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 27)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#stepper")).to_be_hidden()


def boxes_by_post(ruled):
    """The filled boxes of the second in the cast, wherever a post shows them."""
    cards = page_of(ruled).xpath("//article//*[@data-who=1]")
    return {card.xpath("ancestor::article/@data-number")[0]: len(card.xpath(".//i[@class]")) for card in cards}


DUEL = [
    ("elk", "Bram claws Wren: Dex 3 + Brawl 3 = 6/2 = 3 successes"),
    ("fern", "Wren spends 1 Rage for an extra action.\nWren does not dodge."),
    ("elk", "Bram's damage: Str 7 + claws 1 + 2 carry = 10/2 = 5 agg"),
]


def duel(*more):
    traits = dict.fromkeys(("strength", "stamina", "brawl", "wits", "rage", "gnosis", "willpower"), 3) | {
        "dexterity": 2
    }
    sheets = [
        Sheet(name, player, breed="homid", traits=traits, form="crinos")
        for name, player in (("Bram", "elk"), ("Wren", "fern"))
    ]
    return audit_thread(forum([*DUEL, *more]), sheets, Board("diceless"))


@pytest.mark.parametrize(
    ("soak", "levels"), [("Sta 6 = 6/2 = 3 successes", 2), ("Sta 6 + totem 4 = 10/2 = 5 successes", 0)]
)
def test_a_wound_shows_at_the_post_that_settles_it_and_a_spend_at_its_own(soak, levels):
    ruled = duel(("fern", f"Wren soaks: {soak}"))
    assert any(state.aggravated for state in ruled.posts[1].changes)  # the replay has it two posts early
    shown = boxes_by_post(ruled)
    assert {post: filled for post, filled in shown.items() if filled} == ({"4": levels} if levels else {})
    assert "Rage 2/3" in words(page_of(ruled).get_element_by_id("post-2"))


def test_on_a_phone_the_dead_and_the_incapacitated_are_named(open_log):
    ruled = audit()
    down = [
        replace(state, condition=end) for state, end in zip(ruled.standings, ("dead", "incapacitated"), strict=True)
    ]
    page = open_log(replace(ruled, standings=tuple(down)), viewport={"width": 320, "height": 640})
    page.get_by_role("button", name="Step through the fight").click()
    page.locator("#scrub").press("End")
    for word in ("Dead", "Incapacitated"):
        expect(page.locator("#glance").get_by_text(word)).to_be_visible()


def test_a_retyped_line_is_shown_as_the_moderators_beside_the_players_own():
    ruled = audit_thread(
        forum(DUEL[:1]), (), BOARD, rulings=[Ruling("retype", "https://sept.example/post/701", 1, CLAW)]
    )
    lines = [words(line) for line in page_of(ruled).find_class("line")]
    assert lines == [DUEL[0][1], f"The Storyteller reads this as {CLAW}"]


def test_a_spirit_has_essence_for_boxes_and_a_vampire_blood_and_states_are_named():
    ruled = audit()
    spirit = Standing("Scrag", boxes=17, aggravated=3, essence=14, health="Essence 14/17")
    vampire = Standing("Morrow", boxes=4, blood=8, states=("held by Scrag",))
    page = page_of(replace(ruled, standings=(spirit, vampire)))
    cards = page.get_element_by_id("now").find_class("standing")
    assert [words(card) for card in cards] == ["Scrag Essence 14/17", "Morrow held by Scrag Unhurt Blood 8"]
    assert [len(card.xpath(".//i")) for card in cards] == [0, 4]
    assert "Essence 17/17" in words(page.get_element_by_id("opening"))


def test_a_finding_goes_by_its_rules_title():
    ruled = audit()
    label = words(page_of(ruled).find_class("label")[0])
    assert rule_title(ruled.findings[0].rule) in label

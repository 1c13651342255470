"""The bookmarklet in Chromium, between pbp and a stand-in forum on another loopback port."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from pbp.model.thread import REPLY_OPENS
from pbp.web.assets import bookmarklet
from pbp.web.page_file import PageFile
from tests.web import stand_in_reddit
from tests.web.stand_in_forum import POSTS, VISITORS_TOKEN

# A test cannot reach the bookmarks bar. A link to the same address runs in the same way.
ADD_BOOKMARK = "(href) => document.body.prepend(Object.assign(document.createElement('a'), { href, text: 'Bookmark' }))"


FIRST_RELEASE = Path(__file__).parent / "fixtures" / "first-release-bookmarklet.js"  # never rewrite it
BOTH = pytest.mark.parametrize("href", ["today's", "the first release's"], indirect=True)


@pytest.fixture
def href(request, page, pbp):
    if getattr(request, "param", "") == "the first release's":
        return bookmarklet(urlsplit(pbp.address).port, PageFile().read().bookmarklet_key, FIRST_RELEASE)
    page.goto(pbp.address)
    return page.get_by_role("link", name="Audit with pbp").get_attribute("href")


@pytest.fixture
def visit(page, href):
    def open_with_bookmark(address=None, tab=page):
        if address:
            tab.goto(address)
        tab.evaluate(ADD_BOOKMARK, href)
        return tab.get_by_role("link", name="Bookmark")

    return open_with_bookmark


def new_tab(page, link):
    with page.context.expect_page() as opened:
        link.click()
    return opened.value


@BOTH
def test_the_round_trip_on_https(page, secure_forum, visit, home):
    forum = secure_forum
    tab = new_tab(page, visit(forum.thread))
    expect(tab.locator("#post-2 .text")).to_contain_text(re.compile(r"7\W+8\W+2\W+9\W+3\W+4"))  # drawn by script
    expect(tab.locator("#verdict")).to_contain_text("1 mistake")
    expect(tab.locator("#incomplete")).to_contain_text("Incomplete.")

    visit(f"{forum.thread}?page=2").click()
    expect(tab.locator("article")).to_have_count(3)
    expect(tab.locator("#incomplete")).to_have_count(0)

    quick_reply = page.locator("textarea")
    expect(quick_reply).to_have_value("")
    quick_reply.fill("Thanks, both.")
    tab.get_by_text("Rule on post 2").click()
    tab.get_by_role("button", name="Let it stand").click()
    expect(tab.locator("#verdict")).to_contain_text("no mistakes")
    tab.get_by_role("button", name="Put in Quick Reply").click()
    expect(tab.locator(".toast")).to_contain_text("is in the Quick Reply box")

    assert quick_reply.input_value().startswith(f"Thanks, both.\n\n{REPLY_OPENS}")
    assert quick_reply.input_value().endswith(f"{forum.host}/post/502 stands\n")
    assert forum.requests == ["GET /thread/42/the-late-ferry", "GET /thread/42/the-late-ferry?page=2"]
    assert not any(VISITORS_TOKEN.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_with_no_quick_reply_box_the_reply_is_copied(page, forum, visit):
    tab = new_tab(page, visit(forum.thread))
    page.locator("form").evaluate("(form) => form.remove()")
    tab.get_by_role("button", name="Put in Quick Reply").click()
    expect(tab.locator(".toast")).to_contain_text("so the reply was copied")
    assert tab.evaluate("navigator.clipboard.readText()").startswith(REPLY_OPENS)


@pytest.mark.parametrize("blocker", ["the forum's opener policy", "a pop-up blocker"])
def test_when_the_window_link_is_blocked_it_falls_back_to_copy_and_paste(page, forum, visit, blocker):
    if blocker == "a pop-up blocker":
        bookmark = visit(forum.thread)
        page.evaluate("() => { window.open = () => null; }")
        bookmark.click()
        expect(page.locator("#pbp-note")).to_contain_text("Allow pop-ups for this site")
        tab = new_tab(page, page.get_by_role("link", name="Open pbp"))
    else:
        forum.headers["Cross-Origin-Opener-Policy"] = "same-origin"
        tab = new_tab(page, visit(forum.thread))
    page.get_by_role("button", name="Copy this page").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    box = tab.get_by_role("textbox", name="Paste the")
    box.press("ControlOrMeta+v")
    assert "vdice-value" in box.input_value()
    assert VISITORS_TOKEN not in box.input_value()
    tab.get_by_role("button", name="Audit the thread").click()
    expect(tab.locator("#verdict")).to_contain_text("1 mistake")
    expect(tab.get_by_role("button", name="Put in Quick Reply")).to_be_hidden()


def put(tab, label="Put in Quick Reply"):
    tab.locator(".toast").evaluate("(toast) => toast.replaceChildren()")
    tab.get_by_role("button", name=label).click()
    expect(tab.locator(".toast")).to_contain_text("The reply is in")


def test_a_second_press_replaces_the_audit_and_keeps_the_moderator_s_own_words(page, forum, visit):
    tab, box = new_tab(page, visit(forum.thread)), page.locator("textarea")
    box.fill("Thanks, both.")
    put(tab)
    box.fill(f"{box.input_value()}Ruling: Odile takes 1 bashing\nOn we go.")
    tab.get_by_label("Start at post").fill("2")
    put(tab)
    text = box.input_value()
    assert text.count(REPLY_OPENS) == 1 and "post 2 (rolled" in text
    assert text.startswith("Thanks, both.") and text.endswith("Ruling: Odile takes 1 bashing\nOn we go.")


@pytest.mark.parametrize("layout", ["old", "Markdown", "rich text"])
def test_it_fills_reddit_s_comment_box_and_never_posts(page, forum, visit, layout):
    path = stand_in_reddit.PATH
    forum.pages[path] = stand_in_reddit.OLD if layout == "old" else stand_in_reddit.todays(layout)
    tab, box = new_tab(page, visit(forum.origin + path)), page.get_by_role("textbox", name="Comment")
    put(tab, "Put in Reddit's comment box")
    tab.get_by_label("Start at post").fill("2")
    put(tab, "Put in Reddit's comment box")
    if layout == "rich text":
        text = box.inner_text()
        assert "**" not in text and box.locator("table").count() == 1
    else:
        text = box.input_value()
        assert text == tab.locator("#Markdown-1").input_value()
    assert text.count(REPLY_OPENS) == 1 and "post 2 (" in text and "1 mistake" in text
    assert forum.requests == [f"GET {path}"]


def test_from_the_last_page_it_links_the_others_and_the_reply_goes_to_the_tab_used_last(page, forum, visit):
    forum.posts = (*POSTS, ("warden", "The horn sounds."), ("heron", "She steps back."))
    tab = new_tab(page, visit(f"{forum.thread}?page=3"))
    links = tab.locator("#incomplete a[target]")
    expect(links).to_have_text(["page 1", "page 2"])
    links.evaluate_all("(links) => links.forEach((link) => (link.protocol = 'http:'))")  # as the stand-in is
    second = new_tab(page, links.first)
    second.wait_for_url("**/*?page=1")
    visit(tab=second).click()
    expect(links).to_have_text(["page 2"])  # in the same tab of pbp's

    third = page.context.new_page()
    other = new_tab(third, visit(f"{forum.thread}?page=2", third))
    expect(other.locator("article")).to_have_count(5)
    tab.reload()
    put(tab)
    assert [REPLY_OPENS in each.locator("textarea").input_value() for each in (page, second, third)] == [0, 0, 1]

    third.reload()
    put(other)
    assert REPLY_OPENS in second.locator("textarea").input_value()
    second.reload()
    tab.get_by_role("button", name="Put in Quick Reply").click()
    expect(tab.locator(".toast")).to_contain_text("click the bookmarklet again")


def test_with_pbp_stopped_the_advice_is_in_front(page, forum, visit, pbp):
    bookmark = visit(forum.thread)
    pbp.stop()
    tab = new_tab(page, bookmark)
    expect(page.locator("#pbp-note")).to_contain_text("Start it")
    assert tab.is_closed() or tab.wait_for_event("close")


@BOTH
def test_on_a_page_that_is_no_thread_it_says_what_to_click(page, forum, visit):
    board = "<html><script>window.proboards && proboards.data([['route',{}]])</script>"
    forum.pages = {"/": f'{board}<div class="container boards">', "/search": f'{board}<div class="captcha-container">'}
    tab = new_tab(page, visit(f"{forum.origin}/"))
    expect(tab.locator("#why")).to_contain_text(re.compile("(front page|list of threads), not a thread. Go back"))
    visit(f"{forum.origin}/search").click()
    expect(tab.locator("#why")).to_contain_text(re.compile("(search page|part of the forum), not a thread. Go back"))
    expect(tab.get_by_role("textbox")).to_be_hidden()


@BOTH
def test_on_pbp_s_own_tab_it_says_so(page, forum, visit, href):
    tab = new_tab(page, visit(forum.thread))
    expect(tab.locator("#reply")).to_be_visible()
    tab.evaluate(unquote(href.removeprefix("javascript:")))  # the page's policy stops a link, but not a bookmark
    expect(tab.get_by_text("pbp's own page")).to_be_visible()


def test_a_link_to_a_forum_on_https_is_fetched(visitor, secure_forum):
    visitor.desk.change({("proboards", "delay_seconds"): 0})
    address = visitor.send("/link", text=secure_forum.thread)
    for fetch in visitor.desk.fetches.running():
        fetch.over.wait()
    assert "Fenwick dodges" in visitor.client.get(address, follow_redirects=True).text

"""The bookmarklet in Chromium, between pbp and a stand-in forum on another loopback port."""

import re

import pytest
from playwright.sync_api import expect

from pbp.model.thread import REPLY_OPENS
from tests.web.stand_in_forum import VISITORS_TOKEN

# A test cannot reach the bookmarks bar. A link to the same address runs in the same way.
ADD_BOOKMARK = "(href) => document.body.prepend(Object.assign(document.createElement('a'), { href, text: 'Bookmark' }))"


@pytest.fixture
def visit(page, pbp):
    page.goto(pbp.address)
    href = page.get_by_role("link", name="Audit with pbp").get_attribute("href")

    def open_with_bookmark(address):
        page.goto(address)
        page.evaluate(ADD_BOOKMARK, href)
        return page.get_by_role("link", name="Bookmark")

    return open_with_bookmark


def new_tab(page, link):
    with page.context.expect_page() as opened:
        link.click()
    return opened.value


def test_the_round_trip(page, forum, visit, home):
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


def test_on_a_page_that_is_no_thread_it_says_so(page, forum, visit):
    tab = new_tab(page, visit(f"http://{forum.host}/"))
    expect(tab.get_by_role("heading", name="The thread did not come through")).to_be_visible()
    expect(tab.locator("#why")).to_contain_text("front page")

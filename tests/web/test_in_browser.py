"""A moderator's evening, in Chromium."""

import pytest
from playwright.sync_api import expect

from pbp.model.thread import REPLY_CLOSES, REPLY_OPENS
from pbp.web.guards import MAX_UPLOAD_MB
from tests.web.clicks import DROP, paste, press
from tests.web.stand_in_forum import FIGHT, SHEETS, SLIP, thread_page


def copied(page, name):
    press(page, f"Copy as {name}")
    expect(page.locator(".toast")).to_contain_text(f"{name} ")
    return page.evaluate("navigator.clipboard.readText()")


def test_from_a_paste_to_a_copied_reply(page, pbp):
    page.goto(f"{pbp.address}board")
    page.get_by_label("Paste a sheet").fill(SHEETS)
    press(page, "Add sheets")
    expect(page.get_by_text("The sheets are saved.")).to_be_visible()
    paste(page, pbp)
    expect(page.locator("#verdict")).to_contain_text("1 mistake")
    expect(page.locator("#standings")).to_contain_text("Odile Marsh")

    page.locator("button.figure.wrong").click()
    expect(page.locator(".why:visible")).to_contain_text("Wrong")
    expect(page.locator(".why:visible .rule-text")).not_to_be_empty()

    bbcode, markdown = copied(page, "BBCode"), copied(page, "Markdown")
    for reply in (bbcode, markdown):
        assert reply.startswith(REPLY_OPENS)
        assert "Post 2, Odile Marsh" in reply
        assert reply.strip().endswith(REPLY_CLOSES)
    assert "[b]" in bbcode
    assert "[b]" not in markdown


def test_a_ruling_survives_a_restart(page, serve):
    pbp = serve("--port", "0")
    paste(page, pbp)
    page.get_by_text("Rule on post 2").click()
    press(page, "Let it stand")
    expect(page.locator("#verdict")).to_contain_text("no mistakes")
    pbp.stop()

    paste(page, serve("--port", "0"), FIGHT + "=== warden\nThe ferry docks.")
    expect(page.locator("#verdict")).to_contain_text("no mistakes")
    assert "Ruling: post 2 stands" in copied(page, "BBCode")
    page.keyboard.press("u")
    expect(page.locator("#verdict")).to_contain_text("1 mistake")


def test_by_keyboard_alone_a_line_is_retyped_and_a_draft_survives_it(page, pbp):
    def tab_to(target):
        for _ in range(80):
            page.keyboard.press("Tab")
            if target.evaluate("(element) => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    paste(page, pbp)
    tab_to(page.locator("button.figure.wrong"))
    page.keyboard.press("Enter")
    expect(page.locator(".why:visible")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".why:visible")).to_have_count(0)

    tab_to(page.get_by_label("Posted by"))
    page.keyboard.type("Fen")
    tab_to(page.get_by_label("Draft", exact=True))
    page.keyboard.insert_text("Fenwick punches Odile: Dex 3 + Brawl 2 = 5/2 = 5 successes")
    expect(page.locator("#draft-result")).to_contain_text("1 mistake")

    tab_to(page.get_by_role("tab", name="Preview"))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_label("The reply as BBCode")).to_be_visible()

    tab_to(page.get_by_label("Correct line 2 of post 2"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("What it is")).to_be_focused()
    tab_to(page.get_by_text("Or type the whole line"))
    page.keyboard.press("Enter")
    line = page.get_by_label("What the line should say")
    tab_to(line)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(SLIP.replace("4 successes", "3 successes"))
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("no mistakes")
    expect(page.locator("#post-2")).to_be_focused()
    expect(page.locator("#draft-result")).to_contain_text("1 mistake")


def test_an_error_leaves_what_was_typed_and_dropped_pages_add_up(page, pbp):
    page.goto(pbp.address)
    box, error = page.get_by_label("Paste the thread"), page.get_by_role("alert").first
    box.fill(FIGHT)
    page.evaluate(DROP, [["film.mp4", "x" * 1024, MAX_UPLOAD_MB * 1024 + 1]])
    press(page, "Audit the thread")
    expect(error).to_contain_text(f"{MAX_UPLOAD_MB} MB")
    expect(box).to_have_value(FIGHT)

    press(page, "Clear the files")
    for number in (2, 1):
        page.evaluate(DROP, [[f"{number}.html", thread_page("riverside.example", number), 1]])
    press(page, "Audit the thread")
    expect(error).to_contain_text("cannot be placed")
    expect(box).to_have_value(FIGHT)

    box.clear()
    press(page, "Audit the thread")
    expect(page.locator("article")).to_have_count(3)

    page.goto(pbp.address)
    box.fill(FIGHT)
    pbp.stop()
    press(page, "Audit the thread")
    expect(error).to_contain_text("not answering")
    expect(box).to_have_value(FIGHT)


def test_every_page_fits_a_phone_and_loads_nothing_from_elsewhere(page, pbp):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 340, "height": 700})
    paste(page, pbp, f"{FIGHT}=== {'long' * 20}\n{'word' * 100}")
    for address in (page.url, *(pbp.address + path for path in ("", "fight?key=demo", "archive", "outbox", "board"))):
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, address
    page.goto(f"{pbp.address}archive/log?key=demo")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Salt Barn")
    assert all(url.startswith(pbp.address) for url in asked)

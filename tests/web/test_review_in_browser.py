"""Reviewing a fight by keys and clicks, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.clicks import paste, press
from tests.web.stand_in_forum import DODGE, NEXT_ROUND, ODD, OPENING, SHEETS


@pytest.fixture
def board(home, serve):
    (home / "cast.txt").write_text(SHEETS)
    (home / "board.toml").write_text('moderators = ["warden"]\nsheets = ["cast.txt"]\n')
    return serve("--port", "0", "--config", str(home / "board.toml"))


def test_a_move_is_corrected_by_clicks_and_what_it_raises_is_settled_by_keys(page, board):
    paste(page, board, OPENING + ODD.format(3, 6) + DODGE + NEXT_ROUND + ODD.format(4, 6))
    reply, dialog = page.locator("#reply .preview"), page.get_by_role("dialog")
    page.get_by_label("Correct line 1 of post 2").click()
    dialog.get_by_label("What it is").select_option("An attack")
    for name, choice in {"actor": "Odile Marsh", "target": "Fenwick Tarn", "weapon": "Punch"}.items():
        dialog.locator(f"[name={name}]").select_option(choice)
    for role, number in (("Successes", "3"), ("Pool", "6")):
        dialog.get_by_role("radio", name=role).check()
        button = dialog.locator(".number", has_text=number)
        if role not in button.inner_text():
            button.click()
        expect(button).to_contain_text(role)
    press(page, "Read it this way")
    expect(dialog).to_be_hidden()
    expect(reply).to_contain_text("with punch: 6 dice, 3 successes")
    expect(page.locator("#post-5")).to_contain_text("Read by habit")

    question = page.locator(".point.current")
    expect(question).to_contain_text("4 outta 6")
    page.keyboard.press("j")
    page.keyboard.press("1")
    expect(reply).to_contain_text("halve to 3, not 4")
    expect(page.locator(".point.current.wrong")).to_be_focused()
    page.keyboard.press("l")
    expect(reply).not_to_contain_text("halve to 3, not 4")
    page.keyboard.press("u")
    expect(reply).to_contain_text("halve to 3, not 4")


def test_a_draft_outlives_a_reload_and_its_letters_are_no_keys(page, board):
    paste(page, board, OPENING + DODGE.replace("2 successes", "3 successes"))
    page.get_by_label("Posted by").select_option("heron")
    draft = page.get_by_label("Draft", exact=True)
    draft.press_sequentially("slu")
    page.reload()
    expect(draft).to_have_value("slu")
    expect(page.get_by_label("Posted by")).to_have_value("heron")
    expect(page.locator("#verdict")).not_to_contain_text("Your rulings")

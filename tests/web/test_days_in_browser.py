"""One fight over a week, as its moderator lives it in Chromium."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.web.stand_in_forum import FIGHT, SHEETS

PUNCH = "Round {}\nOdile punches Fenwick: Dex 3 + Brawl 3 = 6/2 = {} successes"
DODGE = "Fenwick dodges: Dex 3 + Dodge 1 = 4/2 = {} successes"


@pytest.fixture(autouse=True)
def board(home):
    (home / "sheets.txt").write_text(SHEETS)
    (home / "config.toml").write_text('rules = "diceless"\nmoderators = ["warden"]\nsheets = ["sheets.txt"]\n')


def paste(page, pbp, text):
    page.goto(pbp.address)
    page.get_by_role("textbox", name="Paste the").fill(text)
    page.get_by_role("button", name="Audit the thread").click()
    expect(page.locator("#reply")).to_be_visible()


def copied(page):
    page.locator(".toast").evaluate("(toast) => toast.replaceChildren()")
    page.get_by_role("button", name="Copy as BBCode").click()
    expect(page.locator(".toast")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def press(page, post, label, then):
    page.locator(f"#post-{post}").get_by_role("button", name=label).click()
    expect(page.locator("#reply")).to_contain_text(then)


def test_every_slip_is_in_exactly_one_reply(page, pbp):
    thread, replies = [("warden", "The ferry is late, and tempers are short.")], []

    def audit(first=1):
        text = "".join(f"=== {author}\n{words}\n" for author, words in filter(None, thread[first - 1 :]))
        if first == 1:
            paste(page, pbp, text)
            return
        page.get_by_label("Paste more of this fight").fill(text)
        page.get_by_role("button", name="Add to this fight").click()
        expect(page.locator("article")).to_have_count(len(thread))

    def reply(*meanwhile):
        replies.append(copied(page))
        thread.extend([*meanwhile, ("warden", replies[-1])])
        return replies[-1]

    # Monday. A second slip is posted while the moderator is still reading, so the reply goes up as post 5.
    thread += [("heron", PUNCH.format(1, 4)), ("otter", DODGE.format(2))]
    audit()
    reply(("heron", PUNCH.format(2, 5)))

    # Tuesday. Post 3 is edited into a slip, and a player pastes Monday's audit.
    thread[2] = "otter", DODGE.format(3)
    thread += [("otter", DODGE.format(4)), ("otter", replies[0])]
    audit()
    expect(page.locator("#news")).to_contain_text("changes to post 3; 3 mistakes to tell")
    expect(page.locator("#post-3 header")).to_contain_text("Changed since the last reply")
    reply()

    # Wednesday. Only the new posts are pasted, and the moderator lets Monday's first slip stand.
    thread += [("heron", PUNCH.format(3, 6)), ("otter", DODGE.format(2))]
    audit(first=8)
    page.get_by_text("Rule on post 2", exact=True).click()
    press(page, 2, "Let it stand", then="Taken back: a correction to post 2")
    assert reply().endswith("Ruling: post 2 stands\n")

    # Thursday. A post is ruled void, and on Friday that posted ruling is undone.
    thread += [("heron", PUNCH.format(4, 2))]
    audit()
    page.get_by_text("Rule on post 12", exact=True).click()
    press(page, 12, "Void it", then="Ruling: void post 12")
    reply()
    audit()
    press(page, 12, "Undo", then="Ruling: withdraw")
    reply()

    # Saturday. Post 12 is deleted and post 4 mended. This reply is marked as posted, and no later paste shows it.
    thread[11], thread[3] = None, ("heron", PUNCH.format(2, 3))
    audit()
    replies.append(copied(page))
    assert "post 4, which has been edited" in replies[-1] and "post 12, which has been deleted" in replies[-1]
    page.get_by_role("button", name="I have posted it").click()
    expect(page.locator("#news")).to_contain_text("Nothing new")

    thread += [("otter", "He sits down on a bollard.")]
    audit()
    expect(page.locator("#news")).to_have_text("Since the last reply: 1 new post.")
    replies.append(copied(page))
    told = Counter(number for text in replies for number in re.findall(r"\[b\]Post (\d+), \w+ \w+\[/b\]", text))
    assert told == dict.fromkeys(("2", "3", "4", "6", "9", "12"), 1)
    assert sum(text.count("Taken back:") for text in replies) == 3
    page.goto(f"{pbp.address}archive")
    expect(page.locator("a.title")).to_have_count(1)


def test_what_is_shown_is_copied_and_nothing_typed_is_lost(page, pbp):
    paste(page, pbp, FIGHT)
    draft = page.get_by_label("Draft", exact=True)
    draft.fill("Odile shifts to Crinos")
    page.get_by_label("Start at post").fill("3")
    assert "post 3 (diceless" in copied(page)
    page.get_by_role("link", name="Switch to the long reply").click()
    expect(page.get_by_role("link", name="Switch to the short reply")).to_be_visible()
    page.get_by_label("Start at post").fill("")
    page.get_by_label("Start at post").press("Enter")
    expect(page.locator("#as-preview")).to_contain_text(re.compile("posts 1-3.*halving", re.DOTALL))
    expect(draft).to_have_value("Odile shifts to Crinos")
    page.get_by_label("Start at post").fill("2")
    page.reload()
    expect(page.locator("#as-preview")).to_contain_text("posts 2-3")
    expect(draft).to_have_value("Odile shifts to Crinos")

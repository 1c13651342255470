"""Copies of one page as Chromium itself makes them, and a backup dropped on a screen that takes no files."""

import re
from datetime import timedelta
from types import SimpleNamespace

from playwright.sync_api import expect

from pbp.archive.exports.backups import as_export
from pbp.archive.store import Archive
from pbp.settings.loader import load_settings
from tests.archive.fights import POSTS, START, edited, pasted
from tests.generator.board_pages import board_date, board_pages
from tests.web.clicks import DROP, press


def forum_page(posts, *, lately=0, marked=None):
    """Each account has a signature of its own, and the last `lately` posts show no date, as on the day itself."""
    times = [START + timedelta(hours=number) for number in range(len(posts))]
    written = [SimpleNamespace(author=who, blocks=[SimpleNamespace(kind="sum", text=text)]) for who, text in posts]
    (html,) = board_pages("The Ferry", list(zip(written, times, strict=True)), 20)
    mark = f"<div>Last Edit: {board_date(times[-1])} by somebody</div>"
    feet = (
        f'{mark * (number == marked)}<div class="signature">{who}: 9 dice' for number, (who, _) in enumerate(posts, 1)
    )
    html = re.sub(r'<div class="signature"><i>.*?</i>', lambda _: next(feet), html)
    for time in times[len(times) - lately :]:
        html = html.replace(board_date(time), "2 hours ago")
    return re.sub(r"<link .*?>|<script.*?</script>|<img .*?>", "", html, flags=re.S)


def copy_and_paste(page, html, box):
    forum = page.context.new_page()
    forum.set_content(html)
    forum.keyboard.press("ControlOrMeta+a")
    forum.keyboard.press("ControlOrMeta+c")
    forum.close()
    page.get_by_label(box).focus()
    page.keyboard.press("ControlOrMeta+v")
    expect(page.get_by_label(box)).not_to_have_value("")


def test_select_all_copies_taken_on_two_days_are_one_fight(page, pbp):
    page.goto(pbp.address)
    copy_and_paste(page, forum_page(POSTS[:3], lately=2), "Paste the thread")
    press(page, "Audit the thread")
    expect(page.locator("#post-3")).to_contain_text("pikestaff: 9 dice")  # one post cannot show that it is a signature
    fight = page.url

    page.goto(pbp.address)
    later = edited(POSTS, 2, "= 6 agg", "= 7 agg")
    copy_and_paste(page, forum_page(later, lately=1, marked=2), "Paste the thread")
    press(page, "Audit the thread")
    expect(page.locator("#arrived")).to_contain_text("3 posts added, 1 post edited.")
    assert page.url == fight
    with Archive(load_settings(None).archive, read_only=True) as archive:
        (stored,) = archive.fights()
        assert [post.text for post in archive.record(stored.id).thread.posts] == [text for _, text in later]


def test_a_backup_is_restored_from_a_screen_with_no_form_for_files(page, pbp, tmp_path):
    with Archive(tmp_path / "other.db") as other:
        backup = "".join(as_export([other.record(other.add(pasted()).fight.id)]))
    page.goto(f"{pbp.address}outbox")
    page.evaluate(DROP, [["notes.txt", "Fog.", 1]])
    expect(page.locator(".toast")).to_contain_text("Only a backup")
    page.evaluate(DROP, [["fights.json", backup, 1]])
    expect(page.get_by_text("The backup is restored: 1 fight added.")).to_be_visible()
    expect(page.get_by_role("link", name="The Ferry", exact=True)).to_be_visible()

    page.goto(pbp.address)
    page.get_by_label("Paste the thread").fill("Half a thought")
    page.evaluate(DROP, [["fights.json", backup, 1]])
    expect(page.locator(".toast")).to_contain_text("1 fight already here")
    expect(page.get_by_label("Paste the thread")).to_have_value("Half a thought")

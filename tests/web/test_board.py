import io
import json
import os
import stat

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import pbp
from pbp.cli import main
from pbp.model.errors import PbpError
from pbp.settings.loader import load_settings
from pbp.sources import load_cast
from pbp.web.page_file import PageFile
from tests.web.stand_in_forum import FIGHT, SHEETS, VISITORS_TOKEN, thread_page

ODILE, FENWICK = SHEETS.split("\n\n")


def names(visitor):
    return [sheet.name for sheet in visitor.desk.sheets()]


def test_choices_are_remembered_and_shown(visitor):
    visitor.send("/board", rules="rolled", moderators=" warden \r\n\r\nTarn, the Elder\r\nwarden", hidden="*")
    board = visitor.desk.board()
    assert (board.rules, board.moderators, board.hidden) == ("rolled", ("warden", "Tarn, the Elder"), ("*",))
    assert visitor.read("/board").get_element_by_id("board").fields["rules"] == "rolled"


def test_the_page_changes_the_settings_file_only_where_it_differs(visitor, home):
    (home / "config.toml").write_text('rules = "rolled"\nmoderators = ["warden"]\n')
    visitor.send("/board", rules="detect", moderators="warden", hidden="")
    assert (home / "config.toml").read_text() == 'moderators = ["warden"]\n'


def test_sheets_are_added_edited_and_removed(visitor):
    visitor.send("/board/sheets", text=ODILE, files=(io.BytesIO(FENWICK.encode("utf-16")), "fenwick.txt"))
    assert names(visitor) == ["Fenwick Tarn", "Odile Marsh"]
    fenwick, odile = (text.id for text in visitor.desk.memory.read().sheets)
    visitor.send("/board/sheets", id=odile, text=ODILE.replace("Brawl 3", "Brawl 5"))
    visitor.send("/board/sheets", id=fenwick, text=FENWICK, remove="yes")
    assert [(sheet.name, sheet.traits["brawl"]) for sheet in visitor.desk.sheets()] == [("Odile Marsh", 5)]


def test_an_edit_that_holds_no_sheet_leaves_the_old_one(visitor):
    visitor.send("/board/sheets", text=ODILE)
    id = visitor.desk.memory.read().sheets[0].id
    assert "no character sheet" in visitor.post("/board/sheets", id=id, text="Back soon.").json["error"]
    assert names(visitor) == ["Odile Marsh"]


def test_a_sheet_needs_a_name(visitor):
    nameless = ODILE.replace("Name: Odile Marsh\nPlayer: heron\n", "")
    assert "names no character" in visitor.post("/board/sheets", text=nameless).json["error"]


ONE_BAD_SHEET = {
    "pack.txt": f"{ODILE}\n\nName: Bram Holt\nRatings to come.",
    "pack.toml": '[[character]]\nname = "Odile Marsh"\nstrength = 3\n[[character]]\nname = "Bram Holt"\nstrength = "x"',
    "pack.html": thread_page("river.example", 1, [("heron", ODILE.replace("\n", "<br>")), ("elk", "Name: Bram Holt")]),
}


@pytest.mark.parametrize("file", ONE_BAD_SHEET)
def test_one_bad_sheet_is_named_and_the_rest_are_kept(visitor, file):
    visitor.send("/board/sheets", files=(io.BytesIO(ONE_BAD_SHEET[file].encode()), file))
    assert names(visitor) == ["Odile Marsh"]
    (fault,) = visitor.read("/board").xpath("//p[starts-with(., 'Left out')]")
    assert "Bram Holt" in fault.text


def test_a_pasted_sheet_with_no_name_is_left_out_beside_one_that_has(visitor):
    nameless = ODILE.replace("Name: Odile Marsh\nPlayer: heron\n", "")
    visitor.send("/board/sheets", text=f"{nameless}\n\n{FENWICK}")
    assert names(visitor) == ["Fenwick Tarn"]
    assert "Left out: A sheet here names no character" in visitor.words("/board")


def test_the_later_of_two_sheets_counts_and_the_page_says_so(visitor):
    visitor.send("/board/sheets", text=ODILE)
    visitor.send("/board/sheets", text=ODILE.replace("Brawl 3", "Brawl 5").replace("Gnosis 3, ", ""))
    assert [sheet.traits["brawl"] for sheet in visitor.desk.sheets()] == [5]
    assert visitor.words("/board").count("Replaced by a later sheet") == 1
    assert "Not found: Gnosis" in visitor.words("/board")


def test_of_a_saved_sheets_thread_only_the_sheets_are_kept(visitor):
    page = thread_page("riverside.example", 1, [("warden", "Post them here."), ("heron", ODILE.replace("\n", "<br>"))])
    visitor.send("/board/sheets", files=(io.BytesIO(page.encode()), "sheets.html"))
    assert names(visitor) == ["Odile Marsh"]
    kept = visitor.desk.memory.path.read_text()
    assert VISITORS_TOKEN not in kept
    assert "Post them here" not in kept


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_only_its_owner_can_read_what_is_remembered():
    assert stat.S_IMODE(PageFile().path.stat().st_mode) == 0o600


def test_a_damaged_file_is_named_and_left_alone(home):
    (home / "page.json").write_text('{"port": ')
    with pytest.raises(PbpError, match=r"page\.json is damaged"):
        PageFile(home / "page.json")
    assert (home / "page.json").read_text() == '{"port": '


def test_a_file_that_lacks_its_secrets_gains_lasting_ones_and_loses_nothing(home):
    (home / "page.json").write_text('{"port": 9001, "from_a_later_release": 1}')
    memory = PageFile(home / "page.json")
    assert memory.read().bookmarklet_key == PageFile(home / "page.json").read().bookmarklet_key
    assert json.loads(memory.path.read_text())["from_a_later_release"] == 1


RELEASED = {
    "port": 8713,
    "form_token": "t" * 32,
    "bookmarklet_key": "k" * 32,
    "rules": "diceless",
    "moderators": ["warden"],
    "hidden": ["Odile"],
    "sheets": [{"id": "0123456789ab", "name": "The pasted text", "text": SHEETS}],
}


@pytest.fixture
def released(home, visitor):
    (home / "config.toml").write_text('rules = "rolled"\nmoderators = ["pilot"]\n')
    visitor.desk.memory.path.write_text(json.dumps(RELEASED | {"form_token": visitor.token}))


def command(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code in (0, 1), result.output
    return result.stdout


def test_the_command_line_honours_a_released_page_file_and_a_flag_still_wins(released, home, monkeypatch):
    fight = f"{FIGHT}=== warden\nRuling: post 2 stands".encode()
    audit = pbp.audit(fight)
    assert (audit.rules, audit.mistakes, audit.hidden) == ("diceless", (), ("Odile Marsh",))
    assert "Fenwick Tarn" in command("sheets")
    (home / "own.txt").write_text(FENWICK)
    flagged = pbp.audit(fight, moderators="pilot", sheets="own.txt")
    assert (len(flagged.mistakes), [sheet.name for sheet in flagged.sheets]) == (1, ["Fenwick Tarn"])
    assert pbp.audit(fight, rules="rolled").rules == "rolled"
    monkeypatch.setenv("PBP_RULES", "rolled")
    assert pbp.audit(fight).rules == "rolled"


def test_what_is_changed_moves_from_a_released_page_file_to_the_settings(released, visitor, home):
    visitor.desk.name_moderator("elder")
    visitor.desk.name_moderator("@Elder")
    assert (home / "config.toml").read_text() == 'rules = "rolled"\nmoderators = ["warden", "elder"]\n'
    board = load_settings().board
    assert (board.rules, board.moderators, board.hidden) == ("diceless", ("warden", "elder"), ("Odile",))


def test_the_watcher_uses_the_sheets_and_hides_whom_the_page_does(visitor, home, forum):
    (home / "config.toml").write_text(f'[proboards]\ndelay_seconds = 0\n[[watch]]\nurl = "{forum.thread}"\n')
    visitor.send("/board/sheets", text=SHEETS)
    shown = command("watch", "--once", "--dry-run")
    visitor.fill("/board", "board", hidden=["Odile Marsh"])
    hidden = command("watch", "--once", "--dry-run")
    assert ["4/4" in reply and "5/5" in reply for reply in (shown, hidden)] == [True, False]
    assert ["Ask the Storyteller" in reply for reply in (shown, hidden)] == [False, True]


@pytest.mark.parametrize(
    ("typed", "hidden"),
    [("Ember", ("Ember-in-Snow",)), ("Odile Marsh, Fenwick", ("Odile Marsh", "Fenwick")), ("*", ("*",))],
)
def test_a_typed_name_hides_whom_it_means(visitor, typed, hidden):
    visitor.send("/board/sheets", text=f"{SHEETS}\n{ODILE.replace('Odile Marsh', 'Ember-in-Snow')}")
    assert visitor.fill("/board", "board", hidden=typed)["said"] == "Saved."
    assert visitor.desk.board().hidden == hidden


def test_the_characters_are_offered_and_a_name_that_hides_nobody_says_so(visitor):
    visitor.send("/audit", text=FIGHT)
    assert "hides nobody" in visitor.fill("/board", "board", hidden="Fenwik")["said"]
    assert visitor.read("/board").xpath("//input[@name='hidden']/@value") == ["*", "Fenwik", "Fenwick", "Odile"]
    assert "Did you mean Fenwick?" in visitor.words("/board")


def test_a_tab_left_open_unhides_nobody_and_claims_nothing(visitor):
    visitor.send("/board/sheets", text=SHEETS)
    stale, id = visitor.read("/board"), visitor.desk.memory.read().sheets[0].id
    visitor.fill("/board", "board", hidden="Odile Marsh", moderators="warden")
    visitor.fill(stale, "board", hidden="Fenwick Tarn", moderators="pilot")
    board = visitor.desk.board()
    assert (board.hidden, board.moderators) == (("Odile Marsh", "Fenwick Tarn"), ("warden", "pilot"))
    visitor.send("/board/sheets", id=id, remove="yes")
    assert "nothing was removed" in visitor.fill(stale, f"text-{id}", remove="yes")["error"]
    assert "nothing was saved" in visitor.fill(stale, f"text-{id}")["error"]
    assert names(visitor) == []


def test_a_file_of_rules_is_kept_unless_another_rule_set_is_chosen(visitor, home):
    (home / "ours.toml").write_text('rules = "rolled"\nstun = true')
    (home / "config.toml").write_text('rules = "ours.toml"\n')
    visitor.fill("/board", "board", moderators="warden")
    visitor.fill("/board/rules", "rules", stun="")
    assert (load_settings().board.rules, load_settings().board.house) == ("rolled", {"stun": False})


def test_the_first_visit_asks_for_the_storyteller_once(visitor):
    assert visitor.fill("/", "welcome")["field"] == "account"
    visitor.fill("/", "welcome", account="@warden", rules="rolled")
    assert (load_settings().board.moderators, load_settings().board.rules) == (("@warden",), "rolled")
    assert not visitor.read("/").xpath("//form[@id='welcome']")


def test_the_first_visits_answers_count_if_a_thread_is_audited_without_saving_them(pbp, page):
    page.goto(pbp.address)
    page.get_by_label("Which account is the Storyteller?").fill("warden")
    page.get_by_label("Paste the thread").fill("=== warden\nRound 1")
    page.get_by_role("button", name="Audit the thread").click()
    page.wait_for_url("**/fight?*")
    assert load_settings().board.moderators == ("warden",)


def test_the_first_visit_takes_the_rules_without_an_account(visitor):
    visitor.fill("/", "welcome", rules="rolled")
    assert (load_settings().board.moderators, load_settings().board.rules) == ((), "rolled")


def test_the_first_visits_questions_can_be_waved_away(visitor):
    visitor.fill("/", "welcome", later="yes")
    assert not visitor.read("/").xpath("//form[@id='welcome']")
    assert load_settings().file is None


ARMED = f"{ODILE}\nNicknames: Odie\nWeapons: Klaive (Str+2, aggravated)\nArmor: Kevlar vest (3)\nMerits: Huge Size"
SHEET = "/board/sheet?name=Odile Marsh"


def test_all_that_was_understood_of_a_sheet_is_shown_and_can_be_mended(visitor):
    visitor.send("/board/sheets", text=ARMED)
    assert all(each in visitor.words("/board") for each in ("Odie", "Strength + 2", "rating 3", "Huge Size"))
    assert "Nothing was changed" in visitor.fill(SHEET, "mend")["said"]
    assert visitor.fill(SHEET, "mend", **{"traits.brawl": "lots"})["field"] == "traits.brawl"
    changes = {
        "nicknames": "Odie, Marshy",
        "traits.brawl": "4",
        "more": "Survival 2",
        "weapons.0.damage": "3",
        "weapons.1.name": "Knife",
        "armor.dice": "1",
        "form": "glabro",
        "wounds.lethal": "2",
        "features.merit": "",
    }
    visitor.fill(SHEET, "mend", **changes)
    (sheet,) = load_cast(load_settings(), load_settings().board)
    assert (sheet.nicknames, sheet.traits["brawl"], sheet.traits["survival"]) == (("Odie", "Marshy"), 4, 2)
    assert [(weapon.name, weapon.damage) for weapon in sheet.weapons] == [("Klaive", 3), ("Knife", None)]
    assert (sheet.armor.dice, sheet.form, sheet.wounds, sheet.features) == (1, "glabro", {"lethal": 2}, ())
    assert "in Glabro, 2 lethal taken" in visitor.words("/board")
    visitor.fill(SHEET, "mend", undo="yes")
    assert visitor.desk.sheets() == visitor.desk.sheets(as_read=True)


def test_a_mend_lapses_when_the_sheet_says_something_new(visitor, home):
    (home / "odile.txt").write_text(ODILE)
    (home / "config.toml").write_text('sheets = "odile.txt"')
    visitor.fill(SHEET, "mend", **{"traits.brawl": "4", "traits.dodge": "4"})
    (home / "odile.txt").write_text(ODILE.replace("Brawl 3", "Brawl 5"))
    (sheet,) = visitor.desk.sheets()
    assert (sheet.traits["brawl"], sheet.traits["dodge"]) == (5, 4)


def test_in_a_browser_saving_one_form_keeps_the_other_and_an_error_is_beside_its_field(page, serve):
    address = serve("--port", "0").address
    page.goto(f"{address}board")
    page.get_by_label("Moderators").fill("warden")
    page.get_by_label("Paste a sheet").fill(ODILE)
    page.get_by_role("button", name="Add sheets").click()
    expect(page.get_by_role("link", name="Mend Odile Marsh")).to_be_visible()
    expect(page.get_by_label("Moderators")).to_have_value("warden")
    page.get_by_label("Paste a sheet").fill(FENWICK)
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("checkbox", name="Odile Marsh").check()
    expect(page.get_by_label("Paste a sheet")).to_have_value(FENWICK)
    assert load_settings().board.moderators == ("warden",)

    page.goto(f"{address}board/rules")
    page.get_by_label("Find a rule").fill("carry-over")
    page.get_by_label("On this board they add no damage.").check()
    page.get_by_label("Find a rule").fill("dodge difficulty")
    wrong = page.get_by_label("A dodge, block or parry is at difficulty")
    wrong.fill("12")
    page.get_by_label("Find a rule").fill("frenzy")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".field", has=wrong).get_by_role("alert")).to_be_visible()
    expect(wrong).to_be_focused()
    wrong.fill("5")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved 2 changes.")).to_be_visible()
    assert load_settings().board.house == {"carry_over": "none", "defense_difficulty": 5}


def test_a_released_page_file_does_not_unhide_in_silence(released, home, forum):
    (home / "config.toml").write_text(
        f'hidden = "Fenwick"\nproboards.delay_seconds = 0\n[[watch]]\nurl = "{forum.thread}"'
    )
    assert "page.json does not" in CliRunner().invoke(main, ["watch", "--once", "--dry-run"]).stderr


def test_another_settings_file_does_not_unhide_in_silence(visitor, home, forum):
    visitor.fill("/board", "board", hidden="Odile")
    assert "takes the place of" in command("init")
    (home / "config.toml").write_text(f'[proboards]\ndelay_seconds = 0\n[[watch]]\nurl = "{forum.thread}"\n')
    assert (
        "hides characters that config.toml does not"
        in CliRunner().invoke(main, ["watch", "--once", "--dry-run"]).stderr
    )

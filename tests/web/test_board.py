import io
import json
import os
import stat

import pytest

from pbp.model.errors import PbpError
from pbp.web.memory import Memory
from tests.web.stand_in_forum import SHEETS, VISITORS_TOKEN, thread_page

ODILE, FENWICK = SHEETS.split("\n\n")


def names(visitor):
    return [sheet.name for sheet in visitor.desk.sheets()]


def test_choices_are_remembered_and_shown(visitor):
    visitor.send("/board", rules="rolled", moderators=" warden \r\n\r\nTarn, the Elder\r\nwarden", hidden="*")
    board = visitor.desk.board()
    assert (board.rules, board.moderators, board.hidden) == ("rolled", ("warden", "Tarn, the Elder"), ("*",))
    assert visitor.read("/board").get_element_by_id("board").fields["rules"] == "rolled"


def test_the_page_overrides_the_settings_file_only_where_it_differs(visitor, home):
    (home / "config.toml").write_text('rules = "rolled"\nmoderators = ["warden"]\n')
    visitor.send("/board", rules="detect", moderators="warden", hidden="")
    (home / "config.toml").write_text('rules = "rolled"\nmoderators = ["pilot"]\n')
    assert (visitor.desk.board().rules, visitor.desk.board().moderators) == (None, ("pilot",))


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
    assert stat.S_IMODE(Memory().path.stat().st_mode) == 0o600


def test_a_damaged_file_is_named_and_left_alone(home):
    (home / "page.json").write_text('{"port": ')
    with pytest.raises(PbpError, match=r"page\.json is damaged"):
        Memory(home / "page.json")
    assert (home / "page.json").read_text() == '{"port": '


def test_a_file_that_lacks_its_secrets_gains_lasting_ones_and_loses_nothing(home):
    (home / "page.json").write_text('{"port": 9001, "from_a_later_release": 1}')
    memory = Memory(home / "page.json")
    assert memory.read().bookmarklet_key == Memory(home / "page.json").read().bookmarklet_key
    assert json.loads(memory.path.read_text())["from_a_later_release"] == 1

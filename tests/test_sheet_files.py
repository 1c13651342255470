import re
from pathlib import Path

import pytest

from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet, SheetArmor, SheetWeapon
from pbp.sheet_files import load_sheets, sheets_from

SHEET = "Name: Zoë Marsh\nBreed: Homid\nStrength 2, Dexterity 4, Stamina 3\nGifts: Luna’s Armor\n"
TOML = """
name = "Zoë Marsh"
breed = "Homid"
strength = 2
dex = 4
stamina = 3
gifts = ["Luna's Armor"]
"""
ZOE = Sheet("Zoë Marsh", breed="homid", traits={"strength": 2, "dexterity": 4, "stamina": 3}, gifts=("Luna's Armor",))


def read(text, name="sheet.txt"):
    return sheets_from(name, text.encode())


@pytest.mark.parametrize("text", [SHEET, TOML, TOML.replace("'", "’").replace(' "', " “").replace('"\n', "”\n")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_and_toml_read_alike_however_saved(text, encoding):
    assert sheets_from("zoe", text.replace("\n", "\r\n").encode(encoding)) == (ZOE,)


def test_bbcode_and_ruled_headings():
    text = "[b]Name:[/b] Zoë Marsh\nBreed: Homid\n=== Attributes ===\n[i]Str[/i] 2, Dex 4, Sta 3\nGifts: Luna's Armor"
    assert read(text) == (ZOE,)


def test_in_a_sheets_thread_the_player_is_the_author_and_a_later_sheet_stands():
    thread = f"=== moth\n{SHEET}=== reed\nApproved!\n=== moth\n{SHEET.replace('Strength 2', 'Strength 3')}"
    (sheet,) = read(thread)
    assert (sheet.player, sheet.traits["strength"]) == ("moth", 3)


def test_a_sheet_that_names_nobody_is_named_after_its_file():
    assert read("Str 2, Dex 4, Sta 3\nBrawl 1", "cast/Bram.txt")[0].name == "Bram"


def test_a_folder_with_notes_portraits_and_sub_folders(tmp_path):
    (tmp_path / "npcs").mkdir()
    (tmp_path / "npcs" / "gristle.txt").write_text("Gristle: Str 4, Dex 3, Sta 3")
    (tmp_path / "zoe.toml").write_text(TOML, encoding="utf-8")
    (tmp_path / "zoe.png").write_bytes(b"\x89PNG")
    (tmp_path / "notes.txt").write_text("Ask about the totem.")
    skipped = []
    assert [sheet.name for sheet in load_sheets([tmp_path], on_skip=skipped.append)] == ["Gristle", "Zoë Marsh"]
    assert skipped == [tmp_path / "notes.txt"]


def test_what_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(PbpError, match="holds no character sheet"):
        load_sheets([tmp_path])
    with pytest.raises(PbpError, match=r"Cannot read the sheets at .*gone"):
        load_sheets([tmp_path / "gone"])
    (tmp_path / "zoe.pdf").write_bytes(b"%PDF-1.7")
    with pytest.raises(PbpError, match=r"zoe\.pdf is a PDF"):
        load_sheets([tmp_path])


@pytest.mark.parametrize("text", ["", "Claw: Dex 4 + Brawl 3 = 7"])
def test_a_file_with_no_sheet_is_refused(text):
    with pytest.raises(PbpError, match=r"sheet\.txt holds no character sheet"):
        read(text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("strngth = 3", "zoe.toml: Zoë Marsh: strngth is not a known key. The nearest is strength."),
        ('brawl = "three"', "brawl should be a whole number"),
        ('type = "robot"', 'type should be "garou", "mortal" or "other"'),
        ("left.rge = 2", "The nearest is rage."),
        ("weapons = [{ damage = 2 }]", "weapons should be a name in quotes"),
        ("brawl 3", "not valid TOML"),
    ],
)
def test_wrong_toml_names_the_file_the_character_and_the_key(line, message):
    with pytest.raises(PbpError, match=re.escape(message)):
        read(TOML + line, "zoe.toml")


def test_the_examples_in_the_docs():
    page = (Path(__file__).parents[1] / "docs" / "sheets.md").read_text(encoding="utf-8")
    text, toml = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("text", "toml"))
    wren, guard = read(toml)
    assert read(text) == (wren,)
    assert (guard.nature, guard.armor) == ("mortal", SheetArmor("kevlar vest", 3))
    assert guard.weapons == (SheetWeapon("light pistol", 4, False, "lethal"),)

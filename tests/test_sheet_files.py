import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from pbp.cli.sheets import command
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet, SheetArmor, SheetWeapon
from pbp.model.thread import MAX_POST_LENGTH
from pbp.sheets.files import load_sheets, sheets_from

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
    assert [sheet.name for sheet in load_sheets([tmp_path], on_fault=skipped.append)] == ["Gristle", "Zoë Marsh"]
    assert [str(fault).split(" holds no ")[0] for fault in skipped] == [str(tmp_path / "notes.txt")]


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
    docs = Path(__file__).parents[1] / "docs"
    page = (docs / "sheets.md").read_text(encoding="utf-8")
    text, toml = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("text", "toml"))
    wren, guard = read(toml)
    assert read(text) == (wren,)
    assert (guard.nature, guard.armor) == ("mortal", SheetArmor("kevlar vest", 3))
    assert guard.weapons == (SheetWeapon("light pistol", 4, False, "lethal"),)
    for kind in ("yaml", "csv"):
        first = read(re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1])[0]
        assert (first.name, first.gifts[0], first.unread) == (wren.name, "Razor Claws", ())
        assert first.traits.items() < wren.traits.items()
    enemies = read(re.search(r"```\n(Gristle.*?)```", (docs / "enemies.md").read_text(encoding="utf-8"), re.DOTALL)[1])
    assert [enemy.creature for enemy in enemies] == [None, "human", "human", "human", "spirit", "vampire"]


STORY = "She was born behind the cannery.\nNobody there remembers her.\n"
STATS = "Strength 2, Dexterity 4, Stamina 3\n"


@pytest.mark.parametrize("heading", ["~*~ {} ~*~", "## {}", "-= {} =-", "✦ {} ✦"])
@pytest.mark.parametrize("story", [STORY, f"Background: {STORY}", f"History\n{STORY}"])
def test_a_name_as_a_heading_above_a_background(heading, story):
    text = "".join(
        f"{heading.format(name)}\n{story}Metis Theurge of the Red Talons\n{STATS}" for name in ("Ash-Eye", "Moth")
    )
    assert [(s.name, s.breed, s.auspice, s.traits, s.weapons) for s in read(text)] == [
        (name, "metis", "theurge", ZOE.traits, ()) for name in ("Ash-Eye", "Moth")
    ]


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        ("bram.txt", "I will write him up on Sunday."),
        ("bram.toml", 'name = "Bram"\nbrawl 3'),
        ("bram.yaml", "name: [Bram"),
        ("bram.pdf", "%PDF-1.7"),
    ],
)
def test_one_bad_file_is_named_and_the_rest_are_kept(tmp_path, caplog, name, bad):
    (tmp_path / name).write_text(bad)
    (tmp_path / "zoe.txt").write_text(SHEET, encoding="utf-8")
    assert load_sheets([tmp_path / name, tmp_path / "zoe.txt"]) == (ZOE,)
    assert name in caplog.text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cast.txt", f"Name: Bram\nto follow\n{SHEET}"),
        ("cast.toml", f'[[character]]\nname = "Bram"\nbrawl = "some"\n[[character]]{TOML}'),
        ("cast.yaml", "- name: Bram\n- {name: Zoë Marsh, str: 2, dex: 4, sta: 3}"),
        ("cast.csv", "Name,Str,Dex,Sta\nBram,the Bold,1,2,3\nZoë Marsh,2,4,3"),
    ],
)
def test_one_bad_sheet_in_a_file_is_named_and_the_rest_are_kept(name, text):
    faults = []
    assert [(s.name, s.traits) for s in sheets_from(name, text.encode(), on_fault=faults.append)] == [
        (ZOE.name, ZOE.traits)
    ]
    assert ["Bram" in str(fault) for fault in faults] == [True]


def test_a_file_may_be_longer_than_any_post():
    text = "".join(SHEET.replace("Zoë Marsh", f"Cub {number}") + f"History: {STORY * 3}" for number in range(500))
    assert len(text) > MAX_POST_LENGTH
    assert [(s.name, s.traits) for s in read(text)] == [(f"Cub {number}", ZOE.traits) for number in range(500)]


@pytest.mark.parametrize(
    "text",
    [
        "name: Zoë Marsh\nbreed: homid\nattributes:\n  str: 2\n  dex: 4\n  sta: 3\n"
        "gifts:\n- name: Luna's Armor\n  level: 2",
        "attributes: {dexterity: 4, stamina: 3, strength: 2}\nbreed: homid\ngifts: [Luna's Armor]\nname: Zoë Marsh",
        "characters:\n- name: Zoë Marsh\n  breed: homid\n  traits:\n  - {name: Str, value: 2}\n  - Dex: 4\n  - Sta 3\n"
        "  gifts:\n    level_2: [Luna's Armor]",
    ],
)
@pytest.mark.parametrize("name", ["zoe.yaml", "zoe.txt"])
def test_yaml_in_any_shape(name, text):
    assert read(text, name) == (ZOE,)


def test_yaml_by_name_with_a_shared_base_points_left_and_a_key_that_is_not_known():
    text = "Ash: &cub {str: 2, brawl: 000, rage: {max: 5, current: 2}}\nMoth: {<<: *cub, str: 3, juggling: 2}"
    ash, moth = read(text, "cubs.yml")
    assert (ash.name, ash.traits, ash.points) == ("Ash", {"strength": 2, "brawl": 3, "rage": 5}, {"rage": 2})
    assert (moth.traits["strength"], moth.unread) == (3, ("juggling: 2",))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("zoe.yaml", "name: Zoë\nstr: 2\n  dex: 4", "not valid YAML at line 3"),
        ("zoe.yaml", "name: Zoë\ngifts: &all [*all]", "repeats itself"),
        ("zoe.csv", 'Name,Str,Dex\n"Zoë,2,4', "quotation mark that is not closed"),
    ],
)
def test_broken_yaml_and_csv_name_the_cause(name, text, message):
    with pytest.raises(PbpError, match=message):
        read(text, name)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "~"])
@pytest.mark.parametrize(
    "table",
    [
        "The pack\n\nName,Breed,Str,Dex,Sta,Gifts\nZoë Marsh,Homid,2.0,4,3,Luna's Armor\n,,,,,\nBram,Metis,5,1,1,",
        "Name,Zoë Marsh,Bram\nBreed,Homid,Metis\nStrength,2,5\nDexterity,4,1\nStamina,3,1\nGifts,Luna's Armor,",
        "Name,Zoë Marsh,Breed,Homid\nStrength,2,Dexterity,4\nStamina,3\nGifts,Luna's Armor\nName,Bram\nStrength,5",
    ],
)
def test_a_spreadsheet_in_rows_in_columns_or_as_on_paper(table, separator):
    zoe, bram = read(table.replace(",", separator), "pack.csv")
    assert (zoe, bram.name, bram.traits["strength"]) == (ZOE, "Bram", 5)


def test_a_cell_that_the_spreadsheet_made_a_date_is_no_rating():
    (sheet,) = read("Name;Str;Dex;Rage\nBram;3;2;03-May", "pasted")
    assert (sheet.traits, sheet.unread) == ({"strength": 3, "dexterity": 2}, ("Rage: 03-May",))


def test_features_in_toml():
    (sheet,) = read('name = "Vesna"\ntype = "vampire"\nblood = 9\npowers = ["Potence 2"]\nflaws = "Lame"', "v.toml")
    assert (sheet.nature, sheet.creature, sheet.stats) == ("other", "vampire", {"blood": 9})
    assert [(f.kind, f.name, f.rating) for f in sheet.features] == [("flaw", "Lame", None), ("power", "Potence", 2)]


def test_the_command_lists_features_and_asks_about_the_rest(tmp_path):
    (tmp_path / "cub.txt").write_text(f"Base Attributes: {STATS}Brawl 2/3\nTotem: Rat\nHexed: -2 dice at dawn")
    (tmp_path / "empty.txt").write_text("")
    result = CliRunner().invoke(command, [str(tmp_path / "empty.txt"), str(tmp_path / "cub.txt")])
    shown = " ".join(result.stdout.split())
    for words in ("Totem: Rat", "Is Brawl 2 or 3?", 'Not understood: "Hexed: -2', "character's name?", "Left out:"):
        assert words in shown
    assert "Not listed, so 0: Athletics, Dodge," in shown


@pytest.mark.parametrize("text", [SHEET, TOML.replace("= 2", '= "2"')])
@pytest.mark.parametrize("breed", ["Ｈｏｍｉｄ", "homid."])
def test_a_value_as_another_keyboard_or_habit_types_it(text, breed):
    assert read(text.replace("Homid", breed)) == (ZOE,)


def test_rows_with_no_name_are_named_as_faults_and_a_fence_is_no_row():
    faults = []
    text = "```csv\nName,Str,Dex\n,1,1\n<b>Bram</b>,3.00E+00,2\n,2,2\n```"
    (sheet,) = sheets_from("pack.csv", text.encode(), on_fault=faults.append)
    assert (sheet.name, sheet.traits, sheet.unread) == ("Bram", {"strength": 3, "dexterity": 2}, ())
    assert [str(fault)[:33] for fault in faults] == [f"pack.csv: character {place} has no name" for place in (1, 3)]

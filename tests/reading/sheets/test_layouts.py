"""Each layout that players use gives the same ratings."""

import pytest

from parsers.reading.sheets.finder import find_sheets
from pbp.model.sheet import SheetArmor, SheetWeapon
from pbp.rules.homid import with_homid_ratings
from pbp.rules.loading import load_rule_set

RULES = load_rule_set("diceless")
HEADER = "Name: Wren Oakes\nBreed: Homid\n"
BODY = "Strength 2, Dexterity 4, Stamina 3, Brawl 1\n"
RATINGS = {"strength": 2, "dexterity": 4, "stamina": 3, "brawl": 1}


def sheet(text, vocabulary=RULES.vocabulary):
    (found,) = find_sheets(text, "fernhollow", vocabulary)
    return found.sheet


@pytest.mark.parametrize(
    "body",
    [
        BODY,
        "Strength 2 Dexterity 4 Stamina 3\nBrawl 1",
        "Physical\nStrength: 2\nDexterity: 4\nStamina: 3\n\nTalents\nBrawl: 1",
        "STR: ●●○○○ DEX: ●●●●○ STA: ●●●○○\nBrwl: 1",
        "Str ● ● ○ ○ ○\nDex ● ● ● ● ○\nSta ● ● ● ○ ○\nBrawl ● ○ ○ ○ ○",
        "Strength **ooo\nDexterity ****o\nStamina ***oo\nBrawl *oooo",
        "Strength XX Dexterity XXXX Stamina XXX Brawl X",
        "Strength OO\nDexterity OOOO\nStamina OOO\nBrawl O",
        "Strength.....2\nDexterity – 4\nStamina = 3\nBrawl (1)",
        "**Strength:** 2\n**Dexterity:** **4**\n* Stamina: 3\n- Brawl: 1",
        "Str/Dex/Sta: 2/4/3\nBrawl 1",
        BODY + "Initiative: 7\nSoak: 3",
        "Str2/Dex4/Sta3/Brawl1",
        "Strength: two, Dexterity: four, Stamina: three, Brawl: one",
        "2 Strength, 4 Dexterity, 3 Stamina\n1 Brawl",
        "Strength 2/5, Dexterity 4/5, Stamina 3/5, Brawl 1/5",
        "Strength\n2\nDexterity\n4\nStamina\n3\nBrawl\n1",
        "| Str | Dex | Sta | Brawl |\n|---|---|---|---|\n| 2 | 4 | 3 | 1 |",
        "Strength [s]1[/s] 2, Dexterity 4, Stamina 3, Brawl 1",
        "Str 2/4/6/5/3 Dex 4/4/5/6/6 Sta 3/5/6/6/5 Brawl 1",
        "Strength 2 (4/6/5/3)\nDexterity 4 (4/5/6/6)\nStamina 3 (5/6/6/5)\nBrawl 1",
        "Strength 6 (2 in Homid), Dexterity 5 (4), Stamina 3 (6 in Crinos), Brawl 1",
        "Crinos Homid\nStrength 6 Strength 2\nDexterity 5 Dexterity 4\nStamina 6 Stamina 3\nBrawl 1",
        "Form | Homid | Glabro\nStrength | 2 | 4\nDexterity | 4 | 4\nStamina | 3 | 5\nBrawl | 1",
        "Crinos: Str 6, Dex 5, Sta 6\nHomid: Str 2, Dex 4, Sta 3\nBrawl 1",
        "Homid\nStr 2, Dex 4, Sta 3\nCrinos\nStr 6, Dex 5, Sta 6\nBrawl 1",
        BODY + "Lupus: 6, +1 str, +2 dex, sta",
        "Str 2, Dex 4, Sta 3\nBite DEX 5 + BRWL 1 = 6",
        "History: She left home in 1998. She spent 3 years on the road.\nNobody followed.\n\n" + BODY,
    ],
)
def test_a_layout_gives_the_homid_ratings_and_is_covered_whole(body):
    text = HEADER + body.strip()
    (found,) = find_sheets(text, "fernhollow", RULES.vocabulary)
    assert (found.sheet.name, found.sheet.traits) == ("Wren Oakes", RATINGS)
    assert (found.start, found.end) == (0, len(text))


def test_a_blank_rating_is_zero_and_never_the_next_number():
    traits = sheet(HEADER + BODY + "Dodge   Melee   Occult 4\nAthletics ○○○○○\nFirearms:").traits
    assert [traits[name] for name in ("dodge", "melee", "occult", "athletics", "firearms")] == [0, 0, 4, 0, 0]
    assert "archery" not in traits


@pytest.mark.parametrize("line", ["Melee (Spears) 4", "Melee 4 (Spears)", "Melee 4\nSpecialties: Melee - Spears"])
def test_specialties(line):
    found = sheet(HEADER + BODY + line)
    assert (found.traits["melee"], found.specialties) == (4, {"melee": "Spears"})


@pytest.mark.parametrize(
    ("line", "rating", "left"),
    [
        ("Rage 3/5", 5, {"rage": 3}),
        ("Rage 5/5", 5, {}),
        ("Rage 5 (3 left)", 5, {"rage": 3}),
        ("Permanent Rage: 5\nCurrent Rage: 3", 5, {"rage": 3}),
        ("Rage 5/10, Gnosis 2/10", 5, {}),
        ("Rage 7/10, Gnosis 2/3", 10, {"rage": 7, "gnosis": 2}),
        ("Rage ●●●●●○○○○○", 5, {}),
    ],
)
def test_points_have_a_rating_and_what_is_left(line, rating, left):
    found = sheet(HEADER + BODY + line)
    assert (found.traits["rage"], found.points) == (rating, left)


@pytest.mark.parametrize(
    "header",
    [
        "Name Wren Oakes\nBreed Lupus Auspice Theurge Tribe Red Talons",
        "CHARACTER NAME: Wren Oakes | BREED: Lupus | AUSPICE: Theurge",
        "Character: Wren Oakes, a lupus Theurge",
        "## Wren Oakes\nLupus Theurge of the Red Talons\n\nAttributes",
        "Wren Oakes - Lupus Theurge",
        "Here's Wren Oakes's sheet:\nBreed: Wolf. Auspice: Theurge.",
        "[spoiler=Wren Oakes]Breed: Lupus, Auspice: Theurge",
        "Name:\nWren Oakes\nBreed:\nLupus\nAuspice:\nTheurge",
    ],
)
def test_headers(header):
    found = sheet(f"{header}\n{BODY}")
    assert (found.name, found.breed, found.auspice, found.player) == ("Wren Oakes", "lupus", "theurge", "fernhollow")


def test_player_nicknames_form_and_wounds():
    found = sheet(
        f'Name: Wren "Ashes" Oakes\nPlayer: @moth\nDeed name: Far-Runner\nForm: Glabro\n{BODY}Health: 2L, 1 agg'
    )
    assert (found.player, found.nicknames) == ("moth", ("Ashes", "Wren Oakes", "Far-Runner"))
    assert (found.form, found.wounds) == ("glabro", {"lethal": 2, "aggravated": 1})


@pytest.mark.parametrize(
    ("lead", "tail", "nature"),
    [
        ("Gristle:", "", "other"),
        ("Gristle:", ", Rage 4", "garou"),
        ("Gristle (metis):", "", "garou"),
        ("Gristle (human):", "", "mortal"),
        ("Gristle, Kinfolk -", ", Gnosis 1", "mortal"),
        ("Bane 1:", ", Rage 4", "other"),
        ("Name: Gristle\nType: Fomor\n", ", Rage 4", "other"),
        ("Name: Gristle\nBreed: Human\n", ", Rage 4", "garou"),
        ("Name: Gristle\nNature: Survivor\n", "", "garou"),
    ],
)
def test_nature(lead, tail, nature):
    assert sheet(f"{lead} {BODY.strip()}{tail}").nature == nature


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        ("Weapons: sword (Str+2 lethal)", SheetWeapon("sword", 2, True, "lethal")),
        ("Weapon: sword, Strength + 2, L", SheetWeapon("sword", 2, True)),
        ("Weapon - Old Bess: diff 7, Str+3A, silver", SheetWeapon("Old Bess", 3, True, "aggravated", True, 7)),
        ("Weapons\n- .45 pistol (Damage 5, Range 30, Rate 3)", SheetWeapon(".45 pistol", 5, False)),
        ("Equipment: a phone, a silver knife, rope", SheetWeapon("silver knife", silver=True)),
        ("Weapons: rifle 8L", SheetWeapon("rifle", 8, False, "lethal")),
        ("Weapons: sword (2)", SheetWeapon("sword", 2, None)),
        ("Claws (Str+1 agg)", SheetWeapon("Claws", 1, True, "aggravated")),
    ],
)
def test_weapons(line, weapon):
    assert sheet(HEADER + BODY + line).weapons == (weapon,)


@pytest.mark.parametrize(
    ("line", "armor"),
    [
        ("Armor: 2", SheetArmor("armor", 2)),
        ("Armour: flak vest (-2 Dex, 4 dice)", SheetArmor("flak vest", 4)),
        ("Armor: 3 (kevlar)", SheetArmor("kevlar", 3)),
        ("Gear: torch, leather jacket +1 soak", SheetArmor("leather jacket", 1)),
        ("Wears: a kevlar vest", SheetArmor("kevlar vest")),
        ("Rage 4, armor 2", SheetArmor("armor", 2)),
        ("Armor: none", None),
    ],
)
def test_armor(line, armor):
    assert sheet(HEADER + BODY + line).armor == armor


@pytest.mark.parametrize(
    "lines",
    [
        "Gifts: Luna's Armor (2), Resist Pain (1), Sense Wyrm",
        "Gifts Luna’s ArmorResist Pain Sense Wyrm",
        "Gifts\nLevel 2: Luna's Armor\nLevel 1: Resist Pain, Sense Wyrm",
        "Gifts:\nLuna's Armor: spend 1 Gnosis, roll Stamina + Survival.\nResist Pain - the player spends one "
        "Willpower. It lasts a scene.\nSense Wyrm (Level One)",
    ],
)
def test_gifts(lines):
    assert sheet(HEADER + BODY + lines).gifts == ("Luna's Armor", "Resist Pain", "Sense Wyrm")


@pytest.mark.parametrize(
    "text",
    [
        "Wren Oakes (Crinos): Str 6, Dex 5, Sta 6, Brawl 1",
        HEADER + "Attributes (Crinos)\nStr 6, Dex 5, Sta 6\nBrawl 1",
        HEADER + "Str 4, Dex 4, Sta 5 (in Glabro)\nBrawl 1",
        HEADER + "Current form: Hispo\nStr 5, Dex 6, Sta 6\nBrawl 1",
    ],
)
def test_ratings_in_another_form_are_worked_back_to_homid(text):
    found = sheet(text)
    assert found.traits == {"brawl": 1}
    assert with_homid_ratings(found, RULES.forms).traits == RATINGS


def test_ratings_too_high_for_homid_are_left_unknown_if_no_form_is_named():
    assert sheet(HEADER + "Strength 8, Dexterity 4, Stamina 7, Brawl 1").traits == {"brawl": 1}


def test_a_boards_own_abilities_and_words():
    house = {"secondary": {"iskakku": "melee"}, "words": {"scrap": "brawl"}}
    traits = sheet(HEADER + "Str 2, Dex 4, Sta 3, Scrap 1, Iskakku 3", load_rule_set("rolled", house).vocabulary).traits
    assert traits == RATINGS | {"iskakku": 3}


@pytest.mark.parametrize(
    "body",
    [
        "Strength 2, Dexterity\n4, Stamina 3, Brawl\n1",
        "Usual Attributes (human shape): Strength\n2, Dexterity 4, Stamina 3\nUsual Abilities: Brawl 1",
        "Str 2-4-6-5-3, Dex 4, Sta 3, Brawl 1",
        "She has Strength 2, a Dexterity of 4 and Stamina 3. Years of bar work left her with Brawl at 1.",
        "Her Strength is two and her Dexterity is four.\nStamina 3\nShe has put one dot in Brawl so far.",
        "Looks\nCrinos:\nWeight: 400 lb\nHispo:\nFur: brindled\nAttributes\n" + BODY,
        "Lupus\nA rangy grey wolf with one white foot\n" + BODY,
    ],
)
def test_wrapped_lines_sentences_and_forms_that_head_only_a_description(body):
    found = sheet(HEADER + body)
    assert (found.name, found.nature, found.traits) == ("Wren Oakes", "garou", RATINGS)


def test_a_line_break_inside_a_traits_name():
    assert sheet(HEADER + BODY + "Dodge 2, Primal\nUrge 3, Animal\nKen 1").traits["animal ken"] == 1

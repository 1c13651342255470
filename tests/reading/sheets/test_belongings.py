"""Totems, merits, fetishes and the like are kept as written, and what is not understood is listed."""

import pytest

from pbp.model.sheet import SheetArmor, SheetFeature, SheetWeapon


@pytest.mark.parametrize(
    ("lines", "features"),
    [
        ("Totem: Boar (Stamina +1, pack Brawl +2)", [("totem", "Boar")]),
        ("Personal totem Bear: +1 Strength", [("totem", "Bear")]),
        ("Totem: Rat, -1 difficulty to bite", [("totem", "Rat")]),
        ("Merits: Calm Heart (3), Iron Will (3)", [("merit", "Calm Heart"), ("merit", "Iron Will")]),
        ("Merits\nIron Will (3)\nMetamorph", [("merit", "Iron Will"), ("merit", "Metamorph")]),
        ("Merits: Metamorph  Flaws: Lame (3)", [("merit", "Metamorph"), ("flaw", "Lame")]),
        ("Merits/Flaws: Lame (3pt flaw), Luck", [("flaw", "Lame"), ("merit or flaw", "Luck")]),
        ("Flaws:\n- One Eye: ranged attacks are at +3, and he hates it.", [("flaw", "One Eye")]),
        ("Metis deformity - Tough Hide", [("deformity", "Tough Hide")]),
        (
            "Battle scars: Broken Jaw; Collapsed Lung",
            [("battle scar", "Broken Jaw"), ("battle scar", "Collapsed Lung")],
        ),
        ("Fetish: Owl Whistle (level 2, Gnosis 7)", [("fetish", "Owl Whistle")]),
        ("Talens: 2 Moon Sign (1 success forces Lupus)", [("talen", "Moon Sign")]),
        ("Gear: rope", [("gear", "rope")]),
        ("Merits: none yet\nBackgrounds: Totem 2, Fetish 1\nTotem: 2", []),
    ],
)
def test_a_feature_has_its_kind_and_name_and_rates_nothing(wren, lines, features):
    sheet = wren(lines)
    assert [(feature.kind, feature.name) for feature in sheet.features] == features
    assert (sheet.traits, sheet.unread) == ({"strength": 2, "dexterity": 4, "stamina": 3}, ())


def test_a_features_words_are_kept_whole(wren):
    words = "Stag (Stamina +1; only for running)"
    assert wren(f"Totem: {words}\nRage 3").features == (SheetFeature("totem", "Stag", words, bonuses={"stamina": 1}),)


@pytest.mark.parametrize(
    ("lines", "weapon"),
    [
        (
            "Fetishes\nFire Arrows x2 (talen, 2 dice agg)\nLongbow (4 lethal)",
            SheetWeapon("Longbow", 4, False, "lethal"),
        ),
        ("Weapons: silver arrows (2 agg), bow (4)", SheetWeapon("bow", 4, False)),
        ("Fetish: klaive (4)", SheetWeapon("klaive")),
        ("Fetish: Thorn (lvl 2, Gnosis 5, Str+3 agg)", SheetWeapon("Thorn", 3, True, "aggravated")),
        ("Gear: Old Betsy (dmg 6, clip 2)", SheetWeapon("Old Betsy", 6, False)),
    ],
)
def test_a_weapon_has_only_its_own_figures(wren, lines, weapon):
    assert wren(lines).weapons == (weapon,)


@pytest.mark.parametrize(
    "lines",
    [
        "Gifts: (1) Sense Wyrm, Resist Pain (2) Staredown (3) Heart Claw",
        "Gifts: Level 1: Sense Wyrm, Resist Pain; Level 2: Staredown; Level 3: Heart Claw",
        "Gifts\nRank One - Sense Wyrm, Resist Pain\nRank Two - Staredown\nRank Three - Heart Claw",
        "Gifts: Sense Wyrm, Resist\nPain, Staredown,\nHeart Claw",
        'gifts:\n- name: "Sense Wyrm"\nscore: 1\n- name: Resist Pain\n- name: Staredown\n- name: Heart Claw\nrage: 3',
    ],
)
def test_every_gift_of_every_level_is_read(wren, lines):
    assert wren(lines).gifts == ("Sense Wyrm", "Resist Pain", "Staredown", "Heart Claw")


@pytest.mark.parametrize(
    ("lines", "unread"),
    [
        ("Brawl 2, Juggling 3", "Juggling 3"),
        ("Curse: -1 die under a new moon\nRage 3", "Curse: -1 die under a new moon"),
        ("Notes: she soaks silver at difficulty 8", "Notes: she soaks silver at difficulty 8"),
        ("Gear: box of silver bullets", "box of silver bullets"),
        ("Brawl: lots\nRage 3", "Brawl: lots"),
        ("Brawl 2 (diff 5 when cornered)", "Brawl 2 (diff 5 when cornered)"),
        ("Form: halfway", "Form: halfway"),
    ],
)
def test_what_could_change_a_figure_is_listed(wren, lines, unread):
    assert wren(lines).unread == (unread,)


def test_of_two_armours_the_lesser_is_listed(wren):
    sheet = wren("Armor: biker jacket (1), flak vest (4)")
    assert (sheet.armor, sheet.unread) == (SheetArmor("flak vest", 4), ("biker jacket (1)",))


def test_colour_is_not_listed(wren):
    assert wren("Age: 23\nHeight: 5'9\"\nHistory: Born in 1998, she has 2 brothers.\nGlory 2\nRage 3").unread == ()


@pytest.mark.parametrize(
    "notes",
    [
        "Notes:\n• Raging: 4 successes on the roll and she is gone. See p. 144.",
        "Notes\nShe frenzies on 3 successes or more, page 12",
        "Flaws:\n- Short Fuse: frenzies with 3 successes",
    ],
)
def test_a_reminder_of_a_rule_is_part_of_the_sheet_and_a_roll_is_not(found, notes):
    sheet = f"Name: Wren\nBreed: Homid\nStr 2, Dex 4, Sta 3\n{notes}"
    (only,) = found(f"{sheet}\n• Rage roll: 8, 9, 2, 7 = 3 successes")
    assert (only.start, only.end) == (0, len(sheet))


@pytest.mark.parametrize(
    "lines",
    [
        "Fetishes\nOwl Whistle, Level 2, Gnosis 8\nGnosis 3",
        "Fetish: Owl Whistle\nLevel 2\nGnosis 8\nRage 1, Gnosis 3",
        "Gnosis 3\nFetish: Owl Whistle\nGnosis 8\nBackgrounds\nAllies 2\nRage 1",
        "Merits: Owl Whistle  Gnosis: 3",
    ],
)
def test_a_fetishs_gnosis_is_not_its_owners(wren, lines):
    sheet = wren(lines)
    assert (sheet.traits["gnosis"], [f.name for f in sheet.features], sheet.unread) == (3, ["Owl Whistle"], ())

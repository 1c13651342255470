"""A rating is taken only if it has one reading."""

import pytest


@pytest.mark.parametrize(
    ("lines", "dots"),
    [
        ("Melee 0000", 4),
        ("Melee: OOooo", 2),
        ("Melee 000oo", 3),
        ("Melee ooo", 3),
        ("Melee OOOOO\nDodge OOOoo", 5),
        ("Melee ooooo\nDodge OOOoo", 0),
        ("Melee OOOOO\nDodge XXOOO", 0),
        ("Melee 00\nDodge 000", 2),
        ("Melee 0\nDodge 2", 0),
        ("Melee 3 ●●●○○", 3),
        ("Melee 3 • Dodge 2", 3),
        ("Melee 3/5", 3),
        ("Melee 3\nMelee 3", 3),
    ],
)
def test_one_reading(wren, lines, dots):
    sheet = wren(lines)
    assert (sheet.traits["melee"], sheet.doubts) == (dots, ())


@pytest.mark.parametrize("dots", ["***** ***", "●●●●● ●●●○○", "XXXXX | XXXoo", "OOOOO OOO", "●●●●●  ●●●"])
def test_dots_in_two_groups_are_one_rating(wren, dots):
    traits = wren(f"Willpower {dots}\nGnosis 2").traits
    assert (traits["willpower"], traits["gnosis"]) == (8, 2)


@pytest.mark.parametrize(
    ("lines", "trait", "readings"),
    [
        ("Melee OOOOO", "melee", (0, 5)),
        ("Melee 00", "melee", (0, 2)),
        ("Melee 0\nDodge 000", "melee", (0, 1)),
        ("Melee ooOOO", "melee", (2, 3)),
        ("Melee 2/3", "melee", (2, 3)),
        ("Melee 2-3, Dodge 1", "melee", (2, 3)),
        ("Melee 2 or 3", "melee", (2, 3)),
        ("Melee 2 -> 3", "melee", (2, 3)),
        ("Melee 2 (3)", "melee", (2, 3)),
        ("Melee 2 (+2 from Boar)", "melee", (2, 4)),
        ("Wits 2 (3 with the totem)", "wits", (2, 3)),
        ("Melee 4 ●●○○○", "melee", (2, 4)),
        ("Melee 1\nDodge 2\nMelee 4", "melee", (1, 4)),
        ("Melee 1/2\nPools: Dex 4 + Melee 2 = 6", "melee", (1, 2)),
        ("Rage 5 (3)", "rage", (3, 5)),
        ("Rage 5, Willpower 4/10", "willpower", (4, 10)),
    ],
)
def test_two_readings_leave_the_trait_out_and_are_both_kept(wren, lines, trait, readings):
    sheet = wren(lines)
    assert trait not in sheet.traits
    assert [(doubt.trait, doubt.readings) for doubt in sheet.doubts] == [(trait, readings)]
    assert sheet.traits["dexterity"] == 4

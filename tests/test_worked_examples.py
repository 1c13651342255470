"""The sums that the two boards teach by, told at length as they tell them, draw no mistake."""

import pytest

from parsers.forums.documents import parse_thread
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.sheets.files import sheets_from

SHEETS = b"""
Name: Ragna
Player: ragna
Breed: Homid
Strength 4, Dexterity 2, Stamina 3, Wits 2
Brawl 4, Melee 2, Dodge 2, Athletics 3, Survival 2
Rage 5, Gnosis 3, Willpower 5
Weapons: sword

Name: Emeric
Player: emeric
Breed: Homid
Strength 2, Dexterity 2, Stamina 3, Wits 3
Brawl 2, Dodge 1, Survival 0
Rage 4, Gnosis 4, Willpower 4
Gifts: Luna's Armor
Armor: armored shirt (2)
"""
OPENING = ("Warden", "Round 1. Ragna and Emeric are in Crinos.")
WARD = ("emeric", "Emeric spends 1 Gnosis on Luna's Armor: Stamina 6 = 6/2 = 3 successes.")
CUT = (
    "ragna",
    "Ragna attacks Emeric with her sword. She has a Dex of 3 and a Melee of 2, so her dice pool is 5 "
    "(5 divided by 2 is 2.5, which rounds up to 3), and she starts with 3 successes to hit.",
)
DAMAGE = (
    "ragna",
    "Emeric chose not to dodge, so Ragna works out her damage. Her Str in Crinos is 8, and the sword is Str +2. "
    "She adds her Strength (8) to her carry over (two, as she had 3 successes to hit) and to the weapon's modifier "
    "(2). Her damage dice pool is 12 (8+2+2), putting her successes at 6 (12 divided by 2 equals 6).",
)
SOAK = (
    "emeric",
    "Emeric has to soak 6 damage. His Stamina in Crinos is 6, his armored shirt gives 2 more dice, and Luna's Armor "
    "gives 3 more. Added together (6+2+3=11, divided by 2 equals 6), he has 6 successes to soak it.",
)
RAGE = (
    "ragna",
    "Ragna has a Rage of 5. She spends three points of Rage for three extra actions on top of her standard one, and "
    "spends another Rage to shift to Crinos. That is 4 Rage in total, though only 3 went on extra actions.",
)
SPLIT = (
    "ragna",
    "Ragna splits for three actions, with dice pools of 7, 5 and 6. They lose 3, 4 and 5 dice, so she rolls 4, 1, 1.\n"
    "Claw at Emeric: 7 - 3 = 4 dice: 7, 2, 9, 4 = 2 successes",
)
ACCURACY = (
    ("ragna", "Ragna claws Emeric, Dex 3 + Brawl 4: 8, 6, 2, 9, 7, 3, 5 = 4 successes"),
    ("emeric", "Dodge, Dex 3 + Dodge 1: 7, 2, 3, 5 = 1 success"),
    (
        "ragna",
        "4 successes to hit - 1 dodge = 3 successes. One of those is the hit, and the other 2 go in the damage pool.\n"
        "Damage: Str 8 + claws 1 + 2 = 11 dice: 7, 2, 9, 3, 6, 4, 5, 8, 2, 3, 4 = 4 aggravated",
    ),
)
FIRST_ROUND = (
    OPENING,
    ("emeric", "Emeric claws Ragna: Dex 3 + Brawl 2 = 5/2 = 3 successes. Damage: Str 6 + claws 1 + 2 carry = 9/2 = 5"),
    ("ragna", "No dodge. Soak: Stamina 6/2 = 3, so Ragna takes 2 aggravated."),
    ("Warden", "Round 2."),
)


def audit(rules, *posts, sheets=SHEETS):
    text = "".join(f"=== {author}\n{body}\n" for author, body in posts)
    cast = sheets_from("sheets.txt", sheets) if sheets else ()
    return audit_thread(parse_thread([("fight.txt", text.encode())]), cast, Board(rules, moderators=("Warden",)))


@pytest.mark.parametrize("sheets", [SHEETS, None], ids=["with sheets", "without"])
@pytest.mark.parametrize(
    ("rules", "posts"),
    [
        ("diceless", (OPENING, WARD, CUT, DAMAGE, SOAK)),
        ("diceless", (("Warden", "Round 1."), RAGE)),
        ("rolled", (OPENING, SPLIT)),
        ("rolled", (OPENING, *ACCURACY)),
    ],
    ids=["a blow", "Rage", "a split", "the accuracy bonus"],
)
def test_a_worked_example_draws_no_mistake(rules, posts, sheets):
    audited = audit(rules, *posts, sheets=sheets)
    assert audited.posts[-1].actions
    assert audited.mistakes == ()


@pytest.mark.parametrize(
    "ending",
    [
        "putting her at 6 aggravated",
        "putting her at 6 aggravated (11 divided by 2, rounded up)",
        "putting her successes at 6",
        "which puts her at 6 aggravated damage",
    ],
)
def test_their_wording_in_mid_fight_is_no_tally_of_wounds(ending):
    claw = (
        "Ragna claws Emeric. She has a Dex of 3 and a Brawl of 4, less 1 for wounds, so her pool is 6, for 3 "
        f"successes. Her damage dice pool is 11 (8+1+2), {ending}."
    )
    later = "Ragna claws Emeric: Dex 3 + Brawl 4 - 1 wounds = 6/2 = 3 successes"
    audited = audit("diceless", *FIRST_ROUND, ("ragna", claw), ("Warden", "Round 3."), ("ragna", later))
    ragna = next(each for each in audited.standings if each.name == "Ragna")
    assert audited.mistakes == ()
    assert ragna.aggravated == 2 or ragna.unsure

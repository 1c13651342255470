"""A weapon's dice, difficulty and kind of damage."""

import pytest

from pbp.model.game import DAMAGE_TYPES
from pbp.rules.damage import attack_difficulties, block_stops, damage_types, is_ranged, is_unarmed, weapon_dice
from pbp.rules.loading import load_rule_set

RULES = load_rule_set("rolled")
SWITCHES, WEAPONS = RULES.switches, RULES.weapons


@pytest.mark.parametrize(
    ("name", "dice", "difficulties"),
    [
        ("punch", (0,), (6,)),
        ("kick", (1,), (7, 6)),
        ("bite", (1,), (5, 6)),
        ("claw", (1, 2), (6,)),
        ("knife", (1,), (4, 6)),
        ("sword", (2,), (6,)),
        ("klaive", (2,), (6,)),
    ],
)
def test_each_weapons_dice_and_difficulty(name, dice, difficulties):
    assert (weapon_dice(WEAPONS[name], "crinos"), attack_difficulties(SWITCHES, WEAPONS[name])) == (dice, difficulties)


def test_a_hispo_bites_harder_and_an_unknown_form_might():
    assert (weapon_dice(WEAPONS["bite"], "hispo"), weapon_dice(WEAPONS["bite"], None)) == ((2,), (1, 2))


def test_guns_and_bows_are_ranged_and_fists_and_holds_unarmed():
    names = ("rifle", "crossbow", "thrown", "sword", "punch", "grapple")
    assert [name for name in names if is_ranged(WEAPONS[name])] == ["rifle", "crossbow"]
    assert [name for name in names if is_unarmed(WEAPONS[name])] == ["punch", "grapple"]


@pytest.mark.parametrize(
    ("name", "form", "kinds"),
    [
        ("punch", None, "bashing"),
        ("kick", "glabro", "bashing"),
        ("bat", "homid", "bashing"),
        ("punch", "crinos", "lethal bashing"),
        ("bat", "crinos", "lethal"),
        ("sword", "crinos", "lethal"),
        ("rifle", None, "lethal"),
        ("claw", "crinos", "aggravated"),
        ("claw", "hispo", "aggravated"),
        ("claw", "glabro", "aggravated bashing"),
        ("claw", "lupus", "aggravated bashing"),
        ("bite", "lupus", "aggravated"),
        ("klaive", "homid", "aggravated"),
    ],
)
def test_each_blows_kind_of_damage(name, form, kinds):
    assert damage_types(SWITCHES, WEAPONS[name], form) == tuple(kinds.split())


def test_a_blow_to_the_head_is_at_least_lethal():
    assert [damage_types(SWITCHES, WEAPONS[name], "crinos", head=True) for name in ("punch", "claw")] == [
        ("lethal",),
        ("aggravated",),
    ]


def test_a_block_stops_only_bashing_unless_armored():
    assert [block_stops(SWITCHES, kind, False) for kind in DAMAGE_TYPES] == [True, False, False]
    assert all(block_stops(SWITCHES, kind, True) for kind in DAMAGE_TYPES)

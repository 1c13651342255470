"""Every setting changes a ruling."""

from dataclasses import fields

import pytest

from pbp.model.sheet import SheetArmor, SheetWeapon
from pbp.rules.ruleset import Power, Switches
from tests.replay.table import (
    P,
    T,
    Y,
    act,
    attack,
    damage,
    defend,
    gift,
    hazard,
    marker,
    play,
    roll,
    rolled,
    ruled,
    soak,
    spend,
    split,
    stand,
    takes,
)

HOMID, HURT = {"form": "homid"}, {"wounds": {"lethal": 4}}
KEVLAR = {"armor": SheetArmor("kevlar vest", 3)}
HIT = attack(**roll(1, 7))
ONES = (9, 1, 9, 2, 2, 2, 2)
FELLED = ruled("takes", Y, levels=9, damage_type="lethal")
SILVER = hazard(T, 4, "aggravated", notes="silver")


def case(value, look, usual, changed, *posts, rules="rolled", also=None, **sheets):
    """A thread, what to look at, and how that stands without the setting and with it."""
    return (
        value,
        look,
        usual,
        changed,
        lambda house: play(rules, *posts, house={**(also or {}), **house} if house else {}, **sheets),
    )


def slips(fight):
    return [rule for _, rule in fight.slips]


def findings(fight):
    return [each[1:3] for each in fight.found]


def forbids(value, rule, *posts, **more):
    return case(value, slips, [], [rule], *posts, **more)


def allows(value, rule, *posts, **more):
    return case(value, slips, [rule], [], *posts, **more)


def rage_roll(successes):
    return act("rage-roll", Y, **roll(successes, 6, at=6))


def frenzy(fight):
    return fight[Y].frenzy


CASES = {
    "diceless": forbids(True, "halving", attack(pool=7, got=2)),
    "difficulty": forbids(7, "difficulty", hazard(T, 2, "lethal"), soak(**roll(1, 6, at=6))),
    "weapon_difficulty": forbids("flat", "difficulty", attack(weapon="bite", **roll(1, 7, at=5))),
    "defense_difficulty": forbids(6, "difficulty", HIT, defend(**roll(1, 5, at=5))),
    "unskilled_difficulty": forbids(2, "difficulty", attack(P, T, "sword", **roll(1, 3, at=7))),
    "head_shot_difficulty": allows(1, "difficulty", attack(**roll(1, 7, at=7), notes="head")),
    "abort_difficulty": forbids(2, "difficulty", attack(**roll(1, 7, at=7), notes="abort")),
    "changing_action": forbids(
        "difficulty", "difficulty", [spend("willpower", 1, "abort"), attack(**roll(1, 7, at=6), notes="abort")]
    ),
    "healing_difficulty": allows(6, "difficulty", act("healing", Y, **roll(1, 5, at=6)), y=HURT),
    "raging_up_difficulty": allows(6, "difficulty", FELLED, act("raging-up", Y, **roll(1, 5, at=6))),
    "botch": allows("more-ones", "botch", attack(pool=7, faces=(9, 1, 1, 2, 2, 2, 2), notes="botch")),
    "ones_on_damage": forbids("cancel", "success-count", [HIT, damage(pool=8, faces=(*ONES, 2), got=2)]),
    "ones_on_soak": forbids("ignored", "success-count", hazard(T, 2, "lethal"), soak(pool=6, faces=ONES[:6], got=1)),
    "specialty": forbids(
        "reroll", "success-count", attack(pool=7, faces=(10, 2, 2, 2, 2, 2, 2), got=2, notes="specialty")
    ),
    "willpower": forbids(
        "cancellable", "success-count", attack(pool=7, faces=(9, 1, 1, 2, 2, 2, 2), got=1, notes="willpower")
    ),
    "auto_success": allows(True, "auto-success", attack(pool=7, got=1, notes="auto-success")),
    "initiative_die": allows("optional", "initiative", act("initiative", Y, total=7)),
    "dodge_ability": forbids(
        "dodge", "pool-traits", attack(T, Y, **roll(1, 5)), defend(Y, dex=4, athletics=1, **roll(1, 5))
    ),
    "split": forbids("banned", "split-pool", [split(2), attack(**roll(1, 5))]),
    "wound_penalties": allows([0, 0, 0, 0, 1, 2], "wound-penalty", HIT, y=HURT),
    "health_levels": case(
        ["Grazed", "Cut", "Torn", "Down"],
        lambda fight: (fight[Y].health, fight[Y].condition),
        ("Wounded", "active"),
        ("Down", "incapacitated"),
        also={"wound_penalties": [0, 1, 2]},
        y=HURT,
    ),
    "wounds_on_damage": forbids(
        True, "wound-penalty", [attack(weapon="bite", **roll(1, 5)), damage(**roll(1, 8))], y=HURT
    ),
    "carry_over": forbids(
        "none", "carry-over", [attack(**roll(3, 7)), damage(strength=7, weapon=1, carry=2, **roll(1, 10))]
    ),
    "crinos_blows": forbids(
        "bashing", "damage-type", [attack(weapon="punch", **roll(1, 7)), damage(**roll(1, 7), damage_type="lethal")]
    ),
    "small_claws": allows(
        "lethal",
        "damage-type",
        [attack(**roll(1, 6)), damage(**roll(1, 6), damage_type="lethal")],
        y={"form": "glabro"},
    ),
    "flanking": forbids("dice", "difficulty", attack(notes="rear", **roll(1, 7, at=4))),
    "healing_roll": case(False, lambda fight: fight[Y].lethal, 4, 3, marker(2), y=HURT),
    "parry_strength": forbids(
        True,
        "parry",
        HIT,
        [defend(way="parry", **roll(3, 6)), damage(T, weapon=2, carry=2, **roll(1, 4))],
        t={"weapons": (SheetWeapon("sword"),)},
    ),
    "parry_bonus": forbids(
        "net",
        "parry",
        attack(**roll(2, 7)),
        [defend(T, "parry", **roll(4, 6)), damage(T, **roll(1, 12))],
        t={"weapons": (SheetWeapon("sword"),)},
    ),
    "block_needs_armor": allows(False, "block", HIT, defend(T, "block", **roll(1, 5))),
    "breed_form_soaks_lethal": forbids(False, "soak-form", hazard(T, 2, "lethal"), soak(sta=3, **roll(1, 3)), t=HOMID),
    "breed_form_soaks_aggravated": forbids(
        False, "soak-form", hazard(T, 2, "aggravated"), soak(sta=3, **roll(1, 3)), t=HOMID
    ),
    "silver_stamina": forbids(
        "breed-form-bashing", "soak-silver", attack(weapon="klaive", **roll(1, 6)), soak(sta=3, **roll(1, 3)), t=HOMID
    ),
    "armor_soaks_silver": forbids(False, "soak-silver", SILVER, soak(armor=3, **roll(1, 3)), t=KEVLAR),
    "silver_minimum": allows(
        0, "damage-taken", hazard(T, 2, "aggravated", notes="silver"), [soak(**roll(2, 3)), takes(T, 0)], t=HOMID
    ),
    "soak_gifts_stack": allows(
        True,
        "soak-stacking",
        gift("luna's armor", T),
        gift("troll skin", T),
        hazard(T, 2, "lethal"),
        soak(sta=6, luna=4, troll=4, pool=14),
        rules="diceless",
    ),
    "gift_stamina": forbids("homid", "trait-value", gift("luna's armor", sta=5, survival=2, **roll(1, 7))),
    "armor_wear": case(
        "always", lambda fight: fight[T].armor, 3, 2, hazard(T, 5, "lethal"), soak(**roll(1, 9)), t=KEVLAR
    ),
    "rage_actions": forbids("half-down", "rage-limit", spend("rage", 3, "action")),
    "rage_declared": case("turn-start", findings, [], [("notice", "rage-action")], HIT, spend("rage", 1, "action")),
    "rage_pool": case("rating", lambda fight: fight[Y].rage, 7, 5, ruled("regain", Y, point="rage", points=2)),
    "shift_rage": forbids(2, "shift", [spend("rage", 1, "shift"), act("shift", Y, form="hispo")]),
    "shift_extra_successes": forbids(1, "shift", act("shift", Y, form="crinos", **roll(2, 4)), y=HOMID),
    "willpower_per_round": allows(
        2,
        "willpower-once",
        [spend("rage", 1, "action"), *[attack(pool=7, got=5, notes="willpower")] * 2],
        rules="diceless",
    ),
    "willpower_barred": forbids(
        ["soak"], "willpower-target", hazard(T, 5, "lethal"), soak(sta=6, got=4, notes="willpower"), rules="diceless"
    ),
    "dual_spending": allows(True, "dual-spending", [spend("rage", 1, "action"), spend("gnosis", 1)]),
    "frenzy_successes": case(5, frenzy, "berserk", None, rage_roll(4), y={"rage": 6}),
    "thrall_successes": case(5, frenzy, "berserk", "thrall", rage_roll(5), y={"rage": 6}),
    "frenzy_minimum_rage": case(7, frenzy, "berserk", None, rage_roll(4), y={"rage": 6}),
    "healing_levels": allows(2, "healing", act("healing", Y, **roll(1, 5), levels=2), y=HURT),
    "raging_up_from": case(
        "all-damage", lambda fight: fight[Y].lethal, 4, 6, FELLED, act("raging-up", Y, **roll(3, 5))
    ),
    "armor_dexterity_penalty": forbids(True, "pool-total", HIT, y=KEVLAR),
    "stun": case(
        True,
        lambda fight: ("notice", "cannot-act") in findings(fight),
        False,
        True,
        ruled("takes", P, levels=4, damage_type="bashing"),
        attack(P, T, "punch", **roll(1, 2)),
    ),
    "range": allows(True, "difficulty", attack(P, T, "rifle", **roll(1, 5, at=4))),
    "klaive_gnosis_loss": forbids(True, "overspend", spend("gnosis", 4), y={"weapons": (SheetWeapon("klaive"),)}),
    "rage_trait_cap": forbids(True, "rage-limit", spend("rage", 3, "action"), y={"wits": 2}),
    "called_shot_damage": allows(
        True, "damage-pool", [attack(weapon="bite", **roll(1, 7), notes="head"), damage(**roll(1, 9))]
    ),
    "frenzy_on_raging_up": case(True, frenzy, None, "berserk", FELLED, act("raging-up", Y, **roll(1, 5))),
}


def test_every_switch_has_a_case():
    assert set(CASES) == {field.name for field in fields(Switches)}


@pytest.mark.parametrize("name", CASES)
def test_a_switch_changes_a_ruling(name):
    value, look, usual, changed, fight = CASES[name]
    assert usual != changed
    assert (look(fight({})), look(fight({name: value}))) == (usual, changed)


TABLES = {
    "a form": ("forms", allows({"crinos": {"dexterity": 2}}, "trait-value", attack(dex=5, brawl=3, **roll(1, 8)))),
    "a weapon's dice": ("weapons", forbids({"claw": {"damage": 1}}, "damage-pool", [HIT, damage(**roll(1, 9))])),
    "a weapon's difficulty": ("weapons", allows({"claw": {"difficulty": 4}}, "difficulty", attack(**roll(1, 7, at=4)))),
    "a new weapon": (
        "weapons",
        forbids({"gaff": {"damage": 3}}, "damage-pool", [attack(weapon="gaff", **roll(1, 6)), damage(**roll(1, 12))]),
    ),
    "armor": (
        "armor",
        allows(
            {"kevlar vest": {"dice": 4}},
            "trait-value",
            hazard(T, 2, "lethal"),
            soak(sta=6, armor=4, **roll(1, 10)),
            t={"armor": SheetArmor("kevlar vest")},
        ),
    ),
    "a Gift": ("gifts", forbids({"Resist Pain": {"willpower": 6}}, "overspend", gift("resist pain"))),
    "a secondary Ability": (
        "secondary",
        allows({"wrestling": "brawl"}, "pool-traits", attack(dex=4, wrestling=4, **roll(1, 8)), y={"wrestling": 4}),
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_boards_table_changes_a_ruling(name):
    table, (value, look, usual, changed, fight) = TABLES[name]
    assert (look(fight({})), look(fight({table: value}))) == (usual, changed)


def owed(fight):
    return fight.waiting[-1][2]


BOON, HIS_BOON = gift("boon"), gift("boon", T)
TO_DAMAGE = (HIT, stand())
SPIRIT = {"nature": "other", "creature": "spirit", "stats": {"essence": 9}}
BURNT = hazard(T, 3, "aggravated", "fire")
ROLLS = {"roll": ["stamina", "survival"]}
# The Gift is a board's own. Each case comes after the rest of its row, which it has with the field and without.
EFFECTS = {
    "rage": ({}, case(2, lambda fight: fight[Y].rage, 5, 3, BOON)),
    "gnosis": ({}, case(2, lambda fight: fight[Y].gnosis, 4, 2, BOON)),
    "willpower": ({}, case(2, lambda fight: fight[Y].willpower, 5, 3, BOON)),
    "roll": ({}, forbids("gnosis", "pool-total", gift("boon", **roll(1, 9)))),
    "difficulty": (ROLLS, case(8, lambda fight: fight.successes(2), 3, 1, gift("boon", faces=(6, 7, 8, 2, 2, 2, 2)))),
    "concentration": (
        {},
        forbids(True, "rage-action", [spend("rage", 1, "action"), gift("boon", notes="rage-action")]),
    ),
    "lasts": ({"damage": 3}, case("turn", owed, 11, 8, BOON, marker(2), *TO_DAMAGE)),
    "soak_per_success": (ROLLS, case(2, owed, 5, 11, gift("boon", **roll(3, 7)), hazard(Y, 2, "lethal"))),
    "soak": ({}, case(2, owed, 6, 8, HIS_BOON, hazard(T, 2, "lethal"))),
    "soaks_silver": ({"soak": 2}, allows(True, "soak-silver", HIS_BOON, SILVER, soak(boon=2, **roll(1, 2)))),
    "weapons": ({"damage": 3}, case("bite", owed, 11, 8, BOON, *TO_DAMAGE)),
    "damage": ({}, case(3, owed, 8, 11, BOON, *TO_DAMAGE)),
    "attack_difficulty": ({}, allows(-2, "difficulty", BOON, attack(**roll(1, 7, at=4)))),
    "damage_type": ({}, allows("bashing", "damage-type", BOON, [HIT, damage(**roll(1, 8), damage_type="bashing")])),
    "silver": ({}, forbids(True, "soak-silver", BOON, HIT, soak(sta=6, **roll(1, 6)))),
    "ignores_armor": ({}, case(True, owed, 9, 6, BOON, *TO_DAMAGE, damage(**roll(2, 8)), t=KEVLAR)),
    "difficulty_to_be_hit": (
        {},
        case(1, findings, [("notice", "difficulty")], [], HIS_BOON, attack(**roll(1, 7, at=7))),
    ),
    "traits": ({}, case({"strength": 2}, owed, 8, 10, BOON, *TO_DAMAGE)),
    "doubles": ({}, case("strength", owed, 8, 15, BOON, *TO_DAMAGE)),
    "initiative": (
        {},
        allows(5, "initiative", act("initiative", Y, wits=3, dex=4, faces=(2,), total=14), y={"gifts": ("boon",)}),
    ),
    "initiative_per_gnosis": (
        {"initiative": 5},
        allows(
            3,
            "initiative",
            [spend("gnosis", 1), act("initiative", Y, wits=3, dex=4, faces=(2,), total=17)],
            y={"gifts": ("boon",)},
        ),
    ),
    "lifts_wounds": ({}, allows(True, "wound-penalty", BOON, HIT, y=HURT)),
    "heals_per_success": (
        ROLLS,
        case(1, lambda fight: fight[T].lethal, 4, 1, gift("boon", target=T, **roll(3, 7)), t=HURT),
    ),
    "kind": ({}, case("power", slips, ["frenzy-action"], [], ruled("frenzy", Y), BOON)),
    "essence": ({}, case(2, lambda fight: fight[Y].essence, 9, 7, BOON, y=SPIRIT)),
    "strikes": ({}, case("claw", lambda fight: len(fight.waiting), 0, 1, gift("boon", target=T, **roll(1, 7)))),
    "on": ({"soak": 2}, case("target", owed, 6, 8, gift("boon", target=T), hazard(T, 2, "lethal"))),
    "turns": ({"damage": 3}, case(1, owed, 11, 8, BOON, marker(2), marker(3), *TO_DAMAGE)),
    "per": ({**ROLLS, "traits": {"strength": 1}}, case("success", owed, 9, 11, gift("boon", **roll(3, 7)), *TO_DAMAGE)),
    "heals": ({}, case(3, lambda fight: fight[T].lethal, 4, 1, gift("boon", target=T), t=HURT)),
    "drains": ({}, case({"rage": 2}, lambda fight: fight[Y].rage, 5, 3, BOON)),
    "leaves": ({}, case("blinded", lambda fight: fight[Y].states, (), ("blinded",), BOON)),
    "one_of": ({}, allows(["strength", "dexterity"], "trait-value", BOON, attack(dex=5, brawl=3, **roll(1, 8)))),
    "dice": ({}, case({"damage": 2}, owed, 8, 10, BOON, *TO_DAMAGE)),
    "successes": ({}, allows({"attack": 1}, "success-count", BOON, attack(faces=(7, 2, 2, 2, 2, 2, 2), got=2))),
    "difficulties": ({}, allows({"dexterity": -1}, "difficulty", BOON, attack(**roll(1, 7, at=5)))),
    "actions": ({}, allows(1, "action-count", BOON, [HIT, HIT])),
    "doubles_damage": ({}, allows(True, "success-count", BOON, *TO_DAMAGE, damage(faces=(7, *[2] * 7), got=2))),
    "stamina_soaks": ({}, allows("silver", "soak-silver", HIS_BOON, SILVER, soak(sta=6, **roll(1, 6)))),
    "takes_as_bashing": (
        {},
        case("fire", lambda fight: fight.wounds(T), (0, 0, 2), (2, 0, 0), HIS_BOON, BURNT, soak(**roll(1, 6))),
    ),
    "boxes": ({"lasts": "always"}, case(1, lambda fight: fight[Y].boxes, 7, 8, HIT, y={"gifts": ("boon",)})),
    "bars_attacks": ({}, case(True, findings, [], [("notice", "cannot-act")], BOON, HIT)),
    "regenerates": ({}, case(1, lambda fight: fight[Y].lethal, 4, 3, BOON, marker(2), y=HURT)),
    "waives": ({}, case("shift", findings, [("notice", "shift")], [], BOON, act("shift", Y, form="hispo"))),
    "unsettles": ({}, allows("attack", "pool-total", BOON, attack(**roll(1, 9)))),
    "settled": (
        {"damage": 3},
        allows(False, "damage-pool", BOON, *TO_DAMAGE, damage(strength=7, weapon=1, boon=5, **roll(1, 13))),
    ),
}


def test_every_effect_of_a_gift_has_a_case():
    assert set(EFFECTS) == {field.name for field in fields(Power)} - {"name", "words", "everyday"}  # the reader's


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_of_a_gift_changes_a_ruling(name):
    row, (value, look, usual, changed, fight) = EFFECTS[name]
    assert look(fight({"gifts": {"boon": row}})) == usual
    assert look(fight({"gifts": {"boon": {**row, name: value}}})) == changed


UNSETTLED = {
    "a weapon's dice": (
        {"weapons": {"spear": {"damage": 2}}},
        [attack(weapon="spear", **roll(1, 6)), damage(strength=7, weapon=5, **roll(1, 12))],
    ),
    "a weapon's difficulty": ({"weapons": {"spear": {"difficulty": 6}}}, attack(weapon="spear", **roll(1, 6, at=4))),
    "a weapon's kind of damage": (
        {"weapons": {"spear": {"damage_type": "lethal"}}},
        [attack(weapon="spear", **roll(1, 6)), damage(**roll(1, 9), damage_type="bashing")],
    ),
    "armor": (
        {"armor": {"riot gear": {"dice": 5}}},
        [act("hazard", Y, incoming=2, damage_type="lethal"), soak(Y, sta=5, armor=7, **roll(1, 12))],
    ),
}


@pytest.mark.parametrize("name", UNSETTLED)
def test_an_unsettled_value_makes_no_mistake_until_the_board_settles_it(name):
    house, post = UNSETTLED[name]
    sheet = {"armor": SheetArmor("riot gear")}
    assert {level for level, _ in findings(rolled(post, y=sheet))} == {"unchecked"}
    assert len(rolled(post, house=house, y=sheet).mistakes) == 1

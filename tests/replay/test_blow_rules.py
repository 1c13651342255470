"""missed-attack, carry-over, damage-pool, damage-type, block and parry, and how a blow is resolved."""

import pytest

from pbp.model.sheet import SheetArmor, SheetWeapon
from tests.replay.table import (
    P,
    T,
    Y,
    attack,
    damage,
    defend,
    diceless,
    marker,
    mistake,
    roll,
    rolled,
    soak,
    stand,
    takes,
    tally,
)

SWORD = {"weapons": (SheetWeapon("sword"),)}


def test_a_diceless_declaration_is_resolved_to_the_last_box():
    assert diceless(attack()).waiting == [(T, "defense", 5, None)]
    fight = diceless(attack(), defend())  # 4 less 3 is a hit; 8 dice give 4; Stamina 6 soaks 3
    assert (fight.found, fight.wounds(T), fight.waiting, fight[T].health) == ([], (0, 0, 1), [], "Bruised")
    (blow,) = fight.audit.exchanges
    assert (blow.attacker, blow.target, blow.weapon, blow.outcome, blow.levels, blow.damage_type) == (
        Y,
        T,
        "claw",
        "landed",
        1,
        "aggravated",
    )
    assert [(step.kind, step.worked_out) for step in blow.steps] == [
        ("attack", True),
        ("defense", True),
        ("damage", True),
        ("soak", True),
    ]


@pytest.mark.parametrize("answer", [stand(), soak(sta=6, got=3), marker(2)])
def test_an_attack_goes_ahead_on_a_refusal_a_soak_or_a_new_round(answer):
    assert diceless(attack()).wounds(T) == (0, 0, 0)
    assert diceless(attack(), answer).wounds(T) == (0, 0, 3)


def test_figures_posted_after_pbp_worked_them_out_are_not_applied_twice():
    fight = diceless(attack(), stand(), damage(pool=11, got=6), [soak(sta=6, got=3), takes(T, 3)])
    assert (fight.found, fight.wounds(T)) == ([], (0, 0, 3))


def test_a_rolled_blow_waits_for_each_roll_in_turn():
    posts = (attack(**roll(4, 7)), defend(**roll(1, 5)), damage(**roll(5, 10)), soak(**roll(2, 6)))
    owed = [rolled(*posts[:seen]).waiting for seen in (1, 2, 3, 4)]
    assert owed == [[(T, "defense", 5, 6)], [(Y, "damage", 10, 6)], [(T, "soak", 6, 6)], []]
    assert rolled(*posts[:3]).wounds(T) == (0, 0, 0)
    assert rolled(*posts).wounds(T) == (0, 0, 3)


@pytest.mark.parametrize("dodged", [2, 3])
def test_damage_after_a_miss_is_one_mistake_and_has_no_effect(dodged):
    fight = rolled(
        attack(**roll(2, 7)), defend(**roll(dodged, 5)), damage(**roll(5, 8)), [soak(**roll(1, 6)), takes(T, 4)]
    )
    assert fight.mistakes == [mistake(4, "missed-attack")]
    assert f"2 successes less a defense of {dodged} leaves none" in fight.said
    assert (fight.wounds(T), fight.audit.exchanges[0].outcome, fight.waiting) == ((0, 0, 0), "missed", [])


def test_a_later_defense_voids_damage_and_is_nobodys_mistake():
    fight = rolled([attack(**roll(2, 7)), damage(**roll(5, 9))], defend(**roll(2, 5)))
    assert (fight.found, fight.wounds(T), fight.waiting) == ([], (0, 0, 0), [])


def test_a_later_defense_drops_carry_over_dice_from_the_right():
    blow = [attack(**roll(3, 7)), damage(pool=10, faces=(9, 9, 9, 2, 2, 2, 2, 2, 9, 9), got=5)]
    fight = rolled(blow, [defend(**roll(2, 5)), soak(**roll(1, 6))])
    assert (fight.found, fight.wounds(T)) == ([], (0, 0, 2))


def test_carry_over_is_net_successes_less_one():
    start = (attack(**roll(4, 7)), defend(**roll(1, 5)))
    assert rolled(*start, damage(strength=7, weapon=1, carry=2, **roll(3, 10))).found == []
    fight = rolled(*start, damage(strength=7, weapon=1, carry=3, **roll(3, 11)), [soak(**roll(1, 6)), takes(T, 2)])
    assert fight.found == [mistake(4, "carry-over", 3, 2)]
    assert fight.said.startswith("Carry-over is 2, not 3: 4 successes less a defense of 1 leaves 3")


@pytest.mark.parametrize(
    ("what", "form", "hit", "pool"),
    [
        ("punch", "crinos", 7, 7),
        ("kick", "crinos", 7, 8),
        ("bite", "crinos", 7, 8),
        ("bite", "hispo", 8, 8),
        ("claw", "crinos", 7, 8),
        ("claw", "crinos", 7, 9),
        ("knife", "homid", 5, 4),
        ("sword", "glabro", 5, 7),
        ("klaive", "crinos", 6, 9),
        ("heavy pistol", "crinos", 4, 5),
    ],
)
def test_damage_is_strength_and_the_weapon(what, form, hit, pool):
    start = (attack(weapon=what, **roll(1, hit)), stand())
    assert rolled(*start, damage(**roll(2, pool)), y={"form": form}).found == []
    assert rolled(*start, damage(**roll(2, pool + 3)), y={"form": form}).slips == [(4, "damage-pool")]


def test_a_gun_adds_no_strength():
    fight = rolled(attack(P, T, "heavy pistol", **roll(1, 5)), stand(), damage(P, strength=2, weapon=5, **roll(2, 7)))
    assert fight.found == [mistake(4, "damage-pool", 7, 5)]
    assert "no Strength" in fight.said


def test_automatic_fire_adds_to_the_attack_and_not_the_damage():
    start = (attack(P, T, "assault rifle", **roll(1, 8), notes="automatic-fire"), stand())
    assert rolled(*start, damage(P, **roll(2, 7))).found == []
    assert rolled(*start, damage(P, weapon=7, burst=3, **roll(2, 10))).found == [mistake(4, "damage-pool", 10, 7)]


def test_a_sheets_own_damage_figure_wins():
    assert rolled(attack(weapon="sword", **roll(1, 6)), stand(), y={"weapons": (SheetWeapon("sword", 4),)}).waiting == [
        (Y, "damage", 11, 6)
    ]


@pytest.mark.parametrize(
    ("what", "form", "notes", "kinds"),
    [
        ("punch", "homid", "", ["bashing"]),
        ("bat", "homid", "", ["bashing"]),
        ("punch", "homid", "head", ["lethal"]),
        ("kick", "crinos", "", ["lethal", "bashing"]),
        ("bat", "crinos", "", ["lethal"]),
        ("sword", "homid", "", ["lethal"]),
        ("rifle", "homid", "", ["lethal"]),
        ("claw", "crinos", "", ["aggravated"]),
        ("bite", "lupus", "", ["aggravated"]),
        ("claw", "glabro", "", ["aggravated", "bashing"]),
        ("claw", "lupus", "", ["aggravated", "bashing"]),
        ("knife", "homid", "silver", ["aggravated"]),
        ("klaive", "homid", "", ["aggravated"]),
    ],
)
def test_each_blow_has_its_kind_of_damage(what, form, notes, kinds):
    for kind in ("bashing", "lethal", "aggravated"):
        fight = diceless(
            attack(weapon=what, notes=notes), stand(), damage(weapon=None, damage_type=kind), y={"form": form}
        )
        assert fight.found == ([] if kind in kinds else [mistake(4, "damage-type")])
        assert fight.audit.exchanges[0].damage_type == (kind if kind in kinds else kinds[0])


def test_repeating_a_wrong_kind_of_damage_is_no_new_mistake():
    fight = diceless(
        [attack(pool=7, got=4), damage(pool=11, got=6, damage_type="lethal")],
        [soak(sta=6, got=3), takes(T, 3, "lethal"), tally(T, lethal=3)],
    )
    assert (fight.found, fight.wounds(T)) == ([mistake(2, "damage-type")], (0, 0, 3))
    assert fight.said == "This claw does aggravated damage, not lethal."


@pytest.mark.parametrize("kind", ["lethal", "aggravated"])
def test_a_mortal_takes_aggravated_as_lethal_by_either_name(kind):
    fight = diceless([attack(Y, P), damage(pool=11, got=6, damage_type=kind)], stand(P))
    assert (fight.found, fight.wounds(P)) == ([], (0, 6, 0))


def test_a_block_stops_bashing():
    fight = diceless(attack(P, T, "punch"), defend(T, "block", pool=5, got=3))
    assert (fight.found, fight.audit.exchanges[0].outcome) == ([], "missed")


def test_a_bare_block_takes_nothing_off_claws():
    fight = diceless(attack(), defend(T, "block", pool=5, got=3))
    assert (fight.found, fight.wounds(T)) == ([mistake(3, "block")], (0, 0, 3))
    assert "stops only bashing" in fight.said


@pytest.mark.parametrize("carry", [0, 3])
def test_damage_may_follow_a_forbidden_block_or_ignore_it(carry):
    fight = diceless(
        attack(), defend(T, "block", pool=5, got=3), damage(strength=7, weapon=1, carry=carry, pool=8 + carry)
    )
    assert fight.found == [mistake(3, "block")]


def test_armor_lets_a_block_stop_anything():
    fight = rolled(attack(**roll(4, 7)), defend(T, "block", **roll(3, 5)), t={"armor": SheetArmor("vest", 1)})
    assert (fight.found, fight.waiting) == ([], [(Y, "damage", 8, 6)])


@pytest.mark.parametrize(("pool", "found"), [(10, []), (12, []), (11, [mistake(4, "parry", 11, 10)])])
def test_a_blade_that_beats_a_claw_cuts_by_its_net_successes_or_all(pool, found):
    start = (attack(**roll(2, 7)), defend(T, "parry", **roll(4, 6)))
    assert rolled(*start, damage(T, **roll(3, pool), notes="parry"), t=SWORD).found == found


def test_a_parrys_cut_is_owed_and_worked_out():
    assert rolled(attack(**roll(2, 7)), defend(T, "parry", **roll(4, 6)), t=SWORD).waiting == [(T, "damage", 10, 6)]
    assert diceless(attack(P, T, "punch"), defend(T, "parry"), t=SWORD).wounds(P) == (0, 5, 0)


@pytest.mark.parametrize(("blow", "parried"), [(attack(**roll(2, 7)), 2), (attack(weapon="sword", **roll(2, 6)), 4)])
def test_a_tied_parry_or_one_against_a_weapon_does_no_damage(blow, parried):
    fight = rolled(blow, defend(T, "parry", **roll(parried, 6)), damage(T, **roll(3, 8), notes="parry"), t=SWORD)
    assert (fight.mistakes, fight.wounds(Y)) == ([mistake(4, "parry")], (0, 0, 0))


def test_damage_after_a_miss_is_not_also_a_missing_fact():
    assert rolled(attack(**roll(2, 7)), defend(**roll(2, 5)), damage(**roll(5, 8))).found == [
        mistake(4, "missed-attack")
    ]

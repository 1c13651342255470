"""Which action a correction replaces, and what it takes back."""

import pytest

from tests.replay.table import (
    P,
    T,
    Y,
    act,
    attack,
    damage,
    defend,
    diceless,
    marker,
    mistake,
    notice,
    roll,
    rolled,
    soak,
    spend,
    stand,
    takes,
    tally,
)

TWO_ACTIONS = spend("rage", 1, "action")
RIGHT, WRONG = {"pool": 7, "got": 4}, {"pool": 7, "got": 5}
FIX = {**RIGHT, "notes": "correction"}


@pytest.mark.parametrize(
    ("attacks", "fix"),
    [
        ([attack(**WRONG), attack(**RIGHT)], attack(ordinal=1, **FIX)),
        ([attack(**RIGHT), attack(**WRONG)], attack(ordinal=2, **FIX)),
        ([attack(**RIGHT), attack(**WRONG)], attack(**FIX)),
        ([attack(weapon="bite", **WRONG), attack(**RIGHT)], attack(weapon="bite", **FIX)),
        ([attack(target=P, **WRONG), attack(**RIGHT)], attack(target=P, **FIX)),
        ([attack(**WRONG), attack(**WRONG)], [attack(**FIX), attack(**RIGHT, notes="after-correction")]),
    ],
    ids=["first", "second", "last", "by-weapon", "by-target", "all"],
)
def test_a_correction_finds_its_attack_among_several(attacks, fix):
    fight = diceless([TWO_ACTIONS, *attacks], fix)
    assert (fight.mistakes, len(fight.audit.exchanges)) == ([], 2)


def test_a_correction_may_be_in_the_same_post():
    fight = diceless([attack(**WRONG), attack(**FIX)])
    assert (fight.found, len(fight.audit.exchanges)) == ([notice(2, "halving"), notice(2, "ruling")], 1)


def test_a_lone_attack_after_a_correction_of_something_else_is_new():
    fight = diceless(attack(**RIGHT), marker(2), attack(**RIGHT, notes="after-correction"))
    assert (fight.found, len(fight.audit.exchanges)) == ([], 2)
    fight = diceless([TWO_ACTIONS, attack(**RIGHT)], attack(**RIGHT, notes="after-correction"))
    assert (fight.found, len(fight.audit.exchanges)) == ([], 2)


def test_damage_after_a_corrected_attack_replaces_the_old_damage():
    first = [attack(**WRONG), damage(pool=12, got=6)]
    fight = diceless(first, [attack(**FIX), damage(pool=11, got=6, notes="after-correction")], stand())
    assert (fight.mistakes, len(fight.audit.exchanges), fight.wounds(T)) == ([], 1, (0, 0, 3))


def test_a_corrected_attack_works_its_blow_out_again():
    assert rolled(attack(**roll(1, 7)), defend(**roll(1, 5)), attack(**roll(3, 7), notes="correction")).waiting == [
        (Y, "damage", 9, 6)
    ]


def test_a_wound_that_followed_the_old_damage_is_no_mistake_after_the_correction():
    struck = ([attack(**roll(1, 7)), damage(**roll(5, 8))], [soak(**roll(1, 6)), takes(T, 4)])
    fight = rolled(*struck, damage(**roll(3, 8), notes="correction"), tally(T, aggravated=4))
    assert (fight.mistakes, fight.wounds(T)) == ([], (0, 0, 2))


def test_a_corrected_wound_replaces_the_old_one():
    struck = ([attack(**roll(1, 7)), damage(**roll(5, 8))], [soak(**roll(1, 6)), takes(T, 2)])
    fight = rolled(*struck, takes(T, 4, notes="correction"))
    assert (fight.mistakes, fight.wounds(T)) == ([], (0, 0, 4))
    assert "the wound in post 3" in fight.said


def test_corrected_damage_may_be_of_another_kind():
    wrong = damage(**roll(3, 8), damage_type="bashing")
    fight = rolled([attack(**roll(1, 7)), wrong], {**wrong, "damage_type": "aggravated", "notes": "correction"})
    assert fight.mistakes == []


def test_a_corrected_spend_gives_the_points_back_first():
    fight = diceless(spend("rage", 4, "action"), spend("rage", 2, "action", notes="correction"))
    assert (fight.mistakes, fight[Y].rage) == ([], 3)
    assert diceless([spend("rage", 1, "action"), spend("rage", 1, "action", notes="correction")])[Y].rage == 4


def test_a_corrected_healing_roll_heals_once():
    heal = act("healing", Y, sta=5, **roll(1, 5))
    fight = rolled(heal, {**heal, "notes": "correction"}, y={"wounds": {"lethal": 3}})
    assert (fight.mistakes, fight.wounds(Y)) == ([], (0, 2, 0))


def test_a_corrected_attack_does_not_pay_for_its_willpower_twice():
    fight = diceless(attack(pool=7, got=6, notes="willpower"), attack(pool=7, got=5, notes="willpower correction"))
    assert (fight.mistakes, fight[Y].willpower) == ([], 4)


def test_a_corrected_tally_pardons_the_last():
    wrong = (attack(**RIGHT), tally(gnosis=5))
    assert diceless(*wrong, tally(gnosis=4)).mistakes == [mistake(3, "status", 5, 4)]
    assert diceless(*wrong, {**tally(gnosis=4), "notes": "correction"}).mistakes == []


def test_a_correction_that_repeats_the_slip_is_a_mistake_of_its_own():
    wrong = attack(dex=5, brawl=3, pool=8, got=4)
    assert diceless(wrong, {**wrong, "notes": "correction"}).slips == [(2, "trait-value"), (3, "trait-value")]

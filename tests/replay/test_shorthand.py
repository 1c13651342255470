"""What posts leave unsaid, or say once for several things."""

from dataclasses import replace

import pytest

from pbp.model.sheet import SheetArmor, SheetDoubt
from tests.replay.table import (
    MODERATOR,
    PERRIN,
    TORVALD,
    YSOLDE,
    P,
    T,
    Y,
    act,
    attack,
    but,
    by,
    damage,
    diceless,
    marker,
    mistake,
    roll,
    rolled,
    soak,
    spend,
    stand,
    takes,
    tally,
    unchecked,
)

CLAW = [attack(pool=7, got=4), damage(pool=11, got=6)]
TWO_CLAWS = [spend("rage", 1, "action"), *CLAW, *CLAW]


def test_one_who_is_out_is_not_awaited_until_they_act_again():
    blow, out = attack(**roll(3, 7)), by(MODERATOR, act("out", T))
    assert rolled(blow).waiting
    gone = rolled(blow, out)
    assert (gone.waiting, gone.found, T in gone.audit.to_act) == ([], [], False)
    back = rolled(blow, out, attack(T, Y, **roll(2, 5)), marker(2))
    assert (back.mistakes, T in back.audit.to_act) == ([], True)


def test_a_soak_said_again_is_applied_and_listed():
    once = [soak(pool=6, got=3), takes(T, 3)]
    outcome = diceless(TWO_CLAWS, [*once, *(each | {"notes": "again"} for each in once)])
    assert (outcome.found, outcome.wounds(T)) == ([], (0, 0, 6))
    assert [action.kind for action in outcome.audit.posts[-1].actions] == ["soak", "takes"] * 2


def test_a_soak_said_again_is_one_slip():
    outcome = diceless(TWO_CLAWS, [soak(pool=6, got=4), soak(pool=6, got=4, notes="again")])
    assert outcome.found == [mistake(3, "halving", 4, 3)]


def test_one_wound_may_be_the_total_of_several_hits():
    outcome = diceless(TWO_CLAWS, [soak(pool=6, got=3), takes(T, 6)])
    assert (outcome.found, outcome.wounds(T)) == ([], (0, 0, 6))


@pytest.mark.parametrize(("first", "second", "die"), [(7, 4, 4), (4, 7, 4), (5, 3, 3)])
def test_the_die_among_two_bare_numbers(first, second, die):
    outcome = rolled(act("initiative", Y, bare=first, bare_too=second, total=first + second))
    assert (outcome.mistakes, outcome.audit.posts[-1].actions[0].dice) == ([], (die,))


def test_two_bare_numbers_must_add_up():
    assert rolled(act("initiative", Y, bare=5, bare_too=3, total=9)).found == [mistake(2, "initiative", 9, 8)]


def test_health_in_a_tally_is_boxes_left():
    outcome = diceless(tally(T, health=5) | {"ratings": {"health": 7}})
    assert (outcome.found, sum(outcome.wounds(T))) == ([], 2)


def test_health_that_is_just_the_boxes_filled_is_no_slip():
    assert diceless(CLAW, [soak(pool=6, got=3), takes(T, 3), tally(T, health=3)]).found == []


def test_a_total_that_is_half_its_parts_is_the_result():
    outcome = diceless(CLAW, soak(sta=6, pool=3))
    assert (outcome.found, outcome.wounds(T)) == ([], (0, 0, 3))


def test_a_rating_that_the_sheet_leaves_in_doubt_accuses_nobody():
    traits = {name: dots for name, dots in YSOLDE.traits.items() if name != "brawl"}
    sheets = (replace(YSOLDE, traits=traits, doubts=(SheetDoubt("brawl", "2 (3)", (2, 3)),)), TORVALD)
    assert diceless(attack(pool=7, got=4), sheets=sheets).found == []
    assert diceless(attack(dex=4, brawl=4, pool=8, got=4), sheets=sheets).mistakes == []


def test_a_hold_wounds_nobody_unless_damage_is_rolled():
    hold = attack(weapon="grapple", pool=10, got=5)
    assert diceless(hold, stand()).wounds(T) == (0, 0, 0)
    assert diceless([hold, damage(pool=11, got=6)], stand()).wounds(T) == (0, 3, 0)


def test_the_storyteller_may_soak_with_less_than_their_stat_line():
    sheets = (YSOLDE, but(PERRIN, player=None, armor=SheetArmor("vest", 3)))
    outcome = diceless(
        [attack(target=P, pool=7, got=4), damage(pool=11, got=6)], by(MODERATOR, takes(P, 6)), sheets=sheets
    )
    assert (outcome.found, outcome.wounds(P)) == ([], (0, 6, 0))


def test_a_pool_worked_out_ahead_is_only_a_sum():
    assert diceless([act("roll", Y, bare=4, bare_too=3, pool=7), *CLAW]).found == []


def test_a_move_by_nobody_known_is_checked_and_reported():
    outcome = diceless(by(MODERATOR, attack(None, T, pool=7, got=3)))
    assert outcome.found == [unchecked(2), mistake(2, "halving", 3, 4)]


def test_the_storytellers_enemies_lack_their_sheets_once():
    outcome = diceless(by(MODERATOR, attack("Ghoul", T, pool=6, got=3), attack("Hound", Y, pool=6, got=3)))
    assert outcome.found == [unchecked(2)]

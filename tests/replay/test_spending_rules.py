"""rage-limit, rage-action, action-count, overspend, the Willpower rules, dual-spending and fetish."""

import pytest

from tests.replay.table import (
    T,
    Y,
    act,
    attack,
    damage,
    defend,
    diceless,
    gift,
    hazard,
    marker,
    mistake,
    notice,
    roll,
    rolled,
    soak,
    spend,
    split,
    takes,
    tally,
)

CLAW = attack(pool=7, got=4)


def test_rage_five_buys_three_actions_and_a_shift():
    fight = diceless(
        [spend("rage", 1, "shift"), act("shift", Y, form="crinos"), spend("rage", 3, "action"), *[CLAW] * 4],
        y={"form": "homid"},
    )
    assert (fight.found, fight[Y].rage) == ([], 1)


def test_passing_the_rage_limit_is_one_mistake_and_the_points_stay_spent():
    fight = diceless([spend("rage", 4, "action"), *[CLAW] * 5, tally(rage=1)])
    assert (fight.found, fight[Y].rage) == ([mistake(2, "rage-limit", 4, 3)], 1)
    assert "at most 3 extra actions a round, not 4" in fight.said


def test_the_rage_limit_is_broken_by_the_post_that_passes_it():
    two = spend("rage", 2, "action")
    assert diceless(two, attack(T, Y), two).found == [mistake(4, "rage-limit", 4, 3)]
    assert diceless(two, marker(2), two).found == []


def test_the_rage_limit_is_by_permanent_rage():
    assert diceless(spend("rage", 3, "action"), y={"points": {"rage": 3}}).found == []


def test_with_no_markers_a_limit_broken_across_two_posts_in_a_row_is_a_notice():
    two = spend("rage", 2, "action")
    assert diceless(two, two, marked=False).found == [notice(2, "rage-limit")]
    assert diceless(two, attack(T, Y), two, marked=False).found == []
    assert diceless(spend("rage", 4, "action"), marked=False).found == [mistake(1, "rage-limit", 4, 3)]


def test_a_rage_action_cannot_be_split():
    halves = [attack(dex=4, brawl=3, split=-lost, pool=7 - lost, notes="rage-action") for lost in (2, 3)]
    fight = diceless([spend("rage", 1, "action"), CLAW, *halves])
    assert fight.found == [mistake(2, "rage-action")]
    assert "cannot be split" in fight.said


def test_lunas_armor_on_a_rage_action_is_one_slip():
    fight = diceless([spend("rage", 1, "action"), gift("luna's armor", pool=7, got=4, notes="rage-action")])
    assert (fight.found, fight[Y].gnosis) == ([mistake(2, "rage-action")], 3)
    assert "needs concentration" in fight.said


def test_a_second_attack_needs_a_split_or_rage_and_stands_as_posted():
    fight = diceless([CLAW, CLAW], marker(2))
    assert (fight.found, fight.wounds(T)) == ([mistake(2, "action-count", 2, 1)], (0, 0, 6))
    assert "has 1 action this round, and this is attack number 2" in fight.said


def test_going_over_only_by_a_defense_is_a_notice():
    assert diceless(attack(T, Y), [defend(Y, pool=6, got=3), CLAW]).found == [notice(3, "action-count")]


def test_soak_healing_and_gifts_are_not_actions():
    post = [soak(Y, sta=5, got=3), gift("resist pain"), CLAW, act("healing", Y, sta=5, got=3, levels=1)]
    assert diceless(hazard(Y, 4, "lethal"), post).found == []


def test_a_split_declared_after_its_roll_is_a_notice():
    assert diceless(CLAW, split(2)).found == [notice(3, "action-count")]


@pytest.mark.parametrize("point", ["gnosis", "willpower"])
def test_nobody_spends_more_than_is_left(point):
    low = {"points": {point: 1}}
    assert diceless(spend(point, 1), y=low).found == []
    fight = diceless([spend(point, 2), tally(**{point: 0})], y=low)
    assert (fight.found, getattr(fight[Y], point)) == ([mistake(2, "overspend", 2, 1)], 0)
    assert fight.said == f"Ysolde has 1 {point.title()} left, and spends 2."


def test_overspent_rage_is_a_notice():
    fight = diceless(spend("rage", 2, "action"), y={"points": {"rage": 1}})
    assert (fight.found, fight[Y].rage) == ([notice(2, "overspend")], 0)


def test_gnosis_has_no_limit_a_round():
    assert diceless(spend("gnosis", 4)).found == []


@pytest.mark.parametrize("named", [[], [spend("gnosis", 1, "gift")], [spend("gnosis", 1)]])
def test_a_gifts_cost_is_charged_once_named_or_not(named):
    assert diceless([*named, gift("luna's armor")])[Y].gnosis == 3


def test_a_gift_paid_for_in_one_post_and_rolled_in_the_next_is_charged_once():
    fight = rolled(
        [spend("gnosis", 1, "gift"), gift("luna's armor")], gift("luna's armor", **roll(2, 7)), tally(gnosis=3)
    )
    assert (fight.found, fight[Y].gnosis) == ([], 3)


def test_only_one_willpower_success_a_round():
    willed = attack(pool=7, got=5, notes="willpower")
    assert diceless(willed, marker(2), willed).found == []
    fight = diceless([spend("rage", 1, "action"), willed, willed])
    assert (fight.found, fight.successes(2), fight[Y].willpower) == ([mistake(2, "willpower-once")], 4, 3)


def test_willpower_for_a_gift_is_apart():
    fight = diceless([gift("resist pain"), attack(pool=7, got=5, notes="willpower")])
    assert (fight.found, fight[Y].willpower) == ([], 3)


def test_willpower_adds_nothing_to_damage():
    fight = diceless([CLAW, damage(pool=11, got=7, notes="willpower")], [soak(sta=6, got=3), takes(T, 4)])
    assert (fight.found, fight.wounds(T), fight[Y].willpower) == ([mistake(2, "willpower-target")], (0, 0, 3), 4)
    assert "cannot add a success to damage" in fight.said


def test_willpower_adds_nothing_to_a_gifts_activation():
    fight = diceless(gift("luna's armor", pool=7, got=5, notes="willpower"))
    assert (fight.found, fight.successes(2)) == ([mistake(2, "willpower-target")], 4)


def test_willpower_may_add_to_soak():
    fight = diceless(hazard(T, 5, "lethal"), soak(sta=6, got=4, notes="willpower"))
    assert (fight.found, fight.wounds(T)) == ([], (0, 1, 0))


@pytest.mark.parametrize("gnosis", [spend("gnosis", 1), gift("luna's armor"), act("fetish", Y, gnosis=4, got=2)])
def test_rage_and_gnosis_are_not_used_in_one_round(gnosis):
    rage = spend("rage", 1, "action")
    assert diceless(rage, gnosis).found == diceless(gnosis, rage).found == [mistake(3, "dual-spending")]
    assert diceless(rage, marker(2), gnosis).found == []


@pytest.mark.parametrize("more", [spend("rage", 1, "action"), spend("gnosis", 1)])
def test_a_gift_that_costs_both_is_allowed_and_bars_more(more):
    fight = diceless(gift("might of thor"))
    assert (fight.found, fight[Y].rage, fight[Y].gnosis) == ([], 4, 3)
    assert diceless(gift("might of thor"), more).found == [mistake(3, "dual-spending")]


def test_what_comes_before_round_one_is_in_no_round():
    assert diceless(gift("luna's armor"), marker(1), spend("rage", 1, "action"), marked=False).found == []


@pytest.mark.parametrize(("got", "found"), [(4, []), (2, [mistake(2, "fetish", 2, 4)])])
def test_gnosis_spent_on_a_fetish_counts_as_permanent_gnosis(got, found):
    fight = diceless([spend("gnosis", 1, "fetish"), act("fetish", Y, got=got)], y={"points": {"gnosis": 2}})
    assert (fight.found, fight.successes(2), fight[Y].gnosis) == (found, 4, 1)


def test_a_fetish_may_be_rolled_for_at_no_cost():
    fight = rolled(act("fetish", Y, gnosis=4, **roll(1, 4, at=7)))
    assert (fight.found, fight[Y].gnosis) == ([], 4)


def test_willpower_named_only_after_the_dice_still_counts():
    fight = rolled(attack(**roll(2, 7), notes="willpower willpower-late"))
    assert (fight.mistakes, fight.successes(2), fight[Y].willpower) == ([], 3, 4)


def test_willpower_declared_after_its_roll_is_a_notice():
    assert rolled(attack(**roll(2, 7)), spend("willpower", 1, "success")).found == [notice(3, "action-count")]


def test_a_gift_declared_after_its_roll_is_a_notice():
    assert rolled([attack(**roll(2, 7)), damage(**roll(2, 9))], gift("razor claws")).found == [
        notice(3, "action-count")
    ]


def test_gnosis_spent_a_post_ahead_of_its_gift_is_charged_once():
    fight = rolled(spend("gnosis", 1, "gift"), gift("luna's armor", **roll(2, 7)), tally(gnosis=3))
    assert (fight.found, fight[Y].gnosis) == ([], 3)


def test_two_willpower_on_one_roll_is_one_mistake():
    assert diceless([spend("willpower", 2, "success"), attack(pool=7, got=6, notes="willpower")]).slips == [
        (2, "willpower-once")
    ]

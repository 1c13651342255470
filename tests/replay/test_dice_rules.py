"""halving, dice-count, difficulty, success-count, botch, auto-success, shift, initiative and turn-order."""

import pytest

from tests.replay.table import (
    TORVALD,
    YSOLDE,
    P,
    T,
    Y,
    act,
    attack,
    damage,
    defend,
    dice,
    diceless,
    hazard,
    mistake,
    notice,
    roll,
    rolled,
    soak,
    spend,
    stand,
    unchecked,
)


def test_half_a_pool_rounds_up():
    assert diceless(attack(pool=7, got=4)).found == []
    fight = diceless(attack(pool=7, got=3))
    assert fight.found == [mistake(2, "halving", 3, 4)]
    assert fight.said == "7 dice halve to 4, rounding up, not 3."


@pytest.mark.parametrize("carry", [3, 5])
def test_damage_may_follow_a_wrong_halving_or_the_right_one(carry):
    fight = diceless(
        attack(pool=7, got=6), stand(), damage(strength=7, weapon=1, carry=carry, pool=8 + carry, got=(9 + carry) // 2)
    )
    assert fight.found == [mistake(2, "halving", 6, 4)]
    assert fight.wounds(T) == (0, 0, 3)


def test_difficulty_changes_nothing_in_a_halved_pool():
    assert diceless(attack(pool=7, at=3, got=4)).found == []


def test_real_faces_are_counted_on_a_diceless_board():
    assert diceless(attack(**roll(6, 7))).found == []
    assert diceless(attack(pool=7, faces=dice(6, 7), got=4)).found == [mistake(2, "success-count", 4, 6)]


def test_extra_faces_are_dropped_from_the_right():
    fight = rolled(attack(pool=7, faces=(8, 2, 7, 3, 4, 5, 2, 9, 9), got=4))
    assert fight.found == [mistake(2, "dice-count", 9, 7)]
    assert "dropped from the right" in fight.said
    assert fight.successes(2) == 2


def test_too_few_faces_stand_as_rolled():
    fight = rolled(attack(pool=7, faces=(8, 2, 7, 3, 9), got=3))
    assert fight.found == [mistake(2, "dice-count", 5, 7)]
    assert "stand as rolled" in fight.said
    assert fight.successes(2) == 3


def test_dropping_from_sorted_faces_is_a_notice_too():
    assert rolled(attack(pool=7, faces=(2, 3, 4, 5, 6, 7, 8, 9), got=4)).found == [
        mistake(2, "dice-count", 8, 7),
        notice(2, "dice-count"),
    ]


@pytest.mark.parametrize(
    ("what", "pool", "at"),
    [("claw", 7, 6), ("bite", 7, 5), ("kick", 7, 7), ("knife", 6, 4), ("bite", 7, 6), ("kick", 7, 6), ("knife", 6, 6)],
)
def test_an_attack_is_at_its_own_difficulty_or_a_flat_six(what, pool, at):
    assert rolled(attack(weapon=what, **roll(2, pool, at=at))).found == []


def test_a_lower_difficulty_is_one_mistake_and_the_dice_are_recounted():
    fight = rolled(attack(pool=7, at=4, faces=(4, 8, 5, 2, 6, 3, 2), got=4))
    assert fight.found == [mistake(2, "difficulty", 4, 6)]
    assert fight.said == "The difficulty is 6, not 4."
    assert fight.successes(2) == 2


def test_a_higher_difficulty_is_a_notice():
    fight = rolled(attack(pool=7, at=8, faces=(4, 8, 5, 2, 6, 3, 2), got=1))
    assert fight.found == [notice(2, "difficulty")]
    assert fight.successes(2) == 1


def test_a_difficulty_with_a_reason_is_unchecked():
    assert rolled(attack(**roll(2, 7, at=4), notes="excuse")).found == [unchecked(2)]


@pytest.mark.parametrize(("at", "found"), [(6, []), (5, []), (4, [mistake(3, "difficulty", 4, 6)])])
def test_a_defense_is_at_six_or_five(at, found):
    assert rolled(attack(**roll(2, 7)), defend(**roll(1, 5, at=at))).found == found


@pytest.mark.parametrize(
    ("blow", "at"),
    [
        (attack(P, T, "sword", **roll(1, 3)), 7),
        (attack(**roll(1, 7), notes="head"), 8),
        (attack(**roll(1, 7), notes="abort"), 7),
    ],
)
def test_no_ability_a_head_shot_and_an_abort_are_harder(blow, at):
    assert rolled({**blow, "at": at}).found == []
    assert rolled({**blow, "at": 6}).found == [mistake(2, "difficulty", 6, at)]


def test_willpower_pays_for_an_abort():
    assert rolled([spend("willpower", 1, "abort"), attack(**roll(1, 7, at=6), notes="abort")]).found == []


def test_any_other_roll_is_at_the_posted_difficulty():
    assert rolled(act("roll", Y, wits=3, survival=2, pool=5, at=3, faces=(3, 4, 2, 2, 9), got=3)).found == []


def test_each_one_cancels_a_success():
    faces = (6, 1, 10, 5, 7, 2, 3)
    assert rolled(attack(pool=7, faces=faces, got=2)).found == []
    fight = rolled(attack(pool=7, faces=faces, got=3), stand(), damage(strength=7, weapon=1, carry=2, **roll(4, 10)))
    assert fight.found == [mistake(2, "success-count", 3, 2)]
    assert fight.said == "At difficulty 6, 3 dice succeed and the 1 cancels one, leaving 2, not 3."


def test_a_rollers_negative_total_means_zero():
    assert rolled(attack(pool=7, faces=(1, 1, 1, 7, 2, 3, 4), got=0)).found == []


@pytest.mark.parametrize(
    ("got", "found", "levels"), [(None, [], 3), (2, [], 3), (1, [], 4), (3, [mistake(3, "success-count", 3, 2)], 3)]
)
def test_ones_on_soak_are_ignored_or_cancel(got, found, levels):
    fight = rolled(hazard(T, 5, "lethal"), soak(sta=6, faces=(7, 1, 8, 2, 3, 4), got=got))
    assert (fight.found, fight[T].lethal) == (found, levels)


@pytest.mark.parametrize(("got", "found"), [(3, []), (2, []), (4, [mistake(2, "success-count", 4, 3)])])
def test_ones_on_damage_are_ignored_or_cancel(got, found):
    assert rolled([attack(**roll(1, 7)), damage(pool=8, faces=(7, 1, 8, 2, 3, 4, 9, 2), got=got)]).found == found


def test_a_declared_specialty_doubles_a_ten_or_earns_a_die():
    faces = (10, 2, 7, 3, 4, 5, 2)
    assert rolled(attack(pool=7, faces=faces, got=3, notes="specialty")).found == []
    assert rolled(attack(pool=7, faces=(*faces, 8), got=3, notes="specialty")).found == []
    assert rolled(attack(pool=7, faces=faces, got=3)).found == [mistake(2, "success-count", 3, 2)]


def test_no_one_cancels_a_willpower_success():
    fight = rolled(attack(pool=7, faces=(1, 1, 2, 3, 4, 5, 2), got=1, notes="willpower"))
    assert (fight.found, fight.successes(2), fight[Y].willpower) == ([], 1, 4)


def test_successes_with_no_faces_are_taken_as_posted():
    fight = rolled(attack(pool=7, got=5), stand())
    assert fight.found == [unchecked(2)]
    assert fight.waiting == [(Y, "damage", 12, 6)]


BOTCH, FAILURE = (1, 2, 3, 4, 5, 2, 3), (1, 1, 1, 8, 1, 1, 1)


@pytest.mark.parametrize(
    ("faces", "notes", "found"),
    [
        (BOTCH, "botch", []),
        (BOTCH, "no-botch", [mistake(2, "botch")]),
        (BOTCH, "", [notice(2, "botch")]),
        (FAILURE, "botch", [mistake(2, "botch")]),
        (FAILURE, "no-botch", []),
        (FAILURE, "", []),
        (dice(0, 7), "botch", [mistake(2, "botch")]),
    ],
)
def test_a_botch_is_a_one_and_no_success_at_all(faces, notes, found):
    assert rolled(attack(pool=7, faces=faces, got=0, notes=notes)).found == found


def test_a_roll_with_willpower_never_botches():
    fight = rolled(attack(pool=7, faces=BOTCH, notes="willpower botch"))
    assert fight.found == [mistake(2, "botch")]
    assert "Willpower never botches" in fight.said


def test_soak_never_botches():
    assert rolled(hazard(T, 2, "lethal"), soak(sta=6, faces=BOTCH[:6], got=0)).found == []


def test_there_is_no_automatic_success_in_combat():
    fight = rolled(attack(pool=7, got=1, notes="auto-success"), stand(), damage(**roll(3, 8)))
    assert fight.found == [mistake(2, "auto-success")]
    assert "has to be rolled" in fight.said


def test_an_automatic_success_is_allowed_outside_a_blow():
    assert rolled(act("roll", Y, dex=4, survival=2, pool=6, got=1, notes="auto-success")).mistakes == []


HOMID = {"form": "homid"}


@pytest.mark.parametrize(("got", "found"), [(3, []), (2, []), (1, [mistake(2, "shift")])])
def test_a_shift_takes_a_success_a_step_and_the_form_stands(got, found):
    fight = rolled(act("shift", Y, form="crinos", sta=2, urge=2, **roll(got, 4, at=6)), attack(**roll(1, 7)), y=HOMID)
    assert (fight.found, fight[Y].form) == (found, "crinos")
    assert not found or "Homid to Crinos takes 2 successes, and this roll has 1" in fight.said


def test_one_rage_buys_any_form():
    fight = diceless([spend("rage", 1, "shift"), act("shift", Y, form="lupus")], y=HOMID)
    assert (fight.found, fight[Y].form, fight[Y].rage) == ([], "lupus", 4)


@pytest.mark.parametrize(("breed", "form"), [("homid", "homid"), ("metis", "crinos"), ("lupus", "lupus")])
def test_breed_form_is_where_one_starts_and_is_free(breed, form):
    assert diceless(y={"breed": breed, "form": None})[Y].form == form
    fight = diceless(act("shift", Y, form=form), y={"breed": breed, "form": "hispo"})
    assert (fight.found, fight[Y].form, fight[Y].rage) == ([], form, 5)


def test_a_shift_with_no_cost_shown_is_a_notice():
    fight = diceless(act("shift", Y, form="crinos"), y=HOMID)
    assert (fight.found, fight[Y].form) == ([notice(2, "shift")], "crinos")


def test_a_form_stated_before_acting_costs_nothing():
    fight = diceless(act("form", Y, form="hispo"), attack(pool=8), y={"form": None})
    assert (fight.found, fight[Y].rage) == ([], 5)


def test_traits_that_fit_another_form_set_one_that_was_only_assumed():
    fight = diceless(attack(dex=4, brawl=3, pool=7), y={"form": None})
    assert (fight.found, fight[Y].form) == ([notice(2, "shift")], "crinos")


def test_a_form_guessed_from_dexterity_alone_may_be_another_that_fits():
    fight = diceless(
        [attack(weapon="bite", dex=5, brawl=3, pool=8, got=4), damage(strength=4, weapon=1, carry=3, pool=8, got=4)],
        y={"form": None},
    )
    assert (fight.mistakes, fight[Y].form) == ([], "lupus")


def initiative(actor, total, die=None, **stated):
    return act("initiative", actor, total=total, faces=(die,) if die else (), **stated)


def test_initiative_is_wits_dexterity_and_a_die():
    assert rolled(initiative(Y, 13, 6, wits=3, dex=4)).found == []
    fight = rolled(initiative(Y, 14, 6, wits=3, dex=4))
    assert fight.found == [mistake(2, "initiative", 14, 13)]
    assert fight.said == "The total is 13, not 14."


def test_a_wound_slip_on_initiative_is_reported_as_initiative():
    hurt = {"wounds": {"lethal": 4}}
    assert rolled(initiative(Y, 11, 6, wits=3, dex=4, wounds=-2), y=hurt).found == []
    assert rolled(initiative(Y, 13, 6, wits=3, dex=4), y=hurt).found == [mistake(2, "initiative", 13, 11)]


def test_diceless_initiative_needs_no_die_and_is_never_halved():
    assert diceless(initiative(Y, 7, wits=3, dex=4)).found == []
    assert diceless(initiative(Y, 4, wits=3, dex=4)).found == [mistake(2, "initiative", 4, 7)]


@pytest.mark.parametrize(
    ("gnosis", "total", "slips"), [(0, 13, []), (0, 23, []), (1, 33, []), (0, 33, [(2, "initiative")])]
)
def test_spirit_of_the_fray_may_add_ten_and_ten_for_each_gnosis(gnosis, total, slips):
    post = [spend("gnosis", 1, "gift")] * gnosis + [initiative(Y, total, 6, wits=3, dex=4)]
    fight = rolled(post, y={"gifts": ("Spirit of the Fray",)})
    assert (fight.slips, fight[Y].gnosis) == (slips, 4 - gnosis)


ORDER = (initiative(Y, 7, wits=3, dex=4), initiative(T, 5, wits=2, dex=3))


def test_acting_early_is_only_a_notice():
    assert diceless(*ORDER).audit.to_act == (Y, T)
    assert diceless(*ORDER, attack(), attack(T, Y)).found == []
    fight = diceless(*ORDER, attack(T, Y))
    assert fight.found == [notice(4, "turn-order")]
    assert "Torvald acts before Ysolde" in fight.said


def test_the_faster_character_may_delay():
    assert diceless(*ORDER, act("delay", Y), attack(T, Y)).found == []


def test_calling_a_failed_soak_a_botch_is_a_mistake():
    assert rolled(hazard(T, 2, "lethal"), soak(sta=6, faces=BOTCH[:6], got=0, notes="botch")).found == [
        mistake(3, "botch")
    ]


def test_an_initiative_tie_goes_to_the_higher_rating():
    assert rolled(
        initiative(T, 10, 5, wits=2, dex=3), initiative(Y, 10, 3, wits=3, dex=4), sheets=(TORVALD, YSOLDE)
    ).audit.to_act == (Y, T)

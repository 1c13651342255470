"""What goes into a pool, shifting, and the limits on Rage."""

import pytest

from pbp.model.game import FORMS, PHYSICAL
from pbp.rules.features import health_levels
from pbp.rules.loading import load_rule_set
from pbp.rules.pools import carry_over, form_bonus, form_bonuses, net_successes, parry_bonus, split_penalty
from pbp.rules.ruleset import Power
from pbp.rules.shifting import breed_form, successes_to_shift
from pbp.rules.spending import frenzy_from, gift_costs, rage_limit

RULES = load_rule_set("rolled")


def switches(**house):
    return load_rule_set("rolled", house).switches


def test_each_form_changes_the_physical_attributes():
    bonuses = [[form_bonus(RULES, trait, form) for trait in PHYSICAL] for form in FORMS]
    assert bonuses == [[0, 0, 0], [2, 0, 2], [4, 1, 3], [3, 2, 3], [1, 2, 2]]


def test_no_other_trait_changes_and_a_mortal_has_no_form():
    assert form_bonus(RULES, "wits", "crinos") == form_bonus(RULES, "strength", None) == 0


def test_all_that_a_form_adds_is_listed_and_no_form_adds_nothing():
    assert (form_bonuses(RULES, "crinos"), form_bonuses(RULES, None)) == ((4, 1, 3), (0,))


def test_the_wound_penalty_by_boxes_filled():
    assert [health_levels(RULES, None).penalty(boxes) for boxes in range(8)] == [0, 0, 1, 1, 2, 2, 5, 5]


def test_a_split_in_three_turns_seven_five_and_six_into_four_one_and_one():
    assert [pool - split_penalty(3, place) for place, pool in enumerate((7, 5, 6), 1)] == [4, 1, 1]


def test_defense_comes_off_the_attack_down_to_zero():
    assert [net_successes(4, defense) for defense in (0, 1, 4, 6)] == [4, 3, 0, 0]


@pytest.mark.parametrize(
    ("rule", "firearm", "dice"),
    [
        ("beyond-first", False, [0, 0, 2, 4]),
        ("beyond-third", False, [0, 0, 0, 2]),
        ("firearms-only", True, [0, 0, 2, 4]),
        ("firearms-only", False, [0, 0, 0, 0]),
        ("none", True, [0, 0, 0, 0]),
    ],
)
def test_carry_over_under_each_rule(rule, firearm, dice):
    assert [carry_over(switches(carry_over=rule), net, firearm) for net in (0, 1, 3, 5)] == dice


def test_a_blow_is_no_firearms_unless_it_is_said_to_be():
    assert carry_over(switches(carry_over="firearms-only"), 3) == 0


def test_a_parry_adds_its_net_successes_or_all():
    assert (parry_bonus("net", 5, 2), parry_bonus("all", 5, 2)) == (3, 5)


def test_each_breed_has_its_form():
    assert [breed_form(breed) for breed in ("homid", "metis", "lupus")] == ["homid", "crinos", "lupus"]


def test_a_shift_takes_a_success_a_step_or_one_more_to_begin():
    assert [successes_to_shift("glabro", form, 0) for form in FORMS] == [1, 0, 1, 2, 3]
    assert [successes_to_shift("glabro", form, 1) for form in FORMS] == [2, 0, 2, 3, 4]


def test_a_shift_is_at_the_difficulty_of_the_form_left():
    assert [RULES.forms[form].shift_difficulty for form in FORMS] == [6, 7, 6, 7, 6]


@pytest.mark.parametrize(
    ("house", "dexterity", "wits", "limit"),
    [
        ({}, 1, 1, 4),
        ({"rage_actions": "half-down"}, 1, 1, 3),
        ({"rage_actions": "dexterity"}, 5, 2, 5),
        ({"rage_actions": "lower-of-dexterity-and-wits"}, 6, 5, 5),
        ({"rage_actions": "lower-of-dexterity-and-wits"}, 1, 5, 1),
        ({"rage_trait_cap": True}, 5, 2, 2),
        ({"rage_trait_cap": True}, 3, 5, 3),
        ({"rage_trait_cap": True}, 5, 5, 4),
    ],
)
def test_what_rage_seven_buys(house, dexterity, wits, limit):
    assert rage_limit(switches(**house), 7, dexterity, wits) == limit


def test_four_successes_are_a_frenzy_and_six_the_thrall():
    assert [frenzy_from(switches(), count) for count in range(3, 8)] == [None, "berserk", "berserk", "thrall", "thrall"]


def test_a_gift_costs_only_the_points_that_it_names():
    assert gift_costs(Power("Bark Hide", gnosis=2)) == {"gnosis": 2}
    dear = Power("Storm", rage=1, gnosis=2, willpower=3, essence=4)
    assert gift_costs(dear) == {"rage": 1, "gnosis": 2, "willpower": 3, "essence": 4}

"""trait-value, pool-traits, pool-total, wound-penalty, split-pool and missing-fact."""

import pytest

from pbp.model.sheet import SheetArmor, SheetWeapon
from tests.replay.table import (
    P,
    T,
    Y,
    act,
    attack,
    damage,
    defend,
    dice,
    diceless,
    gift,
    hazard,
    marker,
    mistake,
    roll,
    rolled,
    ruled,
    soak,
    spend,
    split,
    stand,
    takes,
    unchecked,
)


@pytest.mark.parametrize(
    ("form", "dexterity"), [("homid", 3), ("glabro", 3), ("crinos", 4), ("hispo", 5), ("lupus", 5)]
)
def test_a_trait_is_the_sheets_in_the_present_form(form, dexterity):
    assert diceless(attack(weapon="punch", dex=dexterity, brawl=3, pool=dexterity + 3), y={"form": form}).found == []
    fight = diceless(attack(weapon="punch", dex=dexterity + 1, brawl=3, pool=dexterity + 4), y={"form": form})
    assert fight.found == [mistake(2, "trait-value", dexterity + 1, dexterity)]
    assert f"Ysolde's Dexterity in {form.title()} is {dexterity}, not {dexterity + 1}" in fight.said


@pytest.mark.parametrize("bonus", ["shape", "bare"])
def test_a_trait_may_be_given_in_parts(bonus):
    assert diceless(attack(dex=3, **{bonus: 1}, brawl=3, pool=7, got=4)).found == []


def test_a_wrong_trait_is_one_mistake_through_to_the_wound():
    fight = diceless(
        attack(dex=4, brawl=5, pool=9, got=5),
        stand(),
        damage(strength=7, weapon=1, carry=4, pool=12, got=6),
        [soak(sta=6, got=3), takes(T, 3)],
    )
    assert fight.found == [mistake(2, "trait-value", 5, 3)]
    assert fight.successes(2) == 4


def test_a_blank_ability_is_zero():
    assert diceless(attack(P, T, "sword", dex=3, melee=2, pool=5)).found == [mistake(2, "trait-value", 2, 0)]


def test_a_rating_for_an_unlisted_ability_is_a_missing_fact():
    fight = diceless(attack(Y, T, "rifle", dex=4, firearms=2, pool=6, got=3))
    assert fight.found == [unchecked(2)]
    assert "does not list Firearms" in fight.said


def test_a_stated_armor_rating_matches_the_sheet():
    fight = diceless(hazard(T, 5, "lethal"), soak(sta=6, armor=4, pool=10, got=5), t={"armor": SheetArmor("vest", 2)})
    assert fight.found == [mistake(3, "trait-value", 4, 2)]
    assert fight.wounds(T) == (0, 1, 0)


def test_a_stated_weapon_rating_matches_the_sheet():
    blow = [attack(weapon="sword", pool=6, got=3), damage(strength=7, weapon=2, carry=2, pool=11, got=6)]
    assert diceless(blow, y={"weapons": (SheetWeapon("sword", 3),)}).found == [mistake(2, "trait-value", 2, 3)]


@pytest.mark.parametrize(
    ("what", "traits"),
    [
        ("claw", {"dex": 4, "brawl": 3}),
        ("sword", {"dex": 4, "melee": 2}),
        ("rifle", {"dex": 4, "firearms": 1}),
        ("short bow", {"dex": 4, "archery": 2}),
        ("thrown", {"dex": 4, "athletics": 1}),
        ("grapple", {"strength": 7, "brawl": 3}),
        ("kick", {"dex": 4, "kailindo": 4}),
        ("claw", {"dex": 4}),
    ],
)
def test_each_attack_has_its_own_traits(what, traits):
    blow = attack(weapon=what, **traits, pool=sum(traits.values()))
    assert diceless(blow, y={"firearms": 1, "archery": 2, "kailindo": 4}).found == []


@pytest.mark.parametrize(
    ("what", "traits", "odd"),
    [
        ("sword", {"dex": 4, "brawl": 3}, "Brawl"),
        ("claw", {"strength": 7, "brawl": 3}, "Strength"),
        ("grapple", {"dex": 4, "brawl": 3}, "Dexterity"),
        ("kick", {"dex": 4, "brawl": 3, "kailindo": 4}, "Kailindo"),
    ],
)
def test_other_traits_are_one_mistake(what, traits, odd):
    pool = sum(traits.values())
    fight = diceless(attack(weapon=what, **traits, pool=pool, got=(pool + 1) // 2), y={"kailindo": 4})
    assert fight.slips == [(2, "pool-traits")]
    assert f"{odd} has no place in it" in fight.said


@pytest.mark.parametrize(
    ("way", "ability", "slips"),
    [
        ("dodge", {"dodge": 2}, []),
        ("dodge", {"athletics": 1}, []),
        ("block", {"brawl": 3}, []),
        ("parry", {"melee": 2}, []),
        ("dodge", {"brawl": 3}, [(3, "pool-traits")]),
        ("block", {"melee": 2}, [(3, "pool-traits")]),
    ],
)
def test_each_defense_has_its_own_traits(way, ability, slips):
    fight = diceless(attack(P, Y, "punch"), defend(Y, way, dex=4, **ability, pool=4 + sum(ability.values())))
    assert fight.slips == slips


def test_the_total_equals_its_parts():
    fight = diceless(attack(dex=4, brawl=3, pool=9, faces=dice(5, 9), got=5))
    assert fight.found == [mistake(2, "pool-total", 9, 7)]
    assert fight.said == "The pool is 7, not 9."
    assert fight.audit.findings[0].working == "Dexterity 4 + Brawl 3 = 7"


def test_a_bare_total_equals_what_the_sheet_gives():
    assert diceless(attack(pool=7, got=4)).found == []
    fight = diceless(attack(pool=9, got=5))
    assert fight.found == [mistake(2, "pool-total", 9, 7)]
    assert fight.successes(2) == 4


def test_an_unknown_labelled_bonus_is_accepted_and_listed():
    fight = diceless(attack(dex=4, brawl=3, totem=2, pool=9, got=5))
    assert fight.found == [unchecked(2)]
    assert "+2 totem" in fight.said
    assert fight.successes(2) == 5


def test_an_unlabelled_bonus_is_a_mistake():
    assert diceless(attack(dex=4, brawl=3, bare=2, pool=9, got=5)).found == [mistake(2, "pool-total", 9, 7)]


def test_with_no_sheet_there_is_one_missing_fact_and_the_sums_are_checked():
    fight = diceless(
        attack(dex=5, brawl=5, pool=10, got=5), marker(2), attack(dex=5, brawl=5, pool=11, got=6), sheets=()
    )
    assert fight.found == [unchecked(2), mistake(4, "pool-total", 11, 10)]
    assert fight[Y].boxes == 7


def test_an_unknown_gift_is_a_missing_fact():
    fight = diceless(gift("moth song"), attack(pool=9, got=5))
    assert fight.found == [unchecked(2), unchecked(3, "pool-total")]
    assert "Moth Song" in fight.said


@pytest.mark.parametrize(("boxes", "pool"), [(0, 7), (1, 7), (2, 6), (3, 6), (4, 5), (5, 5), (6, 2)])
def test_the_wound_penalty_comes_off_before_halving(boxes, pool):
    fight = diceless(attack(pool=pool, got=(pool + 1) // 2), y={"wounds": {"lethal": boxes}})
    assert fight.found == []
    assert fight.successes(2) == (pool + 1) // 2


@pytest.mark.parametrize(
    ("stated", "pool"), [({"dex": 4, "brawl": 3}, 7), ({}, 7), ({"dex": 4, "brawl": 3, "wounds": -1}, 6)]
)
def test_a_forgotten_or_wrong_wound_penalty_is_one_mistake(stated, pool):
    fight = diceless(attack(**stated, pool=pool, got=(pool + 1) // 2), y={"wounds": {"lethal": 4}})
    assert fight.found == [mistake(2, "wound-penalty", pool, 5)]
    assert f"4 health boxes filled, for a penalty of 2: the pool is 5, not {pool}" in fight.said
    assert fight.successes(2) == 3


def test_wounds_do_not_touch_soak():
    hurt = {"wounds": {"lethal": 2}}
    assert diceless(hazard(T, 3, "lethal"), soak(sta=6, got=3), t=hurt).found == []
    fight = diceless(hazard(T, 3, "lethal"), soak(sta=6, wounds=-1, pool=5, got=3), t=hurt)
    assert fight.found == [mistake(3, "wound-penalty", 5, 6)]


@pytest.mark.parametrize(
    ("kind", "trait"),
    [("rage-roll", {"rage": 5}), ("roll", {"gnosis": 4}), ("roll", {"willpower": 5}), ("healing", {"sta": 5})],
)
def test_wounds_do_not_touch_rage_gnosis_willpower_or_healing(kind, trait):
    assert rolled(act(kind, Y, **trait, **roll(1, *trait.values())), y={"wounds": {"lethal": 5}}).found == []


@pytest.mark.parametrize("pool", [10, 8])
def test_wounds_may_or_may_not_touch_damage(pool):
    assert diceless([attack(pool=5, got=3), damage(pool=pool, got=pool // 2)], y={"wounds": {"lethal": 4}}).found == []


@pytest.mark.parametrize("relief", [gift("resist pain"), ruled("frenzy", Y, frenzy="berserk")])
def test_frenzy_and_resist_pain_lift_the_penalty(relief):
    assert diceless(relief, attack(pool=7, got=4), y={"wounds": {"lethal": 6}}).found == []


def test_a_wound_that_pbp_worked_out_may_not_have_been_seen_until_the_next_round():
    start = (attack(), stand())  # 11 dice against Stamina 6 is 3 levels
    assert diceless(*start, attack(T, Y, pool=5, got=3)).found == []
    assert diceless(*start, attack(T, Y, pool=4, got=2)).found == []
    assert diceless(*start, takes(T, 3), marker(2), attack(T, Y, pool=5, got=3)).found == [
        mistake(6, "wound-penalty", 5, 4)
    ]


def test_three_actions_lose_three_four_and_five_dice():
    fight = diceless([split(3), attack(pool=4, got=2), attack(pool=3, got=2), attack(pool=2, got=1)])
    assert fight.found == []


def test_each_action_of_a_split_loses_one_more():
    fight = diceless(
        [split(2), attack(dex=4, brawl=3, split=-2, pool=5, got=3), attack(dex=4, brawl=3, split=-2, pool=5, got=3)]
    )
    assert fight.found == [mistake(2, "split-pool", 5, 4)]
    assert "Action 2 of a split into 2 loses 3 dice" in fight.said
    assert fight.successes(2) == 2


def test_a_forgotten_split_penalty_is_a_mistake():
    assert diceless([split(2), attack(pool=7, got=4), attack(pool=4, got=2)]).found == [mistake(2, "split-pool", 7, 5)]


def test_a_split_runs_on_into_a_later_defense():
    start = ([split(2), attack(pool=5, got=3)], attack(T, Y))
    assert diceless(*start, defend(Y, pool=3, got=2)).found == []
    assert diceless(*start, defend(Y, pool=6, got=3)).found == [mistake(4, "split-pool", 6, 3)]


def test_a_rage_action_is_no_part_of_a_split():
    post = [spend("rage", 1, "action"), split(2), attack(pool=5), attack(pool=4), attack(pool=7, notes="rage-action")]
    assert diceless(post).found == []


def test_an_action_with_no_dice_cannot_be_taken():
    fight = rolled([split(3, P), attack(P, T, "punch", **roll(1, 1)), attack(P, T, "punch", **roll(1, 1))])
    assert fight.found == [mistake(2, "split-pool", 1, 0)]
    assert "An action with no dice cannot be taken" in fight.said


def test_a_split_ends_with_its_round():
    assert diceless([split(2), attack(pool=5)], marker(2), attack(pool=7, got=4)).found == []


def test_an_unsettled_gifts_traits_make_no_mistake():
    cast = gift("mother's touch", target=T, intelligence=2, empathy=3, **roll(1, 5))
    assert rolled(cast, y={"intelligence": 2, "medicine": 1, "empathy": 3}).mistakes == []


def test_pool_traits_has_no_figure():
    assert diceless(attack(weapon="sword", dex=4, brawl=3, pool=7)).found == [mistake(2, "pool-traits")]


def test_a_rage_action_may_come_first_without_being_named():
    post = [spend("rage", 1, "action"), split(2), attack(pool=7, got=4), attack(pool=5, got=3), attack(pool=4, got=2)]
    assert diceless(post).mistakes == []


def test_a_lone_unlabelled_term_shows_which_reading_of_the_weapon_is_meant():
    claw = attack(pool=7, got=4)
    assert diceless([claw, damage(strength=7, bare=2, carry=3, pool=12, got=6)]).mistakes == []
    assert diceless([claw, damage(strength=7, bare=1, carry=4, pool=12, got=6)]).slips == [(2, "carry-over")]


def test_a_total_that_is_not_the_sum_of_its_parts_is_not_passed_for_another_reading():
    misadded = diceless([attack(pool=7, got=4), damage(bare=8, bare_too=3, pool=12, got=6)])
    assert [(each.rule, each.level) for each in misadded.audit.findings if each.question] == [
        ("pool-total", "unchecked")
    ]


def test_a_misadded_total_shows_no_other_form():
    fight = diceless(attack(bare=4, bare_too=3, pool=8, got=4), y={"form": None, "breed": "metis"})
    assert (fight.slips, fight[Y].form) == ([(2, "pool-total")], "crinos")


def test_damage_after_a_power_is_not_that_of_an_earlier_miss():
    missed, blast = (attack(**roll(1, 7)), defend(**roll(3, 5))), damage(**roll(3, 8))
    assert rolled(*missed, blast).slips == [(4, "missed-attack")]
    assert rolled(*missed, [gift("blast"), blast]).mistakes == []

"""Corners of the rules that an ordinary fight seldom reaches."""

import pytest

from pbp.model.sheet import SheetArmor, SheetWeapon
from pbp.rules.health import Track, revive, stuns
from tests.replay.table import (
    P,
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
    ruled,
    soak,
    spend,
    split,
    stand,
    takes,
    tally,
    unchecked,
)

CLAW = attack(pool=7, got=4)
HIT = attack(**roll(1, 7))
SHEETLESS = {"sheets": ()}
FRAY = {"gifts": ("Spirit of the Fray",)}
HURT = {"wounds": {"lethal": 2}}


def verdicts(fight, post):
    return [mark.verdict for mark in fight.audit.posts[post - 1].marks]


def test_dexterity_alone_is_allowed_only_where_the_post_says_so():
    assert diceless(attack(dex=4, pool=4, got=2)).found == []
    assert diceless(attack(pool=4, got=2)).found == [unchecked(2, "pool-total")]


def test_a_wrong_rating_with_no_sheet_for_the_rest_still_corrects_the_total():
    fight = rolled(attack(weapon="", **roll(1, 7)), damage(strength=9, weapon=2, **roll(11, 11)))
    assert (fight.mistakes, fight.successes(3)) == ([mistake(3, "trait-value", 9, 7)], 9)


def test_with_no_sheet_a_penalty_may_be_taken_without_being_written():
    hurt = ruled("takes", Y, levels=2, damage_type="lethal")
    assert diceless(hurt, attack(dex=4, brawl=3, pool=6, got=3), **SHEETLESS).mistakes == []
    assert diceless(hurt, attack(dex=4, brawl=3, pool=8, got=4), **SHEETLESS).slips == [(3, "pool-total")]


def test_an_unlabelled_term_is_blamed_on_the_part_that_it_stands_for():
    assert diceless(attack(dex=4, brawl=3, bare=-2, pool=5, got=3), y=HURT).slips == [(2, "wound-penalty")]
    assert diceless(attack(dex=4, brawl=3, bare=-1, pool=6, got=3)).found == [unchecked(2, "wound-penalty")]
    assert diceless([split(2), attack(dex=4, brawl=3, bare=-1, pool=6, got=3)]).slips == [(2, "split-pool")]
    unlabelled = damage(strength=7, weapon=1, bare=4, pool=12, got=6)
    assert diceless(CLAW, stand(), unlabelled).mistakes == [mistake(4, "carry-over", 4, 3)]


def test_a_bare_soak_total_that_counts_barred_stamina_breaks_that_rule():
    armored = {"armor": SheetArmor("vest", 2)}
    assert diceless(hazard(P, 4, "lethal"), soak(P, pool=5, got=3), p=armored).slips == [(3, "soak-form")]


def test_a_soak_may_leave_out_its_armor_which_then_does_not_wear():
    vest = {"t": {"armor": SheetArmor("vest", 1)}, "house": {"armor_wear": "in-soak"}}
    without = diceless(hazard(T, 7, "lethal"), soak(sta=6, pool=6, got=3), **vest)
    assert (without.found, without[T].armor) == ([notice(3, "pool-total")], 1)
    assert diceless(hazard(T, 7, "lethal"), soak(sta=6, armor=1, pool=7, got=4), **vest)[T].armor == 0


def test_of_two_soak_gifts_the_better_counts_unless_the_post_names_the_other():
    gifts = [gift("luna's armor", T, **roll(3, 8)), gift("troll skin", T, **roll(1, 8))]
    struck = (gifts, hazard(T, 4, "lethal"))
    assert rolled(*struck).waiting == [(T, "soak", 9, 6)]
    assert rolled(*struck, soak(sta=6, troll=1, **roll(1, 7))).mistakes == []


def test_a_soak_gift_is_armor_enough_to_block_a_claw():
    block = defend(way="block", **roll(1, 5))
    assert rolled(HIT, block).slips == [(3, "block")]
    assert rolled(gift("luna's armor", T, **roll(3, 8)), marker(2), HIT, block).slips == []


@pytest.mark.parametrize(
    ("target", "sheets", "why"),
    [(P, {}, "A mortal cannot soak"), (T, {"t": {"breed": "metis"}}, "A metis cannot"), (T, {}, "In Crinos, Torvald")],
)
def test_a_barred_soak_says_who_may_not(target, sheets, why):
    stamina = {P: 3, T: 6}[target]
    fight = rolled(
        hazard(target, 4, "aggravated", notes="silver"), soak(target, sta=stamina, **roll(1, stamina)), **sheets
    )
    assert fight.said.startswith(why)


def test_in_frenzy_a_parry_is_a_mistake_and_a_dodge_is_the_storytellers_call():
    raging = (ruled("frenzy", T), CLAW)
    assert diceless(*raging, defend(way="parry", pool=6, got=3)).found == [mistake(4, "frenzy-action")]
    assert diceless(*raging, defend(pool=5, got=3)).found == [notice(4, "frenzy-action")]


def test_a_parry_with_one_blade_cuts_by_itself():
    fight = rolled(HIT, defend(way="parry", **roll(3, 6)), t={"weapons": (SheetWeapon("sword"),)})
    assert fight.waiting == [(T, "damage", 10, 6)]
    assert fight.audit.exchanges[1].steps[0].working == "the parry beats the attack, 3 to 1"


def test_a_defense_goes_to_a_hit_before_a_miss():
    fight = rolled([spend("rage", 1, "action"), attack(**roll(0, 7)), HIT], [defend(**roll(1, 5)), stand()])
    assert [each.outcome for each in fight.audit.exchanges] == ["missed", "missed"]


def test_a_soak_goes_to_the_hazard_that_it_names():
    both = (hazard(T, 3, "lethal", "fall"), hazard(T, 3, "aggravated", "fire"))
    assert rolled(*both, soak(cause="fire", **roll(1, 6))).wounds(T) == (0, 0, 2)


def test_a_wrong_wound_gives_its_working_and_whose_figures_that_shows():
    wrong = diceless(CLAW, takes(T, 2)).audit.findings[0]
    assert (wrong.message, wrong.reveals) == ("6 damage less 3 soaked is 3: Torvald takes 3, not 2.", (T, Y))
    posted = rolled([HIT, damage(**roll(4, 8))], [soak(**roll(1, 6)), takes(T, 1)])
    assert posted.audit.findings[0].reveals == ()
    assert diceless([CLAW, damage(pool=11, got=6)], takes(T, 1)).audit.findings[0].reveals == (T,)


def test_a_gift_needs_a_user_who_can_act_and_is_listed_if_not_on_the_sheet():
    assert diceless(gift("razor claws"), y={"wounds": {"lethal": 7}}).slips == [(2, "cannot-act")]
    assert diceless(gift("razor claws"), y=FRAY).found == [unchecked(2)]


def test_a_gift_is_paid_for_again_only_when_it_is_activated_again():
    armor = gift("luna's armor", **roll(2, 7))
    assert rolled(gift("luna's armor"), armor)[Y].gnosis == 3
    assert rolled([armor, armor])[Y].gnosis == 3
    assert rolled(armor, {**armor, "notes": "correction"})[Y].gnosis == 3
    assert rolled(armor, marker(2), armor)[Y].gnosis == 2
    again = [spend("rage", 1, "gift"), gift("razor claws")]
    assert rolled(again, marker(2), again)[Y].rage == 3
    assert rolled(again, marker(2), gift("razor claws"))[Y].rage == 4


def test_a_gift_that_fails_when_tried_again_is_no_longer_up():
    tries = (gift("luna's armor", T, **roll(2, 8)), marker(2), gift("luna's armor", T, **roll(0, 8)))
    assert rolled(*tries, hazard(T, 4, "lethal")).waiting == [(T, "soak", 6, 6)]


@pytest.mark.parametrize(("round_", "pools"), [(3, {10}), (4, {10}), (5, {8, 10}), (6, {8})])
def test_a_gift_that_lasts_a_turn_a_success_may_or_may_not_count_its_first(round_, pools):
    house = {"gifts": {"boon": {"roll": ["gnosis"], "lasts": "turn-a-success", "damage": 2}}}
    before = (marker(2), marker(3), gift("boon", **roll(2, 4)), *map(marker, range(4, round_ + 1)))
    fights = {pool: rolled(*before, [HIT, damage(**roll(1, pool))], house=house) for pool in (8, 10)}
    assert {pool for pool, fight in fights.items() if not fight.found} == pools


def test_spirit_of_the_fray_may_give_its_bonus_and_gnosis_as_one_figure():
    quick = act("initiative", Y, wits=3, dex=4, fray=20, faces=(5,), total=32)
    assert rolled([quick, spend("gnosis", 1)], y=FRAY).found == []
    assert rolled(quick, y=FRAY).slips == [(2, "initiative")]


def test_gnosis_claimed_in_an_initiative_total_is_spent_once():
    quick = act("initiative", Y, wits=3, dex=4, fray=10, gnosis=10, faces=(5,), total=32)
    assert rolled(quick, y=FRAY)[Y].gnosis == rolled([spend("gnosis", 1), quick], y=FRAY)[Y].gnosis == 3
    assert rolled(quick, spend("rage", 1, "action"), y=FRAY).slips == [(3, "dual-spending")]


@pytest.mark.parametrize(("total", "slips"), [(7, 1), (8, 0), (17, 0), (18, 1)])
def test_a_bare_initiative_total_allows_for_any_face(total, slips):
    assert len(rolled(act("initiative", Y, total=total)).slips) == slips


def test_an_initiative_die_alone_is_added_to_the_sheet_and_an_unseen_one_is_listed():
    dice = [act("initiative", Y, faces=(2,)), act("initiative", T, faces=(5,))]
    assert rolled(*dice).audit.to_act == (T, Y)
    assert rolled(act("initiative", Y, notes="no-dice-shown")).found == [unchecked(2, "unread")]


def test_a_posted_order_is_followed_and_a_tie_goes_to_the_higher_rating():
    tied, slower = [act("order", Y, total=9), act("order", T, total=9)], attack(T, Y, pool=5, got=3)
    assert diceless(tied, slower).found == [notice(3, "turn-order")]
    assert diceless(tied, CLAW).found == []
    assert diceless(tied, slower, t={"wits": 4}).found == []
    assert diceless(tied, act("delay", Y), slower).found == []
    assert diceless(tied, act("order", names=(T, Y))).audit.to_act == (T, Y)


def test_with_no_markers_everyone_but_the_last_to_post_is_yet_to_act():
    assert diceless(CLAW, attack(T, Y, pool=5, got=3), marked=False).audit.to_act == (Y,)


def test_wounds_come_off_an_attribute_and_ability_but_not_off_willpower():
    assert rolled(act("roll", Y, wits=3, athletics=1, **roll(1, 4)), y=HURT).slips == [(2, "wound-penalty")]
    assert rolled(act("roll", Y, willpower=5, wounds=-1, **roll(1, 4)), y=HURT).slips == [(2, "wound-penalty")]
    for pool in (2, 3):
        assert rolled(act("roll", Y, wits=3, **roll(1, pool)), y=HURT).slips == []


def test_a_gnosis_roll_counts_against_spending_rage():
    assert rolled(act("roll", Y, attempt="gnosis", **roll(1, 4)), spend("rage", 1)).slips == [(3, "dual-spending")]


def test_a_roll_with_no_purpose_is_listed_and_leaves_open_blows_unsure():
    fight = rolled(HIT, act("roll", T, faces=(9, 2), got=1))
    assert (fight.found, fight.audit.exchanges[0].outcome) == ([unchecked(3)], "unsure")


def test_an_unread_line_is_listed_and_leaves_its_topics_in_doubt():
    fight = diceless(CLAW, act("unread", Y), tally(gnosis=1), act("remark", message="Odd."))
    assert fight.found == [unchecked(3, "unread"), unchecked(4, "status"), unchecked(5)]


def test_healing_in_breed_form_with_no_claim_is_a_notice():
    fight = rolled(act("healing", Y, sta=2, **roll(1, 2)), y={**HURT, "form": "homid"})
    assert (fight.found, fight.wounds(Y)) == ([notice(2, "healing")], (0, 2, 0))


def test_rage_for_no_stated_purpose_is_listed_only_past_the_limit():
    assert diceless(spend("rage", 3)).found == []
    assert diceless(spend("rage", 4)).found == [unchecked(2)]


def test_ratings_from_a_post_set_the_points_and_the_limit():
    fight = diceless(
        spend("rage", 1, "shift"), act("ratings", Y, ratings={"rage": 4}), spend("rage", 3, "action"), **SHEETLESS
    )
    assert (fight.mistakes, fight[Y].rage) == ([mistake(4, "rage-limit", 3, 2)], 0)


def test_a_split_of_no_stated_size_is_as_large_as_its_standard_actions():
    claws = [attack(pool=pool, got=(pool + 1) // 2) for pool in (4, 3, 2)]
    assert diceless([split(None), *claws]).found == []
    assert diceless([spend("rage", 1, "action"), split(None), attack(pool=5, got=3), claws[0], CLAW]).found == []


def test_a_split_that_shows_only_in_its_penalty_takes_its_size_from_it():
    assert diceless(attack(dex=4, brawl=3, split=-3, pool=4, got=2), attack(pool=3, got=2)).found == []
    unlabelled = [attack(dex=4, brawl=3, bare=-lost, pool=7 - lost, got=(8 - lost) // 2) for lost in (2, 3)]
    assert diceless(unlabelled).found == []
    assert diceless(unlabelled, house={"split": "banned"}).slips == [(2, "split-pool")]


def test_a_rage_action_said_to_be_split_is_one_mistake():
    post = [spend("rage", 1, "action"), split(2, notes="rage-action"), attack(pool=5, got=3, notes="rage-action")]
    assert diceless(post).slips == [(2, "rage-action")]


def test_every_figure_that_is_checked_is_marked():
    assert verdicts(diceless(spend("rage", 1, "action")), 2) == ["right"]
    assert verdicts(diceless(CLAW, tally(gnosis=4, lethal=0)), 3) == ["right", "right"]
    assert verdicts(diceless(attack(dex=5, brawl=3, pool=8, got=4)), 2) == ["wrong", "right", "right", "right"]
    assert (
        verdicts(diceless(attack(dex=4, brawl=3, pool=7, got=4), **SHEETLESS), 2) == ["unchecked"] * 2 + ["right"] * 2
    )
    assert verdicts(diceless(CLAW, **SHEETLESS), 2) == ["unchecked", "right"]
    assert verdicts(rolled(attack(**roll(1, 7), at=6)), 2) == ["right"] * 4


def test_a_stun_takes_more_levels_than_stamina_and_two_more_for_a_garou():
    assert [stuns(levels, 3, mortal=True) for levels in (3, 4)] == [False, True]
    assert [stuns(levels, 3, mortal=False) for levels in (5, 6)] == [False, True]


def test_a_ruling_may_heal_any_wound_even_of_the_dead():
    assert revive(Track(aggravated=7, dead=True), 2) == Track(aggravated=5)

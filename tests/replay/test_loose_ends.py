"""What one slip, or one roll that cannot be seen, does to the posts after it."""

from pbp.model.sheet import SheetArmor, SheetWeapon
from tests.replay.table import (
    P,
    T,
    Y,
    act,
    attack,
    by,
    damage,
    defend,
    diceless,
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
UNSEEN = {"notes": "no-dice-shown"}
FRENZY = [act("rage-roll", Y, rage=5, **roll(4, 5)), act("frenzy", Y)]


def test_a_wrong_rating_is_a_mistake_once_and_then_a_notice():
    wrong = attack(dex=4, brawl=4, pool=8, got=4)
    assert diceless(wrong, marker(2), wrong).found == [mistake(2, "trait-value", 4, 3), notice(4, "trait-value")]


def test_a_forgotten_wound_penalty_is_one_mistake_a_post():
    post = [spend("rage", 1, "action"), *[attack(dex=4, brawl=3, pool=7, got=4)] * 2]
    fight = diceless(post, marker(2), post, y={"wounds": {"lethal": 2}})
    assert fight.slips == [(2, "wound-penalty"), (4, "wound-penalty")]


def test_stamina_named_without_a_figure_may_still_be_barred():
    assert diceless(hazard(P, 4, "lethal"), soak(P, sta=None, pool=3, got=2)).slips == [(3, "soak-form")]


def test_a_wrong_term_is_put_right_though_another_is_not_known():
    fight = rolled(attack(weapon="", **roll(1, 7)), damage(strength=9, pool=11, faces=(9,) * 11))
    assert (fight.slips, fight.successes(3)) == ([(3, "trait-value")], 9)


def test_a_pool_that_cannot_be_made_up_is_listed():
    assert rolled(attack(weapon="", **roll(1, 7)), damage(**roll(1, 9))).found == [unchecked(3)]


def test_an_unknown_label_beside_a_missing_part_is_no_mistake():
    fight = diceless(CLAW, stand(), damage(strength=7, weapon=1, totem=3, pool=11, got=6))
    assert fight.found == [unchecked(4)]


def test_willpower_may_be_three_dice_in_the_pool():
    fight = rolled(attack(**roll(2, 10), notes="willpower"), house={"willpower": "three-dice"})
    assert (fight.found, fight.successes(2)) == ([], 2)


def test_willpower_that_they_do_not_have_buys_nothing():
    fight = diceless(attack(pool=7, got=5, notes="willpower"), y={"points": {"willpower": 0}})
    assert (fight.slips, fight.successes(2)) == ([(2, "overspend")], 4)


def test_willpower_spent_for_no_stated_purpose_may_be_a_success_or_a_choke():
    assert diceless([spend("willpower", 1), attack(pool=7, counted=4, got=5, notes="plus-one")]).found == []
    sword = attack(weapon="sword", **roll(1, 6))
    assert rolled(FRENZY, marker(2), sword).slips == [(4, "frenzy-action")]
    assert rolled(FRENZY, spend("willpower", 1), marker(2), sword).slips == []


def test_a_choke_costs_one_willpower_whether_or_not_the_post_says_so():
    choke = act("choke", Y)
    assert rolled([*FRENZY, choke, choke])[Y].willpower == 4
    assert rolled([*FRENZY, spend("willpower", 1, "choke"), choke])[Y].willpower == 4
    assert rolled(choke)[Y].willpower == 5


def test_a_rage_roll_counts_against_spending_gnosis():
    assert rolled(act("rage-roll", Y, **roll(1, 5)), spend("gnosis", 1)).slips == [(3, "dual-spending")]


def test_rage_for_a_shift_does_not_also_buy_an_action():
    post = [spend("rage", 1), act("shift", Y, form="crinos"), CLAW, CLAW]
    assert diceless(post, y={"form": "homid"}).slips == [(2, "action-count")]


def test_a_shift_to_no_stated_form_leaves_the_form_to_the_next_figures():
    fight = diceless(act("shift", Y), attack(weapon="bite", dex=5, brawl=3, pool=8, got=4))
    assert (fight.found, fight[Y].form) == ([notice(3, "shift")], "hispo")


def test_raging_up_that_cannot_be_seen_leaves_it_open_whether_they_can_act():
    felled = ruled("takes", Y, levels=8, damage_type="lethal")
    fight = rolled(felled, act("raging-up", Y, **UNSEEN), HIT)
    assert (fight.mistakes, unchecked(4, "cannot-act") in fight.found) == ([], True)


def test_with_no_markers_an_attacks_figures_may_come_in_the_next_post_until_it_is_answered():
    assert len(rolled(attack(), HIT, marked=False).audit.exchanges) == 1
    assert len(rolled(attack(), stand(), HIT, marked=False).audit.exchanges) == 2


def test_a_ruling_that_is_not_understood_leaves_everything_in_doubt():
    fight = diceless(CLAW, act("ruling"), tally(gnosis=1))
    assert fight.found == [notice(3, "ruling"), unchecked(3), unchecked(3), unchecked(4, "status")]
    assert ("did not understand" in fight.said, fight.audit.exchanges[0].outcome) == (True, "unsure")


def test_a_gap_leaves_open_blows_and_armor_in_doubt():
    fight = rolled(HIT, by("torvald", stand(), tally(T, armor=1), after_gap=True), t={"armor": SheetArmor("vest", 2)})
    assert (fight.mistakes, fight.audit.exchanges[0].outcome) == ([], "unsure")


def test_a_new_scene_lands_the_blow_that_was_left_open():
    assert diceless(CLAW, ruled("new-scene")).wounds(T) == (0, 0, 3)


def test_the_kind_of_a_wound_is_checked_too():
    assert diceless(CLAW, takes(T, 3, "bashing")).slips == [(3, "damage-type")]


def test_a_hazard_may_give_the_damage_that_the_attacker_did_not_post():
    assert rolled(HIT, hazard(T, 4, "aggravated"), soak(**roll(1, 6))).wounds(T) == (0, 0, 3)


def test_a_weapon_that_the_rules_do_not_know_accuses_nobody():
    odd = {"weapons": (SheetWeapon("thunder stick", strength=False),), "firearms": 2}
    assert rolled(attack(weapon="~shot", **roll(1, 6), at=3), y=odd).found == [unchecked(2, "difficulty")]


def test_a_wrong_tally_of_armor_may_be_repeated():
    vest = {"armor": SheetArmor("vest", 2)}
    assert diceless(stand(), tally(T, armor=1), tally(T, armor=1), t=vest).slips == [(3, "armor-wear")]


def test_a_defense_that_loses_no_dice_was_the_one_bought_with_rage():
    post = [
        spend("rage", 1, "action"),
        split(2),
        defend(Y, pool=6, got=3),
        attack(pool=5, got=3),
        attack(pool=4, got=2),
    ]
    assert diceless(attack(T, Y, pool=5, got=3), post).found == []


def test_a_board_may_have_rage_actions_declared_with_initiative():
    house, rage = {"rage_declared": "initiative"}, spend("rage", 1, "action")
    assert diceless(rage, house=house).found == [notice(2, "rage-action")]
    assert diceless([act("initiative", Y, total=7), rage], house=house).found == []


def test_a_ten_is_a_face_of_the_initiative_die_and_an_eleven_is_not():
    assert rolled(act("initiative", Y, faces=(10,))).slips == []
    assert rolled(act("initiative", Y, faces=(11,))).slips == [(2, "initiative")]

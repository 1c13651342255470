"""Which blow an action belongs to, and when a post is only talking about one."""

import pytest

from pbp.model.sheet import SheetWeapon
from tests.replay.table import (
    MODERATOR,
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
    soak,
    spend,
    stand,
    takes,
    unchecked,
)

HIT = attack(**roll(3, 7))
TWO_ACTIONS = spend("rage", 1, "action")


def blows(fight):
    return [(each.attacker, each.target, each.outcome, each.levels) for each in fight.audit.exchanges]


def weapons(fight):
    return [each.weapon for each in fight.audit.exchanges]


def test_an_attack_with_no_target_is_taken_by_whoever_answers_it():
    fight = diceless(attack(target=None, pool=7, got=4), stand(T))
    assert blows(fight) == [(Y, T, "landed", 3)]


def test_an_attack_with_no_target_is_not_taken_by_one_with_a_blow_of_their_own_to_answer():
    fight = diceless(attack(target=None, pool=7, got=4), attack(P, T, "punch", pool=4, got=2), stand(T))
    assert [each.target for each in fight.audit.exchanges] == [None, T]


def test_an_attack_with_no_target_is_not_taken_by_its_maker_or_in_the_next_round():
    stray = attack(target=None, pool=7, got=4)
    assert blows(diceless(stray, stand(Y))) == [(Y, None, "waiting", 0)]
    assert blows(diceless(stray, marker(2), stand(T))) == [(Y, None, "unsure", 0)]


def test_the_figures_for_a_declared_attack_are_not_another_attack():
    fight = rolled(attack(target=None), HIT)
    assert (fight.found, blows(fight)) == ([], [(Y, T, "waiting", 0)])


@pytest.mark.parametrize(
    ("again", "attacks"),
    [
        (attack(got=4), 1),
        (attack(target=None, got=4), 1),
        (attack(), 1),
        (attack(got=3), 2),
        (attack(target=P, got=4), 2),
        (attack(got=4, notes="rage-action"), 2),
        (attack(pool=7, got=4), 2),
    ],
)
def test_an_attack_with_no_pool_may_only_recall_the_last(again, attacks):
    assert len(diceless(attack(pool=7, got=4), again).audit.exchanges) == attacks


def test_an_attack_with_no_figures_is_a_new_one_while_an_action_is_left():
    assert len(diceless([TWO_ACTIONS, attack(pool=7, got=4)], attack()).audit.exchanges) == 2
    assert len(diceless(attack(pool=7, got=4), marker(2), attack()).audit.exchanges) == 2
    assert len(diceless([TWO_ACTIONS, attack(pool=7, got=4), attack(got=4)]).audit.exchanges) == 2


def test_a_defense_answers_the_attacker_that_it_names():
    fight = diceless(attack(pool=7, got=4), attack(P, T, "punch", pool=4, got=2), defend(attacker=P, pool=5, got=3))
    assert blows(fight) == [(Y, T, "waiting", 0), (P, T, "missed", 0)]


def test_a_second_dodge_answers_the_second_attack():
    fight = rolled([TWO_ACTIONS, HIT, HIT], defend(ordinal=2, **roll(3, 5)))
    assert [each.outcome for each in fight.audit.exchanges] == ["waiting", "missed"]


@pytest.mark.parametrize("carries", [(0, 2), (2, 0)])
def test_one_defense_against_two_attacks_may_be_meant_for_either(carries):
    rolls = [damage(strength=7, weapon=1, carry=carry, **roll(1, 8 + carry)) for carry in carries]
    assert rolled([TWO_ACTIONS, HIT, HIT], defend(**roll(2, 5)), stand(T), rolls).mistakes == []


def test_a_defense_with_no_attack_is_listed_unless_it_is_only_talk_or_posts_are_missing():
    dodge = defend(pool=5, got=3)
    assert diceless(dodge).found == [unchecked(2)]
    assert diceless(defend()).found == []
    assert diceless(by("torvald", dodge, after_gap=True)).said == "Torvald's wounds rest on a guess."


def test_a_defense_of_no_stated_kind_goes_by_its_ability():
    fight = diceless(attack(weapon="punch", pool=7, got=4), defend(way="", dex=3, brawl=2, pool=5, got=3))
    assert (fight.found, fight.audit.exchanges[0].steps[1].working[:6]) == ([], "block:")


def test_a_defense_after_the_marker_undoes_a_blow_that_pbp_had_landed():
    landed = (attack(T, Y, pool=5, got=3), marker(2))
    assert diceless(*landed).wounds(Y) == (0, 0, 2)
    fight = diceless(*landed, defend(Y, pool=6, got=3))
    assert (fight.found, fight.wounds(Y)) == ([], (0, 0, 0))
    assert [step.kind for step in fight.audit.exchanges[0].steps] == ["attack", "defense"]


def test_an_unnamed_soak_is_by_the_one_character_who_owes_one():
    unnamed = by(MODERATOR, soak(P, stand_ins=(P, T), pool=6, got=3))
    assert diceless(attack(pool=7, got=4), unnamed).audit.posts[2].actions[0].actor == T
    both = [TWO_ACTIONS, attack(pool=7, got=4), attack(target=P, pool=7, got=4)]
    assert diceless(both, unnamed).audit.posts[2].actions[0].actor == P


def test_unnamed_damage_is_by_the_one_character_who_has_hit():
    unnamed = by(MODERATOR, damage(P, stand_ins=(P, Y), **roll(2, 10)))
    fight = rolled(HIT, stand(), unnamed)
    assert (fight.found, fight.audit.posts[3].actions[0].actor) == ([], Y)


def test_damage_with_no_attack_is_a_blow_of_its_own():
    fight = rolled(damage(target=T, **roll(2, 8)))
    assert (fight.mistakes, blows(fight)) == ([], [(Y, T, "waiting", 0)])
    assert "no attack by Ysolde" in fight.said
    assert len(rolled(damage(target=T, got=2)).audit.exchanges) == 1


def test_talk_of_damage_is_no_blow():
    assert rolled(damage(got=2)).audit.exchanges == ()
    assert len(rolled(HIT, damage(T, pool=10)).audit.exchanges) == 1
    assert len(rolled(HIT, damage(T, **roll(1, 7))).audit.exchanges) == 2
    assert len(rolled([HIT, damage(**roll(2, 10))], damage(target=T, got=2)).audit.exchanges) == 1


def test_damage_may_be_worked_again_once_the_defense_is_in():
    fight = rolled([HIT, damage(**roll(4, 10))], defend(**roll(1, 5)), damage(**roll(3, 9)))
    assert (fight.found, len(fight.audit.exchanges)) == ([], 1)


def test_damage_goes_to_the_attack_with_its_weapon():
    fight = rolled([TWO_ACTIONS, HIT, attack(weapon="bite", **roll(1, 7))], damage(weapon="bite", **roll(1, 8)))
    assert [len(each.steps) for each in fight.audit.exchanges] == [1, 2]


def test_a_damage_line_may_name_the_weapon():
    assert weapons(rolled(attack(weapon="", **roll(1, 7)), damage(weapon="bite", **roll(1, 8)))) == ["bite"]
    assert weapons(rolled(HIT, damage(weapon="bite", **roll(1, 10)))) == ["bite"]


def test_a_weapon_that_is_not_named_is_the_only_one_of_its_kind_on_the_sheet():
    sword, knife, pistol = map(SheetWeapon, ("sword", "knife", "heavy pistol"))
    assert weapons(diceless(attack(weapon="~melee"), y={"weapons": (sword, pistol)})) == ["sword"]
    assert weapons(diceless(attack(weapon="~shot"), y={"weapons": (sword, pistol)})) == ["heavy pistol"]
    assert weapons(diceless(attack(weapon="blade"), y={"weapons": (knife,)})) == ["knife"]
    assert weapons(diceless(attack(weapon="~melee"), y={"weapons": (sword, knife)})) == [None]
    assert weapons(diceless(attack(weapon="~melee", brawl=3), y={"weapons": (sword,)})) == [None]


def test_a_carry_over_posted_alone_is_checked_and_may_be_followed():
    assert rolled(HIT, stand(), damage(carry=2)).found == []
    followed = damage(strength=7, weapon=1, carry=3, **roll(1, 11))
    assert rolled(HIT, stand(), damage(carry=3), followed).found == [mistake(4, "carry-over", 3, 2)]
    dodged = (HIT, defend(**roll(1, 5)), damage(carry=3), followed)
    assert rolled(*dodged).found == [mistake(4, "carry-over", 3, 1)]


def test_carry_over_may_be_left_out_only_while_the_defense_is_to_come():
    bare = damage(strength=7, weapon=1, **roll(1, 8))
    assert rolled([HIT, bare]).found == [notice(2, "carry-over")]
    assert rolled(HIT, stand(), bare).found == [mistake(4, "carry-over", 0, 2)]


def test_damage_posted_after_the_soak_lands_the_blow():
    assert rolled(HIT, soak(**roll(1, 6)), damage(**roll(4, 10))).wounds(T) == (0, 0, 3)


def test_a_late_defense_shows_the_damage_counted_again():
    fight = rolled([HIT, damage(**roll(10, 10))], [defend(**roll(1, 5)), soak(**roll(4, 6))])
    assert fight.audit.exchanges[0].steps[2].working == "with a carry-over of 1, 9 dice and 9 successes"
    assert (fight.wounds(T), fight[T].unsure) == ((0, 0, 5), False)


def test_going_over_a_blow_is_not_a_second_hazard():
    struck = ([HIT, damage(**roll(4, 10))], stand())
    assert len(rolled(*struck, hazard(T, 4, "aggravated")).audit.exchanges) == 1
    assert len(rolled(*struck, hazard(T, 4, "aggravated", "fire")).audit.exchanges) == 2
    fire = hazard(T, 4, "aggravated", "fire")
    assert len(rolled(fire, fire).audit.exchanges) == 1
    assert len(rolled(fire, marker(2), fire).audit.exchanges) == 2


def test_a_soak_that_says_what_it_faces_needs_no_earlier_post():
    fight = rolled(soak(incoming=4, cause="fire", **roll(1, 6)))
    assert (fight.found, fight.wounds(T)) == ([], (0, 0, 3))
    assert rolled(HIT, soak(incoming=4, **roll(1, 6))).wounds(T) == (0, 0, 3)


def test_a_soak_goes_to_the_blow_whose_damage_it_quotes():
    hits = [TWO_ACTIONS, HIT, damage(**roll(2, 10)), HIT, damage(**roll(5, 10))]
    assert [each[3] for each in blows(rolled(hits, soak(incoming=5, **roll(1, 6))))] == [0, 4]


def test_a_soak_with_no_damage_is_listed_unless_it_is_only_talk():
    assert rolled(soak(**roll(1, 6))).found == [unchecked(2)]
    assert rolled(soak()).audit.exchanges == ()


def test_a_late_soak_undoes_a_fall_that_pbp_had_worked_out():
    felled = (hazard(T, 12, "aggravated", "fire"), marker(2))
    assert diceless(*felled)[T].condition == "dead"
    assert diceless(*felled, soak(pool=6, got=3))[T].condition == "critical"


def test_the_attackers_word_for_the_wound_does_not_land_an_open_blow():
    told = by("ysolde", HIT, damage(**roll(4, 10)), takes(T, 4))
    assert blows(rolled(told)) == [(Y, T, "waiting", 0)]
    assert blows(rolled(told, t={"player": None})) == [(Y, T, "waiting", 0)]
    assert blows(rolled(HIT, by("ysolde", takes(T, 2)))) == [(Y, T, "waiting", 0)]


@pytest.mark.parametrize("author", ["Torvald", MODERATOR])
def test_the_targets_or_a_moderators_word_for_the_wound_lands_it(author):
    fight = rolled(HIT, by(author, takes(T, 2)))
    assert (fight.found, blows(fight)) == ([unchecked(3)], [(Y, T, "landed", 2)])


def test_one_figure_may_be_for_several_blows():
    hits = [TWO_ACTIONS, HIT, damage(**roll(2, 10)), HIT, damage(**roll(4, 10))]
    soaks = [soak(**roll(1, 6)), soak(**roll(1, 6))]
    assert rolled(hits, [*soaks, takes(T, 4)]).found == []
    assert rolled(hits, [*soaks, takes(T, 3), takes(T, 1)]).found == []
    assert rolled(hits, [*soaks, takes(T, 5)]).found == [unchecked(3, "damage-taken")]


def test_a_wound_said_again_is_not_taken_twice():
    wounded = ([HIT, damage(**roll(4, 10))], [soak(**roll(1, 6)), takes(T, 3)])
    assert rolled(*wounded, takes(T, 3)).wounds(T) == (0, 0, 3)
    assert rolled(takes(T, 0)).audit.exchanges == ()


def test_a_new_wound_just_after_another_is_sure_only_from_a_moderator():
    wounded = ([HIT, damage(**roll(4, 10))], [soak(**roll(1, 6)), takes(T, 3)])
    theirs, moderators = (rolled(*wounded, by(author, takes(T, 1, "lethal"))) for author in ("torvald", MODERATOR))
    assert theirs.wounds(T) == moderators.wounds(T) == (0, 1, 3)
    assert (theirs[T].unsure, moderators[T].unsure) == (True, False)


def test_a_moderators_wound_with_a_cause_is_still_to_be_soaked():
    fight = rolled(by(MODERATOR, takes(T, 2, "lethal", cause="fall")))
    assert (fight.found, fight.waiting) == ([], [(T, "soak", 6, 6)])


def test_a_blow_that_is_never_rolled_leaves_the_wounds_unsure():
    assert not rolled(HIT, stand())[T].unsure
    assert rolled(HIT, stand(), marker(2))[T].unsure
    assert rolled(HIT, soak(**roll(1, 6)))[T].unsure
    assert rolled(HIT, act("unread", T), stand())[T].unsure

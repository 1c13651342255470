"""Where a post may have been misread, or rests on something unknown, nobody is accused."""

import pytest

from pbp.replay.wording import quote
from tests.replay.table import (
    MODERATOR,
    TORVALD,
    P,
    T,
    Y,
    act,
    attack,
    by,
    damage,
    defend,
    dice,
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
    tally,
    unchecked,
)

UNSHIFTED = {"form": None}
SHEETLESS = {"sheets": ()}


def stated(fight, post=2):
    action = fight.audit.posts[post - 1].actions[-1]
    return action.pool, action.successes


@pytest.mark.parametrize(
    ("last", "read_as", "slips"),
    [(7, (7, None), []), (4, (None, 4), []), (3, (None, 3), [(2, "halving")]), (8, (8, None), [(2, "pool-total")])],
)
def test_a_last_figure_is_the_pool_or_the_successes_whichever_it_is_nearer(last, read_as, slips):
    fight = diceless(attack(dex=4, brawl=3, pool=last, notes="pool-or-result"))
    assert (stated(fight), fight.slips) == (read_as, slips)


def test_a_lone_last_figure_that_fits_neither_is_no_mistake():
    assert diceless(attack(pool=6, notes="pool-or-result")).mistakes == []
    assert stated(diceless(attack(pool=5, notes="pool-or-result willpower"))) == (None, 5)


def test_with_dice_a_last_figure_is_the_pool_only_if_it_fits_or_follows_a_sum():
    assert stated(rolled(attack(pool=7, notes="pool-or-result"))) == (7, None)
    assert stated(rolled(attack(pool=3, notes="pool-or-result"))) == (None, 3)
    assert stated(rolled(attack(dex=4, brawl=3, pool=8, notes="pool-or-result"))) == (8, None)


def test_a_wrong_total_with_the_right_pools_dice_or_successes_was_misread():
    assert rolled(attack(pool=9, faces=dice(2, 7), got=2)).found == [unchecked(2, "pool-total")]
    assert diceless(attack(pool=12, got=4)).mistakes == []
    assert diceless(attack(dex=4, brawl=3, pool=12, got=4)).mistakes == []
    assert diceless(attack(pool=12, got=6)).slips == [(2, "pool-total")]
    assert diceless(attack(pool=8, got=4)).slips == [(2, "pool-total")]


def test_a_total_and_its_halving_both_wrong_were_misread():
    fight = diceless(attack(pool=10, got=2))
    assert fight.found == [unchecked(2, "pool-total")]
    assert {mark.verdict for mark in fight.audit.posts[1].marks} == {"unchecked"}


def test_two_wrong_ratings_are_somebody_elses_pool_unless_they_cancel_out():
    assert diceless(attack(dex=6, brawl=4, pool=10, got=5)).found == [unchecked(2, "trait-value")]
    assert diceless(attack(dex=3, brawl=4, pool=7, got=4)).slips == [(2, "trait-value")] * 2


def test_a_wrong_rating_is_not_cleared_by_halving_alike():
    assert diceless(attack(dex=5, brawl=3, got=4)).slips == [(2, "trait-value")]


def test_a_forms_bonus_may_be_written_apart_with_or_without_its_name():
    assert diceless(attack(dex=3, shape=1, brawl=3, pool=7, got=4)).found == []
    assert diceless(attack(dex=3, bare=1, brawl=3, pool=7, got=4)).found == []
    assert diceless(attack(dex=3, shape=3, brawl=3, pool=9, got=5)).mistakes == [mistake(2, "trait-value", 6, 4)]


def test_an_unknown_label_may_be_the_players_word_for_a_missing_part():
    assert diceless(attack(dex=4, totem=3, pool=7, got=4)).mistakes == []


def test_with_no_sheet_only_a_whole_sum_can_be_wrong():
    assert diceless(attack(dex=4, brawl=3, pool=9, got=5), **SHEETLESS).mistakes == [mistake(2, "pool-total", 9, 7)]
    assert diceless(attack(dex=4, pool=9, got=5), **SHEETLESS).mistakes == []
    assert diceless(attack(totem=2, pool=9, got=5), **SHEETLESS).mistakes == []


def test_with_no_sheet_a_soak_may_hold_armor():
    fire = hazard(T, 4, "lethal")
    assert diceless(fire, soak(sta=3, armor=2, pool=5, got=3), **SHEETLESS).found == [unchecked(3)]
    assert diceless(fire, soak(sta=3, bare=2, pool=5, got=3), **SHEETLESS).found == [unchecked(3)]


def test_claws_with_no_figures_show_that_the_form_was_not_homid():
    fight = diceless(attack(), stand(), y=UNSHIFTED)
    assert (fight.found, fight[Y].form, fight[T].unsure) == ([notice(2, "shift"), unchecked(2)], "crinos", True)
    assert diceless(act("form-hint", Y, form="hispo"), attack(weapon="bite"), y=UNSHIFTED)[Y].form == "hispo"
    assert diceless(attack(weapon="punch"), y=UNSHIFTED)[Y].form == "homid"
    assert diceless(attack(), y={"form": "homid"})[Y].form == "homid"


def test_a_hint_with_rage_spent_on_shifting_is_the_shift():
    hint = act("form-hint", Y, form="hispo")
    assert diceless([spend("rage", 1, "shift"), hint])[Y].form == "hispo"
    assert diceless([spend("rage", 1, "action"), hint])[Y].form == "crinos"


def test_a_word_on_everyones_form_is_for_the_garou_who_have_not_acted():
    fight = diceless(attack(pool=7, got=4), act("form", everyone=True, form="lupus"))
    assert [fight[name].form for name in (Y, T, P)] == ["crinos", "lupus", None]


def test_a_new_form_stated_after_acting_is_a_shift_that_may_have_cost_rage():
    shifted = (attack(pool=7, got=4), act("form", Y, form="hispo"))
    assert diceless(*shifted, tally(rage=4)).found == [notice(3, "shift")]
    assert diceless(shifted[0], ruled("form", Y, form="hispo")).found == []


def test_a_hinted_gift_may_be_up_and_paid_for_only_if_they_know_it():
    posts = (attack(**roll(1, 7)), act("gift-hint", Y, gift="razor claws"), tally(rage=4))
    assert rolled(*posts, y={"gifts": ("Razor Claws",)}).found == []
    assert rolled(*posts).found == [unchecked(4, "status")]


def test_after_a_gap_any_gift_that_they_know_may_be_up():
    struck = by("ysolde", attack(**roll(1, 7)), damage(strength=7, weapon=1, razor=1, **roll(1, 9)), after_gap=True)
    assert "not seen Razor Claws" in rolled(struck).said
    assert "not seen Razor Claws" not in rolled(struck, y={"gifts": ("Razor Claws",)}).said


def test_an_unknown_gift_leaves_points_and_pools_in_doubt():
    fight = diceless(gift("moon dance"), attack(pool=9, got=5), tally(gnosis=1))
    assert fight.found == [unchecked(2), unchecked(3, "pool-total"), unchecked(4, "status")]


def test_an_account_that_names_nobody_may_be_playing_the_one_attacked():
    struck = attack(target="Grub", pool=7, got=4)
    dodge = by("stranger", defend("stranger", pool=4, got=2, notes="by-account"))
    assert diceless(struck, dodge).audit.exchanges[0].outcome == "unsure"
    assert not diceless(dodge)["stranger"].unsure


def test_healing_that_is_not_a_roll_of_their_own_is_left_open():
    hurt = {"wounds": {"lethal": 2}}
    for healing in (act("healing", Y, target=T, levels=1), act("healing", T, levels=1)):
        fight = rolled(healing, t=hurt)
        assert (fight.found, fight.wounds(T), fight[T].unsure) == ([unchecked(2)], (0, 2, 0), True)


def test_a_healing_gift_mends_whom_it_names_and_otherwise_leaves_the_hurt_in_doubt():
    hurt = {"t": {"wounds": {"aggravated": 3}}, "y": {"intelligence": 2, "medicine": 1}}
    assert rolled(gift("mother's touch", target=T, **roll(2, 3)), **hurt).wounds(T) == (0, 0, 1)
    fight = rolled(gift("mother's touch", **roll(2, 3)), **hurt)
    assert [fight[name].unsure for name in (Y, T, P)] == [False, True, False]


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        (spend("rage", 2, "action"), spend("rage", 2, "action"), 3),
        (spend("rage", 1, "action"), spend("rage", 2, "action"), 2),
        (spend("rage", 1, "action"), spend("rage", 1, "action", notes="another"), 3),
        (spend("rage", 2, "action"), spend("rage", 2), 3),
        (spend("rage", 2, "action"), spend("rage", 1), 2),
        (spend("rage", 2, "action"), spend("rage", 1, notes="in-all"), 3),
        (spend("rage", 1, "shift"), spend("rage", 1, "shift"), 4),
        (spend("rage", 1, "shift"), spend("rage", 1, "action"), 3),
    ],
)
def test_a_spend_said_twice_in_a_post_is_paid_once(first, second, left):
    assert diceless([first, second])[Y].rage == left


def test_a_spend_recalled_from_this_round_or_summed_up_is_not_paid_again():
    spent, recalled = spend("rage", 2, "action"), spend("rage", 2, "action", notes="recalled")
    assert diceless(spent, recalled)[Y].rage == 3
    assert diceless(spent, marker(2), recalled)[Y].rage == 1
    assert diceless(spent, marker(2), spend("rage", 2, notes="in-all"))[Y].rage == 3


def test_a_point_spent_beside_each_roll_is_paid_each_time():
    rage, claw = spend("rage", 1, "action"), attack(pool=7, got=4)
    assert diceless([claw, rage, claw, rage, claw])[Y].rage == 3
    willed = [spend("willpower", 1, "success"), attack(pool=7, got=5, notes="willpower")]
    assert diceless([*willed, willed[0]])[Y].willpower == 4


def test_a_rage_action_with_no_rage_spent_is_one_notice():
    claw, extra = attack(pool=7, got=4), attack(pool=7, got=4, notes="rage-action")
    assert diceless([claw, extra, extra], tally(rage=3)).found == [notice(2, "action-count"), unchecked(3, "status")]
    assert diceless([claw, extra, spend("rage", 1, "action")]).found == []


def test_with_no_markers_a_split_may_be_finished_in_the_next_post():
    begun = ([split(2), attack(pool=5, got=3)], attack(T, Y, pool=5, got=3))
    assert diceless(*begun, defend(Y, pool=3, got=2), marked=False).mistakes == []
    assert diceless(*begun, defend(Y, dex=4, dodge=2, split=-3, pool=3, got=2), marked=False).mistakes == []
    assert diceless(*begun, defend(Y, pool=6, got=3), marked=False).mistakes == []


def test_a_planned_split_may_be_rolled_out_of_order():
    plan = split(2, plan=("attack", "defense"))
    assert diceless(attack(T, Y, pool=5, got=3), [plan, defend(Y, pool=3, got=2)]).mistakes == []


def test_an_action_that_a_split_leaves_no_dice_cannot_be_rolled():
    assert diceless([split(5, T), attack(T, Y, pool=0, got=1)]).slips == [(2, "split-pool")]
    assert diceless([split(5, T), attack(T, Y, pool=0, got=0)]).slips == []
    assert diceless([attack(Y, T, pool=7, got=4)], [split(5, T), defend(T, pool=0, got=1)]).slips == [(3, "split-pool")]


@pytest.mark.parametrize(
    ("stated", "found"),
    [
        ({"at": 4, "notes": "excuse"}, [unchecked(2)]),
        ({"at": 4, "notes": "difficulty-or-pool"}, []),
        ({"at": 8}, [notice(2, "difficulty")]),
        ({"at": 11}, [mistake(2, "difficulty", 11, 6)]),
        ({"at": 2}, [mistake(2, "difficulty", 2, 6)]),
    ],
)
def test_an_unusual_difficulty(stated, found):
    assert rolled(attack(**roll(0, 7), **stated)).found == found


def test_a_called_difficulty_holds_for_the_round_and_only_from_a_moderator():
    easy, called = attack(**roll(2, 7), at=4), act("difficulty", at=4)
    assert rolled(called, easy).found == [unchecked(3)]
    assert rolled(called, marker(2), easy).slips == [(4, "difficulty")]
    assert rolled(by("ysolde", called), easy).slips == [(3, "difficulty")]


def test_successes_with_no_faces_cannot_be_more_than_the_dice():
    assert rolled(attack(pool=7, got=8)).found == [unchecked(2)]
    assert rolled(attack(pool=7, got=9)).found == [unchecked(2, "success-count")]
    assert rolled(attack(pool=7, got=11)).slips == [(2, "success-count")]
    assert rolled(attack(pool=7, got=11, notes="specialty")).slips == []


def test_willpower_on_successes_that_cannot_be_recounted():
    assert rolled(attack(pool=7, counted=2, notes="willpower")).successes(2) == 3
    assert rolled(attack(pool=7, got=3, notes="willpower")).successes(2) == 3
    assert rolled(attack(**roll(1, 7)), damage(pool=8, got=3, notes="willpower")).successes(3) == 2


def test_willpower_set_aside_goes_to_the_roll_that_shows_it():
    aside = spend("willpower", 1, "success")
    assert diceless([aside, attack(pool=7)]).successes(2) == 5
    assert diceless([aside, attack(pool=7, got=4)]).successes(2) == 4
    assert diceless([aside, attack(pool=7, got=5)]).found == []
    assert diceless(attack(pool=7, counted=4, got=5, notes="plus-one")).found == [unchecked(2)]


def test_a_count_given_before_its_willpower_gains_the_success():
    fight = rolled(attack(**roll(2, 7), notes="willpower"))
    assert (fight.found, fight.successes(2)) == ([], 3)


def test_dice_that_the_copy_does_not_show_leave_the_blow_unsure():
    unseen = {"notes": "no-dice-shown"}
    hit = attack(**roll(2, 7))
    for posts in ([attack(**unseen)], [hit, defend(**unseen)], [hit, damage(**unseen)], [hit, soak(**unseen)]):
        fight = rolled(*posts)
        assert (fight.found, fight.audit.exchanges[0].outcome) == ([unchecked(len(posts) + 1, "unread")], "unsure")


def test_a_players_word_only_leaves_a_frenzy_open():
    sword = attack(weapon="sword", pool=6, got=3)
    assert diceless(act("frenzy", Y), sword).found == []
    assert diceless(ruled("frenzy", Y), sword).slips == [(3, "frenzy-action")]
    assert diceless(ruled("frenzy", Y), act("no-frenzy", Y), sword).slips == []
    assert diceless(ruled("frenzy", Y), by(MODERATOR, act("frenzy", Y, frenzy="fox")))[Y].frenzy == "fox"


def test_an_unnumbered_marker_from_a_player_new_to_the_round_only_repeats_it():
    claw = attack(pool=7, got=4)
    assert diceless(claw, by("torvald", marker())).audit.round == 1
    assert diceless(claw, by("ysolde", marker())).audit.round == 2
    assert diceless(claw, marker(), marker(5)).audit.round == 5
    assert diceless(marker(), marked=False).audit.round == 1
    assert diceless(claw, marker(), marked=False).audit.round == 2


def test_a_tally_at_the_head_of_a_post_may_show_the_state_before_it_or_after():
    acted, spent = attack(pool=7, got=4), spend("gnosis", 1)
    assert diceless(acted, [tally(gnosis=4), spent]).found == []
    assert diceless(acted, [tally(gnosis=3), spent]).found == []
    assert diceless(acted, [tally(gnosis=2), spent]).mistakes == [mistake(3, "status", 2, 3)]


def test_a_tally_of_wounds_may_give_one_figure_for_all_kinds():
    hurt, acted = {"wounds": {"bashing": 1, "lethal": 2}}, act("no-defense", Y)
    assert diceless(acted, tally(levels=3), y=hurt).found == []
    assert diceless(acted, tally(lethal=3), y=hurt).found == []
    assert diceless(acted, tally(bashing=1, lethal=3), y=hurt).mistakes == [mistake(3, "status", 3, 2)]
    assert diceless(acted, tally(levels=1), tally(levels=1), y=hurt).mistakes == [mistake(3, "status", 1, 3)]
    assert diceless(tally(levels=2)).wounds(Y) == (0, 2, 0)
    assert diceless(tally(levels=3), y=hurt).wounds(Y) == (1, 2, 0)


def test_a_post_lists_only_the_standings_that_it_changes():
    fight = diceless(spend("rage", 1, "action"), attack(pool=7, got=4), stand(), sheets=(TORVALD,))
    assert [[each.name for each in post.changes] for post in fight.audit.posts] == [[], [Y], [T], [T]]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("((Claw:  7\ndice))", "Claw: 7 dice"),
        ("[Claw (7 dice)", "Claw (7 dice)"),
        ("Claw: 7 dice ))", "Claw: 7 dice"),
        ("(Dex) 4 + Brawl (3)", "(Dex) 4 + Brawl (3)"),
        ("x" * 240, "x" * 240),
        ("x" * 241, "x" * 237 + "..."),
    ],
)
def test_a_quote_is_one_line_without_its_wrapping(text, quoted):
    assert quote(text, 0, len(text)) == quoted

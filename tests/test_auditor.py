"""Whole threads, as players write them: rule sets, rounds, rulings, corrections and gaps."""

from dataclasses import replace

import pytest

from pbp.auditor import audit_thread
from pbp.model.board import Board, Ruling
from pbp.model.sheet import SheetArmor
from pbp.model.thread import Post, Thread
from pbp.report.unhidden import hidden_warnings
from tests.posts import (
    BAD_CLAW,
    CLAW,
    DAMAGE,
    LINK,
    NO_DODGE,
    ONE,
    RAGE,
    REPLY,
    ROLLED_CLAW,
    TWO,
    audit,
    perrin,
    torvald,
    warden,
    ysolde,
)
from tests.replay.table import PERRIN, TORVALD, YSOLDE, P, T, Y, but, mistake, notice, unchecked

UNSHIFTED = (but(YSOLDE, form=None), but(TORVALD, form=None), PERRIN)
SLIP = mistake(2, "halving", 6, 4)


@pytest.mark.parametrize(
    ("posts", "rules"),
    [
        ((CLAW,), "diceless"),
        ((ROLLED_CLAW,), "rolled"),
        ((ONE,), "diceless"),
        ((CLAW, NO_DODGE, DAMAGE, ROLLED_CLAW), "diceless"),
    ],
)
def test_the_rule_set_is_detected(posts, rules):
    found = audit(*posts, rules=None).audit
    assert (found.rules, found.detected) == (rules, True)


def test_an_initiative_die_does_not_make_a_thread_rolled():
    assert audit(ysolde("Initiative: Wits 3 + Dex 4 + d10 (6) = 13"), CLAW, rules=None).audit.rules == "diceless"


def test_a_named_rule_set_is_kept():
    found = audit(ROLLED_CLAW).audit
    assert (found.rules, found.detected) == ("diceless", False)


def test_a_marker_starts_a_round_and_a_repeat_starts_nothing():
    fight = audit(warden("The mill is dark."), ONE, CLAW, torvald("Round 1"), TWO, REPLY, warden("New round"))
    assert [each.round for each in fight.audit.posts] == [None, 1, 1, 1, 2, 2, 3]


def test_a_repeated_marker_does_not_renew_a_limit():
    assert audit(ONE, RAGE, torvald("Round 1"), RAGE).found == [mistake(4, "rage-limit", 4, 3)]


def test_with_no_markers_each_post_is_a_round():
    assert audit(CLAW, REPLY, CLAW, REPLY, RAGE, REPLY, RAGE).mistakes == []
    assert audit(RAGE, RAGE).found == [notice(2, "rage-limit")]


def test_a_first_marker_of_round_two_leaves_earlier_posts_as_unmarked_rounds():
    fight = audit(CLAW, torvald("Dodge: Dex 3 + Dodge 2 = 5 dice, 3 successes"), RAGE, TWO, RAGE, CLAW)
    assert (fight.mistakes, fight.audit.round) == ([], 2)
    assert audit(ysolde("Ysolde spends 4 Rage for extra actions."), TWO).mistakes == [mistake(1, "rage-limit", 4, 3)]


def test_a_new_scene_restarts_rounds_and_ends_gifts_but_keeps_wounds_and_points():
    first = (
        ONE,
        torvald("Torvald activates Luna's Armor: Sta 6 + Survival 2 = 8 dice, 4 successes"),
        TWO,
        warden("Ruling: Torvald takes 1 lethal"),
    )
    fight = audit(*first, warden("Ruling: new scene"), ONE, CLAW, NO_DODGE)
    assert (fight.mistakes, fight.audit.round, fight.wounds(T), fight[T].gnosis) == ([], 1, (0, 1, 3), 3)


def test_players_who_each_number_their_own_rounds_make_no_mistake():
    posts = (
        ysolde(f"Round 1\n{CLAW.text}"),
        torvald("Round 1\nDodge: Dex 3 + Dodge 2 = 5 dice, 3 successes\nRound 2"),
        ysolde(f"Round 2\n{CLAW.text}"),
    )
    assert audit(*posts).mistakes == []


@pytest.mark.parametrize("name", ["2", LINK.format(702)])
def test_a_post_that_stands_counts_as_posted(name):
    fight = audit(ONE, BAD_CLAW, warden(f"Ruling: post {name} stands"), NO_DODGE)
    assert fight.found == [notice(2, "halving"), notice(3, "ruling")]
    assert fight.wounds(T) == (0, 0, 4)  # 13 dice give 7, and 3 are soaked


def test_a_void_post_has_no_findings_and_no_effect():
    fight = audit(ONE, BAD_CLAW, warden("ST ruling: void post 2"), TWO)
    assert (fight.found, fight.wounds(T), fight.audit.posts[1].voided) == ([notice(3, "ruling")], (0, 0, 0), True)


def test_answering_a_post_that_is_later_void_is_no_mistake():
    wounded = torvald("Claw at Ysolde: Dex 3 + Brawl 2 - 1 wounds = 4 dice, 2 successes")
    blow = ysolde(f"{CLAW.text}\n{DAMAGE.text}")
    assert (
        audit(
            ONE,
            blow,
            torvald("Soak: Sta 6, 3 successes. Torvald takes 3 aggravated."),
            wounded,
            warden("Ruling: void post 2"),
        ).mistakes
        == []
    )


@pytest.mark.parametrize(
    "ruling",
    [ysolde("Ruling: post 2 stands"), warden("Ruling: post 2 stands", guest=True), warden("Ruling: post 9 stands")],
)
def test_a_ruling_from_anyone_else_or_on_no_post_changes_nothing(ruling):
    assert audit(ONE, BAD_CLAW, ruling).found == [SLIP, notice(3, "ruling")]


def test_on_an_incomplete_thread_only_a_link_names_a_post():
    refused = audit(ONE, BAD_CLAW, warden("Ruling: post 2 stands"), missing=("page 2 of 2",))
    assert refused.found == [SLIP, notice(3, "ruling")]
    assert "Name the post by its link" in refused.said
    assert (
        audit(ONE, BAD_CLAW, warden(f"Ruling: post {LINK.format(702)} stands"), missing=("page 2 of 2",)).mistakes == []
    )


def test_the_later_of_two_rulings_holds():
    fight = audit(ONE, BAD_CLAW, warden("Ruling: void post 2"), warden("Ruling: post 2 stands"))
    assert notice(2, "halving") in fight.found


def test_a_retyped_line_is_read_in_place_of_the_old():
    fight = audit(ONE, ysolde(f"She lunges.\n\n{BAD_CLAW.text}"), warden(f"Ruling: post 2 line 2 reads: {CLAW.text}"))
    assert fight.found == [notice(3, "ruling")]
    assert fight.audit.posts[1].post.text == f"She lunges.\n\n{CLAW.text}"


def test_a_ruling_from_outside_the_thread_applies_and_is_listed_until_posted():
    ruling = Ruling("stands", LINK.format(702))
    fight = audit(ONE, BAD_CLAW, rulings=[ruling])
    assert (fight.found, fight.audit.unposted_rulings) == ([notice(2, "halving")], (ruling,))
    assert audit(ONE, BAD_CLAW, warden("Ruling: post 2 stands"), rulings=[ruling]).audit.unposted_rulings == ()


ARMORED = (YSOLDE, but(TORVALD, armor=SheetArmor("vest", 4)))


def test_an_attack_may_be_ruled_to_ignore_armor():
    assert audit(ONE, CLAW, NO_DODGE, sheets=ARMORED).wounds(T) == (0, 0, 1)
    assert audit(ONE, CLAW, NO_DODGE, warden("Ruling: post 2 ignores armor"), sheets=ARMORED).wounds(T) == (0, 0, 3)


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("takes 2 lethal", "lethal", 3),
        ("heals 1", "lethal", 0),
        ("regains 2 Rage", "rage", 3),
        ("is in Hispo", "form", "hispo"),
        ("is in a fox frenzy", "frenzy", "fox"),
    ],
)
def test_only_a_moderators_ruling_sets_the_state(words, field, value):
    sheets = (but(TORVALD, wounds={"lethal": 1}, points={"rage": 1}),)
    fight = audit(ONE, warden(f"Ruling: Torvald {words}"), sheets=sheets)
    assert (fight.found, getattr(fight[T], field)) == ([notice(2, "ruling")], value)
    assert getattr(audit(ONE, torvald(f"Ruling: Torvald {words}"), sheets=sheets)[T], field) != value


def test_since_keeps_the_state_and_counts_only_later_mistakes():
    fight = audit(ONE, BAD_CLAW, NO_DODGE, since=3)
    assert (fight.audit.mistakes, fight.wounds(T)) == ((), (0, 0, 3))


@pytest.mark.parametrize("word", ["Correction:", "Edit:", "Oops,"])
def test_a_right_correction_turns_the_mistake_into_a_notice(word):
    fight = audit(ONE, BAD_CLAW, ysolde(f"{word} {CLAW.text}"), NO_DODGE)
    assert (fight.found, fight.wounds(T)) == ([notice(2, "halving"), notice(3, "ruling")], (0, 0, 3))


def test_a_wrong_correction_pardons_nothing():
    assert audit(ONE, BAD_CLAW, ysolde("Correction: Claw at Torvald: 7 dice, 5 successes")).mistakes == [
        SLIP,
        mistake(3, "halving", 5, 4),
    ]


SOAK = "Soak: Sta 6 = 6 dice, {} successes"
CORRECTED = {
    "defense": (
        (CLAW,),
        torvald,
        "Dodge: Dex 3 + Dodge 2 = 5 dice, {} successes",
        4,
        3,
        "halving",
        lambda f: f[T].aggravated,
        1,
    ),
    "damage": (
        (CLAW, NO_DODGE),
        ysolde,
        "Damage: Str 7 + claws 1 + 3 carry-over = 11 dice, {} aggravated",
        8,
        6,
        "halving",
        lambda f: f[T].aggravated,
        3,
    ),
    "soak": ((CLAW, NO_DODGE, DAMAGE), torvald, SOAK, 5, 3, "halving", lambda f: f[T].aggravated, 3),
    "wound": (
        (CLAW, NO_DODGE, DAMAGE, torvald(SOAK.format(3))),
        torvald,
        "Torvald takes {} aggravated.",
        1,
        3,
        "damage-taken",
        lambda f: f[T].aggravated,
        3,
    ),
    "spend": ((), ysolde, "Ysolde spends {} Rage for extra actions.", 4, 3, "rage-limit", lambda f: f[Y].rage, 2),
    "initiative": ((), ysolde, "Initiative: Wits 3 + Dex 4 = {}", 9, 7, "initiative", lambda f: f.audit.to_act, (Y,)),
    "gift": (
        (),
        ysolde,
        "Ysolde activates Luna's Armor: Sta 5 + Survival 2 = 7 dice, {} successes",
        6,
        4,
        "halving",
        lambda f: f[Y].gnosis,
        3,
    ),
    "tally": ((ysolde("Ysolde spends 1 Gnosis."),), ysolde, "Gnosis {}/4", 2, 3, "status", lambda f: f[Y].gnosis, 3),
    "healing": (
        (warden("Ruling: Ysolde takes 3 lethal"),),
        ysolde,
        "Healing: Sta 5 = 5 dice, 3 successes, heals {} lethal",
        3,
        1,
        "healing",
        lambda f: f[Y].lethal,
        2,
    ),
    "raging up": (
        (warden("Ruling: Ysolde takes 8 lethal"),),
        ysolde,
        "Ysolde rages up: Rage 5 = 5 dice, {} successes",
        5,
        3,
        "halving",
        lambda f: f[Y].lethal,
        4,
    ),
    "rage roll": ((), ysolde, "Rage roll: Rage 5 = 5 dice, {} successes", 2, 3, "halving", lambda f: f[Y].frenzy, None),
    "shift": (
        (),
        ysolde,
        "Ysolde shifts to Hispo: Sta 5 + Primal-Urge 2 = 7 dice, {} successes",
        3,
        4,
        "halving",
        lambda f: f[Y].form,
        "hispo",
    ),
    "willpower roll": (
        (),
        ysolde,
        "Claw at Torvald: Dex 4 + Brawl 3 = 7 dice, 4 successes + 1 Willpower = {} successes",
        6,
        5,
        "halving",
        lambda f: f[Y].willpower,
        4,
    ),
}


@pytest.mark.parametrize("kind", CORRECTED)
def test_a_correction_replaces_the_latest_action_of_its_kind(kind):
    before, author, line, wrong, right, rule, look, state = CORRECTED[kind]
    posts = (ONE, *before, author(line.format(wrong)))
    assert audit(*posts).slips == [(len(posts), rule)]
    fight = audit(*posts, author(f"Correction: {line.format(right)}"))
    assert (fight.mistakes, look(fight)) == ([], state)
    assert notice(len(posts), rule) in fight.found


@pytest.mark.parametrize(
    "story",
    ["Bones crack, and nine feet of grey fur rise where Ysolde stood.", "Ysolde lets the wolf out.", "She changes."],
)
def test_a_shift_told_only_in_story_makes_no_mistake(story):
    punch = ysolde("Ysolde is in Homid.\nPunch at Perrin: Dex 3 + Brawl 3 = 6 dice, 3 successes")
    fight = audit(ONE, punch, TWO, ysolde(f"{story}\n\n{CLAW.text}\n{DAMAGE.text}"), sheets=UNSHIFTED)
    assert (fight.mistakes, fight[Y].form) == ([], "crinos")
    assert notice(4, "shift") in fight.found


def test_a_soak_after_a_shift_told_only_in_story_makes_no_mistake():
    story = torvald("He swells into the war form.\n\nSoak: 6 dice, 3 successes. Torvald takes 1 lethal.")
    assert audit(ONE, warden("Torvald has to soak 4 lethal."), story, sheets=UNSHIFTED).mistakes == []


AFTER_A_GAP = [
    CLAW.text,
    "Claw at Torvald: Dex 4 + Brawl 3 - 2 wounds = 5 dice, 3 successes",
    "Bite at Torvald: Dex 5 + Brawl 3 = 8 dice, 4 successes",
    "Damage: Str 7 + claws 1 + 1 carry-over = 9 dice, 5 aggravated",
    "Soak: Sta 5 = 5 dice, 3 successes. Ysolde takes 2 aggravated.",
    "Soak: Sta 5 + Luna's Armor 4 = 9 dice, 5 successes",
    "Dodge: Dex 4 + Dodge 2 - 3 split = 3 dice, 2 successes",
    "Rage 1/5, Gnosis 2/4, Willpower 3/5, 4 lethal",
    "Ysolde rages up: Rage 5 = 5 dice, 3 successes",
    "Healing: Sta 5 = 5 dice, 3 successes, heals 1 lethal",
    "Ysolde spends 1 Gnosis.",
    RAGE.text,
]


@pytest.mark.parametrize("text", AFTER_A_GAP)
def test_a_missing_page_makes_no_mistake(text):
    assert audit(ONE, RAGE, CLAW, REPLY, ysolde(text, after_gap=True), missing=("page 2 of 3",)).mistakes == []


@pytest.mark.parametrize("text", AFTER_A_GAP)
def test_a_deleted_post_makes_no_mistake(text):
    assert audit(ONE, RAGE, CLAW, REPLY, Post("[deleted]", "", deleted=True), ysolde(text)).mistakes == []


@pytest.mark.parametrize("text", AFTER_A_GAP)
def test_a_missing_first_page_makes_no_mistake(text):
    fight = audit(ysolde(text, after_gap=True), missing=("page 1 of 2",))
    assert fight.audit.posts[0].actions
    assert fight.mistakes == []


def test_the_sums_are_still_checked_after_a_gap():
    assert audit(ONE, replace(BAD_CLAW, after_gap=True), missing=("page 2 of 3",)).mistakes == [SLIP]


def test_an_edit_mark_is_a_notice_only_on_mechanics():
    assert audit(ONE, replace(CLAW, edited=True), torvald("He snarls.", edited=True)).found == [
        notice(2, "edited-post")
    ]


def test_mechanics_that_cannot_be_read_are_listed():
    fight = audit(ONE, ysolde("((7d10 >> 4 // 2 dice vs 9 ??))"))
    assert {each[:2] for each in fight.found} == {(2, "unchecked")}


def test_dice_that_the_page_does_not_show_are_unread():
    assert unchecked(2, "unread") in audit(ONE, ysolde("Claw at Torvald: [roll=7d10]"), rules="rolled").found


def test_story_and_speech_change_nothing():
    fight = audit(ONE, ysolde('Ysolde claws at Torvald. "I could spend 2 Rage on you," she says.'), TWO)
    assert (fight.found, fight.wounds(T), fight[Y].rage) == ([], (0, 0, 0), 5)


@pytest.mark.parametrize(
    "line",
    [
        "Claw at Torvald: 7 dice, diff 6: 8, 14, 7, 3, 9, 4, 5 = 4 successes",
        "Claw at Torvald: 9999 dice, 5000 successes",
        "Claw at Torvald: 9,999 dice, diff 6: 8, 2, 7 = 2 successes",
        "Claw at Torvald: 7 dice, diff 60: 8, 2, 7, 3, 9, 4, 5 = 3 successes",
        "Claw at Torvald: 7 dice, 400 successes",
        "Ysolde spends 9999 Gnosis.",
        "Ysolde takes 9999 lethal.",
        "Initiative: Wits 3 + Dex 4 + d10 (14) = 21",
    ],
)
def test_an_impossible_figure_is_a_finding_and_the_rest_is_audited(line):
    fight = audit(
        ONE, ysolde(line), perrin("Punch at Ysolde: 4 dice, diff 6: 8, 2, 7, 3 = 3 successes"), rules="rolled"
    )
    assert fight.found[0][0] == 2
    assert fight.found[-1] == mistake(3, "success-count", 3, 2)


def test_a_second_fight_that_starts_again_at_round_one_is_not_the_same_round():
    fight = audit(ONE, REPLY, TWO, RAGE, warden("An hour later, at the ford.\n\nRound 1"), RAGE)
    assert (fight.mistakes, fight[Y].rage) == ([], 1)


def test_a_soak_posted_before_an_outside_ruling_on_armor_is_no_mistake():
    soaked = torvald("Soak: Sta 6 + armor 4 = 10 dice, 5 successes")
    assert audit(ONE, CLAW, soaked, sheets=ARMORED, rulings=[Ruling("ignores-armor", "2")]).mistakes == []


def test_one_pool_may_be_rolled_in_two_posts():
    short = ysolde("Claw at Torvald: 7 dice, diff 6: 8, 2, 7, 3, 9 = 3 successes")
    rest, other = ysolde("Forgot two dice: 4, 7 = 1 more success, 4 total"), ysolde("3 dice: 4, 7, 2 = 1 success")
    fight = audit(ONE, short, rest, rules="rolled")
    assert (fight.found[0], fight.mistakes) == (notice(2, "dice-count"), [])
    assert audit(ONE, short, other, rules="rolled").mistakes == [mistake(2, "dice-count", 5, 7)]
    assert audit(ONE, short, TWO, RAGE, rest, rules="rolled").mistakes == [mistake(2, "dice-count", 5, 7)]


@pytest.mark.parametrize(
    ("wanted", "hidden"),
    [("torvald", (T,)), ("Old Bear", (T,)), ("bear", (T,)), ("Pip", (P,)), ("*", (Y, T, P)), ("Old Pip", ())],
)
def test_a_character_is_hidden_by_name_or_by_any_nickname(wanted, hidden):
    sheets = (YSOLDE, but(TORVALD, nicknames=("Old Bear",)), PERRIN)
    board = Board("diceless", {"nicknames": {"Pip": "perrin"}}, hidden=(wanted,))
    found = audit_thread(Thread((replace(CLAW, number=1),)), sheets, board)
    assert found.hidden == hidden
    assert bool(hidden_warnings([found], board.hidden)) is (not hidden)


def test_a_penalty_taken_off_the_successes_is_a_mistake():
    late = ysolde("Claw at Torvald: Dex 4 + Brawl 3 = 7/2 = 4 - 1 wounds = 3 successes")
    assert audit(ONE, warden("Ruling: Ysolde takes 3 lethal"), late).slips == [(3, "wound-penalty")]


def test_a_ruling_may_give_another_link_to_the_same_post():
    link = "https://forum.example/thread/9/mill?page=1#post-702"
    assert audit(ONE, BAD_CLAW, warden(f"Ruling: post {link} stands")).mistakes == []

"""The judge and the verdict by themselves, with no fight around them."""

import pytest

from pbp.model.audit import Mark
from pbp.model.move import Figure, OtherRoll
from pbp.model.thread import Post
from pbp.replay.state.facts import NONE, Fact, from_ruling, from_sheet, guess
from pbp.replay.state.judge import Judge, out_by
from pbp.replay.state.record import Record, sure
from pbp.replay.state.verdict import OWN_SUM, THE_CHOICE, Difference, Hearing, Remark, Verdict, verdict

POST, PLACE = 3, 1
GUESS, SHEET = guess("wounds", "Wenna"), from_sheet("rating", "Wenna")
CONFIRMED = frozenset({"slip"})
MISTAKE = Verdict("mistake")
FIVE = Figure(5, 10, 11)
RULE, MESSAGE = "halving", "Half of 7 is 4."


def doubt_of(topic):
    return frozenset({Fact("guess", topic, "", POST, PLACE)})


MISREAD = doubt_of("figures")


def hearing(post=POST, actor="Wenna", **trust):
    return Hearing(Post("wenna", "", post), OtherRoll(actor=actor), PLACE, **trust)


def difference(heard=None, **more):
    return Difference(heard or hearing(), RULE, MESSAGE, **more)


def judge_of(**trust):
    judge = Judge()
    judge.hear(hearing(**trust))
    return judge


def test_a_difference_that_rests_only_on_sheets_and_rulings_is_a_mistake():
    assert verdict(difference(facts=SHEET | from_ruling("wounds", "Wenna"))) == MISTAKE


def test_one_that_rests_on_a_guess_is_unchecked_until_that_guess_is_settled():
    assert verdict(difference(facts=SHEET | GUESS)) == Verdict("unchecked", GUESS)
    assert verdict(difference(hearing(settled=GUESS), facts=GUESS)) == MISTAKE


@pytest.mark.parametrize(
    ("needs", "topics"),
    [({}, "actor kind figures"), ({"needs": OWN_SUM}, "kind figures"), ({"needs": THE_CHOICE}, "actor kind")],
)
def test_a_guess_of_the_readers_counts_only_against_a_difference_that_needs_it(needs, topics):
    for topic in ("actor", "kind", "figures", "target", "weapon"):
        expected = Verdict("unchecked", doubt_of(topic)) if topic in topics else MISTAKE
        assert verdict(difference(hearing(guessed=doubt_of(topic)), **needs)) == expected


def test_a_move_that_is_adrift_answers_only_for_its_own_sums():
    adrift = hearing(adrift=GUESS)
    assert verdict(difference(adrift)) == Verdict("unchecked", GUESS)
    assert verdict(difference(adrift, needs=OWN_SUM)) == MISTAKE


def test_a_slip_that_nobody_would_make_is_taken_for_a_misreading_unless_a_guess_explains_it():
    assert verdict(difference(likely=False)) == Verdict("unchecked", MISREAD)
    assert verdict(difference(likely=False, facts=GUESS)) == Verdict("unchecked", GUESS)


def test_a_moderator_who_confirms_a_slip_ends_every_doubt():
    assert verdict(difference(hearing(answers=CONFIRMED), likely=False, facts=GUESS)) == MISTAKE


def test_a_move_that_stands_or_was_put_right_is_only_noticed():
    stands, mended = hearing(stands=True), hearing(put_right="Post 4 corrects it.")
    assert verdict(difference(stands, facts=GUESS)) == Verdict("notice", GUESS, "A moderator has let it stand.")
    assert verdict(difference(mended, facts=GUESS)) == Verdict("notice", GUESS, "Post 4 corrects it.")


def test_what_only_a_later_ruling_made_wrong_is_nobodys_mistake():
    assert verdict(difference(), True) == Verdict("notice", NONE, "That is so only since a later ruling.")
    assert verdict(difference(facts=GUESS), True) == Verdict("unchecked", GUESS)


def test_a_move_that_breaks_a_second_rule_is_taken_for_a_misreading():
    judge = judge_of()
    assert [judge.differs(rule, MESSAGE) for rule in (RULE, RULE, "pool-total")] == [True, True, False]
    assert {verdict(report) for report in judge.reports} == {Verdict("unchecked", MISREAD)}
    assert judge.hearing.doubts == MISREAD


@pytest.mark.parametrize("trust", [{"answers": CONFIRMED}, {"stands": True}])
def test_it_is_not_once_a_moderator_has_ruled_on_it(trust):
    assert hearing(broken={RULE, "pool-total"}, **trust).doubts == NONE


@pytest.mark.parametrize(
    ("on", "likely", "counts"), [(SHEET, True, True), (GUESS, True, False), (GUESS, False, True), (NONE, False, True)]
)
def test_a_likely_slip_that_rests_on_a_guess_is_not_counted_as_a_broken_rule(on, likely, counts):
    judge = judge_of()
    judge.differs(RULE, MESSAGE, on=on, likely=likely)
    assert judge.hearing.broken == ({RULE} if counts else set())


def test_what_comes_of_a_move_is_as_doubtful_as_its_reading_but_for_figures_that_check_one_another():
    guessed = doubt_of("actor") | doubt_of("figures") | doubt_of("target")
    assert hearing(guessed=guessed).doubts == doubt_of("actor") | doubt_of("figures")
    assert hearing(guessed=guessed, borne_out=True).doubts == doubt_of("actor")


def test_confirming_a_slip_settles_its_guesses_for_every_later_move():
    judge = Judge()
    for post, answers, facts in [(1, CONFIRMED, GUESS | SHEET), (2, CONFIRMED, guess("form")), (3, (), guess("round"))]:
        judge.hear(hearing(post, answers=answers))
        judge.differs(RULE, MESSAGE, on=facts)
    judge.hear(later := hearing(4))
    assert later.settled == GUESS | guess("form")
    assert judge.hearings[4, PLACE] is judge.hearing is later


def test_a_difference_holds_all_that_the_check_said_and_its_figure_unless_another_is_stated():
    judge = judge_of()
    judge.differs(RULE, MESSAGE, FIVE, on=SHEET, expected=4, working="7/2", likely=False, needs=OWN_SUM)
    judge.differs(RULE, MESSAGE, FIVE, stated=6)
    assert judge.reports == [
        Difference(judge.hearing, RULE, MESSAGE, SHEET, FIVE, 5, 4, "7/2", False, OWN_SUM),
        Difference(judge.hearing, RULE, MESSAGE, figure=FIVE, stated=6),
    ]


def test_a_figure_that_fits_is_marked_right_and_becomes_the_only_reading():
    judge = judge_of()
    assert judge.check(FIVE, Record((4, 5), (7,), GUESS), RULE, MESSAGE, "9/2") == Record((5,), (7,))
    assert (judge.reports, judge.marks_on(POST)) == ([], (Mark(10, 11, "right", RULE, "9/2"),))


def test_a_figure_that_follows_an_earlier_slip_is_right_and_says_so():
    judge = judge_of()
    assert judge.check(FIVE, sure(4).also(5), RULE, MESSAGE) == Record((4,), (5,))
    assert judge.marks_on(POST) == (Mark(10, 11, "right", RULE, "This follows from an earlier posted figure."),)


def test_after_a_mistake_the_fight_goes_on_both_as_corrected_and_as_posted():
    judge = judge_of()
    assert judge.check(FIVE, sure(4).on(SHEET), RULE, MESSAGE, needs=OWN_SUM) == Record((4,), (5,), SHEET)
    assert judge.reports == [Difference(judge.hearing, RULE, MESSAGE, SHEET, FIVE, 5, 4, needs=OWN_SUM)]


@pytest.mark.parametrize(
    ("right", "slips", "level"),
    [
        (4, None, "mistake"),
        (6, None, "mistake"),
        (3, None, "unchecked"),
        (7, None, "unchecked"),
        (3, [5], "mistake"),
        (4, [], "unchecked"),
    ],
)
def test_the_likely_slip_is_to_be_out_by_one_unless_others_are_listed(right, slips, level):
    judge = judge_of()
    judge.check(FIVE, sure(right), RULE, MESSAGE, slips=slips)
    assert [verdict(report).level for report in judge.reports] == [level]


def test_a_slip_may_be_from_either_record():
    assert out_by(sure(2).also(9), 2) == {0, 1, 2, 3, 4, 7, 8, 9, 10, 11}


def test_an_unlikely_figure_is_followed_in_doubt_and_the_right_one_still_passes():
    assert judge_of().check(FIVE, sure(9), RULE, MESSAGE) == Record((5,), (9,), MISREAD)


def test_a_likely_slip_by_a_guessed_actor_adds_no_doubt_of_its_figures():
    judge = judge_of(guessed=doubt_of("actor"))
    assert judge.check(FIVE, sure(4), RULE, MESSAGE) == Record((5,), (4,), doubt_of("actor"))


def test_any_figure_replaces_a_record_that_was_a_guess():
    assert judge_of().check(FIVE, sure(9).on(GUESS), RULE, MESSAGE) == sure(5)


@pytest.mark.parametrize("expected", [sure(4), sure(9), sure(4).also(5)])
def test_a_figure_that_stands_replaces_the_record(expected):
    assert judge_of(stands=True).check(FIVE, expected, RULE, MESSAGE) == sure(5)


def test_a_figure_is_taken_as_posted_unless_it_is_disbelieved_and_unconfirmed():
    assert judge_of().as_posted(5) == judge_of(answers=CONFIRMED).as_posted(5, believed=False) == sure(5)
    assert judge_of(guessed=doubt_of("kind")).as_posted(5, believed=False).facts == doubt_of("kind") | MISREAD


def test_a_guess_that_a_move_forces_says_where_that_move_is():
    assert judge_of().guess("blow", "Osk") == {Fact("guess", "blow", "Osk", POST, PLACE)}
    assert (judge_of().guess("round"), judge_of().guess("round", when=False)) == (doubt_of("round"), NONE)


def test_a_notice_is_taken_to_give_away_the_actors_sheet():
    judge = judge_of()
    judge.notice(RULE, MESSAGE, FIVE, 4)
    assert judge.reports == [Remark(judge.hearing, "notice", RULE, MESSAGE, SHEET, FIVE, 5, 4)]


def test_a_notice_needs_neither_an_actor_nor_a_figure():
    judge = judge_of(actor=None)
    judge.notice(RULE, MESSAGE)
    assert judge.reports == [Remark(judge.hearing, "notice", RULE, MESSAGE, from_sheet("rating", ""))]


def test_a_report_before_any_move_is_about_an_empty_post():
    judge = Judge()
    judge.notice(RULE, MESSAGE)
    assert [report.hearing.post for report in judge.reports] == [Post("", "")]


def test_what_cannot_be_checked_is_reported_and_marked():
    judge = judge_of()
    judge.unchecked(MESSAGE, FIVE, on=SHEET)
    assert judge.reports == [Remark(judge.hearing, "unchecked", "missing-fact", MESSAGE, SHEET, FIVE)]
    assert judge.marks_on(POST) == (Mark(10, 11, "unchecked", "missing-fact", MESSAGE),)


def test_a_habit_is_reported_once_for_whoever_has_it_and_marked_every_time():
    judge = judge_of()
    habits = [("No pool.", "Wenna"), ("No pool.", "Wenna"), ("No pool.", "Osk"), ("No dice.", "Osk")]
    for start, (message, who) in enumerate(habits):
        judge.unchecked(message, Figure(5, start, start + 1), once_for=who)
    assert [report.figure.start for report in judge.reports] == [0, 2, 3]
    assert len(judge.marks_on(POST)) == 4


def test_a_loose_end_is_unchecked():
    judge = judge_of()
    judge.loose_end(MESSAGE, FIVE)
    assert judge.reports == [Remark(judge.hearing, "unchecked", "missing-fact", MESSAGE, figure=FIVE, loose=True)]
    assert judge.marks_on(POST) == (Mark(10, 11, "unchecked", "missing-fact", MESSAGE),)


def test_loose_ends_and_unlikely_slips_are_the_signs_of_a_misreading():
    judge = judge_of()
    judge.loose_end(MESSAGE)
    judge.differs(RULE, MESSAGE, likely=False)
    judge.unchecked(MESSAGE)
    judge.differs(RULE, MESSAGE)
    assert [judge.is_loose(report) for report in judge.reports] == [True, True, False, False]
    assert judge.differences_since(2) == judge.reports[3:]


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("right", "unchecked", "second"),
        ("unchecked", "right", "first"),
        ("right", "right", "first"),
        ("unchecked", "unchecked", "first"),
    ],
)
def test_a_figure_that_is_marked_twice_keeps_the_worse_mark_or_else_the_first(first, second, kept):
    judge = judge_of()
    judge.mark(FIVE, first, "first")
    judge.mark(FIVE, second, "second")
    assert [(mark.rule, mark.working) for mark in judge.marks_on(POST)] == [(kept, "")]


def test_a_posts_marks_are_its_own_in_the_order_of_its_text():
    judge = judge_of()
    for start in (20, 10):
        judge.check(Figure(5, start, start + 1), sure(5), RULE, MESSAGE)
    assert [(mark.start, mark.working) for mark in judge.marks_on(POST)] == [(10, ""), (20, "")]
    assert judge.marks_on(POST + 1) == ()


@pytest.mark.parametrize(
    ("trust", "stated", "needs", "is_proved"),
    [
        ({}, 3, OWN_SUM, True),
        ({}, 5, OWN_SUM, True),
        ({}, None, OWN_SUM, True),
        ({}, 2, OWN_SUM, False),
        ({}, 6, OWN_SUM, False),
        ({}, 2, THE_CHOICE, True),
        ({"among_guesses": True}, 3, OWN_SUM, False),
        ({"among_guesses": True, "tangled": False}, 2, OWN_SUM, True),
        ({"among_guesses": True, "by_storyteller": False}, 2, OWN_SUM, True),
    ],
)
def test_a_storytellers_sum_in_a_tangled_fight_is_proved_only_if_plainly_out_by_one(trust, stated, needs, is_proved):
    heard = hearing(**{"by_storyteller": True, "tangled": True} | trust)
    ruled = verdict(difference(heard, stated=stated, expected=4, needs=needs))
    assert ruled == (MISTAKE if is_proved else Verdict("unchecked", MISREAD))

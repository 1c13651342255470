"""The two records, as corrected and as posted, and the ledger that revises them."""

import pytest

from pbp.replay.state.facts import from_sheet, guess
from pbp.replay.state.ledger import Ledger
from pbp.replay.state.record import Record, add_up, combine, not_below_zero, record, sure

GUESS, SHEET = guess("wounds"), from_sheet("rating", "Wenna")


def test_the_first_reading_is_the_value_and_a_posted_figure_fits_too():
    value = sure(4, 5).also(7)
    assert (value.value, value.every) == (4, (4, 5, 7))
    assert [figure for figure in range(9) if value.fits(figure)] == [4, 5, 7]


def test_a_figure_is_held_once():
    assert record([4, 4, 5], [5, 6, 6]) == Record((4, 5), (6,))
    assert sure(4, 4) == sure(4)


def test_a_record_prints_as_its_two_records_and_its_facts():
    assert repr(sure(4).also(7)) == "Record((4,), (7,), set())"


def test_records_are_equal_only_in_both_records_and_their_facts():
    value = Record((4,), (5,), GUESS)
    assert value not in (Record((3,), (5,), GUESS), Record((4,), (), GUESS), Record((4,), (5,)), 4)


def test_only_a_guess_makes_a_record_unsure():
    assert [sure(4).on(SHEET).unsure, sure(4).on(SHEET).on(GUESS).unsure] == [False, True]


def test_facts_stay_when_a_figure_or_another_fact_is_added():
    assert sure(4).on(SHEET).also(5).also(6).on(GUESS) == Record((4,), (5, 6), SHEET | GUESS)


def test_a_value_is_sure_only_if_it_is_alone_and_no_guess():
    assert sure(4).on(SHEET).surely(4)
    assert not any(value.surely(4) for value in (sure(5), sure(4, 5), sure(4).also(5), sure(4).on(GUESS)))


def test_always_takes_every_figure_and_no_doubt():
    assert sure(1, 2).always(bool)
    assert not sure(1).also(0).always(bool)
    assert not sure(1).on(GUESS).always(bool)
    assert sure(1).on(guess("form", when=False)).always(bool)


def test_ever_takes_any_figure():
    assert sure(0).also(1).ever(bool)
    assert not sure(0).on(GUESS).ever(bool)


def test_a_posted_reading_becomes_the_only_one_and_ends_doubt():
    assert Record((4, 5), (7,), GUESS).following(5) == Record((5,), (7,))


def test_a_posted_reading_rests_on_the_players_word_alone():
    assert sure(4).on(SHEET).following(4) == sure(4, 5).following(4) == sure(4)


def test_a_figure_that_a_sure_record_lacks_or_an_unsure_one_has_as_a_slip_is_only_as_posted():
    assert sure(4).following(9) == Record((4,), (9,))
    assert Record((4,), (9,), GUESS).following(9) == Record((4,), (9,), GUESS)


def test_following_a_slip_keeps_the_right_figure():
    assert sure(4).also(7).following(7) == Record((4,), (7,))


def test_an_unsure_record_takes_the_posts_word():
    assert sure(4).on(GUESS).following(9) == Record((9,))


def test_a_rule_applies_to_both_records_and_keeps_doubt():
    value = Record((2,), (5,), GUESS)
    assert value.map(lambda n: n * 2) == Record((4,), (10,), GUESS)
    assert sure(2).on(GUESS).map(lambda n: n * 2) == Record((4,), (), GUESS)
    assert value.flat_map(lambda n: (n, n + 1)) == Record((2, 3), (5, 6), GUESS)


def test_whatever_follows_from_a_slip_is_only_as_posted():
    assert combine(int.__sub__, sure(6).also(9), sure(1, 2)) == Record((5, 4), (8, 7))


@pytest.mark.parametrize(("first", "results"), [(sure(6), (5,)), (sure(6, 7), (5, 6))])
def test_a_result_rests_on_all_that_its_parts_rest_on(first, results):
    expected = Record(results, (), SHEET | GUESS)
    assert combine(int.__sub__, first.on(SHEET), sure(1).on(GUESS)) == expected
    assert add_up([first.on(SHEET), sure(1).on(GUESS), sure(-2)]) == expected


def test_a_sum_takes_its_parts_every_way():
    assert add_up([sure(1, 2), sure(10).also(20)]) == Record((11, 12), (21, 22))


def test_a_figure_below_zero_is_zero_in_either_record():
    assert not_below_zero(sure(2).also(-1)) == Record((2,), (0,))
    assert not_below_zero(sure(-1, 0, 3)) == sure(0, 3)


def test_doubt_spreads_through_a_sum():
    assert add_up([sure(1, 2), sure(10).on(GUESS)]) == Record((11, 12), (), GUESS)
    assert add_up([]) == Record((0,))


def test_too_many_ways_to_stand_is_doubt():
    assert not record(range(24), range(24, 48)).unsure
    assert record(range(25), (), SHEET) == Record(tuple(range(24)), (), SHEET | guess("dice"))
    assert record([-1], range(25)) == Record((-1,), tuple(range(24)), guess("dice"))


def test_revising_an_entry_replays_those_after_it():
    ledger = Ledger(sure(1))
    first = ledger.enter(lambda now: now.map(lambda n: n + 2))
    second = ledger.enter(lambda now: now.map(lambda n: n * 10))
    assert [ledger.before(entry).value for entry in (first, second, None)] == [1, 3, 30]
    assert ledger.enter(lambda now: now.map(lambda n: n + 4), first) == first
    assert ledger.now == sure(50)
    ledger.cancel(first)
    assert ledger.now == sure(10)


def test_a_record_can_be_freed_of_one_topics_facts():
    wounds = guess("wounds", "Wenna")
    assert Record((3, 4), (5,), wounds | guess("actor")).whatever("actor") == Record((3, 4), (5,), wounds)

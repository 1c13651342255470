"""The two records, as corrected and as posted, and the ledger that revises them."""

from pbp.replay.state.facts import guess
from pbp.replay.state.ledger import Ledger
from pbp.replay.state.record import Record, add_up, combine, record, sure

GUESS = guess("wounds")


def test_the_first_reading_is_the_value_and_a_posted_figure_fits_too():
    value = sure(4, 5).also(7)
    assert (value.value, value.every) == (4, (4, 5, 7))
    assert [figure for figure in range(9) if value.fits(figure)] == [4, 5, 7]


def test_a_figure_is_held_once():
    assert record([4, 4, 5], [5, 6, 6]) == Record((4, 5), (6,))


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


def test_following_a_slip_keeps_the_right_figure():
    assert sure(4).also(7).following(7) == Record((4,), (7,))


def test_an_unsure_record_takes_the_posts_word():
    assert sure(4).on(GUESS).following(9) == Record((9,))


def test_a_rule_applies_to_both_records_and_keeps_doubt():
    value = Record((2,), (5,), GUESS)
    assert value.map(lambda n: n * 2) == Record((4,), (10,), GUESS)
    assert value.flat_map(lambda n: (n, n + 1)) == Record((2, 3), (5, 6), GUESS)


def test_whatever_follows_from_a_slip_is_only_as_posted():
    assert combine(int.__sub__, sure(6).also(9), sure(1, 2)) == Record((5, 4), (8, 7))


def test_doubt_spreads_through_a_sum():
    assert add_up([sure(1, 2), sure(10).on(GUESS)]) == Record((11, 12), (), GUESS)
    assert add_up([]) == Record((0,))


def test_too_many_ways_to_stand_is_doubt():
    assert not record(range(10)).unsure
    assert record(range(500)).unsure
    assert record([0], range(500)).unsure


def test_revising_an_entry_replays_those_after_it():
    ledger = Ledger(sure(1))
    first = ledger.enter(lambda now: now.map(lambda n: n + 2))
    second = ledger.enter(lambda now: now.map(lambda n: n * 10))
    assert [ledger.before(entry).value for entry in (first, second, None)] == [1, 3, 30]
    assert ledger.enter(lambda now: now.map(lambda n: n + 4), first) == first
    assert ledger.now == sure(50)
    ledger.cancel(first)
    assert ledger.now == sure(10)

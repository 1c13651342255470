"""Halving and counting."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.rules.dice import count_successes, faces_in_pool, halve, is_botch, is_sorted, with_willpower


def test_half_a_pool_rounds_up_and_is_never_negative():
    assert [halve(pool) for pool in range(-3, 8)] == [0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.integers(1, 10), max_size=20), st.integers(2, 10), st.booleans(), st.booleans())
def test_counting_agrees_with_pairing_dice_off_by_hand(faces, difficulty, cancel, double):
    pile = [face for face in faces if face in range(difficulty, 11)]
    botched = not pile and min(faces, default=0) == 1
    pile += [face for face in pile if double and face == 10]
    for face in faces:
        if cancel and face == 1 and pile:
            pile.pop()
    assert count_successes(faces, difficulty, ones_cancel=cancel, tens_double=double) == len(pile)
    assert is_botch(faces, difficulty) == botched
    assert with_willpower(faces, difficulty, len(pile), "safe") == len(pile) + 1


def test_by_default_ones_cancel_and_a_ten_is_one_success():
    assert count_successes([10, 6, 5, 1], 6) == 1


@pytest.mark.parametrize(
    ("faces", "usual", "more_ones"),
    [([1, 5], True, True), ([6, *[1] * 8], False, True), ([6, 1], False, False), ([2, 5], False, False)],
)
def test_a_botch_under_each_rule(faces, usual, more_ones):
    assert (is_botch(faces, 6), is_botch(faces, 6, "more-ones")) == (usual, more_ones)


@pytest.mark.parametrize(
    ("faces", "successes", "rule", "total"),
    [
        ([1, 2], 0, "safe", 1),
        ([1, 3], 0, "cancellable", 0),
        ([2, 2], 0, "cancellable", 1),
        ([1, 6], 0, "cancellable", 1),
        ([7, 8], 2, "cancellable", 3),
        ([7, 8], 2, "three-dice", 2),
    ],
)
def test_willpower_under_each_rule(faces, successes, rule, total):
    assert with_willpower(faces, 6, successes, rule) == total


@pytest.mark.parametrize(("pool", "kept"), [(-1, []), (0, []), (2, [10, 3]), (9, [10, 3, 8])])
def test_extra_faces_come_off_the_right(pool, kept):
    assert faces_in_pool([10, 3, 8], pool) == kept


@pytest.mark.parametrize(
    ("faces", "kept"), [([10, 3, 8, 9], 3), ([10, 3, 10, 9, 7], 4), ([4, 3, 10, 9], 2), ([10, 10], 2)]
)
def test_each_ten_in_the_pool_earns_a_die(faces, kept):
    assert faces_in_pool(faces, 2, tens_reroll=True) == faces[:kept]


@pytest.mark.parametrize(
    ("faces", "ordered"), [((2, 5, 9), True), ((9, 5, 5, 2), True), ((5, 2, 9), False), ((2, 2, 9), False)]
)
def test_faces_are_sorted_only_where_chance_would_not_explain_it(faces, ordered):
    assert is_sorted(faces) is ordered

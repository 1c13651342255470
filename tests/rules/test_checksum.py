"""Whether a roll's figures hang together."""

import pytest

from pbp.rules.checksum import sums_that_come_out

RIGHT, WRONG, NO_SUM = (1, 0), (0, 1), (0, 0)


def sums(terms=(), pool=None, difficulty=None, faces=(), successes=None):
    return sums_that_come_out(terms, pool, difficulty, faces, successes)


def test_terms_add_up_to_the_pool():
    assert [sums([4, 3], pool) for pool in (7, 8)] == [RIGHT, WRONG]


def test_one_term_or_terms_with_no_total_are_no_sum():
    assert sums([4], 7) == sums([4, 3]) == NO_SUM


def test_there_is_a_face_for_each_die_of_the_pool_or_else_of_its_terms():
    assert [sums(pool=pool, faces=[8, 2]) for pool in (2, 3)] == [RIGHT, WRONG]
    assert [sums(terms, faces=[8, 2]) for terms in ([1, 1], [2, 1])] == [RIGHT, WRONG]


def test_a_lone_face_or_faces_with_no_pool_are_not_counted():
    assert sums(pool=7, faces=[8]) == sums(faces=[8, 2]) == NO_SUM


@pytest.mark.parametrize(("difficulty", "counts"), [(None, [1, 2]), (6, [1, 2]), (5, [2, 3]), (7, [0, 1])])
def test_faces_are_counted_at_six_unless_told_and_a_one_may_cancel_or_not(difficulty, counts):
    found = [sums(difficulty=difficulty, faces=[9, 6, 5, 1], successes=count) for count in range(5)]
    assert found == [RIGHT if count in counts else WRONG for count in range(5)]


def test_with_no_faces_the_pool_is_halved():
    assert [sums(pool=7, successes=count) for count in (4, 3, 0)] == [RIGHT, WRONG, WRONG]


def test_nothing_is_halved_at_a_difficulty_or_without_a_pool_or_a_count():
    assert sums(pool=7, difficulty=6, successes=4) == sums(successes=4) == sums(pool=7) == NO_SUM

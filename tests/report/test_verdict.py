from dataclasses import replace

import pytest

from pbp.report.summary import Summary, summary_of
from tests.report.audits import fight


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ((14, 0, 0, 0, 0, 3), "14 figures checked: no mistakes"),
        ((1, 2, 0, 1, 0, 3), "1 figure checked: 2 mistakes, 1 point not checked"),
        ((0, 0, 0, 2, 0, 0), "No figures checked: 2 points not checked"),
        ((0, 1, 0, 0, 0, 1), "No figures checked: 1 mistake"),
        ((0, 0, 0, 0, 1, 1), "No figures to check: 1 result worked out"),
        ((0, 0, 1, 0, 0, 0), "No combat mechanics, so nothing to check: 1 notice"),
    ],
)
def test_wording(counts, said):
    assert str(Summary(*counts)) == said


def test_an_unchecked_figure_is_not_counted_as_checked():
    assert summary_of(fight()).checked == 3


def test_a_voided_post_is_not_counted():
    first, second, third = fight().posts
    assert summary_of(fight(posts=(first, replace(second, voided=True), third))).checked == 1


def test_since():
    assert summary_of(fight(since=3)) == Summary(
        checked=1, mistakes=0, notices=1, unchecked=1, worked_out=1, actions=0, left=2
    )

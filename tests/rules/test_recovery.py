"""Healing between fights."""

from datetime import timedelta

import pytest

from pbp.model.sheet import Sheet
from pbp.rules.health import Track, hurt
from pbp.rules.loading import load_rule_set
from pbp.rules.recovery import after_resting

SECOND, TURN, HOUR, DAY = timedelta(seconds=1), timedelta(seconds=3), timedelta(hours=1), timedelta(days=1)
HOMID, METIS = Sheet("Wenna", breed="homid"), Sheet("Osk", breed="metis")
MORTAL = Sheet("Perrin", nature="mortal")
CRITICAL = hurt(Track(), 8, "lethal")


def rested(track, sheet, passed, **house):
    return after_resting(load_rule_set("rolled", house).switches, track, sheet, passed)


def test_no_time_or_no_wound_surely_changes_nothing():
    assert rested(Track(lethal=1), MORTAL, timedelta()) == (Track(lethal=1), True)
    assert rested(Track(), MORTAL, DAY) == (Track(), True)


def test_a_garou_surely_heals_a_level_each_whole_turn_lightest_first():
    assert rested(Track(9, 1, 3, 1), HOMID, 3 * TURN - SECOND) == (Track(9, 0, 2, 1), True)


def test_a_board_may_have_more_levels_heal_in_a_turn():
    assert rested(Track(lethal=6), HOMID, 2 * TURN, healing_levels=2)[0].lethal == 2


def test_a_garou_heals_an_aggravated_level_each_whole_day():
    rests = (DAY - SECOND, DAY, 2 * DAY, 9 * DAY)
    assert [rested(Track(aggravated=3), HOMID, rest)[0].aggravated for rest in rests] == [3, 2, 1, 0]


def test_a_garou_felled_by_lethal_wakes_after_eight_hours_with_one_level_healed():
    rests = (8 * HOUR - SECOND, 8 * HOUR, 8 * HOUR + TURN)
    assert [rested(CRITICAL, HOMID, rest)[0] for rest in rests] == [CRITICAL, Track(lethal=6), Track(lethal=5)]


def test_a_metis_heals_without_waking():
    assert rested(CRITICAL, METIS, TURN)[0] == Track(lethal=6)


@pytest.mark.parametrize(
    ("kind", "unit", "stays"), [("bashing", HOUR, (1, 1, 1, 1, 3, 6, 12)), ("lethal", DAY, (1, 3, 7, 30, 60, 90, 150))]
)
def test_a_mortal_stays_longer_at_each_worse_level(kind, unit, stays):
    for levels, stay in enumerate(stays, 1):
        track, rests = Track(**{kind: levels}), (stay * unit - SECOND, stay * unit)
        assert [rested(track, MORTAL, rest)[0].filled for rest in rests] == [levels, levels - 1]


def test_a_mortal_heals_bashing_first_and_one_level_after_another_though_not_surely():
    assert rested(Track(7, 1, 2), MORTAL, HOUR + 3 * DAY) == (Track(lethal=1), False)


def test_boxes_past_the_seventh_heal_as_slowly_as_the_seventh():
    assert [rested(Track(9, 9), MORTAL, hours * HOUR)[0].bashing for hours in (11, 12)] == [9, 8]


def test_anything_else_keeps_its_wounds_though_not_surely():
    assert rested(Track(lethal=2), Sheet("Sump", nature="other"), 30 * DAY) == (Track(lethal=2), False)

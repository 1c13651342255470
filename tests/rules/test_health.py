"""The health track."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.model.game import DAMAGE_TYPES
from pbp.rules.health import (
    HealthLevels,
    Track,
    can_act,
    collapse,
    heal,
    hurt,
    may_rage_up,
    rage_up,
    recovery,
    regenerates,
    revive,
    stuns,
    track_with,
)

LEVELS = HealthLevels(("Bruised", "Hurt", "Mauled", "Down"), (0, 1, 3))


def wounds(track):
    return (track.bashing, track.lethal, track.aggravated)


def felled(kind, levels=8):
    return hurt(Track(), levels, kind)


def test_a_level_is_named_for_the_last_box_filled_and_the_worst_holds_past_the_end():
    assert [LEVELS.name(filled) for filled in range(6)] == ["Unhurt", "Bruised", "Hurt", "Mauled", "Down", "Down"]
    assert [LEVELS.penalty(filled) for filled in range(6)] == [0, 0, 1, 3, 3, 3]


def test_extra_boxes_are_of_the_lightest_level():
    assert LEVELS.with_more(2) == HealthLevels(("Bruised", "Bruised", *LEVELS.names), (0, 0, 0, 1, 3))
    assert not LEVELS._replace(settled=False).with_more(1).settled


def test_boxes_are_lost_from_the_lightest_and_the_last_is_never_lost():
    assert LEVELS.with_more(-1) == HealthLevels(("Hurt", "Mauled", "Down"), (1, 3))
    assert LEVELS.with_more(-9) == HealthLevels(("Down",), ())


def test_a_box_of_an_enemys_own_track_is_named_for_the_first_level_that_costs_as_much():
    assert LEVELS.with_penalties((1, 2, 9)) == HealthLevels(("Hurt", "Mauled", "Mauled", "Down"), (1, 2, 9))


def test_a_box_that_costs_more_than_any_level_is_named_for_the_last_that_can_act():
    assert LEVELS.with_more(2).with_penalties((9,)).names == ("Mauled", "Down")


def test_a_track_starts_with_the_wounds_that_are_given():
    assert track_with(9, {"bashing": 1, "lethal": 2, "aggravated": 3}) == Track(9, 1, 2, 3)
    assert track_with(9, {}) == Track(9)


def test_a_character_can_act_until_the_last_box_is_filled():
    assert [can_act(felled("lethal", levels)) for levels in (6, 7, 8)] == [True, False, False]


def test_a_wound_stuns_a_mortal_past_their_stamina_and_anyone_else_two_levels_later():
    assert [stuns(levels, 3, mortal=True) for levels in (3, 4)] == [False, True]
    assert [stuns(levels, 3, mortal=False) for levels in (5, 6)] == [False, True]


@pytest.mark.parametrize(
    ("levels", "kind", "garou", "mortal"),
    [
        (6, "aggravated", "active", "active"),
        (7, "aggravated", "incapacitated", "incapacitated"),
        (8, "bashing", "incapacitated", "incapacitated"),
        (8, "lethal", "critical", "dead"),
        (8, "aggravated", "critical", "dead"),
    ],
)
def test_the_condition_follows_the_wound(levels, kind, garou, mortal):
    assert (felled(kind, levels).condition, hurt(Track(), levels, kind, mortal=True).condition) == (garou, mortal)


def test_a_mortal_takes_aggravated_as_lethal():
    assert wounds(hurt(Track(), 2, "aggravated", mortal=True)) == (0, 2, 0)


@pytest.mark.parametrize(
    ("before", "levels", "kind", "after"),
    [
        ((1, 1, 1), 1, "bashing", (2, 1, 1)),
        ((3, 3, 0), 3, "aggravated", (1, 3, 3)),
        ((2, 3, 2), 4, "lethal", (0, 5, 2)),
        ((7, 0, 0), 2, "bashing", (5, 2, 0)),
        ((5, 0, 0), 3, "bashing", (6, 1, 0)),
        ((1, 4, 2), 3, "bashing", (0, 5, 2)),
    ],
)
def test_the_track_holds_the_worst_seven_and_spare_bashing_turns_lethal(before, levels, kind, after):
    assert wounds(hurt(Track(7, *before), levels, kind)) == after


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from(DAMAGE_TYPES)), max_size=6))
def test_no_level_is_lost_and_the_track_never_overflows(blows):
    track = Track()
    for levels, kind in blows:
        track = hurt(track, levels, kind)
    total = sum(levels for levels, _ in blows)
    assert (track.filled, track.excess) == (min(total, 7), max(total - 7, 0))
    assert track.aggravated == min(sum(levels for levels, kind in blows if kind == "aggravated"), 7)


def test_no_levels_change_nothing_and_the_dead_stay_as_they_are():
    critical, dead = felled("lethal"), collapse(felled("aggravated"))
    assert hurt(critical, 0, "lethal") == heal(critical, 0) == critical
    assert hurt(dead, 1, "lethal") == heal(dead, 3, aggravated=True) == dead


def test_healing_is_lightest_first_unless_the_kind_is_named():
    assert wounds(heal(Track(7, 1, 2, 2), 2)) == (0, 1, 2)
    assert wounds(heal(Track(7, 1, 2, 2), 1, first="lethal")) == (1, 1, 2)


def test_aggravated_heals_only_where_that_is_allowed():
    assert wounds(heal(Track(7, 1, 1, 2), 3)) == (0, 0, 2)
    assert wounds(heal(Track(7, 1, 1, 2), 3, aggravated=True)) == (0, 0, 1)
    assert heal(felled("aggravated"), 3).condition == "critical"


def test_reviving_heals_any_wound_even_of_the_dead():
    assert revive(collapse(felled("aggravated")), 2) == Track(aggravated=5)
    assert wounds(revive(Track(7, 1, 1, 1), 1, "aggravated")) == (1, 1, 0)


def test_raging_up_is_only_past_incapacitated_and_at_once():
    tracks = (
        felled("lethal", 7),
        felled("lethal"),
        felled("bashing"),
        collapse(felled("lethal")),
        hurt(Track(), 8, "lethal", mortal=True),
    )
    assert [may_rage_up(track) for track in tracks] == [False, True, True, False, False]


@pytest.mark.parametrize(
    ("counted_from", "successes", "left", "condition"),
    [
        ("full-track", 0, 7, "critical"),
        ("full-track", 1, 6, "active"),
        ("full-track", 3, 4, "active"),
        ("all-damage", 1, 7, "critical"),
        ("all-damage", 2, 7, "incapacitated"),
        ("all-damage", 3, 6, "active"),
    ],
)
def test_raging_up_from_nine_aggravated(counted_from, successes, left, condition):
    track = rage_up(felled("aggravated", 9), successes, counted_from)
    assert (track.aggravated, track.condition) == (left, condition)


def test_raging_up_by_just_the_excess_leaves_a_full_track_and_nothing_owed():
    assert rage_up(felled("aggravated"), 1, "all-damage") == Track(aggravated=7)


def test_one_who_is_critical_stays_felled_by_lethal_until_an_aggravated_wound():
    assert [hurt(felled("lethal"), 1, kind).felled_by for kind in DAMAGE_TYPES] == ["lethal", "lethal", "aggravated"]


def test_without_raging_up_only_lethal_is_survived():
    tracks = (
        felled("bashing"),
        felled("lethal"),
        felled("aggravated"),
        hurt(felled("lethal"), 1, "bashing"),
        hurt(felled("bashing"), 1, "lethal"),
    )
    assert [collapse(track).condition for track in tracks] == ["incapacitated", "critical", "dead", "dead", "critical"]


def test_only_a_metis_regenerates_in_breed_form():
    assert [regenerates(breed, True) for breed in ("homid", "metis", "lupus")] == [False, True, False]
    assert regenerates("homid", False)


@pytest.mark.parametrize(
    ("track", "breed", "words"),
    [
        (Track(), "homid", ""),
        (collapse(felled("aggravated")), "homid", ""),
        (Track(bashing=1), "homid", "bashing and lethal heal a level a turn out of breed form"),
        (felled("lethal"), "metis", "bashing and lethal heal a level a turn"),
        (felled("lethal"), "lupus", "a level every eight hours, until able to shift"),
        (
            Track(lethal=1, aggravated=1),
            "metis",
            "bashing and lethal heal a level a turn; aggravated heals only with time",
        ),
        (Track(lethal=1), None, "heals only with time and care"),
    ],
)
def test_how_wounds_heal_after_the_fight(track, breed, words):
    assert recovery(track, breed, mortal=breed is None) == words

"""What one fight leaves for the next."""

from datetime import timedelta

import pytest

from pbp.chronicle import carried_on, parse_time_passed
from pbp.model.errors import PbpError
from pbp.rules.loading import load_rule_set
from tests.stage import claw, sheets, staged

RULES = load_rule_set("diceless")
HURT = "Ruling: Wenna has 2 lethal, 3 aggravated and 1 Willpower"


def after(passed, *posts, earlier=(HURT,), given=None):
    given = sheets() if given is None else given
    cast = carried_on(given, staged(*earlier, cast=given).audit, parse_time_passed(passed), RULES)
    return staged("", *posts, cast=cast)


@pytest.mark.parametrize(
    ("passed", "wounds"),
    [("none", (0, 2, 3)), ("1 turn", (0, 1, 3)), ("8 hours", (0, 0, 3)), ("2 days", (0, 0, 1)), ("a week", (0, 0, 0))],
)
def test_a_garou_heals_what_would_have_healed(passed, wounds):
    fight = after(passed)
    assert (fight.wounds("Wenna"), fight["Wenna"].willpower) == (wounds, 1)


def test_one_felled_by_lethal_lies_for_eight_hours_unless_a_metis():
    felled = ("Ruling: Wenna and Osk take 8 lethal",)
    assert [after("an hour", earlier=felled).wounds(name) for name in ("Wenna", "Osk")] == [(0, 7, 0), (0, 0, 0)]
    assert after("9 hours", earlier=felled).wounds("Wenna") == (0, 0, 0)


def test_a_mortal_heals_slowly_and_that_proves_nothing():
    kin = sheets(wenna="Type: Kinfolk")
    fight = after("4 days", earlier=("Ruling: Wenna has 2 lethal",), given=kin)
    assert (fight.wounds("Wenna"), fight["Wenna"].unsure) == ((0, 0, 0), True)
    assert after("2 days", earlier=("Ruling: Wenna has 2 lethal",), given=kin).wounds("Wenna") == (0, 2, 0)


def test_old_wounds_cost_dice():
    assert after("8 hours", claw("Osk")).slips == [(2, "wound-penalty")]


def test_points_prove_an_overspend_only_if_there_was_no_time_to_regain_them():
    spends = "Wenna spends 2 Willpower on a Gift"
    assert (after("none", spends).slips, after("a day", spends).slips) == ([(2, "overspend")], [])


@pytest.mark.parametrize(
    ("tally", "aggravated", "told"),
    [("3 aggravated", 3, False), ("4 aggravated", 4, False), ("1 aggravated", 1, True), ("Willpower 5 of 5", 3, True)],
)
def test_an_opening_tally_wins_with_a_notice_if_it_is_kinder(tally, aggravated, told):
    fight = after("8 hours", f"Wenna has: {tally}")
    assert (fight["Wenna"].aggravated, fight.found) == (aggravated, [(2, "notice", "status")] * told)


def test_a_player_with_no_sheet_goes_on_and_an_enemy_does_not():
    earlier = "Grub attacks Wenna: 4 dice, 2 successes", claw("Grub"), "Ruling: Wenna and Grub take 2 aggravated"
    fight = after(
        "an hour",
        "Wenna attacks Grub with claw: Dex 4 + Brawl 3 - 1 wounds = 6 dice, 3 successes",
        earlier=earlier,
        given=(),
    )
    assert (fight.wounds("Wenna"), fight.wounds("Grub"), fight.mistakes) == ((0, 0, 2), (0, 0, 0), [])


def test_a_sheet_posted_in_the_new_fight_replaces_one_from_the_old_and_keeps_the_wounds():
    sheet = "Wenna's sheet:\nName: Wenna\nBreed: Homid\nStrength 3, Dexterity {}, Stamina 3\nBrawl 3, Dodge 2\nRage 5"
    earlier = "", sheet.format(3), "Ruling: Wenna takes 1 aggravated"
    fight = after("an hour", sheet.format(4), claw("Osk", dexterity=5), earlier=earlier, given=())
    assert (fight.wounds("Wenna"), fight.mistakes) == ((0, 0, 1), [])


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        ("none", 0),
        ("90 min", 1.5),
        ("Half an hour", 0.5),
        ("2 days and an hour later", 49),
        ("3d", 72),
        ("ten hours", 10),
    ],
)
def test_lengths_of_time(words, hours):
    assert parse_time_passed(words) == timedelta(hours=hours)


@pytest.mark.parametrize("words", ["", "soon", "3", "-2 days", "2 days or so", "99999999 years"])
def test_what_is_no_length_of_time(words):
    with pytest.raises(PbpError, match="no length of time"):
        parse_time_passed(words)

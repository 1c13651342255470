"""What `--explain` and the moderator's page say of each line."""

import pytest

from parsers.reading.thread import read_thread
from pbp.model.sheet import Sheet
from pbp.model.thread import Post
from pbp.rules.checksum import sums_that_come_out
from pbp.rules.loading import load_rule_set

CAST = (Sheet("Ana", player="heron"), Sheet("Bo", player="otter"))


def lines_of(text, author="heron"):
    vocabulary = load_rule_set("diceless").vocabulary
    readings, _ = read_thread([Post(author, text, 1)], CAST, vocabulary, ["lamp"], sums_that_come_out)
    return [(line.zone, line.reading) for line in readings[0].lines]


@pytest.mark.parametrize(
    ("written", "explained"),
    [
        (
            "Claw at Bo: Dex 5 + Brawl 3 = 8/2 = 4",
            "Ana attacks Bo with claw: Dexterity 5 + Brawl 3 = 8 dice, 4 successes, halved",
        ),
        ("Axe at Bo: 2 dice, 1 success", "Ana attacks Bo with axe: 2 dice, 1 success"),
        ("Ana shoots Bo: 6 dice, 3 successes", "Ana attacks Bo with a shot: 6 dice, 3 successes"),
        ("Rage action, bite at Bo: 6 dice, 3 hits", "Ana attacks Bo with bite: 6 dice, 3 successes, Rage action"),
        ("((Activates Luna's Armor))", "Ana uses Luna's Armor"),
        ("Spending 2 Rage for extra actions.", "Ana spends 2 Rage for actions"),
        ("Status: Rage 3/5, Gnosis 2, 1 agg", "Ana has: Rage 3 of 5, Gnosis 2, 1 aggravated"),
        ("((Ana does not dodge))", "Ana does not defend"),
        ("Claw at the ghoul: 6 dice, 3 successes", "Enter Ghoul; Ana attacks Ghoul with claw: 6 dice, 3 successes"),
    ],
)
def test_a_line_of_mechanics_is_shown_in_the_notation(written, explained):
    assert lines_of(written) == [("mechanics", explained)]


@pytest.mark.parametrize(
    ("written", "explained"), [("Ruling: Bo heals 2 lethal", "Bo heals 2 lethal"), ("Ruling: play nicely", "")]
)
def test_a_ruling_shows_what_it_sets(written, explained):
    assert lines_of(written, author="lamp") == [("ruling", explained)]


def test_a_roll_is_shown_on_its_first_line_and_story_is_left_alone():
    lines = lines_of("The rain keeps on.\nClaw at Bo: Dex 3 + Brawl 3 = 6 dice\n7, 2, 9, 4, 4, 8 = 3 successes")
    assert lines == [
        ("story", ""),
        ("mechanics", "Ana attacks Bo with claw: Dexterity 3 + Brawl 3 = 6 dice, faces 7 2 9 4 4 8, 3 successes"),
        ("mechanics", ""),
    ]

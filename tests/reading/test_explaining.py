"""What `--explain` and the moderator's page say of each line."""

from typing import get_args

import pytest

from parsers.reading.explaining import explain_lines
from parsers.reading.text.zones import split_lines
from parsers.reading.thread import read_thread
from pbp.model.action import Action, Figure, RollKind, StatementKind
from pbp.model.sheet import Sheet
from pbp.model.thread import Post
from pbp.rules.loading import load_rule_set

CAST = (Sheet("Ana", player="heron"), Sheet("Bo", player="otter"))


def lines_of(text, author="heron"):
    readings, _ = read_thread([Post(author, text, 1)], CAST, load_rule_set("diceless").vocabulary, ["lamp"])
    return [(line.zone, line.reading) for line in readings[0].lines]


@pytest.mark.parametrize(
    ("written", "explained"),
    [
        ("Claw at Bo: Dex 5 + Brawl 3 = 8/2 = 4", "Ana claws Bo: Dexterity 5 + Brawl 3, a pool of 8, 4 successes"),
        ("Axe at Bo: 2 dice, 1 success", "Ana attacks Bo with an axe: a pool of 2, 1 success"),
        ("Ana shoots Bo: 6 dice, 3 successes", "Ana shoots Bo: a pool of 6, 3 successes"),
        ("Rage action, bite at Bo: 6/2 = 3", "Ana bites Bo (a Rage action): a pool of 6, 3 successes"),
        ("Dodge: Dex 3 + Dodge 2 - 1 wounds = 4", "Ana dodges: Dexterity 3 + Dodge 2 - wounds 1, 4 dice or successes"),
        ("Dodge, diff 6: [2, 3, 5] 0 successes", "Ana dodges: difficulty 6, dice showing 2 3 5, no successes"),
        ("Dodge, diff 6: [1, 3, 5] botch", "Ana dodges: difficulty 6, dice showing 1 3 5, a botch"),
        ("Dodge: 6/2 = 3 + 1 WP = 4", "Ana dodges: a pool of 6, 4 successes with Willpower"),
        (
            "Damage: Str 6 + claws 1 + 3 carry = 10/2 = 5 agg",
            "Ana rolls damage: Strength 6 + claw 1 + carry-over 3, a pool of 10, 5 successes, aggravated",
        ),
        ("Soak: Sta 4 + armor 2 = 6/2 = 3", "Ana soaks: Stamina 4 + armour 2, a pool of 6, 3 successes"),
        (
            "Initiative: Wits 3 + Dex 4 + rolled 6 = 13",
            "Ana rolls initiative: Wits 3 + Dexterity 4, 6 on the die, a total of 13",
        ),
        (
            "Shift to Crinos: Sta 3 + Primal-Urge 3 = 6/2 = 3",
            "Ana shifts to Crinos: Stamina 3 + Primal-Urge 3, a pool of 6, 3 successes",
        ),
        ("((Activates Luna's Armor))", "Ana uses Luna's Armor"),
        ("((Activates Spirit of the Fray))", "Ana uses Spirit of the Fray"),
        ("Round 1", "Round 1 begins"),
        ("Ana spends 1 Rage to shift.", "Ana spends 1 Rage to shift"),
        ("Ana spends 2 Rage for extra actions.", "Ana spends 2 Rage on extra actions"),
        ("Ana takes 2 lethal.", "Ana takes 2 lethal damage"),
        ("((Ana takes no damage))", "Ana takes no damage"),
        ("Status: Rage 3/5, Gnosis 2, 1 agg", "Ana now has 3 of 5 Rage, 2 Gnosis and 1 aggravated damage"),
        ("((Ana does not dodge))", "Ana does not defend"),
        ("((Split 2 ways: claw and dodge))", "Ana splits an action 2 ways to attack and defend"),
        ("The order is Bo, Ana", "The order of play is Bo, then Ana"),
        ("Round 2. Ana and Bo are in Crinos.", "Round 2 begins. Ana is in Crinos. Bo is in Crinos"),
    ],
)
def test_a_line_of_mechanics_is_told_in_plain_english(written, explained):
    assert lines_of(written) == [("mechanics", explained)]


@pytest.mark.parametrize(
    ("written", "explained"),
    [
        ("Ruling: post 4 stands", "A ruling that post 4 stands"),
        ("Ruling: void https://sept.example/post/9", "A ruling that the linked post is void"),
        ("Ruling: post 4 line 2 reads: Dodge 6/2 = 3", "A ruling that retypes line 2 of post 4"),
        ("Ruling: Bo heals 2 lethal", "Bo heals 2 lethal damage"),
        ("Ruling: play nicely", ""),
    ],
)
def test_a_ruling_says_what_it_does(written, explained):
    assert lines_of(written, author="lamp") == [("ruling", explained)]


def test_a_roll_is_told_on_its_first_line_and_story_is_left_alone():
    assert lines_of("The rain keeps on.\nDodge: Dex 3 + Dodge 3 = 6\n6/2 = 3 successes") == [
        ("story", ""),
        ("mechanics", "Ana dodges: Dexterity 3 + Dodge 3, a pool of 6, 3 successes"),
        ("mechanics", "Goes on from the line above"),
    ]


def told(action):
    return explain_lines(split_lines("Some words", ()), [action])[0].reading


def test_a_name_that_is_missing_or_fits_two_is_someone():
    assert told(Action("attack", 0, 4, target="?", what="~")) == "Someone attacks someone"


UNTOLD = {"form-hint", "gift-hint", "remark", "unread", "ruling"}


@pytest.mark.parametrize("kind", sorted({*get_args(RollKind), *get_args(StatementKind)} - UNTOLD))
def test_every_kind_of_action_has_words(kind):
    assert told(Action(kind, 0, 4, "Ana", difficulty=Figure(7, 0, 1))) not in ("", "Goes on from the line above")

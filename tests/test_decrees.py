"""The Storyteller's control: a ruling is applied in full, or refused with the reason."""

import pytest

from pbp.auditor import audit_thread
from pbp.model.answer import Answer
from pbp.model.board import Board
from pbp.report.render import render
from tests.stage import claw, sheets, staged

KNIVES = "Guard attacks Wenna with knife: 5 dice, 3 successes\nHendricks attacks Osk with knife: 5 dice, 3 successes"


def ruled(words, *after):
    return staged(KNIVES, claw("Guard"), f"Ruling: {words}", *after)


def names(fight):
    return [standing.name for standing in fight.audit.standings]


@pytest.mark.parametrize(
    ("words", "name", "state"),
    [
        ("Wenna has 2 Rage", "Wenna", {"rage": 2}),
        ("Wenna has Gnosis 1 and 3 Willpower left", "Wenna", {"gnosis": 1, "willpower": 3}),
        ("Wenna has permanent Rage 7", "Wenna", {"rage": 5, "full_rage": 7}),
        ("Wenna has 2 lethal, 1 agg and 3 Rage", "Wenna", {"lethal": 2, "aggravated": 1, "rage": 3}),
        ("Wenna and Osk are in Hispo", "Wenna", {"form": "hispo"}),
        ("Wenna and Osk take 2 lethal from the fall, sorry", "Wenna", {"lethal": 2}),
        ("Osk is knocked down", "Osk", {"states": ("knocked down",)}),
        ("Guard is out of the fight", "Guard", {"states": ("out of the fight",)}),
        ("after post 1, Osk has 1 Gnosis", "Osk", {"gnosis": 1}),
    ],
)
def test_a_ruling_sets_the_state(words, name, state):
    fight = ruled(words)
    assert ({key: getattr(fight[name], key) for key in state}, "is applied" in fight.said) == (state, True)


@pytest.mark.parametrize(("dexterity", "slips"), [(6, []), (7, []), (4, [(5, "trait-value")])])
def test_a_trait_that_is_set_may_be_the_sheets_or_the_present_forms(dexterity, slips):
    assert ruled("Wenna has Dexterity 6", "Round 2", claw("Guard", dexterity)).slips == slips


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Wenna takes 2 lethal and loses her weapon", '"loses her weapon"'),
        ("Wenna takes 2 lethal and Zed takes 1 lethal", 'called "Zed"'),
        ("Wenna is not in Crinos", "did not understand"),
        ("Wenna takes 1 lethal and has 14 Rage", "over 10 Rage"),
        ("Wenna has 9 lethal", "more wounds than"),
        ("Wenna takes 1 lethal, and Guard regains 2 Rage", "how much Rage Guard has"),
        ("merge Guard into Zed", 'called "Zed"'),
        ("rename Guard to Osk", "Osk has a sheet"),
        ("after post 2, remove Zed", 'called "Zed"'),
    ],
)
def test_one_that_cannot_be_applied_in_full_changes_nothing(words, why):
    fight = ruled(words)
    assert (why in fight.said, "not applied" in fight.said) == (True, True)
    assert (fight.wounds("Wenna"), fight["Wenna"].form, len(names(fight))) == ((0, 0, 0), "crinos", 4)


@pytest.mark.parametrize(
    ("words", "enemies"),
    [
        ("merge Guard into Hendricks", {"Hendricks"}),
        ("rename the guard to Sergeant Pike", {"Sergeant Pike", "Hendricks"}),
        ("remove Guard", {"Hendricks"}),
        ("add Cat", {"Guard", "Hendricks", "Cat"}),
        ("add Sump: Str 4, Dex 3", {"Guard", "Hendricks", "Sump"}),
        ("add Dogs 1-2: stock guard dog", {"Guard", "Hendricks", "Dog 1", "Dog 2"}),
    ],
)
def test_the_cast_changes_alike_by_a_posted_ruling_or_a_stored_one(words, enemies):
    stored = [Answer.decree(words, "2")]
    both = staged(KNIVES, claw("Guard"), str(stored[0]), rulings=stored)
    for fight in (ruled(words), staged(KNIVES, claw("Guard"), rulings=stored), both):
        assert (set(names(fight)) - {"Wenna", "Osk"}, "not applied" in fight.said) == (enemies, False)


def test_a_merged_character_bears_the_wounds_of_both_names():
    fight = staged(
        KNIVES, "Ruling: Guard takes 1 lethal", "Ruling: Hendricks takes 2 lethal", "Ruling: merge Guard into Hendricks"
    )
    assert fight.wounds("Hendricks") == (0, 3, 0)


def test_a_player_cannot_change_the_cast():
    assert "Guard" in names(staged(KNIVES, "Wenna shrugs.\nRuling: remove Guard"))


def test_a_hidden_character_stays_hidden_under_a_new_name():
    thread = ruled("rename Osk to Grey Uncle").audit.thread
    assert audit_thread(thread, sheets(), Board(moderators=("keeper",), hidden=("Osk",))).hidden == ("Grey Uncle",)


@pytest.mark.parametrize("words", ["the fight is over", "end the fight"])
def test_once_the_fight_is_over_nothing_is_awaited(words):
    assert ruled("Osk has 1 Rage").audit.waiting
    audit = ruled(words).audit
    assert (audit.waiting, audit.to_act, "The fight is over." in render(audit, "bbcode")) == ((), (), True)


@pytest.mark.parametrize(
    "words", ["Osk has 2 Rage", "Osk has Dexterity 5", "add Cat", "merge A into B", "the fight is over"]
)
def test_a_decree_reads_back(words):
    decree = Answer.decree(words, "7")
    assert (str(decree), Answer.parse(str(decree))) == (f"Ruling: after post 7, {words}", decree)

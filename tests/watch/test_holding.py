"""A reply with unsure standings waits for the moderator."""

from dataclasses import replace

import pytest

from pbp.watch.fight import Fight
from tests.watch.scene import BAD_PUNCH, DODGE, PUNCH


@pytest.fixture
def unsure(monkeypatch):
    """The names of those whose wounds each audit finds unsure."""
    names, audit = {"Oskar Vane"}, Fight.audit

    def doubting(*given):
        found = audit(*given)
        return replace(found, standings=tuple(replace(each, unsure=each.name in names) for each in found.standings))

    monkeypatch.setattr(Fight, "audit", doubting)
    return names


def test_it_is_held_once_and_later_replies_are_posted_when_the_doubt_is_gone(machine, reddit, quarry, unsure):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    assert machine.watch() and machine.watch()
    (held,) = machine.outbox
    assert reddit.replies() == [] and len(machine.logged("TO POST")) == 1
    assert "the wounds of Oskar Vane are unsure" in held.reason
    assert "1 mistake" in held.text and "Storyteller to confirm" in held.text and "halving" not in held.text
    unsure.clear()
    dodge = machine.say(punch, "millrace", DODGE)
    machine.watch()
    assert [reply["parent_id"] for reply in reddit.replies()] == [f"t1_{dodge}"]
    assert machine.outbox == [held]


def test_a_lost_record_does_not_release_it(machine, reddit, quarry, unsure):
    machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    machine.lose_archive()
    unsure.clear()
    machine.watch()
    assert (reddit.replies(), len(machine.outbox)) == ([], 1)


def test_a_hidden_character_s_wounds_hold_nothing_up(machine, reddit, quarry, unsure):
    machine.config.write_text(f'hidden = ["Oskar"]\n{machine.config.read_text()}')
    machine.say("quarry", "thornback", PUNCH)
    machine.watch()
    assert (len(reddit.replies()), machine.outbox) == (1, [])


def test_a_posted_reply_is_still_corrected(machine, reddit, quarry, unsure):
    unsure.clear()
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    unsure.add("Oskar Vane")
    reddit.edit(punch, PUNCH)
    machine.watch()
    (reply,) = reddit.replies()
    assert "no mistakes" in reply["body"] and "Storyteller to confirm" in reply["body"]


def test_a_dry_run_says_that_it_would_be_held(machine, quarry, unsure):
    machine.say("quarry", "thornback", PUNCH)
    machine.watch(dry_run=True)
    assert machine.logged("hold it in the outbox") and machine.outbox == []

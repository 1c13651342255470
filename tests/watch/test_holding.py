"""A reply with unsure standings waits for the moderator."""

from dataclasses import replace

import pytest

from pbp.archive.store import Archive
from pbp.model.answer import Answer
from pbp.watch.fight import WatchedFight
from tests.watch.scene import BAD_PUNCH, DODGE, PUNCH, SUMMONS
from tests.watch.stand_in import refusal


@pytest.fixture
def unsure(monkeypatch):
    """The names of those whose wounds each audit finds unsure."""
    names, audit = {"Oskar Vane"}, WatchedFight.audit

    def doubting(*given):
        found = audit(*given)
        return replace(found, standings=tuple(replace(each, unsure=each.name in names) for each in found.standings))

    monkeypatch.setattr(WatchedFight, "audit", doubting)
    return names


def test_it_is_held_once_and_joins_the_next_reply_when_the_doubt_is_gone(machine, reddit, quarry, unsure):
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
    assert machine.outbox == [] and "1 mistake" in reddit.replies()[0]["body"]


@pytest.mark.parametrize("asked", [False, True])
def test_it_is_posted_once_the_doubt_is_gone_even_after_a_rate_limit(machine, reddit, quarry, unsure, asked):
    machine.configure(*[quarry] * (not asked), reddit='subreddits = ["caern"]')
    last = machine.say("quarry", "thornback", BAD_PUNCH)
    last = machine.say(last, "millrace", SUMMONS) if asked else last
    machine.watch()
    unsure.clear()
    reddit.faults["comment"].append(lambda normal: refusal("RATELIMIT", ratelimit=400))
    for _ in range(3):
        machine.watch()
        machine.clock.time += 500
    (reply,) = reddit.replies()
    assert (reply["parent_id"], machine.outbox) == (f"t1_{last}", [])
    assert "1 mistake" in reply["body"] and "to confirm" not in reply["body"]


def test_one_that_the_moderator_posted_and_left_in_the_outbox_is_not_posted_again(machine, reddit, quarry, unsure):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    machine.say(punch, "lanternjaw", machine.outbox[0].text)
    unsure.clear()
    machine.watch()
    assert (reddit.replies(), machine.outbox) == ([], [])


@pytest.mark.parametrize("where", ["in the thread", "on the page"])
def test_answering_a_real_question_releases_it(machine, reddit, quarry, where):
    last = machine.say(machine.say("quarry", "thornback", BAD_PUNCH), "lanternjaw", "Ruling: mind the loose scree")
    machine.watch()
    assert (reddit.replies(), len(machine.outbox)) == ([], 1)
    answers = [f"Ruling: after post 3, {name} has no wounds" for name in ("Tamsin Reed", "Oskar Vane")]
    if where == "in the thread":
        machine.say(last, "lanternjaw", "\n\n".join(answers))
    else:
        with Archive(machine.settings.archive) as archive:
            archive.set_rulings("reddit:quarry", [Answer.parse(line) for line in answers])
    machine.watch()
    (reply,) = reddit.replies()
    assert machine.outbox == [] and "1 mistake" in reply["body"] and "to confirm" not in reply["body"]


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

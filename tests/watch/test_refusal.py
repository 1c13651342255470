"""When Reddit shuts the bot out, and when the settings change under a running watcher."""

import pytest

from pbp.settings.loader import load_settings
from tests.watch.scene import BAD_PUNCH, PUNCH

REFUSALS = {"token": (401, {}), "me": (403, {}), "thread": (403, {})}


@pytest.mark.parametrize("request_name", REFUSALS)
def test_a_refusal_is_told_once_however_often_it_is_run_and_points_to_the_bookmarklet(
    machine, reddit, quarry, request_name
):
    machine.say("quarry", "thornback", BAD_PUNCH)
    reddit.faults[request_name] += [lambda normal: REFUSALS[request_name]] * 30
    assert [machine.watch() for _ in range(3)] == [False] * 3
    (line,) = machine.log
    assert "FAILED" in line and "bookmarklet" in line and "comment box" in line
    reddit.faults.clear()
    assert machine.watch()
    assert len(reddit.replies()) == len(machine.logged("no longer refused")) == 1


def test_a_running_watcher_that_is_shut_out_knocks_once_an_hour(machine, reddit, quarry):
    reddit.faults["me"] += [lambda normal: (403, {})] * 9
    with machine.watcher() as watcher:
        for _ in range(5):
            assert not watcher.run_pass()
            machine.clock.time += 1000
    assert reddit.count("me") == 2


def test_a_failure_that_may_pass_is_not_taken_for_a_refusal(machine, reddit, quarry):
    reddit.faults["token"] += [lambda normal: (503, {})] * 9
    assert not machine.watch()
    assert machine.logged("Reddit is failing") and not machine.logged("bookmarklet")


def test_a_character_hidden_while_it_runs_is_hidden_and_broken_settings_stop_the_replies(machine, reddit, quarry):
    sound = machine.config.read_text()
    with machine.watcher(reread=lambda: load_settings(machine.config)) as watcher:
        machine.say("quarry", "thornback", PUNCH)
        machine.config.write_text(f'hidden = ["Oskar"\n{sound}')
        assert not watcher.run_pass() and not watcher.run_pass()
        assert (reddit.replies(), len(machine.logged("FAILED"))) == ([], 1)
        machine.config.write_text(f'hidden = ["Oskar"]\n{sound}')
        assert watcher.run_pass()
    assert "Ask the Storyteller" in reddit.replies()[0]["body"]

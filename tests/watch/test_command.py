import signal
import sys

import pytest

from tests.watch.scene import PUNCH


def run(machine, *arguments):
    with machine.start(*arguments) as process:
        return process.communicate(timeout=120)[0], process.returncode


def test_once_logs_a_line_an_event_and_exits_1_if_a_thread_failed(machine, reddit, quarry):
    machine.configure("https://redd.it/absent", quarry)
    machine.say("quarry", "thornback", PUNCH)
    output, status = run(machine, "--once")
    assert status == 1 and len(reddit.replies()) == 1
    events = [line.split(": ")[1].split()[0] for line in output.splitlines()]
    assert events == ["FAILED", "watching", "archived", "posted"]


def test_nothing_to_watch_is_one_line(machine):
    output, status = run(machine, "--once")
    assert status == 2 and output.count("\n") == 1 and "[[watch]]" in output


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly(machine, quarry, stop):
    with machine.start() as process:
        assert any("archived" in line for line in process.stdout)
        process.send_signal(stop)
        rest = process.stdout.read()
    assert process.returncode == 0 and rest.endswith(" pbp: stopped\n")

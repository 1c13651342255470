import os

import pytest
from prawcore.sessions import RetryStrategy

from tests.watch.scene import OPENING, Clock, Machine
from tests.watch.stand_in import CLIENT_SECRET, PASSWORD, Reddit


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def reddit(clock):
    stand_in = Reddit(clock)
    yield stand_in
    stand_in.close()


@pytest.fixture
def machine(tmp_path, reddit, clock, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PBP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PBP_REDDIT_CLIENT_SECRET", CLIENT_SECRET)
    monkeypatch.setenv("PBP_REDDIT_PASSWORD", PASSWORD)
    monkeypatch.setenv("PBP_DEBUG", "1")  # so that a fault fails the test, and is not just logged
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(RetryStrategy, "sleep", lambda self: None)
    return Machine(tmp_path, reddit, clock)


@pytest.fixture
def quarry(machine, reddit):
    """The link to a watched post, whose id is "quarry"."""
    url = reddit.submit("quarry", "The Quarry", OPENING)
    machine.configure(url)
    return url

import socket

import pytest
from playwright.sync_api import expect

from pbp.sources import as_url, is_url


@pytest.fixture(autouse=True)
def no_pauses(home):
    (home / "config.toml").write_text("[proboards]\ndelay_seconds = 0\n")


@pytest.fixture
def silent_forum():
    """It takes each connection, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize("path", ["thread/42/the-late-ferry", "threads/recent/42"])
@pytest.mark.parametrize("form", ["/link", "/audit"])
def test_a_link_needs_no_scheme(visitor, forum, form, path):
    address = visitor.send(form, text=f"{forum.host}/{path}")
    assert "The Late Ferry" in visitor.words(address)


def test_only_a_threads_address_is_a_link_without_its_scheme(home):
    assert as_url("sept.example/post/7/thread") == "https://sept.example/post/7/thread"
    assert as_url(" old.reddit.com/r/sept/comments/abc/ ") == "https://old.reddit.com/r/sept/comments/abc/"
    assert as_url("saved.pages/one.html") is None
    assert is_url("sept.example/thread/7")
    (home / "sept.example" / "thread" / "7").mkdir(parents=True)
    assert not is_url("sept.example/thread/7")


def test_forums_that_hang_leave_the_page_usable_and_each_can_be_cancelled(page, pbp, silent_forum):
    tabs = [page.context.new_page() for _ in range(5)]
    for number, tab in enumerate(tabs):
        tab.goto(pbp.address)
        tab.get_by_label("Or give a link").fill(f"{silent_forum}/thread/{number}")
        tab.get_by_role("button", name="Fetch and audit").click()
    for tab in tabs:
        expect(tab.get_by_text("Asking the forum:")).to_be_visible()
    tabs[0].get_by_role("button", name="Cancel").click()
    expect(tabs[0].get_by_text("Cancelled. Nothing was added")).to_be_visible()
    expect(tabs[0].get_by_label("The link")).to_have_value(f"http://{silent_forum}/thread/0")
    page.goto(pbp.address)
    expect(page.get_by_text("Still fetching")).to_have_count(4)


def test_a_slow_thread_opens_by_itself_and_a_cancelled_one_is_not_kept(visitor, forum, home, monkeypatch):
    monkeypatch.setattr("pbp.web.routes.links.PATIENCE", 0)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        waiting = visitor.send("/link", text=f"127.0.0.1:{listener.getsockname()[1]}/thread/1")
        assert visitor.send("/link", text=f"127.0.0.1:{listener.getsockname()[1]}/thread/1") == waiting
        visitor.send(waiting.replace("/link", "/link/cancel"))
    assert "Cancelled" in visitor.words(waiting)
    assert not visitor.desk.settings().archive.exists()
    waiting = visitor.send("/link", text=forum.thread)
    assert visitor.desk.fetches.find(waiting.partition("=")[2]).over.wait(60)
    visitor.send(waiting.replace("/link", "/link/cancel"))  # too late, so it must not say that it was
    assert "The Late Ferry" in visitor.words(visitor.client.get(waiting).location)

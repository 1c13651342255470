from email.utils import formatdate
from time import time
from types import SimpleNamespace

import pytest
import requests
import responses

from parsers.forums.proboards import polite_client
from parsers.forums.proboards.fetch import fetch_thread
from parsers.forums.refusals import TurnedAwayError
from pbp.model.errors import PbpError
from tests.parsers.forums.samples import HOST, page_of, read

ROBOTS = f"https://{HOST}/robots.txt"
THREAD = f"https://{HOST}/thread/9/salt"
CHALLENGE = "<html><script>window.POW_CHALLENGE_DATA = {}</script></html>"


class Forum(responses.RequestsMock):
    def serve(self, url, body="", **options):
        self.get(url, body=body, match=[responses.matchers.query_string_matcher(url.partition("?")[2])], **options)

    @property
    def asked(self):
        return [call.request.url for call in self.calls]


@pytest.fixture
def forum(monkeypatch):
    """A forum on a clock that moves only while pbp sleeps."""
    with Forum(assert_all_requests_are_fired=False) as forum:
        forum.sleeps = []
        clock = SimpleNamespace(sleep=forum.sleeps.append, monotonic=lambda: sum(forum.sleeps))
        monkeypatch.setattr(polite_client, "time", clock)
        monkeypatch.setattr(polite_client, "_last_asked", {})
        forum.get(ROBOTS, body="User-agent: *\nAllow: /\nDisallow: /post/")
        yield forum


def fetch(url=THREAD, **options):
    return fetch_thread(url, delay_seconds=5, **options)


def test_every_page_is_fetched_politely_from_a_link_to_any(forum):
    urls, pages = [THREAD, f"{THREAD}?page=2", f"{THREAD}?page=3"], [page_of(n, 5) for n in (1, 2, 3)]
    for url, body in zip(urls, pages, strict=True):
        forum.serve(url, body)
    progress = []
    assert fetch(f"{THREAD}?page=2#post-3", progress=lambda *step: progress.append(step)) == read(*pages)
    assert (forum.asked, forum.sleeps, progress) == ([ROBOTS, *urls], [5, 5, 5], [(1, 3), (2, 3), (3, 3)])
    assert all(call.request.headers["User-Agent"].startswith("pbp/") for call in forum.calls)
    assert all(call.request.req_kwargs["timeout"] for call in forum.calls)


def test_the_pause_holds_between_threads_and_grows_to_a_crawl_delay(forum):
    forum.replace("GET", ROBOTS, body="User-agent: *\nCrawl-delay: 9")
    forum.serve(THREAD, page_of(1, 1))
    fetch()
    fetch()
    assert forum.sleeps == [9, 5, 9]


def test_a_forum_with_no_robots_file_has_no_rules(forum):
    forum.replace("GET", ROBOTS, status=404)
    forum.serve(THREAD, page_of(1, 1))
    assert fetch().complete


@pytest.mark.parametrize(
    ("robots", "cause"),
    [
        ({"body": "User-agent: *\nAllow: /\nDisallow: /thread/"}, "robots.txt"),
        ({"body": "User-agent: *\nDisallow: /*/salt$"}, "robots.txt"),
        ({"body": "User-agent: pbp\nDisallow: /"}, "robots.txt"),
        ({"status": 403}, "refused"),
        ({"status": 503}, "busy or down"),
        ({"body": CHALLENGE}, "challenge"),
    ],
)
def test_no_page_is_asked_for_without_leave(forum, robots, cause):
    forum.replace("GET", ROBOTS, **robots)
    with pytest.raises(PbpError, match=cause):
        fetch()
    assert set(forum.asked) == {ROBOTS}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": 202, "body": CHALLENGE}, "challenge.*save"),
        ({"status": 200, "body": CHALLENGE}, "challenge.*save"),
        ({"status": 503, "headers": {"cf-mitigated": "challenge"}}, "challenge.*save"),
        ({"status": 409}, "refused.*409.*save"),
        ({"status": 403, "body": "You must login or register to view this page."}, "login.*save"),
        ({"status": 200, "body": "You must login or register to view this page."}, "login.*save"),
        ({"status": 302, "headers": {"Location": "https://login.boards.example/login/1"}}, "login.*save"),
        ({"status": 307, "headers": {"Location": "https://tollbit.boards.example/"}}, "paywall"),
        ({"status": 302, "headers": {"Location": "/post/4"}}, "robots.txt"),
        ({"status": 302, "headers": {"Location": "ftp://boards.example/"}}, "not a web page"),
        ({"status": 429, "headers": {"Retry-After": "3600"}}, "come back in 60 minutes"),
        ({"status": 404}, "no such thread"),
        ({"body": requests.exceptions.SSLError()}, "certificate"),
    ],
)
def test_a_refusal_is_final(forum, answer, cause):
    forum.serve(THREAD, **answer)
    with pytest.raises(PbpError, match=cause):
        fetch()
    assert forum.asked == [ROBOTS, THREAD]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_waited_out(forum, as_date):
    forum.serve(THREAD, status=429, headers={"Retry-After": formatdate(time() + 200) if as_date else "200"})
    forum.serve(THREAD, page_of(1, 1))
    assert fetch().complete
    assert forum.sleeps == [5, pytest.approx(200, abs=30)]


@pytest.mark.parametrize(("answer", "cause"), [({"status": 500}, "busy"), ({"body": requests.Timeout()}, "in time")])
def test_retries_are_bounded(forum, answer, cause):
    forum.serve(THREAD, **answer)
    with pytest.raises(PbpError, match=cause):
        fetch()
    assert forum.asked.count(THREAD) == 3


def test_a_move_to_another_host_obeys_that_hosts_rules(forum):
    new = "https://caern.example"
    forum.serve(THREAD, status=301, headers={"Location": f"{new}/thread/9"})
    forum.serve(f"{new}/robots.txt")
    forum.serve(f"{new}/thread/9", page_of(1, 3))
    forum.serve(f"{new}/thread/9?page=2", page_of(2, 3))
    assert fetch().complete
    assert forum.asked[2:] == [f"{new}/robots.txt", f"{new}/thread/9", f"{new}/thread/9?page=2"]


def test_redirects_are_bounded(forum):
    forum.serve(THREAD, status=302, headers={"Location": THREAD})
    with pytest.raises(PbpError, match="without end"):
        fetch()


def test_a_forum_that_ignores_the_page_number_gives_an_incomplete_thread(forum):
    forum.serve(THREAD, page_of(1, 6))
    forum.serve(f"{THREAD}?page=2", page_of(1, 6))
    assert fetch().missing == ("pages 2-3 of 3",)


@pytest.mark.parametrize("url", [f"https://{HOST}/board/3", f"https://{HOST}/post/4", "https://[", "thread/9"])
def test_an_address_that_is_no_thread_is_never_asked_for(forum, url):
    with pytest.raises(PbpError, match="/thread/"):
        fetch(url)
    assert forum.asked == []


def test_a_page_that_does_not_name_its_forum_takes_the_host_that_it_came_from(forum):
    forum.serve(THREAD, page_of(1, 1, forum_url=None))
    thread = fetch()
    assert (thread.key, thread.url) == (f"proboards:{HOST}:9", f"https://{HOST}/thread/9")
    assert thread.posts[0].url == f"https://{HOST}/post/1"


@pytest.mark.parametrize(
    ("answer", "for_good"),
    [
        ({"status": 403}, True),
        ({"status": 401}, True),
        ({"body": CHALLENGE}, True),
        ({"status": 404}, False),
        ({"status": 503}, False),
    ],
)
def test_a_refusal_is_told_from_a_failure_by_its_type(forum, answer, for_good):
    forum.serve(THREAD, **answer)
    with pytest.raises(PbpError) as raised:
        fetch()
    assert isinstance(raised.value, TurnedAwayError) == for_good


@pytest.mark.parametrize("name", ["pbp", "pbp/0.1.0", "PBP/9.9 (combat auditor)"])
def test_a_rule_for_pbp_is_obeyed_with_or_without_a_version(forum, name):
    forum.replace("GET", ROBOTS, body=f"User-agent: *\nAllow: /\n\nUser-agent: {name}\nDisallow: /")
    with pytest.raises(TurnedAwayError, match="robots"):
        fetch()
    assert forum.asked == [ROBOTS]


def test_a_link_to_the_next_unread_post_is_its_threads(forum):
    forum.serve(f"https://{HOST}/thread/9", page_of(1, 1))
    assert fetch(f"https://{HOST}/threads/recent/9").complete


@pytest.mark.parametrize("redirects", [False, True])
def test_a_link_to_a_post_is_followed_where_the_forum_allows_it(forum, redirects):
    post = f"https://{HOST}/post/4/thread"
    with pytest.raises(TurnedAwayError, match=r"robots\.txt.*thread's own address"):
        fetch(post)
    assert forum.asked == [ROBOTS]
    forum.replace("GET", ROBOTS, status=404)
    forum.serve(
        post, page_of(2, 3), **{"status": 302, "headers": {"Location": f"{THREAD}?page=2"}} if redirects else {}
    )
    for address in (THREAD, f"https://{HOST}/thread/9"):
        forum.serve(address, page_of(1, 3))
        forum.serve(f"{address}?page=2", page_of(2, 3))
    assert fetch(post).complete


def test_a_fetch_that_is_called_off_asks_for_nothing_more(forum):
    def heed(attempt):
        if attempt > 1:
            raise PbpError("Called off.")

    forum.serve(THREAD, status=503)
    with pytest.raises(PbpError, match="Called off"):
        fetch(heed=heed)
    assert forum.asked == [ROBOTS, THREAD]

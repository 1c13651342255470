import io

import pytest

from pbp.web.guards import MAX_UPLOAD_MB
from tests.web.stand_in_forum import FIGHT, thread_page

OWN = "http://127.0.0.1:5000"


def routes(visitor, method):
    rules = visitor.client.application.url_map.iter_rules()
    return sorted({rule.rule.replace("<path:filename>", "page.js") for rule in rules if method in rule.methods})


@pytest.mark.parametrize("host", ["forum.example:5000", "127.0.0.1.forum.example:5000", "127.0.0.1:5001", "localhost"])
def test_another_host_name_is_refused_and_shown_nothing(visitor, host):
    for address in [*routes(visitor, "GET"), "/no-such-page"]:
        response = visitor.client.get(address, headers={"Host": host})
        assert response.status_code == 403
        assert visitor.token not in response.text


def test_localhost_is_answered(visitor):
    assert visitor.client.get("/", headers={"Host": "localhost:5000"}).status_code == 200


@pytest.mark.parametrize("token", [None, "", "a guess", "é"])
def test_every_form_needs_the_token(visitor, token):
    for address in routes(visitor, "POST"):
        data = {"text": FIGHT} | ({} if token is None else {"token": token})
        assert visitor.client.post(address, data=data, headers={"Origin": OWN}).status_code == 403
    assert not visitor.desk.settings().archive.exists()
    assert not visitor.stops


def test_the_bookmarklets_key_is_not_a_token_nor_the_token_a_key(visitor):
    key = visitor.desk.memory.read().bookmarklet_key
    assert visitor.client.post("/audit", data={"token": key, "text": FIGHT}).status_code == 403
    page = (io.BytesIO(thread_page("riverside.example").encode()), "page")
    assert visitor.post("/receive", key=visitor.token, site="https://riverside.example", page=page).status_code == 403


@pytest.mark.parametrize("origin", ["https://forum.example", "http://127.0.0.1:5001", "null"])
def test_another_origin_cannot_make_it_fetch_even_with_the_token(visitor, forum, origin):
    data = {"token": visitor.token, "text": forum.thread}
    assert visitor.client.post("/link", data=data, headers={"Origin": origin}).status_code == 403
    assert forum.requests == []


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_may_only_send_the_browser_to_the_front_doors(visitor, site):
    def answered(destination):
        headers = {"Sec-Fetch-Site": site, "Sec-Fetch-Dest": destination}
        return [a for a in routes(visitor, "GET") if visitor.client.get(a, headers=headers).status_code != 403]

    assert answered("document") == ["/", "/receive"]
    assert answered("iframe") == answered("script") == answered("empty") == []


def test_every_answer_has_a_strict_policy(visitor):
    for address in [*routes(visitor, "GET"), "/fight?key=demo", "/archive/log?key=demo"]:
        with visitor.client.get(address) as response:
            policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_an_upload_over_the_stated_limit_is_refused_in_words(visitor):
    assert f"Up to {MAX_UPLOAD_MB} MB" in visitor.words("/")
    response = visitor.post("/audit", files=(io.BytesIO(bytes(MAX_UPLOAD_MB * 1024 * 1024 + 1)), "big.html"))
    assert response.status_code == 413
    assert f"{MAX_UPLOAD_MB} MB" in response.json["error"]


def test_a_long_paste_is_within_the_limit(visitor):
    # Flask's own limit for a field is 500 kB.
    pasted = thread_page("riverside.example").replace("<body>", f"<body><!--{'x' * 600_000}-->")
    assert "The Late Ferry" in visitor.words(visitor.send("/audit", text=pasted))

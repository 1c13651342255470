"""A page that the bookmarklet hands over has just been read, so what it no longer shows has been deleted."""

import io

import pytest

SLIP = "Oda claws Ivo: Dex 4 + Brawl 3 = 7/2 = 5 successes"
POST = "/r/caern/comments/marsh/salt_marsh/"


def hand_over(visitor, count, path, **comments):
    things = "".join(
        f'<shreddit-comment thingid="t1_{id}" author="oda"><div slot="comment">{text}</div></shreddit-comment>'
        for id, text in comments.items()
    )
    html = f'<html><shreddit-post id="t3_marsh" author="tide" comment-count="{count}"></shreddit-post>{things}</html>'
    key, page = visitor.desk.memory.read().bookmarklet_key, (io.BytesIO(html.encode()), "page")
    visitor.send("/receive", key=key, site="https://www.reddit.com", path=path, page=page)
    return visitor.desk.record("reddit:marsh").audit


def test_a_comment_deleted_and_posted_again_is_neither_accused_nor_missing(visitor):
    assert hand_over(visitor, 1, POST, a=SLIP).mistakes
    audit = hand_over(visitor, 2, POST, b=SLIP.replace("= 5", "= 4"))
    assert (audit.mistakes, audit.thread.complete) == ((), True)


@pytest.mark.parametrize("path", [f"{POST}b/", "/r/caern/comments/marsh/comment/b/", ""])
def test_a_comments_own_page_erases_nothing(visitor, path):
    hand_over(visitor, 2, POST, a=SLIP, b="Rain.")
    assert hand_over(visitor, 2, path, b="Rain.").mistakes


def test_a_long_paste_is_not_taken_for_an_oversized_upload(visitor):
    text = "".join(f"=== oda\nPost {n}. The tide comes {'i' * 57_000}n.\n" for n in range(11))
    fields = {"token": visitor.token, "text": text}
    answer = visitor.client.post(
        "/audit", data=fields, content_type="multipart/form-data", headers={"Accept": "application/json"}
    )
    assert (len(text) > 600_000, "go" in answer.json) == (True, True)

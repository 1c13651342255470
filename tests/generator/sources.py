"""Posts as each kind of file that pbp reads. Each function gives a list of (name, content)."""

import json
import re
from datetime import UTC, datetime, timedelta

from tests.generator.board_pages import board_date, board_pages

TITLE = "Trouble at the Weir"
OPENED = datetime(2025, 8, 30, 18, 4, 9, tzinfo=UTC)


def times(posts):
    return [OPENED + timedelta(minutes=47 * place, seconds=place) for place in range(len(posts))]


def _typed(post, quoted):
    shapes = {"quote": quoted, "spoiler": lambda text: f"[spoiler]{text}[/spoiler]"}
    return "\n\n".join(shapes.get(block.kind, str)(block.text) for block in post.blocks)


def _with_arrows(text):
    return "\n".join(f"> {line}" for line in text.split("\n"))


def transcript(posts):
    return [("fight.txt", "".join(f"=== {post.author}\n{_typed(post, _with_arrows)}\n" for post in posts).encode())]


def post_by(posts):
    text = "".join(
        f"Post by {post.author} on {board_date(time)}\n{_typed(post, '[quote]{}[/quote]'.format)}\n\n"
        for post, time in zip(posts, times(posts), strict=True)
    )
    return [("copied.txt", text.encode())]


def proboards(posts, page_size=15):
    pages = board_pages(TITLE, list(zip(posts, times(posts), strict=True)), page_size)
    return [(f"page-{number:03}.html", page.encode()) for number, page in enumerate(pages, 1)]


def reddit(posts):
    """Each comment answers the one before, until a new branch starts short of Reddit's ten levels."""
    link = "/r/weirside/comments/w3ir/trouble_at_the_weir/"
    things = [
        {"author": post.author, "created_utc": time.timestamp(), "edited": False, "subreddit": "weirside"}
        for post, time in zip(posts, times(posts), strict=True)
    ]
    things[0] |= {"id": "w3ir", "name": "t3_w3ir", "title": TITLE, "selftext": _markdown(posts[0]), "permalink": link}
    things[0]["num_comments"] = len(posts) - 1
    branches = []
    for place in range(1, len(posts)):
        depth, key = (place - 1) % 7, f"k{place * 7919 % 100_003:x}"
        parent = things[place - 1 if depth else 0]
        things[place] |= {
            "id": key, "name": f"t1_{key}", "parent_id": parent["name"], "link_id": "t3_w3ir", "depth": depth,
            "body": _markdown(posts[place]), "permalink": f"{link}{key}/", "replies": "",
        }  # fmt: skip
        if depth:
            parent["replies"] = _listing("t1", [things[place]])
        else:
            branches.append(things[place])
    return [("thread.json", json.dumps([_listing("t3", things[:1]), _listing("t1", branches[::-1])]).encode())]


def _listing(kind, things):
    return {"kind": "Listing", "data": {"after": None, "children": [{"kind": kind, "data": one} for one in things]}}


def _markdown(post):
    return "\n\n".join(block.text if block.kind == "markup" else _paragraph(block) for block in post.blocks)


def _paragraph(block):
    shape = {"quote": "> {}", "spoiler": ">!{}!<"}.get(block.kind, "{}")
    return "  \n".join(shape.format(_escaped(line)) for line in block.text.split("\n"))


def _escaped(line):
    return re.sub(r"[\\`*_\[\]~^]|^[-#>+]", r"\\\g<0>", line)


SOURCES = {"transcript": transcript, "post-by": post_by, "proboards": proboards, "reddit": reddit}

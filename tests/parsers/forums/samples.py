"""Invented threads in the shapes that forums give them."""

import json

from parsers.forums.documents import parse_thread

START = 1_780_000_000
HOST = "caern.boards.example"


def read(*contents):
    """The thread in some texts, JSON values or bytes."""
    texts = [c if isinstance(c, str | bytes) else json.dumps(c) for c in contents]
    return parse_thread([(f"file{n}", t if isinstance(t, bytes) else t.encode()) for n, t in enumerate(texts, 1)])


def texts(thread):
    return [post.text for post in thread.posts]


def gaps(thread):
    return [post.id or post.number for post in thread.posts if post.after_gap]


def member(name, login=None):
    link = f'<a href="/user/7" title="@{login or name.lower()}" class="user-link user-7">{name}</a>'
    return f'<div class="mini-profile">{link}<br>Cub<div class="info">Posts: 31</div></div>'


def stamp(seconds):
    return f'<abbr class="time" data-timestamp="{seconds * 1000}">a while ago</abbr>'


def row(post_id, body="", *, profile=None, foot="", thread=9):
    return f"""<tr class="post item" id="post-{post_id}"><td class="unblocked"><table><tr>
    <td class="left-panel">{profile or member("Oda")}</td><td class="content"><article><div class="info">
    <a class="thread-link thread-{thread}">Salt Marsh</a><span class="date">{stamp(START + post_id * 60)}</span>
    <span class="likes"><a class="user-link" title="@fan">Fan</a> likes this</span></div>
    <div id="post-{post_id}-options"></div><div class="message">{body or f"post {post_id}"}</div></article></td></tr>
    <tr><td class="foot">{foot}<div class="signature">Record: 9 dice, 9 successes</div></td></tr></table></td></tr>"""


def page(*rows, number=1, total=None, size=2, links="", **data):
    data = {
        "forum_url": HOST, "thread_id": 9, "thread_subject": "Salt &amp; Marsh", "route": {"name": "thread"},
        "lm_total": total or len(rows), "lm_limit": size if total else 50, "lm_page": number, "csrf_token": "hush",
    } | data  # fmt: skip
    inline = ",".join(f"['{key}',{json.dumps(value)}]" for key, value in data.items() if value is not None)
    return f"""<!DOCTYPE html><html><head><script>proboards.data([{inline}]);</script></head><body>{links}
    <table class="list">{"".join(rows)}</table><div class="quick-reply"><div class="message">Reply</div></div>
    </body></html>"""


def page_of(number, total, **data):
    """One page of a thread whose posts have the ids 1 to `total`, two to a page."""
    ids = range(2 * number - 1, min(2 * number, total) + 1)
    return page(*map(row, ids), number=number, total=total, **data)


def board_post(body, **options):
    return read(page(row(1, body, **options))).posts[0]


def submission(**fields):
    link = "/r/caern/comments/marsh/salt_marsh/"
    return {"id": "marsh", "title": "Salt Marsh", "author": "tide", "selftext": "Round 1", "permalink": link} | {
        "created_utc": START,
        **fields,
    }


def comment(name, parent="marsh", *, at=1, replies=(), **fields):
    data = {
        "id": name, "parent_id": f"{'t3' if parent == 'marsh' else 't1'}_{parent}", "link_id": "t3_marsh",
        "author": "oda", "body": name, "created_utc": START + at, "edited": False,
        "replies": listing(*replies) if replies else "",
    }  # fmt: skip
    return {"kind": "t1", "data": data | fields}


def more(parent, *ids):
    return {"kind": "more", "data": {"parent_id": f"t1_{parent}", "count": len(ids), "children": list(ids)}}


def listing(*things):
    return {"kind": "Listing", "data": {"children": list(things)}}


def reddit_json(*comments, **fields):
    return [listing({"kind": "t3", "data": submission(**fields)}), listing(*comments)]


MENU = "Quote\nSelect Post\nDeselect Post\nLink to Post\nMember\nGive Gift\nBack to Top\n"


def heading(author, minute):
    return f"Post by {author} on May 1, 2026 9:{minute:02}:00 GMT\n"


def copied(author, minute, body, *, rank="Cub\n***\nPosts: 31\nRage: 5", menu=MENU):
    top = f"{author}\n{rank}\nSalt Marsh May 1, 2026 9:{minute:02}:00 GMT via mobile Fan and 1 more like this\n"
    return f"{top}{menu}{heading(author, minute)}{body}\n"


def whole_page(*posts, pages="1"):
    links = f"« Prev\n{pages}\nNext »\n"
    return f"Home\nHelp\nSalt Marsh\n{links}{''.join(posts)}{links}Quick Reply\n3 guests online\n"

"""A small fight, and a forum on loopback that serves it as ProBoards would, with its dice drawn by a script."""

import json
import ssl
import threading
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

SHEETS = """\
Name: Odile Marsh
Player: heron
Breed: Homid
Strength 3, Dexterity 3, Stamina 3, Wits 3
Brawl 3, Dodge 2
Rage 4, Gnosis 3, Willpower 5

Name: Fenwick Tarn
Player: otter
Breed: Homid
Strength 2, Dexterity 3, Stamina 2, Wits 2
Brawl 2, Dodge 1
Rage 3, Gnosis 4, Willpower 4
"""
SLIP = "Odile punches Fenwick: Dex 3 + Brawl 3 = 6/2 = 4 successes"
FIGHT = f"""\
=== warden
The ferry is late, and tempers are short.
=== heron
She has heard enough about the timetable.

{SLIP}
=== otter
Fenwick dodges: Dex 3 + Dodge 1 = 4/2 = 2 successes
"""
OPENING = "=== warden\nThe ferry is late, and tempers are short. Everyone is in Homid.\nRound 1\n"
ODD = "=== heron\nShe has heard enough. ((wallop on Fenwick ~ {} outta {}))\n"
DODGE = "=== otter\nFenwick dodges: Dex 3 + Dodge 1 = 4 dice, 2 successes\n"
NEXT_ROUND = "=== warden\nRound 2\n"

VISITORS_TOKEN = "a-secret-of-the-forum-session"
POSTS = (
    ("warden", "The ferry is late, and tempers are short."),
    ("heron", "Odile punches Fenwick, Dex 3 + Brawl 3 = 6 dice, diff 6: <i data-roll='7 8 2 9 3 4'></i> 4 successes"),
    ("otter", "Fenwick dodges, Dex 3 + Dodge 1 = 4 dice, difficulty 6: <i data-roll='6 2 3 5'></i> 1 success"),
)
PAGE_SIZE = 2
DRAW_DICE = """
for (const roll of document.querySelectorAll("[data-roll]")) {
  roll.outerHTML = roll.dataset.roll.split(" ")
    .map((face) => `<span class="vdice-box"><span class="vdice-value">${face}</span></span> `).join("");
}"""


def thread_page(host, page=1, posts=POSTS):
    data = {
        "route": {"name": "thread"},
        "forum_url": host,
        "thread_id": 42,
        "thread_subject": "The Late Ferry",
        "lm_total": len(posts),
        "lm_limit": PAGE_SIZE,
        "lm_page": page,
        "csrf_token": VISITORS_TOKEN,
    }
    pairs = ",".join(f"['{key}',{json.dumps(value)}]" for key, value in data.items())
    rows = [_row(501 + place, author, body) for place, (author, body) in enumerate(posts)]
    return f"""<!DOCTYPE html><html><head><meta charset="utf-8"><title>The Late Ferry | Riverside</title>
<link rel="icon" href="data:,">
<script>const proboards = {{ data() {{}} }};</script><script>proboards.data([{pairs}]);</script></head><body>
<div class="container posts"><div class="title-bar"><h1>The Late Ferry</h1></div>
<table class="list"><tbody>{"".join(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])}</tbody></table></div>
<div class="container quick-reply"><form class="form_post_quick_reply" method="post" action="/post/create/42">
<input type="hidden" name="csrf_token" value="{VISITORS_TOKEN}">
<textarea name="message"></textarea><input type="submit" value="Post Quick Reply"></form></div>
<script>{DRAW_DICE}</script></body></html>"""


def _row(id, author, body):
    time = 1_773_000_000_000 + id * 60_000
    return f"""<tr id="post-{id}" class="item post"><td><table><tr>
<td class="left-panel"><div class="mini-profile">
<a class="user-link" title="@{escape(author)}" href="/user/{id}">{escape(author)}</a></div></td>
<td class="content"><article><span class="date"><abbr class="time" data-timestamp="{time}">today</abbr></span>
<div class="message">{body}</div></article></td></tr></table></td></tr>"""


class Forum(ThreadingHTTPServer):
    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.origin = f"{'https' if certificate else 'http'}://{self.host}"
        self.thread = f"{self.origin}/thread/42/the-late-ferry"
        self.posts = POSTS
        self.pages = {}  # any others, by path
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.requests = []
        self.headers = {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(f"{self.command} {self.path}")
        address = urlsplit(self.path)
        page = int(parse_qs(address.query).get("page", ["1"])[0])
        is_thread = address.path.startswith("/thread/")
        other = self.server.pages.get(address.path, "<!DOCTYPE html><html><body>Nothing here</body>")
        body = thread_page(self.server.host, page, self.server.posts) if is_thread else other
        self.send_response(200 if is_thread or address.path in ("/", *self.server.pages) else 404)
        for name, value in {"Content-Type": "text/html; charset=utf-8", **self.server.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def running_forum(certificate=None):
    with Forum(certificate) as forum:
        threading.Thread(target=forum.serve_forever, args=(0.02,), daemon=True).start()
        yield forum
        forum.shutdown()

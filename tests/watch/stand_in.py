"""A stand-in Reddit on loopback. Its error bodies are synthetic: they follow Reddit's documented shapes."""

import base64
import json
import random
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

BOT = "SeptScribe"
CLIENT_SECRET = "client-secret-5f1c"
PASSWORD = "pass-word-90ab"
REFRESH_TOKEN = "refresh-token-77e2"
ACCESS_TOKEN = "access-token-c3d4"

LEVELS = 10  # in one response; anything deeper is behind a "continue this thread" stub


def listing(children, after=None):
    return {"kind": "Listing", "data": {"children": children, "after": after}}


def refusal(kind, message="no", **more):
    return 200, {"json": {"errors": [[kind, message, "parent"]], **more}}


class Reddit:
    """`faults[name]` is a queue of functions. Each takes the normal handler's place once, and may call it."""

    def __init__(self, now):
        self.now = now
        self.posts, self.comments, self.shares = {}, {}, {}
        self.pages = {}  # by path, so that the same server can stand in for a ProBoards forum
        self.unread, self.requests = [], []
        self.filtered = set()  # shown in their author's history only
        self.lagging = set()  # stored, and shown nowhere yet
        self.faults = defaultdict(list)
        self.width = 100  # replies shown under one parent; the rest are behind a "load more" stub
        self.closing = threading.Event()
        self._ids = random.Random(6)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.reddit = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    # What people do

    def submit(self, post, title, text, author="lanternjaw", subreddit="caern"):
        path = f"/r/{subreddit}/comments/{post}/a_fight/"
        self.posts[post] = {
            "id": post, "name": f"t3_{post}", "title": title, "selftext": text, "author": author, "permalink": path,
            "subreddit": subreddit, "created_utc": self.now(), "edited": False, "locked": False, "archived": False,
        }  # fmt: skip
        return f"https://www.reddit.com{path}"

    def say(self, parent, author, body):
        """Comment under a post or a comment. Ids are in no order, like Reddit's."""
        post = self.posts.get(parent) or self.posts[self.comments[parent]["link_id"][3:]]
        id = "".join(self._ids.choices("abcdefghijklmnopqrstuvwxyz0123456789", k=13))
        self.comments[id] = {
            "id": id, "name": f"t1_{id}", "author": author, "body": body, "link_id": post["name"], "edited": False,
            "parent_id": f"t3_{parent}" if parent in self.posts else f"t1_{parent}", "created_utc": self.now(),
            "subreddit": post["subreddit"], "permalink": f"{post['permalink']}{id}/",
        }  # fmt: skip
        if f"u/{BOT}".lower() in body.lower():
            self.unread.append(id)
        return id

    def edit(self, id, body):
        self.comments[id] |= {"body": body, "edited": self.now()}

    def delete(self, id):
        self.comments[id] |= {"body": "[deleted]", "author": "[deleted]"}

    def replies(self):
        return [comment for comment in self.comments.values() if comment["author"] == BOT]

    def count(self, name):
        return sum(each == name for each, _ in self.requests)

    # What Reddit answers

    def route(self, method, path, form, headers):
        for name, (verb, pattern) in _ROUTES.items():
            if verb == method and (found := re.fullmatch(pattern, path.rstrip("/"))):
                self.requests.append((name, form))
                if name == "token":
                    form = form | {"basic": base64.b64decode(headers["Authorization"].split()[1]).decode()}
                elif headers["Authorization"] != f"bearer {ACCESS_TOKEN}":
                    return 401, {}, {"www-authenticate": 'Bearer realm="reddit", error="invalid_token"'}

                def normal(name=name, form=form, found=found):
                    return getattr(self, f"_{name}")(form, *found.groups())

                return self.faults[name].pop(0)(normal) if self.faults[name] else normal()
        self.requests.append((f"{method} {path}", form))
        return self.pages.get(path, (404, {}))

    def _token(self, form):
        if not form["basic"].endswith(f":{CLIENT_SECRET}"):
            return 401, {}
        if form.get("password", PASSWORD) != PASSWORD or form.get("refresh_token", REFRESH_TOKEN) != REFRESH_TOKEN:
            return 200, {"error": "invalid_grant"}
        return 200, {"access_token": ACCESS_TOKEN, "expires_in": 3600, "scope": "*"}

    def _me(self, form):
        return 200, {"name": BOT}

    def _share(self, form, code):
        return (301, {}, {"location": self.shares[code]}) if code in self.shares else (404, {})

    def _thread(self, form, post, root):
        if post not in self.posts:
            return 404, {}
        below = self._shown()
        if root:
            found = [each for shown in below.values() for each in shown if each["id"] == root]
            roots = [self._tree(each, below, 1) for each in found]
        else:
            roots = self._level(f"t3_{post}", below, 0)
        return 200, [listing([{"kind": "t3", "data": self.posts[post]}]), listing(roots)]

    def _more(self, form):
        """Like Reddit, it answers part of a batch, flat, and names the rest in a new stub."""
        below, ids = self._shown(), form["children"].split(",")
        shown = {comment["id"] for each in below.values() for comment in each}
        things = []
        for comment in (self.comments[id] for id in ids[:20] if id in shown):
            things.append({"kind": "t1", "data": comment | {"replies": ""}})
            if children := below[comment["name"]]:
                things.append(_stub(comment["name"], [child["id"] for child in children]))
        things += [_stub(self.comments[ids[20]]["parent_id"], ids[20:])] if ids[20:] else []
        return 200, {"json": {"errors": [], "data": {"things": things}}}

    def _info(self, form):
        return 200, listing([{"kind": "t1", "data": self.comments[name[3:]]} for name in form["id"].split(",")])

    def _comment(self, form):
        if len(form["text"]) > 10_000:
            return refusal("TOO_LONG")
        id = self.say(form["thing_id"][3:], BOT, form["text"].strip())
        return 200, {"json": {"errors": [], "data": {"things": [{"kind": "t1", "data": self.comments[id]}]}}}

    def _edit(self, form):
        id = form["thing_id"][3:]
        self.edit(id, form["text"].strip())
        return 200, {"json": {"errors": [], "data": {"things": [{"kind": "t1", "data": self.comments[id]}]}}}

    def _history(self, form, name):
        own = [each for each in self.comments.values() if each["author"] == name and each["id"] not in self.lagging]
        return 200, _page(own, form)

    def _inbox(self, form):
        kept = ("id", "name", "author", "body", "parent_id", "created_utc", "subreddit")
        items = [
            {key: comment[key] for key in kept} | {"was_comment": True, "context": f"{comment['permalink']}?context=3"}
            for comment in map(self.comments.get, self.unread)
        ]
        return 200, _page(items, form)

    def _read(self, form):
        self.unread = [id for id in self.unread if f"t1_{id}" not in form["id"].split(",")]
        return 200, {}

    def _shown(self):
        """Comments by parent. A deleted comment with no replies vanishes."""
        below = defaultdict(list)
        for comment in reversed(list(self.comments.values())):
            hidden = comment["id"] in self.filtered | self.lagging
            if not hidden and (comment["body"] != "[deleted]" or below[comment["name"]]):
                below[comment["parent_id"]].insert(0, comment)
        return below

    def _level(self, parent, below, depth):
        if depth == LEVELS:
            return [_stub(parent, [])]
        rest = [comment["id"] for comment in below[parent][self.width :]]
        shown = [self._tree(comment, below, depth + 1) for comment in below[parent][: self.width]]
        return shown + ([_stub(parent, rest)] if rest else [])

    def _tree(self, comment, below, depth):
        replies = listing(self._level(comment["name"], below, depth)) if below[comment["name"]] else ""
        return {"kind": "t1", "data": comment | {"replies": replies}}


def _stub(parent, ids):
    id = ids[0] if ids else "_"
    data = {"id": id, "name": f"t1_{id}", "count": len(ids), "children": ids, "parent_id": parent}
    return {"kind": "more", "data": data}


def _page(oldest_first, form):
    items = oldest_first[::-1]
    start = [item["name"] for item in items].index(form["after"]) + 1 if "after" in form else 0
    page = items[start : start + int(form["limit"])]
    after = page[-1]["name"] if start + len(page) < len(items) else None
    return listing([{"kind": "t1", "data": item} for item in page], after)


_ROUTES = {
    "token": ("POST", "/api/v1/access_token"),
    "me": ("GET", "/api/v1/me"),
    "share": ("GET", r"/r/\w+/s/(\w+)"),
    "thread": ("GET", r"/comments/(\w+)(?:/_/(\w+))?"),
    "more": ("POST", "/api/morechildren"),
    "info": ("GET", "/api/info"),
    "comment": ("POST", "/api/comment"),
    "edit": ("POST", "/api/editusertext"),
    "history": ("GET", r"/user/([\w-]+)/comments"),
    "inbox": ("GET", "/message/unread"),
    "read": ("POST", "/api/read_message"),
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        form = dict(parse_qsl(url.query) + parse_qsl(sent))
        answer = self.server.reddit.route(self.command, url.path, form, self.headers)
        if answer is None:  # the connection just closes
            return
        status, body, *headers = answer
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers[0] if headers else {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass

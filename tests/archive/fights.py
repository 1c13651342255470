"""One short fight, as each kind of source gives it."""

from datetime import UTC, datetime, timedelta

from parsers.forums.copies.merge import merge_all
from parsers.forums.reddit.listings import thread_from_things
from pbp.model.board import Board
from pbp.model.thread import Post, Thread
from pbp.sheets.files import sheets_from

START = datetime(2026, 5, 1, 20, 0, tzinfo=UTC)
BOARD = Board(rules="diceless", moderators=("ferryman",))
WRITTEN_SHEETS = """\
Name: Odile Marsh
Player: heronwing
Breed: Homid
Strength 3, Dexterity 3, Stamina 2
Brawl 4
Rage 4, Gnosis 3, Willpower 5

Name: Tansy
Player: pikestaff
Breed: Homid
Strength 2, Dexterity 2, Stamina 3
Brawl 3
Rage 4, Gnosis 3, Willpower 5
"""
SHEETS = ODILE, TANSY = tuple(sheets_from("sheets.txt", WRITTEN_SHEETS.encode()))
CLAW = "Claw at Tansy: Dex 4 + Brawl 4 = 8/2 = 4 successes"
DAMAGE = "Damage: Str 7 + claws 1 + 3 carry = 11/2 = 6 agg"
POSTS = (
    ("ferryman", "The ferry drifts off its chain.\nRound 1. Odile and Tansy are both in Crinos."),
    ("heronwing", f"Odile vaults the capstan, trailing quillwort.\n{CLAW}\n{DAMAGE}"),
    ("pikestaff", "Tansy braces against the gunwale.\nNo dodge. Soak: Sta 6 = 6/2 = 3, so Tansy takes 3 agg."),
    ("ferryman", "A lantern goes over the side.\nRound 2."),
    ("heronwing", "She does not let up.\nBite at Tansy: Dex 4 + Brawl 4 = 8/2 = 5 successes"),
    ("pikestaff", "Tansy looks for the far bank, and cannot find it."),
)  # fmt: skip
# Long enough to make an archive grow, in few words, since each word takes time to read.
LONG = (*POSTS, *(("ferryman", f"Verse {n}. The river runs {'o' * 2000}n.") for n in range(30)))
FERRY = POSTS[:3]  # Tansy takes 3 aggravated
JETTY = (
    ("ferryman", "The jetty creaks under them both. Odile and Tansy are both in Crinos."),
    ("pikestaff", "Tansy claws Odile: Dex 3 + Brawl 3 - 1 wounds = 5/2 = 3 successes"),
)
OTHERS = (
    ("bellman", "Smoke climbs from the tannery roof.\nRound 1."),
    ("moth", "Corvin kicks Yew: Dex 3 + Brawl 1 = 4/2 = 2 successes"),
)


def edited(posts, number, old, new):
    assert old in posts[number - 1][1]
    return tuple((who, text.replace(old, new) if n == number else text) for n, (who, text) in enumerate(posts, 1))


def pasted(posts=POSTS, key="text:ferry", title="The Ferry"):
    return Thread(tuple(Post(who, text, n) for n, (who, text) in enumerate(posts, 1)), title, key=key)


def forum(posts=POSTS, *, pages=None, without=(), marked=(), id=7, title="The Ferry", start=START):
    """A ProBoards thread of two posts a page, from which the posts numbered in `without` have been deleted."""
    kept = [(n, who, text) for n, (who, text) in enumerate(posts, 1) if n not in without]
    every = [
        Post(who, text, id=str(100 * id + n), posted=start + timedelta(days=n), edited=n in marked, page=at // 2 + 1,
             url=f"https://sept.example/post/{100 * id + n}")
        for at, (n, who, text) in enumerate(kept)
    ]  # fmt: skip
    shown = [post for post in every if pages is None or post.page in pages]
    copy = Thread(
        tuple(shown), title, f"https://sept.example/thread/{id}", "proboards", f"proboards:sept.example:{id}",
        total=len(every), pages=every[-1].page, page_size=2,
    )  # fmt: skip
    return merge_all([copy])  # which numbers its posts and says what it lacks


def reddit(posts=POSTS, *, without=(), count=None, scene=None, parents=None):
    """The first post is the submission. Comments answer it unless `parents` says otherwise."""

    def thing(n, who):
        return {"author": who, "created_utc": (START + timedelta(days=n)).timestamp(), "edited": False}

    submission = thing(1, posts[0][0]) | {"id": "ferry", "title": "The Ferry", "selftext": posts[0][1]}
    submission["num_comments"] = len(posts) - 1 if count is None else count
    comments = [
        thing(n, who) | {"id": f"c{n}", "body": text.replace("\n", "\n\n"), "link_id": "t3_ferry",
                         "parent_id": f"t1_c{parents[n]}" if n in (parents or {}) else "t3_ferry"}
        for n, (who, text) in enumerate(posts, 1) if n > 1 and n not in without
    ]  # fmt: skip
    return thread_from_things(submission, comments, scene=scene)


def transcript(posts=POSTS):
    return "".join(f"=== {who}\n{text}\n" for who, text in posts)


def edit_notices(audit):
    return [(finding.post, finding.message) for finding in audit.findings if finding.rule == "edited-post"]


def slips(audit):
    return [(finding.post, finding.rule) for finding in audit.mistakes]


def on_disk(path):
    """Every byte of the archive and of any file beside it, in lower case."""
    return b"".join(file.read_bytes() for file in path.parent.iterdir() if file.is_file()).lower()

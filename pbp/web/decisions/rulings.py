"""A moderator's rulings on the page: made from a form, undone, and told in words."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.board import PRIVATE, Ruling
from pbp.model.errors import PbpError
from pbp.model.finding import Finding
from pbp.model.thread import Post
from pbp.replay.rulings.in_force import gist, withdrawal
from pbp.replay.rulings.last_touches import leaving_out, line_of
from pbp.replay.rulings.stored import NOT_APPLIED, Placed, anchored, followed, on_their_words, written_lines
from pbp.report.secrecy import for_public
from pbp.report.wording import clipped
from pbp.web.forms.fields import FieldError

LONGEST_LINE = 1000  # it has to fit in a reply
_QUOTED = 60  # characters of a line, where a ruling names it
NO_MOVE = "..."  # what a line is retyped as, when its figures belong to the move of the line above
STALE = "That has changed since this page was drawn. Reload the page and try again."

Stored = tuple[Answer | Ruling, ...]


@dataclass(frozen=True, slots=True)
class KeptRuling:
    id: str
    post: int
    words: str
    state: str = ""
    lapsed: bool = False


def name_of(post: Post) -> str:
    """A link means the same post in every moderator's copy, where a number may not."""
    return post.url or str(post.number)


def post_named(name: str, posts: Sequence[Post]) -> Post | None:
    return next((post for post in posts if name in (post.url, str(post.number))), None)


def digest(*words: object) -> str:
    return hashlib.sha256(repr(words).encode(errors="replace")).hexdigest()[:12]


def naming(post: Post) -> dict[str, object]:
    """The fields by which a form means this post, as it reads now."""
    return {"post": name_of(post), "seen": digest(post.text)}


def id_of(ruling: Answer | Ruling) -> str:
    return digest(ruling)


def new_ruling(post: Post, kind: str, line: int | None = None, text: str = "") -> Answer | Ruling:
    """For an "answer" to a question, `text` is the `Ruling:` line of the choice."""
    match kind:
        case "stands" | "void" | "ignores-armor" | "storyteller" | "player":
            return Ruling(kind, name_of(post))
        case "left-out":
            return anchored(Ruling(kind, name_of(post), line, text[:LONGEST_LINE]), post)
        case "retype":
            return retyping(post, line, text)
        case "answer" if answer := Answer.parse(text[:LONGEST_LINE]):
            if post_named(answer.post, [post]) is None:
                raise PbpError(STALE)
            return anchored(replace(answer, post=name_of(post)), post)
    raise PbpError("That is not a ruling that pbp knows. Reload the page and try again.")


def retyping(post: Post, line: int | None, text: str) -> Answer | Ruling:
    text = " ".join(text.split())
    if line is None or not 1 <= line <= len(written_lines(post.text)):
        raise PbpError(f"Post {post.number} has no such line. Reload the page and choose it again.")
    if not text:
        raise FieldError("text", "Type what the line should say. To strike out a whole post, void it.")
    if len(text) > LONGEST_LINE:
        raise FieldError("text", f"A retyped line can have up to {LONGEST_LINE:,} characters. Keep just its figures.")
    return anchored(Ruling("retype", name_of(post), line, text), post)


def leaving(mistake: Finding, audit: Audit) -> dict[str, object]:
    """The fields of the form that leaves a mistake out of the reply."""
    return {"kind": "left-out", "line": line_of(mistake, audit) or "", "text": leaving_out(mistake)}


def with_rulings(stored: Stored, new: Sequence[Answer | Ruling]) -> Stored:
    cancelled = (*new, *map(withdrawal, new))
    return (*(old for old in stored if old not in cancelled), *new)


def with_followers(stored: Stored, id: str) -> list[Answer | Ruling]:
    """The ruling, and the retypings that gave the lines below its own to it."""
    place = next((at for at, ruling in enumerate(stored) if id_of(ruling) == id), None)
    if place is None:
        raise PbpError("That ruling has been undone already. Reload the page.")
    found = [stored[place]]
    for later in stored[place + 1 :]:
        if not _follows(later, found[-1]):
            break
        found.append(later)
    return found


def _follows(ruling: Answer | Ruling, before: Answer | Ruling) -> bool:
    is_next = (ruling.post, ruling.line) == (before.post, (before.line or 0) + 1)
    return is_next and ruling.kind == before.kind == "retype" and ruling.text == NO_MOVE


def without_rulings(stored: Stored, undone: Sequence[Answer | Ruling], post: Post) -> Stored:
    """Each leaves its withdrawal behind, since a reply may have carried it to the thread, seen here or not."""
    public = (ruling for ruling in undone if ruling.kind not in (*PRIVATE, "withdraw"))
    withdrawals = [withdrawal(each) for ruling in public for each in (ruling, followed(ruling, post)) if each]
    return tuple(dict.fromkeys((*(old for old in stored if old not in undone), *withdrawals)))


def kept_rulings(stored: Stored, audit: Audit) -> list[KeptRuling]:
    """Those that a moderator can undo, the latest first."""
    shown = [each for each in on_their_words(stored, audit.thread) if each.stored.kind != "withdraw"]
    firsts = (each for at, each in enumerate(shown) if not (at and _follows(each.stored, shown[at - 1].stored)))
    return [_kept(each, audit) for each in firsts][::-1]


def _kept(placed: Placed, audit: Audit) -> KeptRuling:
    post, ruling, moved = placed
    kept = KeptRuling(id_of(ruling), post.number, _in_words(moved or ruling, post))
    if moved is None:
        return replace(kept, state=f"Lapsed: the line no longer says “{ruling.anchor}”", lapsed=True)
    if ruling.kind in PRIVATE:
        return kept
    if moved in (*audit.unposted_rulings, *audit.unposted_answers):
        is_secret = isinstance(moved, Answer) and audit.hidden and moved not in for_public(audit).unposted_answers
        return replace(kept, state="Hidden, so not in the reply" if is_secret else "In the reply")
    if not is_posted(moved, post, audit) and (why := refusal_on(post, audit)):
        return replace(kept, state=f"Not applied. {why}", lapsed=True)
    return replace(kept, state="Posted")


def refusal_on(post: Post, audit: Audit) -> str:
    refused = (each.message for each in audit.findings if each.post == post.number and NOT_APPLIED in each.message)
    return next(refused, "").removeprefix(NOT_APPLIED).strip()


def is_posted(ruling: Answer | Ruling, post: Post, audit: Audit) -> bool:
    return any((each.post, gist(each)) == (str(post.number), gist(ruling)) for each in audit.posted_rulings)


def _in_words(ruling: Answer | Ruling, post: Post) -> str:
    words = {
        "stands": "it stands as written",
        "void": "it is void",
        "ignores-armor": "its damage ignores armour",
        "left-out": f"the mistake in line {ruling.line} is left out of the reply",
        "storyteller": f"{post.author} is the Storyteller",
        "player": f"{post.author} is not the Storyteller",
    }.get(ruling.kind) or gist(ruling)
    if ruling.anchor and ruling.kind != "retype":  # the page numbers no lines
        line = f"“{clipped(ruling.anchor, _QUOTED)}”"
        words = re.sub(r"line \d+( move \d+)?", lambda found: f"a move in {line}" if found[1] else line, words, count=1)
    elif ruling.kind == "retype":
        words = f"a line is read as “{ruling.text}”"
    return f"{words[0].upper() if ruling.kind not in ('storyteller', 'player') else words[0]}{words[1:]}."

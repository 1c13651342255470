"""The rulings that are stored with a fight: which still count, and where their words are now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pbp.model.answer import Answer
from pbp.model.board import PRIVATE, Ruling
from pbp.model.finding import Finding
from pbp.model.thread import Post, Thread
from pbp.replay.rulings.in_force import Rulings, gist, withdrawal

NOT_APPLIED = "A moderator's answer on this post is not applied."
_RIVALS = ({"stands", "void"}, {"storyteller", "player"})


@dataclass(slots=True)
class Applied:
    unposted: list[Answer | Ruling] = field(default_factory=list)  # what the thread does not say yet
    posted: list[Answer | Ruling] = field(default_factory=list)  # what it does say, and they have not withdrawn
    private: list[tuple[int, Ruling]] = field(default_factory=list)  # each with its post
    notices: list[Finding] = field(default_factory=list)


class Placed(NamedTuple):
    post: Post
    stored: Answer | Ruling
    now: Answer | Ruling | None  # on the line that has its words; None if it has lapsed


def written_lines(text: str) -> list[str]:
    """As a ruling counts them."""
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def line_at(text: str, place: int) -> int:
    return len(written_lines(text[: text.rfind("\n", 0, place) + 1])) + 1


def anchored(ruling: Answer | Ruling, post: Post) -> Answer | Ruling:
    """Tied to the words that its line has now, unless it is tied already."""
    lines = written_lines(post.text)
    if ruling.anchor is not None or not 1 <= (ruling.line or 0) <= len(lines):
        return ruling
    return replace(ruling, anchor=lines[(ruling.line or 0) - 1])


def followed(ruling: Answer | Ruling, post: Post) -> Answer | Ruling | None:
    """On the line that has its words now. None if no line has."""
    if ruling.anchor is None:
        return ruling
    places = [number for number, line in enumerate(written_lines(post.text), 1) if line == ruling.anchor]
    return replace(ruling, line=min(places, key=lambda place: abs(place - (ruling.line or 0)))) if places else None


def before_an_edit(
    stored: Sequence[Answer | Ruling], posted: Sequence[Answer | Ruling], old: Post, new: Post
) -> list[Answer | Ruling]:
    """The stored rulings, with those on `old` tied to its words, and any posted one that the edit would mislay."""
    names = (old.url, str(old.number))
    kept = [anchored(each, old) if each.post in names else each for each in stored]
    known = {gist(now) for each in kept if each.post in names and (now := followed(each, old))}
    others = (anchored(each, old) for each in posted if each.post in names and gist(each) not in known)
    return [*(replace(each, post=old.url or each.post) for each in others if followed(each, new) != each), *kept]


def on_their_words(stored: Sequence[Answer | Ruling], thread: Thread) -> list[Placed]:
    """Those that count. One that a later one overrules stays stored, so that undoing the later one brings it back."""
    numbers = ((Rulings(thread).number_of(each, on_this_copy=True), each) for each in stored)
    pairs = ((thread.posts[number - 1], each) for number, each in numbers if isinstance(number, int))
    placed = [Placed(post, each, followed(each, post)) for post, each in pairs]
    now = [replace(each.now or each.stored, post=str(each.post.number)) for each in placed]
    return [each for at, each in enumerate(placed) if not any(_overrules(new, now[at]) for new in now[at + 1 :])]


def _overrules(new: Answer | Ruling, old: Answer | Ruling) -> bool:
    if new.post != old.post or (new.anchor and old.anchor and new.anchor != old.anchor):
        return False
    if isinstance(old, Answer):
        return new.overrules(old) if isinstance(new, Answer) else new.kind == "retype" and new.line == old.line
    same = new.kind == old.kind and (new.kind == "retype" or new.text == old.text)
    return new.line == old.line and (same or {new.kind, old.kind} in _RIVALS)


def apply_stored(in_force: Rulings, stored: Sequence[Answer | Ruling]) -> Applied:
    """Add them to the thread's own."""
    applied, now = Applied(), on_their_words(stored, in_force.thread)
    posted = [(post.number, each) for post in in_force.thread.posts for each in in_force.on(post.number)]
    meant = {(post.number, gist(moved)) for post, _, moved in now if moved}
    for post, ruling, moved in now:
        if ruling.kind in PRIVATE:
            applied.private += [(post.number, moved)] if isinstance(moved, Ruling) else []
            continue
        for stray in _strays(in_force, post, ruling, moved):
            if (post.number, gist(stray)) not in meant:
                in_force.drop(post.number, stray)
                applied.unposted.append(withdrawal(stray))
        if moved is None:
            message = f"Line {ruling.line} has changed since a moderator ruled on it, so that ruling has lapsed."
            applied.notices.append(Finding(post.number, "notice", "ruling", message))
    public = [(post.number, moved) for post, _, moved in now if moved and moved.kind not in PRIVATE]
    made = [(number, each) for number, each in public if each.kind != "withdraw"]
    made_again = {(number, withdrawal(each).text) for number, each in made}
    undone = [each for number, each in public if each.kind == "withdraw" and (number, each.text) not in made_again]
    effective = {each.stored for each in now}
    overruled = [withdrawal(each) for each in stored if isinstance(each, Answer) and each not in effective]
    applied.unposted += filter(in_force.add, (*undone, *(each for _, each in made)))
    applied.unposted += filter(in_force.add, overruled)
    applied.posted = [replace(each, post=str(number)) for number, each in posted if each not in in_force.withdrawn]
    return applied


def refusals(in_force: Rulings, applied: Applied) -> Iterator[Finding]:
    """Known only once the fight has been replayed."""
    for answer in applied.unposted:
        number = in_force.number_of(answer, on_this_copy=True)
        if isinstance(answer, Answer) and isinstance(number, int) and (why := in_force.refusal(answer)):
            yield Finding(number, "notice", "ruling", f"{NOT_APPLIED} {why}")


def _strays(
    in_force: Rulings, post: Post, ruling: Answer | Ruling, moved: Answer | Ruling | None
) -> Iterator[Answer | Ruling]:
    """Its copies in the thread, which know its line only by a number that has gone stale."""
    if ruling.anchor is not None and (moved != ruling or ruling.kind == "retype"):
        for posted in in_force.on(post.number):
            if posted.line and gist(replace(posted, line=ruling.line)).split() == gist(ruling).split():
                yield posted

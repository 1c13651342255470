"""Which posts a moderator's rulings are about."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.board import Ruling
from pbp.model.move import Reading, RulingLine
from pbp.model.thread import Post, Thread, is_moderator

_OPPOSITES = {"stands": "void", "void": "stands"}
_GISTS = {"void": "is void", "ignores-armor": "ignores armor"}


class Rulings:
    """The rulings in force, by their kind, the number of the post that each is about, and its line."""

    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        self.in_force: dict[tuple[str, int, int | None], Ruling] = {}
        self.answers: dict[int, list[Answer]] = {}  # by post, the latest last
        self.refusals: dict[Answer, str] = {}
        self.withdrawn: set[Answer | Ruling] = set()
        self.in_replies: set[Answer | Ruling] = set()  # posted under an audit reply, so written by pbp
        self.stored: set[tuple[int, str]] = set()  # the post and gist of each that was made outside the thread
        self.new_names: Mapping[str, str | None] = {}  # of those who are merged or renamed; None if removed
        self.made_in = 0  # the post of the latest; past the end for one made outside the thread

    def present_name(self, name: str) -> str:
        return next((new for old, new in self.new_names.items() if new and old.casefold() == name.casefold()), name)

    def has(self, kind: str, post: int) -> bool:
        return (kind, post, None) in self.in_force

    def posts_under(self, kind: str) -> set[int]:
        return {post for each, post, _ in self.in_force if each == kind}

    def on(self, post: int) -> list[Answer | Ruling]:
        rulings = (ruling for (_, number, _), ruling in self.in_force.items() if number == post)
        return [*rulings, *self.answers.get(post, ())]

    def holds(self, ruling: Answer | Ruling | None) -> bool:
        """Whether it is in force, on anyone's word."""
        number = self.number_of(ruling) if ruling else ""
        return ruling is not None and isinstance(number, int) and gist(ruling) in map(gist, self.on(number))

    def was_stored(self, ruling: Answer | Ruling | None) -> bool:
        return ruling is not None and (self.number_of(ruling), gist(ruling)) in self.stored

    def number_of(self, ruling: Answer | Ruling, on_this_copy: bool = False) -> int | str:
        """The post's number, or why the ruling cannot be applied. One made `on_this_copy` counts posts as it does."""
        if ruling in self.withdrawn and not on_this_copy:
            return "It has been withdrawn."
        if not ruling.post.isdecimal():
            return self._linked(ruling.post) or "That link is not to a post in this copy of the thread."
        if not self.thread.complete and not on_this_copy:
            return "Posts are missing from this copy, so their numbers cannot be trusted. Name the post by its link."
        number = int(ruling.post)
        return number if 1 <= number <= len(self.thread.posts) else f"There is no post {ruling.post}."

    def _linked(self, link: str) -> int | None:
        """By its whole address, or else by its id among the link's parts."""
        parts = set(re.split(r"[/?#=&]+|post-", link.partition("//")[2].partition("/")[2]))
        linked = [post for post in self.thread.posts if post.url == link]
        linked = linked or [post for post in self.thread.posts if post.id and re.sub(r"^t\d_", "", post.id) in parts]
        return linked[-1].number if linked else None

    def add(self, ruling: Answer | Ruling, made_in: int | None = None) -> bool:
        """True if it changes anything."""
        self.withdrawn.discard(ruling)
        number = self.number_of(ruling, on_this_copy=made_in is None)
        if isinstance(number, str):
            return False
        if made_in is None:
            self.stored.add((number, gist(ruling)))
        if isinstance(ruling, Answer):
            return self._answer(number, ruling)
        if ruling.kind == "withdraw":
            return self._withdraw(number, ruling.text, posted=made_in is not None)
        self.made_in = max(self.made_in, made_in or len(self.thread.posts) + 1)
        key = (ruling.kind, number, ruling.line)
        earlier = self.in_force.get(key)
        if ruling.kind in _OPPOSITES:
            self.in_force.pop((_OPPOSITES[ruling.kind], number, None), None)
        self.in_force[key] = ruling
        return earlier is None or _words(earlier.text) != _words(ruling.text)

    def _answer(self, number: int, answer: Answer) -> bool:
        """It takes the place of an earlier answer to the same question."""
        earlier = self.answers.get(number, [])
        self.answers[number] = [*(each for each in earlier if not answer.overrules(each)), answer]
        return all(_words(gist(each)) != _words(gist(answer)) for each in earlier)

    def _withdraw(self, number: int, words: str | None, *, posted: bool) -> bool:
        """An undoing on the page takes back only what pbp itself gave the moderator to post."""
        meant = [each for each in self.on(number) if _words(words) in (_words(gist(each)), _words(_brief(each)))]
        meant = [each for each in meant if posted or each in self.in_replies]
        for each in meant:
            self.drop(number, each)
        return bool(meant)

    def drop(self, number: int, ruling: Answer | Ruling) -> None:
        self.withdrawn.add(ruling)
        if isinstance(ruling, Answer):
            self.answers[number].remove(ruling)
        else:
            del self.in_force[ruling.kind, number, ruling.line]

    def refusal(self, answer: Answer) -> str:
        return self.refusals.get(answer, "")

    def answers_alone(self) -> "Rulings":
        """Answers say what was so all along, and so are no hindsight."""
        alone = Rulings(self.thread)
        alone.answers, alone.new_names = self.answers, self.new_names
        return alone

    def retyped(self, post: Post) -> Post:
        """The post as its rulings have it read."""
        lines = post.text.split("\n")
        places = [place for place, line in enumerate(lines) if line.strip()]
        for number, place in enumerate(places, 1):
            if ruling := self.in_force.get(("retype", post.number, number)):
                lines[place] = ruling.text or "-"
        return replace(post, text="\n".join(lines))


def gist(ruling: Answer | Ruling) -> str:
    """What it says, without the post that it is about."""
    if isinstance(ruling, Answer):
        return ruling.words.partition(f"post {ruling.post}")[2].lstrip(", ")
    if ruling.kind == "retype":
        return f"line {ruling.line} reads: {ruling.text}"
    return _GISTS.get(ruling.kind, ruling.kind)


def _brief(ruling: Answer | Ruling) -> str:
    return f"line {ruling.line} reads" if ruling.kind == "retype" else gist(ruling)


def withdrawal(ruling: Answer | Ruling) -> Ruling:
    return Ruling("withdraw", ruling.post, text=_brief(ruling))


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", (text or "").casefold())


def posted_rulings(thread: Thread, readings: Sequence[Reading], moderators: Iterable[str]) -> Rulings:
    rulings = Rulings(thread)
    for reading in readings:
        for move in reading.moves:
            if isinstance(move, RulingLine) and move.ruling and is_moderator(reading.post, moderators):
                rulings.add(move.ruling, reading.post.number)
                if any(line.zone == "reply" for line in reading.lines):
                    rulings.in_replies.add(move.ruling)
    return rulings


def hindsight(rulings: Rulings, unruled: Audit) -> Callable[[int, str], bool]:
    """Nobody could have known of a ruling before it was made, so it turns no earlier post into a mistake."""
    wrong_anyway = {(finding.post, finding.rule) for finding in unruled.mistakes}
    retyped = rulings.posts_under("retype")
    # The replay applies a posted ruling on armor only from its own post on, so a mistake under it came after it.
    armor_ruled_in_thread = bool(rulings.posts_under("ignores-armor")) and rulings.made_in <= len(unruled.posts)

    def only_in_hindsight(post: int, rule: str) -> bool:
        came_after = post >= rulings.made_in or (armor_ruled_in_thread and rule == "soak-armor")
        return not (came_after or post in retyped or (post, rule) in wrong_anyway)

    return only_in_hindsight

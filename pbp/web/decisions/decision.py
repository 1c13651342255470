"""One decision of a moderator's, kept whole or not at all: the rulings, what they teach, and the replay."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from flask import Response, request, url_for

from pbp.archive.store import Archive
from pbp.model.answer import Answer
from pbp.model.board import Lesson, Ruling
from pbp.model.errors import PbpError
from pbp.model.thread import Post
from pbp.replay.rulings.in_force import gist
from pbp.settings.lessons import read_lessons, write_lessons
from pbp.web.decisions import rulings
from pbp.web.desk import DEMO, desk, fight_asked_for
from pbp.web.responses import go


class Decision:
    def __init__(self, archive: Archive, key: str) -> None:
        self._archive, self.record = archive, archive.record(key)
        self.audit = self.record.audit
        self.for_the_board = self.lessons_before = () if key == DEMO else read_lessons(desk().settings().archive)

    def post(self) -> Post:
        """By its link where it has one, since pages added in another tab may have moved its number."""
        name, seen = request.form.get("post", ""), request.form.get("seen")
        post = next((post for post in self.record.thread.posts if rulings.name_of(post) == name), None)
        if post is None:
            raise PbpError("That post is no longer in this fight. Reload the page.")
        if seen and seen != rulings.digest(post.text):
            raise PbpError(rulings.STALE)
        return post

    def rule(self, made: Sequence[Answer | Ruling], taught: Sequence[Lesson] = ()) -> None:
        learnt = [replace(lesson, source=self._source(made[0])) for lesson in taught]
        self.for_the_board = (*self.for_the_board, *learnt)
        self.store(rulings.with_rulings(self.record.rulings, made), (*self.record.board.lessons, *learnt))
        for answer in (each for each in made if isinstance(each, Answer)):
            post = rulings.post_named(answer.post, self.audit.thread.posts)
            if post and answer not in self.audit.unposted_answers and (why := rulings.refusal_on(post, self.audit)):
                raise PbpError(f"That cannot be applied. {why}")

    def undo(self, undone: Sequence[Answer | Ruling], post: Post) -> bool:
        """True if a lesson goes with them."""
        lessons = (*self.record.board.lessons, *self.for_the_board)
        taught = [lesson for lesson in lessons if lesson.source == self._source(undone[0])]
        self.for_the_board = without(self.for_the_board, taught)
        self.store(
            rulings.without_rulings(self.record.rulings, undone, post), without(self.record.board.lessons, taught)
        )
        return bool(taught)

    def seat(self, moderators: Sequence[str]) -> None:
        """It is stored with the next ruling."""
        self.record = replace(self.record, board=replace(self.record.board, moderators=tuple(moderators)))

    def store(self, kept: rulings.Stored, lessons: Sequence[Lesson]) -> None:
        board = replace(self.record.board, lessons=tuple(dict.fromkeys(lessons)))
        self.audit = self._archive.set_rulings(self.record.key, kept, board=board)

    def told(self, post: Post, said: str) -> Response:
        return go(url_for("fight.show", key=self.record.key, post=post.number, _anchor=f"post-{post.number}"), said)

    def _source(self, ruling: Answer | Ruling) -> str:
        return rulings.digest(self.record.key, gist(ruling), ruling.anchor)


def without(lessons: Sequence[Lesson], gone: Collection[Lesson]) -> tuple[Lesson, ...]:
    return tuple(lesson for lesson in lessons if lesson not in gone)


@contextmanager
def deciding() -> Iterator[Decision]:
    """On the fight that the request names. An error leaves it as it was. The demo teaches the board nothing."""
    key = fight_asked_for().key
    with desk().archive(key) as archive, archive.transaction():
        decision = Decision(archive, key)
        yield decision
        if key != DEMO and decision.for_the_board != decision.lessons_before:
            write_lessons(desk().settings().archive, dict.fromkeys(decision.for_the_board))

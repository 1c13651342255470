"""A thread's posts to readings, in order, since each post may name people whom an earlier one brought in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from parsers.reading.people.cast import ROLL, gather_cast
from parsers.reading.people.roster import Roster
from parsers.reading.post import PostReader
from parsers.reading.sheets.finding import find_sheets
from parsers.reading.text.lexicon import Lexicon
from pbp.model.action import Action, Reading
from pbp.model.board import Vocabulary
from pbp.model.sheet import Sheet
from pbp.model.thread import Post

_MECHANICS = re.compile(rf"{ROLL.pattern}|(?:spend|take|heal)(?:s|ing)? \d", re.IGNORECASE)


def read_thread(
    posts: Sequence[Post], sheets: Iterable[Sheet], vocabulary: Vocabulary, moderators: Iterable[str]
) -> tuple[list[Reading], list[Sheet]]:
    """The readings, and every sheet: those given, then those posted for anyone else."""
    found = [find_sheets(post.text, post.author, vocabulary) for post in posts]
    cast = gather_cast(sheets, posts, found)
    roster, lexicon = Roster(cast, vocabulary.nicknames, moderators), Lexicon(vocabulary, cast)
    readings: list[Reading] = []
    written: set[str] = set()
    for post, in_post in zip(posts, found, strict=True):
        reading = PostReader(post, lexicon, roster, vocabulary.rollers).read(
            [(s.start, s.end) for s in in_post], readings[-3:]
        )
        readings.append(replace(reading, actions=reading.actions + _boxed_rolls(post, written)))
        written.update(_squeezed(line) for line in post.text.splitlines())
    _spell_names(readings, roster)
    return readings, cast


def _squeezed(line: str) -> str:
    return re.sub(r"\W", "", line.casefold())


def _boxed_rolls(post: Post, written: set[str]) -> tuple[Action, ...]:
    """A roll in a quote that nobody wrote earlier may be the player's own, boxed for looks."""
    for line in (line for quote in post.quotes for line in quote.splitlines() if _MECHANICS.search(line)):
        squeezed = _squeezed(line)
        if squeezed not in written and not any(squeezed in earlier for earlier in written):
            return (
                Action(
                    "remark",
                    0,
                    0,
                    what="A quote holds mechanics that no earlier post has. Quotes are not read: if it is this post's own, post it outside the quote.",
                ),
            )
    return ()


def _spell_names(readings: list[Reading], roster: Roster) -> None:
    shown = {name: character.shown for name, character in roster.characters.items() if character.shown != name}
    for action in (action for reading in readings for action in reading.actions) if shown else ():
        action.actor, action.target = (
            shown.get(action.actor or "", action.actor),
            shown.get(action.target or "", action.target),
        )
        action.stand_ins = tuple(shown.get(name, name) for name in action.stand_ins)
        action.plan = tuple(shown.get(name, name) for name in action.plan)

"""A thread's posts to readings, in order, since each post may name people whom an earlier one brought in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from parsers.reading.boxed_rolls import BoxedRolls
from parsers.reading.people.cast import gather_cast
from parsers.reading.people.roster import Roster
from parsers.reading.post import PostReader
from parsers.reading.sheets.finding import find_sheets
from parsers.reading.text.lexicon import Lexicon
from pbp.model.action import Reading
from pbp.model.board import Vocabulary
from pbp.model.sheet import Sheet
from pbp.model.thread import Post


def read_thread(
    posts: Sequence[Post], sheets: Iterable[Sheet], vocabulary: Vocabulary, moderators: Iterable[str]
) -> tuple[list[Reading], list[Sheet]]:
    """The readings, and every sheet: those given, then those posted for anyone else."""
    found = [find_sheets(post.text, post.author, vocabulary) for post in posts]
    cast = gather_cast(sheets, posts, found, moderators)
    roster, lexicon = Roster(cast, vocabulary.nicknames, moderators), Lexicon(vocabulary, cast)
    boxed_rolls = BoxedRolls()
    readings: list[Reading] = []
    for post, in_post in zip(posts, found, strict=True):
        spans = [(sheet.start, sheet.end) for sheet in in_post]
        reading = PostReader(post, lexicon, roster, vocabulary.rollers).read(spans, earlier=readings[-3:])
        if remarks := boxed_rolls.remarks_on(post):
            reading = replace(reading, actions=(*reading.actions, *remarks))
        readings.append(reading)
    _spell_names(readings, roster)
    return readings, cast


def _spell_names(readings: list[Reading], roster: Roster) -> None:
    """A name that was first met in lower case takes the capital that a later post gave it."""
    shown = {name: character.shown for name, character in roster.characters.items() if character.shown != name}
    if not shown:
        return
    for action in (action for reading in readings for action in reading.actions):
        action.actor = shown.get(action.actor or "", action.actor)
        action.target = shown.get(action.target or "", action.target)
        action.stand_ins = tuple(shown.get(name, name) for name in action.stand_ins)
        action.plan = tuple(shown.get(name, name) for name in action.plan)

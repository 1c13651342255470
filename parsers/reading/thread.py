"""A thread's posts to readings, in order, since each post may name people whom an earlier one brought in."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.reading.boxed_rolls import BoxedRolls
from parsers.reading.habits import Habits
from parsers.reading.known_names import known_names
from parsers.reading.moves.figures import Checksum
from parsers.reading.people.cast import gather_cast, with_sheets
from parsers.reading.people.roster import Roster
from parsers.reading.post import PostReader
from parsers.reading.sheets.finding import find_sheets
from parsers.reading.tagger.model import load_model
from parsers.reading.tagger.questions import Tagger
from parsers.reading.text.lexicon import Lexicon
from pbp.model.action import Reading
from pbp.model.board import Lesson, Vocabulary
from pbp.model.sheet import Sheet
from pbp.model.thread import Post


def read_thread(
    posts: Sequence[Post],
    sheets: Sequence[Sheet],
    vocabulary: Vocabulary,
    moderators: Sequence[str],
    checksum: Checksum,
    tagger: Tagger | None = None,
    lessons: Sequence[Lesson] = (),
) -> tuple[list[Reading], list[Sheet]]:
    """The readings, and every sheet: those given, then those posted for anyone else."""
    found = [find_sheets(post.text, post.author, vocabulary) for post in posts]
    cast = gather_cast(sheets, posts, found, moderators)
    nicknames = {**known_names(lessons, posts, cast), **vocabulary.nicknames}
    roster, lexicon = Roster(cast, nicknames, moderators), Lexicon(vocabulary, cast)
    roster.posters.update(post.author.casefold() for post in posts)
    reader = PostReader(roster, lexicon, vocabulary.rollers, tagger or load_model(), checksum)
    boxed_rolls, habits = BoxedRolls(), Habits(lessons, lexicon, roster)
    readings: list[Reading] = []
    for post, in_post in zip(posts, found, strict=True):
        reading = reader.read(post, [(sheet.start, sheet.end) for sheet in in_post], earlier=readings[-3:])
        reading = habits.applied(reading)
        if remarks := boxed_rolls.remarks_on(post):
            reading = replace(reading, actions=(*reading.actions, *remarks))
        readings.append(reading)
    return with_sheets(sheets, readings, found, moderators)

"""A thread's posts to readings, in order, since each post may name people whom an earlier one brought in."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from parsers.reading.bookmarks import Bookmark, Bookmarks
from parsers.reading.boxed_rolls import BoxedRolls
from parsers.reading.habits import Habits
from parsers.reading.moves.figures import Checksum
from parsers.reading.people.cast import gather_cast, with_sheets
from parsers.reading.people.duels import fighters_of_a_misread_duel
from parsers.reading.people.known_names import known_names
from parsers.reading.people.roster import Roster
from parsers.reading.post import PostReader
from parsers.reading.sheets.finder import find_sheets
from parsers.reading.sheets.found import FoundSheet
from parsers.reading.tagger.model import load_model
from parsers.reading.tagger.questions import Tagger
from parsers.reading.text.lexicon import Lexicon
from pbp.model.board import Lesson, Vocabulary
from pbp.model.move import Reading
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, accounts_of


class _Setting(NamedTuple):
    """All that bears on a thread's readings, besides its posts."""

    cast: Sequence[Sheet]
    nicknames: Mapping[str, str]
    vocabulary: Vocabulary
    moderators: Sequence[str]
    lessons: Sequence[Lesson]
    posters: set[str]
    checksum: Checksum
    fighters: frozenset[str] | None = None


class _ThreadReader:
    def __init__(self, setting: _Setting, tagger: Tagger) -> None:
        roster = Roster(setting.cast, setting.nicknames, setting.moderators)
        roster.posters, roster.fighters = setting.posters, setting.fighters
        lexicon = Lexicon(setting.vocabulary, setting.cast)
        self._posts = PostReader(roster, lexicon, setting.vocabulary.rollers, tagger, setting.checksum)
        self._boxed_rolls, self._habits = BoxedRolls(), Habits(setting.lessons, lexicon, roster)
        self._unchanging = (lexicon, tagger, *(each.sheet for each in roster.characters.values()))

    def read(self, post: Post, sheets: Sequence[FoundSheet], earlier: Sequence[Reading]) -> Reading:
        reading = self._habits.applied(self._posts.read(post, sheets, earlier))
        caveats = self._boxed_rolls.caveats_on(post)
        return replace(reading, moves=(*reading.moves, *caveats)) if caveats else reading

    def copy(self) -> "_ThreadReader":
        return deepcopy(self, {id(each): each for each in self._unchanging})


BOOKMARKS = Bookmarks[_ThreadReader]()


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
    posters = {account for post in posts for account in accounts_of(post)}
    setting = _Setting(cast, nicknames, vocabulary, tuple(moderators), tuple(lessons), posters, checksum)
    readings = _readings(posts, found, setting, tagger)
    if (tagger is None or tagger.defers) and (fighters := fighters_of_a_misread_duel(readings, cast, moderators)):
        readings = _readings(posts, found, setting._replace(fighters=fighters), tagger)
    return with_sheets(sheets, readings, found, moderators)


def _readings(
    posts: Sequence[Post], found: Sequence[Sequence[FoundSheet]], setting: _Setting, tagger: Tagger | None
) -> list[Reading]:
    known, reader = ((), None) if tagger else BOOKMARKS.find(setting, posts)
    readings = list(known)
    if len(readings) < len(posts):
        reader = reader.copy() if reader else _ThreadReader(setting, tagger or load_model())
        for place in range(len(readings), len(posts) - 1):
            readings.append(reader.read(posts[place], found[place], readings[-3:]))
        readings.append((reader if tagger else reader.copy()).read(posts[-1], found[-1], readings[-3:]))
        if not tagger:
            BOOKMARKS.keep(Bookmark(setting, tuple(readings), reader))
    return readings

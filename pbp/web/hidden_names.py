"""The characters that a moderator can hide, and whom a name in `hidden` stands for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from pbp.archive.database import ArchiveError
from pbp.model.audit import Audit
from pbp.web.desk import desk

Characters = Mapping[str, Sequence[str]]  # each name, with its nicknames


def board_characters() -> Characters:
    """Those with a sheet, and those in the archive's fights."""
    try:
        with desk().archive(read_only=True) as archive:
            fought = {name: () for fight in archive.fights() for name in fight.characters}
    except ArchiveError:  # the first page says what is wrong with it
        fought = {}
    nicknames = desk().rule_set().vocabulary.nicknames
    known = {**fought, **{sheet.name: sheet.nicknames for sheet in desk().sheets()}}
    return {
        name: [*known[name], *(nickname for nickname, whose in nicknames.items() if whose == name)]
        for name in sorted(known, key=str.casefold)
    }


def names_meant(typed: str, characters: Characters) -> Iterator[str]:
    """A typed list is parted, and a part of one character's name becomes the whole of it."""
    for line in filter(None, (" ".join(line.split()) for line in typed.splitlines())):
        for name in [line] if line == "*" or _hidden_by(line, characters) else re.findall(r"[^,;\s][^,;]*", line):
            close = [each for each in characters if _words(name) and _words(name) <= _words(each)]
            yield close[0] if len(close) == 1 and not _hidden_by(name, characters) else name.strip()


def hiding_note(name: str, characters: Characters) -> str:
    """What to say beside a name that is not one character's own."""
    if name == "*" or name in characters:
        return ""
    if meant := _hidden_by(name, characters):
        return f"Hides {', '.join(meant)}."
    close = [each for each in characters if _words(name) & _words(each)] or get_close_matches(name, characters, 1)
    return "Hides nobody yet." + (f" Did you mean {close[0]}?" if close else "")


def hides_nobody(name: str, characters: Characters) -> bool:
    return name != "*" and not _hidden_by(name, characters)


def elsewhere(hidden: Sequence[str], audit: Audit) -> list[str]:
    """The hidden names that are of the board's other fights or sheets, and so are no misspellings."""
    absent = [name for name in hidden if name != "*" and not audit.called(name)]
    characters = board_characters() if absent else {}
    return [name for name in absent if _hidden_by(name, characters)]


def _hidden_by(wanted: str, characters: Characters) -> list[str]:
    """As an audit reads it: all of its words are in the name, or in one nickname."""
    words = set(wanted.casefold().split())
    aliases = ((name, alias) for name, nicknames in characters.items() for alias in (name, *nicknames))
    return list(dict.fromkeys(name for name, alias in aliases if words <= set(alias.casefold().split())))


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))

"""Which words mean what: the reader's own, the traits, and those of the rule set."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from parsers.reading.tokens import kinds
from pbp.model.board import Vocabulary
from pbp.model.sheet import Sheet

Entry = tuple[str, str]  # a token's kind and meaning

# Short forms that are fine on a sheet and are ordinary words in a post.
_TOO_COMMON = {"man", "per", "app", "will", "wit", "alert", "drive", "law", "craft", "bawl", "primal", "invest", "bit"}
_OFTEN_MISSPELT = """strength dexterity stamina successes success aggravated initiative difficulty willpower damage
    lethal bashing athletics firearms crinos glabro gnosis halved spending dodging soaking carryover""".split()  # noqa: SIM905
_NAMED_IN_PHRASES = kinds("gift raging-up rage-roll rage-action round weapon armor head called carry shift successes")
PIECE = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)?|\S")


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))


def _own_words() -> Iterator[tuple[str, Entry]]:
    words, traits = _table("words.toml"), _table("../traits.toml")
    for word in words["everyday"]["words"].split():
        yield word, ("everyday", "")
    for section, kind in (("attributes", "attribute"), ("abilities", "ability"), ("points", "point")):
        for trait, wordings in traits[section].items():
            yield from ((wording, (kind, trait)) for wording in (trait, *wordings) if wording not in _TOO_COMMON)
    for word, number in words["numbers"].items():
        yield word, ("number", str(number))
    for key, wordings in words["words"].items():
        kind, _, meaning = key.partition(":")
        yield from ((wording.strip(), (kind, meaning)) for wording in wordings.split(","))


@cache
def _own_phrases() -> dict[tuple[str, ...], Entry]:
    return {pieces(wording): entry for wording, entry in _own_words()}


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, sheets: Iterable[Sheet] = ()) -> None:
        self._phrases = dict(_own_phrases())
        self.longest: dict[str, int] = {}  # by first word
        for phrase in sorted(self._phrases, key=len):
            self.longest[phrase[0]] = len(phrase)
        for kind, table in (
            ("ability", vocabulary.abilities),
            ("armor", vocabulary.armor),
            ("weapon", vocabulary.weapons),
            ("gift", vocabulary.gifts),
        ):
            for wording, meaning in table.items():
                if wording not in _TOO_COMMON:
                    self._add(wording, (kind, meaning))
        for wording, known in vocabulary.words.items():
            if found := self.look_up(pieces(known)):
                self._add(wording, found)
        for sheet in sheets:
            own = [("gift", gift) for gift in sheet.gifts] + [("weapon", weapon.name) for weapon in sheet.weapons]
            for kind, name in own + ([("armor", sheet.armor.name)] if sheet.armor else []):
                if not self.look_up(pieces(name)):
                    self._add(name, (kind, name.lower()))
        # The longest word of each phrase, and its kinds: a sentence without the word cannot hold the phrase.
        self.key_words: dict[str, set[str]] = {}
        for phrase, (kind, _) in self._phrases.items():
            if kind != "everyday" and (len(phrase) == 1 or kind in _NAMED_IN_PHRASES):
                self.key_words.setdefault(max(phrase, key=len).partition("'")[0], set()).add(kind)

    def _add(self, wording: str, entry: Entry) -> None:
        if phrase := pieces(wording):
            self._phrases[phrase] = entry
            self.longest[phrase[0]] = max(self.longest.get(phrase[0], 0), len(phrase))

    def look_up(self, phrase: tuple[str, ...]) -> Entry | None:
        return self._phrases.get(phrase)

    def nearest(self, word: str) -> Entry | None:
        """What a misspelt game term was meant to be."""
        meant = _spelling(word) if 5 <= len(word) <= 14 else None
        return self._phrases.get((meant,)) if meant else None


def pieces(wording: str) -> tuple[str, ...]:
    return tuple(PIECE.findall(wording.lower().replace("’", "'")))


@cache
def _spelling(word: str) -> str | None:
    alike = [term for term in _OFTEN_MISSPELT if term[0] == word[0] and abs(len(term) - len(word)) <= 2]
    swapped = [term for term in alike if sorted(term) == sorted(word)]
    return next(iter(swapped or difflib.get_close_matches(word, alike, n=1, cutoff=0.85)), None)

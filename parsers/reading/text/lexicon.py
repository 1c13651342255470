"""Which words mean what: the reader's own, the traits, and those of the rule set."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pbp.model.board import Vocabulary
from pbp.model.sheet import Sheet

Entry = tuple[str, str]  # a token's kind and meaning
Phrase = tuple[str, ...]

WORDS = Path(__file__).with_name("words.toml")
_TRAITS = Path(__file__).parents[1] / "traits.toml"

# Short forms that are fine on a sheet and are ordinary words in a post.
_TOO_COMMON = {"man", "per", "app", "will", "wit", "alert", "drive", "law", "craft", "bawl", "primal", "invest", "bit"}
_OFTEN_MISSPELT = """strength dexterity stamina successes success aggravated initiative difficulty willpower damage
    lethal bashing athletics firearms crinos glabro gnosis halved spending dodging soaking carryover""".split()  # noqa: SIM905
_PIECE = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)?|[-=]{1,2}>|\S")


class Lexicon:
    """One thread's words. A later wording replaces an earlier one, except that a sheet's own replace none."""

    def __init__(self, vocabulary: Vocabulary, sheets: Iterable[Sheet] = ()) -> None:
        self._entries = dict(_own_entries())
        self._add_rule_set(vocabulary)
        for sheet in sheets:
            self._add_sheet(sheet)
        self.words: dict[str, Entry] = {}  # the wordings of one word
        self.second_words: dict[str, set[str]] = {}  # of the longer wordings, by their first
        self.units = _units()  # letters that mean something only when they are glued to a number
        self._longest = max(map(len, self._entries))
        for phrase, entry in self._entries.items():
            self._index(phrase, entry)

    def entry(self, phrase: Phrase) -> Entry | None:
        return self._entries.get(phrase)

    def phrase_at(self, words: list[str], index: int) -> tuple[int, Entry] | None:
        """The longest wording of two words or more that starts here, and its length."""
        ahead = tuple(words[index : index + self._longest])
        for length in range(len(ahead), 1, -1):
            if entry := self._entries.get(ahead[:length]):
                return length, entry
        return None

    def nearest(self, word: str) -> Entry | None:
        """What a misspelt game term was meant to be."""
        meant = _spelling(word) if 5 <= len(word) <= 14 else None
        return self.words.get(meant) if meant else None

    def _add_rule_set(self, vocabulary: Vocabulary) -> None:
        self._add_all("ability", vocabulary.abilities)
        self._add_all("armor", vocabulary.armor)
        self._add_all("weapon", vocabulary.weapons)
        self._add_all("gift", vocabulary.gifts)
        for wording, known in vocabulary.words.items():
            if entry := self._entries.get(pieces(known)):
                self._add(wording, entry)

    def _add_sheet(self, sheet: Sheet) -> None:
        own = [("gift", gift) for gift in sheet.gifts] + [("weapon", weapon.name) for weapon in sheet.weapons]
        own += [("gift", feature.name) for feature in sheet.features if feature.kind in ("power", "fetish", "talen")]
        for kind, name in own + ([("armor", sheet.armor.name)] if sheet.armor else []):
            if pieces(name) not in self._entries:
                self._add(name, (kind, name.lower()))

    def _add_all(self, kind: str, meanings: Mapping[str, str]) -> None:
        for wording, meaning in meanings.items():
            if wording not in _TOO_COMMON:
                self._add(wording, (kind, meaning))

    def _add(self, wording: str, entry: Entry) -> None:
        if phrase := pieces(wording):
            self._entries[phrase] = entry

    def _index(self, phrase: Phrase, entry: Entry) -> None:
        if len(phrase) == 1:
            self.words[phrase[0]] = entry
        else:
            self.second_words.setdefault(phrase[0], set()).add(phrase[1])


def pieces(wording: str) -> Phrase:
    wording = wording.lower()
    return (wording,) if wording.isalpha() else tuple(_PIECE.findall(wording.replace("’", "'")))


@cache
def _own_entries() -> dict[Phrase, Entry]:
    return {pieces(wording): entry for wording, entry in _own_wordings()}


@cache
def _table(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def _units() -> dict[str, Entry]:
    return {unit: _entry(key) for key, units in _table(WORDS)["units"].items() for unit in units.split()}


def _entry(key: str) -> Entry:
    kind, _, meaning = key.partition(":")
    return kind, meaning


def _own_wordings() -> Iterator[tuple[str, Entry]]:
    words, traits = _table(WORDS), _table(_TRAITS)
    for word in words["everyday"]["words"].split():
        yield word, ("everyday", "")
    for meaning, wordings in words["people"].items():
        yield from ((wording, ("word", meaning)) for wording in wordings.split())
    for section, kind in (("attributes", "attribute"), ("abilities", "ability"), ("points", "point")):
        for trait, wordings in traits[section].items():
            yield from ((wording, (kind, trait)) for wording in (trait, *wordings) if wording not in _TOO_COMMON)
    for word, number in words["numbers"].items():
        yield word, ("number", str(number))
    for kind, signs in words["signs"].items():
        yield from ((sign, (kind, "")) for sign in signs.split())
    for key, wordings in words["words"].items():
        yield from ((wording.strip(), _entry(key)) for wording in wordings.split(","))


@lru_cache(maxsize=10_000)
def _spelling(word: str) -> str | None:
    letters = set(word)
    alike = [term for term in _OFTEN_MISSPELT if term[0] == word[0] and abs(len(term) - len(word)) <= 2]
    alike = [term for term in alike if len(letters.symmetric_difference(term)) <= 4]
    if not alike:
        return None
    import difflib  # late, since most words are like no game term

    swapped = [term for term in alike if sorted(term) == sorted(word)]
    return next(iter(swapped or difflib.get_close_matches(word, alike, n=1, cutoff=0.85)), None)

"""The words that sheets are read with: pbp's own, and a board's."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, get_args

from pbp.model.board import Vocabulary
from pbp.model.game import ATTRIBUTES, FORMS, POINTS, Form
from pbp.model.sheet import FeatureKind

FEATURES: tuple[FeatureKind, ...] = tuple(kind for kind in get_args(FeatureKind) if kind != "gear")
LISTS = ("gifts", "weapons", "armor", "gear", "specialties", *FEATURES)  # labels whose items may be on the lines below

_HERE = Path(__file__).parent


class Wordings(NamedTuple):
    """Finds any of some wordings in a text, longest first, and says what each means."""

    meanings: Mapping[str, str]
    pattern: re.Pattern[str]

    def meaning(self, wording: str) -> str | None:
        return self.meanings.get(fold(wording))

    def first(self, text: str) -> str | None:
        """The meaning of the first wording in `text`."""
        match = self.pattern.search(text)
        return self.meaning(match[0]) if match else None


def fold(words: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", words).lower().split())


def is_ability(trait: str) -> bool:
    return trait not in ATTRIBUTES and trait not in POINTS


def forms_in(text: str) -> list[Form]:
    return [word for word in re.findall("[a-z]+", text.lower()) if word in FORMS]


def traits(vocabulary: Vocabulary) -> Wordings:
    return _traits(tuple(vocabulary.abilities.items()), tuple(vocabulary.words.items()))


def of(meanings: Mapping[str, str]) -> Wordings:
    """The wordings of a vocabulary's weapons, armour or Gifts."""
    return _wordings(tuple(meanings.items()))


@cache
def table(name: str) -> Wordings:
    """One of the tables of words.toml."""
    return _wordings(tuple((word, key) for key, words in _file("words.toml")[name].items() for word in words))


@cache
def among(name: str) -> Wordings:
    """One of the lists of words.toml, in which each wording means itself."""
    return _wordings(tuple((word, word) for word in listed(name)))


@cache
def listed(name: str) -> tuple[str, ...]:
    return tuple(_file("words.toml")["lists"][name])


@cache
def _file(name: str) -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((_HERE / name).read_text(encoding="utf-8"))


@lru_cache(maxsize=16)
def _traits(abilities: tuple[tuple[str, str], ...], words: tuple[tuple[str, str], ...]) -> Wordings:
    groups = _file("../traits.toml")
    own = {
        word: trait
        for group in ("attributes", "abilities", "points")
        for trait, others in groups[group].items()
        for word in (trait, *others)
    } | dict(abilities)
    return _wordings(tuple((own | {word: own[known] for word, known in words if known in own}).items()))


@lru_cache(maxsize=64)
def _wordings(pairs: tuple[tuple[str, str], ...]) -> Wordings:
    # A digit may touch a wording ("Str3"), and a letter may not.
    pattern = rf"(?<![^\W\d_])(?:{any_of(word for word, _ in pairs)})(?![^\W\d_])"
    return Wordings(dict(pairs), re.compile(pattern, re.IGNORECASE))


def any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(re.escape(word) for word in longest_first) or "(?!)"

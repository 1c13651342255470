"""Reads what a character is said to be: "drowned fomor", "Metis Theurge of the Uktena"."""

import re

from parsers.reading.sheets.lexicon import listed, table
from pbp.model.game import Nature

_NATURES: dict[str, Nature] = {"human": "mortal", "kinfolk": "mortal", "garou": "garou", "black spiral dancer": "garou"}
# The word must end its phrase: a "Bane of Giants", a "Spirit-Talker" and a "human form" are none of these.
_PHRASE_ENDS = re.compile(
    r"\s*(?:$|[,;:.()\[\]|/#\d]|- |x\d|(?-i:[A-Z])\b|(?:homid|metis|lupus|with|each|extras?|mooks?)\b)", re.I
)
_WORD = re.compile(r"[^\W\d_]+")


def creature_in(text: str, *, anywhere: bool = False) -> str | None:
    """`anywhere` is for a field that is about nothing else, such as "Type: vampire of the Sabbat"."""
    creatures = table("creatures")
    found = [
        creatures.meaning(match[0])
        for match in creatures.pattern.finditer(text)
        if _PHRASE_ENDS.match(text, match.end()) or (anywhere and not text.startswith("-", match.end()))
    ]
    # A "fomor, once human" is a fomor.
    return min(found, key=lambda creature: creature in ("human", "animal", "garou", "other"), default=None)


def nature_of(creature: str) -> Nature:
    return _NATURES.get(creature, "other")


def is_lineage(text: str) -> bool:
    """Whether a line gives an auspice, with a breed, tribe or rank, and says nothing else."""
    words = set(_WORD.findall(text.lower())) if len(text) <= 100 else set()
    others = words.difference(listed("auspices"))
    return bool(others) and others != words and others <= {*listed("lineage"), *table("breeds").meanings}


def only_describes(text: str) -> bool:
    """Whether some words say what a character is, and not who."""
    words = _WORD.findall(table("creatures").pattern.sub(" ", text).lower())
    return bool(creature_in(text)) and set(words) <= set(table("breeds").meanings)

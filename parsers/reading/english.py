"""Small pieces of plain English, for saying how a line was read."""

from collections.abc import Sequence
from functools import lru_cache

_SMALL_WORDS = ("of", "the", "de")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else many or one + 's'}"


def damage(levels: int, kind: str | None) -> str:
    return f"{levels or 'no'} {kind} damage" if kind else f"{levels or 'no'} damage"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


@lru_cache(maxsize=256)
def titled(name: str) -> str:
    """As in "Luna's Armor", "Spirit of the Fray" and "Primal-Urge"."""
    words = ("-".join(map(str.capitalize, word.split("-"))) for word in name.split())
    return " ".join(
        word.lower() if place and word.lower() in _SMALL_WORDS else word for place, word in enumerate(words)
    )


def with_article(noun: str) -> str:
    if noun.endswith("s") and not noun.endswith("ss"):
        return noun
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"

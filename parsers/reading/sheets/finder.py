"""Finds the character sheets in a post or a file."""

import re

from parsers.reading.sheets.found import FoundSheet
from pbp.model.board import Vocabulary

# A sheet has a header, or else two Physical Attributes that are no terms of a sum. Most posts have neither.
_FREE = r"(?![a-z])(?![ :]{0,2}(?:\d{0,2}\)?|\(\d\d?\)) ?(?:\+|plus\b))"
_DEXTERITY = re.compile(rf"dex(?<!\+dex)(?<!\+ dex)(?<!plus dex)[a-z]{{0,7}}{_FREE}")
_STRENGTH_OR_STAMINA = re.compile(rf"st(?<![a-z]st)(?:r|re?n[a-z]{{0,4}}|a|am[a-z]{{0,3}}|m){_FREE}")
_TWO_ABILITIES = re.compile(r"(?:(?:brawl|melee|dodge|firearms):? \d\W{1,3}){2}")
# An enemy may have none: a spirit has only points, and a vampire's line may give little but its powers.
_ENEMY = re.compile(r"(?:essence|celerity|fortitude|potence)\W{0,3}[\d●•]|\d essence|: ?stock |ruling.{0,300}\badd ")
_SPIRIT = re.compile(
    r"\b(?:spirit|bane|scrag|[gj]a[fg]{2}ling|elemental).{0,80}\b(?:gnosis|gn)\W{0,3}[\d●•]", re.DOTALL
)
_HEADER = re.compile(
    r"name\W{0,6}[:=|\t-]|breed\b|(?:homid|metis|lupus)\W{1,3}(?:ragabash|theurge|philodox|galliard|ahroun)|character\W{0,3}:"
)
_HEADER_WORDS = ("name", "breed", "character", "ragabash", "theurge", "philodox", "galliard", "ahroun")


def find_sheets(
    text: str, author: str | None, vocabulary: Vocabulary, *, sheets_only: bool = False
) -> list[FoundSheet]:
    """`sheets_only` says that the text is known to hold sheets and no fight, so that less evidence is needed."""
    if not sheets_only and not _may_hold_a_sheet(text.lower()):
        return []
    # Loaded late, since most threads have no sheet in them.
    from parsers.reading.sheets.stock import added_by_rulings, stock_enemies
    from parsers.reading.sheets.text_sheets import assemble

    added, rest = added_by_rulings(text, author, vocabulary)
    stock, rest = stock_enemies(rest, author, vocabulary)
    return sorted([*added, *stock, *assemble(rest, author, vocabulary, sheets_only)], key=lambda found: found.start)


def _may_hold_a_sheet(text: str) -> bool:
    if any(word in text for word in _HEADER_WORDS) and _HEADER.search(text):
        return True
    if _ENEMY.search(text) or ("gn" in text and _SPIRIT.search(text)):
        return True
    if "dex" not in text or not _DEXTERITY.search(text):
        return False
    return bool(_STRENGTH_OR_STAMINA.search(text) or _TWO_ABILITIES.search(text))

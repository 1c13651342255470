"""Telling a sentence of mechanics from story that happens to hold numbers or game words."""

import re

from parsers.reading.tokens import BRACKETS, OPERATORS, Token, at, beside, kinds, kinds_in

ROLL = r"\d ?/ ?2 ?=|\dd10|\d (?:successes|sux|dice)\b|\d, ?\d+, ?\d"  # in text that has not been scanned

_LABELLED = kinds("attribute ability dice successes pool difficulty carry net point")
_COUNTED = _LABELLED | kinds("type levels damage")
_ROLLS = kinds("attack weapon defense damage soak initiative healing raging-up rage-roll gift")
_FIELDS = _ROLLS | kinds("actions rage-action spend shift split activate status successes roll")
_BESIDE_FACES = _LABELLED | _ROLLS | kinds("roll")
_MODIFIERS = kinds("wounds split armor arms gift bonus")
_OUTCOMES = kinds("botch failure damage takes nothing specialty type willpower point")


def shows_a_roll(text: str) -> bool:
    return re.search(ROLL, text) is not None


def looks_like_mechanics(tokens: list[Token], found: set[str], continuing: bool) -> bool:
    """`found` are the sentence's kinds. `continuing` says that a roll just above awaits figures, or just had them."""
    if "d10" in found or "undrawn" in found or ("faces" in found and (continuing or _is_roll_of_faces(found))):
        return True
    if any(token.ooc and token.kind not in BRACKETS for token in tokens):
        return True
    if "colon" in found and _is_field(tokens):
        return True
    if "hash" in found and _has_pair(tokens, "hash", "point"):  # "#rage"
        return True
    if continuing and "automatic" in found and _has_pair(tokens, "automatic", "successes"):
        return True
    return _has_telling_figures(tokens, continuing)


def is_terse_outcome(tokens: list[Token], found: set[str]) -> bool:
    """Right after a roll, "No damage." and "Botch!" are part of it."""
    return not found.isdisjoint(_OUTCOMES) and sum(token.kind == "word" for token in tokens) <= len(tokens) // 3


def has_mechanical_figures(tokens: list[Token]) -> bool:
    """Whether dropping this sentence would drop something that a moderator would want checked."""
    for index, token in enumerate(tokens):
        if token.used:
            continue
        if token.faces or (token.figure and not token.spelt_figure and _is_checkable(tokens, index)):
            return True
    return False


def _is_checkable(tokens: list[Token], index: int) -> bool:
    kind = tokens[index].kind
    return (kind in _COUNTED and kind != "difficulty") or _is_sum(tokens, index)


def _is_roll_of_faces(found: set[str]) -> bool:
    """A list of numbers is a roll only beside a game word, or with no story around it."""
    return "word" not in found or not found.isdisjoint(_BESIDE_FACES)


def _is_field(tokens: list[Token]) -> bool:
    """A label in game terms, then a colon: "Defence: block"."""
    colon = next((index for index, token in enumerate(tokens[:4]) if token.kind == "colon"), 0)
    label = tokens[:colon]
    return "word" not in kinds_in(label) and any(token.kind in _FIELDS or token.meaning == "against" for token in label)


def _has_pair(tokens: list[Token], first: str, second: str) -> bool:
    return any(token.kind == first and at(tokens, index + 1).kind == second for index, token in enumerate(tokens))


def _has_telling_figures(tokens: list[Token], continuing: bool) -> bool:
    """One figure in digits is enough. Story spells its numbers out, so those must add up to more."""
    spelt = 0
    for index, token in enumerate(tokens):
        if not token.figure:
            continue
        if token.spelt or token.spelt_figure:
            spelt += _weight_of_spelt(tokens, index, continuing)
        elif _is_labelled(tokens, index) or _is_sum(tokens, index) or _belongs_to_a_roll(tokens, index, continuing):
            return True
    return spelt >= 2


def _weight_of_spelt(tokens: list[Token], index: int, continuing: bool) -> int:
    """2 for "three successes", 1 for "two levels", and 0 for "two levels below"."""
    token = tokens[index]
    if continuing and len(tokens) == 1:
        return 2
    if token.kind not in _COUNTED or at(tokens, index + 1).kind == "word":
        return 0
    game_unit = token.kind in ("successes", "dice") and token.text not in ("hits", "die", "dies")
    return 2 if continuing or game_unit else 1


def _is_labelled(tokens: list[Token], index: int) -> bool:
    """As in "Dex 4" and "3 levels", and not "level 3" or "3 damage reports"."""
    token = tokens[index]
    if token.kind == "damage":
        return at(tokens, index + 1).kind != "word"
    return token.figure_first if token.kind == "levels" else token.kind in _COUNTED


def _is_sum(tokens: list[Token], index: int) -> bool:
    """As in "7/2 = 4" and "4 + 3 = 7"."""
    index += at(tokens, index + 1).kind == "close"  # "3 (armor) + 5 (Gift)"
    after, next_one = at(tokens, index + 1), beside(tokens, index + 1, 1, kinds("open"), 2)
    if after.kind == "half":
        return next_one.kind in ("equals", "rounded", "number", "successes", "comma", "fraction")
    if after.kind not in OPERATORS or not next_one.figure:
        return False
    return any(token.text == "=" or token.kind == "half" for token in tokens[index : index + 12])


def _belongs_to_a_roll(tokens: list[Token], index: int, continuing: bool) -> bool:
    """A modifier or a bare number that goes on with the roll above, or a bare number under its own heading."""
    if tokens[index].kind != "number":
        return continuing and tokens[index].kind in _MODIFIERS
    among_story = "word" in (at(tokens, index - 1).kind, at(tokens, index + 1).kind)
    return not among_story and (continuing or _follows_heading(tokens, index))


def _follows_heading(tokens: list[Token], index: int) -> bool:
    """As in "Soak: 3", "initiative 14" and "Claw at Bo: 4"."""
    before = at(tokens, index - 1)
    heading = at(tokens, index - 2) if before.kind in ("colon", "equals") else before
    if heading.kind in ("soak", "initiative", "damage", "rage-roll", "healing"):
        return True
    return before.kind == "colon" and any(token.kind in _ROLLS for token in tokens[:index])

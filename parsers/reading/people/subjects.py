"""Whether a name is the one who acts, or the one who is acted on."""

from parsers.reading.people import naming
from parsers.reading.tokens import Token, at, beside, kinds

_GOVERNS = kinds("at from with for of attack weapon defense arms healing soak deals")
_BEFORE_NAME = kinds("the colon a")
_BEFORE_TARGET = _BEFORE_NAME | kinds("open comma minus equals in")
_DEEDS = naming.VERBS | kinds("has not regain frenzy deals")
_VERBS = _DEEDS | kinds("equals in")


def is_subject(tokens: list[Token], index: int, playable: bool) -> bool:
    """`playable` says that the post's account may speak for the one named."""
    if not playable and _is_only_mentioned(tokens, index):
        return False
    before, after = beside(tokens, index, -1, _BEFORE_NAME), at(tokens, index + 1)
    if before.kind in _GOVERNS:
        return _starts_a_clause(tokens, index, before)
    if _follows_an_aim(tokens, index, before):
        return after.kind in _DEEDS
    second_object = before.kind == "and" and at(tokens, index - 2).kind == "object"  # "at Ana and Bo"
    return not second_object or after.kind in _VERBS


def _is_only_mentioned(tokens: list[Token], index: int) -> bool:
    """As in "your turn, Bo," and "dodging Bo's claws"."""
    after = at(tokens, index + 1)
    addressed = index > 0 and after.kind in ("comma", "close") and at(tokens, index + 2).kind != "in"
    return addressed or (tokens[index].possessive and after.kind == "weapon")


def _starts_a_clause(tokens: list[Token], index: int, before: Token) -> bool:
    """As in "Soak: Ana rolls" and "after Ana bites", where the word before does not govern the name after all."""
    verb = at(tokens, index + 1)
    acts = verb.kind in _DEEDS and verb.kind != "damage" and not tokens[index].possessive
    set_off = at(tokens, index - 1).kind == "colon" or before.text in ("after", "before")
    return acts and set_off and before.kind != "at"


def _follows_an_aim(tokens: list[Token], index: int, before: Token) -> bool:
    """As in "Claw (Bo)", "Attack - Bo" and "Ana -> Bo"."""
    aimer = beside(tokens, index, -1, _BEFORE_TARGET)
    arrow = before.meaning == "arrow" or before.text == ">"
    return aimer.kind in ("attack", "weapon") or (arrow and aimer.kind == "name")

"""Whom a roll is aimed at, or made for."""

from parsers.reading.people.voice import Voice
from parsers.reading.rolls.draft import Draft, Place, is_named
from parsers.reading.rolls.headings import Heading
from parsers.reading.tokens import Token, at, beside, kinds

_AIMED_AT_NOBODY = ("soak", "initiative", "healing", "raging-up", "rage-roll", "shift", "roll")


class Aim:
    """A target may be named before its attack: "vs Bo: claw"."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._held: Token | None = None
        self._held_line = 0

    def take(self, tokens: list[Token], index: int, draft: Draft | None, place: Place) -> None:
        """The token is a name that is not the sentence's subject."""
        token, previous = tokens[index], at(tokens, index - 1)
        if previous.meaning in ("arrow", "against") or previous.text in (">", "at"):
            self._held, self._held_line = token, place.line
        if draft is None or not _is_about(draft, tokens, index, place):
            return
        before = beside(tokens, index, -1, kinds("the colon"))
        if _names_roller(draft, before) and not token.possessive and self._voice.may_play(token.meaning):
            draft.subject = token.meaning
        elif draft.action.target is None and (before.kind != "from" or draft.kind != "attack"):
            draft.action.target = self._voice.other(token, draft.roller)
            draft.extend_to(token)
            self._held = None

    def hand_to(self, draft: Draft, heading: Heading, place: Place) -> None:
        held, self._held = self._held, None
        if held and place.line - self._held_line <= 1 and heading.kind == draft.kind == "attack":
            draft.action.target = draft.action.target or self._voice.other(held, draft.subject)


def _is_about(draft: Draft, tokens: list[Token], index: int, place: Place) -> bool:
    """The name is in the roll's own sentence, or under it as "Target: Bo"."""
    if draft.sentence == place.sentence:
        return True
    return not draft.from_story and beside(tokens, index, -1, kinds("colon")).meaning == "against"


def _names_roller(draft: Draft, before: Token) -> bool:
    """As in "dodge for Ana", "soak: Ana" and "damage from Ana"."""
    if draft.kind == "attack" or is_named(draft.subject):
        return False
    if before.kind == "soak":
        return draft.kind in _AIMED_AT_NOBODY
    return before.kind == "for" or (before.text in ("from", "by") and draft.kind == "damage")

"""Mechanics whose figures ended up in no action. They are reported, so that nothing passes unchecked."""

from collections.abc import Iterator

from parsers.reading.evidence import has_mechanical_figures
from parsers.reading.people.voice import Voice
from parsers.reading.rolls.draft import Draft
from parsers.reading.tokens import Sentence, Token, kinds, kinds_in
from pbp.model.action import Action

# Which part of a character's state a sentence with each kind may have changed.
_TOPICS = {
    "point": "points", "type": "health", "levels": "health", "healing": "health", "form": "form", "shift": "form",
    "frenzy": "frenzy",
}  # fmt: skip
_CHAT = kinds("word everyday i the deals")


def unread_sentences(mechanics: list[Sentence], drafts: list[Draft], rolls: list[Action], voice: Voice) -> list[Action]:
    """`rolls` are what the `drafts` came to. A sentence that only goes over a roll is left out."""
    kept = {id(roll) for roll in rolls}
    lines_of_rolls = {draft.line + below for draft in drafts if id(draft.action) in kept for below in (0, 1)}
    unread = []
    for sentence in _outside(rolls, mechanics):
        tokens = sentence.tokens
        if has_mechanical_figures(tokens) and not _is_commentary(tokens, sentence.line in lines_of_rolls):
            topics = dict.fromkeys(_TOPICS[token.kind] for token in tokens if token.kind in _TOPICS)
            unread.append(Action("unread", sentence.start, sentence.end, plan=tuple(topics)))
            voice.assign(unread[-1], tokens[-1].subject)
    return unread


def _outside(rolls: list[Action], sentences: list[Sentence]) -> Iterator[Sentence]:
    spans, cursor = sorted((roll.start, roll.end) for roll in rolls), 0
    for sentence in sentences:
        while cursor < len(spans) and spans[cursor][1] < sentence.start:
            cursor += 1
        if cursor == len(spans) or spans[cursor][0] > sentence.end:
            yield sentence


def _is_commentary(tokens: list[Token], beside_a_roll: bool) -> bool:
    found = kinds_in(tokens)
    if "half" in found or any(token.faces for token in tokens):
        return False
    figures = [token for token in tokens if token.figure and not token.used]
    supposed = "you" in found or "if" in found
    return beside_a_roll or supposed or _nets_successes(figures, found) or _is_chat(figures, tokens)


def _nets_successes(figures: list[Token], found: set[str]) -> bool:
    """As in "4 successes less 1 is 3 net"."""
    return kinds_in(figures) <= kinds("net successes number carry") and ("net" in found or "failure" in found)


def _is_chat(figures: list[Token], tokens: list[Token]) -> bool:
    """As in "I hope that 5 dice will be enough"."""
    return "attribute" not in kinds_in(figures) and sum(token.kind in _CHAT for token in tokens) >= 2 * len(figures)

"""Prose that sets out the rules. It is full of game terms and figures, and nobody in it does anything."""

import re
from collections.abc import Sequence

from parsers.reading.text.letters import blank, blank_span
from parsers.reading.text.patterns import Cued

_SHORTEST = 400  # characters
_FEWEST_RULES = 5
_LEAST_SHARE = 0.2  # of a post's full sentences

_SENTENCE = re.compile(r"[^.!?]+")
_RULES_TEXT = Cued(
    r"\bsystem ?:|\(level (?:\w{3,5}|\d)\b[^)]{0,30}\)"
    r"|\bfor (?:example|instance)\b|\be\.g\.|^\W{0,3}ex(?:ample)?[.:] "
    r"|\b(?:the|a|an|any|each) (?:player|character|user|garou|werewolf)(?:'s player)? "
    r"(?:must |may |can |then )?(?:spends?|rolls?|concentrates|who|can|may|must)\b",
    "system (level example instance e.g. ex. ex: player character user garou werewolf",
)
_ANYONE = (
    r"\b(?:a|an|any|each|every|no|all) (?:\w+ )?"
    r"(?:player|character|garou|werewol(?:f|ve)|metis|mortal|attacker|defender)s?\b"
)
_ANYONE_MAY = Cued(
    rf"{_ANYONE}[^.!?=:]{{0,80}}?\b(?:can|cannot|may|must)\b[^.!?=:\[]{{0,400}}(?![^.!?])",
    "player character garou werewol metis mortal attacker defender",
)
_IN_GENERAL = Cued(
    rf"{_ANYONE}|^\W*note\b|\b(?:can|cannot|may|must|should) (?:\w+ )?be \w+(?:ed|nt|en)\b"
    r"|\b(?:is|are) (?:\w+ )?(?:rolled|spent|soaked|soakable|added|applied|made|defined|determined|declared)\b",
    "dice pool roll succe difficulty damage soak rage gnosis willpower gift action initiative frenzy health",
)
_GENERAL_VERBS = (" can ", " cannot ", " may ", " must ", " should ", " is ", " are ")
_PLAY = Cued(r"^\W*round \d|\(\(|\bi\b(?!\.e)|\d ?(?:=|->) ?\d|\d+, ?\d+, ?\d+, ?\d", "round (( i = > ,")


def without_rules(line: str) -> str:
    """Blanks what anyone may or must do. Text from a rulebook or an example runs on to the end of the line."""
    if rules := _RULES_TEXT.search(line):
        cut = max(line.rfind(stop, 0, rules.start()) for stop in (". ", "! ", "))")) + 1
        line = blank_span(line, cut, len(line))
    return _ANYONE_MAY.sub(blank, line)


def is_rulebook(lines: Sequence[str]) -> bool:
    """Whether much of a post is general statements about the game."""
    text = "\n".join(lines)
    if len(text) < _SHORTEST or sum(map(text.count, _GENERAL_VERBS)) < _FEWEST_RULES:
        return False
    sentences = [sentence for line in lines for sentence in _SENTENCE.findall(line) if sentence.count(" ") >= 5]
    rules = sum(1 for sentence in sentences if _IN_GENERAL.search(sentence))
    return rules >= max(_FEWEST_RULES, _LEAST_SHARE * len(sentences))


def shows_play(line: str) -> bool:
    """In a rulebook, a line that may be a move all the same."""
    return bool(_PLAY.search(line)) and not any(map(_IN_GENERAL.search, _SENTENCE.findall(line)))

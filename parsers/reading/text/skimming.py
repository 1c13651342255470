"""Most of a post is story. A sentence with no figure, bracket or game term in it is passed over unread."""

import re

from parsers.reading.people.roster import Roster
from parsers.reading.statements.plain import HINTS
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.tokens import kinds

_SENTENCE = re.compile(r"[^.!?]+[.!?]*")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_SIGN = re.compile(r"[()\[\]{}«»:#|=+/>]|\d\W{1,3}\d")
_NEAR = 4  # words between a number and its label
_SHORT = 6  # words: "No damage." and "Claw at Ana" are labels or outcomes more often than story

_TELLING = kinds("form frenzy raging-up rage-roll gift split unhurt initiative shift botch")
_TELLING_PAIRS = (
    ("defense", kinds("not")),
    ("point", kinds("spend use points another buy roll regain")),
    ("takes", kinds("type")),
    ("automatic", kinds("successes")),
    ("order", kinds("equals")),
)
_LABELS = kinds(
    "attribute ability point dice pool successes difficulty type levels carry net half armor wounds round damage soak "
    "healing actions"
)
_INTRODUCING = kinds("attack weapon defense damage soak healing fetish rage-action head called specialty abort")
_CONCLUDING = _INTRODUCING | kinds("failure takes taken nothing choke round point order")


def skim(text: str, lexicon: Lexicon, roster: Roster, wants_subjects: bool) -> str:
    """The line with its plain story blanked. `wants_subjects` keeps the name that a sentence opens with."""
    sentences = _SENTENCE.findall(text)
    if sum(map(len, sentences)) != len(text):
        return text
    kept = []
    after_mechanics = False
    depth = 0
    for place, sentence in enumerate(sentences):
        words = _WORD.findall(sentence)
        telling = depth > 0 or bool(_SIGN.search(sentence)) or _in_game_terms(words, lexicon)
        if telling or _may_belong(words, lexicon, roster, after_mechanics, sentences[place + 1 : place + 2]):
            kept.append(sentence)
        else:
            kept.append(_outline(sentence, words, roster if wants_subjects else None, bool(kept and kept[-1].strip())))
        after_mechanics = telling
        depth += sum(map(sentence.count, "([{«")) - sum(map(sentence.count, ")]}»")) if telling else 0
    return "".join(kept)


def _in_game_terms(words: list[str], lexicon: Lexicon) -> bool:
    present = lexicon.key_words.keys() & words
    found = {kind for word in present for kind in lexicon.key_words[word]}
    if not found.isdisjoint(_TELLING) or any(
        first in found and not found.isdisjoint(second) for first, second in _TELLING_PAIRS
    ):
        return True
    numbers = [
        place for place, word in enumerate(words) if word[0].isdecimal() or "number" in lexicon.key_words.get(word, ())
    ]
    if len(words) <= _SHORT:
        return bool(numbers)
    near = (word for place in numbers for word in words[max(place - _NEAR, 0) : place + _NEAR])
    return any(not _LABELS.isdisjoint(lexicon.key_words.get(word, ())) for word in near)


def _may_belong(
    words: list[str], lexicon: Lexicon, roster: Roster, after_mechanics: bool, following: list[str]
) -> bool:
    """It may introduce the roll after it, or finish the one before."""
    found = {kind for word in lexicon.key_words.keys() & words for kind in lexicon.key_words[word]}
    if len(words) <= _SHORT * (1 + after_mechanics) and not found.isdisjoint(_CONCLUDING):
        return True
    if found.isdisjoint(_INTRODUCING):
        return False
    return not following or bool(_SIGN.search(following[0])) or any(word in roster.longest for word in words[1:])


def _outline(sentence: str, words: list[str], roster: Roster | None, parts: bool) -> str:
    """Only a leading name and a word that hints at a change of form, or else a mark that something stood here."""
    named = roster is not None and any(word in roster.longest for word in words[:2])
    hinted = not HINTS.isdisjoint(words)
    if not (named or hinted or parts):
        return " " * len(sentence)
    kept = list(_WORD.finditer(sentence))
    kept = kept[: 3 if named else 1] + [word for word in kept[1:] if word[0] in HINTS]
    outline = [" "] * (len(sentence) - 1) + [sentence[-1]]
    for word in kept:
        outline[word.start() : word.end()] = word[0]
    return "".join(outline)

"""Most of a post is story. A sentence with no figure, bracket or game term in it is passed over unread."""

import re
from collections.abc import Container
from itertools import islice

from parsers.reading.statements.forms import HINTS
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.tokens import kinds

_SENTENCE = re.compile(r"[^.!?]+[.!?]*")
_WORD = re.compile(r"[^\W\d_]+|\d+")
# A sign, or two numbers close together. One class of first letters makes for a quick search.
_SIGN = re.compile(r"[()\[\]{}«»:#|=+/>\d](?:(?<!\d)|\W{1,3}\d)")
_NEAR = 4  # words between a number and its label
_SHORT = 6  # words: "No damage." and "Claw at Ana" are labels or outcomes more often than story

_TELLING = kinds("form frenzy raging-up rage-roll gift split unhurt initiative shift botch")
_TELLING_PAIRS = {
    "defense": kinds("not"),
    "point": kinds("spend use points another buy roll regain"),
    "takes": kinds("type"),
    "automatic": kinds("successes"),
    "order": kinds("equals"),
}
_LABELS = kinds(
    "attribute ability point dice pool successes difficulty type levels carry net half armor wounds round damage soak "
    "healing actions"
)
_INTRODUCING = kinds("attack weapon defense damage soak healing fetish rage-action head called specialty abort")
_CONCLUDING = _INTRODUCING | kinds("failure takes taken nothing choke round point order")


class Skimmer:
    def __init__(self, lexicon: Lexicon, names: Container[str], wants_subjects: bool) -> None:
        """`names` are the first words of the names known. `wants_subjects` keeps one that opens a sentence of story."""
        self._key_words = lexicon.key_words
        self._names = names
        self._wants_subjects = wants_subjects

    def skim(self, text: str) -> str:
        """A line with its plain story blanked."""
        if text.startswith((".", "!", "?")):  # it goes on from something else
            return text
        sentences = _SENTENCE.findall(text)
        kept: list[str] = []
        after_mechanics = False
        depth = 0
        for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
            if depth > 0 or _SIGN.search(sentence):
                after_mechanics = True
                depth += _brackets_opened(sentence) if following else 0
            else:
                after_kept = bool(kept) and not kept[-1].isspace()
                sentence, after_mechanics = self._skim_words(sentence, following, after_mechanics, after_kept)
            kept.append(sentence)
        return "".join(kept)

    def _skim_words(self, sentence: str, following: str, after_mechanics: bool, after_kept: bool) -> tuple[str, bool]:
        """What to keep of a sentence with no sign in it, and whether it is in game terms."""
        words = _words(sentence)
        found: set[str] = set().union(*filter(None, map(self._key_words.get, words)))
        if _is_telling(found) or self._has_labelled_number(words, found):
            return sentence, True
        if _may_conclude(words, found, after_mechanics) or self._may_introduce(words, found, following):
            return sentence, False
        return self._outline(sentence, words, after_kept), False

    def _has_labelled_number(self, words: list[str], found: set[str]) -> bool:
        """A number near a game term, or in a sentence too short to be story."""
        short = len(words) <= _SHORT
        if not short and found.isdisjoint(_LABELS):
            return False
        if "number" not in found and not any(map(str.isdecimal, words)):
            return False
        if short:
            return True
        meanings = [self._key_words.get(word, ()) for word in words]
        numbers = [place for place, word in enumerate(words) if word.isdecimal() or "number" in meanings[place]]
        near = (meaning for place in numbers for meaning in meanings[max(place - _NEAR, 0) : place + _NEAR])
        return not all(map(_LABELS.isdisjoint, near))

    def _may_introduce(self, words: list[str], found: set[str], following: str) -> bool:
        """As "She bites at Ana." does the roll in the next sentence or on the next line."""
        if found.isdisjoint(_INTRODUCING):
            return False
        return not following or bool(_SIGN.search(following)) or any(word in self._names for word in words[1:])

    def _outline(self, sentence: str, words: list[str], after_kept: bool) -> str:
        """Only a leading name and the words that hint at a change of form, or else a mark that something stood here."""
        named = self._wants_subjects and any(word in self._names for word in words[:2])
        hinted = not HINTS.isdisjoint(words)
        if not (named or hinted or after_kept):
            return " " * len(sentence)
        leading = 3 if named else 1
        if named and len(words) > 2 and words[2].isdecimal() and words[1] not in self._names:
            leading = 2  # "Ana counts 4 windows", where "the Thug 2" is a name
        outline = ""
        for place, word in enumerate(islice(_WORD.finditer(sentence), None if hinted else leading)):
            if place < leading or word[0] in HINTS:
                outline = outline.ljust(word.start()) + word[0]
        return outline.ljust(len(sentence) - 1) + sentence[max(len(outline), len(sentence) - 1) :]


def _words(sentence: str) -> list[str]:
    """Most sentences have only letters, commas and a stop, and can be split without a search."""
    words = sentence.replace(",", " ").rstrip(".").split()
    return words if "".join(words).isalpha() else _WORD.findall(sentence)


def _brackets_opened(sentence: str) -> int:
    return sum(map(sentence.count, "([{«")) - sum(map(sentence.count, ")]}»"))


def _is_telling(found: set[str]) -> bool:
    """A word that story has no use for ("Crinos"), or two that it seldom has together ("spends", "Rage")."""
    if not found.isdisjoint(_TELLING):
        return True
    pairs = found.intersection(_TELLING_PAIRS)
    return bool(pairs) and any(not found.isdisjoint(_TELLING_PAIRS[first]) for first in pairs)


def _may_conclude(words: list[str], found: set[str], after_mechanics: bool) -> bool:
    """As "No damage." does the roll before it."""
    longest = 2 * _SHORT if after_mechanics else _SHORT
    return len(words) <= longest and not found.isdisjoint(_CONCLUDING)

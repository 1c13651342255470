"""A line's words and signs to tokens, by the lexicon and, for what it does not list, by their neighbours."""

import re
import unicodedata
from functools import cached_property

from parsers.reading.text.lexicon import Entry, Lexicon
from parsers.reading.tokens import NOTHING, Token, at, kinds
from pbp.model.action import Figure

_PIECE = re.compile(
    r"([^\W\d_]+(?:'[^\W\d_]+)?|[,:]"
    r"|(?<![\d.])\d+\.5(?!\.?\d)|\d+(?:st|nd|rd|th|'s)\b|\b10?s(?= [crdaies])|\d+"  # 3.5, 2nd, "1s cancel"
    r"|-+>+|=+>+|>=|\.{2,}|--+|(?<= )//(?= )|[^\s*_~'\"\\^])"
    r"[\s*_~'\"\\^]*"  # spaces, emphasis and quotation marks say nothing
)
# A letter glued to the end of a number: 4L, 8d, 3s, 1g.
_SUFFIXES = {
    "l": ("type", "lethal"), "a": ("type", "aggravated"), "b": ("type", "bashing"), "d": ("dice", ""),
    "s": ("successes", ""), "g": ("point", "gnosis"), "r": ("point", "rage"), "w": ("point", "willpower"),
}  # fmt: skip
_READ_BY_NEIGHBOURS = frozenset([*_SUFFIXES, "hits", "to hit"])
_JOINS_A_NUMBER = kinds("number minus word")
_DIGIT = re.compile(r"\d")
_LONGEST_NUMBER = 40
_UNREAD: Entry = ("", "")


class Wording:
    """One line, being cut into tokens. Every word of a post's mechanics passes through `tokens`, so it is kept lean."""

    def __init__(self, text: str, offset: int, lexicon: Lexicon) -> None:
        self._text = text
        self._offset = offset
        self._lexicon = lexicon
        self._words: list[str] = [*_PIECE.findall(text.lstrip()), ""]  # so that the last word has one after it
        self._tokens: list[Token] = []
        self._has_figures = _DIGIT.search(text) is not None

    def tokens(self) -> list[Token]:
        text, offset, words, tokens = self._text, self._offset, self._words, self._tokens
        listed, second_words = self._lexicon.words, self._lexicon.second_words
        index = end = 0
        while word := words[index]:
            start = text.find(word, end)
            end = start + len(word)
            entry = listed.get(word)
            index += 1
            if word in second_words and words[index] in second_words[word]:
                word, entry, index, end = self._phrase(index - 1, end)
            if entry is None and word.isdecimal() and len(word) <= _LONGEST_NUMBER:
                self._add_number(Token("number", word, offset + start, offset + end, word))
            elif entry is None or entry[0] == "number" or word in _READ_BY_NEIGHBOURS:
                self._add_unsettled(Token("", "", offset + start, offset + end, word), entry, index - 1)
            else:
                tokens.append(Token(entry[0], entry[1], offset + start, offset + end, word))
        return tokens

    def _phrase(self, first: int, end: int) -> tuple[str, Entry | None, int, int]:
        """The longest wording that starts at a word, its entry, and where it ends among the words and in the text."""
        length, entry = self._lexicon.phrase_at(self._words, first) or (1, self._lexicon.words.get(self._words[first]))
        words = self._words[first : first + length]
        for word in words[1:]:
            end = self._text.find(word, end) + len(word)
        return " ".join(words), entry, first + length, end

    def _add_unsettled(self, token: Token, entry: Entry | None, index: int) -> None:
        before = self._tokens[-1] if self._tokens else NOTHING
        if entry is None or (token.text in _SUFFIXES and self._words[index - 1].isdecimal()):
            entry = self._unlisted(token, before)
        token.kind, token.meaning = entry
        if token.text in ("hits", "to hit") and not _counts_hits(token, before, self._words[index + 1]):
            token.kind = "attack"
        if token.kind == "number":
            self._add_number(token)
        elif token.kind:
            self._tokens.append(token)

    def _add_number(self, number: Token) -> None:
        tokens = self._tokens
        if not (tokens and tokens[-1].kind in _JOINS_A_NUMBER and _joined_on(tokens, number)):
            number.figure = Figure(int(number.meaning), number.start, number.end)
            tokens.append(number)

    def _unlisted(self, token: Token, before: Token) -> Entry:
        word = token.text
        if word[0].isdecimal():
            return _numeral(word)
        if not word[0].isalpha():
            return _sign(word, before, self._following(token))
        if len(word) == 1 and (entry := self._initial(token, before)):
            return entry
        if word.endswith("'s"):
            token.possessive = True
            token.text = word = word[:-2]
        entry = self._lexicon.words.get(word)
        if entry is None and self._has_figures:
            entry = self._lexicon.nearest(word)
        return entry or ("word", "")

    def _initial(self, token: Token, before: Token) -> Entry | None:
        """A letter beside a number: "4L", "R5 G4", "d6"."""
        letter, following = token.text, self._following(token)
        if letter == "s" and before.end == token.start and _is_needed(self._tokens):
            self._tokens[-2].kind = "difficulty"  # "5 dice at 6s", "needing 7s"
            return _UNREAD
        if letter in _SUFFIXES and before.kind == "number" and (before.end == token.start or letter in "lb"):
            return _SUFFIXES[letter]
        if not following[:1].isdecimal():
            return None
        if letter in "rgw" and self._tallies_by_initials:
            return _SUFFIXES[letter]
        if letter == "d" and before.kind != "plus" and re.match(r"[2-9](?!\d| ?[-+=])", following):
            return "difficulty", "loose"
        return None if letter in "xr" else _UNREAD  # the D of "D4+B4" says no more than the bare sum

    def _following(self, token: Token) -> str:
        end = token.end - self._offset
        return self._text[end : end + 3]

    @cached_property
    def _tallies_by_initials(self) -> bool:
        """As in "R5 G4 W4"."""
        return re.search(r"\br\d\S{0,4} \W{0,2}g\d", self._text) is not None


def _is_needed(tokens: list[Token]) -> bool:
    lead = at(tokens, len(tokens) - 2)
    return (
        lead.text in ("at", "on", "need", "needs", "needing") and tokens[-1].kind == "number" and tokens[-1].value > 3
    )


def _counts_hits(token: Token, before: Token, next_word: str) -> bool:
    """As in "3 hits" and "hits: 3", and not "she hits him"."""
    return before.kind == "number" or (token.text == "hits" and next_word.startswith(tuple(":=0123456789")))


def _numeral(word: str) -> Entry:
    """Digits that are no plain number: "1s", "3.5", "2nd", or a run too long to be a figure."""
    if word.isdecimal():
        return "word", ""
    if word.endswith("s"):
        return "failures", ""
    return ("fraction", "") if word.endswith("5") else ("ordinal", word[-3])


def _sign(sign: str, before: Token, following: str) -> Entry:
    if sign == ".":
        between_faces = before.kind == "number" and following[:1].isdecimal()  # "9.7.6.2"
        return "comma" if between_faces else "stop", ""
    if sign == "//":
        return "bar", ""
    if sign == ">=":
        return "difficulty", ""
    if sign.endswith(">"):
        return "equals", "arrow"
    if len(sign) > 1 and sign[0] in ".-":
        return "colon" if len(sign) > 3 else "comma", ""  # a row of dots leads from a label to its figure
    return ("bar", "") if unicodedata.category(sign[0]) == "So" else _UNREAD  # an emoji parts one field from the next


def _joined_on(tokens: list[Token], number: Token) -> bool:
    """Join "twenty-two" into one number, and "grindstone77" into one word."""
    last = tokens[-1]
    if last.kind == "word":
        glued = last.end == number.start and len(last.text) > 3
        if glued:
            last.end, last.text = number.end, f"{last.text} {number.text}"
        return glued
    tens = at(tokens, len(tokens) - 2) if last.kind == "minus" else last
    if not (number.spelt and int(number.meaning) < 10 and tens.spelt and tens.value in (20, 30)):
        return False
    if last.kind == "minus":
        tokens.pop()
    tens.end, tens.figure = number.end, Figure(tens.value + int(number.meaning), tens.start, number.end)
    return True

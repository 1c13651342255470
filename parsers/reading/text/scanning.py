"""A line's text to tokens, and tokens to sentences."""

import re
import unicodedata

from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.rollers import roller_tokens
from parsers.reading.text.zones import Line
from parsers.reading.tokens import Sentence, Token, at
from pbp.model.action import Figure
from pbp.model.board import Roller

_PIECE = re.compile(
    r"(?<![\d.])\d+\.5(?!\.?\d)|\d+(?:st|nd|rd|th|'s)\b|\b10?s(?= (?:c|r|d|a|i|e|s))|\d+|[^\W\d_]+(?:'[^\W\d_]+)?"
    r"|-+>+|=+>+|>=|\.{2,}|--+|[^\s*_~'\"\\^]"
)
_SIGNS = {
    "+": "plus", "-": "minus", "—": "minus", "=": "equals", ">": "equals", "/": "slash", ":": "colon", ",": "comma", "&": "and",
    ";": "semicolon", "|": "bar", "·": "bar", "•": "bar", "(": "open", "[": "open", "«": "open", "»": "close", "{": "open", ")": "close",
    "]": "close", "}": "close", ".": "stop", "!": "stop", "?": "stop", "@": "at", ">=": "difficulty", "#": "hash",
}  # fmt: skip
# A letter glued to the end of a number: 4L, 8d, 3s, 1g.
_SUFFIXES = {
    "l": ("type", "lethal"), "a": ("type", "aggravated"), "b": ("type", "bashing"), "d": ("dice", ""),
    "s": ("successes", ""), "g": ("point", "gnosis"), "r": ("point", "rage"), "w": ("point", "willpower"),
}  # fmt: skip
_INITIALS = re.compile(r"\br\d\S{0,4} \W{0,2}g\d")
_LONGEST_NUMBER = 40
_ACTION_LABEL = re.compile(r"[\s(\[*]{0,8}(?:1([a-e])|r(\d))[.):](?= *[a-z*])")


class Scanner:
    """Reads one post's lines in order, since a bracket may stay open across them."""

    def __init__(self, lexicon: Lexicon, rollers: tuple[Roller, ...]) -> None:
        self._lexicon = lexicon
        self._rollers = rollers
        self._tallied = False  # the line gives points by their initials: "R5 G4 W4"
        self._open: list[bool] = []  # whether each bracket is an out-of-character one

    @property
    def in_brackets(self) -> bool:
        return bool(self._open)

    def scan(self, line: Line) -> list[Token]:
        text, tokens = roller_tokens(line.text, line.start, self._rollers)
        if label := _ACTION_LABEL.match(text):
            tokens.append(_action_label(label, line.start))
            text = " " * label.end() + text[label.end() :]
        if tokens:
            tokens = sorted(tokens + self._words(text, line.start), key=lambda token: token.start)
        else:
            tokens = self._words(text, line.start)
        _slashes_as_bars(tokens)
        self._place(tokens, line)
        return tokens

    def _words(self, text: str, offset: int) -> list[Token]:
        found = list(_PIECE.finditer(text))
        words = [match[0] for match in found]
        self._tallied = _INITIALS.search(text) is not None
        figures = any(word[0].isdecimal() for word in words)
        tokens: list[Token] = []
        index = 0
        while index < len(words):
            length, entry = self._phrase(words, index)
            token = Token(*entry, offset + found[index].start(), offset + found[index + length - 1].end(), words[index])
            if length > 1:
                token.text = " ".join(words[index : index + length])
            if not token.kind:
                self._unlisted(
                    token, at(tokens, len(tokens) - 1), figures, text[token.end - offset : token.end - offset + 3]
                )
            if (
                token.text in ("hits", "to hit")
                and at(tokens, len(tokens) - 1).kind != "number"
                and (length > 1 or not "".join(words[index + 1 : index + 2])[:1] in tuple(":=0123456789"))
            ):
                token.kind = "attack"
            if token.kind == "number" and _extends(tokens, token):
                index += length
                continue
            if token.kind == "number":
                token.figure = Figure(int(token.meaning), token.start, token.end)
            if token.kind:
                tokens.append(token)
            index += length
        return tokens

    def _phrase(self, words: list[str], index: int) -> tuple[int, tuple[str, str]]:
        longest = self._lexicon.longest.get(words[index], 0)
        for length in range(min(longest, len(words) - index), 0, -1) if longest else ():
            if entry := self._lexicon.look_up(tuple(words[index : index + length])):
                glued = length == 1 and index and words[index] in _SUFFIXES and words[index - 1].isdecimal()
                return length, ("", "") if glued else entry
        return 1, ("", "")

    def _unlisted(self, token: Token, before: Token, figures: bool, following: str) -> None:
        word = token.text
        if word.isdecimal():
            token.kind, token.meaning = ("number", word) if len(word) <= _LONGEST_NUMBER else ("word", "")
        elif word[0].isdecimal():
            token.kind, token.meaning = _numeral(word)
        elif word in _SUFFIXES and before.kind == "number" and (before.end == token.start or word in "lb"):
            token.kind, token.meaning = _SUFFIXES[word]
        elif word in "rgw" and following[:1].isdecimal() and self._tallied:
            token.kind, token.meaning = _SUFFIXES[word]
        elif word == "d" and re.match(r"[2-9](?!\d| ?[-+=])", following) and before.kind != "plus":
            token.kind, token.meaning = "difficulty", "loose"
        elif len(word) == 1 and word.isalpha() and word not in "xr" and following[:1].isdecimal():
            return  # the D of "D4+B4" is an initial, and says no more than the bare sum
        elif word[0].isalpha():
            token.possessive = word.endswith("'s")
            token.text = word = word.removesuffix("'s")
            entry = self._lexicon.look_up((word,)) or (self._lexicon.nearest(word) if figures else None)
            token.kind, token.meaning = entry or ("word", "")
        elif word.endswith(">") and word != ">=":
            token.kind, token.meaning = "equals", "arrow"
        elif word == "." and before.kind == "number" and following[:1].isdecimal():
            token.kind = "comma"  # "9.7.6.2"
        elif len(word) > 1 and word[0] in ".-":
            token.kind = "colon" if len(word) > 3 else "comma"  # a row of dots leads from a label to its figure
        else:
            token.kind = _SIGNS.get(word, "bar" if unicodedata.category(word[0]) == "So" else "")

    def _place(self, tokens: list[Token], line: Line) -> None:
        """A lone parenthesis in the middle of story is an aside, not a way out of character."""
        for index, token in enumerate(tokens):
            if token.kind == "open":
                doubled = at(tokens, index + 1).text == "(" and at(tokens, index + 1).start == token.end
                inside = bool(self._open) and self._open[-1]
                self._open.append(inside or index == 0 or token.text != "(" or doubled)
            token.depth = len(self._open)
            token.ooc = bool(self._open and self._open[-1]) or (
                line.ooc_from is not None and token.start >= line.ooc_from
            )
            if token.kind == "close" and self._open:
                self._open.pop()


def _slashes_as_bars(tokens: list[Token]) -> None:
    """Some players part their fields with spaced slashes: "Soak / Stamina 3 / 7, 2, 4"."""
    spaced = [
        i
        for i, t in enumerate(tokens)
        if t.kind == "slash" and at(tokens, i - 1).end < t.start and t.end < at(tokens, i + 1).start
    ]
    if any(at(tokens, index + 1).kind not in ("number", "slash") for index in spaced):
        for index in spaced:
            if not (at(tokens, index + 1).text == "2" and at(tokens, index + 2).kind in ("equals", "rounded")):
                tokens[index].kind = "bar"


def _extends(tokens: list[Token], number: Token) -> bool:
    """Join "twenty-two" into one number, and "grindstone77" into one word."""
    last = at(tokens, len(tokens) - 1)
    tens = at(tokens, len(tokens) - 2) if last.kind == "minus" else last
    if tens.spelt and tens.value in (20, 30) and number.spelt and int(number.meaning) < 10:
        tokens[:] = tokens[:-1] if last.kind == "minus" else tokens
        tens.end, tens.figure = number.end, Figure(tens.value + int(number.meaning), tens.start, number.end)
        return True
    if last.kind == "word" and last.end == number.start and len(last.text) > 3:
        last.end, last.text = number.end, f"{last.text} {number.text}"
        return True
    return False


def _numeral(word: str) -> tuple[str, str]:
    if word.endswith("s"):
        return "failures", ""
    return ("fraction", "") if word.endswith("5") else ("ordinal", word[:-2][-1])


def _action_label(label: re.Match[str], offset: int) -> Token:
    """In a list of actions, 1b is the second part of a split and R1 the first Rage action."""
    start, end = offset + label.end() - 3, offset + label.end()
    if label[1]:
        return Token("ordinal", str("abcde".index(label[1]) + 1), start, end, "1a")
    return Token("rage-action", "", start, end)


def split_sentences(tokens: list[Token], line: int) -> list[Sentence]:
    sentences = [Sentence([], line)]
    for index, token in enumerate(tokens):
        if token.kind != "stop":
            sentences[-1].tokens.append(token)
        elif not (token.text == "." and _is_abbreviation(at(tokens, index - 1), at(tokens, index + 1))):
            sentences[-1].question = token.text == "?"
            sentences.append(Sentence([], line))
    follows = False
    for sentence in reversed(sentences):
        sentence.sum_follows = follows = follows or any(
            t.kind in ("attribute", "slash", "half") for t in sentence.tokens
        )
    return [sentence for sentence in sentences if sentence.tokens]


def _is_abbreviation(token: Token, after: Token) -> bool:
    shortened = len(token.text) <= 4 and token.kind in (
        "difficulty",
        "attribute",
        "ability",
        "damage",
        "initiative",
        "attack",
    )
    return token.text in ("vs", "v", "incl", "approx") or (
        shortened and after.kind in ("number", "colon", "plus", "equals")
    )

"""A line's text to tokens, each knowing how deep in brackets it is and whether it is out of character."""

import re
from operator import attrgetter

from parsers.reading.text.folding import blank_span
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.rollers import has_board_format, roller_tokens
from parsers.reading.text.wording import Wording
from parsers.reading.text.zones import Line
from parsers.reading.tokens import Token, at
from pbp.model.board import Roller

_ACTION_LABEL = re.compile(r"[\s(\[*]{0,8}(?:1([a-e])|r(\d))[.):](?= *[a-z*])")
_OPENING_BRACKET = re.compile(r"[(\[{«]")


class Scanner:
    """Reads one post's lines in order, since a bracket may stay open across them."""

    def __init__(self, lexicon: Lexicon, rollers: tuple[Roller, ...]) -> None:
        self._lexicon = lexicon
        self._rollers = rollers
        self._open: list[bool] = []  # whether each bracket is an out-of-character one

    def may_be_story(self, line: Line) -> bool:
        """Not if it is out of character, inside brackets, or from a board's own roller, whose words may be any."""
        if line.ooc_from is not None or self._open:
            return False
        return not (self._rollers and has_board_format(line.text, self._rollers))

    def scan(self, line: Line) -> list[Token]:
        if line.text.isspace():
            return []
        text, set_apart = roller_tokens(line.text, line.start, self._rollers)
        if label := _ACTION_LABEL.match(text):
            set_apart.append(_action_label(label, line.start))
            text = blank_span(text, *label.span())
        tokens = Wording(text, line.start, self._lexicon).tokens()
        if set_apart:
            tokens = sorted(set_apart + tokens, key=attrgetter("start"))
        if "/" in text:
            _slashes_as_bars(tokens)
        if self._open or _OPENING_BRACKET.search(text):
            self._follow_brackets(tokens)
        if line.ooc_from is not None:
            for token in tokens:
                if token.start >= line.ooc_from:
                    token.ooc = True
        return tokens

    def _follow_brackets(self, tokens: list[Token]) -> None:
        brackets = self._open
        for index, token in enumerate(tokens):
            if token.kind == "open":
                inside_ooc = bool(brackets) and brackets[-1]
                brackets.append(inside_ooc or not _opens_an_aside(tokens, index))
            if brackets:
                token.depth, token.ooc = len(brackets), brackets[-1]
                if token.kind == "close":
                    brackets.pop()


def _opens_an_aside(tokens: list[Token], index: int) -> bool:
    """A lone parenthesis in the middle of story is an aside, not a way out of character."""
    bracket, after = tokens[index], at(tokens, index + 1)
    doubled = after.text == "(" and after.start == bracket.end
    return index > 0 and bracket.text == "(" and not doubled


def _action_label(label: re.Match[str], offset: int) -> Token:
    """In a list of actions, 1b is the second part of a split and R1 the first Rage action."""
    start, end = offset + label.end() - 3, offset + label.end()
    if label[1]:
        return Token("ordinal", str("abcde".index(label[1]) + 1), start, end, "1a")
    return Token("rage-action", "", start, end)


def _slashes_as_bars(tokens: list[Token]) -> None:
    """Some players part their fields with spaced slashes: "Soak / Stamina 3 / 7, 2, 4"."""
    spaced = [index for index, token in enumerate(tokens) if token.kind == "slash" and _is_spaced(tokens, index)]
    if any(at(tokens, index + 1).kind not in ("number", "slash") for index in spaced):
        for index in spaced:
            halves = at(tokens, index + 1).text == "2" and at(tokens, index + 2).kind in ("equals", "rounded")
            if not halves:
                tokens[index].kind = "bar"


def _is_spaced(tokens: list[Token], index: int) -> bool:
    return at(tokens, index - 1).end < tokens[index].start and tokens[index].end < at(tokens, index + 1).start

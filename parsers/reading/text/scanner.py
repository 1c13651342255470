"""A post's lines to tokens. It looks words up, and decides nothing about what they are for."""

import re
from collections.abc import Iterator, Sequence

from parsers.reading.text.faces import with_lists_of_faces
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.passage import Token, kinds
from parsers.reading.text.rollers import roller_tokens
from parsers.reading.text.zones import Line
from pbp.model.board import Roller

_PIECE = re.compile(
    r"#[0-9a-f]{6}\b|(?<![.\d])\d{1,2}\.5\b(?!\.\d)|\d+|(?<=\d)'s\b|[^\W\d_]+(?:'[^\W\d_]+)?|[-=]{1,2}>|\.{2,}|[^\s*_\\]"
)
_MOST_DIGITS = 4
_COUNTED = kinds("successes type levels point damage carry")  # "a Rage" is one, and "no successes" none
_UNITS = kinds("successes dice type attribute ability weapon carry wounds armor")
_ROMAN = {numeral: value for value, numeral in enumerate(("ii", "iii", "iv", "v", "vi", "vii", "viii"), 2)}
_SHORTENED = kinds("difficulty at attribute ability")  # so a full stop after one ends no sentence


def scan(lines: Sequence[Line], written: str, lexicon: Lexicon, rollers: Sequence[Roller] = ()) -> list[Token]:
    """`written` is the post's own text, for its capitals."""
    tokens: list[Token] = []
    sentence = depth = 0
    for number, line in enumerate(lines):
        if not (found := _line_tokens(line, lexicon, rollers)):
            continue
        for token in (*found, Token("break", "", "¶", line.end, line.end)):
            depth = min(depth + (token.kind == "open"), 3)
            token.line, token.sentence = number, sentence
            token.aside = depth > 0 or (line.ooc_from is not None and token.start >= line.ooc_from)
            token.capital = written[token.start : token.start + 1].isupper()
            token.glued = bool(tokens) and tokens[-1].end == token.start
            depth = max(depth - (token.kind == "close"), 0)
            sentence += token.kind in ("stop", "break")
            tokens.append(token)
    return tokens


def _line_tokens(line: Line, lexicon: Lexicon, rollers: Sequence[Roller]) -> list[Token]:
    rest, printed = roller_tokens(line.text, line.start, rollers)
    words = list(_words(rest, line.start, lexicon))
    tokens = sorted([*words, *printed], key=lambda token: token.start) if printed else words
    return list(_joined(with_lists_of_faces(tokens), lexicon))


def _words(text: str, offset: int, lexicon: Lexicon) -> Iterator[Token]:
    matches = list(_PIECE.finditer(text))
    words = [match[0] for match in matches]
    place = 0
    while place < len(words):
        word, start = words[place], offset + matches[place].start()
        may_be_phrase = place + 1 < len(words) and words[place + 1] in lexicon.second_words.get(word, ())
        if may_be_phrase and (phrase := lexicon.phrase_at(words, place)):
            length, (kind, meaning) = phrase
            place += length
            yield Token(
                kind, meaning, " ".join(words[place - length : place]), start, offset + matches[place - 1].end()
            )
            continue
        place += 1
        if word.endswith("'s") and word not in lexicon.words:
            yield from [_word(word[:-2], start, lexicon)] if word[:-2] else ()
            yield Token("possessive", "", "'s", start + len(word) - 2, start + len(word))
        else:
            yield _word(word, start, lexicon)


def _word(word: str, start: int, lexicon: Lexicon) -> Token:
    if word.isdecimal():
        kind, meaning = ("number", word) if len(word) <= _MOST_DIGITS else ("digits", word)
    elif entry := lexicon.words.get(word) or (word.isalpha() and lexicon.nearest(word)):
        kind, meaning = entry
    else:
        kind, meaning = "word" if word[0].isalpha() else "fraction" if word[0].isdigit() else "sign", ""
    token = Token(kind, meaning, word, start, start + len(word))
    if kind in ("number", "nothing", "ordinal"):
        token.value, token.text = int(meaning or 0), "0" if word.isdecimal() else word
    return token


def _joined(tokens: list[Token], lexicon: Lexicon) -> Iterator[Token]:
    """Whatever one token means only beside the next."""
    last, skip = None, False
    for token, after, beyond in zip(tokens, [*tokens[1:], None], [*tokens[2:], None, None], strict=False):
        if skip or (token.text == "." and last and last.kind in _SHORTENED and after and after.kind == "number"):
            skip = False
            continue
        if token.kind == "undrawn" and last and last.kind == "undrawn":
            last.end = token.end
            continue
        if token.kind in ("slash", "colon") and after and _is_denominator(last, token, after, beyond, lexicon):
            skip = True
            if last and last.kind == "number" and last.over is None:
                last.over = after.value
                continue
            token = Token("half", "", "/2", token.start, after.end)
        elif after and after.kind == "possessive" and token.value in (1, 10) and not (last and last.kind == "word"):
            token, skip = Token("failures", "", "ones", token.start, after.end), True  # but "Hound 1's" is Hound 1's
        elif after and after.kind in _COUNTED and token.text in ("a", "an", "no"):
            token.kind, token.value = "number", int(token.text != "no")
        elif last and last.kind == "round" and token.text in _ROMAN:
            token.kind, token.value, token.text = "number", _ROMAN[token.text], "0"
        elif last and last.kind == "number" and last.end == token.start and token.text in lexicon.units:
            token.kind, token.meaning = lexicon.units[token.text]
        last = token
        yield token


def _is_denominator(last: Token | None, sign: Token, number: Token, beyond: Token | None, lexicon: Lexicon) -> bool:
    """Or else the slash before it only parts two figures."""
    has_unit = beyond and (beyond.kind in _UNITS or (beyond.start == number.end and beyond.text in lexicon.units))
    is_fraction = last and last.kind == "number" and last.over is None and last.end + 1 == number.start
    if last and (last.faces or (last.kind == "point" and beyond and beyond.kind == "point")):
        return False  # as in "8 2 6 / 2" and "5 Rage / 2 Willpower"
    if sign.kind == "colon":  # much of the world divides with one
        return bool(last and last.kind == "number" and number.value == 2 and beyond and beyond.kind == "equals")
    return number.kind == "number" and not has_unit and bool(number.value == 2 or is_fraction)

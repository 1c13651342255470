"""A line's tokens to sentences."""

from parsers.reading.tokens import Sentence, Token, at, kinds

_SUMS = kinds("attribute slash half")
_OFTEN_SHORTENED = kinds("difficulty attribute ability damage initiative attack")
_AFTER_A_LABEL = kinds("number colon plus equals")


def split_sentences(tokens: list[Token], line: int) -> list[Sentence]:
    """The stops are left out."""
    sentences = []
    words: list[Token] = []
    start = 0
    for stop in [index for index, token in enumerate(tokens) if token.kind == "stop"]:
        words += tokens[start:stop]
        start = stop + 1
        if words and not _ends_an_abbreviation(tokens, stop):
            sentences.append(Sentence(words, line, tokens[stop].text == "?"))
            words = []
    if words := words + tokens[start:]:
        sentences.append(Sentence(words, line))
    sum_follows = False
    for sentence in reversed(sentences):
        sentence.sum_follows = sum_follows = sum_follows or not _SUMS.isdisjoint(sentence.kinds)
    return sentences


def _ends_an_abbreviation(tokens: list[Token], stop: int) -> bool:
    """As in "vs. Ana" and "Dex. 4"."""
    if tokens[stop].text != ".":
        return False
    word = at(tokens, stop - 1)
    if word.kind in _OFTEN_SHORTENED and len(word.text) <= 4 and at(tokens, stop + 1).kind in _AFTER_A_LABEL:
        return True
    return word.text in ("vs", "v", "incl", "approx")

"""Looking for a kind of token, or a word, among a few tokens."""

from collections.abc import Container

from parsers.reading.tokens import Token

# These are asked several times of every sentence, and a plain loop takes a third of the time of any().
# ruff: noqa: SIM110


def has_kind(tokens: list[Token], wanted: Container[str]) -> bool:
    for token in tokens:
        if token.kind in wanted:
            return True
    return False


def has_word(tokens: list[Token], wanted: Container[str]) -> bool:
    for token in tokens:
        if token.text in wanted:
            return True
    return False


def wordings(words: str) -> frozenset[str]:
    """Words as they are written, where `kinds` gives kinds of token."""
    return frozenset(words.split())

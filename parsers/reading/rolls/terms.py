"""The terms of a sum: their roles and signs, and the bare numbers that repeat them."""

from collections import Counter

from parsers.reading.tokens import FILLER, Token, at, beside
from pbp.model.action import Figure, Role, Term

ROLES: dict[str, Role] = {
    "attribute": "trait", "ability": "trait", "form": "form", "arms": "weapon", "carry": "carry", "armor": "armor",
    "gift": "gift", "wounds": "wounds", "split": "split", "point": "point", "bonus": "other",
}  # fmt: skip


def signed(token: Token, figure: Figure) -> Figure:
    """Wounds and a split are penalties, with or without a minus."""
    return negated(figure) if token.sign < 0 or token.kind in ("wounds", "split") else figure


def negated(figure: Figure) -> Figure:
    return Figure(-figure.value, figure.start, figure.end)


def as_zero(figure: Figure) -> Figure:
    """A roller's negative total is no successes."""
    return Figure(0, figure.start, figure.end)


def is_negative(tokens: list[Token], index: int) -> bool:
    """The minus touches the number, as in "-1", and so is no dash."""
    return tokens[index].sign < 0 and at(tokens, index - 1).end == tokens[index].start


def is_inside(tokens: list[Token], index: int) -> bool:
    """First after a bracket or a colon, where the parts of a total are given."""
    return beside(tokens, index, -1, FILLER).kind in ("open", "colon")


def match_echo(labelled: list[Term], echo: list[Figure]) -> tuple[list[Term], bool]:
    """The numbers that repeat no term, and whether every term was repeated."""
    unmatched = Counter(term.figure.value for term in labelled if term.figure)
    new = []
    for figure in echo:
        if unmatched[figure.value]:
            unmatched[figure.value] -= 1
        else:
            new.append(Term("bare", "", figure))
    return new, not unmatched.total()

"""Figures in a roll's sentence that only explain another, and are no part of its sum."""

from parsers.reading.rolls.draft import Draft
from parsers.reading.spotting import has_kind, has_word
from parsers.reading.tokens import Token, at, kinds, reaching

_COUNTS = kinds("successes number type damage")
_EXPLAINED = kinds("attribute carry wounds split gift armor arms bonus")
_OWN_WORKING = kinds("faces difficulty d10 half dice")


def is_reason(tokens: list[Token], index: int) -> bool:
    """A count quoted to explain another: "since he had 3 successes", "after your 2"."""
    token = tokens[index]
    if token.kind not in _COUNTS or token.sign:
        return False
    if token.kind == "successes" and (at(tokens, index - 1).kind == "the" or at(tokens, index + 1).kind == "left"):
        return True
    if token.kind in ("number", "successes") and _is_opponents(tokens, index):
        return True
    clause = reaching(tokens, index, -1, kinds("comma close open colon equals semicolon faces half"), 7)
    return has_kind(clause, {"because", "you"}) or has_word(clause, {"from"})


def names_a_face(tokens: list[Token], index: int, draft: Draft | None) -> bool:
    """A die of the roll under way is spoken of with an article, "saved by a 7", where "that is a 2" gives a result."""
    token = tokens[index]
    if draft is None or token.kind != "number" or at(tokens, index - 1).text not in ("a", "an"):
        return False
    gives_result = at(tokens, index - 2).kind in ("equals", "for", "roll")
    return not gives_result and any(face.value == token.value for face in draft.working.faces)


def _is_opponents(tokens: list[Token], index: int) -> bool:
    """As in "beats his 3", where "his" opens no clause."""
    owner = at(tokens, index - 1)
    owned = owner.possessive or owner.text in ("his", "her", "their")
    return owned and at(tokens, index - 2).kind not in ("", "open", "equals")


def aside_end(tokens: list[Token], bracket: int) -> int:
    """The place after a bracket that only explains the term before it: "Str 7 (3 + 4) + ...". Otherwise 0."""
    term = at(tokens, bracket - 1)
    if not term.figure or term.kind not in _EXPLAINED:
        return 0
    inside = reaching(tokens, bracket, 1, kinds("close"), 24)
    adds_form = term.kind == "attribute" and at(tokens, bracket + 1).kind in ("plus", "form")  # "Str 3 (+4)"
    if adds_form or has_kind(inside, _OWN_WORKING):
        return 0
    end = bracket + len(inside) + 2
    derives = term.kind in ("carry", "wounds", "split") and len(inside) > 1
    sum_goes_on = at(tokens, end).kind in ("plus", "minus", "equals", "half")
    return end if derives or sum_goes_on else 0

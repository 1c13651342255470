"""Rollers print the sum of the faces beside them. The game has no use for it, and it must not pass for a result."""

from collections.abc import Iterator

from parsers.reading.tokens import BRACKETS, FILLER, Token, at, kinds, kinds_in, reaching

UNITS = kinds("successes type dice failures damage net carry levels point")  # a number before one counts those
_LINKS = kinds("of colon equals comma total successes") | BRACKETS | FILLER


def without_printed_sums(tokens: list[Token], by_roller: bool) -> list[Token]:
    """`by_roller` says that a dice expression came before."""
    fewest = 1 if by_roller else 2
    rolls = [index for index, token in enumerate(tokens) if token.faces and len(token.faces) >= fewest]
    sums = {
        place for roll in rolls for place in _numbers_beside(tokens, roll) if _is_sum(tokens, place, roll, by_roller)
    }
    return [token for place, token in enumerate(tokens) if place not in sums] if sums else tokens


def _numbers_beside(tokens: list[Token], roll: int) -> Iterator[int]:
    for step in (1, -1):
        for distance, token in enumerate(reaching(tokens, roll, step, frozenset(), 6), 1):
            if token.kind == "number":
                yield roll + step * distance
            if token.kind not in _LINKS:
                break


def _is_sum(tokens: list[Token], place: int, roll: int, by_roller: bool) -> bool:
    faces, after = tokens[roll].faces, at(tokens, place + 1)
    if after.kind in UNITS:
        return False
    if by_roller and len(faces) > 1 and "total" in kinds_in(tokens[roll:place]):
        return True
    total = sum([face.value for face in faces])
    could_be_successes = total <= len(faces) and after.kind != "number"
    return tokens[place].value == total and not could_be_successes

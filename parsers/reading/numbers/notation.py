"""The other ways of writing a number: "7/2", "3/5", "3,5", "no successes", "a Rage", "(4 - 1)"."""

from parsers.reading.numbers.grammar import TRAITS
from parsers.reading.tokens import Token, at, beside, kinds, kinds_in, reaching
from pbp.model.action import Figure

_NOTATION = kinds("slash colon not a half")  # a sentence with none of these has only plain numbers
_PAIRED = TRAITS | kinds("defense")


def read_notation(tokens: list[Token]) -> list[Token]:
    """7/2 is a halving, and Rage 1/2 is a tally. The half of "three and a half" is dropped."""
    found = kinds_in(tokens) & _NOTATION
    if not found:
        return tokens
    watched = found | {"number"} if "half" in found or "slash" in found or _halves_by_colon(tokens) else found
    kept: list[Token] = []
    resume = 0
    for index, token in enumerate(tokens):
        if index < resume:
            continue
        if token.kind in watched and (length := _read_at(tokens, index, kept)):
            resume = index + length
        else:
            kept.append(token)
    return kept


def _halves_by_colon(tokens: list[Token]) -> bool:
    return any(token.kind == "colon" and _is_dividing_colon(tokens, index) for index, token in enumerate(tokens))


def _read_at(tokens: list[Token], index: int, kept: list[Token]) -> int:
    """How many tokens from here on have been dealt with, if this one is not simply to be kept."""
    token = tokens[index]
    if token.kind in ("slash", "colon"):
        return _read_division(tokens, index, kept)
    if token.kind == "number":
        return _length_of_fraction(tokens, index, kept)
    if token.kind == "not":
        _read_none(token, at(tokens, index + 1))
    elif token.kind == "a" and _counts_one(tokens, index):
        token.kind, token.figure = "number", Figure(1, token.start, token.end)
    return 0


def _read_division(tokens: list[Token], index: int, kept: list[Token]) -> int:
    token, above, below = tokens[index], at(kept, len(kept) - 1), at(tokens, index + 1)
    if below.kind != "number":
        return 0
    if token.kind == "colon":
        if above.kind != "number" or not _is_dividing_colon(tokens, index):
            return 0
    elif above.kind == "number" and _follows_paired_traits(kept):
        token.kind = "plus"
        return 0
    if above.kind == "number" and (below.value != 2 or _is_tally(tokens, index)):
        above.out_of = below.value
    else:
        kept.append(Token("half", "", token.start, below.end, "/", ooc=token.ooc, depth=token.depth))
    return 2


def _is_dividing_colon(tokens: list[Token], colon: int) -> bool:
    """As much of Europe writes it: "8:2 = 4"."""
    by_two = at(tokens, colon + 1).text == "2" and at(tokens, colon + 2).text == "="
    return by_two and at(tokens, colon - 2).kind != "difficulty"


def _follows_paired_traits(kept: list[Token]) -> bool:
    """As the second slash of "Dex/Brawl 4/3" does."""
    recent = kept[-5:]
    return "slash" in kinds_in(recent) and sum(token.kind in _PAIRED for token in recent) > 1


def _is_tally(tokens: list[Token], slash: int) -> bool:
    """As in "Rage 1/2", and not "Rage 2/2 = 1"."""
    before, after = beside(tokens, slash - 1, -1, kinds("colon equals has open at")), at(tokens, slash + 2)
    goes_on = after.kind in ("equals", "rounded") and at(tokens, slash + 4).kind != "slash"
    return "point" in (before.kind, after.kind) and not goes_on and at(tokens, slash - 1).value <= 2


def _length_of_fraction(tokens: list[Token], index: int, kept: list[Token]) -> int:
    """The "2,5" of "5/2 = 2,5", or "two and a half": a step on the way to a result, and not the result."""
    after = at(tokens, index + 1)
    if after.kind == "and":
        return 4 if (at(tokens, index + 2).kind, at(tokens, index + 3).kind) == ("a", "half") else 0
    if after.text != "," or at(kept, len(kept) - 2).kind != "half":
        return 0
    tenths = at(tokens, index + 2)
    return 3 if tenths.text == "5" and tenths.start == after.end else 0


def _read_none(token: Token, after: Token) -> None:
    """Both "no successes" and "not one" are 0."""
    if token.text == "no" and after.kind in ("successes", "carry"):
        token.kind, token.figure = "number", Figure(0, token.start, token.end)
    elif token.text == "not" and after.text == "one":
        after.figure = Figure(0, token.start, after.end)


def _counts_one(tokens: list[Token], index: int) -> bool:
    """As in "a die for the wound" and "a point of Rage", and not "a Rage of 5" or "a Rage roll"."""
    after = at(tokens, index + 1)
    if after.text == "die" and at(tokens, index + 2).kind in ("for", "from"):
        return True
    if beside(tokens, index, 1, kinds("points of")).kind != "point":
        return False
    rated = beside(tokens, index, 1, kinds("point rating"), 3).kind in ("of", "roll", "number", "pool")
    return after.kind == "points" or not rated


def collapse_brackets(tokens: list[Token]) -> list[Token]:
    """Both "carry (4 - 1)" and "(4 - 1 = 3) carry" are a carry-over of 3."""
    dropped: set[int] = set()
    for index, token in enumerate(tokens):
        if token.kind != "open" or at(tokens, index + 2).kind != "minus":
            continue
        inside = reaching(tokens, index, 1, kinds("close"), 9)
        close = index + len(inside) + 1
        if _is_subtraction(inside) and _is_carry(tokens, index, close):
            inside[0].figure = Figure(_difference(inside), inside[0].start, inside[-1].end)
            dropped.update([index, *range(index + 2, close + 1)])
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _is_subtraction(inside: list[Token]) -> bool:
    return bool(inside and inside[0].figure) and kinds_in(inside) <= kinds("number minus equals")


def _is_carry(tokens: list[Token], opened: int, close: int) -> bool:
    """The brackets are labelled as the carry-over, by a label that has no other figure."""
    before, after = at(tokens, opened - 1), at(tokens, close + 1)
    return after.kind == "carry" or (
        before.kind == "carry" and "number" not in (at(tokens, opened - 2).kind, after.kind)
    )


def _difference(inside: list[Token]) -> int:
    if inside[-2].kind == "equals":
        return inside[-1].value
    return inside[0].value - sum(token.value for token in inside[1:])

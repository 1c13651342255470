"""Figures that only go over rolls already made: "4 hits less Ana's dodge of 1", "your damage should be 5"."""

from parsers.reading.tokens import FILLER, Token, at, kinds, reaching

_HEADINGS = kinds("attack weapon defense damage soak initiative")
_OWN_WORKING = kinds("attribute faces half d10")
_BETWEEN = FILLER | kinds("number object name you of for from successes open ordinal")
_COUNTS = kinds("number successes net type damage dice levels")


def set_aside_remarks(tokens: list[Token]) -> None:
    for index, token in enumerate(tokens):
        if token.kind == "minus" or token.meaning == "against":
            _set_aside_netting(tokens, index)
    first = next(
        (
            index
            for index, token in enumerate(tokens)
            if token.kind in _HEADINGS | _COUNTS - {"number"} | {"attribute"} and not token.used
        ),
        None,
    )
    if first is not None and _is_anothers(tokens, first):
        _set_aside_clauses(tokens)


def _set_aside_netting(tokens: list[Token], minus: int) -> None:
    between = reaching(tokens, minus, 1, frozenset(), 6)
    place = next((p for p, token in enumerate(between) if token.kind not in _BETWEEN), None)
    other = between[place] if place is not None else None
    if other is None or other.figure or (other.kind not in ("defense", "soak") and other.meaning != "dodge"):
        return
    earlier = reaching(tokens, minus, -1, kinds("comma colon semicolon open bar"), 6)
    minuend = next((token for token in earlier if token.figure), None)
    if (
        minuend is None
        or minuend.kind not in _COUNTS
        or any(t.kind == "attribute" for t in reaching(tokens, minus + (place or 0) + 1, 1, kinds("equals comma"), 4))
    ):
        return
    other.used = True
    if other.kind == "soak":
        return  # what is left is the wound, which the soak's own reading wants
    for token in reaching(tokens, minus, 1, kinds("comma semicolon close bar carry attribute"), 12):
        token.used = token.used or token.kind in _COUNTS and not (token.kind == "damage" and not token.figure)
    if not any(token.kind in _OWN_WORKING | {"dice"} for token in tokens[max(0, minus - 30) : minus]):
        for token in earlier:
            token.used = token.used or token.kind in _COUNTS | _HEADINGS


def _is_anothers(tokens: list[Token], first: int) -> bool:
    """The first roll named is "yours", or belongs to a character whom this account does not play."""
    owner = next(
        (
            t
            for t in reaching(tokens, first, -1, kinds("comma colon semicolon i"), 3)
            if t.kind in ("you", "object", "name")
        ),
        None,
    )
    if owner is None or owner.kind == "you":
        return owner is not None or any(
            t.kind == "object" and t.possessive and at(tokens, p - 1).text == "off" for p, t in enumerate(tokens)
        )
    introduces = any(token.kind == "colon" for token in tokens[first : first + 4])
    return (owner.kind == "object" and owner.possessive and not introduces) or (
        owner.foreign
        and not any(t.kind in _OWN_WORKING for t in tokens)
        and (owner.possessive or at(tokens, first - 1).kind == "has")
    )


def _set_aside_clauses(tokens: list[Token]) -> None:
    """Up to where the writer turns to their own roll."""
    turned = False
    for index, token in enumerate(tokens):
        opens = (
            at(tokens, index - 1).kind in ("i", "comma", "semicolon", "equals", "at", "name")
            and at(tokens, index - 1).subject is not None
            or at(tokens, index - 1).kind in ("comma", "semicolon", "i")
            or at(tokens, index - 1).text == "so"
        )
        if turned and (token.kind == "i" or (token.kind in _HEADINGS and opens and not token.figure)):
            return
        if token.kind in _HEADINGS or token.figure or token.faces or token.kind == "half":
            token.used = turned = True

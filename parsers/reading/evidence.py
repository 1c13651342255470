"""Telling a sentence of mechanics from story that happens to hold numbers or game words."""

from parsers.reading.tokens import OPERATORS, Token, at, kinds

_CERTAIN = kinds("faces d10 undrawn")
_LABELLED = kinds("attribute ability dice successes pool difficulty carry net point")
_ROLLS = kinds("attack weapon defense damage soak initiative healing raging-up rage-roll gift")
_FIELDS = _ROLLS | kinds("actions rage-action spend shift split activate status successes roll")
_HARM = kinds("type levels damage")


def looks_like_mechanics(tokens: list[Token], continuing: bool) -> bool:
    """`continuing` says that a roll just above is waiting for its figures, or has only just had them."""
    if any(token.ooc for token in tokens if token.kind not in ("open", "close")):
        return True
    if _is_field(tokens):
        return True
    spelt = 0
    for index, token in enumerate(tokens):
        if token.kind in _CERTAIN and (token.kind != "faces" or continuing or _has_company(tokens)):
            return True
        if continuing and token.kind == "automatic" and at(tokens, index + 1).kind == "successes":
            return True
        if token.kind == "point" and at(tokens, index - 1).kind == "hash":
            return True
        if not token.figure:
            continue
        after = at(tokens, index + 1)
        if token.spelt or token.spelt_figure:
            if continuing and len(tokens) == 1:
                return True
            telling = token.kind in _LABELLED | _HARM and after.kind != "word"
            spelt += telling + (
                telling
                and (continuing or token.kind in ("successes", "dice") and token.text not in ("hits", "die", "dies"))
            )
        elif _is_sum(tokens, index) or (
            token.kind in _LABELLED | _HARM
            and (after.kind != "word" or token.kind != "damage")
            and (token.figure_first or token.kind != "levels")
        ):
            return True
        elif continuing and token.kind in ("wounds", "split", "armor", "arms", "gift", "bonus"):
            return True
        elif (
            token.kind == "number"
            and "word" not in (after.kind, at(tokens, index - 1).kind)
            and (continuing or _follows_heading(tokens, index))
        ):
            return True
    return spelt >= 2


def _is_field(tokens: list[Token]) -> bool:
    """A label in game terms, then a colon: "Defence: block"."""
    colon = next((index for index, token in enumerate(tokens[:4]) if token.kind == "colon"), 0)
    return any(token.kind in _FIELDS or token.meaning == "against" for token in tokens[:colon]) and all(
        t.kind != "word" for t in tokens[:colon]
    )


def _has_company(tokens: list[Token]) -> bool:
    """A list of numbers is a roll only beside a game word, or with no story around it."""
    return any(token.kind in _LABELLED | _ROLLS | {"roll"} for token in tokens) or not any(
        t.kind == "word" for t in tokens
    )


def _is_sum(tokens: list[Token], index: int) -> bool:
    after, next_one = at(tokens, index + 1), at(tokens, index + 2)
    if after.kind == "half":
        return next_one.kind in ("equals", "rounded", "number", "successes", "comma", "fraction")
    return (
        after.kind in OPERATORS
        and bool(next_one.figure)
        and any(t.text == "=" or t.kind == "half" for t in tokens[index : index + 12])
    )


def _follows_heading(tokens: list[Token], index: int) -> bool:
    """ "Soak: 3" and "initiative 14"."""
    before = at(tokens, index - 1)
    heading = at(tokens, index - 2) if before.kind in ("colon", "equals") else before
    return heading.kind in ("soak", "initiative", "damage", "rage-roll", "healing") or (
        before.kind == "colon" and any(t.kind in _ROLLS for t in tokens[:index])
    )


def has_mechanical_figures(tokens: list[Token]) -> bool:
    """Whether dropping this sentence would drop something that a moderator would want checked."""
    return any(
        not token.used
        and (
            token.faces
            or (
                token.figure
                and not token.spelt_figure
                and (token.kind in _LABELLED - {"difficulty"} | _HARM or _is_sum(tokens, index))
            )
        )
        for index, token in enumerate(tokens)
    )

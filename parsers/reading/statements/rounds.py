"""The start of a round, and the order of play."""

from parsers.reading.spotting import has_kind, has_word
from parsers.reading.statements.said import Said
from parsers.reading.tokens import BRACKETS, FILLER, Token, at, kinds, preceding
from pbp.model.action import Action

_BEFORE_ROUND = BRACKETS | kinds("minus equals comma colon hash everyday of the and bar")
_AFTER_ROUND = BRACKETS | kinds("comma colon semicolon minus bar") | {""}
_AROUND_ORDER = FILLER | BRACKETS | kinds("minus colon comma equals and bar initiative order at with")


def read_rounds(tokens: list[Token]) -> Said:
    for index, token in enumerate(tokens):
        if token.kind == "round" and (token.figure or token.meaning == "new") and _begins(tokens, index):
            token.used = True
            yield Action("round", token.start, token.end, amount=token.figure), token


def _begins(tokens: list[Token], index: int) -> bool:
    earlier, after = preceding(tokens, index, 6), at(tokens, index + 1)
    opens_sentence = all(token.kind in _BEFORE_ROUND or token.text in ("beginning", "on", "to") for token in earlier)
    ended = has_word(earlier, {"end", "last", "until"}) or after.text in ("ends", "over", "was")
    if not opens_sentence or ended or _is_a_plan(tokens, index):
        return False
    return after.kind in _AFTER_ROUND or after.text in ("=", "begins", "starts") or _heads_line(tokens, index)


def _is_a_plan(tokens: list[Token], index: int) -> bool:
    """As in "Next round, she bites", with no roll."""
    token = tokens[index]
    looks_ahead = token.meaning == "new" and token.text.startswith("next")
    goes_on = at(tokens, index + 1).kind in ("comma", "colon", "minus")
    return looks_ahead and goes_on and not has_kind(tokens, {"successes", "half", "faces"})


def _heads_line(tokens: list[Token], index: int) -> bool:
    """As in "Round 2 initiative"."""
    first = tokens[index].figure is not None and at(tokens, index - 1).kind in ("", "open")
    return first and at(tokens, index + 1).kind in ("name", "initiative", "actions", "everyday")


def read_order(tokens: list[Token]) -> Said:
    """As in "14 - Ana", "Ana: 14", or "The order is Ana, Bo, Cy"."""
    names, numbers = [], []
    for token in tokens:
        if token.kind in ("name", "object") and "\n" not in token.meaning:
            names.append(token)
        elif token.kind == "number":
            numbers.append(token)
        elif token.kind not in _AROUND_ORDER:
            return
    titled = has_kind(tokens, {"order", "initiative"})
    if len(numbers) == len(names) and (len(names) > 1 or not titled):
        for name, number in zip(names, numbers, strict=True):
            number.used = True
            yield Action("order", name.start, name.end, actor=name.meaning, amount=number.figure), name
    elif not numbers and len(names) > 1 and titled:
        yield Action("order", tokens[0].start, tokens[-1].end, plan=tuple(name.meaning for name in names)), names[0]

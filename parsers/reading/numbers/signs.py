"""Which terms are added and which taken away, telling a minus sign from a dash."""

from parsers.reading.numbers.grammar import BEFORE_LABEL, TERMS, UNNUMBERED
from parsers.reading.numbers.links import Link
from parsers.reading.tokens import FILLER, OPERATORS, Token, at, beside, kinds, preceding

_SIGNABLE = TERMS | kinds("number")
_SKIP_TO_SIGN = FILLER | kinds("open rating ordinal extra silver name for you")
_NEVER_TAKEN_AWAY = kinds("attribute ability arms carry difficulty")
_GOES_ON = OPERATORS | kinds("equals half")

_BONUS_AFTER = kinds("word extra fetish specialty burst head cause stun")  # "+2 totem"
_BONUS_BEFORE = kinds("word extra fetish burst")  # "+ totem 2"
_SKIP_TO_BONUS = (BEFORE_LABEL - kinds("extra")) | kinds("dice because close")
_SKIP_BONUS = _SKIP_TO_SIGN | _BONUS_BEFORE


def sign_before(tokens: list[Token], index: int) -> int:
    before = beside(tokens, index, -1, _SKIP_TO_SIGN, 4)
    if before.kind == "minus":
        return 0 if _is_dash_after_heading(tokens, index, before) else -1
    return 1 if before.kind == "plus" else 0


def _is_dash_after_heading(tokens: list[Token], index: int, minus: Token) -> bool:
    """As in "Soak - Stamina 3", where there is nothing yet to take away from."""
    if minus.text not in ("-", "—") or minus.end >= tokens[index].start:
        return False
    return not any(token.figure or token.text == UNNUMBERED for token in preceding(tokens, index, 8))


def read_and_as_plus(tokens: list[Token], links: list[Link]) -> bool:
    """Reads "8 and 1 for claws" as a sum, which "12 and 6 lethal" is not. True if there was one."""
    labels, found = dict(links), False
    for number, label in links:
        joiner, term = at(tokens, number - 1), tokens[label]
        after_bare_number = at(tokens, number - 2).kind == "number" and number - 2 not in labels
        if joiner.kind == joiner.text == "and" and after_bare_number and term.kind in ("arms", "carry", "armor"):
            joiner.kind, term.sign, found = "plus", 1, True
    return found


def give_signs(tokens: list[Token], absorbed: set[int]) -> None:
    """Sign the terms and numbers that have no sign yet. `absorbed` are the places that are part of some label."""
    places = [index for index, token in enumerate(tokens) if token.kind in _SIGNABLE and index not in absorbed]
    for index in places:
        tokens[index].sign = tokens[index].sign or sign_before(tokens, index)
    for index in places:
        if tokens[index].kind == "number":
            _label_unknown_bonus(tokens, index)


def _label_unknown_bonus(tokens: list[Token], index: int) -> None:
    """Each of "+2 totem", "+ totem 2" and "totem +2" carries a label, though not one that pbp knows."""
    token, before = tokens[index], at(tokens, index - 1)
    if token.sign and (after := beside(tokens, index, 1, _SKIP_TO_BONUS, 5)).kind in _BONUS_AFTER:
        token.kind, token.meaning = "bonus", after.text
    elif before.kind in _BONUS_BEFORE and not token.spelt:
        sign = beside(tokens, index, -1, _SKIP_BONUS, 4)
        if sign.kind in OPERATORS:
            token.kind, token.meaning, token.sign = "bonus", before.text, 1 if sign.kind == "plus" else -1
    elif before.kind in OPERATORS and before.end == token.start and at(tokens, index - 2).kind == "word":
        token.kind, token.meaning = "bonus", tokens[index - 2].text


def tell_dashes(tokens: list[Token]) -> None:
    """A dash that only parts one figure from the next is no minus sign."""
    for index, token in enumerate(tokens):
        if token.sign >= 0:
            continue
        if token.kind in _NEVER_TAKEN_AWAY or _is_tally(token):
            token.sign = 0
        elif _is_result_after_dash(tokens, index):
            token.sign, tokens[index - 1].kind = 0, "comma"


def _is_tally(token: Token) -> bool:
    """As in "- Rage 4", and not "Rage -1"."""
    return token.kind == "point" and not token.figure_first and "-" not in token.between


def _is_result_after_dash(tokens: list[Token], index: int) -> bool:
    """As in "7, 2, 9 - 2 lethal" and "Dex + Brawl - 8", where no more of a sum follows."""
    token, dash = tokens[index], at(tokens, index - 1)
    no_penalty = token.kind == "number" and (dash.text == "—" or token.value > 5)
    if not (no_penalty or token.kind in ("type", "damage", "levels")) or dash.end >= token.start:
        return False
    return beside(tokens, index, 1, kinds("close")).kind not in _GOES_ON or at(tokens, index + 1).text == "—"

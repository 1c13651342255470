"""Feeding a sentence's figures to the working of a roll."""

from collections.abc import Callable

from parsers.reading.numbers.grammar import UNNUMBERED
from parsers.reading.rolls.bare_numbers import take_number
from parsers.reading.rolls.difficulty import take_difficulty
from parsers.reading.rolls.terms import ROLES, as_zero, is_inside, is_negative, signed
from parsers.reading.rolls.working import Working
from parsers.reading.tokens import FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Figure, Term

FIGURES = frozenset(ROLES) | kinds(
    "number half rounded faces d10 dice pool successes difficulty type damage levels rating willpower"
)
_OTHERS_FIGURE = kinds("defense soak net object you")


def take_figure(working: Working, tokens: list[Token], index: int) -> None:
    token = tokens[index]
    if take_step := _STEPS.get(token.kind):
        take_step(working, tokens, index)
    elif token.figure:
        if take_unit := _UNITS.get(token.kind):
            take_unit(working, tokens, index, token.figure)
    elif token.kind in _OTHERS_FIGURE:
        working.revising = False
    elif working.results and _takes_off_ones(working, token):
        working.revising = True


def _takes_off_ones(working: Working, token: Token) -> bool:
    takes_off = token.kind == "minus" or token.text.startswith("cancel")
    return takes_off and any(face.value == 1 for face in working.faces)


# Steps of the working, which need no number


def _take_term(working: Working, tokens: list[Token], index: int) -> None:
    token = tokens[index]
    if not _is_term(token):
        return
    if token.kind == "form" and _restates_trait(working, token):
        working.terms[-1] = Term("trait", working.terms[-1].name, token.figure)
        return
    if token.kind == "carry" and not working.terms:
        working.forget_result()
    term = Term(ROLES[token.kind], token.meaning, token.figure and signed(token, token.figure))
    working.add_term(term, bool(token.sign), inside=working.total is not None and is_inside(tokens, index))


def _is_term(token: Token) -> bool:
    if token.kind == "wounds" and token.sign >= 0 and token.meaning != "penalty":
        return False  # "2 wounds" counts levels, not dice
    return token.figure is not None or token.kind == "attribute" or token.text == UNNUMBERED or token.sign > 0


def _restates_trait(working: Working, form: Token) -> bool:
    """As in "Str 3 (7 in Crinos)"."""
    return bool(form.figure and not form.sign and working.terms) and working.terms[-1].role == "trait"


def _take_rounding(working: Working, tokens: list[Token], index: int) -> None:
    working.revising = working.halved and bool(working.results) and tokens[index].text != "ru"


def _take_ones(working: Working, tokens: list[Token], index: int) -> None:
    working.revising = bool(working.results and working.faces)


def _take_bracket_end(working: Working, tokens: list[Token], index: int) -> None:
    if at(tokens, index + 1).kind != "close":
        working.stop_explaining()


def _take_willpower(working: Working, tokens: list[Token], index: int) -> None:
    token = tokens[index]
    later = reaching(tokens, index, 1, kinds("attribute attack weapon defense"), 10)
    result_follows = any(t.figure and t.kind in ("number", "successes", "type") and not t.used for t in later)
    if working.finished:
        if not result_follows and not _is_spent_on_roll(working, tokens, index):
            return
        if "willpower" not in working.notes:
            working.notes.add("willpower-late")
    working.notes.add("willpower")
    if len(working.results) == 1 and (result_follows or (token.sign > 0 and token.figure)):
        working.adding = True


def _is_spent_on_roll(working: Working, tokens: list[Token], index: int) -> bool:
    """As in "+ WP", "with Willpower" and "3 successes, Willpower for one more"."""
    if tokens[index].sign > 0 or "plus-one" in working.notes:
        return True
    if beside(tokens, index, -1, FILLER).kind in ("with", "open", "hash"):
        return True
    return at(tokens, index + 1).kind == "for" and any(t.kind == "successes" and t.figure for t in tokens[:index])


# Numbers with a unit


def _take_pool(working: Working, tokens: list[Token], index: int, figure: Figure) -> None:
    token = tokens[index]
    if token.sign and working.has_pool and not _follows_dash(working, tokens, index):
        working.add_bare(signed(token, figure))
    elif not token.between & {"extra", "additional", "bonus", "more"}:
        working.add_total(figure, True)


def _follows_dash(working: Working, tokens: list[Token], index: int) -> bool:
    """In "Dex 4 + Brawl 3 - 7 dice" the minus is punctuation."""
    token = tokens[index]
    spaced = token.sign < 0 and at(tokens, index - 1).end < token.start
    return spaced and working.total is None and token.value >= working.sum_of_terms > 0


def _take_successes(working: Working, tokens: list[Token], index: int, figure: Figure) -> None:
    sign = tokens[index].sign
    if working.results and sign > 0 and figure.value == 1:
        working.add_one()
    elif not (working.results and sign < 0):
        working.add_result(as_zero(figure) if is_negative(tokens, index) else figure)


def _take_net(working: Working, tokens: list[Token], index: int, figure: Figure) -> None:
    """Net of the 1s is this roll's result. Net of a dodge is not."""
    if working.revising:
        working.add_result(figure)


_STEPS: dict[str, Callable[[Working, list[Token], int], None]] = {
    **dict.fromkeys(ROLES, _take_term),
    "half": lambda working, tokens, index: working.halve(),
    "faces": lambda working, tokens, index: working.add_faces(tokens[index].faces),
    "rounded": _take_rounding,
    "failures": _take_ones,
    "willpower": _take_willpower,
    "close": _take_bracket_end,
}
_UNITS: dict[str, Callable[[Working, list[Token], int, Figure], None]] = {
    **dict.fromkeys(("number", "type", "damage", "levels", "rating"), take_number),
    "difficulty": take_difficulty,
    "d10": lambda working, tokens, index, figure: working.add_dice(figure),
    "dice": _take_pool,
    "pool": _take_pool,
    "successes": _take_successes,
    "net": _take_net,
}

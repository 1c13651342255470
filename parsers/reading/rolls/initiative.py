"""An initiative's figures: a rating, one die and a total, in whatever order a player or a roller gives them."""

from parsers.reading.rolls.figures import ROLES
from parsers.reading.tokens import BRACKETS, FILLER, Token, at, beside, kinds
from pbp.model.action import Action, Figure, Term

_TO_DIE = BRACKETS | FILLER | kinds("colon equals comma of successes for from at")
_DIE = kinds("d10 dice roll")


def fill_initiative(action: Action, tokens: list[Token], rolled: bool) -> None:
    """`rolled` says that the sentence speaks of a die."""
    terms: list[Term] = []
    bare: list[Figure] = []
    die = total = None
    leads = None  # the depth of a total that comes first, with its working in brackets after it
    modifier = None  # the 6 of 1d10+6, which a roller prints a second time
    for index, token in enumerate(tokens):
        before = beside(tokens, index, -1, FILLER | kinds("open colon of"))
        if token.faces:
            die = die or token.faces[0]
        if not token.figure or token.kind in ("d10", "difficulty"):
            continue
        figure = (
            Figure(-token.value, token.figure.start, token.figure.end)
            if token.sign < 0 or token.kind == "wounds"
            else token.figure
        )
        if token.kind in ROLES:
            terms.append(Term(ROLES[token.kind], token.meaning, figure))
        elif token.sign > 0 and at(tokens, index - 2).kind == "d10" and modifier is None:
            modifier = figure
        elif die is None and _is_die(tokens, index, rolled=modifier is not None):
            die = token.figure
        elif modifier and token.sign and figure.value == modifier.value:
            continue
        elif (
            not token.sign
            and at(tokens, index + 1).kind != "plus"
            and (terms or die or bare)
            and (leads is None or before.kind == "equals")
        ):
            total = total if leads is not None and token.depth > leads else figure
        elif not token.sign and total and figure.value == total.value:
            continue
        else:
            if total and token.sign and not bare and not terms:
                bare.append(total)
            bare.append(figure)
            if (
                len(bare) == 1
                and not terms
                and not token.sign
                and beside(tokens, index, 1, kinds("equals")).kind not in ("plus", "minus")
            ):
                total, leads = bare.pop(), token.depth if at(tokens, index + 1).kind == "open" else None
    if die is None and len(bare) == 2 and not terms and modifier is None and 1 <= bare[0].value <= 10:
        die = bare.pop(0)
        action.notes |= {"pool-or-result"}  # which of the two is the die is only a guess
    if die is None and rolled:
        terms.append(Term("die"))
    if total is None and bare and (terms or modifier):
        action.notes |= {"stray-figure"}  # one of those may be the total
    rating = [Term("bare", "base", modifier)] if modifier and not any(term.role == "trait" for term in terms) else []
    action.terms = (*terms, *rating, *(Term("bare", "", figure) for figure in bare))
    action.faces, action.amount = (die,) if die else (), total


def _is_die(tokens: list[Token], index: int, rolled: bool) -> bool:
    token = tokens[index]
    if token.value > 10 and (rolled or at(tokens, index - 1).kind != "open") or token.sign < 0:
        return False
    if rolled:
        return not token.sign and at(tokens, index - 1).kind != "total"
    before = beside(tokens, index, -1, _TO_DIE | {"roll"} if at(tokens, index - 1).kind == "open" else _TO_DIE)
    summed = (
        at(tokens, index - 1).kind == "equals"
        and before.kind == "d10"
        and at(tokens, index + 1).kind not in ("plus", "equals", "comma", "close")
    )
    after = beside(tokens, index, 1, kinds("open for from at the a"))
    return (
        token.kind in ("dice", "successes")
        or (before.kind in _DIE and not summed and not token.sign)
        or (after.kind in _DIE and after.figure is None and at(tokens, index + 1).kind != "plus")
    )

"""An initiative's figures: a rating, one die and a total, in whatever order a player or a roller gives them."""

from parsers.reading.rolls.terms import ROLES, negated
from parsers.reading.tokens import BRACKETS, FILLER, OPERATORS, Token, at, beside, kinds
from pbp.model.action import Action, Figure, Term

_TO_DIE = BRACKETS | FILLER | kinds("colon equals comma of successes for from at")
_TO_EQUALS = FILLER | kinds("open colon of")
_DIE = kinds("d10 dice roll")
_SIDES = 10


def fill_initiative(action: Action, tokens: list[Token], speaks_of_dice: bool) -> None:
    initiative = _Initiative(tokens)
    for index, token in enumerate(tokens):
        if token.faces:
            initiative.die = initiative.die or token.faces[0]
        if token.figure and token.kind not in ("d10", "difficulty"):
            initiative.take(index, token.figure)
    initiative.fill(action, speaks_of_dice)


class _Initiative:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.terms: list[Term] = []
        self.bare: list[Figure] = []
        self.die: Figure | None = None
        self.total: Figure | None = None
        self.modifier: Figure | None = None  # the 6 of 1d10+6, which a roller prints a second time
        self.leading_depth: int | None = None  # of a total that comes first, with its working in brackets after it

    def take(self, index: int, written: Figure) -> None:
        token = self.tokens[index]
        figure = negated(written) if token.sign < 0 or token.kind == "wounds" else written
        if token.kind in ROLES:
            self.terms.append(Term(ROLES[token.kind], token.meaning, figure))
        elif token.sign > 0 and at(self.tokens, index - 2).kind == "d10" and self.modifier is None:
            self.modifier = figure
        elif self.die is None and _is_die(self.tokens, index, after_roller=self.modifier is not None):
            self.die = written
        elif not token.sign and self._is_total(index):
            if self.leading_depth is None or token.depth <= self.leading_depth:
                self.total = figure
        elif not self._is_repeat(token, figure):
            self._take_bare(index, figure)

    def _is_total(self, index: int) -> bool:
        ends_sum = bool(self.terms or self.die or self.bare) and at(self.tokens, index + 1).kind != "plus"
        return ends_sum and (self.leading_depth is None or beside(self.tokens, index, -1, _TO_EQUALS).kind == "equals")

    def _is_repeat(self, token: Token, figure: Figure) -> bool:
        earlier = self.modifier if token.sign else self.total
        return earlier is not None and earlier.value == figure.value

    def _take_bare(self, index: int, figure: Figure) -> None:
        """The first number is taken for the total, until something is added to it."""
        token, first = self.tokens[index], not self.bare and not self.terms
        if first and not token.sign and beside(self.tokens, index, 1, kinds("equals")).kind not in OPERATORS:
            self.total = figure
            self.leading_depth = token.depth if at(self.tokens, index + 1).kind == "open" else None
            return
        if first and token.sign and self.total:
            self.bare.append(self.total)
        self.bare.append(figure)

    def fill(self, action: Action, speaks_of_dice: bool) -> None:
        if self.die is None and self._is_two_bare_numbers():
            self.die = self.bare.pop(0)
            action.notes |= {"pool-or-result"}  # which of the two is the die is only a guess
        terms = self.terms
        if self.die is None and speaks_of_dice:
            terms.append(Term("die"))
        if self.total is None and self.bare and (terms or self.modifier):
            action.notes |= {"stray-figure"}  # one of those may be the total
        if self.modifier and not any(term.role == "trait" for term in terms):
            terms.append(Term("bare", "base", self.modifier))
        action.terms = (*terms, *(Term("bare", "", figure) for figure in self.bare))
        action.faces, action.amount = (self.die,) if self.die else (), self.total

    def _is_two_bare_numbers(self) -> bool:
        """As in "7 + 6 = 13"."""
        return len(self.bare) == 2 and not self.terms and not self.modifier and 1 <= self.bare[0].value <= _SIDES


def _is_die(tokens: list[Token], index: int, after_roller: bool) -> bool:
    token, previous = tokens[index], at(tokens, index - 1)
    impossible = token.value > _SIDES and (after_roller or previous.kind != "open")
    if impossible or token.sign < 0:
        return False
    if after_roller:
        return not token.sign and previous.kind != "total"
    return token.kind in ("dice", "successes") or _follows_die_word(tokens, index) or _precedes_die_word(tokens, index)


def _follows_die_word(tokens: list[Token], index: int) -> bool:
    """As in "rolled a 7", but not "6 + d10 = 9", which is the total."""
    previous, after = at(tokens, index - 1), at(tokens, index + 1)
    word = beside(tokens, index, -1, _TO_DIE | {"roll"} if previous.kind == "open" else _TO_DIE)
    ends_sum = previous.kind == "equals" and after.kind not in ("plus", "equals", "comma", "close")
    return word.kind in _DIE and not tokens[index].sign and not (word.kind == "d10" and ends_sum)


def _precedes_die_word(tokens: list[Token], index: int) -> bool:
    """As in "7 on the die"."""
    word = beside(tokens, index, 1, kinds("open for from at the a"))
    return word.kind in _DIE and word.figure is None and at(tokens, index + 1).kind != "plus"

"""A number with no label to place it: a term, a total, a result, or nothing to do with the roll."""

from parsers.reading.meanings import COMBAT
from parsers.reading.rolls.terms import as_zero, is_inside, is_negative, signed
from parsers.reading.rolls.working import Working
from parsers.reading.spotting import has_kind
from parsers.reading.tokens import FILLER, OPERATORS, Token, at, beside, kinds, preceding
from pbp.model.action import Figure, Term

_ENDS_A_STEP = kinds(
    "equals total half rounded colon comma for bar open close faces minus has difficulty roll damage soak"
) | {""}
_SOFT = FILLER | kinds("of at")


def take_number(working: Working, tokens: list[Token], index: int, figure: Figure) -> None:
    _Number(working, tokens, index, figure).take()


class _Number:
    """One number, judged by its neighbours and by how far the working has come."""

    def __init__(self, working: Working, tokens: list[Token], index: int, figure: Figure) -> None:
        self.working, self.tokens, self.index, self.figure = working, tokens, index, figure
        self.token = tokens[index]
        self.bare = self.token.kind == "number"  # as against "3 lethal" or "3 damage"
        self.before = beside(tokens, index, -1, _SOFT)  # past small words
        self.after = beside(tokens, index, 1, kinds("close"))  # past closing brackets
        self.next = at(tokens, index + 1)

    def take(self) -> None:
        working = self.working
        if self._recalls_term() or self._counts_blows():
            return
        if self._is_form_bonus():
            working.add_term(Term("form", "", self.figure), True)
        elif self._is_levels_first():
            working.add_levels(self.figure)
        elif not working.counted:
            self._take_before_count()
        elif self._restates_pool():
            working.add_total(self.figure, True)
        else:
            self._take_after_count()

    def _take_before_count(self) -> None:
        working, figure = self.working, self.figure
        if self.before.kind == "soak" and working.terms and self.after.kind != "half":
            working.add_result(figure)  # "Sta 6 soaks 3"
        elif 1 < working.dice < figure.value and not self.token.sign:
            working.notes.add("no-dice-shown")  # only the sum of the faces
        elif self._is_difficulty():
            working.difficulty = figure
            working.notes.add("difficulty-or-pool")
        elif self.token.sign or self._ends_list():
            working.add_bare(signed(self.token, figure))
        elif self.after.kind == "half":
            working.add_total(figure, True)
        elif self._starts_sum():
            working.start_sum(figure, is_inside(self.tokens, self.index))
        elif (self.next.kind == "word" and self.before.kind != "equals") or self._is_idle_word():
            return
        elif self._ends_step() or self.before.figure or not working.has_figures:
            working.add_number(figure, guessed=self.bare)
        elif self.before.kind not in ("from", "you", "object"):
            working.notes.add("stray-figure")

    def _take_after_count(self) -> None:
        working, figure = self.working, self.figure
        pool_to_come = not (working.terms or working.total or working.halved)  # the result was given first
        if pool_to_come and self.next.kind == "half":
            working.add_total(figure, True)
        elif pool_to_come and self.next.kind in OPERATORS and not working.faces:
            working.start_sum(figure, True)
        elif self.token.sign > 0 and figure.value == 1 and working.results:
            working.add_one()
        elif self._follows_dash() and is_negative(self.tokens, self.index):
            working.add_result(as_zero(figure))
        elif (not self.token.sign or self._follows_dash()) and self._is_result():
            working.add_result(figure, guessed=self.bare)

    def _at(self, offset: int) -> Token:
        return at(self.tokens, self.index + offset)

    def _recalls_term(self) -> bool:
        """As in "those 3"."""
        if self._at(-1).text not in ("those", "these"):
            return False
        return any(term.figure and term.figure.value == self.figure.value for term in self.working.terms)

    def _counts_blows(self) -> bool:
        """As in "one claw at Ana"."""
        few = self.bare and not self.token.sign and self.figure.value < 5
        return few and self.next.kind in COMBAT and not self.working.counted

    def _is_form_bonus(self) -> bool:
        """The 4 of "Str (3+4)"."""
        if self.token.sign <= 0 or self.next.kind != "close":
            return False
        trait = beside(self.tokens, self.index, -1, kinds("plus open"))
        return trait.kind == "attribute" and "(" in trait.between

    def _is_levels_first(self) -> bool:
        """As in "4 lethal", before any working."""
        in_a_sum = self.after.kind in ("plus", "minus", "half")
        return self.token.kind == "type" and not in_a_sum and not self.working.has_figures

    def _restates_pool(self) -> bool:
        """The 8 of "half of 8 is 4", which names the pool after the halving."""
        just_halved = self.working.halved and not self.working.results and self.before.kind in ("open", "half")
        return just_halved and has_kind(preceding(self.tokens, self.index, 2), {"of"})

    def _is_difficulty(self) -> bool:
        """The 6 of "Str 4, damage 6: 3 7 8 2", which cannot be the number of faces."""
        heads_faces = self.before.kind in ("damage", "soak", "roll") and self.after.kind == "colon"
        return heads_faces and bool(self.working.terms) and len(self._at(2).faces) not in (0, self.figure.value)

    def _ends_list(self) -> bool:
        """The 3 of "4 and 3 makes 7"."""
        return self.before.kind == "and" and self._at(-2).kind == "number" and self.after.kind == "equals"

    def _starts_sum(self) -> bool:
        """The 4 of "4 + 3" or "4 and 3", unless it is the total of the terms before it."""
        second = self._at(2).kind
        listed = self.after.kind == "and" and second == "number" and not self.working.total
        goes_on = listed or (self.after.kind in OPERATORS and second != "willpower")
        is_total = self.before.kind in ("equals", "total") and self.working.terms
        return goes_on and self.token.kind != "type" and not is_total

    def _ends_step(self) -> bool:
        return self.before.kind in _ENDS_A_STEP or not self.bare

    def _is_idle_word(self) -> bool:
        """A number in words is part of the sum only where it ends a step, and "one" seldom is."""
        if not self.token.spelt or self.before.kind in ("equals", "total", "colon") or self.next.kind == "total":
            return False
        return self.figure.value == 1 or self.next.kind not in ("comma", "equals", "for", "half", "close", "")

    def _follows_dash(self) -> bool:
        """The 2 of "3 7 8 - 2", where nothing is being taken off."""
        after_faces = self.token.sign < 0 and bool(self.working.faces)
        return after_faces and (not self.working.results or self._at(-2).kind == "equals")

    def _is_result(self) -> bool:
        restated = self.next.kind in OPERATORS and self.working.results  # to take something off it
        if restated or self.next.kind == "half" or not self._ends_step():
            return False
        if self.before.kind in ("equals", "rounded"):
            return True
        return self.next.kind != "word" and (self.before.kind == "half" or not self._is_idle_word())

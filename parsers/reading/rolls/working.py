"""The arithmetic of one roll as it was written: terms, running totals, halving or faces, and the result."""

from dataclasses import dataclass, field, replace

from parsers.reading.rolls.terms import match_echo
from pbp.model.action import Figure, Note, Role, Subtotal, Term

_MOST_TERMS = 30  # far more than any real sum has


@dataclass(slots=True)
class Working:
    """Takes a roll's figures in the order written, which need not be the order of the sum."""

    terms: list[Term] = field(default_factory=list)
    subtotals: list[Subtotal] = field(default_factory=list)
    total: Figure | None = None
    total_is_pool: bool = False  # it was called dice, or was halved
    rolled: Figure | None = None  # the dice asked of a roller
    difficulty: Figure | None = None
    halved: bool = False
    faces: list[Figure] = field(default_factory=list)
    results: list[Figure] = field(default_factory=list)
    leading: Figure | None = None  # a result given before its working
    leading_may_be_pool: bool = False
    notes: set[Note] = field(default_factory=set)
    revising: bool = False  # the next result replaces the last: it is being rounded, or 1s are coming off
    adding: bool = False  # the next result follows the last: Willpower or a penalty is being applied
    _explaining: bool = False  # `total` came first, and its parts follow
    _guessed_result: bool = False  # no word called the last result one
    _echo: list[Figure] | None = None  # a sum of bare numbers that repeats the labelled terms

    @property
    def has_pool(self) -> bool:
        return bool(self.terms or self.total or self.dice)

    @property
    def has_figures(self) -> bool:
        return self._has_numbered_term() or bool(self.total or self.faces or self.results or self.leading or self.dice)

    @property
    def dice(self) -> int:
        return self.rolled.value if self.rolled else 0

    @property
    def counted(self) -> bool:
        """The pool is settled: what follows is about the successes."""
        return self.halved or bool(self.faces or self.results)

    @property
    def finished(self) -> bool:
        return bool(self.results or self.faces or (self.leading and self.halved))

    @property
    def results_are_sure(self) -> bool:
        return bool(self.results) and not self._guessed_result

    @property
    def sum_of_terms(self) -> int:
        return sum(term.figure.value for term in self.terms if term.figure)

    def names(self, role: Role) -> list[str]:
        return [term.name for term in self.terms if term.role == role]

    def _has_numbered_term(self) -> bool:
        terms = self.terms
        return bool(terms) and (terms[0].figure is not None or any(term.figure for term in terms))

    # Terms

    def add_term(self, term: Term, signed: bool, inside: bool = False) -> None:
        """`inside` says that the term stands in a bracket opened after the total."""
        if len(self.terms) >= _MOST_TERMS:
            self.notes.add("stray-figure")
        elif self.counted and (self.terms or signed) and not self._explaining:
            self._add_late(term)
        elif not self._merge_repeat(term):
            if not self.total:
                self._explaining |= self.counted
            elif not self.terms and (inside or not signed):
                self._explaining = True
            elif not self._explaining:
                self._close_total(self.total)
            self.terms.append(term)

    def _add_late(self, term: Term) -> None:
        """A penalty taken off the successes."""
        is_new_penalty = term.role in ("wounds", "split") and term.figure and not self.names(term.role)
        if is_new_penalty and self.results and not self.faces:
            self.terms.append(replace(term, late=True))
            self.adding = True

    def _merge_repeat(self, term: Term) -> bool:
        """True if the term was named before, as in "Dex + Brawl: Dex 4 + Brawl 3"."""
        if self._echo and term.role != "bare" and not self.names(term.role):
            self.end_echo()
        if term.role in ("bare", "form", "other"):
            return False
        for index, earlier in enumerate(self.terms):
            if earlier.role != term.role or (term.role in ("trait", "gift") and term.name != earlier.name):
                continue
            if term.figure and not earlier.figure:
                self.terms[index] = replace(earlier, figure=term.figure)
            elif term.figure and earlier.figure and term.figure.value != earlier.figure.value:
                self.notes.add("stray-figure")
            return True
        return False

    def _close_total(self, total: Figure) -> None:
        """The sum goes on, so this was only a step in it."""
        if self._has_numbered_term():
            self.subtotals.append(Subtotal(len(self.terms), total))
        else:
            self.terms.append(Term("bare", "base", total))
        self.total, self.total_is_pool = None, False

    def stop_explaining(self) -> None:
        self._explaining = False

    def start_sum(self, figure: Figure, inside: bool) -> None:
        """A bare number with more to add. It goes on from the total, repeats the terms, or is the first of them."""
        goes_on = self.total and self.total.value == figure.value and not inside
        if goes_on or (self.counted and self.terms):
            return
        if self._has_numbered_term():
            self._echo = [figure]
        else:
            self.add_term(Term("bare", "", figure), False, inside)

    def add_bare(self, figure: Figure) -> None:
        if self._echo:
            self._echo.append(figure)
        else:
            self.add_term(Term("bare", "", figure), True)

    def end_echo(self) -> None:
        """In "Dex 4, Brawl 3: 4 + 3 + 1" only the 1 is new, and so it is in "Dex 4, Brawl 3: 7 + 1"."""
        if not self._echo:
            return
        echo, self._echo = self._echo, None
        labelled = [term for term in self.terms if term.role != "bare"]
        new, all_echoed = match_echo(labelled, echo)
        if not all_echoed and echo[0].value == self.sum_of_terms:
            self.terms += [Term("bare", "", figure) for figure in echo[1:]]
            return
        if not all_echoed:
            self.notes.add("stray-figure")
        self.terms = labelled + new
        self.subtotals.clear()

    # The pool

    def add_total(self, figure: Figure, is_pool: bool) -> None:
        self.end_echo()
        if self.total and self.total.value == figure.value:
            figure, is_pool = self.total, is_pool or self.total_is_pool
        elif self.total:
            if self.finished or (self.total_is_pool and self.counted):
                return
            if not self.total_is_pool and not self.subtotals and (self._explaining or not self.terms):
                self.leading = self.total
            elif not self.dice:
                self.notes.add("stray-figure")
        self.total, self.total_is_pool, self._explaining = figure, is_pool, False

    def add_number(self, figure: Figure, guessed: bool) -> None:
        """A number with no label that ends a step: a total, or the successes that come of one."""
        if self._may_be_total(figure.value):
            self.add_total(figure, False)
        else:
            self.add_result(figure, guessed)

    def _may_be_total(self, value: int) -> bool:
        if self.counted or self.dice not in (0, value):
            return False
        if self.total:
            return self.total.value == value or (self._explaining and not self.total_is_pool)
        lone = self.terms[0].figure if len(self.terms) == 1 and self.terms[0].role != "bare" else None
        return lone is None or value >= lone.value  # "Stamina 6: 3" has come to its successes

    def halve(self) -> None:
        self.end_echo()
        if self._explaining and self.total and not self.total_is_pool:  # "3 (Stamina 6, halved)"
            self.leading, self.total = self.total, None
        if not self.finished or self.leading or not self.total:
            self.halved = self.total_is_pool = True
            self.notes.add("halved")

    def add_dice(self, figure: Figure) -> None:
        self.end_echo()
        self.rolled = Figure(self.dice + figure.value, figure.start, figure.end)

    def add_faces(self, faces: tuple[Figure, ...]) -> None:
        self.end_echo()
        if self.results and self.faces:
            self.notes.add("stray-figure")  # a count for each part, and perhaps none for the whole
            self.revising = True
        elif self.results and self._guessed_result and not self.dice:
            self.results.pop()
        self.faces += faces

    # The result

    def add_result(self, figure: Figure, guessed: bool = False) -> None:
        self.end_echo()
        if not self.has_pool and not self.counted:
            self.leading = self.leading or figure
            return
        if not self.results or self.adding:
            self.results.append(figure)
        elif not self._follow_result(figure, firmer=self._guessed_result and not guessed):
            return
        self.adding = self.revising = False
        self._guessed_result = guessed
        self.total_is_pool |= not self.faces

    def _follow_result(self, figure: Figure, firmer: bool) -> bool:
        """A second result, which is `firmer` if only it has a label. False if it changes nothing."""
        last, willpower = self.results[-1], "willpower" in self.notes
        if self.revising or (firmer and self.faces):
            self.results[-1] = figure
        elif figure.value == last.value + 1 and len(self.results) == 1 and (willpower or firmer):
            self.results.append(figure)
            if not willpower:
                self.notes.add("plus-one")
        elif firmer and not self.halved and figure.value < last.value:  # "7 dice, 6 with wounds, 3 successes"
            if self.total and self.terms:
                self._close_total(self.total)
            self.total, self.results[-1] = last, figure
        else:
            return False
        return True

    def add_one(self) -> None:
        """A "+ 1" after the result, with no reason given yet."""
        self.notes.add("plus-one")
        self.adding = True

    def add_levels(self, figure: Figure) -> None:
        """Levels before any working, as in "4L", are the result, unless a later one shows that they were the pool."""
        self.leading, self.leading_may_be_pool = figure, True

    def take_back_levels(self) -> Figure | None:
        """The levels named first turn out to be what a soak is facing."""
        if not self.leading_may_be_pool:
            return None
        levels, self.leading = self.leading, None
        return levels

    def forget_result(self) -> None:
        """The successes named so far were the attack's, quoted on the way to the carry-over."""
        self.leading = None

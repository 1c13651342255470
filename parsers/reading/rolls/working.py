"""The arithmetic of one roll as it was written: terms, running totals, halving or faces, and the result."""

from collections import Counter
from dataclasses import replace

from pbp.model.action import Action, Figure, Note, Subtotal, Term

_MOST_TERMS = 30  # far more than any real sum has


class Working:
    """Takes a roll's figures in the order written, which need not be the order of the sum."""

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self.notes: set[Note] = set()
        self.faces: list[Figure] = []
        self.difficulty: Figure | None = None
        self.results: list[Figure] = []
        self.total: Figure | None = None
        self.halved = False
        self.rolled = 0  # dice asked of a roller
        self.revising = False  # the next result replaces the last: it is being rounded, or 1s are coming off
        self.adding = False  # the next result follows the last: Willpower or a penalty is being applied
        self._subtotals: list[Subtotal] = []
        self._is_pool = False  # `total` was called dice, or was halved
        self._explaining = False  # `total` came first, and its parts follow
        self._leading: Figure | None = None  # a result given before its working
        self._echo: list[Term] | None = None  # a sum of bare numbers that repeats the labelled terms
        self._leading_may_be_pool = False
        self._guessed_result = False
        self._rolled_at: Figure | None = None

    @property
    def has_pool(self) -> bool:
        return bool(self.total or self.rolled or self.terms)

    @property
    def has_figures(self) -> bool:
        return bool(
            self.total
            or self.rolled
            or self.faces
            or self.results
            or self._leading
            or any(t.figure for t in self.terms)
        )

    @property
    def counted(self) -> bool:
        """The pool is settled: what follows is about the successes."""
        return self.halved or bool(self.faces or self.results)

    @property
    def finished(self) -> bool:
        return bool(self.results or self.faces or (self._leading and self.halved))

    @property
    def results_are_sure(self) -> bool:
        return bool(self.results) and not self._guessed_result

    def names(self, role: str) -> list[str]:
        return [term.name for term in self.terms if term.role == role]

    def add_term(self, term: Term, signed: bool, inside: bool = False) -> None:
        """`inside` says that the term stands in a bracket opened after the last figure."""
        if len(self.terms) >= _MOST_TERMS:
            self.notes.add("stray-figure")
        elif self.counted and (self.terms or signed) and not self._explaining:
            self._add_late(term)
        elif not self._repeats(term):
            if self.total and not self.terms and (inside or not signed):
                self._explaining = True
            elif self.counted and not self.total:
                self._explaining = True
            elif self.total and not self._explaining:
                self._close_total()
            self.terms.append(term)

    def _add_late(self, term: Term) -> None:
        if (
            term.role in ("wounds", "split")
            and term.figure
            and self.results
            and not self.faces
            and not self.names(term.role)
        ):
            self.terms.append(replace(term, late=True))
            self.adding = True

    def _repeats(self, term: Term) -> bool:
        if self._echo is not None and term.role != "bare" and not self.names(term.role):
            self._end_echo()
        for index, earlier in enumerate(self.terms):
            if (
                term.role in ("bare", "form", "other")
                or earlier.role != term.role
                or (term.name != earlier.name and term.role in ("trait", "gift"))
            ):
                continue
            if term.figure and earlier.figure and term.figure.value != earlier.figure.value:
                self.notes.add("stray-figure")
            if term.figure and not earlier.figure:
                self.terms[index] = replace(earlier, figure=term.figure)
            return True
        return False

    def _close_total(self) -> None:
        assert self.total
        if any(term.figure for term in self.terms):
            self._subtotals.append(Subtotal(len(self.terms), self.total))
        else:
            self.terms.append(Term("bare", "base", self.total))
        self.total, self._is_pool = None, False

    def stop_explaining(self) -> None:
        self._explaining = False

    def start_sum(self, figure: Figure, inside: bool) -> None:
        """A bare number with more to add. It goes on from the last total, repeats the terms, or is the first of them."""
        if self.counted and self.terms:
            return
        if self.total and self.total.value == figure.value and not inside:
            return
        if any(term.figure for term in self.terms):
            self._echo = [Term("bare", "", figure)]
        else:
            self.add_term(Term("bare", "", figure), False, inside)

    def add_bare(self, figure: Figure) -> None:
        if self._echo is not None:
            self._echo.append(Term("bare", "", figure))
        else:
            self.add_term(Term("bare", "", figure), True)

    def _end_echo(self) -> None:
        if self._echo is None:
            return
        echo, self._echo = self._echo, None
        labelled = [term for term in self.terms if term.role != "bare"]
        unmatched = Counter(term.figure.value for term in labelled if term.figure)
        new = []
        for term in echo:
            assert term.figure
            if unmatched[term.figure.value]:
                unmatched[term.figure.value] -= 1
            else:
                new.append(term)
        running = sum(term.figure.value for term in self.terms if term.figure)
        if echo[0].figure and echo[0].figure.value == running and +unmatched:
            self.terms += echo[1:]
            return
        if +unmatched:
            self.notes.add("stray-figure")
        self.terms = labelled + new
        self._subtotals.clear()

    def add_total(self, figure: Figure, is_pool: bool) -> None:
        self._end_echo()
        if self.total and self.total.value != figure.value:
            if self.finished or (self._is_pool and self.counted):
                return
            if not self._is_pool and not self._subtotals and (self._explaining or not self.terms):
                self._leading = self.total
            elif not self.rolled:
                self.notes.add("stray-figure")
        elif self.total:
            is_pool |= self._is_pool
            figure = self.total
        self.total, self._is_pool, self._explaining = figure, is_pool, False

    def add_number(self, figure: Figure, guessed: bool) -> None:
        """A number with no label that ends a step: a total, or the successes that come of one."""
        lone = self.terms[0].figure if len(self.terms) == 1 and self.total is None else None
        if (
            self.counted
            or (self.rolled and self.rolled != figure.value)
            or (lone and figure.value < lone.value and self.terms[0].role != "bare")
        ):
            self.add_result(figure, guessed)
        elif self.total is None or self.total.value == figure.value or (self._explaining and not self._is_pool):
            self.add_total(figure, False)
        else:
            self.add_result(figure, guessed)

    def halve(self) -> None:
        self._end_echo()
        if self._explaining and self.total and not self._is_pool:  # "3 (Stamina 6, halved)"
            self._leading, self.total = self.total, None
        if not self.finished or self._leading or not self.total:
            self.halved = self._is_pool = True
            self.notes.add("halved")

    def add_dice(self, figure: Figure) -> None:
        self._end_echo()
        self.rolled += figure.value
        self._rolled_at = Figure(self.rolled, figure.start, figure.end)

    def add_faces(self, faces: tuple[Figure, ...]) -> None:
        self._end_echo()
        if self.faces and self.results:
            self.notes.add("stray-figure")  # a count for each part, and perhaps none for the whole
            self.revising = True
        if self._guessed_result and not self.faces and self.results and not self.rolled:
            self.results.pop()
        self.faces += faces

    def add_result(self, figure: Figure, guessed: bool = False) -> None:
        self._end_echo()
        if not self.has_pool and not self.faces and not self.halved and not self.results:
            self._leading = self._leading or figure
            return
        firmer = self._guessed_result and not guessed
        if not self.results or self.adding:
            self.results.append(figure)
        elif self.revising or (firmer and self.faces):
            self.results[-1] = figure
        elif (
            figure.value == self.results[-1].value + 1
            and len(self.results) == 1
            and ("willpower" in self.notes or firmer)
        ):
            self.results.append(figure)
            self.notes |= set() if "willpower" in self.notes else {"plus-one"}
        elif (
            firmer and not self.halved and figure.value < self.results[-1].value
        ):  # "7 dice, 6 with wounds, 3 successes"
            self._close_total() if self.total and self.terms else None
            self.total, self.results[-1] = self.results[-1], figure
        else:
            return
        self.adding = self.revising = False
        self._guessed_result, self._is_pool = guessed, self._is_pool or not self.faces

    def add_levels(self, figure: Figure) -> None:
        """ "4L" before any working is the result, unless a later one shows that it was the pool."""
        self._leading, self._leading_may_be_pool = figure, True

    def take_back_levels(self) -> Figure | None:
        """The levels named first turn out to be what a soak is facing."""
        levels = self._leading if self._leading_may_be_pool else None
        self._leading = None if levels else self._leading
        return levels

    def forget_result(self) -> None:
        """The successes named so far were the attack's, quoted on the way to the carry-over."""
        self._leading = None

    def fill(self, action: Action) -> None:
        self._end_echo()
        if self._leading and self._leading_may_be_pool and not self.total and not self.rolled:
            later = [result.value for result in self.results]
            if (
                (later and self._leading.value not in later)
                or len(self.faces) == self._leading.value
                or not self.counted
            ):
                self.total, self._leading, self._is_pool = self._leading, None, self.counted
        results = self.results or ([self._leading] if self._leading else [])
        pool = (
            None
            if self.rolled == len(self.faces) > 0
            and not self.terms
            and self.total
            and self.total.start > self.faces[0].start
            else self.total
        )
        if pool and not self._is_pool and not results and self.terms and pool.value < len(self.faces) - 1:
            results, pool = [pool], None  # "Str 7 + 1: 4 agg (faces)"
        if pool and not self._is_pool and not results and not self.faces and not self.rolled:
            self.notes.add("pool-or-result")
        elif (
            pool
            and not self._is_pool
            and self.faces
            and not any(term.figure for term in self.terms)
            and not self.rolled
        ):
            if pool.value == 6 and not self.difficulty:
                self.difficulty, pool = pool, None
                self.notes.add("difficulty-or-pool")
            elif pool.value != len(self.faces):
                self.difficulty, pool = self.difficulty or pool, None
                self.notes.add("difficulty-or-pool")
        action.terms, action.subtotals = tuple(self.terms), tuple(self._subtotals)
        action.pool, action.difficulty, action.faces = pool or self._rolled_at, self.difficulty, tuple(self.faces)
        action.counted = results[0] if len(results) > 1 or (results and self.adding) else None
        action.successes = results[-1] if results and not self.adding else None
        action.notes |= self.notes

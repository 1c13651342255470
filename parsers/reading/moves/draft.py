"""A move while it is being read."""

from collections.abc import Iterable, Iterator
from typing import Any

from parsers.reading.text.passage import Token
from pbp.model.kind import Kind
from pbp.model.move import Guess

# A figure in one of these roles is a move by itself, of this kind. Any other role is a part of a roll.
LONE_ROLES = {
    "takes": Kind.WOUND, "spend": Kind.SPEND, "regain": Kind.REGAIN, "tally": Kind.TALLY, "round": Kind.ROUND,
    "split": Kind.SPLIT, "order": Kind.ORDER, "hazard": Kind.HAZARD, "heal": Kind.HEALING,
    "call": Kind.CALLED_DIFFICULTY, "rating": Kind.RATINGS,
}  # fmt: skip
IDLE = ("idle", "idle-within")  # a number that is no figure, outside a roll or in the middle of one
OPENS = "first-"  # before the role of a roll's first figure
USUAL_DIFFICULTY = 6

# The reader calls a fact a guess when it gives it less of a chance than this.
_SURE: dict[Guess, float] = {"figures": 0.8, "kind": 0.85, "actor": 0.85, "target": 0.8, "weapon": 0.8}


class Draft:
    """It has figures, or else a `cue`: the word that states it."""

    def __init__(self, kind: Kind, first: Token, cue: str = "") -> None:
        self.kind, self.cue = kind, cue
        self.first = self.last = first
        self.figures: list[tuple[str, Token]] = []  # each with its role
        self.parts: dict[Token, str] = {}  # what a term, a spend or a tally is of
        self.labels: dict[Token, Token] = {}  # and the word that says so
        self.fields: dict[str, Any] = {}
        self.notes: set[str] = set()
        self.traits: list[Token] = []  # named with no figure
        self.chances: dict[Guess, float] = {}
        self.actor: str | None = None
        self.target: str | None = None
        self.stand_ins: tuple[str, ...] = ()
        self.namesakes: tuple[str, ...] = ()  # whom its target's name fits, if that is several
        self.is_roll = False
        self.sums_right = 0  # how many of its sums come out

    @property
    def start(self) -> int:
        return self.first.start

    def add(self, role: str, token: Token) -> None:
        self.figures.append((role, token))
        self.last = token

    def tokens(self, *roles: str) -> Iterator[Token]:
        return (token for role, token in self.figures if role in roles)

    def value(self, role: str) -> int | None:
        """The last, where a figure is given twice."""
        return next((token.value for each, token in reversed(self.figures) if each == role), None)

    @property
    def faces(self) -> list[int]:
        return [face.value for token in self.tokens("face") for face in token.faces or (token.figure,)]

    @property
    def counts(self) -> tuple[int, int]:
        """The successes that its faces show, before and after any 1s cancel."""
        hits = sum(face >= (self.value("difficulty") or USUAL_DIFFICULTY) for face in self.faces)
        return hits, max(hits - self.faces.count(1), 0)

    @property
    def pool(self) -> int | None:
        """As stated. If only a roller gives it, that may be in several lots."""
        stated = [token.value or 0 for token in self.tokens("pool") if token.kind != "d10"]
        lots = [token.value or 0 for token in self.tokens("pool") if token.kind == "d10"]
        return stated[-1] if stated else sum(lots) if sum(lots) == len(self.faces) and lots else next(iter(lots), None)

    @property
    def sum_of_terms(self) -> int:
        return sum(token.value or 0 for token in self.tokens("term"))

    @property
    def size(self) -> int | None:
        """The pool, however it is shown."""
        terms = [token.value for token in self.tokens("term")]
        return self.pool or len(self.faces) or (terms[0] if len(terms) == 1 else None)

    @property
    def is_six_either_way(self) -> bool:
        """Whether its 6 is the difficulty or the number of dice, its six faces count the same."""
        return self.value("difficulty") == len(self.faces) == USUAL_DIFFICULTY and not any(self.tokens("pool", "term"))

    @property
    def guessed(self) -> frozenset[Guess]:
        return frozenset(fact for fact, chance in self.chances.items() if chance < _SURE[fact])

    def doubt(self, fact: Guess, chance: float) -> None:
        self.chances[fact] = min(self.chances.get(fact, 1.0), chance)


def placed_by(drafts: Iterable[Draft]) -> set[Token]:
    """The tokens that are figures of any of them."""
    return {token for draft in drafts for _, token in draft.figures}

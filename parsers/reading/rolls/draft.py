"""One roll while it is being read."""

from dataclasses import dataclass, field

from parsers.reading.meanings import damage_type
from parsers.reading.rolls.working import Working
from parsers.reading.tokens import Token, at
from pbp.model.action import Action, Figure, RollKind
from pbp.model.game import DamageType

ATTACKING = frozenset({"brawl", "melee", "firearms", "archery"})
_HEALING_DIFFICULTY = 8


@dataclass(slots=True)
class Place:
    """The sentence being read."""

    line: int = 0
    sentence: int = 0  # counted through the post
    mechanics: bool = False
    sum_follows: bool = False  # in it, or later on its line


@dataclass(slots=True)
class Draft:
    action: Action
    subject: str | None  # as on a token: a name, or "~name" if it was only carried over from an earlier sentence
    line: int  # the last that added to it
    sentence: int
    headed: bool = False  # a word says what kind of roll it is
    declared: bool = False  # it counts even with no figures
    from_story: bool = False
    terse: bool = False  # its heading is more a label than a sentence
    cause: str = ""  # the fire or the fall that its sentence names
    labelled: bool = False  # its heading opens a clause, as a label does
    supposed: bool = False  # its first figure stands under an "if" or a "would"
    harm: DamageType | None = None  # the kind of damage that its first result is in
    numbers: list[Figure] = field(default_factory=list)  # all that its sentences offered, but for labelled terms
    speaks_of_dice: bool = False
    working: Working = field(default_factory=Working)
    tokens: list[Token] = field(default_factory=list)  # an initiative's, which are read together
    taken: Action | None = None  # what a soak's closing sum leaves

    @property
    def kind(self) -> str:
        return self.action.kind if self.headed else kind_by_terms(self.working)

    @property
    def roller(self) -> str:
        """The subject's name, however it was come by."""
        return (self.subject or "").removeprefix("~")

    @property
    def has_figures(self) -> bool:
        if self.working.has_figures:
            return True
        return bool(self.tokens) and any(token.figure or token.faces for token in self.tokens)

    @property
    def is_complete(self) -> bool:
        if self.kind != "initiative":
            return self.working.finished
        last = self.tokens[-8:]
        return any(token.kind in ("equals", "total") and at(last, place + 1).figure for place, token in enumerate(last))

    def extend_to(self, token: Token) -> None:
        if token.end > self.action.end:
            self.action.end = token.end

    def move_to(self, place: Place) -> None:
        self.line, self.sentence = place.line, place.sentence

    def keep_number(self, token: Token, figure: Figure, after: Token, place: Place) -> None:
        """Remember a number that is no term of a sum, in case the working finds no place for it."""
        if token.kind == "type" and not self.working.results_are_sure:
            self.harm = damage_type([token])
        if self.sentence == place.sentence and not token.sign and after.kind != "plus":
            self.numbers.append(figure)


def is_named(subject: str | None) -> bool:
    """Named in its own sentence, and not carried over."""
    return bool(subject and subject[0] != "~")


def kind_by_terms(working: Working) -> RollKind:
    """With no heading, the traits say what a roll is."""
    if not working.terms:
        return "roll"
    traits, roles = set(working.names("trait")), {term.role for term in working.terms}
    if "dodge" in traits:
        return "defense"
    if traits & ATTACKING:
        return "attack"
    if traits == {"wits", "dexterity"}:
        return "initiative"
    if traits <= {"strength"} and roles & {"weapon", "carry"}:
        return "damage"
    if traits == {"stamina", "primal-urge"}:
        return "shift"
    if traits == {"stamina"} or (not traits and roles & {"armor", "gift"}):
        return "healing" if working.difficulty and working.difficulty.value == _HEALING_DIFFICULTY else "soak"
    return "rage-roll" if working.names("point") == ["rage"] and not traits else "roll"

"""What a player stated, and nothing that the rules would add: one small type for each kind of move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Literal, Self

from pbp.model.answer import Answer
from pbp.model.audit import LineReading
from pbp.model.board import Ruling
from pbp.model.game import DamageType, Form, Frenzy
from pbp.model.kind import Kind
from pbp.model.sheet import PostedSheet
from pbp.model.thread import Post

Role = Literal["trait", "form", "weapon", "carry", "armor", "gift", "wounds", "split", "point", "die", "other", "bare"]
Purpose = Literal["action", "shift", "gift", "success", "choke", "abort", "fetish", "other"]

# What the reader may be unsure of. "figures": a close reading places a number otherwise, or leaves one unexplained.
# "kind": it may be another kind of move, or only talk.
Guess = Literal["actor", "target", "weapon", "kind", "figures"]
OPENING_POSTS = 4  # in which there has been little room to misread, so that less counts as a guess

# What a post says about a move in passing.
Note = Literal[
    "willpower",  # a Willpower success is part of it
    "willpower-late",  # and was named only after the dice
    "plus-one",  # one is added to the successes, with no reason given
    "specialty", "botch", "no-botch", "auto-success",
    "rage-action", "split", "abort", "silver", "parry", "automatic-fire", "leaving-frenzy", "flank", "rear",
    "head", "maybe-head",  # a called shot, or story that only mentions the head
    "excuse",  # a reason is given for the difficulty
    "pool-or-result",  # its last number may be either
    "difficulty-or-pool",
    "halved", "no-dice-shown", "bot-answer",
    "again",  # its figures are those of the move before, written once for several blows
    "by-account",  # nothing says which character the account plays
    "another", "in-all", "recalled",  # a spend is on top of others, sums them up, or was declared earlier
    "correction", "after-correction", "ruled",
]  # fmt: skip

# A move has at most one of these fields, which says how much of it there is.
MEASURES = ("total", "levels", "points", "actions", "number")


@dataclass(frozen=True, slots=True)
class Figure:
    """A number, and where in the post's text it was written."""

    value: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Term:
    """One part of a stated pool. A penalty's figure is negative; "Dex + Brawl" has no figures."""

    role: Role
    name: str = ""
    figure: Figure | None = None
    late: bool = False  # taken off the successes instead of the pool


@dataclass(frozen=True, slots=True)
class Subtotal:
    """A running total, given after the first `terms` terms."""

    terms: int
    figure: Figure


@dataclass(frozen=True, kw_only=True)
class Move:
    """At `start:end` of its post's text. Names are as in the standings."""

    kind: ClassVar[Kind]
    start: int = 0
    end: int = 0
    sentences: tuple[int, int] | None = None  # the span of the whole sentences around it
    actor: str | None = None
    stand_ins: tuple[str, ...] = ()  # who else it may be by, where the post does not name its actor
    notes: frozenset[Note] = frozenset()
    guessed: frozenset[Guess] = frozenset()

    @classmethod
    def of(cls, stated: Mapping[str, Any]) -> Self:
        """From the fields that a line gives, leaving out any that this kind of move lacks."""
        return cls(**{each.name: stated[each.name] for each in fields(cls) if each.name in stated})

    @classmethod
    def like(cls, move: "Move", **changes: Any) -> Self:
        """A move of another kind, taken as one of this."""
        return cls.of(vars(move) | changes)

    @property
    def other(self) -> str | None:
        """Its target or its attacker. "?" is a name that fits two."""
        return None

    def against(self, other: str | None) -> Self:
        return self

    @property
    def measure(self) -> Figure | None:
        return next((figure for name, figure in vars(self).items() if name in MEASURES), None)

    @property
    def has_figures(self) -> bool:
        """Those of a roll."""
        return False

    def with_figures(self, change: Callable[[Figure], Figure]) -> Self:
        """With each of its figures changed, wherever it is held."""

        def changed(value: Any) -> Any:
            match value:
                case Figure():
                    return change(value)
                case Term() | Subtotal():
                    return replace(value, figure=changed(value.figure))
                case tuple():
                    return tuple(map(changed, value))
            return {name: changed(each) for name, each in value.items()} if isinstance(value, dict) else value

        return replace(self, **changed(vars(self)))


@dataclass(frozen=True, kw_only=True)
class Roll(Move):
    """One that is only declared has none of these figures."""

    terms: tuple[Term, ...] = ()
    subtotals: tuple[Subtotal, ...] = ()
    pool: Figure | None = None
    difficulty: Figure | None = None
    faces: tuple[Figure, ...] = ()
    counted: Figure | None = None  # the successes before Willpower, where both are given
    successes: Figure | None = None
    ordinal: int | None = None  # "second attack"

    @property
    def size(self) -> int | None:
        """The pool that the post gives or rolls."""
        lone = self.terms[0].figure if len(self.terms) == 1 and self.terms[0].role != "carry" else None
        figure = self.pool or lone
        return figure.value if figure else len(self.faces) or None

    @property
    def has_figures(self) -> bool:
        return bool(self.pool or self.faces or self.successes or any(term.figure for term in self.terms))


@dataclass(frozen=True, kw_only=True)
class Aimed(Move):
    target: str | None = None

    @property
    def other(self) -> str | None:
        return self.target

    def against(self, other: str | None) -> Self:
        return replace(self, target=other)


@dataclass(frozen=True, kw_only=True)
class Response(Move):
    """To somebody's blow."""

    attacker: str | None = None

    @property
    def other(self) -> str | None:
        return self.attacker

    def against(self, other: str | None) -> Self:
        return replace(self, attacker=other)


@dataclass(frozen=True, kw_only=True)
class Injury(Move):
    """Harm that comes to its actor."""

    cause: str = ""  # such as fire, where there is no weapon
    damage_type: DamageType | None = None


@dataclass(frozen=True, kw_only=True)
class Recovery(Move):
    levels: Figure | None = None
    damage_type: DamageType | None = None


# A blow


@dataclass(frozen=True, kw_only=True)
class Attack(Roll, Aimed):
    kind = Kind.ATTACK
    weapon: str = "~"  # with only a verb to go by: "~melee" (stabs), "~shot", "~thrown", or "~" (attacks)


@dataclass(frozen=True, kw_only=True)
class Defense(Roll, Response):
    kind = Kind.DEFENSE
    way: str = ""  # "dodge", "block" or "parry"


@dataclass(frozen=True, kw_only=True)
class NoDefense(Response):
    kind = Kind.NO_DEFENSE
    no_soak: bool = False


@dataclass(frozen=True, kw_only=True)
class Damage(Roll, Aimed):
    kind = Kind.DAMAGE
    weapon: str = ""
    damage_type: DamageType | None = None


@dataclass(frozen=True, kw_only=True)
class Hazard(Injury):
    """Damage with no attacker, still to be soaked."""

    kind = Kind.HAZARD
    incoming: Figure


@dataclass(frozen=True, kw_only=True)
class Soak(Roll, Response, Injury):
    kind = Kind.SOAK
    incoming: Figure | None = None  # the damage that it says it faces


@dataclass(frozen=True, kw_only=True)
class Wound(Response, Injury):
    kind = Kind.WOUND
    levels: Figure


# Wounds and points


@dataclass(frozen=True, kw_only=True)
class Regeneration(Roll, Aimed, Recovery):
    """With a target, it is only tending them."""

    kind = Kind.REGENERATION


class Healing(Recovery):
    """With no roll."""

    kind = Kind.HEALING


@dataclass(frozen=True, kw_only=True)
class RagingUp(Roll, Recovery):
    kind = Kind.RAGING_UP


class NoRagingUp(Move):
    kind = Kind.NO_RAGING_UP


@dataclass(frozen=True, kw_only=True)
class Spend(Move):
    kind = Kind.SPEND
    point: str
    points: Figure
    purpose: Purpose | None = None


@dataclass(frozen=True, kw_only=True)
class Regain(Move):
    kind = Kind.REGAIN
    point: str
    points: Figure


@dataclass(frozen=True, kw_only=True)
class Tally(Move):
    kind = Kind.TALLY
    figures: Mapping[str, Figure] = field(default_factory=dict)  # by point or kind of wound
    ratings: Mapping[str, int] = field(default_factory=dict)  # the 5 of "Rage 3 of 5"


@dataclass(frozen=True, kw_only=True)
class Ratings(Move):
    kind = Kind.RATINGS
    ratings: Mapping[str, int] = field(default_factory=dict)


# Forms, powers and states


@dataclass(frozen=True, kw_only=True)
class Shift(Roll):
    kind = Kind.SHIFT
    form: Form | None = None


@dataclass(frozen=True, kw_only=True)
class InForm(Move):
    kind = Kind.IN_FORM
    form: Form | None = None
    everyone: bool = False


@dataclass(frozen=True, kw_only=True)
class FormHint(Move):
    """Only the story tells of it."""

    kind = Kind.FORM_HINT
    form: Form | None = None


@dataclass(frozen=True, kw_only=True)
class Gift(Roll, Aimed):
    """Or any other power."""

    kind = Kind.GIFT
    gift: str = ""
    levels: Figure | None = None  # that it is said to heal


@dataclass(frozen=True, kw_only=True)
class GiftHint(Move):
    kind = Kind.GIFT_HINT
    gift: str


class Fetish(Roll):
    kind = Kind.FETISH


class RageRoll(Roll):
    kind = Kind.RAGE_ROLL


@dataclass(frozen=True, kw_only=True)
class InFrenzy(Move):
    kind = Kind.IN_FRENZY
    frenzy: Frenzy = "berserk"


class NoFrenzy(Move):
    kind = Kind.NO_FRENZY


class Choke(Move):
    kind = Kind.CHOKE


@dataclass(frozen=True, kw_only=True)
class InState(Move):
    kind = Kind.IN_STATE
    state: str


@dataclass(frozen=True, kw_only=True)
class StateEnds(Move):
    kind = Kind.STATE_ENDS
    state: str


@dataclass(frozen=True, kw_only=True)
class OtherRoll(Roll, Aimed):
    kind = Kind.OTHER_ROLL
    attempt: str = ""  # a point that is rolled, a state to get out of, or "sideways"


class Out(Move):
    kind = Kind.OUT


# Time and order


@dataclass(frozen=True, kw_only=True)
class Initiative(Roll):
    kind = Kind.INITIATIVE
    total: Figure | None = None

    @property
    def size(self) -> None:
        return None


@dataclass(frozen=True, kw_only=True)
class Order(Move):
    """A list of who acts when, or one character's place in it."""

    kind = Kind.ORDER
    names: tuple[str, ...] = ()
    total: Figure | None = None


@dataclass(frozen=True, kw_only=True)
class Split(Move):
    kind = Kind.SPLIT
    actions: Figure | None = None
    plan: tuple[Kind, ...] = ()


class Delay(Move):
    kind = Kind.DELAY


@dataclass(frozen=True, kw_only=True)
class Round(Move):
    kind = Kind.ROUND
    number: Figure | None = None


class NewScene(Move):
    kind = Kind.NEW_SCENE


# The moderator's word, and the reader's


@dataclass(frozen=True, kw_only=True)
class CalledDifficulty(Move):
    kind = Kind.CALLED_DIFFICULTY
    difficulty: Figure


@dataclass(frozen=True, kw_only=True)
class RulingLine(Move):
    """What it does to characters follows it as other moves, with the note "ruled"."""

    kind = Kind.RULING_LINE
    ruling: Answer | Ruling | None = None  # if it is about a post
    unread: str = ""  # the clause that was not understood


@dataclass(frozen=True, kw_only=True)
class Decree(Move):
    kind = Kind.DECREE
    ruling: Answer


@dataclass(frozen=True, kw_only=True)
class Unread(Move):
    kind = Kind.UNREAD
    about_wounds: bool = False


@dataclass(frozen=True, kw_only=True)
class Caveat(Move):
    """One with no message only keeps the place of a move that a ruling took away."""

    kind = Kind.CAVEAT
    message: str = ""


COMBAT = (Attack, Defense, Damage, Soak)


def _types_under(base: type[Move]) -> list[type[Move]]:
    return [each for own in base.__subclasses__() for each in (own, *_types_under(own))]


TYPES = {each.kind: each for each in _types_under(Move) if hasattr(each, "kind")}


@dataclass(frozen=True, slots=True)
class Reading:
    """One post, read."""

    post: Post
    moves: tuple[Move, ...] = ()
    lines: tuple[LineReading, ...] = ()
    sheets: tuple[PostedSheet, ...] = ()

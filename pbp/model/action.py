"""What a player stated, and nothing that the rules would add."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from pbp.model.answer import Answer
from pbp.model.audit import LineReading
from pbp.model.board import Ruling
from pbp.model.game import DamageType, Form, Frenzy
from pbp.model.sheet import PostedSheet
from pbp.model.thread import Post

RollKind = Literal[
    "initiative", "attack", "defense", "damage", "soak", "gift", "shift", "rage-roll", "raging-up", "healing",
    "fetish", "roll",
]  # fmt: skip
StatementKind = Literal[
    "round", "new-scene", "order", "delay", "split", "spend", "regain", "form", "form-hint", "gift-hint", "ratings",
    "no-defense", "hazard", "takes", "heals", "status", "frenzy", "no-frenzy", "choke", "no-raging-up",
    "out", "state", "state-ends", "difficulty", "ruling", "decree", "unread", "remark",
]  # fmt: skip
Role = Literal["trait", "form", "weapon", "carry", "armor", "gift", "wounds", "split", "point", "die", "other", "bare"]
Purpose = Literal["action", "shift", "gift", "success", "choke", "abort", "fetish", "other"]

# What the reader may be unsure of. "figures": a close reading places a number otherwise, or leaves one unexplained.
# "kind": it may be another kind of move, or only talk.
Guess = Literal["actor", "target", "weapon", "kind", "figures"]

# What a post says about an action in passing.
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


@dataclass(slots=True)
class Action:
    """The reader fills one in, and nothing changes it afterwards. Names are as in the standings."""

    kind: RollKind | StatementKind
    start: int
    end: int
    actor: str | None = None
    target: str | None = None  # for a defence or a soak, the attacker; "?" for a name that fits two
    stand_ins: tuple[str, ...] = ()  # who else it may be by, where the post does not name its actor
    # The weapon, defence, Gift, point, cause or state; for a remark, its words; "all" for a form that everyone is in.
    # An attack with only a verb to go by starts with "~": "~melee" (stabs), "~shot", "~thrown", or "~" (attacks).
    what: str = ""
    notes: frozenset[Note] = frozenset()
    guessed: frozenset[Guess] = frozenset()
    sentences: tuple[int, int] | None = None  # the span of the whole sentences around it

    terms: tuple[Term, ...] = ()
    subtotals: tuple[Subtotal, ...] = ()
    pool: Figure | None = None
    difficulty: Figure | None = None
    faces: tuple[Figure, ...] = ()
    counted: Figure | None = None  # the successes before Willpower, where both are given
    successes: Figure | None = None

    amount: Figure | None = None  # points, levels, actions, a round's number or an initiative total
    incoming: Figure | None = None  # the damage that a soak says it faces
    ordinal: int | None = None  # "second attack"
    plan: tuple[str, ...] = ()  # the kinds of a split's actions, or the names in an order of initiative
    purpose: Purpose | None = None
    damage_type: DamageType | None = None
    form: Form | None = None
    frenzy: Frenzy | None = None
    tally: Mapping[str, Figure] = field(default_factory=dict)
    ratings: Mapping[str, int] = field(default_factory=dict)
    ruling: Answer | Ruling | None = None

    @property
    def size(self) -> int | None:
        """The pool that the post gives or rolls."""
        lone = self.terms[0].figure if len(self.terms) == 1 and self.terms[0].role != "carry" else None
        figure = self.pool or lone
        return None if self.kind == "initiative" else figure.value if figure else len(self.faces) or None

    def with_figures(self, change: Callable[[Figure], Figure]) -> "Action":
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

        return replace(self, **{each.name: changed(getattr(self, each.name)) for each in fields(self)})

    @property
    def has_figures(self) -> bool:
        return bool(self.pool or self.faces or self.successes or any(term.figure for term in self.terms))


@dataclass(frozen=True, slots=True)
class Reading:
    """One post, read."""

    post: Post
    actions: tuple[Action, ...] = ()
    lines: tuple[LineReading, ...] = ()
    sheets: tuple[PostedSheet, ...] = ()

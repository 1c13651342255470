"""The pool that the rules give, as labelled parts."""

from collections.abc import Iterable

from pbp.model.move import Role
from pbp.replay.state.facts import NONE, Facts
from pbp.replay.state.record import NO, ZERO, Record, add_up, combine, not_below_zero

_LABELS = {"carry": "carry-over", "armor": "armor", "die": "d10"}


class Slot:
    """One part of a pool. `rating` is None where nothing says what it should be."""

    __slots__ = (
        "allowed",
        "barred_by",
        "chosen_on",
        "name",
        "optional",
        "others",
        "part_of",
        "rating",
        "role",
        "rule",
        "tempting",
        "why",
    )

    def __init__(
        self,
        role: Role,
        name: str,
        rating: Record[int] | None,
        rule: str = "trait-value",
        why: str = "",
        others: tuple[str, ...] = (),
        tempting: tuple[int, ...] = (),
        optional: bool = False,
    ) -> None:
        self.role = role
        self.name = name
        self.rating = rating
        self.rule = rule  # broken by a wrong figure
        self.why = why  # what to tell a player who gets it wrong
        self.others = others  # what else a post may call it
        self.tempting = tempting  # figures that would show this very slip
        self.optional = optional  # leaving it out harms only the player
        self.allowed: Record[bool] | None = None  # set where it may have no place in this pool
        self.barred_by = ""  # the rule that says so
        self.part_of = ""  # the trait that it raises, and that a post may count it into
        self.chosen_on = NONE  # why it is this part that the pool takes, and not another

    def copy(self) -> "Slot":
        twin = Slot(self.role, self.name, self.rating, self.rule, self.why, self.others, self.tempting, self.optional)
        twin.allowed, twin.barred_by, twin.chosen_on = self.allowed, self.barred_by, self.chosen_on
        twin.part_of = self.part_of
        return twin

    def allow(self, allowed: Record[bool], rule: str) -> None:
        self.allowed, self.barred_by = None if allowed.surely(True) else allowed, rule

    def bar(self, rule: str, why: str, facts: Facts = NONE) -> None:
        self.allowed, self.barred_by, self.why = NO.on(facts), rule, why

    def settle_on(self, rating: Record[int]) -> None:
        """The post has shown which of the accepted readings it follows."""
        self.rating, self.allowed = rating, None

    @property
    def barred(self) -> bool:
        return self.allowed is not None and not self.allowed.fits(True)

    @property
    def surely_barred(self) -> bool:
        return self.allowed is not None and self.allowed.surely(False)

    @property
    def loses_dice(self) -> bool:
        return self.rating is not None and self.rating.value < 0

    @property
    def dice(self) -> Record[int] | None:
        if self.allowed is None:
            return self.rating
        if self.rating is None:
            return ZERO if self.surely_barred else None
        return combine(lambda allowed, rating: rating if allowed else 0, self.allowed, self.rating)

    @property
    def label(self) -> str:
        if self.role not in ("trait", "point", "gift"):
            return _LABELS.get(self.role) or self.name or self.role
        if "-" in self.name:
            return "-".join(part.capitalize() for part in self.name.split("-"))
        return self.name.capitalize()


def sum_of(slots: Iterable[Slot]) -> Record[int]:
    """A part that is not known counts as none."""
    return add_up([slot.dice or ZERO for slot in slots])


def pool_of(slots: Iterable[Slot]) -> Record[int] | None:
    """None if any part is not known."""
    parts = []
    for slot in slots:
        if (dice := slot.dice) is None:
            return None
        parts.append(dice)
    return not_below_zero(add_up(parts))


def show(slots: Iterable[Slot]) -> str:
    """Such as "Dexterity 4 + Brawl 3 - 1 wounds = 6". Empty if any part is not known."""
    parts, total = [], 0
    for slot in slots:
        if (dice := slot.dice) is None:
            return ""
        total += dice.value
        if dice.value < 0:
            parts.append(f"- {-dice.value} {slot.label}")
        elif dice.value:
            parts.append(f"+ {slot.label} {dice.value}")
    working = " ".join(parts).removeprefix("+ ")
    return f"{working} = {max(total, 0)}" if len(parts) > 1 else working or "0"

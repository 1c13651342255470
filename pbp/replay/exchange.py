"""One blow as the posts build it up: attack, defense, damage, soak and the wound."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pbp.model.audit import Step
from pbp.model.game import DamageType, Form
from pbp.replay.fighter import ActiveGift, Fighter
from pbp.replay.record import Record, combine, sure
from pbp.rules.pools import net_successes
from pbp.rules.ruleset import Weapon

if TYPE_CHECKING:
    from pbp.replay.slots import Slot


@dataclass(slots=True)
class PostedDamage:
    successes: Record[int]
    pool: Record[int] | None = None
    carry: Record[int] | None = None  # as it stood when the damage was posted
    recount: Callable[[Record[int]], Record[int]] | None = None  # the successes that a smaller pool would have had


@dataclass(slots=True, eq=False)
class Exchange:
    post: int
    round: int | None
    attacker: Fighter | None
    target: Fighter | None
    weapon: Weapon | None = None
    form: Form | None = None  # the attacker's
    cause: str = ""
    silver: bool = False
    head: tuple[bool, ...] = (False,)
    ignores_armor: bool = False
    is_parry: bool = False
    declared_only: bool = False
    ambiguous: bool = False  # its target's name fits several characters
    unsure: bool = False

    gifts: tuple[ActiveGift, ...] = ()  # the attacker's, when the blow was struck
    split: "Slot | None" = None  # kept so that a correction does not count as another action
    defense_split: "Slot | None" = None

    hits: Record[int] | None = None
    defense: Record[int] | None = None
    other_defenses: tuple[int, ...] = ()  # posted while this attack was open, and perhaps meant for it
    answered: bool = False
    parry_bonus: Record[int] | None = None
    damage: PostedDamage | None = None
    damage_type: Record[DamageType] | None = None
    soak: Record[int] | None = None
    armor_left_out: bool = False
    taken: Record[int] | None = None  # once a post has said what gets through
    levels: Record[int] | None = None
    worked_out: bool = False  # by pbp, so that the target's player may not have counted it yet
    lapses: int = 0  # round markers since it began
    landed_after: int = 0  # of those
    stale_levels: tuple[int, ...] = ()  # what was said to get through, before a correction changed the blow

    health_entry: int | None = None
    armor_entry: int | None = None
    last_post: int = 0
    steps: dict[str, Step] = field(default_factory=dict)

    @property
    def net(self) -> Record[int] | None:
        if self.hits is None:
            return None
        defense = (self.defense or sure(0)).also(*self.other_defenses)
        return combine(net_successes, self.hits, defense).doubted(self.unsure)

    @property
    def missed(self) -> bool:
        """By the corrected record."""
        net = self.net
        return net is not None and net.value == 0

    @property
    def surely_missed(self) -> bool:
        net = self.net
        return net is not None and net.always(lambda successes: successes == 0)

    @property
    def weapon_name(self) -> str | None:
        return self.weapon.name.lower() if self.weapon else self.cause or None

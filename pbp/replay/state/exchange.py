"""One blow as the posts build it up: attack, defense, damage, soak and the wound."""

from collections.abc import Callable
from typing import NamedTuple

from pbp.model.audit import Step
from pbp.model.game import DamageType, Form
from pbp.model.naming import quoted
from pbp.replay.state.effect import Effect
from pbp.replay.state.facts import NONE, Facts
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, combine
from pbp.replay.state.slot import Slot
from pbp.rules.pools import net_successes
from pbp.rules.ruleset import Weapon

# The successes that a roll would have had with another pool.
Recount = Callable[[Record[int]], Record[int]]


class PostedDamage(NamedTuple):
    successes: Record[int]
    pool: Record[int] | None = None
    carry: Record[int] | None = None  # as it stood when the damage was posted
    recount: Recount | None = None


class Exchange:
    # The attack
    weapon: Weapon | None = None
    weapon_facts: Facts = NONE
    form: Form | None = None  # the attacker's
    effects: tuple[Effect, ...] = ()  # likewise, when the blow was struck
    silver: bool = False
    silver_facts: Facts = NONE  # where a post says so, and not the weapon
    head: tuple[bool, ...] = (False,)
    ignores_armor: bool = False
    declared_only: bool = False  # no successes have been posted for it
    ambiguous: bool = False  # its target's name fits several characters
    split: Slot | None = None  # kept so that a correction does not count as another action
    hits: Record[int] | None = None
    parry_bonus: Record[int] | None = None  # set if the blow is a parry's cut

    # The defense
    answered: bool = False
    defense: Record[int] | None = None
    defense_split: Slot | None = None
    other_defenses: tuple[int, ...] = ()  # posted while this attack was open, and perhaps meant for it

    # The damage and the soak
    damage: PostedDamage | None = None
    damage_type: Record[DamageType] | None = None
    soak: Record[int] | None = None
    armor_left_out: bool = False

    # The wound
    taken: Record[int] | None = None  # once a post has said what gets through
    levels: Record[int] | None = None
    stale_levels: tuple[int, ...] = ()  # what was said to get through, before a correction changed the blow
    worked_out: bool = False  # by pbp, so that the target's player may not have counted it yet
    health_entry: int | None = None
    armor_entry: int | None = None

    facts: Facts = NONE  # guesses at who strikes whom, and at what has passed between them
    by_own_word: bool = False  # the target's own player has posted its soak or its wound, or a ruling has
    hearsay_in: int = 0  # the post in which the attacker gave its soak or wound, until the target does
    is_spent: bool = False  # any state that it left has ended
    lapses: int = 0  # round markers since it began
    landed_after: int = 0  # of those

    def __init__(
        self, post: int, round: int | None, attacker: Fighter | None, target: Fighter | None, cause: str = ""
    ) -> None:
        self.post = self.last_post = post
        self.round = round
        self.attacker = attacker
        self.target = target
        self.cause = cause  # such as fire, where there is no weapon
        self.steps: dict[str, Step] = {}

    @property
    def net(self) -> Record[int] | None:
        if self.hits is None:
            return None
        defense = (self.defense or ZERO).also(*self.other_defenses)
        return combine(net_successes, self.hits, defense).on(self.facts)

    @property
    def missed(self) -> bool:
        """By the corrected record."""
        return self.hits is not None and self.hits.value <= (self.defense or ZERO).value

    @property
    def surely_missed(self) -> bool:
        net = self.net if self.missed else None
        return net is not None and net.surely(0)

    @property
    def only_holds(self) -> bool:
        """A hold, or the like, wounds nobody unless damage is rolled for it."""
        return self.weapon is not None and self.weapon.harmless and self.damage is None

    @property
    def is_parry(self) -> bool:
        return self.parry_bonus is not None

    @property
    def expired(self) -> bool:
        """A blow may be answered in its own round or the next, and no later."""
        return self.lapses > 1

    @property
    def weapon_name(self) -> str | None:
        if self.weapon:
            return self.weapon.name.lower()
        return quoted(self.cause) if self.attacker and self.cause else self.cause or None

    def is_with(self, weapon: str) -> bool:
        """The name of one that no rule gives is in quotation marks."""
        return self.weapon_name in (weapon, quoted(weapon))

    @property
    def weapon_effects(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.applies_to(self.weapon)] if self.effects else []

    def has_had(self, step: str) -> bool:
        """Whether there is a figure for this kind of action."""
        figures = {"attack": self.hits, "defense": self.defense, "damage": self.damage, "soak": self.soak}
        return figures.get(step, self.taken) is not None

    def take_back_hearsay(self, post: int) -> None:
        if self.hearsay_in not in (0, post):
            self.stale_levels = self.taken.every if self.taken else ()
            self.soak, self.taken, self.hearsay_in = None, None, 0

    def drop_worked_out_damage(self) -> None:
        for kind in ("damage", "soak"):
            if kind in self.steps and self.steps[kind].worked_out:
                del self.steps[kind]

    def is_news_to(self, fighter: Fighter) -> bool:
        """It has moved on since their last post."""
        return self.last_post > fighter.last_post

    def is_fresh_for(self, fighter: Fighter) -> bool:
        """It has moved on in their last post, or since."""
        return self.last_post >= fighter.last_post

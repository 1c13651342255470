"""One blow as the posts build it up: attack, defense, damage, soak and the wound."""

from collections.abc import Callable

from pbp.model.audit import Step
from pbp.model.game import DamageType, Form
from pbp.model.move import COMBAT, Damage, Move, Roll, Soak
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


class RolledPhase:
    successes: Record[int] | None = None  # None until it is rolled


class AttackPhase(RolledPhase):
    weapon: Weapon | None = None
    weapon_facts: Facts = NONE
    is_armed: bool = False  # with some hand weapon, known or not
    form: Form | None = None  # the attacker's
    effects: tuple[Effect, ...] = ()  # likewise, when the blow was struck
    silver: bool = False
    silver_facts: Facts = NONE  # where a post says so, and not the weapon
    head: tuple[bool, ...] = (False,)
    ignores_armor: bool = False
    declared_only: bool = False  # no successes have been posted for it
    ambiguous: bool = False  # its target's name fits several characters
    split: Slot | None = None  # kept so that a correction does not count as another action
    parry_bonus: Record[int] | None = None  # set if the blow is a parry's cut

    @property
    def weapon_effects(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.applies_to(self.weapon)]


class DefensePhase(RolledPhase):
    answered: bool = False  # made, declined, or past its time
    split: Slot | None = None
    others: tuple[int, ...] = ()  # the successes of any posted while this attack was open, and perhaps meant for it


class DamagePhase(RolledPhase):
    """As it was posted. What pbp works out by halving is not kept."""

    kind: Record[DamageType] | None = None
    # For counting it again after a late defense:
    pool: Record[int] | None = None
    carry: Record[int] | None = None
    recount: Recount | None = None


class SoakPhase(RolledPhase):
    """Likewise as it was posted."""

    armor_left_out: bool = False


class WoundPhase:
    taken: Record[int] | None = None  # once a post has said what gets through
    levels: Record[int] | None = None  # those, or else what pbp works out
    stale_levels: tuple[int, ...] = ()  # what was said to get through, before a correction changed the blow
    worked_out: bool = False  # by pbp, so that the target's player may not have counted it yet
    by_own_word: bool = False  # the target's own player has posted it or its soak, or a ruling has
    hearsay_in: int = 0  # the post in which the attacker gave it or its soak, until the target does
    landed_after: int = 0  # how many of the blow's lapses it took, where nobody answered the attack
    health_entry: int | None = None  # in the target's ledger
    armor_entry: int | None = None


class Exchange:
    """It has every phase from the start, each empty until a post fills it."""

    facts: Facts = NONE  # guesses at who strikes whom, and at what has passed between them
    is_spent: bool = False  # any state that it left has ended
    lapses: int = 0  # round markers since it began

    def __init__(
        self, post: int, round: int | None, attacker: Fighter | None, target: Fighter | None, cause: str = ""
    ) -> None:
        self.post = self.last_post = post
        self.round = round
        self.attacker = attacker
        self.target = target
        self.cause = cause  # such as fire, where there is no weapon
        self.attack = AttackPhase()
        self.defense = DefensePhase()
        self.damage = DamagePhase()
        self.soak = SoakPhase()
        self.wound = WoundPhase()
        self.steps: dict[type[Roll], Step] = {}  # the working of each phase

    @property
    def net(self) -> Record[int] | None:
        if self.attack.successes is None:
            return None
        defense = (self.defense.successes or ZERO).also(*self.defense.others)
        return combine(net_successes, self.attack.successes, defense).on(self.facts)

    @property
    def missed(self) -> bool:
        """By the corrected record."""
        hits = self.attack.successes
        return hits is not None and hits.value <= (self.defense.successes or ZERO).value

    @property
    def surely_missed(self) -> bool:
        net = self.net if self.missed else None
        return net is not None and net.surely(0)

    @property
    def only_holds(self) -> bool:
        """A hold, or the like, wounds nobody unless damage is rolled for it."""
        return self.attack.weapon is not None and self.attack.weapon.harmless and self.damage.successes is None

    @property
    def is_unsoaked(self) -> bool:
        """No post has given its soak or its wound."""
        return self.soak.successes is None and self.wound.taken is None

    @property
    def is_aimed_by_guess(self) -> bool:
        return any(fact.topic == "target" and fact.post == self.post for fact in self.facts)

    @property
    def is_parry(self) -> bool:
        return self.attack.parry_bonus is not None

    @property
    def expired(self) -> bool:
        """A blow may be answered in its own round or the next, and no later."""
        return self.lapses > 1

    @property
    def weapon_name(self) -> str | None:
        if weapon := self.attack.weapon:
            return weapon.name.lower()
        return quoted(self.cause) if self.attacker and self.cause else self.cause or None

    def is_with(self, weapon: str) -> bool:
        """The name of one that no rule gives is in quotation marks."""
        return self.weapon_name in (weapon, quoted(weapon))

    def may_be_at(self, fighter: Fighter) -> bool:
        """They are its target, or are on the side of one who is only guessed to be."""
        is_alike = self.target is not None and bool(self.target.sheet) == bool(fighter.sheet)
        return self.target is fighter or (self.is_aimed_by_guess and is_alike)

    def has_had(self, step: type[Move]) -> bool:
        """Whether there is a figure for this kind of move."""
        phases = zip(COMBAT, (self.attack, self.defense, self.damage, self.soak), strict=True)
        return next((phase.successes for kind, phase in phases if kind is step), self.wound.taken) is not None

    def take_back_hearsay(self, post: int) -> None:
        wound = self.wound
        if wound.hearsay_in not in (0, post):
            wound.stale_levels = wound.taken.every if wound.taken else ()
            self.soak.successes, wound.taken, wound.hearsay_in = None, None, 0

    def drop_worked_out_damage(self) -> None:
        for kind in (Damage, Soak):
            if kind in self.steps and self.steps[kind].worked_out:
                del self.steps[kind]

    def is_news_to(self, fighter: Fighter) -> bool:
        """It has moved on since their last post."""
        return self.last_post > fighter.last_post

    def is_fresh_for(self, fighter: Fighter) -> bool:
        """It has moved on in their last post, or since."""
        return self.last_post >= fighter.last_post

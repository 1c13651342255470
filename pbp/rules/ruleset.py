"""The shape of a rule set. `Readings` are the accepted answers to a disputed point, pbp's own first."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pbp.model.board import Vocabulary
from pbp.model.game import DamageType, Form, Point
from pbp.rules.values import Bonus, Difficulty, Several, Text, choice, number

T = TypeVar("T")
Readings: TypeAlias = Several[T]
_ROLLS = ("initiative", "attack", "defense", "damage", "soak", "gift", "shift", "rage-roll", "healing", "roll")
RollName = Annotated[str, choice(_ROLLS)]
WeaponKind = Literal["natural", "manoeuvre", "melee", "firearm", "bow", "thrown"]
PowerKind = Literal["gift", "power", "fetish", "talen", "totem", "merit", "flaw", "deformity", "battle scar", "state"]


@dataclass(frozen=True, slots=True)
class Switches:
    diceless: bool
    # Difficulties
    difficulty: Difficulty
    weapon_difficulty: Readings[Literal["own", "flat"]]
    defense_difficulty: Readings[Difficulty]
    unskilled_difficulty: int
    head_shot_difficulty: int
    abort_difficulty: int
    changing_action: Literal["either", "willpower", "willpower-roll", "difficulty"]
    flanking: Readings[Literal["difficulty", "dice"]]
    healing_difficulty: Difficulty
    raging_up_difficulty: Difficulty
    # Dice
    botch: Readings[Literal["no-successes", "more-ones"]]
    ones_on_damage: Readings[Literal["ignored", "cancel"]]
    ones_on_soak: Readings[Literal["ignored", "cancel"]]
    specialty: Readings[Literal["double", "reroll"]]
    willpower: Literal["safe", "cancellable", "three-dice"]
    auto_success: bool
    initiative_die: Literal["optional", "required"]
    # Pools
    dodge_ability: Readings[str]
    split: Literal["ladder", "divide", "banned"]
    wound_penalties: Several[int]  # dice lost, by boxes filled, up to the last box before Incapacitated
    health_levels: Several[Text]  # one name a box
    wounds_on_damage: Readings[bool]
    # Damage
    carry_over: Literal["beyond-first", "beyond-third", "firearms-only", "none"]
    crinos_blows: Readings[DamageType]
    small_claws: Readings[DamageType]  # in Glabro and Lupus
    parry_strength: Readings[bool]
    parry_bonus: Readings[Literal["net", "all"]]
    block_needs_armor: bool
    # Soak
    breed_form_soaks_lethal: Readings[bool]
    breed_form_soaks_aggravated: Readings[bool]
    silver_stamina: Literal["breed-form-bashing", "homid-or-breed-form"]
    armor_soaks_silver: Readings[bool]
    silver_minimum: int
    soak_gifts_stack: bool
    gift_stamina: Readings[Literal["form", "homid"]]
    armor_wear: Readings[Literal["in-soak", "always", "never"]]
    # Rage, Gnosis and Willpower
    rage_actions: Literal["half", "half-down", "dexterity", "lower-of-dexterity-and-wits"]
    rage_declared: Literal["any-time", "turn-start", "initiative"]
    rage_pool: Literal["rating", "ten"]
    shift_rage: int
    shift_extra_successes: Readings[int]
    willpower_per_round: int
    willpower_barred: tuple[RollName, ...]
    dual_spending: bool
    # Frenzy, healing and falling
    frenzy_successes: Annotated[int, number(1, 30)]
    thrall_successes: Annotated[int, number(1, 30)]
    frenzy_minimum_rage: int
    healing_levels: int
    healing_roll: bool
    raging_up_from: Readings[Literal["full-track", "all-damage"]]
    # Book rules that are off until a board turns them on
    armor_dexterity_penalty: bool
    stun: bool
    range: bool
    klaive_gnosis_loss: bool
    rage_trait_cap: bool
    called_shot_damage: bool
    frenzy_on_raging_up: bool


@dataclass(frozen=True, slots=True)
class FormRule:
    strength: Bonus = 0
    dexterity: Bonus = 0
    stamina: Bonus = 0
    shift_difficulty: Difficulty = 6


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon, natural attack or manoeuvre."""

    name: Text
    words: tuple[str, ...] = ()  # other wordings, verbs included
    kind: WeaponKind = "melee"
    attribute: Readings[str] = ("dexterity",)
    ability: Readings[str] = ("melee",)
    difficulty: Readings[Difficulty] = (6,)
    damage: Readings[Bonus] = (0,)  # dice added to Strength; for a firearm or bow, its own dice
    form_damage: Mapping[Form, Bonus] = field(default_factory=dict)  # in place of `damage`
    damage_type: DamageType = "lethal"
    silver: bool = False
    harmless: bool = False  # wounds nobody unless damage is rolled for it
    in_frenzy: bool = False
    cause: str = ""  # such as fire, which armour does not soak
    leaves: str = ""  # the state that a hit puts its target in
    pack: int = 0  # how many it takes, if it is a pack tactic
    gnosis_loss: int = 0
    settled: bool = True  # if not, a post that differs from these figures is unchecked, never a mistake


@dataclass(frozen=True, slots=True)
class Armor:
    name: Text
    words: tuple[str, ...] = ()
    dice: Readings[int] = (1,)
    dexterity_penalty: int = 0
    settled: bool = True


@dataclass(frozen=True, slots=True)
class Power:
    """Whatever changes a figure: a Gift, an enemy's power, a totem, a merit, a flaw, a fetish or a state."""

    name: Text
    kind: PowerKind = "gift"
    words: tuple[str, ...] = ()
    everyday: bool = False  # its name is a common word, and is read as this only where a sheet has it
    # Using it
    rage: int = 0
    gnosis: int = 0
    willpower: int = 0
    essence: int = 0
    roll: tuple[str, ...] = ()  # the traits of its activation
    difficulty: Readings[Difficulty] = ()
    concentration: bool = False
    strikes: str = ""  # its roll is an attack with this weapon
    on: Literal["self", "target", "foes"] = "self"  # who bears its effects
    lasts: Literal["instant", "turn", "turn-a-success", "next-hit", "scene", "always"] = "scene"
    turns: int = 0  # in place of `lasts`
    per: Literal["use", "dot", "success"] = "use"  # what its dots, dice, successes, actions and drains are for
    # At once
    heals: int = 0
    heals_per_success: int = 0
    drains: Mapping[Point, Bonus] = field(default_factory=dict)  # points lost; below zero, gained
    leaves: str = ""  # a state
    # While it lasts
    traits: Mapping[str, Bonus] = field(default_factory=dict)  # dots added
    one_of: tuple[str, ...] = ()  # traits, of which the bearer has a dot in one
    doubles: tuple[str, ...] = ()  # traits
    dice: Mapping[RollName, Bonus] = field(default_factory=dict)  # added to each kind of roll
    successes: Mapping[RollName, Bonus] = field(default_factory=dict)  # likewise
    difficulties: Mapping[str, Bonus] = field(default_factory=dict)  # added, by kind of roll or by trait
    actions: int = 0
    initiative: Bonus = 0
    initiative_per_gnosis: int = 0
    weapons: tuple[str, ...] = ()  # the attacks, or kinds of them, that the next six apply to; all if empty
    damage: Readings[Bonus] = (0,)
    doubles_damage: bool = False  # its successes
    attack_difficulty: Readings[Bonus] = (0,)
    damage_type: DamageType | None = None
    silver: bool = False
    ignores_armor: bool = False
    difficulty_to_be_hit: Bonus = 0
    soak_per_success: int = 0
    soak: int = 0
    soaks_silver: bool = False
    stamina_soaks: tuple[Literal["lethal", "aggravated", "silver"], ...] = ()  # where it otherwise would not
    takes_as_bashing: tuple[str, ...] = ()  # causes, such as fire
    boxes: Bonus = 0  # of the lightest health level
    lifts_wounds: bool = False
    bars_attacks: bool = False
    regenerates: int = 0  # levels a round, with no roll
    waives: tuple[Literal["shift", "abort"], ...] = ()  # costs
    unsettles: tuple[RollName, ...] = ()  # kinds of roll, anyone's, that it changes in a way not worked out here
    settled: bool = True

    @property
    def key(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class Creature:
    """How a kind of enemy differs from a person."""

    name: Text
    words: tuple[str, ...] = ()  # in a thread with one of these, an enemy with no stat line may be such a creature
    acts_with: str = ""  # the one trait of its attacks, defenses and initiative
    damages_with: str = ""  # in place of Strength and a weapon
    soaks_with: str = "stamina"
    soaks: tuple[DamageType, ...] = ("bashing",)  # with that trait
    may_soak: tuple[DamageType, ...] = ()  # where the books differ, and pbp takes it that it does
    may_not_soak: tuple[DamageType, ...] = ()  # and where pbp takes it that it does not
    halves_bashing: bool = False  # after the soak, rounding down
    bullets: DamageType = "lethal"  # except to the head
    damage_type: DamageType | None = None  # of its own blows, where no weapon is given
    health: Literal["levels", "essence"] = "levels"
    buys_nothing: bool = False  # neither actions nor successes
    blood_raises: tuple[str, ...] = ()  # traits, by a dot for each point spent


@dataclass(frozen=True, slots=True)
class Enemy:
    """One that a Storyteller can call up by name."""

    name: Text
    stats: Text = ""  # a stat line, from after its colon
    wound_penalties: Several[int] = ()  # its own track, as the switch of that name


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Each table is keyed by lower-case name: "claw", "heavy pistol", "luna's armor"."""

    name: str
    switches: Switches
    forms: Mapping[Form, FormRule]
    weapons: Mapping[str, Weapon]
    armor: Mapping[str, Armor]
    gifts: Mapping[str, Power]
    powers: Mapping[str, Power]  # enemies' powers, fetishes and talens
    modifiers: Mapping[str, Power]  # totems, merits, flaws, deformities and battle scars
    states: Mapping[str, Power]
    creatures: Mapping[str, Creature]
    enemies: Mapping[str, Enemy]
    secondary: Mapping[str, tuple[str, ...]]  # a secondary Ability, and the usual ones that it may replace
    vocabulary: Vocabulary
    usable: Mapping[str, Power]  # Gifts and powers, by each wording as `loosely` gives it
    tables: Mapping[str, Any]  # all of the above as plain data

    def power(self, wording: str) -> Power | None:
        """The Gift, power, fetish or talen that a post or a sheet names."""
        return self.usable.get(loosely(wording))


@lru_cache(maxsize=4096)
def loosely(name: str) -> str:
    """A name without the spellings that people differ on."""
    plain = re.sub(r"['’]", "", name.lower()).replace("armour", "armor")
    return " ".join(re.split(r"[\s_-]+", plain)).strip().removesuffix("s")

"""The shape of a rule set. `Readings` are the accepted answers to a disputed point, pbp's own first."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypeVar

from pbp.model.board import Vocabulary
from pbp.model.game import DamageType, Form

T = TypeVar("T")
Readings: TypeAlias = tuple[T, ...]


@dataclass(frozen=True, slots=True)
class Switches:
    diceless: bool
    # Difficulties
    difficulty: int
    weapon_difficulty: Readings[Literal["own", "flat"]]
    defense_difficulty: Readings[int]
    unskilled_difficulty: int
    head_shot_difficulty: int
    abort_difficulty: int
    changing_action: Literal["either", "willpower", "willpower-roll", "difficulty"]
    healing_difficulty: int
    raging_up_difficulty: int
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
    wound_penalties: tuple[int, ...]  # dice lost, by boxes filled, up to the last box before Incapacitated
    health_levels: tuple[str, ...]  # one name a box
    wounds_on_damage: Readings[bool]
    # Damage
    carry_over: Literal["beyond-first", "beyond-third", "firearms-only", "none"]
    crinos_blows: Readings[DamageType]
    small_claws: Readings[DamageType]  # in Glabro and Lupus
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
    willpower_barred: tuple[str, ...]  # kinds of roll
    dual_spending: bool
    # Frenzy, healing and falling
    frenzy_successes: int
    thrall_successes: int
    frenzy_minimum_rage: int
    healing_levels: int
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
    strength: int = 0
    dexterity: int = 0
    stamina: int = 0
    shift_difficulty: int = 6


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon, natural attack or manoeuvre."""

    name: str
    words: tuple[str, ...] = ()  # other wordings, verbs included
    kind: Literal["natural", "manoeuvre", "melee", "firearm", "bow", "thrown"] = "melee"
    attribute: Readings[str] = ("dexterity",)
    ability: Readings[str] = ("melee",)
    difficulty: Readings[int] = (6,)
    damage: Readings[int] = (0,)  # dice added to Strength; for a firearm or bow, its own dice
    form_damage: Mapping[Form, int] = field(default_factory=dict)  # in place of `damage`
    damage_type: DamageType = "lethal"
    silver: bool = False
    harmless: bool = False  # wounds nobody unless damage is rolled for it
    in_frenzy: bool = False
    gnosis_loss: int = 0
    settled: bool = True  # if not, a post that differs from these figures is unchecked, never a mistake


@dataclass(frozen=True, slots=True)
class Armor:
    name: str
    words: tuple[str, ...] = ()
    dice: Readings[int] = (1,)
    dexterity_penalty: int = 0
    settled: bool = True


@dataclass(frozen=True, slots=True)
class Gift:
    name: str
    words: tuple[str, ...] = ()
    rage: int = 0
    gnosis: int = 0
    willpower: int = 0
    roll: tuple[str, ...] = ()  # the traits of its activation
    difficulty: Readings[int] = ()
    concentration: bool = False
    lasts: Literal["instant", "turn", "turn-a-success", "next-hit", "scene", "always"] = "scene"
    soak_per_success: int = 0
    soak: int = 0
    soaks_silver: bool = False
    weapons: tuple[str, ...] = ()  # the attacks that the next four apply to; all if empty
    damage: Readings[int] = (0,)
    attack_difficulty: Readings[int] = (0,)
    damage_type: DamageType | None = None
    silver: bool = False
    ignores_armor: bool = False
    difficulty_to_be_hit: int = 0
    traits: Mapping[str, int] = field(default_factory=dict)  # dots added
    doubles: tuple[str, ...] = ()  # traits
    initiative: int = 0
    initiative_per_gnosis: int = 0
    lifts_wounds: bool = False
    heals_per_success: int = 0
    unsettles: tuple[str, ...] = ()  # kinds of roll, anyone's, that it changes in a way not worked out here
    settled: bool = True


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Weapons, armour and Gifts are keyed by lower-case name: "claw", "heavy pistol", "luna's armor"."""

    name: str
    switches: Switches
    forms: Mapping[Form, FormRule]
    weapons: Mapping[str, Weapon]
    armor: Mapping[str, Armor]
    gifts: Mapping[str, Gift]
    secondary: Mapping[str, tuple[str, ...]]  # a secondary Ability, and the usual ones that it may replace
    vocabulary: Vocabulary
    tables: Mapping[str, Any]  # all of the above as plain data

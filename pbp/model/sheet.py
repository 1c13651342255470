"""A character sheet. Ratings are the Homid ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pbp.model.game import Breed, DamageType, Form, Nature


@dataclass(frozen=True, slots=True)
class SheetWeapon:
    """A weapon as the sheet lists it. What the sheet leaves out is None, and comes from the rule set."""

    name: str
    damage: int | None = None
    strength: bool | None = None  # whether `damage` is added to Strength
    damage_type: DamageType | None = None
    silver: bool = False
    difficulty: int | None = None


@dataclass(frozen=True, slots=True)
class SheetArmor:
    name: str
    dice: int | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    """`traits` has lower-case keys ("dexterity", "primal-urge"). A blank Ability is 0; an unlisted one is absent."""

    name: str
    player: str | None = None
    nature: Nature = "garou"
    breed: Breed | None = None
    auspice: str | None = None
    traits: Mapping[str, int] = field(default_factory=dict)
    specialties: Mapping[str, str] = field(default_factory=dict)  # by trait
    gifts: tuple[str, ...] = ()
    weapons: tuple[SheetWeapon, ...] = ()
    armor: SheetArmor | None = None
    nicknames: tuple[str, ...] = ()
    form: Form | None = None  # the form that the fight starts in, if the sheet says
    points: Mapping[str, int] = field(default_factory=dict)  # Rage, Gnosis or Willpower left, if not full
    wounds: Mapping[str, int] = field(default_factory=dict)  # levels already taken, by damage type
    # Physical Attributes that the sheet gives only for another form. pbp.rules.homid works out the Homid ones.
    form_traits: Mapping[Form, Mapping[str, int]] = field(default_factory=dict)

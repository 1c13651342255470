"""A character sheet. Ratings are the Homid ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pbp.model.game import Breed, DamageType, Form, Nature

# "merit or flaw" is from a list that holds both. "gear" is whatever is carried that is no weapon or armour.
FeatureKind = Literal[
    "totem", "merit", "flaw", "merit or flaw", "deformity", "battle scar", "fetish", "talen", "power", "gear"
]
SheetSource = Literal["given", "earlier", "none"]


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
class SheetFeature:
    """Something that a character has, as plain data. What it does is for the rule set to say."""

    kind: FeatureKind
    name: str  # "Fenris"
    words: str  # all that the sheet says of it: "Fenris (+1 Dexterity)"
    rating: int | None = None  # a power's dots: the 2 of "Celerity 2"
    bonuses: Mapping[str, int] = field(default_factory=dict)  # what those words add, to a trait or to "soak"


@dataclass(frozen=True, slots=True)
class Carried:
    """What a character brings from an earlier fight."""

    wounds: Mapping[str, int] = field(default_factory=dict)
    points: Mapping[str, int] = field(default_factory=dict)
    wounds_unsure: bool = False
    points_unsure: bool = False  # there has been time to regain some
    sheet: SheetSource = "given"  # where the rest of it is from


@dataclass(frozen=True, slots=True)
class SheetDoubt:
    """A rating that can be read in more ways than one. Its trait is not in `Sheet.traits`."""

    trait: str
    words: str
    readings: tuple[int, ...]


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
    # human, kinfolk, black spiral dancer, fomor, spirit, vampire, ghoul, zombie or animal, where the sheet says so
    creature: str | None = None
    description: str = ""  # what they are said to be, as written: "drowned fomor"
    stats: Mapping[str, int] = field(default_factory=dict)  # essence, blood, generation, health (levels), soak (dice)
    features: tuple[SheetFeature, ...] = ()
    doubts: tuple[SheetDoubt, ...] = ()
    unread: tuple[str, ...] = ()  # words that could change a figure and were not understood
    unnamed: bool = False  # the sheet gives no name, so `name` is its author's or its file's
    stock: str = ""  # the rule set's enemy that they are one of
    carried: Carried | None = None


@dataclass(frozen=True, slots=True)
class PostedSheet:
    """A sheet in a post that may change the record, at `start:end` of its text. It bears the character's full name."""

    sheet: Sheet
    start: int
    end: int
    # "late": their first, after they had rolled. "revised": it follows another. "outranked": by one that was given.
    # "foreign": they are another player's.
    standing: Literal["late", "revised", "outranked", "foreign"]
    brief: bool = False  # a stat line, which need not say what form it is for

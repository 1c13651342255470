"""The game's own fixed words."""

from typing import Literal

Form = Literal["homid", "glabro", "crinos", "hispo", "lupus"]
Breed = Literal["homid", "metis", "lupus"]
Nature = Literal["garou", "mortal", "other"]
DamageType = Literal["bashing", "lethal", "aggravated"]
Point = Literal["rage", "gnosis", "willpower"]
Condition = Literal["active", "incapacitated", "critical", "dead"]
Frenzy = Literal["berserk", "fox", "thrall"]

FORMS: tuple[Form, ...] = ("homid", "glabro", "crinos", "hispo", "lupus")
DAMAGE_TYPES: tuple[DamageType, ...] = ("bashing", "lethal", "aggravated")
POINTS: tuple[Point, ...] = ("rage", "gnosis", "willpower")
FUELS = ("blood", "essence")  # what vampires and spirits spend
PHYSICAL = ("strength", "dexterity", "stamina")
ATTRIBUTES = (*PHYSICAL, "charisma", "manipulation", "appearance", "perception", "intelligence", "wits")

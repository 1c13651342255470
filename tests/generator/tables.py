"""The game's numbers."""

from dataclasses import dataclass
from random import Random

FORMS = {  # Strength, Dexterity, Stamina, and the difficulty of shifting out
    "homid": (0, 0, 0, 6),
    "glabro": (2, 0, 2, 7),
    "crinos": (4, 1, 3, 6),
    "hispo": (3, 2, 3, 7),
    "lupus": (1, 2, 2, 6),
}
BREED_FORMS = {"homid": "homid", "metis": "crinos", "lupus": "lupus"}
HANDED = ("homid", "glabro", "crinos")
TRACKS = {  # the wound penalty by boxes filled, from none to all
    "usual": (0, 0, 1, 1, 2, 2, 5, 5),
    "huge": (0, 0, 0, 1, 1, 2, 2, 5, 5),
    "wolf": (0, 0, 1, 1, 3, 5, 5),
    "extra": (0, 1, 3, 3),
}
TOTEMS = {"Bear": "Strength", "Boar": "Stamina", "Fenris (+1 Dexterity)": "Dexterity"}
HARMS = ("bashing", "lethal", "aggravated")  # lightest first
POINTS = ("Rage", "Gnosis", "Willpower")
ARMORS = {"biker jacket": 1, "leather duster": 2, "kevlar vest": 3, "flak vest": 4}
SOAK_GIFTS = {"Luna's Armor": "Survival", "Troll Skin": "Primal-Urge"}
CLAW_GIFTS = ("Razor Claws", "Toxic Claws")
GIFTS = (*SOAK_GIFTS, "Razor Claws", "Resist Pain", "Spirit of the Fray")


@dataclass(frozen=True)
class Weapon:
    name: str
    verb: str
    ability: str
    dice: int
    harm: str
    difficulty: int = 6
    silver: bool = False

    def __deepcopy__(self, _):
        return self  # weapons are told apart by identity

    @property
    def natural(self):
        return self.ability == "Brawl"

    @property
    def ranged(self):
        return self.ability == "Firearms"

    @property
    def described(self):
        dice = self.dice if self.ranged else f"Str+{self.dice}"
        return f"{self.name} ({dice} {self.harm}{', silver' * self.silver})"


PUNCH = Weapon("punch", "punches", "Brawl", 0, "bashing")
KICK = Weapon("kick", "kicks", "Brawl", 1, "bashing", 7)
CLAW = Weapon("claw", "claws", "Brawl", 1, "aggravated")
BITE = Weapon("bite", "bites", "Brawl", 1, "aggravated", 5)
FANGS = Weapon("bite", "bites", "Brawl", 1, "lethal", 5)  # an animal's
SPIRIT_BLOW = Weapon("blow", "attacks", "Willpower", 0, "aggravated")
BAT = Weapon("bat", "hits", "Melee", 2, "bashing", 5)
PISTOL = Weapon("heavy pistol", "shoots", "Firearms", 5, "lethal")
NATURAL = {
    "homid": (PUNCH, KICK),
    "glabro": (PUNCH, KICK),
    "crinos": (CLAW, CLAW, CLAW, BITE, BITE, PUNCH),
    "hispo": (BITE, BITE, CLAW),
    "lupus": (BITE,),
}
CARRIED = (
    Weapon("sword", "slashes", "Melee", 2, "lethal"),
    Weapon("knife", "stabs", "Melee", 1, "lethal", 4),
    Weapon("axe", "attacks", "Melee", 3, "lethal", 7),
    Weapon("klaive", "cuts", "Melee", 2, "aggravated", silver=True),
    PISTOL,
    Weapon("shotgun", "shoots", "Firearms", 8, "lethal"),
)


@dataclass(frozen=True)
class Readings:
    """How one group plays the disputed values. The defaults are the first readings."""

    claws_add_two: bool = False
    crinos_fists_bash: bool = False
    flat_difficulty: bool = False
    easy_defence: bool = False
    athletic_dodge: bool = False
    wounds_weaken_damage: bool = False
    ones_cancel_damage: bool = False
    breed_soaks_aggravated: bool = False
    parry_adds_all: bool = False


def some_readings(chance: Random) -> Readings:
    if chance.random() < 0.5:
        return Readings()
    return Readings(*(chance.random() < 0.3 for _ in Readings.__dataclass_fields__))


def half(pool):
    return (pool + 1) // 2


def count(faces, difficulty, ones_cancel=True):
    return max(0, sum(face >= difficulty for face in faces) - ones_cancel * faces.count(1))


def is_botch(faces, difficulty):
    return 1 in faces and max(faces) < difficulty

"""The Storyteller's side of a pack's fight, and the line that describes it."""

from copy import deepcopy
from dataclasses import replace

from tests.generator.cast import STORYTELLER, running
from tests.generator.fighter import PHYSICAL, Fighter
from tests.generator.tables import BAT, BITE, CARRIED, CLAW, FANGS, HARMS, PISTOL, SPIRIT_BLOW, TRACKS

KINDS = {  # as a stat line says them, with the name of one and of several
    "spirit": ("spirit", "Murk", None),
    "vampire": ("vampire", "Vesna", None),
    "fomor": ("fomor", "Fomor", "Fomori"),
    "spiral": ("metis Black Spiral Dancer", "Skarn", None),
    "animal": ("animal", "Hound", "Hounds"),
    "extra": ("human extras", "Thug", "Thugs"),
}
DISCIPLINES = ("Fortitude", "Celerity", "Potence")
TAINTS = ("Armored Hide", "Armored Skin", "Exoskeleton", "Extra Speed", "Regeneration")


def _enemy(kind, physical, *, breed=None, **traits):
    """Its ratings are the keywords with a capital."""
    ratings = dict(zip(PHYSICAL, physical, strict=False)) | {key: traits.pop(key) for key in [*traits] if key.istitle()}
    return Fighter("", STORYTELLER, breed, ratings, {}, kind=kind, side="enemy", **traits)


STOCK = {
    "bane": _enemy("spirit", (), Willpower=6, Rage=7, Gnosis=4, Essence=17, natural=(SPIRIT_BLOW,), soaks=HARMS),
    "vampire": _enemy(
        "vampire", (3, 3, 3), Wits=3, Brawl=3, Dodge=2, Willpower=5, Blood=10,
        powers={"Celerity": 1, "Fortitude": 1}, soaks=HARMS[:2], disputed=True,
    ),
    "fomor": _enemy(
        "fomor", (4, 3, 4), Wits=2, Brawl=3, Dodge=1, Willpower=4, natural=(CLAW,), powers={"Armored Skin": 1}
    ),
    "black spiral": _enemy(
        "spiral", (3, 3, 3), Wits=2, Brawl=3, Dodge=2, Rage=5, Gnosis=3, Willpower=4, breed="metis", form="crinos"
    ),
    "wolf": _enemy(
        "animal", (3, 3, 3), Wits=3, Brawl=3, Dodge=2, natural=(FANGS,), soaks=HARMS[:2], track=TRACKS["wolf"]
    ),
    "guard dog": _enemy("animal", (4, 3, 3), Wits=3, Brawl=3, Dodge=2, natural=(FANGS,), soaks=HARMS[:2]),
    "thug": _enemy(
        "extra", (3, 2, 2), Wits=2, Brawl=2, Melee=2, Dodge=1, Willpower=3, weapon=BAT, track=TRACKS["extra"]
    ),
    "guard": _enemy(
        "extra", (3, 3, 3), Wits=2, Brawl=2, Firearms=3, Dodge=2, Willpower=4,
        weapon=PISTOL, armor_name="kevlar vest", armor=3,
    ),
}  # fmt: skip


def some_enemies(chance, kind, *, with_figures):
    """One enemy or several alike, and the line that brings them on."""
    stock = chance.choice([name for name, one in STOCK.items() if one.kind == kind])
    enemy = deepcopy(STOCK[stock])
    said, name, plural = KINDS[kind]
    count = chance.randint(1, 3) if plural else 1
    names = [f"{name} {number + 1}" for number in range(count)] if count > 1 else [name]
    heading = f"{plural} 1-{count}" if count > 1 else name
    if chance.random() < 0.35:
        line = f"{heading}: stock {stock}"
    else:
        _vary(chance, enemy)
        line = f"{heading} ({said}): {_stats(enemy)}"
    if not with_figures:
        line = " ".join(f"{name} is {'an' if kind == 'animal' else 'a'} {said.removesuffix('s')}." for name in names)
    if "Armored Skin" in enemy.powers:
        enemy.soaks = HARMS[:2]
    if kind in ("spirit", "animal") and chance.random() < 0.3:  # the other side of a split ruling
        enemy.soaks, enemy.disputed = HARMS[: kind == "animal"], True
    points = ("Essence",) if kind == "spirit" else ("Rage", "Gnosis", "Willpower", "Blood")
    enemy.points = {point: enemy.ratings[point] for point in points if point in enemy.ratings}
    return [replace(deepcopy(enemy), full_name=name) for name in names], line


def _vary(chance, enemy):
    enemy.ratings = {trait: max(1, rating + chance.randint(-1, 1)) for trait, rating in enemy.ratings.items()}
    enemy.track = TRACKS["extra" if enemy.kind == "extra" else "usual"]
    if enemy.kind == "spirit":
        enemy.powers = {"Blast": 1} if chance.random() < 0.6 else {}
    elif enemy.kind == "vampire":
        enemy.powers = {power: chance.randint(1, 2) for power in DISCIPLINES if chance.random() < 0.6}
        enemy.disputed = bool(enemy.powers.keys() - {"Fortitude"})
    elif enemy.kind == "fomor":
        enemy.powers = dict.fromkeys(["Claws and Fangs", *chance.sample(TAINTS, 2)], 1)
        enemy.natural = (CLAW, BITE)
        enemy.bonuses = {"Strength": 3, "Stamina": 3} if "Exoskeleton" in enemy.powers else {}
    elif enemy.kind == "spiral":
        enemy.gifts = tuple(gift for gift in ("Toxic Claws", "Resist Pain") if chance.random() < 0.5)
    if enemy.kind in ("vampire", "spiral") and chance.random() < 0.5:
        enemy.weapon = chance.choice(CARRIED)
        enemy.ratings[enemy.weapon.ability] = chance.randint(1, 4)


def _stats(enemy):
    parts = [running(enemy.ratings.items())]
    parts += [weapon.described for weapon in (enemy.weapon, FANGS in enemy.natural and FANGS) if weapon]
    parts += [f"{enemy.armor_name} ({enemy.armor})"] if enemy.armor_name else []
    parts += [f"{power} {dots}" if power in DISCIPLINES else power for power, dots in enemy.powers.items()]
    return ", ".join([*parts, *enemy.gifts])

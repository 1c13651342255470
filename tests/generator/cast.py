"""Random characters, and their sheets as posted on forums."""

from tests.generator.fighter import PHYSICAL, Fighter
from tests.generator.tables import ARMORS, BREED_FORMS, CARRIED, FORMS, GIFTS, PISTOL, POINTS, TOTEMS, TRACKS

STORYTELLER = "Lamplighter"
NAMES = (
    "Ysolt Brannagh", "Dov Kessler", "Nkechi Obi", "Teodor Vance", "Halla Grimsdottir", "Ruiz", "Perpetua Lund",
    "Anselm Roake", "Zofia Marrek", "Ilo", "Cormac Tull", "Renée Achterberg", "Oksana Bell", "Thaddeus Crewe",
)  # fmt: skip
ACCOUNTS = ("mothwing", "saltmarsh88", "old_kettle", "Pinecone", "vesperine", "drywall_fox", "Juniper77", "tallgrass")
ABILITIES = ("Brawl", "Dodge", "Athletics", "Melee", "Firearms", "Survival", "Primal-Urge")


def some_cast(chance, size):
    names, accounts = chance.sample(NAMES, size), chance.sample(ACCOUNTS, size)
    cast = [_garou(chance, name, account) for name, account in zip(names, accounts, strict=True)]
    if chance.random() < 0.35:
        cast[-1] = _mortal(chance, names[-1])
    if size > 2 and chance.random() < 0.25:
        cast[-2].account = STORYTELLER
    for fighter in cast:
        _equip(chance, fighter)
    return cast


def some_pack(chance, size):
    names, accounts = chance.sample(NAMES, size), chance.sample(ACCOUNTS, size)
    pack = [_garou(chance, name, account) for name, account in zip(names, accounts, strict=True)]
    totem = chance.choice([*TOTEMS, None, None])
    for fighter in pack:
        _equip(chance, fighter)
        fighter.side, fighter.totem = "pack", totem
        if totem:
            fighter.bonuses, fighter.names_totem = {TOTEMS[totem]: 1}, chance.random() < 0.5
        if chance.random() < 0.25:
            fighter.track = TRACKS["huge"]
    pack[0].weapon = pack[0].weapon or PISTOL  # so that vampires meet bullets
    return pack


def _equip(chance, fighter):
    if chance.random() < 0.45:
        fighter.armor_name, fighter.armor = chance.choice(list(ARMORS.items()))
    if not fighter.breed or chance.random() < 0.5:
        fighter.weapon = chance.choice(CARRIED)


def _ratings(chance):
    attributes = {attribute: chance.randint(2, 4) for attribute in (*PHYSICAL, "Wits")}
    return attributes | {ability: chance.randint(1, 4) for ability in ABILITIES}


def _garou(chance, name, account):
    breed = chance.choice(("homid", "homid", "metis", "lupus"))
    points = {"Rage": chance.randint(2, 8), "Gnosis": chance.randint(2, 6), "Willpower": chance.randint(2, 6)}
    form = chance.choice((BREED_FORMS[breed], "crinos", "crinos", chance.choice(list(FORMS))))
    gifts = tuple(gift for gift in GIFTS if chance.random() < 0.4)
    return Fighter(name, account, breed, _ratings(chance) | points, points, form, gifts=gifts)


def _mortal(chance, name):
    points = {"Willpower": chance.randint(2, 5)}
    ratings = _ratings(chance) | points
    del ratings["Primal-Urge"]
    return Fighter(name, STORYTELLER, None, ratings, points)


def sheet(chance, fighter):
    lines = [f"Name: {fighter.full_name}", f"Player: {fighter.account}"]
    lines.append(f"Breed: {fighter.breed.title()}" if fighter.breed else "Type: Mortal")
    layout = chance.choice((running, _one_a_line, _dots))
    for group in ((*PHYSICAL, "Wits"), ABILITIES, POINTS):
        written = running if layout is _dots and group is POINTS else layout
        lines.append(written([(trait, fighter.ratings[trait]) for trait in group if trait in fighter.ratings]))
    if fighter.weapon:
        lines.append(f"Weapons: {fighter.weapon.described}")
    if fighter.armor_name:
        lines.append(f"Armor: {fighter.armor_name} ({ARMORS[fighter.armor_name]})")
    if fighter.gifts:
        lines.append(f"Gifts: {', '.join(fighter.gifts)}")
    if fighter.totem:
        lines.append(f"Totem: {fighter.totem}")
    if fighter.track == TRACKS["huge"]:
        lines.append("Merits: Huge Size")
    return "\n".join(lines)


def running(ratings):
    return ", ".join(f"{trait} {rating}" for trait, rating in ratings)


def _one_a_line(ratings):
    return "\n".join(f"{trait}: {rating}" for trait, rating in ratings)


def _dots(ratings):
    return "  ".join(f"{trait} {'●' * rating}{'○' * (5 - rating)}" for trait, rating in ratings)

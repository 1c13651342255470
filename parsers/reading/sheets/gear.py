"""Reads a sheet's lists: weapons, armour and Gifts."""

import re
from collections.abc import Iterator

from parsers.reading.sheets import lexicon
from pbp.model.board import Vocabulary
from pbp.model.game import DamageType
from pbp.model.sheet import SheetArmor, SheetWeapon

_I = re.IGNORECASE
_SEPARATOR = re.compile(r"[(\[]|[)\]]|[,;•]|(?<=[\d)a-zA-Z]) [|·] (?=[^\W\d])|(?<=[\d)]) [|·] | and | & | / ")
_DASH = re.compile(r"^-+(?!\d) *")
_FIGURES = re.compile(
    r"[(\[:=|\t]| - |\b(?:str|strength|damage|dmg|diff|difficulty|rating|soak)\b|\+ ?\d"
    r"|(?<![\w.])\d{1,2} ?(?:dice|die|lethal|bashing|agg\w*|dmg|damage|soak|[lba])\b|(?<= )\d$",
    _I,
)
_ONLY_FIGURES = re.compile(
    r"(?>(?:\b(?:str|strength|damage|dmg|diff|difficulty|rating|soak|dice|die|lethal|bashing|agg|aggravated|silver"
    r"|dex|dexterity|penalty|range|rate|clip)\b|(?<![a-z])[lba]\b|[\d\W])*)",
    _I,
)
_OTHER_FIGURE = re.compile(
    r"\b(?:diff\w*|range|rate|clip|ammo|level|lvl|gnosis|rof|x)[ .:]{0,2}\d+|(?<!\w)-\d+|\.\d+"
    r"|\d{1,3} ?(?:mm|gauge|rounds|shots|yards|yds|arrows|x)\b"
    r"|\+ ?\d (?:to hit|accuracy|diff\w*)|\bpenalty:? \d|\d (?:dex\w* )?penalty",
    _I,
)
_TYPES: dict[str, DamageType] = {"b": "bashing", "l": "lethal", "a": "aggravated"}
_TYPE = re.compile(r"\b(bashing|bash|lethal|agg\w*)\b|(?:\d ?[/(]?|str )([bla])\b(?! [a-z])", _I)
_ARMOR_WORD = re.compile(r"\b(?:armou?r(?:ed)?|kevlar|flak)\b", _I)
_ARTICLE = re.compile(
    r"^(?:(?:and|an?|the|one|two|\dx?(?= [a-z]{3,}s\b)|his|her|with|wears|wearing|carries|carrying|has) )+", _I
)
_GIFT_GROUP = re.compile(r"(?i:\b(?:level|rank|lvl?) ?(?:\d|one|two|three|four|five) ?[:-])|[(\[]\d[)\]](?= ?[A-Z])")
_DAMAGE_GIVEN = re.compile(r"\bstr(?:ength)? ?\+|\b(?:dmg|damage):? \d|\d ?(?:dmg|damage)\b|\d[LBA]\b", _I)
_GIFT_LEVEL = re.compile(r"^(?:(?:level|rank|lvl?) ?\w{1,5}|homid|metis|lupus|breed|auspice|tribe) ?[:-]|^\d[.)]", _I)
_GIFT_END = re.compile(r"[(\[:]| - |\.$| \d$")
_RUN_TOGETHER = re.compile(r"(?<=[a-z])(?=[A-Z])")


def split(text: str, *, at_and: bool = True) -> list[str]:
    """A list's parts, as written."""
    return list(
        filter(None, (_DASH.sub("", part.strip(" \t|")).rstrip(" .-") for part in _outside_brackets(text, at_and)))
    )


def items(text: str) -> list[str]:
    """A list's items. Figures after a comma belong to the item before: "sword, Str+2, lethal" is one."""
    found: list[str] = []
    for item in split(text):
        if found and _ONLY_FIGURES.fullmatch(item) and not re.match(r"(?i)soak \d", item):
            found[-1] += f" ({item})"
        elif not is_nothing(item):
            found.append(_ARTICLE.sub("", item))
    return found


def is_nothing(item: str) -> bool:
    return item.lower() in lexicon.listed("nothing") or bool(re.match(r"(?i)(?:none|nothing|n/a)\b", item))


def is_weapon(item: str, vocabulary: Vocabulary) -> bool:
    name, figures = _name_and_figures(item)
    known = lexicon.of(vocabulary.weapons).first(name)
    return bool(name and (known or _DAMAGE_GIVEN.search(figures))) and not is_ammunition(item, vocabulary)


def is_ammunition(item: str, vocabulary: Vocabulary) -> bool:
    """Arrows are no weapon, and their figures are not the bow's. A "bow with arrows" is one."""
    name = _name_and_figures(item)[0]
    others, found = lexicon.among("ammunition").pattern.subn(" ", name)
    return bool(found) and not (" with " in name and lexicon.of(vocabulary.weapons).first(others))


def is_a_blow(item: str, vocabulary: Vocabulary) -> bool:
    """Whether a weapon's word is a verb here, as in "punches Wren"."""
    first, _, others = _name_and_figures(item)[0].partition(" ")
    return first.islower() and first.endswith("s") and first in vocabulary.weapons and bool(others)


def is_armor(item: str, vocabulary: Vocabulary) -> bool:
    covering = lexicon.among("coverings").pattern.search(item)
    if covering and re.fullmatch(r"[ :(+]+\d(?: dice)?\)?", item[covering.end() :]):
        return True
    return bool(lexicon.of(vocabulary.armor).first(item) or _ARMOR_WORD.search(item) or re.search(r"\d soak", item))


def read_weapon(item: str) -> SheetWeapon | None:
    name, figures = _name_and_figures(item)
    if not name:
        return None
    damage, strength = _damage(_OTHER_FIGURE.sub(" ", figures))
    kind = _TYPE.search(figures)
    difficulty = re.search(r"(?i)(?<![+-]\d )\bdiff\w*[ .:]{0,2}(10|[2-9])\b", figures)
    return SheetWeapon(
        name,
        damage,
        strength,
        _TYPES[(kind[1] or kind[2])[0].lower()] if kind else None,
        silver=bool(re.search(r"(?i)(?<!non-)(?<!not )(?<!no )\bsilver", item)),
        difficulty=int(difficulty[1]) if difficulty else None,
    )


def read_armor(item: str) -> SheetArmor | None:
    name, figures = _name_and_figures(item)
    if re.match(r"(?i)(?:no|none)\b", name):
        return None
    dice = re.search(r"(?<!\d)\d(?!\d)", _OTHER_FIGURE.sub(" ", figures))
    if dice and dice[0] == "0" and not name:
        return None
    if not name and (described := re.search(r"\(([^\d()]+)\)", figures)):  # "Armor: 3 (kevlar)"
        name = described[1]
    return SheetArmor(name or "armor", int(dice[0]) if dice else None) if name or dice else None


def read_gifts(text: str, vocabulary: Vocabulary) -> list[str]:
    """The Gifts that a list names, or the one that a line of rules text is about."""
    text = _GIFT_GROUP.sub(",", _GIFT_LEVEL.sub("", text)).lstrip(", ")
    if described := re.match(r"[^,;(]{1,40}?(?: ?\([^()]{0,40}\))?(?=: | - )", text):
        text = described[0]
    names = (_GIFT_END.split(item, maxsplit=1)[0].strip() for item in items(text))
    return [gift for name in names for gift in _parted(name, vocabulary) if 0 < len(gift.split()) <= 6]


def _parted(name: str, vocabulary: Vocabulary) -> Iterator[str]:
    """A page's line breaks may be lost, so that Gifts run together. The known ones show where they part."""
    name, start = _RUN_TOGETHER.sub("  ", name), 0
    for match in lexicon.of(vocabulary.gifts).pattern.finditer(name):
        yield from re.split(r"\s{2,}|\t|\|", name[start : match.start()].strip())
        yield match[0]
        start = match.end()
    yield from re.split(r"\s{2,}|\t|\|", name[start:].strip())


def _outside_brackets(text: str, at_and: bool) -> Iterator[str]:
    depth = start = 0
    for mark in _SEPARATOR.finditer(text):
        if mark[0] in "([)]":
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth and (at_and or mark[0] not in (" and ", " & ")):
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]


def _name_and_figures(item: str) -> tuple[str, str]:
    if re.match(r"\d(?: \(|$)", item):
        return "", item
    match = _FIGURES.search(item)
    at = match.start() if match else len(item)
    return item[:at].strip(" ,-"), item[at:]


def _damage(figures: str) -> tuple[int | None, bool | None]:
    if added := re.search(r"\+ ?(\d{1,2})", figures):
        return int(added[1]), True
    if re.search(r"(?i)\bstr(?:ength)?\b", figures):
        return 0, True
    if bare := re.search(r"(?<!\d)\d{1,2}(?!\d)", figures):
        # No gun has under 4 dice and few blades add so many: a smaller figure is left to the kind of weapon.
        return int(bare[0]), False if int(bare[0]) >= 4 else None
    return None, None

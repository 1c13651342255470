"""One sheet as a form, with a field for each thing that pbp understood of it."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from parsers.reading.sheets import lexicon
from pbp.model.board import Vocabulary
from pbp.model.game import ATTRIBUTES, DAMAGE_TYPES, FORMS, POINTS
from pbp.model.sheet import Sheet, SheetWeapon
from pbp.sheets.lines import COMBAT_ABILITIES, FEATURES
from pbp.sheets.mends import entries
from pbp.sheets.toml import STATS
from pbp.web.forms.fields import FieldError, FormField, Group

_DOTS = (0, 20)
_BY_THE_RULES = "By the rules"


def sheet_groups(sheet: Sheet) -> list[Group]:
    now = entries(sheet)

    def text(key: str, label: str, kind: Any = "text", hint: str = "") -> FormField:
        return FormField(key, label, kind, now.get(key), hint)

    def one(key: str, label: str, choices: tuple[str | None, ...]) -> FormField:
        words = {each: each.title() if each else "Not given" for each in (*choices, now.get(key))}
        return FormField(key, label, "one", now.get(key), choices=words)

    def figure(key: str, label: str, figures: tuple[int, int] = _DOTS) -> FormField:
        return FormField(key, label, value=now.get(key), figures=figures)

    doubted = [doubt.trait for doubt in sheet.doubts]
    traits = dict.fromkeys((*ATTRIBUTES, *sorted(COMBAT_ABILITIES), *POINTS, *sheet.traits, *doubted))
    who = [
        text("name", "Name"),
        text("player", "Player's account"),
        text("nicknames", "Also called", "list"),
        one("creature", "What they are", ("garou", *lexicon.table("creatures").meanings.values())),
        one("breed", "Breed", (None, "homid", "metis", "lupus")),
        one("auspice", "Auspice", (None, *lexicon.listed("auspices"))),
    ]
    start = [
        one("form", "Form", (None, *FORMS)),
        *(figure(f"points.{point}", f"{point.title()} left") for point in POINTS),
        *(figure(f"wounds.{kind}", f"{kind.title()} taken") for kind in DAMAGE_TYPES),
    ]
    specialties = [f"{trait.title()}: {words}" for trait, words in sheet.specialties.items()]
    has = [
        text("gifts", "Gifts", "lines"),
        FormField("specialties", "Specialties", "lines", specialties, "Such as Brawl: claws"),
        *(text(f"features.{kind}", label, "lines") for kind, label in FEATURES.items()),
        *([text("unread", "Not understood", "lines", "Remove a line once it is dealt with.")] if sheet.unread else []),
    ]
    more = FormField("more", "Other Abilities", "pairs", hint="Such as: Survival 3, Kailindo 2", figures=_DOTS)
    return [
        Group("Who they are", who),
        Group("Ratings in Homid", [*(figure(f"traits.{trait}", trait.title()) for trait in traits), more]),
        Group("Armour", [text("armor.name", "Armour worn"), figure("armor.dice", "Its soak dice")]),
        *(
            Group(weapon.name or "Another weapon", list(_weapon_fields(place, weapon)))
            for place, weapon in enumerate((*sheet.weapons, SheetWeapon("")))
        ),
        Group("How they start a fight", start, "Left blank, they start unhurt and with all their points."),
        Group("Gifts, merits and the like", has, "One a line."),
        Group("For those who are not Garou", [figure(f"stats.{stat}", stat.title(), (0, 999)) for stat in STATS]),
    ]


def with_values(sheet: Sheet, values: Mapping[str, Any], vocabulary: Vocabulary) -> dict[str, Any]:
    """The sheet's entries, with the fields that were changed."""
    now = entries(sheet)
    weapons = dict(enumerate([*now.get("weapons", ()), asdict(SheetWeapon(""))]))
    for key, value in values.items():
        if key.startswith("weapons."):
            _, place, part = key.split(".")
            weapons[int(place)][part] = value
        elif key == "more":
            now |= {f"traits.{_trait(key, name, vocabulary)}": dots for name, dots in (value or {}).items()}
        elif key == "specialties":
            now = {entry: words for entry, words in now.items() if not entry.startswith("specialties.")}
            for trait, _, words in (line.partition(":") for line in value or ()):
                now[f"specialties.{_trait(key, trait, vocabulary)}"] = words.strip() or trait.strip()
        else:
            now[key] = value
    if not now["name"]:
        raise FieldError("name", "A character needs a name.")
    if not weapons[last := len(weapons) - 1]["name"] and any(key.startswith(f"weapons.{last}.") for key in values):
        raise FieldError(f"weapons.{last}.name", "Give this weapon a name.")
    return now | {"weapons": [weapon for weapon in weapons.values() if weapon["name"]]}


def _weapon_fields(place: int, weapon: SheetWeapon) -> Iterator[FormField]:
    at = f"weapons.{place}"
    added = {None: _BY_THE_RULES, True: "Added to Strength", False: "On their own"}
    kinds: dict[str | None, str] = {None: _BY_THE_RULES, **{kind: kind.title() for kind in DAMAGE_TYPES}}
    yield FormField(
        f"{at}.name", "Weapon", value=weapon.name or None, hint="Clear it to remove it." if weapon.name else ""
    )
    yield FormField(f"{at}.damage", "Damage dice", value=weapon.damage, figures=(-30, 30))
    yield FormField(f"{at}.strength", "Those dice are", "one", weapon.strength, choices=added)
    yield FormField(f"{at}.damage_type", "Kind of damage", "one", weapon.damage_type, choices=kinds)
    yield FormField(f"{at}.difficulty", "Difficulty", value=weapon.difficulty, figures=(2, 10))
    yield FormField(f"{at}.silver", "It is silver", "flag", weapon.silver)


def _trait(field: str, name: str, vocabulary: Vocabulary) -> str:
    if trait := lexicon.traits(vocabulary).meaning(name):
        return trait
    raise FieldError(field, f'pbp knows no trait "{name.strip()}". A secondary Ability is added under House rules.')

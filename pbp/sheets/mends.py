"""A moderator's corrections to what pbp understood of a sheet. The sheet itself stays as its player wrote it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from parsers.reading.sheets.creatures import nature_of
from parsers.reading.sheets.features import read_feature
from pbp.model.sheet import Sheet, SheetArmor, SheetWeapon
from pbp.settings.remembered import Mend

_TEXTS = ("name", "player", "breed", "auspice", "form")
_LISTS = ("nicknames", "gifts", "unread")
_TABLES = ("traits", "specialties", "points", "wounds", "stats")


def entries(sheet: Sheet) -> dict[str, Any]:
    """All that can be mended, as JSON would hold it, under keys such as "traits.brawl". A blank is left out."""
    found: dict[str, Any] = {key: getattr(sheet, key) for key in _TEXTS}
    found["creature"] = sheet.creature or sheet.nature
    found |= {key: list(getattr(sheet, key)) for key in _LISTS}
    found |= {f"{table}.{key}": value for table in _TABLES for key, value in getattr(sheet, table).items()}
    found |= {f"armor.{key}": value for key, value in (asdict(sheet.armor) if sheet.armor else {}).items()}
    found["weapons"] = [asdict(weapon) for weapon in sheet.weapons]
    for feature in sheet.features:
        found.setdefault(f"features.{feature.kind}", []).append(feature.words)
    return {key: value for key, value in found.items() if value not in (None, [])}


def mends_of(sheet: Sheet, wanted: Mapping[str, Any]) -> list[Mend]:
    """Those that give `sheet` the entries `wanted`."""
    read = entries(sheet)
    pairs = ((key, read.get(key), wanted.get(key)) for key in {**read, **wanted})
    return [
        Mend(sheet.name, key, was, None if now == [] else now)
        for key, was, now in pairs
        if was != (None if now == [] else now)
    ]


def in_force(sheet: Sheet, mends: Iterable[Mend]) -> dict[str, Any]:
    """A mend lapses when the sheet comes to say something else, so that it never hides a player's later change."""
    own = [mend for mend in mends if mend.sheet.casefold() == sheet.name.casefold()]
    read = entries(sheet) if own else {}
    return {mend.key: mend.now for mend in own if read.get(mend.key) == mend.was}


def mended(sheet: Sheet, mends: Iterable[Mend]) -> Sheet:
    changes = in_force(sheet, mends)
    if not changes:
        return sheet
    now = {key: value for key, value in (entries(sheet) | changes).items() if value is not None}

    def table(name: str) -> dict[str, Any]:
        return {key.partition(".")[2]: value for key, value in now.items() if key.startswith(f"{name}.")}

    values: dict[str, Any] = {key: now.get(key) for key in _TEXTS}
    values |= {key: tuple(now.get(key, ())) for key in _LISTS} | {name: table(name) for name in _TABLES}
    if creature := changes.get("creature"):
        is_nature = creature in ("garou", "mortal", "other")
        values |= {
            "nature": creature if is_nature else nature_of(creature),
            "creature": None if is_nature else creature,
        }
    kept = {(feature.kind, feature.words): feature for feature in sheet.features}
    features: list[Any] = [(kind, words) for kind, listed in table("features").items() for words in listed]
    return replace(
        sheet,
        **values,
        armor=SheetArmor(**{"name": "armor", **table("armor")}) if table("armor") else None,
        weapons=tuple(SheetWeapon(**weapon) for weapon in now.get("weapons", ())),
        features=tuple(filter(None, (kept.get(feature) or read_feature(*feature) for feature in features))),
        doubts=tuple(doubt for doubt in sheet.doubts if doubt.trait not in values["traits"]),
        unnamed=sheet.unnamed and "name" not in changes,
    )

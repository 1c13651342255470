"""`pbp sheets`."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import click

from parsers.reading.sheets import lexicon
from pbp.cli import options
from pbp.cli.console import emit
from pbp.cli.layout import heading, paragraph, table
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.game import ATTRIBUTES, PHYSICAL, POINTS
from pbp.model.sheet import Sheet, SheetWeapon
from pbp.rules.homid import with_homid_ratings
from pbp.rules.listing import weapon_damage
from pbp.rules.loading import RULE_SETS, load_rule_set
from pbp.rules.ruleset import RuleSet
from pbp.settings import Settings, load_settings
from pbp.sheet_files import latest, load_sheets, sheets_from, sheets_in
from pbp.sources import fetch, is_url, load_board, read_documents

_COMBAT_ABILITIES = ("athletics", "brawl", "dodge", "firearms", "melee")
_NATURES = {"garou": "Garou", "mortal": "mortal", "other": "neither Garou nor mortal"}


@click.command("sheets")
@click.argument("sources", nargs=-1, metavar="[SOURCE...]")
@options.rules
@options.config
def command(sources: tuple[str, ...], rules: str | None, config: Path | None) -> None:
    """Show how each character sheet was read, and what it lacks.

    A SOURCE is a text or TOML file, a saved sheets thread, a folder of them, a URL, or - for standard input. With
    none, the sheets are those that the settings name.
    """
    settings = load_settings(config)
    board = load_board(settings, rules=rules)
    rule_set = load_rule_set(board.rules or RULE_SETS[0], board.house)
    sources = sources or tuple(map(str, settings.sheets))
    if not sources:
        raise PbpError("There are no sheets to show. Name a file or folder, or set 'sheets' in the settings.")
    skipped: list[Path] = []
    sheets = latest(s for source in sources for s in _load(source, settings, rule_set.vocabulary, skipped.append))
    parts = ["\n".join(_describe(with_homid_ratings(sheet, rule_set.forms), rule_set)) for sheet in sheets]
    emit("\n\n".join([*parts, *(paragraph(f"No sheet was found in {path}.", indent="") for path in skipped)]))


def _load(
    source: str, settings: Settings, vocabulary: Vocabulary, on_skip: Callable[[Path], None]
) -> tuple[Sheet, ...]:
    if is_url(source):
        return sheets_in(fetch(source, settings), source, vocabulary)
    if source == "-":
        return sheets_from(*read_documents([source])[0], vocabulary)
    return load_sheets([source], vocabulary, on_skip=on_skip)


def _describe(sheet: Sheet, rule_set: RuleSet) -> Iterator[str]:
    kind = " ".join(filter(None, (sheet.breed, sheet.auspice and sheet.auspice.title(), _NATURES[sheet.nature])))
    yield heading(f"{sheet.name}: {kind}" + (f", played by {sheet.player}" if sheet.player else ""))
    yield table(_forms(sheet, rule_set))
    lines = {
        "Attributes": _ratings(sheet, [trait for trait in ATTRIBUTES if trait not in PHYSICAL]),
        "Abilities": _ratings(sheet, sorted(filter(lexicon.is_ability, sheet.traits))),
        "Points": _ratings(sheet, list(POINTS)),
        "Specialties": [f"{trait.title()} ({text})" for trait, text in sheet.specialties.items()],
        "Gifts": [_gift(name, rule_set) for name in sheet.gifts],
        "Weapons": [_weapon(weapon, rule_set) for weapon in sheet.weapons],
        "Armour": _armor(sheet, rule_set),
        "Also called": list(sheet.nicknames),
        "Starts": _start(sheet),
        "Missing": _missing(sheet) or ["nothing that every fight needs"],
        "Not listed, so 0": [ability.title() for ability in _COMBAT_ABILITIES if ability not in sheet.traits],
    }
    yield from (paragraph(f"{label}: {', '.join(items)}", hanging="  ") for label, items in lines.items() if items)


def _forms(sheet: Sheet, rule_set: RuleSet) -> list[list[str]]:
    if sheet.nature != "garou":
        return [[trait.title(), str(sheet.traits.get(trait, "?"))] for trait in PHYSICAL]
    rows = [["", *(form.title() for form in rule_set.forms)]]
    for trait in PHYSICAL:
        homid = sheet.traits.get(trait)
        ratings = ("?" if homid is None else str(homid + getattr(form, trait)) for form in rule_set.forms.values())
        rows.append([trait.title(), *ratings])
    return rows


def _ratings(sheet: Sheet, traits: list[str]) -> list[str]:
    return [f"{trait.title()} {sheet.traits[trait]}" for trait in traits if trait in sheet.traits]


def _gift(name: str, rule_set: RuleSet) -> str:
    return name if lexicon.fold(name) in rule_set.vocabulary.gifts else f"{name} (no rule for it)"


def _known(name: str, wordings: Mapping[str, str]) -> str | None:
    return lexicon.of(wordings).first(name)


def _weapon(weapon: SheetWeapon, rule_set: RuleSet) -> str:
    key = _known(weapon.name, rule_set.vocabulary.weapons)
    if weapon.damage is None:
        damage = f"by the rules, {weapon_damage(rule_set.weapons[key])}" if key else "damage not known"
    else:
        added = weapon.strength
        if added is None:
            added = not key or rule_set.weapons[key].kind not in ("firearm", "bow")
        damage = f"Strength + {weapon.damage}" if added else f"{weapon.damage} dice"
    figures = (
        damage,
        weapon.damage_type,
        "silver" if weapon.silver and "silver" not in damage else None,
        f"difficulty {weapon.difficulty}" if weapon.difficulty else None,
    )
    return f"{weapon.name} ({', '.join(filter(None, figures))})"


def _armor(sheet: Sheet, rule_set: RuleSet) -> list[str]:
    if sheet.armor is None:
        return []
    name, key = sheet.armor.name, _known(sheet.armor.name, rule_set.vocabulary.armor)
    if sheet.armor.dice is not None:
        return [f"{name} (rating {sheet.armor.dice})"]
    rating = f"by the rules, {' or '.join(map(str, rule_set.armor[key].dice))}" if key else "rating not known"
    return [f"{name} ({rating})"]


def _start(sheet: Sheet) -> list[str]:
    return [
        *([f"in {sheet.form.title()}"] if sheet.form else []),
        *(f"{left} {point.title()} left" for point, left in sheet.points.items()),
        *(f"{levels} {kind} taken" for kind, levels in sheet.wounds.items()),
    ]


def _missing(sheet: Sheet) -> list[str]:
    needed = (*PHYSICAL, "wits", *(POINTS if sheet.nature == "garou" else ("willpower",)))
    missing = [trait.title() for trait in needed if trait not in sheet.traits]
    return ["breed", *missing] if sheet.nature == "garou" and not sheet.breed else missing

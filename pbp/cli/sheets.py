"""`pbp sheets`."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

import click

from parsers.reading.sheets import lexicon
from pbp.cli import options
from pbp.cli.console import emit
from pbp.cli.layout import heading, paragraph, table
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.game import ATTRIBUTES, PHYSICAL, POINTS
from pbp.model.sheet import Sheet, SheetDoubt, SheetWeapon
from pbp.rules.homid import with_homid_ratings
from pbp.rules.listing import weapon_damage
from pbp.rules.loading import RULE_SETS, load_rule_set
from pbp.rules.ruleset import RuleSet
from pbp.settings import Settings, load_settings
from pbp.sheet_files import OnFault, latest, load_sheets, sheets_from, sheets_in
from pbp.sources import board_sheets, fetch, is_url, load_board, read_documents

_COMBAT_ABILITIES = {"athletics", "brawl", "dodge", "firearms", "melee"}
_NATURES = {"garou": "Garou", "mortal": "mortal", "other": "neither Garou nor mortal"}
_FEATURES = {
    "totem": "Totem",
    "merit": "Merits",
    "flaw": "Flaws",
    "merit or flaw": "Merits and flaws",
    "deformity": "Deformity",
    "battle scar": "Battle scars",
    "fetish": "Fetishes",
    "talen": "Talens",
    "power": "Powers",
    "gear": "Other gear",
}


@click.command("sheets")
@click.argument("sources", nargs=-1, metavar="[SOURCE...]")
@options.rules
@options.config
def command(sources: tuple[str, ...], rules: str | None, config: Path | None) -> None:
    """Show how each character sheet was read, and what it lacks.

    A SOURCE is a text, TOML, YAML or CSV file, a saved sheets thread, a folder of them, a URL, or - for standard
    input. With none, the sheets are the board's: those in the settings, and those given on the page.
    """
    settings = load_settings(config)
    board = load_board(settings, rules=rules)
    rule_set = load_rule_set(board.rules or RULE_SETS[0], board.house)
    if not (sources or settings.sheets or settings.sheet_texts):
        raise PbpError("There are no sheets to show. Name a file or folder, or set 'sheets' in the settings.")
    faults: list[PbpError] = []
    if sources:
        sheets = latest(_load(sources, settings, rule_set.vocabulary, faults.append))
    else:
        sheets = board_sheets(settings, rule_set.vocabulary, faults.append)
    parts = ["\n".join(_describe(with_homid_ratings(sheet, rule_set.forms), rule_set)) for sheet in sheets]
    emit("\n\n".join([*parts, *(paragraph(f"Left out: {fault}", indent="") for fault in faults)]))


def _load(sources: tuple[str, ...], settings: Settings, vocabulary: Vocabulary, on_fault: OnFault) -> Iterator[Sheet]:
    # Files are loaded together, so that a bad one is refused only if there is nothing else.
    for is_file, group in groupby(sources, key=lambda source: source != "-" and not is_url(source)):
        if is_file:
            yield from load_sheets(group, vocabulary, on_fault=on_fault)
            continue
        for source in group:
            if source == "-":
                yield from sheets_from(*read_documents([source])[0], vocabulary, on_fault=on_fault)
            else:
                yield from sheets_in(fetch(source, settings), source, vocabulary, on_fault)


def _describe(sheet: Sheet, rule_set: RuleSet) -> Iterator[str]:
    creature = sheet.creature if sheet.creature and sheet.creature != "human" else _NATURES[sheet.nature]
    kind = " ".join(filter(None, (sheet.breed, sheet.auspice and sheet.auspice.title(), creature)))
    yield heading(f"{sheet.name}: {kind}" + (f", played by {sheet.player}" if sheet.player else ""))
    if sheet.creature != "spirit" or sheet.traits.keys() & PHYSICAL:
        yield table(_forms(sheet, rule_set))
    doubted = {doubt.trait for doubt in sheet.doubts}
    unlisted = [] if sheet.creature == "spirit" else sorted(_COMBAT_ABILITIES - sheet.traits.keys() - doubted)
    lines = {
        "Described as": [sheet.description] if sheet.description else [],
        "Attributes": _ratings(sheet, [trait for trait in ATTRIBUTES if trait not in PHYSICAL]),
        "Abilities": _ratings(sheet, sorted(filter(lexicon.is_ability, sheet.traits))),
        "Points": _ratings(sheet, list(POINTS)),
        "Other figures": [f"{stat.title()} {figure}" for stat, figure in sheet.stats.items()],
        "Specialties": [f"{trait.title()} ({text})" for trait, text in sheet.specialties.items()],
        "Gifts": [_gift(name, rule_set) for name in sheet.gifts],
        "Weapons": [_weapon(weapon, rule_set) for weapon in sheet.weapons],
        "Armour": _armor(sheet, rule_set),
        **{label: [f.words for f in sheet.features if f.kind == kind] for kind, label in _FEATURES.items()},
        "Also called": list(sheet.nicknames),
        "Starts": _start(sheet),
        "Missing": _missing(sheet) or ["nothing that every fight needs"],
        "Not listed, so 0": [ability.title() for ability in unlisted],
    }
    yield from (paragraph(f"{label}: {', '.join(items)}", hanging="  ") for label, items in lines.items() if items)
    yield from (paragraph(f'Not understood: "{words}"', hanging="  ") for words in sheet.unread)
    yield from (paragraph(_question(doubt), hanging="  ") for doubt in sheet.doubts)
    if sheet.unnamed:
        yield paragraph(
            'What is this character\'s name? Put a line such as "Name: Wren Oakes" at the top.', hanging="  "
        )


def _question(doubt: SheetDoubt) -> str:
    readings = " or ".join(map(str, doubt.readings))
    asked = f'Is {doubt.trait.title()} {readings}? The sheet has "{doubt.words}".'
    return f"{asked} Write it as one number to have it checked."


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
    if sheet.creature == "spirit":
        needed = (*POINTS, "essence")
    given = {*sheet.traits, *sheet.stats, *(doubt.trait for doubt in sheet.doubts)}
    missing = [trait.title() for trait in needed if trait not in given]
    return ["breed", *missing] if sheet.nature == "garou" and not sheet.breed else missing

"""`pbp sheets`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from pbp.cli import options
from pbp.cli.console import emit
from pbp.cli.layout import heading, paragraph, table
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.game import PHYSICAL
from pbp.model.sheet import Sheet
from pbp.rules.homid import with_homid_ratings
from pbp.rules.loading import RULE_SETS, load_rule_set
from pbp.rules.ruleset import RuleSet
from pbp.settings.loader import load_settings
from pbp.settings.values import Settings
from pbp.sheets.board import board_sheets
from pbp.sheets.files import OnFault, latest, load_sheets, sheets_from, sheets_in
from pbp.sheets.lines import COMBAT_ABILITIES, missing, questions, understood
from pbp.sources import fetch, is_url, load_board, read_documents

_NATURES = {"garou": "Garou", "mortal": "mortal", "other": "neither Garou nor mortal"}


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
    unlisted = [] if sheet.creature == "spirit" else sorted(COMBAT_ABILITIES - sheet.traits.keys() - doubted)
    lines = {
        **understood(sheet, rule_set),
        "Physical": [],  # the table has them
        "Missing": missing(sheet) or ["nothing that every fight needs"],
        "Not listed, so 0": [ability.title() for ability in unlisted],
    }
    yield from (paragraph(f"{label}: {', '.join(items)}", hanging="  ") for label, items in lines.items() if items)
    yield from (paragraph(question, hanging="  ") for question in questions(sheet))


def _forms(sheet: Sheet, rule_set: RuleSet) -> list[list[str]]:
    if sheet.nature != "garou":
        return [[trait.title(), str(sheet.traits.get(trait, "?"))] for trait in PHYSICAL]
    rows = [["", *(form.title() for form in rule_set.forms)]]
    for trait in PHYSICAL:
        homid = sheet.traits.get(trait)
        ratings = ("?" if homid is None else str(homid + getattr(form, trait)) for form in rule_set.forms.values())
        rows.append([trait.title(), *ratings])
    return rows

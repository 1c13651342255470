"""`pbp rules`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from pbp.cli import options
from pbp.cli.console import emit
from pbp.cli.layout import heading, paragraph, table
from pbp.rules.catalogue import Rule, all_rules, explain_rule, find_rule, switch_value
from pbp.rules.listing import TABLES
from pbp.rules.loading import RULE_SETS, load_rule_set
from pbp.rules.ruleset import RuleSet
from pbp.settings.loader import load_settings
from pbp.settings.values import with_rules


@click.command("rules")
@click.argument("id", required=False, metavar="[ID]")
@options.rules
@options.config
def command(id: str | None, rules: str | None, config: Path | None) -> None:
    """Show the rules in force, with their settings.

    ID is a rule's id as a report gives it, such as carry-over, or one of the tables: forms, weapons, armor, gifts,
    powers, modifiers, states, idle, creatures or enemies.
    """
    board = load_settings(config).board
    board = with_rules(board, rules) if rules else board
    rule_sets = [load_rule_set(name, board.house) for name in ((board.rules,) if board.rules else RULE_SETS)]
    wanted = id and "-".join(id.lower().replace("_", " ").replace("armour", "armor").split())
    if not wanted:
        emit("\n\n".join(_everything(rule_sets, house=bool(board.house))))
    elif wanted in TABLES:
        emit(table(TABLES[wanted](rule_sets[0]), indent=""))
    else:
        emit(_rule(find_rule(wanted), rule_sets))


def _everything(rule_sets: list[RuleSet], *, house: bool) -> Iterator[str]:
    chosen = (
        f"The {rule_sets[0].name} rules are in force"
        if len(rule_sets) == 1
        else "No rule set is chosen, so each thread is audited under the one that it shows, diceless or rolled"
    )
    yield paragraph(
        f"{chosen}{', with house rules' if house else ''}. Under each rule are its settings, as they are written "
        "under [house]. Where one lists several readings, each is accepted.",
        indent="",
    )
    for section, rules in groupby(all_rules().values(), key=lambda rule: rule.section):
        yield heading(section.upper())
        yield from (_rule(rule, rule_sets) for rule in rules)
    yield f"For the tables, run 'pbp rules' with one of: {', '.join(TABLES)}."


def _rule(rule: Rule, rule_sets: list[RuleSet]) -> str:
    lines = [heading(f"{rule.title} ({rule.id})")]
    differs = len({_settings(rule, rule_set) for rule_set in rule_sets}) > 1
    if differs:
        lines.append(paragraph(rule.text))
    for rule_set in rule_sets if differs else rule_sets[:1]:
        words = explain_rule(rule.id, rule_set)
        lines.append(paragraph(f"{rule_set.name.title()}:{words.removeprefix(rule.text)}" if differs else words))
        lines += (paragraph(setting, indent="    ", hanging="  ") for setting in _settings(rule, rule_set))
    return "\n".join(lines)


def _settings(rule: Rule, rule_set: RuleSet) -> tuple[str, ...]:
    return tuple(f"{key} = {switch_value(key, rule_set)}" for key in rule.switches)

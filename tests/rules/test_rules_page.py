"""docs/rules.md is written from the rule sets and their catalogue. Run this file to bring it up to date."""

import textwrap
from itertools import groupby
from pathlib import Path

from pbp.rules.catalogue import all_rules, explain_rule, explain_switch, is_disputed, switch_choices, switch_value
from pbp.rules.listing import TABLES
from pbp.rules.loading import RULE_SETS, load_rule_set

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
DICELESS, ROLLED = map(load_rule_set, RULE_SETS)
SWITCHES = [switch for rule in all_rules().values() for switch in rule.switches]
OPENING = """\
# The rules

<!-- Written by `python tests/rules/test_rules_page.py`, from pbp/rules/data. -->

pbp knows two boards' combat rules. Under `diceless` a pool is halved; under `rolled` it is a handful of d10s. Where one
board says nothing, the other's rule is used. `pbp rules [ID]` prints the same rules with your board's values, and
[house rules](house-rules.md) shows how to change any of them.

| A finding is | When |
|---|---|
| a mistake | No accepted reading of the rules makes the post right. What follows from an earlier slip is no new one. |
| a notice | A moderator may want to look, and nobody did wrong. |
| unchecked | pbp did not understand the line, or does not know enough to judge it. |

A point is **disputed** when tables play it in more than one way. pbp accepts each reading until a board picks one, and
uses the first when it works a figure out itself.
"""
SETTLED = """\
## Where a board contradicts itself

| Board | The contradiction | What pbp does | Switch |
|---|---|---|---|
| `rolled` | One passage lets a breed form soak aggravated damage, and another forbids it. | \
Accepts both, and works with "no". | `breed_form_soaks_aggravated` |
| `rolled` | Silver is called unsoakable, yet armour is allowed against physical attacks. | \
Accepts both, and counts the armour. | `armor_soaks_silver` |
| `rolled` | Silver is called unsoakable, and then soakable in Homid and breed form. | \
Takes the second as an exception to the first. | `silver_stamina` |
| `diceless` | An aside puts raging up at Incapacitated, and the rule itself puts it beyond. | \
Follows the rule itself. | |
"""
TABLES_NOTE = """\
## Tables

Both rule sets use these. The figures that neither board gives come from second-hand accounts of the Revised and
twentieth-anniversary editions, not from a rulebook. A row marked unsettled is doubtful, or stands for a vague word: a
post that differs from it is unchecked, never a mistake, until the board gives its own figures.
"""


def table(header, *rows):
    return "\n".join(
        ["| " + " | ".join(header) + " |", "|---" * len(header) + "|", *(f"| {' | '.join(row)} |" for row in rows), ""]
    )


def differs(switch):
    return switch_value(switch, DICELESS) != switch_value(switch, ROLLED)


def rule_text(rule):
    if not any(map(differs, rule.switches)):
        return textwrap.fill(explain_rule(rule.id, DICELESS), 120, break_on_hyphens=False)
    each = (f"- `{rules.name}`:{explain_rule(rule.id, rules).removeprefix(rule.text)}" for rules in (DICELESS, ROLLED))
    return "\n".join(textwrap.fill(text, 120, break_on_hyphens=False) for text in (rule.text, "", *each))


def switch_row(rule, switch):
    values = dict.fromkeys(f"`{switch_value(switch, rules)}`" for rules in (DICELESS, ROLLED))
    disputed = " (disputed)" if is_disputed(switch, DICELESS) or is_disputed(switch, ROLLED) else ""
    choices = [f"`{value}`: {words or 'Off.'}" for value, words in switch_choices(switch).items()]
    return (
        f"`{switch}`",
        f"`{rule.id}`",
        " / ".join(values) + disputed,
        "<br>".join(choices) or explain_switch(switch, ROLLED),
    )


def parts():
    yield OPENING
    yield "## Where the two boards differ\n"
    differences = (
        (f"`{s}`", explain_switch(s, DICELESS), explain_switch(s, ROLLED)) for s in filter(differs, SWITCHES)
    )
    yield table(("Switch", "`diceless`", "`rolled`"), *differences)
    yield SETTLED
    for section, rules in groupby(all_rules().values(), key=lambda rule: rule.section):
        yield f"## {section}\n"
        yield from (f"### {rule.title} (`{rule.id}`)\n\n{rule_text(rule)}\n" for rule in rules)
    yield "## Switches\n\nEach is a key under `[house]`. Two defaults are `diceless` / `rolled`.\n"
    rows = (switch_row(rule, switch) for rule in all_rules().values() for switch in rule.switches)
    yield table(("Switch", "Rule", "Default", "Meaning"), *rows)
    yield TABLES_NOTE
    for name, rows_of in TABLES.items():
        yield f"### {name.replace('armor', 'armour').title()}\n\n{table(*rows_of(ROLLED))}"


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == "\n".join(parts()), "run: python tests/rules/test_rules_page.py"


if __name__ == "__main__":
    PAGE.write_text("\n".join(parts()), encoding="utf-8")

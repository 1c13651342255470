"""docs/rules.md is written from the rule sets and their catalogue. Run this file to bring it up to date."""

import textwrap
from itertools import groupby
from pathlib import Path

from pbp.rules.catalogue import all_rules, explain_switch, is_disputed, switch_choices, switch_value
from pbp.rules.listing import TABLES
from pbp.rules.loading import RULE_SETS, load_rule_set

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
DICELESS, ROLLED = map(load_rule_set, RULE_SETS)
SWITCHES = [switch for rule in all_rules().values() for switch in rule.switches]
OPENING = """\
# The rules

<!-- Written by `python tests/rules/test_rules_page.py`, from pbp/rules/data. -->

pbp knows two boards' combat rules. Under `diceless` a pool is halved; under `rolled` it is a handful of d10s. Where one
board says nothing, the other's rule is used. `pbp rules [ID]` prints these rules with your board's values.

Under each rule are its switches, with their defaults, which a board can change in its [house rules](house-rules.md).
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
TABLES_NOTE = f"""\
## Tables

Both rule sets share one set of tables, which the page shows under **Your board**. `pbp rules TABLE` prints one of
{", ".join(f"`{name}`" for name in TABLES)}.
`modifiers` are totems, merits, flaws, deformities and scars, and `idle` lists what is known to change no figure.

The figures that neither board gives come from second-hand accounts of the Revised and twentieth-anniversary editions,
not from a rulebook. A row marked unsettled is doubtful, or stands for a vague word: a post that differs from it is
unchecked, never a mistake, until the board gives its own figures.
"""


def wrapped(text, indent=""):
    return textwrap.fill(text, 120, subsequent_indent=indent, break_on_hyphens=False) + "\n"


def differs(switch):
    return switch_value(switch, DICELESS) != switch_value(switch, ROLLED)


def default(switch, rules):
    return f"`{switch_value(switch, rules)}`{' (disputed)' if is_disputed(switch, rules) else ''}"


def switch_item(switch):
    defaults = default(switch, ROLLED)
    if differs(switch):
        defaults = f"{default(switch, DICELESS)} under `diceless`, {defaults} under `rolled`"
    choices = " ".join(f"`{value}`: {words}" for value, words in switch_choices(switch).items() if words)
    meanings = dict.fromkeys(explain_switch(switch, rules) for rules in (DICELESS, ROLLED))
    return wrapped(f"- **`{switch}`** is {defaults}. {choices or ' '.join(meanings)}", "  ")


def parts():
    yield OPENING
    yield wrapped(f"The two boards differ in {', '.join(f'`{switch}`' for switch in filter(differs, SWITCHES))}.")
    for section, rules in groupby(all_rules().values(), key=lambda rule: rule.section):
        yield f"## {section}\n"
        for rule in rules:
            yield f"### {rule.title} (`{rule.id}`)\n\n{wrapped(rule.text)}"
            if rule.switches:
                yield "".join(map(switch_item, rule.switches))
    yield SETTLED
    yield TABLES_NOTE


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == "\n".join(parts()), "run: python tests/rules/test_rules_page.py"


if __name__ == "__main__":
    PAGE.write_text("\n".join(parts()), encoding="utf-8")

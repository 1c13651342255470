"""docs/rules.md is written from the rule sets and their catalogue. Run this file to bring it up to date."""

import textwrap
from pathlib import Path

from pbp.rules.catalogue import all_rules, is_disputed, switch_choices, switch_value
from pbp.rules.loading import RULE_SETS, load_rule_set

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
DICELESS, ROLLED = map(load_rule_set, RULE_SETS)
SWITCHES = [switch for rule in all_rules().values() for switch in rule.switches]
STAR = r"\*"
OPENING = """\
# The rules

<!-- Written by `python tests/rules/test_rules_page.py`, from pbp/rules/data. -->

pbp knows two boards' combat rules. Under `diceless` a pool is halved; under `rolled` it is a handful of d10s. Where one
board says nothing, the other's rule is used. **`pbp rules` prints every rule in words**, with your board's values, and
`pbp rules ID` prints one. This page lists the ids, and the switches that [house rules](house-rules.md) can set.

A star marks a disputed point. pbp accepts each of its readings until a board picks one, and uses the first when it
works a figure out itself.
"""
SETTLED = """\
## Where a board contradicts itself

- `rolled` both allows and forbids a breed form's soak of aggravated damage, and calls silver unsoakable yet allows
  armour against physical attacks. Both points are disputed above.
- `rolled` also calls silver soakable in Homid and breed form, which pbp takes as an exception.
- `diceless` puts raging up at Incapacitated in an aside, and beyond it in the rule itself, which pbp follows.
"""
TABLES_NOTE = """\
## Tables

Both rule sets share the tables of forms, weapons, Gifts and so on, which `pbp rules TABLE` and **Your board** show.
`idle` lists what is known to change no figure.

The figures that neither board gives come from second-hand accounts of the Revised and twentieth-anniversary editions,
not from a rulebook. A row marked unsettled is doubtful, or stands for a vague word: a post that differs from it is
unchecked, never a mistake, until the board gives its own figures.
"""


def table(headings, rows):
    lines = [f"| {' | '.join(row)} |\n" for row in (headings, *rows)]
    return "".join([lines[0], "|---" * len(headings) + "|\n", *lines[1:]])


def default(switch):
    diceless, rolled = (
        f"`{switch_value(switch, rules)}`{STAR if is_disputed(switch, rules) else ''}" for rules in (DICELESS, ROLLED)
    )
    return f"`{switch}`: {rolled if diceless == rolled else f'{diceless} if diceless, {rolled} if rolled'}"


def other_values(switch):
    """The named values that neither board plays, and that `pbp rules` therefore does not explain."""
    played = " ".join(switch_value(switch, rules) for rules in (DICELESS, ROLLED))
    named = {value: words for value, words in switch_choices(switch).items() if value.startswith('"')}
    return " ".join(f"`{value}`: {words}" for value, words in named.items() if value not in played)


def parts():
    rules = all_rules().values()
    yield OPENING
    yield "## Switches\n"
    defaults = [(f"`{rule.id}`", "; ".join(map(default, rule.switches))) for rule in rules if rule.switches]
    yield table(("Rule", "Its switches, and their defaults"), defaults)
    fixed = ", ".join(f"`{rule.id}`" for rule in rules if not rule.switches)
    yield textwrap.fill(f"These rules have no switch: {fixed}.", 120, break_on_hyphens=False) + "\n"
    yield table(("Switch", "May also be"), [(f"`{each}`", words) for each in SWITCHES if (words := other_values(each))])
    yield SETTLED
    yield TABLES_NOTE


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == "\n".join(parts()), "run: python tests/rules/test_rules_page.py"


if __name__ == "__main__":
    PAGE.write_text("\n".join(parts()), encoding="utf-8")

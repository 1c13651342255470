"""docs/commands.md is written from the commands themselves. Run this file to bring it up to date."""

import inspect
from collections import Counter
from pathlib import Path

import click

from pbp.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
OPENING = """\
# Commands

<!-- Written by `python tests/cli/test_reference.py`, from the commands' own help. -->

In a checkout, `python run.py ARGUMENTS` is `pbp ARGUMENTS`, and installs what it needs on first use. Every command
takes `--help`. A flag replaces the same value in the settings, lists included.

| Exit status | Meaning |
|---|---|
| 0 | Done. For `pbp audit`: no mistakes. |
| 1 | `pbp audit` found mistakes. |
| 2 | pbp could not do the job. One line on standard error says why, and what to do. `PBP_DEBUG=1` gives a traceback. |
| 130 | Interrupted with Ctrl-C. |
"""


def commands(group, parent):
    for name in group.list_commands(parent):
        context = click.Context(group.get_command(parent, name), parent, name)
        if isinstance(context.command, click.Group):
            yield from commands(context.command, context)
        else:
            yield context


def options(context):
    records = (param.get_help_record(context) for param in context.command.params if isinstance(param, click.Option))
    return list(filter(None, records))


def section(context, shared):
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)]).replace(" [OPTIONS]", "")
    words = inspect.cleandoc(command.help).replace("\b\n", "")
    own = [option for option in options(context) if option not in shared]
    others = ", ".join(f"`{flag.split()[0]}`" for flag, meaning in options(context) if (flag, meaning) in shared)
    parts = [f"## `{usage}`\n", f"{words}\n", others and f"It takes the shared {others}.\n", own and table(own)]
    return "\n".join(filter(None, parts))


def table(records):
    rows = "".join(f"| `{cell(flag)}` | {cell(meaning)} |\n" for flag, meaning in records)
    return f"| Option | Meaning |\n|---|---|\n{rows}"


def cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def reference():
    contexts = list(commands(main, click.Context(main, info_name="pbp")))
    uses = Counter(option for context in contexts for option in options(context))
    shared = [(flag, meaning) for (flag, meaning), count in uses.items() if count > 1 and meaning]
    return "\n".join([OPENING, f"## Shared options\n\n{table(shared)}", *(section(each, shared) for each in contexts)])


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: .venv/bin/python tests/cli/test_reference.py"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

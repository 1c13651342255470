"""docs/commands.md is written from the commands themselves. Run this file to bring it up to date."""

import inspect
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


def section(context):
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    words = inspect.cleandoc(command.help).replace("\b\n", "")
    lines = [f"## {context.command_path}", "", "```", usage, "```", "", words, ""]
    options = [param.get_help_record(context) for param in command.params if isinstance(param, click.Option)]
    if rows := [f"| `{cell(flag)}` | {cell(meaning)} |" for flag, meaning in filter(None, options)]:
        lines += ["| Option | Meaning |", "|---|---|", *rows, ""]
    return "\n".join(lines)


def cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def reference():
    return "\n".join([OPENING, *map(section, commands(main, click.Context(main, info_name="pbp")))])


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: .venv/bin/python tests/cli/test_reference.py"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

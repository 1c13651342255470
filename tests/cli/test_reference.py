"""docs/commands.md is written from the commands themselves. Run this file to bring it up to date."""

from pathlib import Path

import click

from pbp.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
FRAME = """\
# Commands

<!-- Written by `python tests/cli/test_reference.py`, from the commands' own help. -->

In a checkout, `python run.py ARGUMENTS` is `pbp ARGUMENTS`, and installs what it needs on first use.
**`--help` after any command says what it takes and what each flag means.** A flag replaces the same value in the
settings, lists included.

| Command | Does | Flags |
|---|---|---|
{rows}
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


def row(context):
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)]).replace(" [OPTIONS]", "")
    options = [param for param in command.params if isinstance(param, click.Option) and not param.hidden]
    flags = " ".join(f"`{max(option.opts, key=len)}`" for option in options)
    return f"| `{usage}` | {command.get_short_help_str(120)} | {flags} |\n"


def reference():
    return FRAME.format(rows="".join(map(row, commands(main, click.Context(main, info_name="pbp")))))


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: .venv/bin/python tests/cli/test_reference.py"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

"""Options that several commands share, so that each is spelt and described once."""

from pathlib import Path

import click

from pbp.report.render import FORMATS

config = click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The settings file. Default: ./config.toml, else the one in your config folder.",
)
rules = click.option(
    "--rules",
    metavar="diceless|rolled|FILE",
    help="The rule set, or a TOML file of house rules. With none here or in the settings, the thread shows which.",
)
sheets = click.option(
    "--sheets",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="A file or folder of character sheets, as posted on forums or as TOML. Repeatable.",
)
moderators = click.option(
    "--moderator", "moderators", multiple=True, metavar="NAME", help="A login whose rulings count. Repeatable."
)
with_ = click.option(
    "--with",
    "with_",
    multiple=True,
    metavar="SOURCE",
    help="The fight's dice or OOC thread, whose posts are slotted in by time. Repeat it for each page.",
)
thread_name = click.option(
    "--thread", "name", metavar="NAME", help="What to call pasted text. Use one name for every copy of a fight."
)
after = click.option(
    "--after",
    metavar="FIGHT",
    help="Start each character where this archived fight left them: its number, name, link or title, or 'none'.",
)
passed = click.option(
    "--passed", metavar="TIME", help="How long after it, such as '10 minutes' or '2 days'. Default: no time at all."
)
report_format = click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="text",
    show_default=True,
    help="bbcode is a reply for ProBoards, markdown one for Reddit.",
)
explain = click.option("--explain", is_flag=True, help="Show how each line of each post was read.")
full = click.option(
    "--full", is_flag=True, help="Give the long reply, with every finding and each blow's working, not the short one."
)
db = click.option(
    "--db",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The archive. Default: the settings, else one in your data folder.",
)

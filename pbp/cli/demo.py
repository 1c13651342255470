"""`pbp demo`."""

import sys

import click

from pbp.auditor import audit_thread
from pbp.cli import options
from pbp.cli.reports import show
from pbp.demo import demo_fight

WHAT_NEXT = """
That was the fight that ships with pbp. Next:
  pbp demo --explain         how each line of its posts was read
  pbp demo --format bbcode   the same audit as a reply to post
  pbp audit FILE             a saved page or pasted text of your own"""


@click.command("demo")
@options.report_format
@options.full
@options.explain
def command(format: str, full: bool, explain: bool) -> None:
    """Audit the fight that ships with pbp.

    Its slips are there on purpose, so the exit status is 0.
    """
    show(audit_thread(*demo_fight()), format, explain=explain, full=full)
    if format == "text" and not explain and sys.stdout.isatty():
        click.secho(WHAT_NEXT, dim=True, err=True)

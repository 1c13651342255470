"""Commands that are run in this process, and held to an exit status."""

import json

from click.testing import CliRunner

from pbp.cli import main


def pbp(*arguments, text=None, status=0):
    result = CliRunner().invoke(main, arguments, input=text)
    assert result.exit_code == status, result.output
    return result


def archive(*arguments, db="fights.db", **options):
    return pbp("archive", *arguments, "--db", db, **options)


def data(*arguments, **options):
    return json.loads(archive(*arguments, "--format", "json", **options).stdout)

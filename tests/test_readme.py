"""The README's examples, run as a reader would run them."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def pbp(arguments, folder):
    (folder / "config.toml").write_text('archive = "own.db"\n')  # keeps the user's own settings out of it
    command = [sys.executable, "-m", "pbp", *arguments]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", env=os.environ | {"COLUMNS": "200"}
    )
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def shows(expected, output):
    return doctest.OutputChecker().check_output(f"{expected.strip().rstrip('.')}...", output, doctest.ELLIPSIS)


def test_the_demo_prints_what_the_readme_shows(tmp_path):
    [excerpt] = re.findall(r"```text\n(.*?)```", README, re.DOTALL)
    assert shows(excerpt, pbp(["demo"], tmp_path))


def test_each_command_prints_what_the_readme_shows(tmp_path):
    for name, content in re.findall(r"```text (\S+)\n(.*?)```", README, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    [console] = re.findall(r"```console\n(.*?)```", README, re.DOTALL)
    steps = re.findall(r"^\$ pbp (.*)\n([^$]*)", console, re.MULTILINE)
    assert steps
    for arguments, expected in steps:
        output = pbp(shlex.split(arguments), tmp_path)
        assert shows(expected, output), output


def test_every_page_is_listed_and_every_link_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    assert [page.name for page in pages[1:] if f"docs/{page.name}" not in README] == []
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert [link for page, link in links if not (page.parent / link).exists()] == []

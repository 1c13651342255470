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


def test_the_first_fight_has_the_mistake_and_the_question_that_its_page_tells_of(tmp_path):
    fight = re.search(r"```text\n(.*?)```", (ROOT / "docs" / "start.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "fight.txt").write_text(fight, encoding="utf-8")
    output = pbp(["audit", "fight.txt", "--moderator", "Warden", "--rules", "diceless"], tmp_path)
    assert shows("...1 mistake,...Post 2, Wenna: halving...Post 4, Osk: wound-penalty...Yes: it is a slip", output)


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_page_is_listed_and_every_link_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    assert [page.name for page in pages[1:] if f"docs/{page.name}" not in README] == []
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8"))]
    assert [link for page, link in links if not leads_somewhere(page, link)] == []

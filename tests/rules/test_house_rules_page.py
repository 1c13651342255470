"""The examples of docs/house-rules.md, run as they are written."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from parsers.forums.documents import parse_thread
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.rules.ruleset import Armor, FormRule, Power, Weapon
from pbp.settings.values import with_rules
from pbp.sheets.files import sheets_from

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
THREAD = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1]
SHEETS = b"""
Name: Wren
Player: fernhollow
Breed: Homid
Str 3, Dex 3, Sta 3, Wits 2, Brawl 3, Rage 4, Gnosis 3, Willpower 4

Name: Bram
Player: tallow
Breed: Homid
Str 3, Dex 3, Sta 3, Wits 2, Brawl 3, Rage 4, Gnosis 3, Willpower 4
Gifts: Bark Hide
"""


def board_of(toml, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(toml, encoding="utf-8")
    return with_rules(Board(), str(path))


def audit(board, thread=THREAD):
    return audit_thread(parse_thread([("fight", thread.encode())]), sheets_from("cast", SHEETS), board)


def test_the_house_rule_and_the_gift_change_the_audit(tmp_path):
    result = audit(board_of(EXAMPLES[0], tmp_path))
    assert [(f.level, f.rule, f.character) for f in result.findings] == [("mistake", "carry-over", "Wren")]
    assert {standing.name: standing.gnosis for standing in result.standings} == {"Wren": 3, "Bram": 2}


def test_the_gifts_dice_are_checked(tmp_path):
    result = audit(board_of(EXAMPLES[0], tmp_path), THREAD.replace("Hide 2 = 8/2 = 4", "Hide 4 = 10/2 = 5"))
    assert [mistake.character for mistake in result.mistakes] == ["Wren", "Bram"]


def test_without_them_the_sum_is_right_and_the_gift_unchecked():
    result = audit(Board("diceless"))
    assert {finding.level for finding in result.findings} == {"unchecked"}


@pytest.mark.parametrize("toml", EXAMPLES)
def test_every_example_loads(toml, tmp_path):
    assert board_of(toml, tmp_path).house


@pytest.mark.parametrize("row", [Weapon, Armor, Power, FormRule])
def test_every_key_is_on_the_page(row):
    assert [field.name for field in fields(row) if not re.search(rf"\b{field.name}\b", PAGE)] == []

"""Habits that the source must keep, and that no linter knows."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, which Debian 12 ships, can match `(?:...)*+` wrongly. Write `(?>(?:...)*)`."""
    files = [file for package in ("pbp", "parsers") for file in (ROOT / package).rglob("*.py")]
    assert files
    assert [file for file in files if POSSESSIVE_GROUP.search(file.read_text(encoding="utf-8"))] == []

"""Habits that the source must keep, and that no linter knows."""

import doctest
import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = {file: file.read_text("utf-8") for package in ("pbp", "parsers") for file in (ROOT / package).rglob("*.py")}
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, which Debian 12 ships, can match `(?:...)*+` wrongly. Write `(?>(?:...)*)`."""
    assert SOURCE
    assert [file for file, text in SOURCE.items() if POSSESSIVE_GROUP.search(text)] == []


def test_every_example_in_a_docstring_is_true():
    files = [file for file, text in SOURCE.items() if re.search(r"^ *>>> ", text, re.MULTILINE)]
    names = [".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for file in files]
    assert names
    assert [name for name in names if doctest.testmod(import_module(name)).failed] == []

import pytest

from parsers.reading.sheets.finder import find_sheets
from pbp.rules.loading import load_rule_set

WORDS = load_rule_set("diceless").vocabulary


@pytest.fixture
def found():
    """What a post in a fight's thread holds."""
    return lambda text: find_sheets(text, "fernhollow", WORDS)


@pytest.fixture
def wren(found):
    """The sheet of a Garou who has a name, Physical Attributes and these lines."""

    def read(lines):
        (only,) = found(f"Name: Wren\nBreed: Homid\nStrength 2, Dexterity 4, Stamina 3\n{lines}")
        return only.sheet

    return read

"""The dice that ProBoards' plugin draws in a browser, as lists such as [7, 2, 9]."""

import re

from parsers.forums.html_tree import Element, with_class, words

_MARK = "\x00"  # stands each side of a face until the faces are listed; no parsed page can hold it
_DIE = rf"{_MARK}\d+{_MARK}"
# A run is dice side by side, or one to a line.
_RUN = re.compile(rf"{_DIE}(?>(?:[ \t\xa0,]*+{_DIE}|[\s,]*+{_DIE}(?=[ \t\xa0,]*+(?:\n|$)))*)")
_FACE = re.compile(r"\d+")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,6}")
_RANGE = r"(?:\d{0,3}d\d{1,4}(?:[+-]\d{1,4})?|\d{1,4}-\d{1,4})"
_ANY_RANGE = re.compile(_RANGE, re.I)
_ONE_D10 = {"1-10", "1d10", "d10"}
# The plugin's own notes: a token before a post's first roll, and all of its ranges at the end.
_TOKEN = re.compile(rf"(?<![\w|])(?![A-Z]?[a-z]*+\d*+{_MARK})(?![A-Z]++{_MARK})[A-Za-z0-9_|]{{8}}(?={_MARK})")
_CLOSING_RANGES = re.compile(rf"(?:^|(?<={_MARK})|(?<=\n)) ?{_RANGE}(?>(?:·{_RANGE})*)\s*+\Z", re.I)


def drawn_die(element: Element, names: list[str]) -> str | None:
    """What stands in the text for a drawn roll, until `list_dice` has run. None for any other element."""
    if "vdice-value" not in names and "vdice-box" not in names:
        return None
    values = [words(value) for value in with_class(element, "vdice-value")]
    if not values or not all(map(_WHOLE_NUMBER.fullmatch, values)):
        # Some boards' scripts replace the number with prose. The tag tells the reader that a roll is not shown.
        return f" {' '.join(values)} [roll] "
    rolled = _range_of(element)
    if rolled and rolled not in _ONE_D10 and len(values) == 1:
        return f" {rolled} = {values[0]} "  # a sum, or another kind of die: never the face of a d10
    return "".join(f"{_MARK}{value}{_MARK}" for value in values)


def is_dice_furniture(element: Element, names: list[str]) -> bool:
    """Whether the plugin made this element, and put no roll in it."""
    made = any(name.startswith("vdice-") for name in names)
    return made and next(with_class(element, "vdice-value", "vdice-box"), None) is None


def list_dice(text: str) -> str:
    if _MARK not in text:
        return text
    text = _CLOSING_RANGES.sub("", _TOKEN.sub("", text, count=1))
    return _RUN.sub(lambda run: f" [{', '.join(_FACE.findall(run[0]))}] ", text)


def _range_of(box: Element) -> str | None:
    labels = (box.get("title", ""), box.text or "", *map(words, box), *(child.tail or "" for child in box))
    return next((label.strip().lower() for label in labels if _ANY_RANGE.fullmatch(label.strip())), None)

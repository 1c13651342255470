"""Ratings that are drawn: "●●●○○", "***oo", "OOOoo", "***** **"."""

import re

FULL = "●•⬤◉■▪★◆♦⚫☒"
_EMPTY = "○◦◯□▫☆◇♢⚪☐·"
_TYPED_FULL = "*xX@"
_RINGS = "Oo0"  # filled on some sheets, and empty on others

_DRAWN = rf"[{FULL}](?: ?[{FULL}\ufe0f]){{0,19}}(?: ?[{_EMPTY}\ufe0f]|[o0]){{0,10}}|[{_EMPTY}](?: ?[{_EMPTY}]){{0,9}}"
_TYPED = r"(?:[*x@]{1,10}[o0_]{0,9}|o[o0]{0,9}|0[o0]{1,9})(?!\w)"
_FIRST_FIVE = rf"[{FULL}{_EMPTY}*x@o0]{{5}}(?: {{1,2}}| ?[|/-] ?)"
DOTS = rf"(?:{_FIRST_FIVE}(?=[{FULL}{_EMPTY}*x@o0_]{{1,5}}(?!\w)))?(?:{_DRAWN}|{_TYPED})"


def count(marks: str) -> int:
    """The filled dots. Where all are rings, those like the first are taken as filled."""
    rings = only_rings(marks)
    return rings.count(rings[0]) if rings else sum(mark in FULL or mark in _TYPED_FULL for mark in marks)


def only_rings(marks: str) -> str:
    """The marks without their spacing if each is an O or a nought, and else nothing."""
    bare = re.sub(r"[ |/-]", "", marks)
    return "" if bare.strip(_RINGS) else bare


def filled_mark(marks: str) -> str | None:
    """The mark that this rating shows to be its sheet's filled dot."""
    if rings := only_rings(marks):
        return None if may_be_empty(marks) or rings == "0" else rings[0]
    return marks[0] if marks and marks[0] in FULL + _TYPED_FULL else None


def may_be_empty(marks: str) -> bool:
    """A printed sheet's empty row is five or ten rings, and "00" may be a number."""
    rings = only_rings(marks)
    return len(set(rings)) == 1 and (len(rings) in (5, 10) or rings == "00")

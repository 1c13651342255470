"""Small turns of phrase that findings share."""

import re

_SPOILER_TAG = re.compile(r"^\[spoiler\b[^\]]*\] ?| ?\[/spoiler\]$", re.IGNORECASE)
_PLURALS = {"success": "successes", "die": "dice", "health box": "health boxes"}
_LONGEST_QUOTE = 240


def plural(count: int, word: str = "success") -> str:
    return f"{count} {word}" if count == 1 else f"{count} {_PLURALS.get(word) or word + 's'}"


def in_dice(pool: str) -> str:
    """A pool's working, which ends in its size, with the unit."""
    return f"{pool} die" if pool.rpartition(" ")[2] == "1" else f"{pool} dice"


def quote(text: str, start: int, end: int) -> str:
    """A stretch of a post on one line, cut short if need be."""
    words = _SPOILER_TAG.sub("", " ".join(text[start : min(end, start + 2 * _LONGEST_QUOTE)].split()))
    if words.startswith(("(", "[")) or words.endswith((")", "]")):
        words = _balanced(_balanced(words, "(", ")"), "[", "]")
    return words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 3] + "..."


def _balanced(words: str, opener: str, closer: str) -> str:
    """Without the brackets that wrap the words, or that have their other end outside them."""
    while words.startswith(opener):
        wraps_all = words.endswith(closer) and words.find(closer, 0, -2) < 0
        if not wraps_all and words.count(opener) <= words.count(closer):
            break
        words = words[1:].lstrip()
    while words.endswith(closer) and words.count(closer) > words.count(opener):
        words = words[:-1].rstrip()
    return words

"""Regular expressions that cost nothing until a text might match them."""

import re
from collections.abc import Callable
from functools import cached_property

ROLL = r"\d ?/ ?2 ?=|\dd10|\d (?:successes|sux|dice)\b|\d, ?\d+, ?\d"  # in text that has not been scanned


class Cued:
    """A pattern with its cues: plain strings, one of which is in every match.

    Looking for a string is many times quicker than a search, and a pattern that is never cued is never compiled.
    """

    def __init__(self, pattern: str, cues: str, flags: int = 0) -> None:
        """`cues` are separated by spaces."""
        self._source = pattern
        self._cues = cues.split()
        self._flags = flags

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self._source, self._flags)

    def may_be_in(self, text: str) -> bool:
        for cue in self._cues:  # noqa: SIM110 (any() takes three times as long, on every line of a thread)
            if cue in text:
                return True
        return False

    def search(self, text: str) -> re.Match[str] | None:
        return self._pattern.search(text) if self.may_be_in(text) else None

    def find_all(self, text: str) -> list[re.Match[str]]:
        return list(self._pattern.finditer(text)) if self.may_be_in(text) else []

    def sub(self, replacement: Callable[[re.Match[str]], str], text: str) -> str:
        return self._pattern.sub(replacement, text) if self.may_be_in(text) else text

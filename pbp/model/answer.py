"""A moderator's answer to one of pbp's questions, and the `Ruling:` line that gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pbp.model.game import DAMAGE_TYPES

AnswerKind = Literal["by", "against", "with", "talk", "slip", "right", "wounds"]

_ON_A_MOVE: dict[AnswerKind, str] = {
    "by": "is by", "against": "is against", "with": "is with",
    "talk": "is only talk", "slip": "is a slip", "right": "is right",
}  # fmt: skip
_NAMING = ("by", "against", "with")
_POST = r"(?:post ?#?|#|(?=https?:))(?P<post>https?://\S+?|\d{1,6})"
_MOVE_LINE = re.compile(
    rf"{_POST},? line (?P<line>\d{{1,6}})(?:,? move (?P<move>\d{{1,3}}))? "
    rf"(?P<verb>{'|'.join(_ON_A_MOVE.values())})(?: (?P<name>.{{1,80}}?))?\.?$",
    re.IGNORECASE,
)
_LEVELS = rf"(\d{{1,2}}) ({'|'.join(DAMAGE_TYPES)})"
_WOUNDS_LINE = re.compile(
    rf"after {_POST},? (?P<name>.{{1,80}}?) has (?P<text>no wounds|(?:{_LEVELS}(?:, and |, | and )?)+)\.?$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Answer:
    """It says what was so when the post was written, where a `Ruling` changes it.

    `move` counts the moves of one line, and is None for all of them.
    """

    kind: AnswerKind
    post: str  # its link, or its number
    name: str  # a character or a weapon, if the answer names one
    line: int | None = None
    move: int | None = None
    text: str | None = None  # the wounds, as in "2 lethal and 1 aggravated"
    anchor: str | None = None  # the words of its line, which it follows

    @property
    def wounds(self) -> dict[str, int]:
        return {kind: int(levels) for levels, kind in re.findall(_LEVELS, (self.text or "").lower())}

    @property
    def words(self) -> str:
        """What follows "Ruling:"."""
        if self.kind == "wounds":
            return f"after post {self.post}, {self.name} has {self.text}"
        move = f" move {self.move}" if self.move else ""
        return f"post {self.post} line {self.line}{move} {_ON_A_MOVE[self.kind]} {self.name}".rstrip()

    def overrules(self, earlier: "Answer") -> bool:
        """Whether the two answer one question, given that they are on one post."""
        if "wounds" in (self.kind, earlier.kind):
            return (self.kind, self.name) == (earlier.kind, earlier.name)
        kinds = {self.kind, earlier.kind}
        rivals = len(kinds) == 1 or "talk" in kinds or kinds == {"slip", "right"}
        return rivals and (self.line, self.move) == (earlier.line, earlier.move)

    def __str__(self) -> str:
        return f"Ruling: {self.words}"

    @staticmethod
    def parse(line: str) -> "Answer | None":
        """The answer that a `Ruling:` line gives, or None if it gives none."""
        line = " ".join(line.split())
        if match := _WOUNDS_LINE.search(line):
            return Answer("wounds", match["post"], match["name"], text=match["text"])
        if not (match := _MOVE_LINE.search(line)):
            return None
        kind = next(kind for kind, verb in _ON_A_MOVE.items() if verb == match["verb"].lower())
        if bool(match["name"]) != (kind in _NAMING):
            return None
        move = int(match["move"]) if match["move"] else None
        return Answer(kind, match["post"], match["name"] or "", int(match["line"]), move)


def wounds_in_words(wounds: Mapping[str, int]) -> str:
    return " and ".join(f"{levels} {kind}" for kind, levels in wounds.items() if levels) or "no wounds"

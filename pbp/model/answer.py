"""A moderator's answer to one of pbp's questions, and the `Ruling:` line that gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pbp.model.game import DAMAGE_TYPES, FORMS, FUELS, POINTS

AnswerKind = Literal[
    "by", "against", "with", "talk", "slip", "right",
    "wounds", "point", "trait", "form", "out", "end", "add", "merge", "rename", "remove",
]  # fmt: skip
RECASTING = ("merge", "rename", "remove")
CAST_KINDS = ("add", *RECASTING)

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
# The decrees, which are about no one move. Each has its wording, and what its text may be.
_DECREES: dict[AnswerKind, tuple[str, str]] = {
    "merge": ("merge {name} into {text}", ".{1,80}?"),
    "rename": ("rename {name} to {text}", ".{1,80}?"),
    "remove": ("remove {name}", ""),
    "add": ("add {name}: {text}", ".{1,400}?"),
    "end": ("the fight is over", ""),
    "wounds": ("{name} has {text}", rf"no wounds|(?:{_LEVELS}(?:, and |, | and )?)+"),
    "point": ("{name} has {text}", rf"\d{{1,2}} (?:{'|'.join((*POINTS, *FUELS))}|armor)"),
    "trait": ("{name} has {text}", r"[a-z][a-z -]{2,28} \d{1,2}"),
    "form": ("{name} is in {text}", "|".join(FORMS)),
    "out": ("{name} is out of the fight", ""),
}
_AFTER = re.compile(rf"after {_POST},? (?P<rest>.*)", re.IGNORECASE)
_ENDS_IT = re.compile(
    r"(?:end (?:of )?(?:the )?(?:fight|combat)|(?:the )?(?:fight|combat) (?:is over|ends|over))", re.I
)


@dataclass(frozen=True, slots=True)
class Answer:
    """It says what was so when the post was written, where a `Ruling` changes it.

    `move` counts the moves of one line, and is None for all of them.
    """

    kind: AnswerKind
    post: str  # its link, or its number. Empty for a decree that holds from where it is posted.
    name: str  # a character or a weapon, if the answer names one
    line: int | None = None
    move: int | None = None
    text: str | None = None  # the rest of a decree: "2 lethal and 1 aggravated", "3 Rage", a new name
    anchor: str | None = None  # the words of its line, which it follows

    @property
    def wounds(self) -> dict[str, int]:
        return {kind: int(levels) for levels, kind in re.findall(_LEVELS, (self.text or "").lower())}

    @property
    def is_decree(self) -> bool:
        return self.kind in _DECREES

    @property
    def figure(self) -> tuple[str, int]:
        """A point or a trait, and what it is set to."""
        text = (self.text or "").lower()
        return re.sub(r"\d|permanent", "", text).strip(), int(re.sub(r"\D", "", text))

    @property
    def words(self) -> str:
        """What follows "Ruling:"."""
        if self.is_decree:
            decree = _DECREES[self.kind][0].format(name=self.name, text=self.text or "").removesuffix(": ")
            return f"after post {self.post}, {decree}" if self.post else decree
        move = f" move {self.move}" if self.move else ""
        return f"post {self.post} line {self.line}{move} {_ON_A_MOVE[self.kind]} {self.name}".rstrip()

    def overrules(self, earlier: "Answer") -> bool:
        """Whether the two answer one question, given that they are on one post."""
        if self.is_decree or earlier.is_decree:
            alike = (self.kind, self.name) == (earlier.kind, earlier.name)
            return alike and (self.kind not in ("point", "trait") or self.figure[0] == earlier.figure[0])
        kinds = {self.kind, earlier.kind}
        rivals = len(kinds) == 1 or "talk" in kinds or kinds == {"slip", "right"}
        return rivals and (self.line, self.move) == (earlier.line, earlier.move)

    def __str__(self) -> str:
        return f"Ruling: {self.words}"

    @staticmethod
    def parse(line: str) -> "Answer | None":
        """The answer that a `Ruling:` line gives, or None if it gives none."""
        line = " ".join(line.split())
        if (after := _AFTER.search(line)) and (decree := Answer.decree(after["rest"], after["post"])):
            return decree
        if not (match := _MOVE_LINE.search(line)):
            return None
        kind = next(kind for kind, verb in _ON_A_MOVE.items() if verb == match["verb"].lower())
        if bool(match["name"]) != (kind in _NAMING):
            return None
        move = int(match["move"]) if match["move"] else None
        return Answer(kind, match["post"], match["name"] or "", int(match["line"]), move)

    @staticmethod
    def decree(words: str, post: str = "") -> "Answer | None":
        """From such words as "Osk has 2 Rage" or "merge Tall guard into Hendricks"."""
        words = " ".join(words.split()).removesuffix(".")
        if _ENDS_IT.fullmatch(words):
            return Answer("end", post, "")
        for kind, (phrase, text) in _DECREES.items():
            pattern = phrase.replace(": {text}", "(?:: {text})?").replace("{name}", "(?P<name>[^:]{1,80}?)")
            if match := re.fullmatch(pattern.replace("{text}", f"(?P<text>{text})"), words, re.IGNORECASE):
                return Answer(kind, post, match["name"], text=match.groupdict().get("text"))
        return None


def wounds_in_words(wounds: Mapping[str, int]) -> str:
    return " and ".join(f"{levels} {kind}" for kind, levels in wounds.items() if levels) or "no wounds"

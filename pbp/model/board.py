"""What one board has decided: its rules, its people and its words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

# The kinds of ruling that are never posted: a mistake is left out of the reply, or a post's account is or is not the
# Storyteller's.
PRIVATE = ("left-out", "storyteller", "player")


@dataclass(frozen=True, slots=True)
class Lesson:
    """What a moderator's correction taught: how an account words a move, or whom a name stands for."""

    kind: Literal["habit", "name"]
    wording: str  # a habit's has {slots} for its numbers and names
    meaning: str  # a habit's moves in the notation, with the same slots; or a character's name
    account: str = ""  # whose habit it is
    source: str = ""  # tells which ruling taught it, so that undoing the one forgets the other


@dataclass(frozen=True, slots=True)
class Board:
    rules: str | None = None  # "diceless" or "rolled"; None detects it from the thread
    house: Mapping[str, Any] = field(default_factory=dict)  # differences from that rule set, as in the TOML
    moderators: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()  # accounts that post pbp's replies
    hidden: tuple[str, ...] = ()  # characters whose sheets stay out of public replies; "*" for all
    lessons: tuple[Lesson, ...] = ()


@dataclass(frozen=True, slots=True)
class Ruling:
    """A moderator's word on one post. Post 4's second non-blank line is `line=2`."""

    kind: Literal["stands", "void", "retype", "ignores-armor", "withdraw", "left-out", "storyteller", "player"]
    post: str  # its link, or its number where it has none
    line: int | None = None
    text: str | None = None  # the retyped line, the words of a withdrawn ruling, or the rule of a mistake left out
    anchor: str | None = None  # the words of its line, which it follows


@dataclass(frozen=True, slots=True)
class Roller:
    """A board's own dice roller, as a sample line with {faces}, {pool}, {difficulty}, {successes} or {skip} in it."""

    format: str


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The words that a rule set adds to the reader's own. Each mapping goes from a wording to its meaning."""

    weapons: Mapping[str, str] = field(default_factory=dict)
    armor: Mapping[str, str] = field(default_factory=dict)
    gifts: Mapping[str, str] = field(default_factory=dict)
    abilities: Mapping[str, str] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)  # to a word that the reader knows: "wins" -> "successes"
    nicknames: Mapping[str, str] = field(default_factory=dict)  # to a character's name
    rollers: tuple[Roller, ...] = ()
    enemies: Mapping[str, str] = field(default_factory=dict)  # a stock enemy's stat line, by its name

"""A difference between what a post says and what the rules give."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["mistake", "notice", "unchecked"]


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a question, and the whole `Ruling:` line that gives it."""

    label: str
    ruling: str


@dataclass(frozen=True, slots=True)
class Question:
    """The one fact in doubt, in a moderator's words."""

    text: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Finding:
    post: int
    level: Level
    rule: str
    message: str
    character: str | None = None
    stated: int | None = None
    expected: int | None = None
    quote: str = ""
    working: str = ""  # the right sum, to go under the message
    span: tuple[int, int] | None = None  # where in the post's text
    reveals: tuple[str, ...] = ()  # characters whose sheet or totals `message`, `expected` or `working` draw on
    question: Question | None = None  # what the moderator could settle
    left_out: bool = False  # the moderator keeps this mistake out of the reply

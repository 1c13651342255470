"""Everything that an audit found, ready for any report."""

from dataclasses import dataclass
from typing import Literal

from pbp.model.answer import Answer
from pbp.model.board import Ruling
from pbp.model.finding import Finding
from pbp.model.game import Condition, DamageType, Form, Frenzy
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread

# A line's reading is moves in the notation with the first between them. The second brings on one who has no sheet.
BETWEEN_MOVES = "; "
ENTRANCE = "Enter "


@dataclass(frozen=True, slots=True)
class Mark:
    """The verdict on one figure, at `start:end` of its post's text."""

    start: int
    end: int
    verdict: Literal["right", "wrong", "unchecked"]
    rule: str
    working: str = ""


@dataclass(frozen=True, slots=True)
class AuditedAction:
    """An action as it was stated, and as the rules resolve it."""

    kind: str  # a `Kind`'s value, since an archive may hold kinds from another release
    actor: str | None
    target: str | None
    quote: str
    pool: int | None = None
    difficulty: int | None = None
    dice: tuple[int, ...] | None = None
    successes: int | None = None
    resolved_pool: int | None = None
    resolved_successes: int | None = None


@dataclass(frozen=True, slots=True)
class LineReading:
    """How the non-blank line at `start:end` of a post's text was read."""

    start: int
    end: int
    zone: Literal["story", "mechanics", "unread", "sheet", "rules", "reply", "command", "ruling"]
    reading: str = ""
    written: str | None = None  # the player's own words, where a moderator has retyped the line
    by_habit: bool = False  # it is read as a moderator once explained this account's wording


@dataclass(frozen=True, slots=True)
class Standing:
    """One character's state. What is unknown is None."""

    name: str
    form: Form | None = None
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    boxes: int = 7
    health: str = "Unhurt"
    armor: int | None = None
    rage: int | None = None
    gnosis: int | None = None
    willpower: int | None = None
    full_rage: int | None = None
    full_gnosis: int | None = None
    full_willpower: int | None = None
    condition: Condition = "active"
    frenzy: Frenzy | None = None
    unsure: bool = False  # the wounds rest on a guess
    recovery: str = ""  # how the wounds heal out of combat
    essence: int | None = None  # a spirit's, left of `boxes`
    blood: int | None = None
    states: tuple[str, ...] = ()  # "knocked down", "held by Wenna", "out of the fight"
    storytellers: bool = False  # no player has them


@dataclass(frozen=True, slots=True)
class Step:
    """One line of an exchange's working."""

    post: int
    character: str
    kind: str
    working: str  # "Dexterity 4 + Brawl 4 = 8 dice, 4 successes"
    worked_out: bool = False  # by pbp, since nobody posted it


@dataclass(frozen=True, slots=True)
class ExchangeResult:
    """One blow, from the attack to the health box."""

    post: int  # where it began
    last_post: int
    round: int | None
    attacker: str | None  # None for fire, falls and rulings
    target: str | None
    weapon: str | None
    outcome: Literal["waiting", "missed", "landed", "unsure"]
    steps: tuple[Step, ...] = ()
    levels: int = 0
    damage_type: DamageType | None = None


@dataclass(frozen=True, slots=True)
class Waiting:
    character: str
    for_: Literal["defense", "damage", "soak", "raging-up"]
    pool: int | None = None
    difficulty: int | None = None
    other: str | None = None  # who attacks them, or whom they hit
    weapon: str | None = None


@dataclass(frozen=True, slots=True)
class AuditedPost:
    post: Post  # with any retyped line in place
    round: int | None = None
    actions: tuple[AuditedAction, ...] = ()
    marks: tuple[Mark, ...] = ()
    lines: tuple[LineReading, ...] = ()
    changes: tuple[Standing, ...] = ()  # the standings that this post changed, as they are after it
    voided: bool = False


@dataclass(frozen=True, slots=True)
class Audit:
    thread: Thread
    rules: str
    detected: bool = False  # nobody named the rule set
    posts: tuple[AuditedPost, ...] = ()
    findings: tuple[Finding, ...] = ()
    exchanges: tuple[ExchangeResult, ...] = ()
    standings: tuple[Standing, ...] = ()  # of those in the fight
    onlookers: tuple[Standing, ...] = ()  # of those with a sheet who took no part
    waiting: tuple[Waiting, ...] = ()
    to_act: tuple[str, ...] = ()  # who has yet to act this round, in order of initiative where it is known
    round: int | None = None
    sheets: tuple[Sheet, ...] = ()  # given, and found in the thread
    hidden: tuple[str, ...] = ()  # the board's hidden characters, by their names in `standings`
    unposted_rulings: tuple[Ruling, ...] = ()  # applied here, and not yet in the thread
    since: int = 1  # reports start at this post
    nicknames: tuple[tuple[str, str], ...] = ()  # from the sheets and the board, each with whose it is
    unposted_answers: tuple[Answer, ...] = ()  # as `unposted_rulings`; `str` gives the line to post
    is_over: bool = False  # by a ruling
    posted_rulings: tuple[Answer | Ruling, ...] = ()  # the thread's own that count, each naming its post by number

    @property
    def mistakes(self) -> tuple[Finding, ...]:
        """The mistakes from `since` on."""
        return tuple(f for f in self.findings if f.level == "mistake" and f.post >= self.since)

    def called(self, wanted: str) -> tuple[str, ...]:
        """The characters who have all these words in their name, or in one nickname. "*" is everyone."""
        names = [standing.name for standing in (*self.standings, *self.onlookers)]
        words = set() if wanted == "*" else set(wanted.casefold().split())
        known_as = (*((name, name) for name in names), *self.nicknames)
        meant = {name for alias, name in known_as if words <= set(alias.casefold().split())}
        return tuple(name for name in names if name in meant)

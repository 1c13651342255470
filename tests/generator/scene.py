"""A fight in progress: its dice, its posts so far, and the one slip that it may hold."""

from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from tests.generator.cast import STORYTELLER
from tests.generator.fighter import Fighter
from tests.generator.tables import Readings
from tests.generator.voices import Voice


class HaltError(Exception):
    """The fight cannot go on until the Storyteller has ruled."""


class UnplayableError(Exception):
    """A slip that was set up did not come off, so the fight must be played afresh."""


@dataclass
class Draft:
    author: str
    lines: list[str] = field(default_factory=list)
    plain: bool = False  # never wrapped as out of character


@dataclass
class Slip:
    rule: str
    followed: bool  # later posts go on from the wrong figure, and not from the right one
    post: int | None = None
    planted: bool = False


@dataclass
class Scene:
    chance: Random
    rules: str
    readings: Readings
    cast: list[Fighter]
    voices: dict[str, Voice]
    slip: Slip | None = None
    drafts: list[Draft] = field(default_factory=list)
    post_is_open: bool = False
    silent: bool = False
    has_sheets: bool = True
    has_markers: bool = True

    @property
    def rolled(self):
        return self.rules == "rolled"

    def maybe(self, odds):
        return self.chance.random() < odds

    def slips(self, rule):
        """Whether the next line is the one that breaks `rule`. Ask only where it could."""
        if not self.awaits(rule) or self.silent or self.maybe(0.5):
            return False
        self.slip.planted = True
        return True

    def awaits(self, rule):
        return bool(self.slip and self.slip.rule == rule and not self.slip.planted)

    @property
    def slipped(self):
        return bool(self.slip and self.slip.planted)

    def believed(self, posted, right):
        """Which of two figures the players go on from."""
        return posted if self.slip and self.slip.followed else right

    def say(self, fighter, phrase, **facts):
        """One of the wordings in `phrases.PHRASES`, in the player's voice."""
        self.write(fighter.account, self.voices[fighter.account].phrase(self.chance, phrase, fighter, **facts))

    def note(self, fighter, move):
        """A line in pbp's notation, which stands outside any brackets."""
        self.write(fighter.account, f"{fighter.name} {move}")
        self.drafts[-1].plain = True

    def show(self, roll):
        roll = replace(roll, terms=roll.actor.itemised(roll.terms))
        self.write(roll.actor.account, self.voices[roll.actor.account].roll(self.chance, roll))

    def announce(self, text):
        self.post_is_open = False
        self.write(STORYTELLER, text)
        self.drafts[-1].plain = True
        self.post_is_open = self.maybe(0.3)

    def write(self, author, line):
        if self.silent:
            return
        if not self.post_is_open or self.drafts[-1].author != author:
            self.drafts.append(Draft(author))
        self.drafts[-1].lines.append(line)
        self.post_is_open = True
        if self.slipped and self.slip.post is None:
            self.slip.post = len(self.drafts)
            self.post_is_open = self.slip.followed  # nobody corrects a figure in the post that gets it wrong

    @contextmanager
    def unposted(self):
        """What happens here is left for the auditor to work out."""
        self.silent = True
        yield
        self.silent = False

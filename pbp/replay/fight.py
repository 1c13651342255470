"""The state of a replay, and the post that it has reached."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from pbp.model.action import Action, Reading
from pbp.model.audit import Step
from pbp.model.sheet import Sheet
from pbp.model.thread import Post
from pbp.replay.exchange import Exchange
from pbp.replay.fighter import Fighter
from pbp.replay.judge import Judge
from pbp.rules.ruleset import RuleSet

# How many of a character's latest blows a post could still be answering.
_REMEMBERED = 12


class Fight:
    def __init__(self, rules: RuleSet, sheets: Iterable[Sheet]) -> None:
        self.rules = rules
        self.switches = rules.switches
        self.judge = Judge()
        self.fighters = {sheet.name: Fighter(sheet.name, sheet, rules) for sheet in sheets}
        self.exchanges: list[Exchange] = []
        self.recent: list[Exchange] = []  # those that a new round could still change
        self.round: int | None = None
        self.rounds: Literal["preparation", "marked", "guessed"] = "guessed"
        self.numbered = False  # whether its marker gave the number
        self.round_posters: set[str] = set()  # accounts with mechanics or a marker in this round
        self.round_is_empty = True
        self.last_actors: set[str] = set()  # in the last post that had mechanics
        self.after_gap = False
        self.called_difficulties: set[int] = set()  # that a moderator has named this round
        self.ignoring_armor: set[int] = set()  # posts ruled so, from the ruling on

        self.reading = Reading(Post("", ""))
        self.by_moderator = False
        self.touched: dict[str, Fighter] = {}
        self.paid: Counter[tuple[str, str, str]] = Counter()  # in this post, by character, point and purpose
        self.replacing: Exchange | None = None  # the blow that a correction is about
        self.restating = False  # the action in hand gives the figures for one already declared
        self.resolved: tuple[Action, int | None, int | None] | None = None  # the action in hand, its pool and successes
        self._by_kind: dict[tuple[str | None, str], list[Action]] = {}

    def open(self, reading: Reading, by_moderator: bool, stands: bool) -> None:
        self.reading, self.by_moderator = reading, by_moderator
        self.touched, self.paid, self._by_kind = {}, Counter(), {}
        for action in reading.actions:
            self._by_kind.setdefault((action.actor, action.kind), []).append(action)
        self.judge.open(reading.post, stands)

    @property
    def post(self) -> int:
        return self.reading.post.number

    def fighter(self, name: str) -> Fighter:
        if name not in self.fighters:
            self.fighters[name] = Fighter(name, None, self.rules)
            if self.after_gap:
                self.fighters[name].doubt("health", "frenzy")
        return self.touched.setdefault(name, self.fighters[name])

    def in_post(self, fighter: Fighter, kind: str) -> list[Action]:
        """A character's actions of one kind in this post, earlier or later. A very long list is cut short."""
        return self._by_kind.get((fighter.name, kind), [])[:50]

    def later(self, fighter: Fighter, kind: str) -> Iterator[Action]:
        return (action for action in self.in_post(fighter, kind) if action.start > self.judge.action.end)

    def begin(self, exchange: Exchange) -> Exchange:
        exchange.last_post = self.post
        self.exchanges.append(exchange)
        self.recent.append(exchange)
        del self.recent[: -_REMEMBERED * 20]
        if exchange.attacker:
            exchange.gifts = tuple(exchange.attacker.gifts.values())
            exchange.attacker.outgoing = [*exchange.attacker.outgoing[-_REMEMBERED:], exchange]
        if exchange.target:
            self.aim(exchange, exchange.target)
        return exchange

    def aim(self, exchange: Exchange, target: Fighter) -> None:
        exchange.target, target.takes_part = target, True
        target.incoming = [*target.incoming[-_REMEMBERED:], exchange]

    def step(self, exchange: Exchange, kind: str, fighter: Fighter, working: str, worked_out: bool = False) -> None:
        exchange.steps[kind] = Step(self.post, fighter.name, kind, working, worked_out)
        exchange.last_post = self.post

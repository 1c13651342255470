"""The state of a replay, and the post that it has reached."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeVar

from pbp.model.audit import Step
from pbp.model.move import Move, Reading, Roll, Spend
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, account_name, accounts_of
from pbp.replay.state.blows import Blows
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import NONE, Facts, Topic
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.judge import Judge
from pbp.replay.stated import named_target
from pbp.rules.ruleset import Creature, RuleSet

M = TypeVar("M", bound=Move)

# This keeps the work on each move bounded, however long a post is.
MOVES_A_POST = 50
# Up to this many blows are a short exchange, in which there is little to mistake one for.
_SHORT_EXCHANGE = 3


class Fight:
    def __init__(self, rules: RuleSet, sheets: Iterable[Sheet], moderators: Iterable[str] = ()) -> None:
        self.rules = rules
        self.switches = rules.switches
        self.judge = Judge()
        self.moderators = set(map(account_name, moderators))
        self.fighters = {sheet.name: Fighter(sheet.name, sheet, rules) for sheet in sheets}
        self.has_sheets = bool(self.fighters)
        self.players: dict[str, str] = {}  # each character's account
        self.shared: set[str] = set()  # players' characters for whom the Storyteller acts too
        self.posters: set[str] = set()  # every account in the thread
        self.rollers: set[str] = set()  # those that play nobody and post only dice, as a bot does
        self.blows = Blows()
        self.ignoring_armor: set[int] = set()  # posts ruled so, from the ruling on
        self.last_actors: set[str] = set()  # in the last post that had mechanics
        self.after_gap = False
        self.rumored: list[Creature] = []  # the kinds of enemy that the thread speaks of
        self.is_over = False  # by a ruling

        # The present round
        self.round: int | None = None
        self.rounds: Literal["preparation", "marked", "guessed"] = "guessed"
        self.numbered = False  # whether its marker gave the number
        self.round_posters: set[str] = set()  # accounts with mechanics or a marker in it
        self.round_is_empty = True
        self.called_difficulties: set[int] = set()  # that a moderator has named

        self.open(Reading(Post("", "")), by_moderator=False)

    def open(self, reading: Reading, by_moderator: bool) -> None:
        """Move on to a post."""
        self.reading = reading
        self.post = reading.post.number
        self.author = reading.post.author
        self.accounts = accounts_of(reading.post)
        self.by_moderator = by_moderator
        if by_moderator:
            self.moderators |= self.accounts
        self.refused: set[int] = set()  # its rulings that are not applied, by where each starts
        self.touched: dict[str, Fighter] = {}  # whose standing it may change
        self.paid: dict[tuple[str, str, str], int] = defaultdict(int)  # by character, point and purpose
        self._by_kind: dict[tuple[str | None, type[Move]], dict[int, Any]] = {}  # each by its place
        for place, move in enumerate(reading.moves):
            alike = self._by_kind.setdefault((move.actor, type(move)), {})
            if len(alike) < MOVES_A_POST:
                alike[place] = move
        self.has_guesses = any(move.guessed - {"target"} for move in reading.moves if move.has_figures)
        self._crowded = len({move.actor for move in reading.moves if move.has_figures}) > 1

    def fighter(self, name: str) -> Fighter:
        if name not in self.fighters:
            self.fighters[name] = Fighter(name, None, self.rules)
            self.fighters[name].player = self.players.get(name)
            if self.after_gap:
                self.doubt(self.fighters[name], "wounds", "frenzy")
        return self.touched.setdefault(name, self.fighters[name])

    def doubt(self, fighter: Fighter, *topics: Topic) -> None:
        """From this move on, these parts of their state are a guess."""
        for topic in topics:
            fighter.doubt(self.judge.guess(topic, fighter.name), topic)
        self.touched[fighter.name] = fighter

    def doubt_open_blows(self, fighter: Fighter, facts: Facts = NONE) -> None:
        """They have done something that could not be followed: this move, unless `facts` say what."""
        facts = facts or self.judge.guess("blow")
        fighter.turn.facts |= facts
        for blow in self.blows.open_to(fighter):
            blow.facts |= facts

    def sight(self, fighter: Fighter, *topics: str) -> None:
        """They are named in this move, which is doubtful if the reader guessed at any of `topics`."""
        fighter.sightings += 1 if self.judge.hearing.guess_at("kind", *topics) else 2

    def target_of(self, move: Move) -> Fighter | None:
        name = named_target(move)
        return self.fighter(name) if name else None

    def in_post(self, fighter: Fighter, kind: type[M]) -> Sequence[M]:
        """A character's moves of one kind in this post, earlier or later."""
        alike = self._by_kind.get((fighter.name, kind))
        return list(alike.values()) if alike else ()

    def later(self, fighter: Fighter, *kinds: type[M]) -> Sequence[M]:
        """Those that come after the move being judged, in order."""
        place = self.judge.hearing.place
        alike = (self._by_kind.get((fighter.name, kind), {}) for kind in kinds)
        after = {at: move for each in alike for at, move in each.items() if at > place}
        return [after[at] for at in sorted(after)]

    @property
    def is_tangled(self) -> bool:
        """Long or crowded enough that a move may have been missed, or put with the wrong character, unnoticed."""
        return self.is_long or self._crowded

    @property
    def is_long(self) -> bool:
        return len(self.blows.every) > _SHORT_EXCHANGE

    def if_tangled(self, topic: Topic, whose: str = "", when: object = True) -> Facts:
        return self.judge.guess(topic, whose, when and self.is_tangled)

    def plays_by_the_sheet(self, fighter: Fighter) -> bool:
        """The sheet names the present post's account as their player, and is no mere stat line for an enemy."""
        sheet = fighter.sheet
        if sheet is None or sheet.nature != "garou" or sheet.creature:
            return False
        return account_name(sheet.player or "") in self.accounts

    @property
    def own_characters(self) -> list[Fighter]:
        """Those whom the present post's account plays."""
        return [fighter for fighter in self.fighters.values() if fighter.player in self.accounts]

    def is_the_storytellers(self, fighter: Fighter) -> bool:
        """No player has them."""
        return fighter.player is None or fighter.player in self.moderators

    def may_be(self, fighter: Fighter) -> Sequence[Creature]:
        """For one whom nothing says to be any kind of creature."""
        unknown = fighter.creature is None and fighter.nature in (None, "other") and self.is_the_storytellers(fighter)
        return self.rumored if unknown else ()

    def foes_of(self, fighter: Fighter) -> list[Fighter]:
        """The other side, or in a fight among players everyone else."""
        others = [each for each in self.fighters.values() if each is not fighter and (each.takes_part or each.sheet)]
        side = self.is_the_storytellers(fighter)
        return [each for each in others if self.is_the_storytellers(each) != side] or others

    def spends_on(self, fighter: Fighter, purpose: str) -> bool:
        """Whether they spend a point on this anywhere in the post."""
        return any(spend.purpose == purpose for spend in self.in_post(fighter, Spend))

    def spent_later(self, fighter: Fighter, point: str) -> int:
        return sum(spend.points.value for spend in self.later(fighter, Spend) if spend.point == point)

    def new_blow(self, attacker: Fighter | None, target: Fighter | None, cause: str = "") -> Exchange:
        return self.begin(Exchange(self.post, self.round, attacker, target, cause))

    def begin(self, blow: Exchange) -> Exchange:
        blow.last_post = self.post
        blow.facts |= self.judge.hearing.guess_at("actor", "target", "kind")
        blow.attack.effects = tuple(blow.attacker.effects.values()) if blow.attacker else ()
        self.blows.add(blow)
        if blow.target:
            self.aim(blow, blow.target)
        return blow

    def aim(self, blow: Exchange, target: Fighter) -> None:
        self.blows.aim(blow, target)
        if blow.attacker:
            self.sight(target, "target")

    def step(self, blow: Exchange, step: type[Roll], fighter: Fighter, working: str, worked_out: bool = False) -> None:
        """Write a line of a blow's working."""
        blow.steps[step] = Step(self.post, fighter.name, step.kind.value, working, worked_out)
        blow.last_post = self.post

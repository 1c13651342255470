"""What the posts so far make likely: whose blow is open, who rolls what, and how each account writes."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from pbp.model import move as moves
from pbp.model.kind import Kind
from pbp.model.move import Move, Response, Roll
from pbp.model.thread import Post

_BLOWS = 16
_USUAL = 6


@dataclass
class StatedBlow:
    attacker: str | None
    target: str | None
    weapon: str
    post: int
    hits: int | None = None
    is_surely_aimed: bool = True
    defense: int | None = None
    answered: bool = False
    damage: int | None = None
    rolled_damage: bool = False
    damage_type: str | None = None
    soak: int | None = None
    soaked: bool = False
    taken: bool = False

    def awaits(self, kind: Kind) -> bool:
        missed = self.hits is not None and self.hits <= (self.defense or 0)
        if kind in (Kind.DEFENSE, Kind.NO_DEFENSE):
            return not (self.answered or self.soaked or self.taken or missed)
        if kind is Kind.DAMAGE:
            return not (self.rolled_damage or missed or self.taken)
        return not (self.taken or missed or self.damage == 0 or (kind is Kind.SOAK and self.soaked))


class Memory:
    """It holds only what was stated, and knows no rules."""

    def __init__(self) -> None:
        self.blows: deque[StatedBlow] = deque(maxlen=_BLOWS)
        self.usual: dict[tuple[str | None, str], deque[object]] = defaultdict(lambda: deque(maxlen=_USUAL))
        self.wounds: dict[str | None, int] = defaultdict(int)
        self.out: set[str | None] = set()
        self.habits: dict[tuple[str, str], str] = {}  # by account and wording, what it was last time it checked out
        self.attacked_in: dict[str | None, int] = {}  # each character's last post with an attack
        self.last: Move | None = None
        self.round = self.post = 0
        self.rolls_dice = False
        self.author = self.last_author = ""

    def open(self, post: Post) -> None:
        self.post, self.author, self.last_author = post.number, post.author.casefold(), self.author

    def awaiting(self, kind: Kind, name: str | None) -> Iterator[StatedBlow]:
        """The blows for which a character owes this kind of move, oldest first."""
        mine = (blow for blow in self.blows if (blow.attacker if kind is Kind.DAMAGE else blow.target) == name)
        return (blow for blow in mine if blow.awaits(kind) and self.post - blow.post <= 8)

    def note(self, move: Move) -> None:
        actor, measure = move.actor, move.measure.value if move.measure else 0
        self.last = move
        if isinstance(move, Roll):
            self.rolls_dice = self.rolls_dice or bool(move.faces)
            for fact, value in _usual_facts(move):
                self.usual[actor, fact].append(value)
        match move:
            case moves.Round():
                self.round = measure or self.round + 1
            case moves.Out():
                self.out.add(actor)
            case moves.Tally():
                levels = [figure.value for name, figure in move.figures.items() if name in _WOUNDS]
                self.wounds[actor] = sum(levels) if levels else self.wounds[actor]
            case moves.Wound() | moves.Regeneration() | moves.Healing():
                self.wounds[actor] += measure if isinstance(move, moves.Wound) else -measure
        if isinstance(move, moves.Attack | moves.Damage | Response | moves.Hazard):
            self._note_step(move)

    def _note_step(self, move: Move) -> None:
        count = move.successes.value if isinstance(move, Roll) and move.successes else None
        if isinstance(move, moves.Attack):
            self._drop_declaration(move)
            is_surely_aimed = move.target not in (None, "?") and "target" not in move.guessed
            self.blows.append(StatedBlow(move.actor, move.target, move.weapon, self.post, count, is_surely_aimed))
            self.attacked_in[move.actor] = self.post
            self.out.discard(move.actor)
        elif isinstance(move, moves.Hazard):
            self.blows.append(
                StatedBlow(None, move.actor, move.cause, self.post, answered=True, damage=move.incoming.value)
            )
        elif blow := self._answered_by(move):
            if isinstance(move, moves.Damage):
                blow.rolled_damage, blow.damage, blow.damage_type = True, count, move.damage_type
            elif isinstance(move, moves.Soak):
                blow.soaked, blow.soak = True, count
            elif isinstance(move, moves.Wound):
                blow.taken = True
            else:
                blow.answered, blow.defense = True, count

    def _drop_declaration(self, attack: moves.Attack) -> None:
        for blow in self.blows:
            if (
                blow.attacker == attack.actor
                and blow.hits is None
                and blow.post < self.post
                and blow.awaits(Kind.DAMAGE)
            ):
                self.blows.remove(blow)
                return

    def _answered_by(self, move: Move) -> StatedBlow | None:
        def fit(blow: StatedBlow) -> tuple[bool, ...]:
            named = move.other is not None and move.other in (blow.attacker, blow.target)
            return (
                isinstance(move, moves.Wound) and blow.soaked,
                named,
                isinstance(move, moves.Damage) and blow.post == self.post,
            )

        return max(self.awaiting(move.kind, move.actor), key=fit, default=None)


_WOUNDS = ("levels", "bashing", "lethal", "aggravated")


def _usual_facts(move: Roll) -> Iterator[tuple[str, object]]:
    if size := move.size:
        yield move.kind, size
    if move.successes and not move.faces:
        yield f"{move.kind} successes", move.successes.value
    if isinstance(move, moves.Attack | moves.Damage) and move.weapon.strip("~"):
        yield "weapon", move.weapon
    if isinstance(move, moves.Attack) and move.target:
        yield "target", move.target
    if isinstance(move, moves.Gift):
        yield "gift", move.gift
    for term in move.terms[:2]:
        if term.figure:
            yield f"{move.kind} term", term.figure.value

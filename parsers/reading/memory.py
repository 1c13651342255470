"""What the posts so far make likely: whose blow is open, who rolls what, and how each account writes."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from pbp.model.action import Action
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
    defense: int | None = None
    answered: bool = False
    damage: int | None = None
    rolled_damage: bool = False
    damage_type: str | None = None
    soak: int | None = None
    soaked: bool = False
    taken: bool = False

    def awaits(self, kind: str) -> bool:
        missed = self.hits is not None and self.hits <= (self.defense or 0)
        if kind in ("defense", "no-defense"):
            return not (self.answered or self.soaked or self.taken or missed)
        if kind == "damage":
            return not (self.rolled_damage or missed or self.taken)
        return not (self.taken or missed or self.damage == 0 or (kind == "soak" and self.soaked))


class Memory:
    """It holds only what was stated, and knows no rules."""

    def __init__(self) -> None:
        self.blows: deque[StatedBlow] = deque(maxlen=_BLOWS)
        self.usual: dict[tuple[str | None, str], deque[object]] = defaultdict(lambda: deque(maxlen=_USUAL))
        self.wounds: dict[str | None, int] = defaultdict(int)
        self.out: set[str | None] = set()
        self.habits: dict[tuple[str, str], str] = {}  # by account and wording, what it was last time it checked out
        self.attacked_in: dict[str | None, int] = {}  # each character's last post with an attack
        self.last: Action | None = None
        self.round = self.post = 0
        self.rolls_dice = False
        self.author = self.last_author = ""

    def open(self, post: Post) -> None:
        self.post, self.author, self.last_author = post.number, post.author.casefold(), self.author

    def awaiting(self, kind: str, name: str | None) -> Iterator[StatedBlow]:
        """The blows for which a character owes this kind of move, oldest first."""
        mine = (blow for blow in self.blows if (blow.attacker if kind == "damage" else blow.target) == name)
        return (blow for blow in mine if blow.awaits(kind) and self.post - blow.post <= 8)

    def note(self, move: Action) -> None:
        actor, amount = move.actor, move.amount.value if move.amount else None
        self.last = move
        self.rolls_dice = self.rolls_dice or bool(move.faces)
        for fact, value in _usual_facts(move):
            self.usual[actor, fact].append(value)
        if move.kind == "round":
            self.round = amount or self.round + 1
        elif move.kind == "out":
            self.out.add(actor)
        elif move.kind == "status":
            levels = [figure.value for name, figure in move.tally.items() if name in _WOUNDS]
            self.wounds[actor] = sum(levels) if levels else self.wounds[actor]
        elif move.kind in ("takes", "healing", "heals"):
            self.wounds[actor] += (amount or 0) * (1 if move.kind == "takes" else -1)
        if move.kind in ("attack", "hazard", "defense", "no-defense", "damage", "soak", "takes"):
            self._note_step(move)

    def _note_step(self, move: Action) -> None:
        count = move.successes.value if move.successes else None
        if move.kind == "attack":
            self._drop_declaration(move)
            self.blows.append(StatedBlow(move.actor, move.target, move.what, self.post, count))
            self.attacked_in[move.actor] = self.post
            self.out.discard(move.actor)
        elif move.kind == "hazard" and move.incoming:
            self.blows.append(
                StatedBlow(None, move.actor, move.what, self.post, answered=True, damage=move.incoming.value)
            )
        elif blow := self._answered_by(move):
            if move.kind == "damage":
                blow.rolled_damage, blow.damage, blow.damage_type = True, count, move.damage_type
            elif move.kind == "soak":
                blow.soaked, blow.soak = True, count
            elif move.kind == "takes":
                blow.taken = True
            else:
                blow.answered, blow.defense = True, count

    def _drop_declaration(self, attack: Action) -> None:
        for blow in self.blows:
            if blow.attacker == attack.actor and blow.hits is None and blow.post < self.post and blow.awaits("damage"):
                self.blows.remove(blow)
                return

    def _answered_by(self, move: Action) -> StatedBlow | None:
        def fit(blow: StatedBlow) -> tuple[bool, ...]:
            named = move.target is not None and move.target in (blow.attacker, blow.target)
            return move.kind == "takes" and blow.soaked, named, move.kind == "damage" and blow.post == self.post

        return max(self.awaiting(move.kind, move.actor), key=fit, default=None)


_WOUNDS = ("levels", "bashing", "lethal", "aggravated")


def _usual_facts(move: Action) -> Iterator[tuple[str, object]]:
    if size := move.size:
        yield move.kind, size
    if move.successes and not move.faces:
        yield f"{move.kind} successes", move.successes.value
    if move.kind in ("attack", "damage") and move.what.strip("~"):
        yield "weapon", move.what
    if move.kind == "attack" and move.target:
        yield "target", move.target
    if move.kind == "gift":
        yield "gift", move.what
    for term in move.terms[:2]:
        if term.figure:
            yield f"{move.kind} term", term.figure.value

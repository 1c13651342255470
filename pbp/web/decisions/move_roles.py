"""The kinds of move that a moderator can choose from, and what each of a move's numbers can be."""

from collections.abc import Callable
from typing import NamedTuple

from parsers.reading.notation.printer import line_for
from pbp.model import move as moves
from pbp.model.game import DAMAGE_TYPES, FUELS, POINTS
from pbp.model.move import Figure, Move, Roll, Term

# What a number can be.
ROLES = {
    "part": "Part of the sum", "carry": "Carry-over", "wounds": "Wound penalty", "penalty": "Other penalty",
    "pool": "Pool", "difficulty": "Difficulty", "face": "Die", "successes": "Successes", "incoming": "Damage faced",
    "takes": "Levels taken", "total": "Total", "levels": "Levels", "points": "Points", "count": "Number",
    **{name: name.title() for name in (*POINTS, *FUELS, *DAMAGE_TYPES, "armor")}, "health": "Boxes left",
}  # fmt: skip
_ROLL = ("part", "wounds", "penalty", "pool", "difficulty", "face", "successes")
AMOUNTS = ("total", "levels", "points", "count")


class Option(NamedTuple):
    label: str
    type: type[Move] | None
    roles: tuple[str, ...] = ()
    fields: tuple[str, ...] = ("actor",)  # the lists that it needs
    way: str = ""  # of a defense


_AIMED = ("actor", "target", "weapon", "willpower")
_ANSWERING = ("actor", "attacker", "willpower")
OPTIONS = {
    "attack": Option("An attack", moves.Attack, _ROLL, _AIMED),
    "dodge": Option("A dodge", moves.Defense, _ROLL, _ANSWERING, "dodge"),
    "block": Option("A block", moves.Defense, _ROLL, _ANSWERING, "block"),
    "parry": Option("A parry", moves.Defense, _ROLL, _ANSWERING, "parry"),
    "no-defense": Option("No defense", moves.NoDefense, (), ("actor", "attacker")),
    "damage": Option("Damage", moves.Damage, ("part", "carry", *_ROLL[1:]), (*_AIMED, "damage_type")),
    "soak": Option("A soak", moves.Soak, (*_ROLL, "incoming", "takes"), (*_ANSWERING, "damage_type")),
    "takes": Option("A wound", moves.Wound, ("levels",), ("actor", "attacker", "damage_type")),
    "hazard": Option("Harm with no attacker", moves.Hazard, ("incoming",), ("actor", "damage_type")),
    "initiative": Option("Initiative", moves.Initiative, ("part", "wounds", "face", "total")),
    "spend": Option("Points spent", moves.Spend, ("points",), ("actor", "point")),
    "regain": Option("Points regained", moves.Regain, ("points",), ("actor", "point")),
    "split": Option("A split action", moves.Split, ("count",)),
    "shift": Option("A shift", moves.Shift, _ROLL, ("actor", "form", "willpower")),
    "form": Option("A form that they are in", moves.InForm, (), ("actor", "form")),
    "gift": Option("A Gift", moves.Gift, _ROLL, ("actor", "target", "gift", "willpower")),
    "healing": Option("A roll to regenerate", moves.Regeneration, (*_ROLL, "levels"), ("actor", "damage_type")),
    "heals": Option("Healing with no roll", moves.Healing, ("levels",), ("actor", "damage_type")),
    "rage-roll": Option("A roll for frenzy", moves.RageRoll, _ROLL),
    "raging-up": Option("Raging up", moves.RagingUp, (*_ROLL, "levels")),
    "roll": Option("Another roll", moves.OtherRoll, _ROLL, ("actor", "willpower")),
    "status": Option("A tally", moves.Tally, (*POINTS, *FUELS, *DAMAGE_TYPES, "levels", "health", "armor")),
    "round": Option("A new round", moves.Round, ("count",), ()),
    "out": Option("Out of the fight", moves.Out),
    "talk": Option("No move: it is only talk", None, (), ()),
}


class Stated(NamedTuple):
    """One move of the notation. A soak carries the wound that it says is taken."""

    move: Move
    wound: moves.Wound | None = None

    @property
    def line(self) -> str:
        return line_for(self.move, self.wound)

    @property
    def roll(self) -> Roll:
        """One with no figures, if the move is no roll."""
        return Roll.like(self.move)

    def changed(self, change: Callable[[Move], Move]) -> "Stated":
        return Stated(change(self.move), self.wound and moves.Wound.like(change(self.wound)))


def roles_of(stated: Stated) -> list[tuple[str, Figure]]:
    move, roll = stated.move, stated.roll
    terms = [(role_of(term, term.figure), term.figure) for term in roll.terms if term.figure]
    amount = next((role for role in option_for(move).roles if role in AMOUNTS), "count")
    figures = [
        *terms,
        *(("pool", subtotal.figure) for subtotal in roll.subtotals),
        ("pool", roll.pool),
        ("difficulty", roll.difficulty),
        *(("face", face) for face in roll.faces),
        ("successes", roll.counted),
        ("successes", roll.successes),
        ("incoming", getattr(move, "incoming", None)),
        (amount, move.measure),
        ("takes", stated.wound.levels if stated.wound else None),
        *(move.figures.items() if isinstance(move, moves.Tally) else ()),
    ]
    return [(role, figure) for role, figure in figures if figure]


def role_of(term: Term, figure: Figure) -> str:
    return term.role if term.role in ("carry", "wounds") else "penalty" if figure.value < 0 else "part"


def option_for(move: Move) -> Option:
    """One that the list lacks can still be given to another character."""
    for option in OPTIONS.values():
        is_alike = option.type is type(move) and option.way == (move.way if isinstance(move, moves.Defense) else "")
        if is_alike and not (isinstance(move, moves.InForm) and move.everyone):
            return option
    roles = _ROLL if move.has_figures else ("count",) if move.measure else ()
    return Option("As it is read", type(move), roles, ("actor",) if move.actor else ())

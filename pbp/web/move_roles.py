"""The kinds of move that a moderator can choose from, and what each of a move's numbers can be."""

from typing import NamedTuple

from parsers.reading.notation.printer import line_for
from pbp.model.action import Action, Figure, Term
from pbp.model.game import DAMAGE_TYPES, FUELS, POINTS

# What a number can be.
ROLES = {
    "part": "Part of the sum", "carry": "Carry-over", "wounds": "Wound penalty", "penalty": "Other penalty",
    "pool": "Pool", "difficulty": "Difficulty", "face": "Die", "successes": "Successes", "incoming": "Damage faced",
    "takes": "Levels taken", "total": "Total", "levels": "Levels", "points": "Points", "count": "Number",
    **{name: name.title() for name in (*POINTS, *FUELS, *DAMAGE_TYPES, "armor")}, "health": "Boxes left",
}  # fmt: skip
_ROLL = ("part", "wounds", "penalty", "pool", "difficulty", "face", "successes")
AMOUNTS = ("total", "levels", "points", "count")


class Kind(NamedTuple):
    label: str
    kind: str
    roles: tuple[str, ...] = ()
    fields: tuple[str, ...] = ("actor",)  # the lists that it needs
    what: str = ""


_AIMED = ("actor", "target", "weapon", "willpower")
_ANSWERING = ("actor", "attacker", "willpower")
KINDS = {
    "attack": Kind("An attack", "attack", _ROLL, _AIMED),
    "dodge": Kind("A dodge", "defense", _ROLL, _ANSWERING, "dodge"),
    "block": Kind("A block", "defense", _ROLL, _ANSWERING, "block"),
    "parry": Kind("A parry", "defense", _ROLL, _ANSWERING, "parry"),
    "no-defense": Kind("No defense", "no-defense", (), ("actor", "attacker")),
    "damage": Kind("Damage", "damage", ("part", "carry", *_ROLL[1:]), (*_AIMED, "damage_type")),
    "soak": Kind("A soak", "soak", (*_ROLL, "incoming", "takes"), (*_ANSWERING, "damage_type")),
    "takes": Kind("A wound", "takes", ("levels",), ("actor", "attacker", "damage_type")),
    "hazard": Kind("Harm with no attacker", "hazard", ("incoming",), ("actor", "damage_type")),
    "initiative": Kind("Initiative", "initiative", ("part", "wounds", "face", "total")),
    "spend": Kind("Points spent", "spend", ("points",), ("actor", "point")),
    "regain": Kind("Points regained", "regain", ("points",), ("actor", "point")),
    "split": Kind("A split action", "split", ("count",)),
    "shift": Kind("A shift", "shift", _ROLL, ("actor", "form", "willpower")),
    "form": Kind("A form that they are in", "form", (), ("actor", "form")),
    "gift": Kind("A Gift", "gift", _ROLL, ("actor", "target", "gift", "willpower")),
    "healing": Kind("A roll to regenerate", "healing", (*_ROLL, "levels"), ("actor", "damage_type")),
    "heals": Kind("Healing with no roll", "heals", ("levels",), ("actor", "damage_type")),
    "rage-roll": Kind("A roll for frenzy", "rage-roll", _ROLL),
    "raging-up": Kind("Raging up", "raging-up", (*_ROLL, "levels")),
    "roll": Kind("Another roll", "roll", _ROLL, ("actor", "willpower")),
    "status": Kind("A tally", "status", (*POINTS, *FUELS, *DAMAGE_TYPES, "levels", "health", "armor")),
    "round": Kind("A new round", "round", ("count",), ()),
    "out": Kind("Out of the fight", "out"),
    "talk": Kind("No move: it is only talk", "", (), ()),
}


class Stated(NamedTuple):
    """One move of the notation. A soak carries the wound that it says is taken."""

    move: Action
    wound: Action | None = None

    @property
    def line(self) -> str:
        return line_for(self.move, self.wound)


def roles_of(stated: Stated) -> list[tuple[str, Figure]]:
    move = stated.move
    terms = [(role_of(term, term.figure), term.figure) for term in move.terms if term.figure]
    amount = next((role for role in kind_of(move).roles if role in AMOUNTS), "count")
    figures = [
        *terms,
        *(("pool", subtotal.figure) for subtotal in move.subtotals),
        ("pool", move.pool),
        ("difficulty", move.difficulty),
        *(("face", face) for face in move.faces),
        ("successes", move.counted),
        ("successes", move.successes),
        ("incoming", move.incoming),
        (amount, move.amount),
        ("takes", stated.wound.amount if stated.wound else None),
        *move.tally.items(),
    ]
    return [(role, figure) for role, figure in figures if figure]


def role_of(term: Term, figure: Figure) -> str:
    return term.role if term.role in ("carry", "wounds") else "penalty" if figure.value < 0 else "part"


def kind_of(move: Action) -> Kind:
    """One that the list lacks can still be given to another character."""
    alike = [kind for kind in KINDS.values() if kind.kind == move.kind and move.what != "all"]
    other = Kind("As it is read", move.kind, ("count",) if move.amount else (), ("actor",) if move.actor else ())
    return next(
        (kind for kind in alike if kind.what in ("", move.what)),
        other._replace(roles=_ROLL) if move.has_figures else other,
    )

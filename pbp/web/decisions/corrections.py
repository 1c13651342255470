"""Correcting a move with no syntax: from what a moderator chose and clicked, to a line of the notation."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Any

from parsers.reading.notation.printer import line_for, name_for
from pbp.model.audit import BETWEEN_MOVES, ENTRANCE, Audit
from pbp.model.errors import PbpError
from pbp.model.game import DAMAGE_TYPES, FORMS, FUELS, POINTS
from pbp.model.move import (
    MEASURES,
    Attack,
    Damage,
    Defense,
    Figure,
    Gift,
    Move,
    Role,
    Soak,
    Subtotal,
    Tally,
    Term,
    Wound,
)
from pbp.web.decisions.excerpts import UNWRITTEN
from pbp.web.decisions.move_roles import AMOUNTS, OPTIONS, ROLES, Option, Stated, option_for, role_of
from pbp.web.decisions.rulings import NO_MOVE
from pbp.web.forms.fields import FieldError

_TERMS: dict[str, tuple[Role, int]] = {
    "part": ("bare", 1), "carry": ("carry", 1), "wounds": ("wounds", -1), "penalty": ("bare", -1),
}  # fmt: skip
# The reader's word on its own reading, which a moderator's reading has no need of.
_DOUBTING = frozenset(("pool-or-result", "difficulty-or-pool", "by-account", "maybe-head", "plus-one", "again"))
_STEPS = ((Attack, Damage), (Defense, Soak), (Soak, Wound))  # of one blow


def corrected(old: Stated | None, form: Mapping[str, str], roles: Sequence[tuple[str, Figure]]) -> Stated | None:
    """The move that the form describes, or None for talk. What the form has no field for stays as it was read."""
    option = OPTIONS.get(form.get("kind", "")) or (option_for(old.move) if old and form.get("kind") == "same" else None)
    if option is None:
        raise FieldError("kind", "Choose what this is.")
    if option.type is None:
        return None
    read = vars(old.move) if old and type(old.move) is option.type else {}
    read = read | {"guessed": frozenset(), "stand_ins": (), "notes": read.get("notes", frozenset()) - _DOUBTING}
    numbers = defaultdict(list)
    for role, figure in roles:
        numbers[role if role in option.roles else ""].append(figure)
    for role, figures in numbers.items():
        if role and len(figures) > (99 if role in (*_TERMS, "face", "pool") else 2 if role == "successes" else 1):
            raise PbpError(f"Too many numbers are marked “{ROLES[role]}”. Click one to clear it.")
    fields = read | _choices(read, option, form) | _figures(read, option, numbers, old.roll.terms if old else ())
    move = option.type.of(fields)
    if not line_for(move) or (isinstance(move, Tally) and not move.figures):
        raise PbpError(f"Mark the number that is its “{ROLES[option.roles[0]]}”, or type it under the line.")
    if not (isinstance(move, Soak) and numbers["takes"]):
        return Stated(move)
    wound = Wound(actor=move.actor, attacker=move.attacker, levels=numbers["takes"][0], damage_type=move.damage_type)
    return Stated(move if move.incoming else replace(move, damage_type=None), wound)


def with_correction(moves: Sequence[Stated], place: int, new: Stated | None) -> list[Stated]:
    """The line's moves. The other steps of the same blow, such as a soak's wound, go to the same fighters."""
    moves = list(moves)
    if new and place < len(moves) and moves[place].move.kind == new.move.kind:
        joined = {at for at, pair in enumerate(pairwise(each.move for each in moves), 1) if _is_one_blow(*pair)}
        before = takewhile(lambda at: at + 1 in joined, range(place - 1, -1, -1))
        for at in (*before, *takewhile(joined.__contains__, range(place + 1, len(moves)))):
            moves[at] = moves[at].changed(lambda move: recast(move, new.move))
    moves[place : place + 1] = [new] if new else []
    return moves


def _is_one_blow(first: Move, then: Move) -> bool:
    return (type(first), type(then)) in _STEPS and first.actor == then.actor and then.other in (first.other, None)


def recast(move: Move, like: Move) -> Move:
    """By and against the same fighters."""
    return replace(move.against(like.other), actor=like.actor, stand_ins=(), guessed=move.guessed - {"actor", "target"})


def _choices(read: Mapping[str, Any], option: Option, form: Mapping[str, str]) -> dict[str, Any]:
    given = {field: " ".join(form.get(field, "").split())[:60] for field in option.fields}
    for field, options in (("actor", None), ("gift", None), ("point", POINTS + FUELS), ("form", FORMS)):
        if field in given and (not given[field] or (options and given[field] not in options)):
            raise FieldError(field, "Choose who does it." if field == "actor" else f"Choose the {field}.")
    chosen: dict[str, Any] = {"actor": given.get("actor")} | ({"way": option.way} if option.way else {})
    vague = read["weapon"] if read.get("weapon", "").startswith("~") else "~" * (option.type is Attack)
    for field, value in given.items():
        match field:
            case "target" | "attacker":
                if value == given["actor"] and option.type is not Gift:
                    raise FieldError(field, f"{value} cannot be on both sides of one blow.")
                chosen[field] = value or None
            case "weapon" | "gift" | "point":
                chosen[field] = re.sub(r"[:;,]", "", value.lower()) or vague
            case "form" | "damage_type":
                chosen[field] = value if value in (*FORMS, *DAMAGE_TYPES) else None
            case "willpower":
                notes = read["notes"]
                chosen["notes"] = notes | {"willpower"} if value else notes - {"willpower", "willpower-late"}
    return chosen


def _figures(
    read: Mapping[str, Any], option: Option, numbers: Mapping[str, list[Figure]], old: Sequence[Term]
) -> dict[str, Any]:
    """Of several pools the last counts, and the others are running totals. Of two counts, the less is the dice's."""
    named = {
        (role_of(term, term.figure), term.figure.start, abs(term.figure.value)): term for term in old if term.figure
    }
    parts = sorted(((figure, role) for role in _TERMS for figure in numbers[role]), key=lambda part: _order(part[0]))
    terms = tuple(_term(role, figure, named.get((role, figure.start, figure.value))) for figure, role in parts)
    running, counts = numbers["pool"][:-1], sorted(numbers["successes"], key=lambda each: each.value)
    amount = next((numbers[role][0] for role in AMOUNTS if numbers[role]), None)
    subtotals = (Subtotal(sum(_order(part) < _order(each) for part, _ in parts), each) for each in running)
    unrated = read.get("terms", ())
    return {
        "terms": terms or (unrated if all(each.figure is None for each in unrated) else ()),
        "subtotals": tuple(each for each in subtotals if 0 < each.terms < len(terms)),
        "pool": next(reversed(numbers["pool"]), None),
        "faces": tuple(replace(face, value=face.value or 10) for face in numbers["face"]),
        "counted": next(iter(counts[:-1]), None),
        "successes": next(reversed(counts), None),
        "difficulty": next(iter(numbers["difficulty"]), None),
        "incoming": next(iter(numbers["incoming"]), None),
        **dict.fromkeys(MEASURES, amount),
        "figures": {role: numbers[role][0] for role in option.roles if numbers[role]},
    }


def _order(figure: Figure) -> tuple[bool, int]:
    return figure.start == UNWRITTEN, figure.start


def _term(role: str, figure: Figure, read: Term | None) -> Term:
    """One that stays what it was read as keeps its name, such as "Dexterity"."""
    what, sign = _TERMS[role]
    signed = replace(figure, value=sign * figure.value)
    return replace(read, figure=signed) if read else Term(what, "", signed)


def in_notation(moves: Sequence[Stated], audit: Audit, post: int) -> str:
    """Whoever the reader would not know by then is brought on first."""
    readings = [" ".join(line.reading for line in each.lines) for each in audit.posts]
    known = {name for name in audit.called("*") if name in " ".join(readings[: post - 1])}
    known |= {sheet.name for sheet in audit.sheets if sheet.name in " ".join(readings)}
    known |= {each.name for each in audit.onlookers}
    names = dict.fromkeys(name for each in moves for name in (each.move.actor, each.move.other, *each.move.stand_ins))
    entrances = (ENTRANCE + name_for(name) for name in names if name and name != "?" and name not in known)
    return BETWEEN_MOVES.join((*entrances, *(each.line for each in moves))) or NO_MOVE

"""Correcting a move with no syntax: from what a moderator chose and clicked, to a line of the notation."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Any

from parsers.reading.notation.printer import line_for, name_for
from pbp.model.action import Action, Figure, Role, Subtotal, Term
from pbp.model.audit import BETWEEN_MOVES, ENTRANCE, Audit
from pbp.model.errors import PbpError
from pbp.model.game import DAMAGE_TYPES, FORMS, FUELS, POINTS
from pbp.web.answers import FieldError
from pbp.web.excerpts import UNWRITTEN
from pbp.web.move_roles import AMOUNTS, KINDS, ROLES, Kind, Stated, kind_of, role_of
from pbp.web.rulings import NO_MOVE

_TERMS: dict[str, tuple[Role, int]] = {
    "part": ("bare", 1), "carry": ("carry", 1), "wounds": ("wounds", -1), "penalty": ("bare", -1),
}  # fmt: skip
# The reader's word on its own reading, which a moderator's reading has no need of.
_DOUBTING = frozenset(("pool-or-result", "difficulty-or-pool", "by-account", "maybe-head", "plus-one", "again"))
_STEPS = (("attack", "damage"), ("defense", "soak"), ("soak", "takes"))  # of one blow


def corrected(old: Stated | None, form: Mapping[str, str], roles: Sequence[tuple[str, Figure]]) -> Stated | None:
    """The move that the form describes, or None for talk. What the form has no field for stays as it was read."""
    kind = KINDS.get(form.get("kind", "")) or (kind_of(old.move) if old and form.get("kind") == "same" else None)
    if kind is None:
        raise FieldError("kind", "Choose what this is.")
    if not kind.kind:
        return None
    same = old is not None and old.move.kind == kind.kind
    move = old.move if old and same else Action(kind.kind, 0, 0)  # type: ignore[arg-type]
    move = replace(move, guessed=frozenset(), stand_ins=(), notes=move.notes - _DOUBTING)
    numbers = defaultdict(list)
    for role, figure in roles:
        numbers[role if role in kind.roles else ""].append(figure)
    for role, figures in numbers.items():
        if role and len(figures) > (99 if role in (*_TERMS, "face", "pool") else 2 if role == "successes" else 1):
            raise PbpError(f"Too many numbers are marked “{ROLES[role]}”. Click one to clear it.")
    move = replace(move, **_choices(move, kind, form), **_figures(move, kind, numbers, old.move.terms if old else ()))
    if not line_for(move) or (kind.kind == "status" and not move.tally):
        raise PbpError(f"Mark the number that is its “{ROLES[kind.roles[0]]}”, or type it under the line.")
    if not numbers["takes"]:
        return Stated(move)
    wound = Action("takes", 0, 0, move.actor, move.target, amount=numbers["takes"][0], damage_type=move.damage_type)
    return Stated(move if move.incoming else replace(move, damage_type=None), wound)


def with_correction(moves: Sequence[Stated], place: int, new: Stated | None) -> list[Stated]:
    """The line's moves. The other steps of the same blow, such as a soak's wound, go to the same fighters."""
    moves = list(moves)
    if new and place < len(moves) and moves[place].move.kind == new.move.kind:
        joined = {at for at, pair in enumerate(pairwise(each.move for each in moves), 1) if _is_one_blow(*pair)}
        before = takewhile(lambda at: at + 1 in joined, range(place - 1, -1, -1))
        for at in (*before, *takewhile(joined.__contains__, range(place + 1, len(moves)))):
            moves[at] = Stated(*(_recast(each, new.move) for each in moves[at] if each))
    moves[place : place + 1] = [new] if new else []
    return moves


def _is_one_blow(first: Action, then: Action) -> bool:
    return (first.kind, then.kind) in _STEPS and first.actor == then.actor and then.target in (first.target, None)


def _recast(move: Action, like: Action) -> Action:
    return replace(move, actor=like.actor, target=like.target, stand_ins=(), guessed=move.guessed - {"actor", "target"})


def _choices(move: Action, kind: Kind, form: Mapping[str, str]) -> dict[str, Any]:
    given = {field: " ".join(form.get(field, "").split())[:60] for field in kind.fields}
    for field, options in (("actor", None), ("gift", None), ("point", POINTS + FUELS), ("form", FORMS)):
        if field in given and (not given[field] or (options and given[field] not in options)):
            raise FieldError(field, "Choose who does it." if field == "actor" else f"Choose the {field}.")
    chosen: dict[str, Any] = {"actor": given.get("actor"), "what": kind.what or move.what}
    vague = move.what if move.what.startswith("~") else "~" * (kind.kind == "attack")
    for field, value in given.items():
        match field:
            case "target" | "attacker":
                if value == given["actor"] and kind.kind != "gift":
                    raise FieldError(field, f"{value} cannot be on both sides of one blow.")
                chosen["target"] = value or None
            case "weapon" | "gift" | "point":
                chosen["what"] = re.sub(r"[:;,]", "", value.lower()) or vague
            case "form" | "damage_type":
                chosen[field] = value if value in (*FORMS, *DAMAGE_TYPES) else None
            case "willpower":
                chosen["notes"] = move.notes | {"willpower"} if value else move.notes - {"willpower", "willpower-late"}
    return chosen


def _figures(move: Action, kind: Kind, numbers: Mapping[str, list[Figure]], read: Sequence[Term]) -> dict[str, Any]:
    """Of several pools the last counts, and the others are running totals. Of two counts, the less is the dice's."""
    named = {
        (role_of(term, term.figure), term.figure.start, abs(term.figure.value)): term for term in read if term.figure
    }
    parts = sorted(((figure, role) for role in _TERMS for figure in numbers[role]), key=lambda part: _order(part[0]))
    terms = tuple(_term(role, figure, named.get((role, figure.start, figure.value))) for figure, role in parts)
    running, counts = numbers["pool"][:-1], sorted(numbers["successes"], key=lambda each: each.value)
    amount = next((numbers[role][0] for role in AMOUNTS if numbers[role]), None)
    subtotals = (Subtotal(sum(_order(part) < _order(each) for part, _ in parts), each) for each in running)
    return {
        "terms": terms or tuple(term for term in move.terms if all(each.figure is None for each in move.terms)),
        "subtotals": tuple(each for each in subtotals if 0 < each.terms < len(terms)),
        "pool": next(reversed(numbers["pool"]), None),
        "faces": tuple(replace(face, value=face.value or 10) for face in numbers["face"]),
        "counted": next(iter(counts[:-1]), None),
        "successes": next(reversed(counts), None),
        "difficulty": next(iter(numbers["difficulty"]), None),
        "incoming": next(iter(numbers["incoming"]), None),
        "amount": None if kind.kind == "status" else amount,
        "tally": {role: numbers[role][0] for role in kind.roles if numbers[role]} if kind.kind == "status" else {},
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
    names = dict.fromkeys(name for each in moves for name in (each.move.actor, each.move.target, *each.move.stand_ins))
    entrances = (ENTRANCE + name_for(name) for name in names if name and name != "?" and name not in known)
    return BETWEEN_MOVES.join((*entrances, *(each.line for each in moves))) or NO_MOVE

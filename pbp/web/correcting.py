"""Correcting a move with no syntax: a line's moves, the numbers that its player wrote, and what each one is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from parsers.reading.habits import NUMBER, value_of
from parsers.reading.notation.parser import NotAMoveError, parse_move
from parsers.reading.notation.printer import line_for, name_for
from parsers.reading.text.lexicon import Lexicon
from pbp.model.action import Action, Figure, Role, Subtotal, Term
from pbp.model.answer import Answer
from pbp.model.audit import BETWEEN_MOVES, ENTRANCE, Audit
from pbp.model.errors import PbpError
from pbp.model.game import DAMAGE_TYPES, FORMS, POINTS
from pbp.model.thread import Post
from pbp.replay.answers import as_answered
from pbp.replay.stored import on_their_words
from pbp.web.answers import FieldError
from pbp.web.rulings import NO_MOVE, STALE, Stored

UNWRITTEN = -1  # where a figure starts that the post does not spell out

# What a number can be.
ROLES = {
    "part": "Part of the sum", "carry": "Carry-over", "wounds": "Wound penalty", "penalty": "Other penalty",
    "pool": "Pool", "difficulty": "Difficulty", "face": "Die", "successes": "Successes", "incoming": "Damage faced",
    "takes": "Levels taken", "total": "Total", "levels": "Levels", "points": "Points", "count": "Number",
    **{name: name.title() for name in (*POINTS, *DAMAGE_TYPES, "armor")}, "health": "Boxes left",
}  # fmt: skip
_ROLL = ("part", "wounds", "penalty", "pool", "difficulty", "face", "successes")
_AMOUNTS = ("total", "levels", "points", "count")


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
    "damage": Kind("Damage", "damage", ("part", "carry", *_ROLL[2:]), (*_AIMED, "damage_type")),
    "soak": Kind("A soak", "soak", ("part", *_ROLL[2:], "incoming", "takes"), (*_ANSWERING, "damage_type")),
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
    "status": Kind("A tally", "status", (*POINTS, *DAMAGE_TYPES, "levels", "health", "armor")),
    "round": Kind("A new round", "round", ("count",), ()),
    "out": Kind("Out of the fight", "out"),
    "talk": Kind("No move: it is only talk", "", (), ()),
}
_TERMS: dict[str, tuple[Role, int]] = {
    "part": ("bare", 1), "carry": ("carry", 1), "wounds": ("wounds", -1), "penalty": ("bare", -1),
}  # fmt: skip
# The reader's word on its own reading, which a moderator's reading has no need of.
_DOUBTING = frozenset(("pool-or-result", "difficulty-or-pool", "by-account", "maybe-head", "plus-one", "again"))


class Stated(NamedTuple):
    """One move of the notation. A soak carries the wound that it says is taken."""

    move: Action
    wound: Action | None = None

    @property
    def line(self) -> str:
        return line_for(self.move, self.wound)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A line of a post as its player wrote it, with any lines below that its last move runs on to."""

    post: Post
    lines: range
    start: int
    end: int
    moves: list[Stated]  # as they are read now, with each figure at its place in the player's words

    @property
    def numbers(self) -> list[Figure]:
        return [
            Figure(value_of(each[0]), *each.span()) for each in NUMBER.finditer(self.post.text, self.start, self.end)
        ]

    def pieces(self) -> Iterator[tuple[str, Figure | None]]:
        """Its text, as the words before each number and that number."""
        place = self.start
        for number in self.numbers:
            yield self.post.text[place : number.start], number
            place = number.end
        yield self.post.text[place : self.end], None


def moves_on(audit: Audit, number: int, line: int, stored: Stored, lexicon: Lexicon) -> list[Stated]:
    """As the line is read, with the moderator's answers on it."""
    own = (now for post, _, now in on_their_words(stored, audit.thread) if post.number == number)
    answers = [each for each in own if isinstance(each, Answer) and each.line == line]
    moves, count = [], 0
    for words in audit.posts[number - 1].lines[line - 1].reading.split(BETWEEN_MOVES):
        try:
            read = parse_move(words, 0, lexicon, partial(_present_name, audit))
        except NotAMoveError:  # an entrance, or no move at all
            continue
        places = range(count + 1, (count := count + len(read)) + 1)
        read = [
            as_answered(each, [a for a in answers if a.move in (None, at)])
            for at, each in zip(places, read, strict=True)
        ]
        if read[0].kind not in ("unread", "remark"):
            moves.append(Stated(*(each for each in read if each.kind != "remark")))
    return moves


def _present_name(audit: Audit, words: str) -> str:
    """A line's reading has the names from before any was merged or renamed."""
    name = words.strip('"')
    return name if name in audit.called("*") else dict(audit.nicknames).get(name, name)


def excerpt_at(audit: Audit, number: int, line: int, stored: Stored, lexicon: Lexicon) -> Excerpt:
    audited, post = audit.posts[number - 1], audit.thread.posts[number - 1]
    spans = [found.span() for found in re.finditer(r"[^\n]+", post.text) if found[0].strip()]
    if not 1 <= line <= min(len(spans), len(audited.lines)):
        raise PbpError(STALE)

    def runs_on(at: int) -> bool:
        read = audited.lines[at - 1]
        retyped = read.written is not None and audited.post.text[read.start : read.end] == NO_MOVE
        return retyped or (read.zone == "mechanics" and not read.reading)

    first = next((at for at in range(line, 1, -1) if not runs_on(at)), 1)
    last = max(takewhile(runs_on, range(first + 1, len(audited.lines) + 1)), default=first)
    excerpt = Excerpt(post, range(first, last + 1), spans[first - 1][0], spans[last - 1][1], [])
    moves = moves_on(audit, number, first, stored, lexicon)
    return replace(excerpt, moves=list(_placed(moves, excerpt.numbers)))


def roles_of(stated: Stated) -> list[tuple[str, Figure]]:
    move = stated.move
    terms = [(_role_of(term, term.figure), term.figure) for term in move.terms if term.figure]
    amount = next((role for role in kind_of(move).roles if role in _AMOUNTS), "count")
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


def _role_of(term: Term, figure: Figure) -> str:
    return term.role if term.role in ("carry", "wounds") else "penalty" if figure.value < 0 else "part"


def kind_of(move: Action) -> Kind:
    """One that the list lacks can still be given to another character."""
    alike = [kind for kind in KINDS.values() if kind.kind == move.kind and move.what != "all"]
    other = Kind("As it is read", move.kind, ("count",) if move.amount else (), ("actor",) if move.actor else ())
    return next(
        (kind for kind in alike if kind.what in ("", move.what)),
        other._replace(roles=_ROLL) if move.has_figures else other,
    )


def _placed(moves: Sequence[Stated], free: list[Figure]) -> Iterator[Stated]:
    """The notation has no places, so each figure takes a free number of its value. Rows of dice choose first."""
    last = UNWRITTEN
    for stated, places in [(each, _take_row(each.move.faces, free)) for each in moves]:
        for _, figure in roles_of(stated):
            alike = [each for each in free if each.value == abs(figure.value)]
            if alike and figure not in places:
                # A numeral sooner than a word, and then the first that follows the figure before.
                found = min(((each.end - each.start > 2, each.start < last, each.start), each) for each in alike)[1]
                free.remove(places.setdefault(figure, found))
            last = places[figure].start if figure in places else last
        yield Stated(*(each.with_figures(partial(_at, places)) for each in stated if each))


def _take_row(faces: Sequence[Figure], free: list[Figure]) -> dict[Figure, Figure]:
    rows = (free[at : at + len(faces)] for at in range(len(free)))
    row = next((row for row in rows if [each.value for each in row] == [face.value for face in faces]), [])
    free[:] = [each for each in free if each not in row]
    return dict(zip(faces, row, strict=False))


def _at(places: Mapping[Figure, Figure], figure: Figure) -> Figure:
    return replace(places.get(figure, Figure(0, UNWRITTEN, UNWRITTEN)), value=figure.value)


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


def _choices(move: Action, kind: Kind, form: Mapping[str, str]) -> dict[str, Any]:
    given = {field: " ".join(form.get(field, "").split())[:60] for field in kind.fields}
    for field, options in (("actor", None), ("gift", None), ("point", POINTS), ("form", FORMS)):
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
        (_role_of(term, term.figure), term.figure.start, abs(term.figure.value)): term for term in read if term.figure
    }
    parts = sorted(((figure, role) for role in _TERMS for figure in numbers[role]), key=lambda part: _order(part[0]))
    terms = tuple(_term(role, figure, named.get((role, figure.start, figure.value))) for figure, role in parts)
    running, counts = numbers["pool"][:-1], sorted(numbers["successes"], key=lambda each: each.value)
    amount = next((numbers[role][0] for role in _AMOUNTS if numbers[role]), None)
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

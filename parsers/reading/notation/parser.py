"""A line of notation to its moves."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, get_args

from parsers.reading.notation import phrases
from parsers.reading.text.lexicon import Lexicon, pieces
from pbp.model.game import DAMAGE_TYPES, FORMS, FUELS, POINTS
from pbp.model.kind import Kind
from pbp.model.move import Figure, Guess, Initiative, Move, Ratings, Role, Subtotal, Tally, Term, Wound

Fields = dict[str, Any]
# The character whom some words name, or None if they name nobody.
Naming = Callable[[str], str | None]

LONGEST_LINE = 600
_NUMBER = r"\d{1,4}"
_NAME = r'"[^"]{1,80}"|(?!with )[^\W_][^:,"]{0,79}?'
_WORDS = r"[^\W\d][^:,]{0,59}?"
_SLOTS = {
    "actor": _NAME, "target": _NAME, "attacker": _NAME, "weapon": _WORDS, "gift": _WORDS, "names": r"[^:]{1,400}",
    "plan": r"(?:attack|defense)(?: then (?:attack|defense))*", "faces": rf"{_NUMBER}(?: {_NUMBER})*",
    "point": "|".join(POINTS + FUELS), "attempt": "|".join(POINTS + FUELS), "state": "|".join(phrases.STATES),
    "form": "|".join(FORMS), "cause": "|".join(phrases.CAUSES),
    "damage_type": "|".join(DAMAGE_TYPES), "taken_type": "|".join(DAMAGE_TYPES), "purpose": "|".join(phrases.PURPOSES),
}  # fmt: skip
_SINGULARS = {"dice": "(?:dice|die)", "successes": "success(?:es)?"}
_NOTES = {words.lower(): note for words, note in phrases.NOTES.items()}
_PURPOSES = {words.lower(): purpose for words, purpose in phrases.PURPOSES.items()}
_LABEL = r"[^\W\d](?:[^\W\d]|['’]|[ -](?=[^\W\d]))*"
_TERM = re.compile(
    rf" ?(?P<sign>[+=-])? ?(?:(?P<before>{_LABEL})(?: (?P<n>{_NUMBER}))?|(?P<n_>{_NUMBER})(?: (?P<after>{_LABEL}))?)"
    r"(?P<late> \(after halving\))?"
)
_TALLY = re.compile(
    rf"(?i)(?P<name>{'|'.join(POINTS + FUELS)}|armor|health) (?P<n>{_NUMBER})(?: of (?P<full>{_NUMBER}))?"
    rf"|(?P<n_>{_NUMBER}) (?P<wound>{'|'.join(DAMAGE_TYPES)}|levels?)"
)
_ROLES: dict[str, Role] = {
    "attribute": "trait", "ability": "trait", "point": "point", "form": "form", "weapon": "weapon", "gift": "gift",
    "armor": "armor",
}  # fmt: skip


class NotAMoveError(ValueError):
    """The line is not in the notation. The message says where it leaves it."""


def parse_move(line: str, start: int, lexicon: Lexicon, naming: Naming) -> list[Move]:
    """A soak that says what it takes is two moves. `start` is where the line stands in its post."""
    head, colon, tail = line.partition(": ")
    if len(line) > LONGEST_LINE:
        raise NotAMoveError("it is too long")
    kind, fields = _head(head, start, lexicon, naming)
    if not colon and kind in phrases.NEED_A_CLAUSE:
        raise NotAMoveError(f'it needs a colon, and then its figures or "{phrases.NO_FIGURES}"')
    place = start + len(head) + len(colon)
    for clause in tail.split(", ") if colon else ():
        _add_clause(kind, fields, clause, place, lexicon, naming)
        place += len(clause) + 2
    move = kind.of(fields | {"start": start, "end": start + len(line)})
    if (takes := fields.get("takes")) is None:
        return [move]
    wound = Wound(
        start=takes.start, end=move.end, sentences=(move.start, move.end), actor=move.actor, attacker=move.other,
        levels=takes, damage_type=fields.get("taken_type"), notes=move.notes & {"correction", "after-correction"},
    )  # fmt: skip
    return [move, wound]


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    def slot(match: re.Match[str]) -> str:
        return f"(?P<{match[1]}>{_SLOTS.get(match[1], _NUMBER)})"

    phrase = re.sub(r"(?<!\{)\b(dice|successes)\b", lambda word: _SINGULARS[word[0]], phrase)
    return re.compile(re.sub(r"\{(\w+)\}", slot, phrase.replace("[", "(?:").replace("]", ")?")), re.IGNORECASE)


def _head(head: str, start: int, lexicon: Lexicon, naming: Naming) -> tuple[type[Move], Fields]:
    for kind, phrase, fixed in phrases.HEADS:
        if match := _pattern(phrase).fullmatch(head):
            fields = dict(_fields(match, start, lexicon, naming))
            if "" not in (*map(fields.get, ("actor", "target", "attacker")), *fields.get("names", ())):
                return kind, {"notes": frozenset(), **fixed, **fields}
    raise NotAMoveError(f'"{head}" is no move, or names nobody who is known')


def _fields(match: re.Match[str], start: int, lexicon: Lexicon, naming: Naming) -> Iterator[tuple[str, Any]]:
    """A name that is nobody's comes out empty."""
    for slot, words in match.groupdict().items():
        if words is None:
            continue
        lower, place = words.lower(), start + match.start(slot)
        match slot:
            case "actor":
                yield slot, None if words == phrases.NOBODY else naming(words) or ""
            case "target" | "attacker":
                yield slot, "?" if words == phrases.UNCLEAR else naming(words) or ""
            case "names":
                yield slot, tuple(naming(name) or "" for name in words.split(" then "))
            case "plan":
                yield slot, tuple(map(Kind, lower.split(" then ")))
            case "weapon" | "gift":
                kind, meaning = lexicon.entry(pieces(words)) or ("", "")
                yield slot, phrases.VAGUE_WEAPONS.get(lower) or (meaning if kind == slot and meaning else lower)
            case "purpose":
                yield slot, _PURPOSES[lower]
            case "faces":
                yield slot, tuple(_figure(face, 0, place) for face in re.finditer(r"\d+", words))
            case "ordinal":
                yield slot, int(words)
            case _:
                yield slot, lower if slot in _SLOTS else _figure(match, slot, start)


def _figure(match: re.Match[str], group: str | int, start: int, sign: int = 1) -> Figure:
    return Figure(sign * int(match[group]), start + match.start(group), start + match.end(group))


def _add_clause(kind: type[Move], fields: Fields, clause: str, start: int, lexicon: Lexicon, naming: Naming) -> None:
    lower = clause.lower()
    if lower in _NOTES:
        fields["notes"] |= {_NOTES[lower]}
    elif lower.removeprefix("guessing the ") in get_args(Guess) and lower.startswith("guessing"):
        fields["guessed"] = fields.get("guessed", frozenset()) | {lower.removeprefix("guessing the ")}
    elif clause.startswith(phrases.STAND_IN) and (name := naming(clause.removeprefix(phrases.STAND_IN))):
        fields["stand_ins"] = (*fields.get("stand_ins", ()), name)
    elif kind in (Tally, Ratings):
        _add_to_tally(kind, fields, clause, start)
    elif lower != phrases.NO_FIGURES:
        for _, phrase in phrases.FIGURES:
            if match := _pattern(phrase).fullmatch(clause):
                fields.update(_fields(match, start, lexicon, lambda _: None))
                return
        _add_sum(kind, fields, clause, start, lexicon)


def _add_to_tally(kind: type[Move], fields: Fields, clause: str, start: int) -> None:
    tally, ratings = fields.setdefault("figures", {}), fields.setdefault("ratings", {})
    match = _TALLY.fullmatch(clause)
    if clause.lower() == "unhurt":
        tally["levels"] = Figure(0, start, start + len(clause))
    elif match is None:
        raise NotAMoveError(f'"{clause}" is no part of a tally')
    elif match["wound"]:
        tally["levels" if match["wound"].lower().startswith("level") else match["wound"].lower()] = _figure(
            match, "n_", start
        )
    elif kind is Ratings:
        ratings[match["name"].lower()] = int(match["n"])
    else:
        tally[match["name"].lower()] = _figure(match, "n", start)
        if match["full"]:
            ratings[match["name"].lower()] = int(match["full"])


def _add_sum(kind: type[Move], fields: Fields, clause: str, start: int, lexicon: Lexicon) -> None:
    """Terms, any running totals, and the pool."""
    terms: list[Term] = []
    totals: list[Subtotal] = []
    place = 0
    while place < len(clause):
        match = _TERM.match(clause, place)
        if match is None or (place and not match["sign"]) or "terms" in fields:
            raise NotAMoveError(f'"{clause}" is no clause of a move')
        place, label = match.end(), match["before"] or match["after"] or ""
        digits = "n" if match["n"] else "n_"
        figure = _figure(match, digits, start, -1 if match["sign"] == "-" else 1) if match[digits] else None
        if match["sign"] != "=":
            terms.append(_term(label, figure, bool(match["late"]), lexicon))
        elif figure and label in ("", "dice", "die"):
            totals.append(Subtotal(len(terms), figure))
        else:
            raise NotAMoveError(f'"{clause}" should come to a number of dice')
    if not terms or any(
        term.role == "other" and (term.figure is None or (len(terms) == 1 and clause[0] not in "+-")) for term in terms
    ):
        raise NotAMoveError(f'"{clause}" is no clause of a move')
    if totals and totals[-1].terms == len(terms):
        fields["total" if kind is Initiative else "pool"] = totals.pop().figure
    fields["terms"], fields["subtotals"] = tuple(terms), tuple(totals)


def _term(label: str, figure: Figure | None, late: bool, lexicon: Lexicon) -> Term:
    lower = label.lower()
    if not label:
        return Term("bare", "", figure, late)
    if lower in phrases.PARTS:
        return Term(phrases.PARTS[lower], "", figure, late)
    kind, meaning = lexicon.entry(pieces(label)) or ("", "")
    if meaning == "dodge":
        return Term("trait", meaning, figure, late)
    return Term(_ROLES[kind], meaning, figure, late) if kind in _ROLES else Term("other", lower, figure, late)

"""Moves to lines of notation."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from parsers.reading.notation import phrases
from pbp.model.game import DAMAGE_TYPES, FUELS, POINTS
from pbp.model.move import Figure, Initiative, Move, Ratings, Roll, Soak, Tally, Term, Wound

Slots = dict[str, str]

_SLOT = re.compile(r"\{(\w+)\}")
_VAGUE_WEAPONS = {meaning: words for words, meaning in phrases.VAGUE_WEAPONS.items()} | {"~": ""}
_PURPOSES = {purpose: words for words, purpose in phrases.PURPOSES.items()}
_SMALL_WORDS = ("of", "the", "de")
# A name is quoted if it holds a word that the grammar goes by.
_PLAIN_NAME = re.compile(r"[^\W_a-z](?:[\w'’#-]| (?!(?:then|with|against|from|on)\b))*")


def lines_for(moves: Sequence[Move]) -> Iterator[tuple[Move, str]]:
    """Each line, with its first move. A soak takes in the wound that follows it."""
    skip = None
    for place, move in enumerate(moves):
        after = moves[place + 1] if place + 1 < len(moves) else None
        wound = after if isinstance(after, Wound) and _is_its_wound(move, after) else None
        if move is not skip and (line := line_for(move, wound)):
            yield move, line
        skip = wound


def _is_its_wound(soak: Move, wound: Wound) -> bool:
    alike = (soak.actor, soak.other, soak.guessed) == (wound.actor, wound.attacker, wound.guessed)
    return isinstance(soak, Soak) and alike and not (wound.cause or wound.notes or wound.guessed)


def line_for(move: Move, wound: Wound | None = None) -> str:
    """Empty for what is no move of the game, such as a ruling on a post."""
    head, clauses = parts_for(move, wound)
    return f"{head}: {', '.join(clauses)}" if clauses and head else head


def parts_for(move: Move, wound: Wound | None = None) -> tuple[str, list[str]]:
    slots = {slot: _in_words(slot, value) for slot, value in vars(move).items()}
    if wound:
        slots |= {"takes": _number(wound.levels), "taken_type": wound.damage_type or ""}
    head = _head(move, slots)
    if isinstance(move, Initiative) and move.terms and not move.faces:
        del slots["total"]  # the sum ends in it
    clauses = [*_tally(move), *_sum(move, slots)]
    for field, phrase in phrases.FIGURES:
        if slots.get(field):
            clauses.append(re.sub(r"^1 (?:(di)ce|(success)es)$", _singular, _fill(phrase, slots) or ""))
    clauses += [words for words, note in phrases.NOTES.items() if note in move.notes]
    clauses += [f"guessing the {fact}" for fact in sorted(move.guessed)]
    clauses += [phrases.STAND_IN + name_for(name) for name in move.stand_ins]
    return head, clauses or ([phrases.NO_FIGURES] if isinstance(move, phrases.NEED_A_CLAUSE) else [])


def _singular(match: re.Match[str]) -> str:
    return "1 die" if match[1] else "1 success"


def _in_words(slot: str, value: Any) -> str:
    """Empty where the notation has no word for it."""
    if not value:
        return phrases.NOBODY if slot == "actor" else ""
    match slot:
        case "actor" | "target" | "attacker":
            return phrases.UNCLEAR if value == "?" else name_for(value)
        case "weapon":
            return _VAGUE_WEAPONS.get(value, value) or ""
        case "gift" | "form":
            return titled(value)
        case "point" | "attempt":
            return titled(value) if value in POINTS + FUELS else ""
        case "state" | "cause":
            return str(value) if value in phrases.STATES + phrases.CAUSES else ""
        case "names":
            return " then ".join(map(name_for, value))
        case "plan":
            return " then ".join(value)
        case "faces":
            return " ".join(map(_number, value))
        case "purpose":
            return _PURPOSES[value]
        case "ordinal" | "damage_type":
            return str(value)
    return _number(value) if isinstance(value, Figure) else ""


def _number(figure: Figure) -> str:
    return str(max(figure.value, 0))


def name_for(name: str) -> str:
    plain = not name or (_PLAIN_NAME.fullmatch(name) and name not in (phrases.NOBODY, phrases.UNCLEAR))
    return name if plain else '"' + name.replace('"', "'").replace(";", ",").replace(", ", " ").replace(": ", " ") + '"'


def _head(move: Move, slots: Slots) -> str:
    for kind, phrase, fixed in phrases.HEADS:
        fits = type(move) is kind and all(getattr(move, field) == value for field, value in fixed.items())
        if fits and (head := _fill(phrase, slots)):
            return head
    return ""


def _fill(phrase: str, slots: Slots) -> str | None:
    """None if a slot that must be there is empty. The slots that it uses are emptied, so that nothing is said twice."""
    phrase = re.sub(r"\[(.*?)\]", lambda part: part[1] if all(map(slots.get, _SLOT.findall(part[1]))) else "", phrase)
    if not all(map(slots.get, _SLOT.findall(phrase))):
        return None
    return _SLOT.sub(lambda slot: slots.pop(slot[1]), phrase)


def _sum(move: Move, slots: Slots) -> Iterator[str]:
    if not isinstance(move, Roll) or not move.terms:
        return
    running = {subtotal.terms: f" = {subtotal.figure.value}" for subtotal in move.subtotals}
    parts = (_term(term) + running.get(place, "") for place, term in enumerate(move.terms, 1))
    working = " ".join(parts)
    if len(move.terms) > 1 or move.terms[0].role != "other":
        working = working.removeprefix("+ ")
    if isinstance(move, Initiative):
        yield f"{working} = {move.total.value}" if move.total and not move.faces else working
    elif pool := slots.pop("pool"):
        yield f"{working} = {pool} {'die' if pool == '1' else 'dice'}"
    else:
        yield working


def _term(term: Term) -> str:
    value, label = term.figure.value if term.figure else None, _label(term)
    if value is None:
        words = f"+ {label}"
    else:
        words = f"- {-value} {label}".rstrip() if value < 0 else f"+ {label} {value}".replace("  ", " ")
    return f"{words} (after halving)" if term.late else words


def _label(term: Term) -> str:
    if term.role in ("trait", "point", "form", "gift") and term.name:
        return titled(term.name)
    if term.role in ("weapon", "other") and re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*", term.name):
        return term.name
    return "" if term.role == "bare" else term.role if term.role in phrases.PARTS else "bonus"


def _tally(move: Move) -> Iterator[str]:
    if isinstance(move, Ratings):
        yield from (f"{name.title()} {rating}" for name, rating in move.ratings.items())
    if not isinstance(move, Tally):
        return
    for name, figure in move.figures.items():
        if name in DAMAGE_TYPES:
            yield f"{figure.value} {name}"
        elif name == "levels":
            yield {0: "unhurt", 1: "1 level"}.get(figure.value, f"{figure.value} levels")
        else:
            full = f" of {move.ratings[name]}" if name in move.ratings else ""
            yield f"{name.title() if name in POINTS + FUELS else name} {figure.value}{full}"


@lru_cache(maxsize=256)
def titled(name: str) -> str:
    """As in "Luna's Armor", "Spirit of the Fray" and "Primal-Urge"."""
    words = ("-".join(map(str.capitalize, word.split("-"))) for word in name.split())
    return " ".join(
        word.lower() if place and word.lower() in _SMALL_WORDS else word for place, word in enumerate(words)
    )

"""Moves to lines of notation."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from parsers.reading.notation import phrases
from pbp.model.action import Action, Figure, Term
from pbp.model.game import DAMAGE_TYPES, FUELS, POINTS

Slots = dict[str, str]

_SLOT = re.compile(r"\{(\w+)\}")
_VAGUE_WEAPONS = {meaning: words for words, meaning in phrases.VAGUE_WEAPONS.items()} | {"~": ""}
_PURPOSES: dict[str | None, str] = {purpose: words for words, purpose in phrases.PURPOSES.items()}
_SMALL_WORDS = ("of", "the", "de")
# A name is quoted if it holds a word that the grammar goes by.
_PLAIN_NAME = re.compile(r"[^\W_a-z](?:[\w'’#-]| (?!(?:then|with|against|from|on)\b))*")


def lines_for(moves: Sequence[Action]) -> Iterator[tuple[Action, str]]:
    """Each line, with its first move. A soak takes in the wound that follows it."""
    skip = None
    for place, move in enumerate(moves):
        after = moves[place + 1] if place + 1 < len(moves) else None
        wound = after if after and _is_its_wound(move, after) else None
        if move is not skip and (line := line_for(move, wound)):
            yield move, line
        skip = wound


def _is_its_wound(soak: Action, wound: Action) -> bool:
    alike = (soak.actor, soak.target, soak.guessed) == (wound.actor, wound.target, wound.guessed)
    return (soak.kind, wound.kind) == ("soak", "takes") and alike and not (wound.what or wound.notes or wound.guessed)


def line_for(move: Action, wound: Action | None = None) -> str:
    """Empty for what is no move of the game, such as a ruling on a post."""
    head, clauses = parts_for(move, wound)
    return f"{head}: {', '.join(clauses)}" if clauses and head else head


def parts_for(move: Action, wound: Action | None = None) -> tuple[str, list[str]]:
    slots = _slots(move)
    if wound:
        slots |= {"takes": _number(wound.amount), "taken_type": wound.damage_type or ""}
    head = _head(move, slots)
    if move.kind == "initiative" and move.terms and not move.faces:
        del slots["amount"]  # the sum ends in it
    clauses = [*_tally(move), *_sum(move, slots)]
    for field, phrase in phrases.FIGURES:
        if slots.get(field) and ("total" in phrase) == (move.kind == "initiative" and field == "amount"):
            clauses.append(re.sub(r"^1 (?:(di)ce|(success)es)$", _singular, _fill(phrase, slots) or ""))
    clauses += [words for words, note in phrases.NOTES.items() if note in move.notes]
    clauses += [f"guessing the {fact}" for fact in sorted(move.guessed)]
    clauses += [phrases.STAND_IN + name_for(name) for name in move.stand_ins]
    return head, clauses or ([phrases.NO_FIGURES] if move.kind in phrases.NEED_A_CLAUSE else [])


def _singular(match: re.Match[str]) -> str:
    return "1 die" if match[1] else "1 success"


def _slots(move: Action) -> Slots:
    figures = ("amount", "incoming", "pool", "difficulty", "counted", "successes")
    return {
        **{field: _number(getattr(move, field)) for field in figures},
        "actor": name_for(move.actor) if move.actor else phrases.NOBODY,
        "target": phrases.UNCLEAR if move.target == "?" else name_for(move.target or ""),
        "weapon": _VAGUE_WEAPONS.get(move.what, move.what),
        "gift": titled(move.what),
        "point": move.what.title() if move.what in POINTS + FUELS else "",
        "state": move.what if move.what in phrases.STATES else "",
        "cause": move.what if move.what in phrases.CAUSES else "",
        "names": " then ".join(map(name_for, move.plan)),
        "kinds": " then ".join(move.plan),
        "faces": " ".join(map(_number, move.faces)),
        "ordinal": str(move.ordinal or ""),
        "purpose": _PURPOSES.get(move.purpose, ""),
        "damage_type": move.damage_type or "",
        "form": (move.form or "").title(),
    }


def _number(figure: Figure | None) -> str:
    return "" if figure is None else str(max(figure.value, 0))


def name_for(name: str) -> str:
    plain = not name or (_PLAIN_NAME.fullmatch(name) and name not in (phrases.NOBODY, phrases.UNCLEAR))
    return name if plain else '"' + name.replace('"', "'").replace(";", ",").replace(", ", " ").replace(": ", " ") + '"'


def _head(move: Action, slots: Slots) -> str:
    for kind, phrase, fixed in phrases.HEADS:
        fits = kind == move.kind and all(getattr(move, field) == value for field, value in fixed.items())
        if fits and (head := _fill(phrase, slots)):
            return head
    return ""


def _fill(phrase: str, slots: Slots) -> str | None:
    """None if a slot that must be there is empty. The slots that it uses are emptied, so that nothing is said twice."""
    phrase = re.sub(r"\[(.*?)\]", lambda part: part[1] if all(map(slots.get, _SLOT.findall(part[1]))) else "", phrase)
    if not all(map(slots.get, _SLOT.findall(phrase))):
        return None
    return _SLOT.sub(lambda slot: slots.pop(slot[1]), phrase)


def _sum(move: Action, slots: Slots) -> Iterator[str]:
    if not move.terms:
        return
    running = {subtotal.terms: f" = {subtotal.figure.value}" for subtotal in move.subtotals}
    parts = (_term(term) + running.get(place, "") for place, term in enumerate(move.terms, 1))
    working = " ".join(parts)
    if len(move.terms) > 1 or move.terms[0].role != "other":
        working = working.removeprefix("+ ")
    if move.kind == "initiative":
        yield f"{working} = {move.amount.value}" if move.amount and not move.faces else working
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


def _tally(move: Action) -> Iterator[str]:
    if move.kind == "ratings":
        yield from (f"{name.title()} {rating}" for name, rating in move.ratings.items())
    for name, figure in move.tally.items():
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

"""The fields of the move that a finished draft stands for."""

from collections.abc import Iterator
from typing import Any, get_args

from parsers.reading.moves.cues import OF_ALL
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.moves.parts import LESS
from parsers.reading.text.passage import SIGNS, Token, kinds
from pbp.model.kind import Kind
from pbp.model.move import TYPES, Figure, Move, Role, Subtotal, Term

_TEN = 10
_ROLES: dict[str, Role] = {role: role for role in get_args(Role)} | {"attribute": "trait", "ability": "trait"}
_UNITS = kinds("dice pool successes type damage levels half soak")
_REASONS = kinds("word because")
_ODDS = kinds("flank rear state stun")  # words that change a difficulty, wherever on the line they are
_LONE_FIELDS = {
    Kind.HAZARD: "incoming",
    Kind.CALLED_DIFFICULTY: "difficulty",
    Kind.ROUND: "number",
    Kind.ORDER: "total",
}


def assemble(layout: Layout, draft: Draft) -> Move:
    fields = _roll(layout, draft) if draft.is_roll else _statement(layout, draft)
    notes = draft.notes | set(_notes(layout, draft)) if draft.is_roll else draft.notes
    if draft.traits:
        unrated = (Term("trait", word.meaning) for word in draft.traits)
        fields["terms"] = (*unrated, *fields.get("terms", ()))
        fields["subtotals"] = ()
    sentences = layout.passage.sentences
    fields |= {
        "start": draft.first.start,
        "end": draft.last.end,
        "sentences": (sentences[draft.first.sentence][0].start, sentences[draft.last.sentence][-1].end),
        "actor": draft.actor,
        "target": draft.target,
        "attacker": draft.target,
        "stand_ins": draft.stand_ins if "actor" in draft.guessed else (),
        "notes": frozenset(notes),
        "guessed": draft.guessed,
    }
    return TYPES[draft.kind].of(draft.fields | fields)


def _roll(layout: Layout, draft: Draft) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    terms: list[Term] = []
    subtotals: list[Subtotal] = []
    faces: list[Figure] = []
    measure = "total" if draft.kind is Kind.INITIATIVE else "levels"
    last_pool = max(
        (token.place for token in draft.tokens("pool") if token.value != draft.figures[0][1].value), default=0
    )
    for role, token in draft.figures:
        if role == "term":
            if "pool" in fields and not faces and token.place < last_pool and _changes_it(layout, token):
                so_far = fields.pop("pool")  # it was only a running total
                subtotals += [Subtotal(len(terms), so_far)] if terms else []
                terms = terms or [Term("bare", "", so_far)]
            terms.append(_term(draft, token, late=_is_late(draft, token)))
            terms += [Term("bare", "", _over(token))] if (token.over or 2) != 2 else []
        elif role == "subtotal":
            subtotals.append(Subtotal(len(terms), token.figure))
        elif role == "face":
            faces += token.faces or [Figure(token.value or _TEN, token.start, token.end)]
            faces += [_over(token)] if token.over else []
        elif role == "pool" and token.kind == "d10":
            fields.setdefault("pool", Figure(draft.pool or 0, token.start, token.end))
        elif role == "pool" and "pool" in fields:
            continue
        elif role != "undrawn":
            fields[measure if role in ("heals", "total") else role] = _counted(layout, token, role)
    if draft.kind is Kind.INITIATIVE and (total := fields.pop("pool", None) or fields.pop("successes", None)):
        fields.setdefault("total", total)
    if draft.kind is Kind.INITIATIVE and _may_be_either_way_round(layout, draft):
        terms, faces = (
            sorted([*terms, Term("bare", "", faces[0])], key=lambda term: term.figure.start if term.figure else 0),
            [],
        )
    return fields | {"terms": tuple(terms), "subtotals": tuple(subtotals), "faces": tuple(faces)}


def _may_be_either_way_round(layout: Layout, draft: Draft) -> bool:
    """In "6 + 4 = 10" nothing says which is the die. The replay knows the rating, and so can tell."""
    words = (*layout.lead(draft, 2), *layout.body(draft), *layout.trail(draft)[:3])
    has_two_bare = list(draft.parts.values()) == ["bare"] and len(draft.faces) == 1
    is_a_rollers = any(word.kind == "d10" for word in layout.passage.sentences[draft.first.sentence])
    return has_two_bare and not is_a_rollers and not any(word.kind in ("d10", "dice", "roll") for word in words)


def _over(token: Token) -> Figure:
    """Where a slash only parts two figures."""
    return Figure(token.over or 0, token.end + 1, token.end + 1 + len(str(token.over)))


def _is_late(draft: Draft, term: Token) -> bool:
    """It comes between the halving and the last count of successes, and the pool is not already less by it."""
    halved = any(token.over == 2 and token.place < term.place for _, token in draft.figures)
    counted = any(token.place < term.place for token in draft.tokens("counted", "successes"))
    last_role, last = draft.figures[-1]
    is_in_the_pool = draft.pool is not None and draft.pool == draft.sum_of_terms - 2 * (term.value or 0)
    return (halved or counted) and term.place < last.place and last_role == "successes" and not is_in_the_pool


def _changes_it(layout: Layout, term: Token) -> bool:
    return any(token.kind in ("plus", "minus", "and") for token in layout.passage.before(term.place, 3))


def _counted(layout: Layout, token: Token, role: str) -> Figure:
    """A roller's total below zero is no success."""
    before = layout.passage.at(token.place - 1)
    below_zero = (
        role == "successes" and before.text == "-" and token.glued and layout.passage.at(token.place - 2).kind in SIGNS
    )
    return Figure(0, token.start, token.end) if below_zero else token.figure


def _term(draft: Draft, token: Token, late: bool) -> Term:
    part, word = draft.parts[token], draft.labels.get(token)
    role = _ROLES[part.rstrip(LESS)]
    name = (word.text if role == "other" else word.meaning) if word else ""
    heads_its_own_roll = role == "gift" and draft.kind is Kind.GIFT and name == draft.fields.get("gift")
    if heads_its_own_roll or (not name and role in ("trait", "point", "gift")):
        role, name = "bare", ""
    figure = Figure(-(token.value or 0), token.start, token.end) if part.endswith(LESS) else token.figure
    return Term(role, name, figure, late and figure.value < 0)


def _notes(layout: Layout, draft: Draft) -> Iterator[str]:
    passage, roles = layout.passage, {role for role, _ in draft.figures}
    if any(token.kind == "half" or token.over == 2 for token in layout.body(draft)) and "face" not in roles:
        yield "halved"
    by_a_roller = any(token.kind == "d10" for token in draft.tokens("pool"))
    if "undrawn" in roles or (
        by_a_roller and roles.isdisjoint(("face", "successes")) and _has_only_a_sum(layout, draft)
    ):
        yield "no-dice-shown"
    if draft.value("successes") == (draft.value("counted") or -2) + 1 and "willpower" not in draft.notes:
        yield "plus-one"
    for token in draft.tokens("difficulty"):
        beside = (*passage.after(token.place, 3), *passage.before(token.place, 3))
        has_a_reason = any(each.kind in _REASONS and each.line == token.line for each in beside)
        may_be_the_pool = draft.is_six_either_way and all(each.kind != "difficulty" for each in beside)
        if token.kind == "number" and (has_a_reason or may_be_the_pool):
            yield "excuse"
    on_its_line = (*layout.lead(draft, 12), *layout.body(draft), *layout.trail(draft))
    if "difficulty" in roles and any(each.kind in _ODDS and each.line == draft.first.line for each in on_its_line):
        yield "excuse"
    last_role, last = draft.figures[-1]
    bare_end = last.over is None and passage.at(last.place + 1).kind not in _UNITS and last.kind == "number"
    may_be_either = "term" in roles or draft.traits or "figures" in draft.guessed  # as in "soak 3"
    if last_role == "pool" and bare_end and roles <= {"term", "pool", "subtotal"} and may_be_either:
        yield "pool-or-result"


def _has_only_a_sum(layout: Layout, draft: Draft) -> bool:
    return any(token.kind == "number" for token in layout.trail(draft))


def _statement(layout: Layout, draft: Draft) -> dict[str, Any]:
    token, kind = draft.first, draft.kind
    if draft.cue:
        return _by_cue(layout, draft)
    part = draft.parts.get(token, "").removesuffix(" rating")
    if kind is Kind.TALLY:
        after = layout.passage.after(token.place, 2)
        full = token.over or (after[1].value if [each.kind for each in after] == ["of", "number"] else None)
        return {"figures": {part or "levels": token.figure}, "ratings": {part: full} if full else {}}
    if kind is Kind.RATINGS:
        return {"ratings": {part or "rage": token.value}}
    if kind is Kind.SPLIT:
        return {"actions": token.figure, "plan": _plan(layout, token)}
    if kind in (Kind.SPEND, Kind.REGAIN):
        return {"point": part or "rage", "points": token.figure}
    return {_LONE_FIELDS.get(kind, "levels"): token.figure}


def _by_cue(layout: Layout, draft: Draft) -> dict[str, Any]:
    word = draft.first
    match draft.kind:
        case Kind.SPEND:
            return {"points": Figure(1, word.start, word.end)}
        case Kind.TALLY:
            return {"figures": {"levels": Figure(0, word.start, word.end)}}
        case Kind.SPLIT:
            return {"plan": _plan(layout, word)}
        case Kind.ORDER:
            named = (token for token in layout.passage.sentences[word.sentence][:60] if token.who)
            return {"names": tuple(dict.fromkeys(max(token.who, key=token.who.__getitem__) for token in named))}
    return {"no_soak": draft.cue == "no-soak", "everyone": draft.cue.endswith(OF_ALL)}


def _plan(layout: Layout, word: Token) -> tuple[Kind, ...]:
    """The kinds of action that a split's sentence goes on to name, before any is rolled."""
    roll = layout.roll_after(word.place)
    if roll and roll.first.sentence == word.sentence:
        return ()
    rest = [token for token in layout.passage.after(word.place, 20) if token.sentence == word.sentence]
    plan = [
        Kind.DEFENSE if token.kind == "defense" else Kind.ATTACK
        for token in rest
        if token.kind in ("attack", "weapon", "defense")
    ]
    return tuple(plan) if len(plan) > 1 else ()

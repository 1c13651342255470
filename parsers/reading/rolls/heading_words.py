"""Whether a word heads a roll, and whether it says that the thing is being done."""

from collections.abc import Callable

from parsers.reading.meanings import form_named
from parsers.reading.mood import is_hedged
from parsers.reading.rolls.draft import Draft
from parsers.reading.rolls.headings import Heading
from parsers.reading.spotting import has_kind, has_word
from parsers.reading.tokens import FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import RollKind

_SPOKEN_OF = kinds("the you from of for object if")  # what stands before a roll that is only talked about
_NOT_DOING = _SPOKEN_OF | kinds("at number another he")
_PAST = ("ed", "bitten", "shot")
_BEFORE_POINT = FILLER | {"rating"}
_OPENS_CLAUSE = kinds("open comma colon bar and semicolon minus close equals") | {""}
_LEADS_LABEL = kinds("name i he ordinal extra rage-action actions roll everyday for use weapon attack not")


def heading_at(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    """For a token of a kind in HEADINGS. `draft` is the roll under way."""
    token = tokens[index]
    if token.kind in _IMPLIED:
        return _IMPLIED[token.kind](tokens, index, draft)
    return None if token.sign > 0 else _OUTRIGHT[token.kind](tokens, index, draft)


def is_label(tokens: list[Token], index: int) -> bool:
    """A heading that has a colon, opens its clause, or has its count beside it as in "soak 3"."""
    if has_kind(reaching(tokens, index, 1, kinds("number dice"), 5), {"colon"}):
        return True
    opens = beside(tokens, index, -1, _LEADS_LABEL).kind in _OPENS_CLAUSE
    counted = tokens[index].kind in ("soak", "defense") and any(
        token.figure and token.kind in ("number", "dice") for token in tokens[max(0, index - 2) : index + 2]
    )
    return (opens or counted) and not is_hedged(tokens, index)


def _is_happening(tokens: list[Token], index: int) -> bool:
    return not tokens[index].text.endswith(_PAST) and not is_hedged(tokens, index)


def _is_empty(draft: Draft | None, *of_kinds: RollKind) -> bool:
    return draft is not None and draft.kind in of_kinds and not draft.has_figures


# Words that imply a roll


def _point_roll(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    """As in "rolls Gnosis" and "Rage: 5 dice"."""
    token = tokens[index]
    if token.figure:
        return None
    if "roll" in (beside(tokens, index, -1, _BEFORE_POINT).kind, at(tokens, index + 1).kind):
        if _is_empty(draft, "gift", "fetish"):
            return None  # the roll that activates it
        return Heading("rage-roll" if token.meaning == "rage" else "roll", token.meaning, in_game_terms=True)
    dice_follow = beside(tokens, index, 1, kinds("colon comma open")).kind in ("dice", "d10")
    if token.meaning == "rage" and dice_follow and not _is_empty(draft, "raging-up"):
        return Heading("rage-roll")
    return None


def _waking(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    """As in "activates her klaive"."""
    if beside(tokens, index, 1, FILLER).kind != "weapon":
        return None
    return Heading("fetish", declares=not is_hedged(tokens, index))


def _into_form(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    """As in "surges into Crinos"."""
    token = tokens[index]
    known = draft and draft.kind == "shift" and draft.action.form
    if token.figure or known or at(tokens, index - 1).text not in ("to", "into"):
        return None
    return Heading("shift", declares=not is_hedged(tokens, index), form=form_named(token))


def _leaving_frenzy(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    """As in "rolls Willpower to snap out"."""
    around = tokens[max(0, index - 12) : index + 12]
    if any(token.kind in ("frenzy", "point") or "frenzy" in token.text for token in around):
        return Heading("roll", "willpower", note="leaving-frenzy")
    return None


# Words that name a roll


def _attack(tokens: list[Token], index: int, draft: Draft | None) -> Heading:
    token = tokens[index]
    return _blow("attack", f"~{token.meaning}" if token.kind == "attack" else token.meaning, tokens, index, draft)


def _defense(tokens: list[Token], index: int, draft: Draft | None) -> Heading:
    return _blow("defense", tokens[index].meaning, tokens, index, draft)


def _blow(kind: RollKind, what: str, tokens: list[Token], index: int, draft: Draft | None) -> Heading:
    aimed = has_kind(reaching(tokens, index, 1, kinds("comma semicolon attribute number"), 7), {"object"})
    after = at(tokens, index + 1)
    outcome = after.kind in ("failure", "taken") or after.text in ("hits", "is", "was")
    if outcome or _is_spoken_of(kind, tokens, index) or _is_held(tokens, index, draft):
        return Heading(kind, what, in_passing=not aimed and after.kind != "colon")
    return Heading(kind, what, declares=(aimed or kind == "defense") and _is_happening(tokens, index))


def _is_spoken_of(kind: RollKind, tokens: list[Token], index: int) -> bool:
    """As in "the bite", "Bo's claw", "a dodge" and "too slow to dodge", but not "8 dice of dodge"."""
    before, earlier = at(tokens, index - 1), at(tokens, index - 2)
    if kind == "defense" and before.text == "to" and earlier.kind in ("word", "if", "not"):
        return True
    anothers = before.possessive and before.foreign
    return not earlier.figure and (before.kind in _SPOKEN_OF or anothers or (before.kind, kind) == ("a", "defense"))


def _is_held(tokens: list[Token], index: int, draft: Draft | None) -> bool:
    """Kept for later, as in "holds a dodge", or in the hand, as in "parries with her sword"."""
    around = reaching(tokens, index, -1, kinds("semicolon colon"), 6)
    around += reaching(tokens, index, 1, kinds("comma with use"), 3)
    if has_kind(around, {"delay"}):
        return True
    return draft is not None and draft.kind == "defense" and beside(tokens, index, -1, FILLER).kind == "with"


def _damage(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    return None if tokens[index].figure and draft else Heading("damage")


def _soak(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    if draft and draft.kind == "gift" and draft.has_figures and at(tokens, index + 1).kind == "dice":
        return None  # what the Gift gives
    return Heading("soak", declares=_is_being_done(tokens, index))


def _healing(tokens: list[Token], index: int, draft: Draft | None) -> Heading:
    if at(tokens, index + 1).kind == "roll":
        return Heading("healing", declares=_is_being_done(tokens, index), note="another")
    return Heading("healing")


def _is_being_done(tokens: list[Token], index: int) -> bool:
    """As in "Ana soaks", but not "the soak" or "soak dice"."""
    is_noun = at(tokens, index - 1).kind in _NOT_DOING or at(tokens, index + 1).kind == "dice"
    return not is_noun and _is_happening(tokens, index)


def _shift(tokens: list[Token], index: int, draft: Draft | None) -> Heading:
    """Of "from Homid to Crinos", the form is the one that is reached."""
    clause = reaching(tokens, index, 1, kinds("attribute semicolon bar attack weapon"), 12)
    forms = [place for place, token in enumerate(clause, index + 1) if token.kind == "form" and not token.figure]
    reached = [place for place in forms if beside(tokens, place, -1, FILLER).kind not in ("from", "of")] or forms[1:]
    form = form_named(tokens[reached[-1]]) if reached else None
    return Heading("shift", declares=bool(form) and not is_hedged(tokens, index), in_game_terms=True, form=form)


def _gift(tokens: list[Token], index: int, draft: Draft | None) -> Heading | None:
    token = tokens[index]
    if token.figure or not _is_happening(tokens, index):
        return None
    earlier = reaching(tokens, index, -1, kinds("semicolon bar"), 8)
    later = reaching(tokens, index, 1, kinds("semicolon bar attack weapon"), 6)
    verb = beside(tokens, index, -1, FILLER).kind
    spent_on = any(each.kind == "point" and each.used for each in earlier + later)
    paid = spent_on or has_kind(earlier + later[:2], {"activate", "spend"})
    if not paid and (_is_already_up(earlier, later) or _explains_roll(verb, draft)):
        return None
    token.used = paid or _is_put_to_use(at(tokens, index - 1), at(tokens, index + 1))
    return Heading("gift", token.meaning, declares=token.used, in_game_terms=paid or verb == "use")


def _is_already_up(earlier: list[Token], later: list[Token]) -> bool:
    return has_word(later[:3] + earlier[:2], {"still", "already", "up", "active", "running"})


def _explains_roll(verb: str, draft: Draft | None) -> bool:
    """A Gift named in the middle of another roll explains it, and is not being activated."""
    mid_roll = draft is not None and draft.has_figures and not draft.is_complete
    return mid_roll or verb in ("because", "with", "from", "for", "plus")


def _is_put_to_use(before: Token, after: Token) -> bool:
    """As in "uses Razor Claws", or the Gift's name as an item of its own."""
    starts_item = before.kind in ("", "open", "colon", "comma", "and", "name", "bar")
    talked_about = after.kind in ("if", "not", "equals", "word", "has")
    return "use" in (before.kind, after.kind) or (starts_item and not talked_about)


_Reader = Callable[[list[Token], int, Draft | None], Heading | None]
_IMPLIED: dict[str, _Reader] = {
    "point": _point_roll,
    "activate": _waking,
    "form": _into_form,
    "escape": _leaving_frenzy,
}
_OUTRIGHT: dict[str, _Reader] = {
    "attack": _attack,
    "weapon": _attack,
    "defense": _defense,
    "damage": _damage,
    "soak": _soak,
    "healing": _healing,
    "shift": _shift,
    "gift": _gift,
    "initiative": lambda *_: Heading("initiative"),
    "rage-roll": lambda *_: Heading("rage-roll"),
    "raging-up": lambda tokens, index, _: Heading("raging-up", "", _is_being_done(tokens, index), in_game_terms=True),
    "fetish": lambda tokens, index, _: Heading("fetish", declares=_is_being_done(tokens, index)),
}
HEADINGS = frozenset(_IMPLIED | _OUTRIGHT)

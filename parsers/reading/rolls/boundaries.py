"""Whether a figure belongs to the roll under way, or opens the next with no heading to say so."""

from collections import Counter

from parsers.reading.numbers.grammar import UNNUMBERED
from parsers.reading.rolls.draft import ATTACKING, Draft, Place, is_named
from parsers.reading.spotting import has_kind
from parsers.reading.tokens import Token, at
from pbp.model.game import PHYSICAL

_FIGHTING = ATTACKING | {"dodge"}


def starts_another(draft: Draft, tokens: list[Token], index: int, place: Place, expected: bool) -> bool:
    """`expected` says that a "second attack" or a "Rage action" has been announced."""
    token, new_sentence = tokens[index], draft.sentence != place.sentence
    if draft.from_story:
        return _leaves_story_behind(draft, token, place)
    if new_sentence and _has_another_subject(draft, token):
        return True
    if draft.kind == "initiative":
        return new_sentence and _follows_initiative(draft, token)
    if (new_sentence or draft.kind in ("shift", "gift", "fetish")) and not draft.has_figures:
        return _belies_heading(draft, tokens[index : index + 8])
    if token.kind in ("faces", "d10"):
        return _is_new_throw(draft, token, place)
    if _is_result_before_working(draft, tokens, index, place):
        return True
    if not draft.working.finished:
        return new_sentence and _is_second_attribute(draft, token)
    if token.kind == "number":
        return (expected and new_sentence) or _opens_bare_sum(draft, tokens, index, place)
    return _opens_pool(draft, token, place)


def _leaves_story_behind(draft: Draft, token: Token, place: Place) -> bool:
    """Story heads only the figures right after it, and a bare number only if it has a target."""
    distance = place.sentence - draft.sentence
    if distance == 1 and token.kind == "number":
        return not draft.action.target and draft.kind != "initiative"
    return distance > 1


def _has_another_subject(draft: Draft, token: Token) -> bool:
    return is_named(token.subject) and bool(draft.subject) and token.subject != draft.roller and draft.has_figures


def _follows_initiative(draft: Draft, token: Token) -> bool:
    """Initiative has one die and one total, so a pool, or more after the total, is something else."""
    several = token.kind in ("d10", "dice") and token.value > 1 and token.figure_first == (token.kind == "dice")
    if several or len(token.faces) > 1:
        return True
    return token.kind in ("attribute", "d10", "successes") and has_kind(draft.tokens, {"equals", "total"})


def _belies_heading(draft: Draft, ahead: list[Token]) -> bool:
    """A carry-over under anything but damage, or Dexterity + Brawl under anything but a blow."""
    terms = [token for token in ahead if token.figure or token.text == UNNUMBERED]
    named = {"carry" if token.kind == "carry" else token.meaning for token in terms}
    if "carry" in named and draft.kind != "damage":
        return True
    return "dexterity" in named and bool(named & _FIGHTING) and draft.kind not in ("attack", "defense", "roll")


def _is_new_throw(draft: Draft, token: Token, place: Place) -> bool:
    working = draft.working
    if working.faces and not _adds_to_throw(draft, token, place):
        return True
    return bool(working.results and (working.halved or (token.kind == "d10" and working.dice)))


def _adds_to_throw(draft: Draft, token: Token, place: Place) -> bool:
    """The rest of a pool, a specialty's re-rolls, or the faces that succeeded, which are struck out as a repeat."""
    working = draft.working
    short = working.total is not None and len(working.faces) < working.total.value
    if short or "specialty" in working.notes or (token.faces and working.dice > len(working.faces)):
        return True
    if token.faces and draft.line == place.line and _lists_again(draft, token):
        token.used, token.faces, token.kind = True, (), "word"
        return True
    return not (draft.headed or working.results or working.terms)


def _lists_again(draft: Draft, token: Token) -> bool:
    return Counter(face.value for face in token.faces) <= Counter(face.value for face in draft.working.faces)


def _is_result_before_working(draft: Draft, tokens: list[Token], index: int, place: Place) -> bool:
    """A line such as "3 successes (Dex 3 + Brawl 3)", under a roll that has its own."""
    if tokens[index].kind not in ("successes", "type", "damage") or draft.line == place.line:
        return False
    return place.sum_follows and draft.working.counted and not any(t.figure or t.faces for t in tokens[:index])


def _is_second_attribute(draft: Draft, token: Token) -> bool:
    """Strength, after a pool of Dexterity that has reached its total."""
    if token.kind != "attribute" or not draft.working.total:
        return False
    traits = draft.working.names("trait")
    return token.meaning not in traits and any(trait in PHYSICAL for trait in traits)


def _opens_bare_sum(draft: Draft, tokens: list[Token], index: int, place: Place) -> bool:
    """After a finished roll: "7 + 1 + 2", which is an attack's damage, or "6 halved" on a line of its own."""
    three_terms = at(tokens, index + 1).kind == at(tokens, index + 3).kind == "plus"
    if three_terms and not tokens[index].sign and draft.kind == "attack":
        return True
    below_result = draft.line != place.line and bool(draft.working.results)
    return below_result and has_kind(tokens[index : index + 8], {"half", "dice"})


def _opens_pool(draft: Draft, token: Token, place: Place) -> bool:
    """After a finished roll, a term opens another, unless it shows how this one's pool was made."""
    working, same_line = draft.working, draft.line == place.line
    if token.kind in ("dice", "pool"):
        return bool(working.total and working.results) and not same_line
    if token.kind == "carry":
        return draft.kind != "damage"
    if token.kind not in ("attribute", "arms", "armor", "point") or token.sign:
        return False
    at_home = (token.kind, draft.kind) in (("armor", "soak"), ("arms", "damage"))
    explains = same_line and not working.terms
    return not (at_home or explains)

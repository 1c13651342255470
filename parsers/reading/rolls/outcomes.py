"""What a roll is said to come to, other than its number: a botch, an automatic success, a kind of damage."""

from parsers.reading.meanings import damage_type
from parsers.reading.mood import is_denied, is_supposed
from parsers.reading.rolls.draft import Draft
from parsers.reading.spotting import has_word, wordings
from parsers.reading.tokens import Token, at, kinds, preceding
from pbp.model.action import Note

OUTCOMES = kinds("botch failure automatic cause type")

_MERELY = wordings("just plain ordinary simple only regular normal simply")
_UNROLLED = ("autosuccess", "auto", "without rolling", "no need to roll")


def take_outcome(draft: Draft, tokens: list[Token], index: int) -> bool:
    """For a token of a kind in OUTCOMES. True if it has nothing more to give."""
    token, action = tokens[index], draft.action
    if token.kind == "cause":
        if draft.kind in ("soak", "damage") and not draft.working.finished:
            action.what = token.meaning or action.what or "harm"
    elif token.kind == "type":
        if _may_be_damage(draft) and not is_denied(tokens, index):
            action.damage_type = action.damage_type or damage_type([token])
            draft.extend_to(token)
    elif (note := _verdict(draft, tokens, index)) and not is_supposed(tokens, index):
        draft.working.notes.add(note)
        return True
    return False


def _may_be_damage(draft: Draft) -> bool:
    return draft.kind == "damage" or (draft.kind == "roll" and not draft.working.has_pool)


def _verdict(draft: Draft, tokens: list[Token], index: int) -> Note | None:
    kind, thrown = tokens[index].kind, bool(draft.working.faces)
    if kind == "botch":
        return "no-botch" if _is_averted(tokens, index) else "botch"
    if kind == "failure":
        return "no-botch" if thrown and has_word(preceding(tokens, index, 3), _MERELY) else None
    return "auto-success" if not thrown and _is_unrolled(tokens, index) else None


def _is_averted(tokens: list[Token], index: int) -> bool:
    """As in "not a botch", "nearly botched" and "better than a botch"."""
    nearly = has_word(preceding(tokens, index, 2), {"almost", "nearly"}) or at(tokens, index - 2).text == "than"
    return nearly or is_denied(tokens, index, kinds("word"))


def _is_unrolled(tokens: list[Token], index: int) -> bool:
    """As in "automatic success", but not "automatic rifle"."""
    text = tokens[index].text
    said = at(tokens, index + 1).kind == "successes" or text in _UNROLLED or text.startswith("auto -")
    return said and not is_denied(tokens, index)

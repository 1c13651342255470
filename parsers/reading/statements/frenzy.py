"""Going into a frenzy, staying out of one, and choking one off."""

from parsers.reading.mood import is_denied, is_hedged, is_supposed
from parsers.reading.spotting import has_kind, has_word
from parsers.reading.statements.said import Said
from parsers.reading.tokens import Token, at, kinds
from pbp.model.action import Action
from pbp.model.game import Frenzy

FRENZIES: dict[str, Frenzy] = {"berserk": "berserk", "fox": "fox", "thrall": "thrall"}


def read_frenzy(tokens: list[Token], mechanics: bool) -> Said:
    in_question = has_kind(tokens, {"frenzy", "point", "willpower"})
    for index, token in enumerate(tokens):
        if token.kind == "choke":
            of_frenzy = in_question or (mechanics and at(tokens, index + 1).text == "it")
            if of_frenzy and not is_hedged(tokens, index):
                yield Action("choke", token.start, token.end), token
        elif token.kind == "frenzy" and not is_supposed(tokens, index):
            frenzy = FRENZIES.get(token.meaning)
            if not _is_avoided_or_over(tokens, index):
                yield Action("frenzy", token.start, token.end, frenzy=frenzy), token
            elif frenzy not in ("thrall", "fox"):  # "no Thrall" leaves a plain frenzy open
                yield Action("no-frenzy", token.start, token.end, frenzy=frenzy), token


def _is_avoided_or_over(tokens: list[Token], index: int) -> bool:
    """As in "short of frenzy", "no frenzy" and "the frenzy ends"."""
    avoided = at(tokens, index - 2).text in ("short", "avoids") or at(tokens, index - 1).text in ("avoids", "avoid")
    over = has_word(tokens[index + 1 : index + 4], {"over", "ends", "ended", "passes", "fades", "lifts"})
    return avoided or over or is_denied(tokens, index, kinds("for"))

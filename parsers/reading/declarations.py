"""What a sentence states besides its rolls. Each reader of statements is called only if its words are there."""

from parsers.reading.mood import is_hedged
from parsers.reading.statements.forms import read_change_hints, read_forms
from parsers.reading.statements.frenzy import read_frenzy
from parsers.reading.statements.refusals import read_refusals
from parsers.reading.statements.rounds import read_order, read_rounds
from parsers.reading.statements.said import Said
from parsers.reading.statements.spends import read_spends
from parsers.reading.statements.splits import read_splits
from parsers.reading.statements.takes import read_takes
from parsers.reading.statements.tallies import read_tallies
from parsers.reading.tokens import Sentence, Token, kinds
from pbp.model.action import Action

_TALLIED = kinds("point type levels damage unhurt armor")
_SPENDING = kinds("spend for at plus minus")
_ROLLED = kinds("half faces d10 difficulty dice successes undrawn rage-roll raging-up roll initiative plus")


def declarations_in(sentence: Sentence, mechanics: bool, in_roll: bool, opening: bool) -> Said:
    """The order matters, since each reader marks the tokens that it has used."""
    tokens, found = sentence.tokens, sentence.kinds
    if "round" in found:
        yield from read_rounds(tokens)
    if "name" in found and not found.isdisjoint(("number", "order", "initiative")):
        yield from read_order(tokens)
    if not found.isdisjoint(("not", "nothing", "delay")):
        yield from read_refusals(tokens, mechanics)
    if "takes" in found or "taken" in found:
        yield from read_takes(tokens, mechanics)
    if "point" in found and not _only_lists_points(tokens, found):
        yield from read_spends(tokens, mechanics, in_roll)
    if not found.isdisjoint(_TALLIED):
        yield from read_tallies(tokens, mechanics, in_roll, opening)
    if "split" in found:
        yield from read_splits(tokens, mechanics)
    if "form" in found:
        yield from read_forms(tokens, mechanics)
    if "frenzy" in found or "choke" in found:
        yield from read_frenzy(tokens, mechanics)
    if not mechanics:
        yield from read_change_hints(tokens)
    if "point" in found and not in_roll:
        yield from _ratings(tokens)


def gifts_mentioned(tokens: list[Token]) -> Said:
    """A Gift that is named and not activated may be up all the same."""
    for index, token in enumerate(tokens):
        if token.kind == "gift" and not (token.used or token.figure or is_hedged(tokens, index)):
            yield Action("gift-hint", token.start, token.end, what=token.meaning), token


def _only_lists_points(tokens: list[Token], found: set[str]) -> bool:
    """As in "Status: Rage 3" and "Rage 3/5, Gnosis 2/4"."""
    if not found.isdisjoint(_SPENDING):
        return False
    return "status" in found or any(token.kind == "point" and token.out_of is not None for token in tokens)


def _ratings(tokens: list[Token]) -> Said:
    """As in "She has a Rage of 5", with no roll in sight."""
    for index, token in enumerate(tokens):
        if token.kind == "point" and token.figure and not token.used and not _is_rolled(tokens, index):
            token.used = True
            yield Action("ratings", token.start, token.end, ratings={token.meaning: token.value}), token


def _is_rolled(tokens: list[Token], index: int) -> bool:
    return any(token.kind in _ROLLED and not token.used for token in tokens[max(0, index - 8) : index + 8])

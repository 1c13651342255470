"""An action that is split: into how many parts, and which."""

from parsers.reading.meanings import COMBAT
from parsers.reading.mood import is_hedged
from parsers.reading.spotting import has_kind, has_word
from parsers.reading.statements.said import Said
from parsers.reading.tokens import Token, at, beside, kinds, reaching
from pbp.model.action import Action, Figure

_ABOUT_ACTIONS = COMBAT | kinds("actions rage-action pool")
_MOST_OF_A_KIND = 5  # a larger number before "claw" is its dice


def read_splits(tokens: list[Token], mechanics: bool) -> Said:
    """A sentence declares one split at most."""
    for index, token in enumerate(tokens):
        if token.kind != "split" or not _may_declare(tokens, index):
            continue
        clause = reaching(tokens, index, 1, kinds("attribute half faces d10 dice minus"), 30)
        counter = _counter(tokens, index, clause)
        if mechanics or _is_in_game_terms(tokens, index, clause, counted=counter is not None):
            yield _split(tokens, index, clause, counter), token
            return


def _may_declare(tokens: list[Token], index: int) -> bool:
    """Not the penalty, "-2 split", nor one of the parts: "second of the split", "split claw"."""
    token = tokens[index]
    if token.used or token.sign or token.text == "multi" or is_hedged(tokens, index):
        return False
    if beside(tokens, index, -1, kinds("of the from for i he")).kind in ("ordinal", "minus", "number"):
        return False
    labels_part = token.text == "split" and at(tokens, index + 1).kind in ("ordinal", "weapon", "attack")
    return not labels_part or token.figure is not None


def _is_in_game_terms(tokens: list[Token], index: int, clause: list[Token], counted: bool) -> bool:
    """As in "Split: claw and dodge" and "splits her action", but not "splits his lip"."""
    listed = sum(token.kind in COMBAT for token in clause) > 1 and not has_kind(tokens[: index + 2], {"word"})
    return listed or has_kind(tokens, _ABOUT_ACTIONS if counted else {"actions"})


def _counter(tokens: list[Token], index: int, clause: list[Token]) -> Token | None:
    """The token that says how many parts there are. In "2 claws and 1 dodge", none does."""
    places = [index, *range(max(0, index - 3), index), *range(index + 1, index + 1 + len(clause))]
    place = next((place for place in places if _counts_actions(tokens[place], tokens[index])), None)
    if place is None:
        return None
    itemised = sum(_is_few(token) and at(clause, p + 1).kind in COMBAT for p, token in enumerate(clause)) > 1
    return None if itemised and at(tokens, place + 1).kind in COMBAT else tokens[place]


def _counts_actions(token: Token, split: Token) -> bool:
    if token.kind == "twice":
        return True
    number_after = token.kind == "number" and token.start > split.start and token.sign >= 0
    return (token is split or token.kind == "actions" or number_after) and not token.used and 2 <= token.value <= 9


def _is_few(token: Token) -> bool:
    return token.kind == "number" and token.value <= _MOST_OF_A_KIND


def _split(tokens: list[Token], index: int, clause: list[Token], counter: Token | None) -> Action:
    token = tokens[index]
    action = Action("split", token.start, (counter or token).end, plan=_plan(clause))
    if clause and clause[-1] is tokens[-1] and not has_kind(clause, {"successes"}):
        _use_up(clause)
    if _is_of_rage_action(tokens, index, clause):
        action.notes = frozenset({"rage-action"})
    if counter:
        counter.used = True
        action.amount = counter.figure or Figure(2, counter.start, counter.end)  # "twice"
    token.figure = None  # or a roll would take it for the penalty
    return action


def _plan(clause: list[Token]) -> tuple[str, ...]:
    """The kinds of action that a split lists."""
    plan: list[str] = []
    for place, token in enumerate(clause):
        before = at(clause, place - 1)
        if token.kind in COMBAT and before.kind not in COMBAT:
            plan += ["defense" if token.kind == "defense" else "attack"] * (before.value if _is_few(before) else 1)
    return tuple(plan)


def _use_up(clause: list[Token]) -> None:
    """With no sum to follow, the parts that are listed are not being rolled here."""
    for place, token in enumerate(clause):
        if token.kind == "defense" or (token.kind == "number" and at(clause, place + 1).kind in COMBAT):
            token.used = True


def _is_of_rage_action(tokens: list[Token], index: int, clause: list[Token]) -> bool:
    around = clause[:3] + reaching(tokens, index, -1, kinds("point semicolon attack weapon defense"), 7)
    bought = any(token.kind in ("rage-action", "extra") and not token.used for token in around)
    return bought and not has_word(clause[:3], {"normal", "standard", "main", "own", "regular"})

"""What a roll's figures say of its kind, where its heading is missing or wrong."""

from parsers.reading.meanings import cause_in, damage_type
from parsers.reading.rolls.draft import Draft, Place
from parsers.reading.spotting import has_kind, has_word
from parsers.reading.tokens import Token, at, kinds, preceding, reaching
from pbp.model.action import RollKind


def infer_from_opening(draft: Draft, earlier: Draft | None, tokens: list[Token], index: int, expected: bool) -> None:
    """A figure has opened this roll. `expected` says that a further action was announced."""
    token, after = tokens[index], at(tokens, index + 1)
    penalised = token.kind == "number" and after.kind == "minus"
    announced = expected and token.kind in ("number", "dice", "d10")
    if (penalised or announced) and earlier and earlier.kind == "attack":  # "Second: 8 - 3 = 5 dice"
        draft.action.kind, draft.headed, draft.labelled = "attack", True, True
    if token.kind == "d10" and token.value <= 1 and after.kind == "plus":  # nothing else adds to one die
        draft.action.kind, draft.headed = "initiative", True


def infer_from_figure(draft: Draft, tokens: list[Token], index: int, place: Place) -> None:
    token, is_first = tokens[index], not draft.has_figures
    if is_first:
        _note_setting(draft, tokens, index, place)
    if not draft.working.terms and _adds_up_damage(tokens, index):
        _overrule(draft, "damage")
    elif token.kind == "carry" and _is_attack_in_name_only(draft):
        _overrule(draft, "damage")
        token.sign = token.sign or int(bool(draft.working.total))
    elif is_first and token.meaning == "stamina" and draft.kind in ("attack", "damage"):
        _overrule(draft, "soak")  # "The bullet first: Stamina 5..."


def infer_carry_over(draft: Draft, added: Token) -> None:
    """Successes that are added to a damage pool, as in "+ 2 extra", are its carry-over."""
    spare = added.kind in ("successes", "net") or (
        added.kind == "bonus" and added.meaning in ("extra", "spare", "over")
    )
    if spare and draft.kind == "damage" and not draft.working.counted:
        added.kind, added.meaning = "carry", ""


def _note_setting(draft: Draft, tokens: list[Token], index: int, place: Place) -> None:
    """What the sentence around a roll's first figure says of it."""
    token = tokens[index]
    draft.speaks_of_dice = has_word(tokens[:60], {"die", "d10", "rolled"})
    draft.supposed = _follows_an_if(preceding(tokens, index, 8))
    if token.kind == "type" and not draft.headed:
        draft.action.damage_type = damage_type([token])
    if token.kind in ("type", "damage") and not place.sum_follows:
        draft.cause = cause_in(tokens)


def _follows_an_if(earlier: list[Token]) -> bool:
    """As in "if she had 8 dice", but not "if he fights back: 8 dice"."""
    return (has_kind(earlier, {"if"}) or has_word(earlier, {"had"})) and not has_kind(earlier[-3:], {"colon"})


def _adds_up_damage(tokens: list[Token], index: int) -> bool:
    """Strength with a weapon or a carry-over is a damage pool, whatever the words before it."""
    first = tokens[index]
    if first.meaning != "strength" and first.kind != "arms":
        return False
    terms = [first, *reaching(tokens, index, 1, kinds("equals half faces semicolon"), 10)]
    found = {token.kind for token in terms if token.figure}
    return "ability" not in found and len(found & {"attribute", "arms", "carry"}) > 1


def _is_attack_in_name_only(draft: Draft) -> bool:
    return draft.kind == "attack" and not draft.working.counted and not draft.working.names("trait")


def _overrule(draft: Draft, kind: RollKind) -> None:
    action = draft.action
    if action.what == "parry":
        action.notes |= {"parry"}
    if action.kind not in ("attack", kind):
        action.what = ""
    action.kind, draft.headed = kind, True

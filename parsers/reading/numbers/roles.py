"""Dodge is an Ability or a defence, and claws are a term or an attack, by the company they keep."""

from parsers.reading.numbers.grammar import AFTER_LABEL, PULL, is_added
from parsers.reading.tokens import Token, at, beside, kinds, kinds_in

_ENDS_DAMAGE = kinds("attack half faces soak")
_ENDS_TRAITS = kinds("ability successes half faces")
_TELLING = _ENDS_DAMAGE | _ENDS_TRAITS | kinds("damage carry attribute weapon defense at failure")
_BEFORE_DIFFICULTY = ("vs", "at", "@", "against", "v", "versus", "target")


def settle_roles(tokens: list[Token], in_damage: bool) -> None:
    after_attribute = False
    for index, token in enumerate(tokens):
        if token.kind not in _TELLING:
            continue
        if _starts_damage(tokens, index):
            in_damage = True
        elif token.kind in _ENDS_DAMAGE or token.meaning == "dexterity":
            in_damage = False
        _settle(tokens, index, in_damage, after_attribute)
        if token.kind == "attribute":
            after_attribute = True
        elif token.kind in _ENDS_TRAITS:
            after_attribute = False


def _settle(tokens: list[Token], index: int, in_damage: bool, after_attribute: bool) -> None:
    token = tokens[index]
    if token.text == token.meaning == "dodge":
        if _is_ability(tokens, index, after_attribute):
            token.kind = "ability"
    elif token.kind == "defense" and in_damage and is_added(tokens, index):
        token.kind, token.meaning = "carry", ""  # "+ 3 parry successes"
    elif token.kind == "successes" and at(tokens, index - 1).kind == "carry":
        token.kind = "everyday"
    elif token.kind == "failure" and at(tokens, index - 1).kind == "number" and _follows_a_count(tokens, index - 1):
        token.kind = "failures"  # counted beside the successes, so not the roll's outcome
    elif token.text.startswith("throw") and at(tokens, index + 1).kind == "faces":
        token.kind, token.meaning = "roll", ""  # what is thrown is dice
    elif token.kind == "weapon" and _is_weapons_dice(tokens, index, in_damage):
        token.kind = "arms"
    elif token.kind == "at" and _is_difficulty(tokens, index):
        token.kind, token.meaning = "difficulty", "loose" if token.text in ("at", "against") else ""


def _follows_a_count(tokens: list[Token], index: int) -> bool:
    return beside(tokens, index, -1, kinds("comma and with")).kind == "successes"


def _starts_damage(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.kind == "weapon":  # "8 for the shotgun and 2 carry", with or without a plus sign
        source = beside(tokens, index, -1, kinds("the he i"))
        return source.kind in ("for", "from") and "carry" in kinds_in(tokens[index : index + 8])
    return token.kind in ("damage", "carry") or token.meaning == "strength"


def _is_ability(tokens: list[Token], index: int, after_attribute: bool) -> bool:
    """As in "Dex + Dodge" and "Dex 3, Dodge 2"."""
    if is_added(tokens, index) or at(tokens, index - 2).kind == "attribute":
        return True
    after, before = beside(tokens, index, 1, AFTER_LABEL), beside(tokens, index, -1, kinds("of for from in"))
    return after_attribute and "number" in (after.kind, before.kind)


def _is_weapons_dice(tokens: list[Token], index: int, in_damage: bool) -> bool:
    """As in "Str 7 + claws 1", and not "claws at Ana" or "claw damage"."""
    aimed = beside(tokens, index, 1, kinds("at the")).kind == "name" or at(tokens, index + 1).kind == "damage"
    return not aimed and (in_damage or is_added(tokens, index) or _leads_damage(tokens, index))


def _leads_damage(tokens: list[Token], index: int) -> bool:
    """A damage pool with no heading: "pistol 5 + 2 carry"."""
    following = [token.kind for token in tokens[index + 1 : index + 5]]
    return following[:2] == ["number", "plus"] and "carry" in following


def _is_difficulty(tokens: list[Token], index: int) -> bool:
    """As in "vs 6", and not "vs 6 successes"."""
    number, unit = at(tokens, index + 1), at(tokens, index + 2)
    if number.kind != "number" or tokens[index].text not in _BEFORE_DIFFICULTY:
        return False
    return 2 <= number.value <= 10 and unit.kind not in PULL and not _wants_figure(tokens, index - 1)


def _wants_figure(tokens: list[Token], index: int) -> bool:
    """In "putting her successes at 6" and "still at 6", the 6 is no difficulty."""
    token = at(tokens, index)
    if token.text in ("still", "now", "stays", "remains", "is"):
        return True
    return token.kind in ("successes", "pool", "total", "armor") and at(tokens, index - 1).kind != "number"

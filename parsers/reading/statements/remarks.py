"""Figures that only go over rolls already made: "4 hits less Ana's dodge of 1", "your damage should be 5"."""

from parsers.reading.spotting import has_kind
from parsers.reading.tokens import FILLER, Token, at, kinds, preceding, reaching

_HEADINGS = kinds("attack weapon defense damage soak initiative")
_COUNTS = kinds("number successes net type damage dice levels")
_NAMES_A_ROLL = _HEADINGS | (_COUNTS - {"number"}) | {"attribute"}
_OWN_WORKING = kinds("attribute faces half d10")
_BETWEEN = FILLER | kinds("number object name you of for from successes open ordinal")


def set_aside_remarks(tokens: list[Token]) -> None:
    """Mark them as used, so that no roll takes them."""
    for index, token in enumerate(tokens):
        if token.kind == "minus" or token.meaning == "against":
            _set_aside_netting(tokens, index)
    for index, token in enumerate(tokens):
        if token.kind in _NAMES_A_ROLL and not token.used:
            if _is_anothers(tokens, index):
                _set_aside_clauses(tokens)
            return


def _set_aside_netting(tokens: list[Token], minus: int) -> None:
    """One roll's count, less the dodge or the soak that answered it."""
    answer = _answer_after(tokens, minus)
    if answer is None:
        return
    earlier = reaching(tokens, minus, -1, kinds("comma colon semicolon open bar"), 6)
    if next((token.kind for token in earlier if token.figure), None) not in _COUNTS:
        return
    answer.used = True
    if answer.kind == "soak":
        return  # what is left is the wound, which the soak's own reading wants
    for token in reaching(tokens, minus, 1, kinds("comma semicolon close bar carry attribute"), 12):
        heads_damage = token.kind == "damage" and not token.figure
        token.used |= token.kind in _COUNTS and not heads_damage
    if not has_kind(preceding(tokens, minus, 30), _OWN_WORKING | {"dice"}):
        for token in earlier:
            token.used |= token.kind in _COUNTS or token.kind in _HEADINGS


def _answer_after(tokens: list[Token], minus: int) -> Token | None:
    """The dodge or the soak that is taken off, unless its own sum follows."""
    for place, token in enumerate(tokens[minus + 1 : minus + 7], minus + 1):
        if token.kind in _BETWEEN:
            continue
        if token.figure or (token.kind not in ("defense", "soak") and token.meaning != "dodge"):
            return None
        return None if has_kind(reaching(tokens, place, 1, kinds("equals comma"), 4), {"attribute"}) else token
    return None


def _is_anothers(tokens: list[Token], first: int) -> bool:
    """The first roll named is "yours", or belongs to a character whom this account does not play."""
    for owner in reaching(tokens, first, -1, kinds("comma colon semicolon i"), 3):
        if owner.kind in ("you", "object", "name"):
            return owner.kind == "you" or _is_talked_about(owner, tokens, first)
    return has_kind(tokens, {"object"}) and _takes_off_anothers(tokens)


def _is_talked_about(owner: Token, tokens: list[Token], first: int) -> bool:
    """As in "against Bo's dodge of 2" and "Bo has 2 successes", but not "Bo's bite: soak...", which heads a roll."""
    if owner.kind == "object" and owner.possessive and not has_kind(tokens[first : first + 4], {"colon"}):
        return True
    owns = owner.possessive or at(tokens, first - 1).kind == "has"
    return owner.foreign and owns and not has_kind(tokens, _OWN_WORKING)


def _takes_off_anothers(tokens: list[Token]) -> bool:
    """As in "2 successes off Bo's 5"."""
    return any(t.kind == "object" and t.possessive and at(tokens, p - 1).text == "off" for p, t in enumerate(tokens))


def _set_aside_clauses(tokens: list[Token]) -> None:
    """Up to where the writer turns to their own roll."""
    begun = False
    for index, token in enumerate(tokens):
        if begun and _turns_to_own_roll(token, at(tokens, index - 1)):
            return
        if token.kind in _HEADINGS or token.figure or token.faces or token.kind == "half":
            token.used = begun = True


def _turns_to_own_roll(token: Token, before: Token) -> bool:
    has_subject = before.kind in ("equals", "at", "name") and before.subject is not None
    opens_clause = has_subject or before.kind in ("comma", "semicolon", "i") or before.text == "so"
    return token.kind == "i" or (opens_clause and token.kind in _HEADINGS and not token.figure)

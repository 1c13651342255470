"""Each number may go to the label on either side of it: take the pairing that pulls hardest overall."""

from itertools import pairwise

from parsers.reading.numbers.grammar import AFTER_LABEL, BEFORE_LABEL, PULL, TERMS, TRAITS, UNNUMBERED, is_added
from parsers.reading.tokens import FILLER, OPERATORS, Token, at, beside, kinds, kinds_in

Link = tuple[int, int]  # the places of a number and of its label

_LONGEST_LINK = 6  # tokens between the two
_PER_TOKEN = 0.5  # what each of those takes off the pull
_WEAKEST, _STRONGEST = 0.1, 12

_GIVEN_IN_DICE = TERMS - kinds("point split")
_OF = FILLER | kinds("of from for")
_BEFORE_TERM = BEFORE_LABEL | kinds("dice successes")  # "2 dice of armor"
_BEFORE_SIGNED_TERM = _BEFORE_TERM | kinds("because has equals")  # "-1 because she is wounded"
_BEFORE_UNIT = kinds("extra another automatic total points everyday open")  # "2 extra successes"
_BEFORE_DICE = _BEFORE_UNIT | kinds("soak defense attack damage")  # "5 soak dice"
_BEFORE_DIE = kinds("at the from for")  # "7 on the die"
_SIGNED = TERMS - TRAITS  # "wounds -2"
_CHANGES = (
    "wears",
    "worn",
    "drops",
    "falls",
    "stays",
    "remains",
    "holds",
    "down",
    "goes",
    "from",
)  # "armor drops to 2"


def best_links(tokens: list[Token]) -> list[Link]:
    """The last link comes first."""
    ends = [
        index
        for index, token in enumerate(tokens)
        if token.kind == "number" or (token.kind in PULL and _is_label(tokens, index))
    ]
    scores, tied = [0.0, 0.0], [False, False]  # for the first n ends: the best score, and whether it ties the last two
    for left, right in pairwise(ends):
        pull = _pull(tokens, left, right)
        better = pull > 0 and scores[-2] + pull > scores[-1]
        scores.append(scores[-2] + pull if better else scores[-1])
        tied.append(better)
    links, count = [], len(ends)
    while count > 1:
        if tied[count]:
            left, right = ends[count - 2], ends[count - 1]
            links.append((left, right) if tokens[left].kind == "number" else (right, left))
        count -= 2 if tied[count] else 1
    return links


def _is_label(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.figure or token.text == UNNUMBERED:
        return False
    if token.kind == "form":
        return not _qualifies_a_trait(tokens, index)
    if token.kind in ("dice", "successes"):
        return not _measures_a_term(tokens, index)
    if token.meaning == "willpower" and _is_willpower_in_passing(tokens, index):
        return at(tokens, index - 1).kind == "number"
    if token.kind == "damage":
        return at(tokens, index + 1).kind != "dice"
    if token.kind == "rating":
        return at(tokens, index - 1).kind not in TERMS and at(tokens, index + 1).kind not in PULL
    return True


def _qualifies_a_trait(tokens: list[Token], index: int) -> bool:
    """As the form does in "Str in Crinos is 8", "Crinos Str 8" and "Str (Crinos) 8"."""
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    bracketed = at(tokens, index - 2).kind in TRAITS and after.kind == "close"
    return bracketed or before.kind == "in" or before.kind in TRAITS or after.kind in TRAITS


def _measures_a_term(tokens: list[Token], index: int) -> bool:
    """The figure of "2 dice of armor" or "+ 1 die for claws" is the term's."""
    after = at(tokens, index + 1).kind
    leads_on = after in ("of", "from", "carry") or (after == "for" and is_added(tokens, index))
    return leads_on and beside(tokens, index, 1, _OF, 3).kind in _GIVEN_IN_DICE


def _is_willpower_in_passing(tokens: list[Token], index: int) -> bool:
    """As in "4 with Willpower", where the 4 counts successes."""
    joined_on = beside(tokens, index, -1, FILLER).kind in ("with", "plus", "and")
    return joined_on and at(tokens, index + 1).kind not in ("number", "colon")


def _pull(tokens: list[Token], left: int, right: int) -> float:
    first, second = tokens[left], tokens[right]
    if (first.kind == "number") == (second.kind == "number") or right - left - 1 > _LONGEST_LINK:
        return 0
    between, before = tokens[left + 1 : right], at(tokens, left - 1)
    if first.kind == "number":
        return _pull_back(second, first, between, before)
    return _pull_on(first, between, before, at(tokens, right + 1))


# A label after its number: "2 for claws". `before` is the token before the number.


def _pull_back(label: Token, number: Token, between: list[Token], before: Token) -> float:
    if label.meaning == "result" or (number.out_of is not None and label.kind != "point"):
        return 0
    if between and not _reaches_back(label, between, before):
        return 0
    linking = [token.kind for token in between]
    if label.kind == "point" and (before.kind == "spend" or "points" in linking):
        return _STRONGEST
    pull = PULL[label.kind][1] - _PER_TOKEN * len(between)
    if "open" in linking:  # "4 (Dex)" is one term, where "4 (successes ..." starts a remark
        pull += 0.6 if label.kind in TERMS else -8
    return pull


def _reaches_back(label: Token, between: list[Token], before: Token) -> bool:
    signed = before.kind in OPERATORS
    if label.kind in ("wounds", "split", "form") and not signed and before.kind != "open":
        return False
    if any(token.text in ("=", "so") for token in between):
        return False
    allowed = _allowed_before(label, signed)
    strange = [token.kind for token in between if token.kind not in allowed]
    if label.kind in ("armor", "arms"):  # "2 for the old leather jacket"
        return strange.count("word") == len(strange) <= 2
    return not strange


def _allowed_before(label: Token, signed: bool) -> frozenset[str]:
    if label.kind in TERMS:
        return _BEFORE_SIGNED_TERM if signed else _BEFORE_TERM
    if label.kind == "damage":
        return kinds("points of")
    if label.kind == "dice":
        return _BEFORE_DICE | _BEFORE_DIE if label.text == "die" else _BEFORE_DICE
    return _BEFORE_UNIT


# A label before its number: "Brawl of 3". `before` is the token before the label, and `after` that after the number.


def _pull_on(label: Token, between: list[Token], before: Token, after: Token) -> float:
    pull = PULL[label.kind][0]
    starts_a_sum = label.kind in ("pool", "dice") and after.kind in OPERATORS  # "pool 4 + 3"
    named_only = before.kind in ("the", "with") or after.kind == "attribute"  # "with the axe: 4 Dex"
    heads_a_sum = label.kind == "arms" and named_only and "colon" in kinds_in(between)
    if not pull or starts_a_sum or heads_a_sum:
        return 0
    if not between:
        return _WEAKEST if label.kind in ("dice", "successes", "type", "levels") else pull
    if not _reaches_on(label, between, before, after):
        return 0
    totals = any(token.text == "=" for token in between) or (
        before.kind in ("number", "the") and "equals" in kinds_in(between)
    )
    return max(pull - _PER_TOKEN * len(between) - (3 if totals else 0), _WEAKEST)


def _reaches_on(label: Token, between: list[Token], before: Token, after: Token) -> bool:
    if label.kind == "round":
        return False
    if label.kind in _SIGNED and between[-1].kind in OPERATORS:
        if _starts_next_term(label, between[-1], before, after):
            return False
        between = between[:-1]
    return all(_leads_on(label, token) and not _ends_term(label, token, before) for token in between)


def _starts_next_term(label: Token, sign: Token, before: Token, after: Token) -> bool:
    """As the second plus does in "+ claws + 2 carry"."""
    return sign.text != "-" and after.kind in TERMS and (label.kind == "point" or before.kind == "plus")


def _leads_on(label: Token, token: Token) -> bool:
    if token.kind in AFTER_LABEL or token.kind == "form" or token.text == "x":
        return True
    return label.kind in ("armor", "point") and token.text in _CHANGES


def _ends_term(label: Token, token: Token, before: Token) -> bool:
    """What follows "(claws)", "+ claws =" or "die =" is a total."""
    if token.kind == "close" or (token.text == "=" and label.text == "die"):
        return True
    return token.text in ("=", "so") and before.kind == "plus"

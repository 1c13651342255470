"""Whether "2 Rage" is a payment, and not a pool, a rating or what is left."""

from parsers.reading.spotting import has_kind
from parsers.reading.statements.purposes import leads_to_purpose
from parsers.reading.tokens import BRACKETS, FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Figure

_TO_VERB = FILLER | kinds("colon points of another extra open has")
_ROLLED = kinds("half faces d10 difficulty dice")
_ROLLS = kinds("rage-roll raging-up roll escape activate")


def amount_paid(tokens: list[Token], index: int, mechanics: bool, in_roll: bool) -> Figure | None:
    """How many of the point at `index` change hands, if any do."""
    token = tokens[index]
    if token.figure is None:
        return _unnumbered_amount(tokens, index, mechanics)
    if token.sign < 0:
        return token.figure
    if not token.figure_first:  # "spends Rage 2"
        return (
            token.figure if has_kind(_clause(tokens, index)[:2], {"spend"}) and not _is_rolled(tokens, index) else None
        )
    if _has_paying_verb(tokens, index, mechanics) or _is_added_to_spend(tokens, index):
        return token.figure
    if _is_pool(tokens, index, in_roll):
        return None
    if _is_spelt_out(tokens, index):
        return token.figure
    if _is_term_or_tally(tokens, index):
        return None
    return token.figure if _is_listed(tokens, index) or _is_shorthand(tokens, index, token.figure, mechanics) else None


def is_regained(tokens: list[Token], index: int) -> bool:
    return beside(tokens, index, -1, _TO_VERB | {"use"}).kind == "regain" or at(tokens, index + 1).text == "back"


def _verb(tokens: list[Token], index: int) -> str:
    return beside(tokens, index, -1, _TO_VERB).kind


def _clause(tokens: list[Token], index: int) -> list[Token]:
    return reaching(tokens, index, -1, kinds("semicolon bar faces successes half status left"), 16)


def _is_rolled(tokens: list[Token], index: int) -> bool:
    return at(tokens, index + 1).kind in _ROLLED


def _has_paying_verb(tokens: list[Token], index: int, mechanics: bool) -> bool:
    """In story, one may "use her rage" and pay nothing."""
    token, after, verb = tokens[index], at(tokens, index + 1), _verb(tokens, index)
    if verb in ("spend", "regain") or after.kind == "spend" or after.text == "back":
        return True
    return verb == "use" and (mechanics or (token.figure is not None and token.meaning != "rage"))


def _unnumbered_amount(tokens: list[Token], index: int, mechanics: bool) -> Figure | None:
    """The 2 of "Rage spent: 2", or the one point of "spends Rage to shift"."""
    token = tokens[index]
    if beside(tokens, index, 1, kinds("colon")).kind == "spend":
        number = beside(tokens, index, 1, kinds("colon spend"))
        if number.kind == "number":
            return number.figure
    paid = _has_paying_verb(tokens, index, mechanics) and (mechanics or _is_in_game_terms(tokens, index))
    return Figure(1, token.start, token.end) if paid or _buys_something(tokens, index, mechanics) else None


def _is_in_game_terms(tokens: list[Token], index: int) -> bool:
    """As in "a point of Rage" and "Rage for..."."""
    return at(tokens, index + 1).kind in ("for", "at") or has_kind(_clause(tokens, index)[:3], {"points", "another"})


def _buys_something(tokens: list[Token], index: int, mechanics: bool) -> bool:
    """With no verb of paying: "Rage buys a bite", "another Rage for...", "Rage to shift"."""
    after = at(tokens, index + 1).kind
    if after == "buy" or (at(tokens, index - 1).text == "another" and (mechanics or after in ("for", "colon"))):
        return True
    opens_item = mechanics and _verb(tokens, index) in ("", "comma", "and", "ordinal")
    return opens_item and after in ("for", "at", "colon") and leads_to_purpose(tokens, index)


def _is_added_to_spend(tokens: list[Token], index: int) -> bool:
    """The Gnosis of "spends 1 Rage + 1 Gnosis"."""
    earlier = at(tokens, index - 2)
    return tokens[index].sign > 0 and earlier.kind == "point" and earlier.used


def _is_pool(tokens: list[Token], index: int, in_roll: bool) -> bool:
    """The dice of a Rage, Gnosis or Willpower roll."""
    dice_follow = beside(tokens, index, 1, kinds("open close equals")).kind in ("dice", "d10")
    if not (in_roll or dice_follow or has_kind(_clause(tokens, index), _ROLLS)):
        return False
    could_be_dice = tokens[index].value > 1 or beside(tokens, index, 1, BRACKETS).kind == "equals"
    return could_be_dice and not leads_to_purpose(tokens, index)


def _is_spelt_out(tokens: list[Token], index: int) -> bool:
    """As in "two points of Rage" and "a Rage to shift"."""
    token = tokens[index]
    if not token.spelt_figure:
        return False
    has_purpose = at(tokens, index + 1).kind in ("for", "at") and leads_to_purpose(tokens, index)
    return has_purpose or bool(token.between & {"point", "points"})


def _is_term_or_tally(tokens: list[Token], index: int) -> bool:
    """As in "+ 1 from Willpower", "5 Rage halved", "3 Rage left" and "is at 3 Rage"."""
    token, after = tokens[index], at(tokens, index + 1)
    starts_sum = after.kind == "plus" and at(tokens, index + 2).kind != "point"
    if token.sign > 0 or starts_sum or token.between & {"for", "from"} or _is_rolled(tokens, index):
        return True
    if after.kind == "left" or at(tokens, index - 1).kind == "has":
        return True
    return _verb(tokens, index) in ("roll", "at", "with", "equals") and not leads_to_purpose(tokens, index)


def _is_listed(tokens: list[Token], index: int) -> bool:
    """One of several things under one "spends" or "spent"."""
    later = reaching(tokens, index, 1, kinds("semicolon bar attribute faces d10 half"))
    return has_kind(_clause(tokens, index) + later, {"spend"})


def _is_shorthand(tokens: list[Token], index: int, figure: Figure, mechanics: bool) -> bool:
    """A bare "1 Rage", in digits."""
    token = tokens[index]
    in_digits = figure.end - figure.start <= 2 and (mechanics or not token.spelt_figure)
    return in_digits and token.text != "" and at(tokens, index - 1).kind != "in"

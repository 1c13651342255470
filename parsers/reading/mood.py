"""Whether a sentence says that a thing happened, or only that it might, or that it did not."""

from parsers.reading.spotting import has_kind, has_word, wordings
from parsers.reading.tokens import FILLER, Sentence, Token, kinds, preceding, reaching

_SOFT = FILLER | kinds("equals has at in use")
_NEXT_ROUND = ("next round", "next turn")
_CONDITIONS = ("if", "unless")
_HEDGING_KINDS = kinds("if you not")
_HEDGING_WORDS = frozenset(_NEXT_ROUND + _CONDITIONS)
_ASKING = wordings(
    "can could do does did is are should shouldn't would wouldn't isn't doesn't don't how what why may am was will"
)


def is_hedged(tokens: list[Token], index: int) -> bool:
    """For whatever reason, the writer is not doing this here and now."""
    if not _has_hedging_word(tokens, index):
        return _is_under_condition(tokens, index)
    return (
        is_supposed(tokens, index)
        or is_denied(tokens, index, kinds("spend takes word"))
        or _is_of_another_time(tokens, index)
        or _is_said_of_you(tokens, index)
    )


def is_denied(tokens: list[Token], index: int, also: frozenset[str] = frozenset()) -> bool:
    """A "not" just before it. Small words, and those of the kinds in `also`, may come between."""
    for token in reversed(preceding(tokens, index, 5)):
        if token.kind == "not":
            return True
        if token.kind not in _SOFT and token.kind not in also:
            break
    return False


def is_supposed(tokens: list[Token], index: int) -> bool:
    """An "if" or a "would" earlier in the clause, or opening the sentence."""
    clause = reaching(tokens, index, -1, kinds("comma semicolon bar colon open equals"), 8)
    return any(token.kind == "if" or _is_next_round(token) for token in clause) or _is_under_condition(tokens, index)


def is_question(sentence: Sentence) -> bool:
    """A question mark is not enough: "Dex 4 + Brawl 3 = 7?" is a roll, unsurely made."""
    if not sentence.question:
        return False
    words = [token for token in sentence.tokens if token.kind not in ("open", "colon", "comma") and token.text != "ooc"]
    wondering = has_kind(words, {"if"}) and not has_kind(words, {"attribute"})
    return wondering or has_word(words[:2], _ASKING)


def _has_hedging_word(tokens: list[Token], index: int) -> bool:
    """Most sentences have none, and one look settles them."""
    for token in tokens[index - 30 if index > 30 else 0 : index + 7]:
        if token.kind in _HEDGING_KINDS or token.text in _HEDGING_WORDS or token.meaning == "past":
            return True
    return False


def _is_under_condition(tokens: list[Token], index: int) -> bool:
    """The sentence opens with "if" or "unless", and no colon or semicolon has started it afresh."""
    for opening in tokens[:3]:
        if opening.kind != "open":
            return opening.text in _CONDITIONS and not has_kind(preceding(tokens, index, 40), {"colon", "semicolon"})
    return False


def _is_of_another_time(tokens: list[Token], index: int) -> bool:
    """As in "dodges next round", "dodges if he can" and "last month she dodged"."""
    later = reaching(tokens, index, 1, kinds("comma and open"), 6)
    put_off = any(_is_next_round(token) or token.text == "if" or _is_last_round(token) for token in later)
    return put_off or any(token.meaning == "past" for token in preceding(tokens, index, 30))


def _is_said_of_you(tokens: list[Token], index: int) -> bool:
    return has_kind(reaching(tokens, index, -1, kinds("comma i name equals colon"), 4), {"you"})


def _is_next_round(token: Token) -> bool:
    return token.text in _NEXT_ROUND and not token.used


def _is_last_round(token: Token) -> bool:
    return token.kind == "if" and token.text.startswith(("last", "earlier", "previous"))

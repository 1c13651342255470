"""Whether a sentence says that a thing happened, or only that it might, or that it did not."""

from parsers.reading.tokens import FILLER, Sentence, Token, at, kinds, reaching

_SOFT = FILLER | kinds("equals has at in use")
_ASKING = {"can", "could", "do", "does", "did", "is", "are", "should", "shouldn't", "would", "wouldn't", "isn't", "doesn't",
           "don't", "how", "what", "why", "may", "am", "was", "will"}  # fmt: skip


def is_denied(tokens: list[Token], index: int, also: frozenset[str] = frozenset()) -> bool:
    for token in reaching(tokens, index, -1, frozenset(), 5):
        if token.kind == "not":
            return True
        if token.kind not in _SOFT and token.kind not in also:
            break
    return False


def is_supposed(tokens: list[Token], index: int) -> bool:
    """An "if" or a "would" earlier in the clause, or opening the sentence."""
    opening = next((token for token in tokens[:3] if token.kind != "open"), tokens[0])
    earlier = reaching(tokens, index, -1, kinds("comma semicolon bar colon open equals"), 8)
    return any(token.kind == "if" or _is_next_round(token) for token in earlier) or (
        opening.text in ("if", "unless") and not _starts_afresh(tokens, index)
    )


def _is_next_round(token: Token) -> bool:
    return token.text in ("next round", "next turn") and not token.used


def _starts_afresh(tokens: list[Token], index: int) -> bool:
    return any(token.kind in ("colon", "semicolon") for token in reaching(tokens, index, -1, frozenset(), 40))


def is_hedged(tokens: list[Token], index: int) -> bool:
    past = any(
        _is_next_round(t) or t.text == "if" or (t.kind == "if" and t.text.startswith(("last", "earlier", "previous")))
        for t in reaching(tokens, index, 1, kinds("comma and open"), 6)
    )
    addressed = any(token.kind == "you" for token in reaching(tokens, index, -1, kinds("comma i name equals colon"), 4))
    past = past or any(token.meaning == "past" for token in tokens[max(0, index - 30) : index])
    return past or addressed or is_supposed(tokens, index) or is_denied(tokens, index, kinds("spend takes word"))


def is_question(sentence: Sentence) -> bool:
    words = [token for token in sentence.tokens if token.kind not in ("open", "colon", "comma") and token.text != "ooc"]
    wondering = any(token.kind == "if" for token in words) and not any(token.kind == "attribute" for token in words)
    return sentence.question and (wondering or any(at(words, place).text in _ASKING for place in range(2)))

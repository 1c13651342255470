"""Numbers that may be figures and are in no move. They are reported, so that nothing passes unchecked."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from parsers.reading.moves.draft import Draft, placed_by
from parsers.reading.moves.layout import Layout
from parsers.reading.text.passage import Passage, Token, kinds
from pbp.model.move import Move, Unread

_ABOUT_WOUNDS = kinds("type levels healing")
_MARKUP = ("ooc", "spoiler", "rolls", "mechanics", "crunch")
_MOST_UNKNOWN_LINES = 5


def unread_sentences(layout: Layout, drafts: Sequence[Draft], left_out: Sequence[Token]) -> Iterator[Move]:
    """One that is left out of a roll makes that roll's figures a guess instead."""
    passage = layout.passage
    placed = placed_by(drafts)
    read = {token.sentence for token in placed}
    for token in (token for token in left_out if token not in placed):
        if roll := layout.roll_around(token.place):
            roll.doubt("figures", 0)
        elif _is_added_up_next(layout, token):
            continue
        elif token.sentence not in read and (
            token.kind != "number" or _is_among_figures(passage.sentences[token.sentence])
        ):
            read.add(token.sentence)
            yield unread_sentence(passage, token)


def unread_sentence(passage: Passage, token: Token) -> Move:
    words = passage.sentences[token.sentence]
    about_wounds = any(word.kind in _ABOUT_WOUNDS for word in words)
    actor = passage.own[0] if passage.voice == "player" else None
    return Unread(start=words[0].start, end=words[-1].end, actor=actor, about_wounds=about_wounds)


def _is_added_up_next(layout: Layout, token: Token) -> bool:
    """Prose names a pool's parts in one sentence, and adds them up in the next."""
    roll = layout.roll_after(token.place)
    if roll is None or (roll.first.line, roll.first.sentence) != (token.line, token.sentence + 1):
        return False
    return token.value in [term.value for term in roll.tokens("term")]


def _is_among_figures(words: Sequence[Token]) -> bool:
    """A lone number that may or may not be a tally is not worth a moderator's time."""
    return sum(word.is_figure for word in words) > 1


def lines_in_unknown_words(passage: Passage, drafts: Sequence[Draft]) -> Iterator[Move]:
    """A line that stands where mechanics would, with no word that pbp knows, may be any move or none."""
    lines = {line: list(tokens) for line, tokens in groupby(passage.tokens, lambda token: token.line)}
    unknown = (line for line, tokens in lines.items() if _is_in_unknown_words(passage, tokens, bool(drafts)))
    for line in islice(unknown, _MOST_UNKNOWN_LINES):
        reach = 1 if any(token.is_figure for token in lines[line]) else 0  # the next line may go on from it
        for draft in drafts:
            if draft.first.line - reach <= line <= draft.last.line:
                draft.doubt("kind", 0)
        yield Unread(start=lines[line][0].start, end=lines[line][-1].end, guessed=frozenset({"kind"}))


def _is_in_unknown_words(passage: Passage, tokens: Sequence[Token], beside_mechanics: bool) -> bool:
    written = ((token, passage.post.text[token.start : token.end]) for token in tokens if not token.settled)
    words = [token for token, text in written if len(text) > 1 and text[0].isalpha() and token.text not in _MARKUP]
    if not words or any(token.kind not in ("word", "name") or token.meaning for token in words):
        return False
    if any(token.is_a_fighter for token in words):
        return False
    set_apart = any(token.is_figure or token.aside for token in tokens)
    return any(token.kind == "word" for token in words) and (
        set_apart or beside_mechanics or passage.voice == "storyteller"
    )

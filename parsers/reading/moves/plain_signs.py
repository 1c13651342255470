"""Plain signs in the text that a move may be misread, however sure of it the tagger is."""

from collections.abc import Sequence

from parsers.reading.moves.draft import Draft, placed_by
from parsers.reading.moves.layout import Layout
from parsers.reading.moves.odd_figures import hangs_together, has_odd_figures
from parsers.reading.text.passage import Token, kinds
from pbp.model.kind import Kind
from pbp.model.move import OPENING_POSTS

# A long fight has so many moves that a small chance of misreading each adds up, so more is asked after its opening.
_SURE_OF_THE_FIGURES, _SURE_OF_THE_KIND = 0.95, 0.9
_CLOSE, _REACH, _LONGEST_SENTENCE = 5, 40, 200  # tokens
_OF_AN_ATTACK = kinds("attack weapon attribute ability")
_SUPPOSES = kinds("if would could might unless suppose i'd he'd she'd why should")
_ANOTHER_ROLL = kinds("healing raging-up rage-roll initiative")


def doubt_on_plain_signs(layout: Layout, drafts: Sequence[Draft]) -> None:
    placed, used = placed_by(drafts), {word for each in drafts for word in (each.first, *each.labels.values())}
    for draft in drafts:
        if has_odd_figures(layout, draft, placed) or _words_belie_its_figures(layout, draft, used):
            draft.doubt("figures", 0)
        if any(sign(layout, draft) for sign in (_is_supposed, _shows_the_last_rolls_dice, _is_dice_alone)):
            draft.doubt("kind", 0)
        if _borrows(layout, draft, "silver"):
            draft.doubt("weapon", 0)
        if layout.passage.post.number > OPENING_POSTS:
            _doubt_close_calls(draft)
    for draft in drafts:
        if not draft.is_roll and draft.figures and "figures" in draft.guessed:
            _doubt_the_roll_around(layout, draft)


def _words_belie_its_figures(layout: Layout, draft: Draft, used: set[Token]) -> bool:
    """`used` are the words that state a move or label a term."""
    return (
        any(sign(layout, draft) for sign in (_runs_on, _only_talks_of_a_botch, _spends_what_it_does_not_name))
        or _goes_on_to_cancel_ones(layout, draft)
        or any(_borrows(layout, draft, note) for note in ("botch", "willpower"))
        or _passes_over_willpower(layout, draft, used)
    )


def _doubt_close_calls(draft: Draft) -> None:
    if draft.chances.get("kind", 1) < _SURE_OF_THE_KIND:
        draft.doubt("kind", 0)
    if draft.chances.get("figures", 1) < _SURE_OF_THE_FIGURES and not hangs_together(draft):
        draft.doubt("figures", 0)


def _only_talks_of_a_botch(layout: Layout, draft: Draft) -> bool:
    """The word is only in a question or a supposition."""
    if draft.notes.isdisjoint(("botch", "no-botch")):
        return False
    near = (*layout.body(draft), *layout.passage.after(draft.last.place, _REACH))
    said = [layout.passage.sentences[word.sentence][:_LONGEST_SENTENCE] for word in near if word.kind == "botch"]
    return bool(said) and all(any(word.text == "?" or word.kind == "if" for word in words) for words in said)


def _goes_on_to_cancel_ones(layout: Layout, draft: Draft) -> bool:
    """Its count is of the hits alone, and the words after it speak of the 1s, so they were not forgotten."""
    hits, net = draft.counts
    if hits == net or draft.value("successes") != hits:
        return False
    after, last = layout.roll_after(draft.last.place), draft.last.place
    words = layout.passage.after(last, min(_REACH // 2, after.first.place - last - 1) if after else _REACH // 2)
    return any(word.kind == "failures" for word in words)


def _doubt_the_roll_around(layout: Layout, draft: Draft) -> None:
    """A figure that was doubtfully taken for a move of its own may be that roll's."""
    if (roll := layout.roll_around(draft.first.place)) and not hangs_together(roll):
        roll.doubt("figures", 0)


def _spends_what_it_does_not_name(layout: Layout, draft: Draft) -> bool:
    """The words near it have neither the point's name nor its first letter."""
    point = draft.parts.get(draft.first, "") if draft.kind is Kind.SPEND else ""
    near = (*layout.passage.before(draft.first.place, _REACH), *layout.passage.after(draft.last.place, _REACH))
    return bool(point) and not any(
        point in (word.meaning, word.kind.removesuffix("-action")) or word.text == point[0] for word in near
    )


def _is_dice_alone(layout: Layout, draft: Draft) -> bool:
    """An account that plays nobody has posted them, with no word of what they are for."""
    passage = layout.passage
    is_a_rollers = draft.kind is Kind.ATTACK and bool(draft.faces) and passage.voice in ("bot", "stranger")
    return is_a_rollers and _OF_AN_ATTACK.isdisjoint(
        token.kind for token in (*layout.lead(draft, _REACH), *layout.body(draft), *layout.trail(draft))
    )


def _shows_the_last_rolls_dice(layout: Layout, draft: Draft) -> bool:
    """A roller's line under a typed one of the same size may be the same roll."""
    last = layout.roll_before(draft.first.place) if draft.faces else None
    if last is None or last.faces or last.kind != draft.kind or any(draft.tokens("term")):
        return False
    return len(draft.faces) == (last.pool or last.sum_of_terms)


def _runs_on(layout: Layout, draft: Draft) -> bool:
    """Its count is on a later line, behind a word that heads something else."""
    if not draft.is_roll or draft.first.line == draft.last.line:
        return False
    heads = (token for token in layout.body(draft) if token.line == draft.last.line)
    first = next(heads, draft.last)
    return first.kind != draft.kind and (first.kind in _ANOTHER_ROLL or first.meaning in ("rage", "gnosis"))


def _is_supposed(layout: Layout, draft: Draft) -> bool:
    """Damage and a soak are often rolled in case they are needed, and are moves all the same."""
    if draft.is_roll and not any(draft.tokens("pool", "face", "successes", "total")):
        rest = layout.passage.after(draft.last.place, _LONGEST_SENTENCE)
        if any(token.text in _SUPPOSES for token in rest if token.sentence == draft.last.sentence):
            return True
    if draft.kind not in (Kind.ATTACK, Kind.SPEND, Kind.WOUND, Kind.TALLY, Kind.GIFT):
        return False
    lead = (token for token in layout.lead(draft) if token.sentence == draft.first.sentence)
    sentence = layout.passage.sentences[draft.first.sentence]
    only_asks = not draft.is_roll and draft.kind in (Kind.SPEND, Kind.GIFT) and sentence[-1].text == "?"
    return only_asks or any(token.text in _SUPPOSES for token in lead)


def _borrows(layout: Layout, draft: Draft, note: str) -> bool:
    """It has this note only by a word that is outside its own sentences, and may be another roll's."""
    if (
        note not in draft.notes
        or not draft.is_roll
        or (note == "willpower" and draft.kind not in (Kind.DAMAGE, Kind.SOAK))
    ):
        return False
    passage, before, after = layout.passage, layout.roll_before(draft.first.place), layout.roll_after(draft.last.place)
    near = (*passage.before(draft.first.place, _REACH), *layout.body(draft), *passage.after(draft.last.place, _REACH))

    def is_its_own(word: Token) -> bool:
        if word.sentence < draft.first.sentence:
            return note == "silver" and word.line == draft.first.line and _is_clear_of(word, before, draft)
        if word.sentence > draft.last.sentence:
            return word.line == draft.last.line and (after is None or word.sentence < after.first.sentence)
        return True

    return not any(note in (word.kind, word.meaning) and is_its_own(word) for word in near)


def _passes_over_willpower(layout: Layout, draft: Draft, used: set[Token]) -> bool:
    """It is named straight after the roll, and is neither a part of it nor a move of its own."""
    if draft.kind not in (Kind.ATTACK, Kind.DEFENSE) or "willpower" in draft.notes:
        return False
    after = (word for word in layout.trail(draft)[:_CLOSE] if word.line == draft.last.line)
    return any(word.meaning == "willpower" and word not in used for word in after)


def _is_clear_of(word: Token, before: Draft | None, draft: Draft) -> bool:
    """An attack's words go for its damage too."""
    return (
        before is None
        or word.sentence > before.last.sentence
        or (before.kind, draft.kind) == (Kind.ATTACK, Kind.DAMAGE)
    )

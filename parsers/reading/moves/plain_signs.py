"""Plain signs in the text that a move may be misread, however sure of it the tagger is."""

from collections.abc import Sequence

from parsers.reading.moves.draft import USUAL_DIFFICULTY, Draft, placed_by
from parsers.reading.moves.layout import Layout
from parsers.reading.moves.parts import LESS
from parsers.reading.text.passage import Token, kinds
from pbp.model.kind import Kind

# A long fight has so many moves that a small chance of misreading each adds up, so more is asked after its opening.
_OPENING_POSTS = 4
_SURE_OF_THE_FIGURES, _SURE_OF_THE_KIND = 0.95, 0.9
_CLOSE, _REACH = 5, 40  # tokens
_LARGEST_FIGURE = 15  # a larger number is a roller's sum of its faces
_SUPPOSES = kinds("if would could might unless suppose i'd he'd she'd why should")
_ANOTHER_ROLL = kinds("healing raging-up rage-roll initiative")


def doubt_on_plain_signs(layout: Layout, drafts: Sequence[Draft]) -> None:
    placed = placed_by(drafts)
    is_long = layout.passage.post.number > _OPENING_POSTS
    for draft in drafts:
        if _has_a_loose_number(layout, draft, placed) or _opens_a_sum(layout, draft) or _runs_on(layout, draft):
            draft.doubt("figures", 0)
        if _is_supposed(layout, draft) or (is_long and draft.chances.get("kind", 1) < _SURE_OF_THE_KIND):
            draft.doubt("kind", 0)
        if _shows_the_last_rolls_dice(layout, draft):
            draft.doubt("kind", 0)
        if _mixes_words_with_faces(layout, draft) or _may_be_the_difficulty(layout, draft):
            draft.doubt("figures", 0)
        if _borrows(layout, draft, "botch") or _borrows(layout, draft, "willpower"):
            draft.doubt("figures", 0)
        if _passes_over_willpower(layout, draft, drafts) or _has_a_tally_for_a_pool(draft):
            draft.doubt("figures", 0)
        if _borrows(layout, draft, "silver"):
            draft.doubt("weapon", 0)
        if is_long and draft.chances.get("figures", 1) < _SURE_OF_THE_FIGURES and not _hangs_together(draft):
            draft.doubt("figures", 0)


def _hangs_together(draft: Draft) -> bool:
    """Its parts make its pool, and its pool gives its faces or its count. A misreading would hardly do that."""
    signs = {token: -1 if part.endswith(LESS) else 1 for token, part in draft.parts.items()}
    parts = [(token.value or 0) * signs.get(token, 1) for token in draft.tokens("term")]
    size, count = draft.pool or sum(parts), draft.value("counted") or draft.value("successes")
    if not draft.is_roll or draft.kind is Kind.INITIATIVE or (parts and sum(parts) != size):
        return False
    if draft.faces:
        return size == len(draft.faces) and count in (None, *draft.counts)
    return count == (size + 1) // 2


def _has_a_loose_number(layout: Layout, draft: Draft, placed: set[Token]) -> bool:
    """One in the middle of a roll, or left over at the end of its sentence, may be the figure that was meant."""
    if not draft.is_roll:
        return False
    rest = (token for token in layout.trail(draft) if token.sentence == draft.last.sentence)
    numbers = (token for token in (*layout.body(draft), *rest) if token.kind == "number" and token not in placed)
    numbers = (token for token in numbers if not _is_explained(layout, token))
    read = {token.value for _, token in draft.figures}
    return any(token.value not in read and (token.value or 0) <= _LARGEST_FIGURE for token in numbers)


def _is_explained(layout: Layout, number: Token) -> bool:
    """As in "+ 1 Willpower", "from the 4", or a roller's "7, 2, 5, total 14"."""
    before = [token.kind for token in layout.passage.before(number.place, 3)]
    is_a_rollers_sum = before == ["total", "comma", "faces"] and any(
        token.kind == "d10" for token in layout.passage.sentences[number.sentence]
    )
    return layout.passage.at(number.place + 1).kind == "point" or before[:1] == ["the"] or is_a_rollers_sum


def _mixes_words_with_faces(layout: Layout, draft: Draft) -> bool:
    """In "7, 9, 2, 3, two", the word is hardly a fifth face."""
    faces = (face for token in draft.tokens("face") for face in token.faces or (token.figure,))
    spelt = {layout.passage.post.text[face.start].isalpha() for face in faces}
    return len(spelt) > 1 and draft.pool != len(draft.faces)


def _may_be_the_difficulty(layout: Layout, draft: Draft) -> bool:
    """The 6 of "6: 7 9 2 6 3 4 5" is not called dice, and there are not six of them."""
    pool = next(draft.tokens("pool"), None)
    if (
        pool is None
        or pool.kind != "number"
        or len(draft.faces) in (0, draft.pool)
        or any(draft.tokens("term", "difficulty"))
    ):
        return False
    return pool.value == USUAL_DIFFICULTY and not {"dice", "pool"} & {
        layout.passage.at(pool.place + n).kind for n in (-2, -1, 1)
    }


def _shows_the_last_rolls_dice(layout: Layout, draft: Draft) -> bool:
    """A roller's line under a typed one of the same size may be the same roll."""
    last = layout.roll_before(draft.first.place) if draft.faces else None
    if last is None or last.faces or last.kind != draft.kind or any(draft.tokens("term")):
        return False
    return len(draft.faces) == (last.pool or last.sum_of_terms)


def _opens_a_sum(layout: Layout, draft: Draft) -> bool:
    """The 4 of "takes 4 - 2 = 2" is no result."""
    if draft.kind is not Kind.WOUND and not (draft.is_roll and draft.figures[-1][0] == "successes"):
        return False
    after = [token.kind for token in layout.passage.after(draft.last.place, 3)]
    return after in (["minus", "number", "equals"], ["plus", "number", "equals"])


def _runs_on(layout: Layout, draft: Draft) -> bool:
    """Its count is on a later line, behind a word that heads something else."""
    if not draft.is_roll or draft.first.line == draft.last.line:
        return False
    heads = (token for token in layout.body(draft) if token.line == draft.last.line)
    first = next(heads, draft.last)
    return first.kind != draft.kind and (first.kind in _ANOTHER_ROLL or first.meaning in ("rage", "gnosis"))


def _is_supposed(layout: Layout, draft: Draft) -> bool:
    """Damage and a soak are often rolled in case they are needed, and are moves all the same."""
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


def _passes_over_willpower(layout: Layout, draft: Draft, drafts: Sequence[Draft]) -> bool:
    """It is named straight after the roll, and is neither a part of it nor a move of its own."""
    if draft.kind not in (Kind.ATTACK, Kind.DEFENSE) or "willpower" in draft.notes:
        return False
    after = (word for word in layout.trail(draft)[:_CLOSE] if word.line == draft.last.line)
    used = {word for each in drafts for word in (each.first, *each.labels.values())}
    return any(word.meaning == "willpower" and word not in used for word in after)


def _has_a_tally_for_a_pool(draft: Draft) -> bool:
    """Such as the boxes in "Ghoul (5/7) dodges"."""
    return bool(draft.faces) and any((token.over or 0) > 2 for token in draft.tokens("pool", "term"))


def _is_clear_of(word: Token, before: Draft | None, draft: Draft) -> bool:
    """An attack's words go for its damage too."""
    return (
        before is None
        or word.sentence > before.last.sentence
        or (before.kind, draft.kind) == (Kind.ATTACK, Kind.DAMAGE)
    )

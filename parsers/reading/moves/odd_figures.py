"""Signs in a move's numbers that they are not what they were taken for."""

from parsers.reading.moves.draft import USUAL_DIFFICULTY, Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.moves.parts import LESS
from parsers.reading.text.passage import Token, kinds
from pbp.model.kind import Kind

_LARGEST_FIGURE = 15  # a larger number is a roller's sum of its faces
_FAR = 3  # dice
_ONE_A_POOL = kinds("weapon attribute carry")
_SO = kinds("equals arrow")


def has_odd_figures(layout: Layout, draft: Draft, placed: set[Token]) -> bool:
    """`placed` are the figures of all the post's moves."""
    alone = (_has_two_rolls_parts, _has_counts_at_odds, _has_a_tally_for_a_pool)
    among_words = (
        _is_only_a_list,
        _has_a_total_for_a_face,
        _mixes_words_with_faces,
        _may_be_the_difficulty,
        _opens_a_sum,
    )
    return (
        _has_a_loose_number(layout, draft, placed)
        or any(sign(draft) for sign in alone)
        or any(sign(layout, draft) for sign in among_words)
    )


def hangs_together(draft: Draft) -> bool:
    """Its parts make its pool, and its pool gives its faces or its count. A misreading would hardly do that."""
    parts = _sum_of_its_parts(draft)
    size, count = draft.pool or parts, draft.value("counted") or draft.value("successes")
    if not draft.is_roll or draft.kind is Kind.INITIATIVE or (any(draft.tokens("term")) and parts != size):
        return False
    if draft.faces:
        return size == len(draft.faces) and count in (None, *draft.counts)
    return count == (size + 1) // 2


def _sum_of_its_parts(draft: Draft) -> int:
    signs = {token: -1 if part.endswith(LESS) else 1 for token, part in draft.parts.items()}
    return sum((token.value or 0) * signs.get(token, 1) for token in draft.tokens("term"))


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


def _has_two_rolls_parts(draft: Draft) -> bool:
    """No pool has two of some parts, nor initiative two dice. Nor does anyone add up so far short."""
    parts = [draft.parts.get(token, "") for token in draft.tokens("term")]
    if draft.kind is Kind.INITIATIVE:
        return len(draft.faces) > 1
    total = _sum_of_its_parts(draft)
    is_far_short = draft.pool is not None and draft.pool + _FAR < total and draft.pool != (total + 1) // 2
    return any(parts.count(part) > 1 for part in _ONE_A_POOL) or (is_far_short and len(parts) > 3)


def _has_counts_at_odds(draft: Draft) -> bool:
    """Its first count was taken to be before Willpower, though nothing speaks of that and it is not one short."""
    first, last = draft.value("counted"), draft.value("successes")
    is_worked_out = "term" in [role for role, _ in draft.figures[-2:]]  # as in "4 - 1 wounds = 3"
    if first is None or last is None or is_worked_out:
        return False
    return last - first not in (0, 1) and "willpower" not in draft.notes


def _is_only_a_list(layout: Layout, draft: Draft) -> bool:
    """In "Dex 3 + Firearms 3, pistol (4 dice)" nothing says that the last figure is the sum, and nothing is rolled."""
    if [role for role, _ in draft.figures[-2:]] != ["term", "pool"] or _sum_of_its_parts(draft) == draft.pool:
        return False
    between = layout.passage.tokens[draft.figures[-2][1].place : draft.last.place]
    return not any(draft.tokens("face", "successes")) and _SO.isdisjoint(token.kind for token in between)


def _has_a_total_for_a_face(layout: Layout, draft: Draft) -> bool:
    return any(layout.passage.at(face.place - 1).kind == "total" for face in list(draft.tokens("face"))[1:])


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


def _has_a_tally_for_a_pool(draft: Draft) -> bool:
    """Such as the boxes in "Ghoul (5/7) dodges"."""
    return bool(draft.faces) and any((token.over or 0) > 2 for token in draft.tokens("pool", "term"))


def _opens_a_sum(layout: Layout, draft: Draft) -> bool:
    """The 4 of "takes 4 - 2 = 2" is no result."""
    if draft.kind is not Kind.WOUND and not (draft.is_roll and draft.figures[-1][0] == "successes"):
        return False
    after = [token.kind for token in layout.passage.after(draft.last.place, 3)]
    return after in (["minus", "number", "equals"], ["plus", "number", "equals"])

"""A post's moves side by side: the order in which they take effect, which are one, and which are corrections."""

from bisect import bisect_left
from collections import Counter
from dataclasses import replace

from parsers.reading.text.zones import Line
from pbp.model.kind import Kind
from pbp.model.move import Attack, InForm, Initiative, Move, OtherRoll, Shift, Tally

_SETS_UP_A_ROLL = (
    Kind.SPEND, Kind.IN_FORM, Kind.FORM_HINT, Kind.GIFT_HINT, Kind.SPLIT, Kind.NO_DEFENSE, Kind.SHIFT, Kind.GIFT,
)  # fmt: skip


def in_order(moves: list[Move]) -> list[Move]:
    """The order of the text, except that what is spent or said in the middle of a roll comes before it.

    So does the form that a character is said to be in, in a post that only enters them with an initiative.
    """
    rolls = sorted(
        (move for move in moves if move.has_figures and "again" not in move.notes), key=lambda move: move.start
    )
    starts = [roll.start for roll in rolls]

    changes = Counter(move.actor for move in moves if isinstance(move, InForm | Shift))
    rolled = {roll.actor: roll for roll in rolls}

    def place(move: Move) -> tuple[int, int, int]:
        if isinstance(move, InForm) and changes[move.actor] == 1 and isinstance(rolled.get(move.actor), Initiative):
            return min(move.start, rolled[move.actor].start), 0, move.start
        begun = bisect_left(starts, move.start)
        within = begun and move.kind in _SETS_UP_A_ROLL and move.start < rolls[begun - 1].end
        return (starts[begun - 1], 0, move.start) if within else (move.start, 1, 0)

    places: list[tuple[int, int, int]] = []
    for move in moves:  # one that is said once for several blows stays behind the move before it
        places.append(max(places[-1], place(move)) if places and "again" in move.notes else place(move))
    return [move for _, move in sorted(zip(places, moves, strict=True), key=lambda pair: pair[0])]


def with_tallies_joined(moves: list[Move]) -> list[Move]:
    """The tagger reads each figure of a tally apart."""
    joined: list[Move] = []
    for move in moves:
        last = joined[-1] if joined and joined[-1].actor == move.actor else None
        if isinstance(last, Tally) and isinstance(move, Tally) and last.figures.keys().isdisjoint(move.figures):
            joined[-1] = replace(
                last,
                end=move.end,
                sentences=(last.sentences[0], move.sentences[1]) if last.sentences and move.sentences else None,
                guessed=last.guessed | move.guessed,
                figures={**last.figures, **move.figures},
                ratings={**last.ratings, **move.ratings},
            )
        else:
            joined.append(move)
    return joined


def with_preambles_set_apart(moves: list[Move]) -> list[Move]:
    """A pool that is worked out ahead of the post's own attacks is a sum to check, and no attack of its own."""
    rolled = {move.actor: move.start for move in moves if isinstance(move, Attack) and (move.faces or move.successes)}
    return [
        OtherRoll.like(move, target=None)
        if isinstance(move, Attack) and move.terms and move.start < rolled.get(move.actor, 0) and _is_unrolled(move)
        else move
        for move in moves
    ]


def _is_unrolled(move: Attack) -> bool:
    return not (move.faces or move.successes or "no-dice-shown" in move.notes) and not move.ordinal


def with_corrections(moves: list[Move], lines: list[Line]) -> list[Move]:
    """The first line with a roll from "Correction:" on replaces something; what follows it may."""
    start = next((line.start for line in lines if line.correction), None)
    if start is None:
        return moves
    first = min((move.start for move in moves if _may_correct(move, start)), default=0)
    end_of_first_line = next((line.end for line in lines if line.end >= first), 0)
    return [
        replace(move, notes=move.notes | {"correction" if move.start <= end_of_first_line else "after-correction"})
        if _may_correct(move, start)
        else move
        for move in moves
    ]


def _may_correct(move: Move, start: int) -> bool:
    return move.start >= start and bool(move.has_figures or move.measure or isinstance(move, Tally))

"""From all of a sheet's ratings to one figure a trait. Where they allow two, the trait is doubted and left out."""

from collections.abc import Iterator
from typing import NamedTuple

from parsers.reading.sheets import dots, lexicon
from parsers.reading.sheets.ratings import Rating
from pbp.model.game import PHYSICAL, POINTS, Form, Nature
from pbp.model.sheet import SheetDoubt

HIGHEST_HOMID = 5
_HIGHEST = 10
_Rated = list[tuple[Form | None, Rating]]


class Settled(NamedTuple):
    traits: dict[str, int]
    form_traits: dict[Form, dict[str, int]]
    points: dict[str, int]
    doubts: tuple[SheetDoubt, ...]
    unread: list[str]


def settle(rated: _Rated, nature: Nature, starts_in: Form | None) -> Settled:
    rated = _rescaled(list(_with_rings_read(rated)))
    unread = [rating.words for _, rating in rated if rating.note]
    own: dict[str, list[Rating]] = {}
    form_traits: dict[Form, dict[str, int]] = {}
    for form, rating in rated:
        if nature == "garou" and (rating.dots or 0) > _HIGHEST and rating.trait not in PHYSICAL:
            unread.append(rating.words)
        elif rating.trait not in PHYSICAL or form is None or form == "homid" or nature != "garou":
            own.setdefault(rating.trait, []).append(rating)
        elif rating.others:
            unread.append(rating.words)
        elif rating.dots:
            form_traits.setdefault(form, {}).setdefault(rating.trait, rating.dots)
    traits: dict[str, int] = {}
    doubts = []
    for trait, ratings in own.items():
        readings = _readings(trait, ratings)
        if len(readings) > 1:
            doubts.append(SheetDoubt(trait, "; ".join(rating.words for rating in ratings), readings))
        elif any(readings) or lexicon.is_ability(trait):
            traits[trait] = max(readings, default=0)
    if nature == "garou" and any(traits.get(trait, 0) > HIGHEST_HOMID for trait in PHYSICAL):
        # These are some other form's. Only the sheet can say which: a guess would accuse its player.
        physical = {trait: traits.pop(trait) for trait in PHYSICAL if trait in traits}
        if starts_in and starts_in != "homid":
            form_traits.setdefault(starts_in, physical)
        else:
            unread.append(", ".join(rating.words for trait in physical for rating in own[trait]))
    points = {r.trait: r.left for _, r in rated if r.left is not None and r.left != traits.get(r.trait)}
    complete = all(trait in traits for trait in PHYSICAL)
    return Settled(traits, {} if complete else form_traits, points, tuple(doubts), unread)


def _readings(trait: str, ratings: list[Rating]) -> tuple[int, ...]:
    figures = {rating.dots for rating in ratings if rating.dots is not None}
    if trait in PHYSICAL and any(figures):
        figures = {min(filter(None, figures))}  # of forms in columns, Homid's is the least
    return tuple(sorted(figures.union(*(rating.others for rating in ratings))))


def _with_rings_read(rated: _Rated) -> Iterator[tuple[Form | None, Rating]]:
    """Whether "OOOOO" is full or empty shows only in how the sheet draws its other ratings."""
    filled = {mark for _, rating in rated if (mark := dots.filled_mark(rating.marks))}
    for form, rating in rated:
        rings = dots.only_rings(rating.marks)
        if rating.left is not None:
            yield form, rating
        elif dots.may_be_empty(rings) and rings[0] not in filled:
            yield form, rating._replace(dots=0, others=() if filled else (len(rings),))
        elif rings == "0" and rings in filled:
            yield form, rating._replace(others=(1,))
        elif rings.startswith("o") and rings.strip("o"):  # small rings first: either kind may be the filled one
            yield form, rating._replace(others=(len(rings) - rings.count("o"),))
        else:
            yield form, rating


def _rescaled(rated: _Rated) -> _Rated:
    """Points that are all out of ten are ratings. One alone, "Rage 4/10", may as well be what is left of ten."""
    fractions = [rating for _, rating in rated if rating.dots and rating.left is not None]
    if {rating.dots for rating in fractions} != {_HIGHEST}:
        return rated
    alone = len({rating.trait for rating in fractions}.intersection(POINTS)) == 1
    return [(form, _out_of_ten(rating, alone) if rating in fractions else rating) for form, rating in rated]


def _out_of_ten(rating: Rating, alone: bool) -> Rating:
    return rating._replace(others=(rating.left or 0,)) if alone else rating._replace(dots=rating.left, left=None)

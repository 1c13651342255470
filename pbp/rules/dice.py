"""Successes: by halving a pool, or by counting d10s."""

from collections.abc import Sequence

SIDES = 10
EASIEST = 2  # of difficulties


def halve(pool: int) -> int:
    return (max(pool, 0) + 1) // 2


def _hits(faces: Sequence[int], difficulty: int) -> int:
    return len([face for face in faces if face >= difficulty])


def count_successes(
    faces: Sequence[int], difficulty: int, *, ones_cancel: bool = True, tens_double: bool = False
) -> int:
    successes = _hits(faces, difficulty) + (faces.count(SIDES) if tens_double else 0)
    return max(successes - (faces.count(1) if ones_cancel else 0), 0)


def is_botch(faces: Sequence[int], difficulty: int, rule: str = "no-successes") -> bool:
    successes = _hits(faces, difficulty)
    return faces.count(1) > successes if rule == "more-ones" else successes == 0 and 1 in faces


def with_willpower(faces: Sequence[int], difficulty: int, successes: int, rule: str) -> int:
    """`successes` is the count without it. Under "three-dice" Willpower is already in the pool."""
    if rule == "cancellable" and faces.count(1) > _hits(faces, difficulty):
        return successes
    return successes + (rule != "three-dice")


def faces_in_pool(faces: Sequence[int], pool: int, *, tens_reroll: bool = False) -> Sequence[int]:
    """The faces that count: extra ones come off the right, though each ten may earn one more."""
    kept = max(pool, 0)
    while tens_reroll and kept < len(faces) and kept < pool + faces[:kept].count(SIDES):
        kept += 1
    return faces[:kept]


def is_sorted(faces: Sequence[int]) -> bool:
    """Whether a roller put these in order, so that dropping the last is no longer chance."""
    return len(set(faces)) > 2 and list(faces) in (sorted(faces), sorted(faces, reverse=True))

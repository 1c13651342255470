"""Whether a roll's figures hang together. The reader asks, to choose among close readings of one line."""

from collections.abc import Sequence

from pbp.rules.dice import count_successes, halve

_USUAL_DIFFICULTY = 6


def sums_that_come_out(
    terms: Sequence[int], pool: int | None, difficulty: int | None, faces: Sequence[int], successes: int | None
) -> tuple[int, int]:
    """How many of its sums come out under some rule set, and how many do not.

    >>> sums_that_come_out([4, 3], 7, None, [], 4)
    (2, 0)
    >>> sums_that_come_out([4, 3], 7, None, [], 3)
    (1, 1)
    """
    size = pool or sum(terms)
    checks = []
    if len(terms) > 1 and pool:
        checks.append(sum(terms) == pool)
    if len(faces) > 1 and size:
        checks.append(len(faces) == size)
    if successes is not None and faces:
        ways = (count_successes(faces, difficulty or _USUAL_DIFFICULTY, ones_cancel=way) for way in (True, False))
        checks.append(successes in ways)
    elif successes is not None and size and not difficulty:
        checks.append(successes == halve(size))
    return checks.count(True), checks.count(False)

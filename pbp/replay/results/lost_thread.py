"""People slip one figure at a time. Several differences at once show that it is pbp that has lost the thread."""

from collections import defaultdict
from collections.abc import Iterator

from pbp.replay.state.judge import Judge
from pbp.replay.state.verdict import Difference, Hearing, Remark, is_own_sum, verdict

# A move, by its post and its place there.
Place = tuple[int, int]
Trouble = Difference | Remark
_TOO_MANY = 3  # rules that one character breaks in one post, or pools of theirs that do not fit in a fight
_OF_A_POOL = ("pool-total", "damage-pool", "trait-value", "wound-penalty", "split-pool")


def lost_moves(judge: Judge) -> dict[Place, bool]:
    """Those whose mistakes are not to be believed, each with whether that goes for its own sums too."""
    troubles: dict[tuple[int, str | None], list[Trouble]] = defaultdict(list)
    for report in judge.reports:
        if isinstance(report, Difference) or report.loose:
            troubles[report.hearing.post.number, report.hearing.move.actor].append(report)
    lost = dict.fromkeys(_on_doubted_ratings(judge), False)
    for found in troubles.values():
        unproved = [each for each in found if not _is_proved(each)]
        for mistake in found:
            if isinstance(mistake, Difference) and _is_proved(mistake) and not mistake.hearing.confirmed:
                all_through = _is_wrong_all_through(mistake, found)
                if all_through or (not is_own_sum(mistake) and _was_astray(mistake, unproved)):
                    lost[mistake.hearing.post.number, mistake.hearing.place] = all_through
    return lost


def _on_doubted_ratings(judge: Judge) -> Iterator[Place]:
    """Once several of a character's pools have not been the record's, the next that differs proves nothing."""
    misfits: dict[str | None, set[Hearing]] = defaultdict(set)
    for report in judge.reports:
        if isinstance(report, Difference) and report.rule in _OF_A_POOL and not is_own_sum(report):
            hearing = report.hearing
            if not _is_proved(report):
                misfits[hearing.move.actor] |= set() if hearing.stands or hearing.put_right else {hearing}
            elif len(misfits[hearing.move.actor]) >= _TOO_MANY and not hearing.confirmed:
                yield hearing.post.number, hearing.place


def _is_proved(trouble: Trouble) -> bool:
    return isinstance(trouble, Difference) and verdict(trouble).level == "mistake"


def _is_wrong_all_through(mistake: Difference, found: list[Trouble]) -> bool:
    """`found` are all of that character's in the post."""
    differences = [each for each in found if isinstance(each, Difference)]
    twice_over = any(each.hearing is mistake.hearing and each.rule != mistake.rule for each in differences)
    return len({each.rule for each in differences}) >= _TOO_MANY or (twice_over and mistake.hearing.tangled)


def _was_astray(mistake: Difference, unproved: list[Trouble]) -> bool:
    """What goes wrong after it may only follow from it, and so shows nothing."""
    hearing = mistake.hearing
    if hearing.tangled:
        return any(each.hearing.place <= hearing.place or each.rule == mistake.rule for each in unproved)
    others = (each for each in unproved if isinstance(each, Difference) and each.hearing is not hearing)
    return any(each.hearing.place < hearing.place or each.rule == mistake.rule for each in others)

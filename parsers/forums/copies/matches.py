"""Which posts of a new copy are which posts of an older one. A forum's posts have ids; pasted text has none."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from parsers.forums.dates import aware
from pbp.model.thread import Post

Pairs = dict[int, int]  # from a place in the new copy to a place in the old

ALIKE = 0.75  # the share of its words that a post keeps through an ordinary edit
ZONES = 26 * 60  # minutes; a browser shows its own time zone without saying so
REACH = 20  # how far ahead an edited post is looked for

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ROUND = re.compile(rf"(?:^|[.!?] )[^\w\n]*(?:round|turn) #?(\d{{1,3}}|{'|'.join(_NUMBERS)})\b", re.I | re.M)


def match(old: Sequence[Post], new: Sequence[Post]) -> Pairs:
    pairs = _by(lambda post: post.id, old, new)
    if all(post.id for post in (*old, *new)):
        return pairs
    by_time = _by(_moment, old, new)
    pairs = _joined(pairs, {n: o for n, o in by_time.items() if _may_be(old[o], new[n])})
    return _joined(pairs, _by_words(old, _before_a_new_round(old, new)))


def same_words(old: Post, new: Post) -> bool:
    """But for an ordinary edit."""
    return old.text == new.text or _likeness(old, new) >= ALIKE


def same_moment(old: Post, new: Post) -> bool:
    """Whether both have a time, and it is the same in some time zone."""
    return bool(old.posted and new.posted) and _may_be(old, new, ZONES) and _shift(old, new) % 15 == 0


def rounds_in(post: Post) -> list[int]:
    """The rounds that it calls."""
    return [int(n) if n.isdecimal() else _NUMBERS.index(n) + 1 for n in _ROUND.findall(post.text.casefold())]


def long_before(old: Post, new: Post) -> bool:
    """By more than any difference of time zone."""
    return _shift(old, new) > ZONES


def _before_a_new_round(old: Sequence[Post], new: Sequence[Post]) -> Sequence[Post]:
    """A later round may repeat an earlier one sum for sum. Only a copy from the top can be lined up past its start."""
    if not (old and new) or all(post.posted for post in (*old, *new)):
        return new
    latest = max((number for post in old for number in rounds_in(post)), default=1)
    start = next((at for at, post in enumerate(new) if max(rounds_in(post), default=0) > latest), len(new))
    return new if start and (old[0].deleted or same_words(old[0], new[0])) else new[:start]


def _moment(post: Post) -> Hashable:
    """To the minute, which is all that a browser shows."""
    return post.posted and (post.author.casefold(), post.posted.replace(second=0))


def _joined(sure: Pairs, more: Pairs) -> Pairs:
    taken = set(sure.values())
    return {n: o for n, o in more.items() if o not in taken} | sure


def _by(name: Callable[[Post], Hashable], old: Sequence[Post], new: Sequence[Post]) -> Pairs:
    """Pairs posts whose name is theirs alone in both copies."""

    def places(posts: Sequence[Post]) -> dict[Hashable, list[int]]:
        found: dict[Hashable, list[int]] = {}
        for place, post in enumerate(posts):
            found.setdefault(name(post), []).append(place)
        return found

    olds = places(old)
    return {
        here[0]: olds[key][0] for key, here in places(new).items() if key and len(here) == len(olds.get(key, ())) == 1
    }


def _may_be(old: Post, new: Post, apart: int = 0) -> bool:
    if old.id and new.id:
        return old.id == new.id
    if old.posted and new.posted:
        seconds = old.posted.second, new.posted.second
        if abs(_shift(old, new)) > apart or (all(seconds) and seconds[0] != seconds[1]):
            return False
    return old.deleted or new.deleted or old.author.casefold() == new.author.casefold()


def _shift(old: Post, new: Post) -> int:
    """The minutes between their times, or 0 if either has none."""
    if not (old.posted and new.posted):
        return 0
    return int(aware(new.posted).timestamp() // 60 - aware(old.posted).timestamp() // 60)


def _in_step(old: Sequence[Post], new: Sequence[Post], pairs: Pairs) -> Pairs:
    """Another time zone moves every post alike. A lone post at another time is a player repeating themselves."""
    shifts = {n: _shift(old[o], new[n]) for n, o in pairs.items() if _may_be(old[o], new[n], ZONES)}
    alike = Counter(shifts.values())
    return {
        n: pairs[n] for n, by in shifts.items() if not by or (by % 15 == 0 and (alike[by] > 1 or n == pairs[n] == 0))
    }


def _by_words(old: Sequence[Post], new: Sequence[Post]) -> Pairs:
    """Lines the copies up as `diff` would. A later page that merely repeats a post ("No dodge.") pairs with nothing."""
    same = _in_step(old, new, _unchanged(old, new))
    alike = same.copy()
    for olds, news in _gaps(same, len(old), len(new)):
        alike |= _reworded(old, new, olds, news)
    if not alike:
        erased = all(post.deleted for post in old)
        return {n: n for n in range(min(len(old), len(new))) if erased and _may_be(old[n], new[n])}
    pairs, strays = alike.copy(), 0
    for olds, news in _gaps(alike, len(old), len(new)):
        # What stands in the same place, by the same author, has been rewritten.
        facing = list(
            zip(olds[::-1], news[::-1], strict=False) if _leads(olds, news) else zip(olds, news, strict=False)
        )
        pairs |= {n: o for o, n in facing if _may_be(old[o], new[n])}
        strays += sum(not old[o].deleted for o, _ in facing)
    return pairs if len(alike) > strays else {}


def _leads(olds: range, news: range) -> bool:
    return olds.start == news.start == 0


def _unchanged(old: Sequence[Post], new: Sequence[Post]) -> Pairs:
    olds, news = ([(post.author, post.text) for post in posts] for posts in (old, new))
    # The usual case, a thread that has grown, needs no search.
    shared = next((at for at, (a, b) in enumerate(zip(olds, news, strict=False)) if a != b), min(len(old), len(new)))
    blocks = SequenceMatcher(None, olds[shared:], news[shared:], autojunk=False).get_matching_blocks()
    rest = {shared + block.b + step: shared + block.a + step for block in blocks for step in range(block.size)}
    return {at: at for at in range(shared)} | rest


def _gaps(pairs: Pairs, olds: int, news: int) -> list[tuple[range, range]]:
    """The unpaired stretches of the old copy and the new, side by side."""
    edges = [(-1, -1), *sorted(pairs.items()), (news, olds)]
    return [(range(o + 1, next_o), range(n + 1, next_n)) for (n, o), (next_n, next_o) in pairwise(edges)]


def _reworded(old: Sequence[Post], new: Sequence[Post], olds: range, news: range) -> Pairs:
    pairs: Pairs = {}
    start = olds.start
    for n in news:
        nearby = (o for o in range(start, min(start + REACH, olds.stop)) if _may_be(old[o], new[n]))
        likeness, place = max(((_likeness(old[o], new[n]), -o) for o in nearby), default=(0.0, 0))
        if likeness >= ALIKE:
            pairs[n], start = -place, 1 - place
    return pairs


def _likeness(old: Post, new: Post) -> float:
    matcher = SequenceMatcher(None, old.text.split(), new.text.split())
    return matcher.ratio() if matcher.quick_ratio() >= ALIKE else 0.0

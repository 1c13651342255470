"""All that a fight's replies have yet to say. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from parsers.forums.sites import SITES
from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.board import Board, Ruling
from pbp.model.finding import Finding
from pbp.model.thread import Site
from pbp.replay.rulings.in_force import withdrawal
from pbp.replies import coverage
from pbp.replies.posted import TAKEN_BACK, bare, replies_in
from pbp.replies.said import UNKNOWN, Covered, CoveredPost, GivenRuling, Present, marked
from pbp.report.escapes import plain
from pbp.report.frame import unposted_lines
from pbp.report.render import reply_parts
from pbp.report.scope import Scope, all_mistakes
from pbp.report.secrecy import for_public


class Said:
    """What some replies add up to. `replies` are in the order that they were made."""

    def __init__(self, present: Present, replies: Sequence[Covered]) -> None:
        self.posts: dict[int, CoveredPost] = {}  # by their numbers now, as they were when last covered
        self.vanished: dict[str, CoveredPost] = {}  # by id, each with the slips that stand against it
        self.slips: dict[int, set[str]] = defaultdict(set)  # given, and not taken back
        self.rulings = replies[-1].rulings if replies else ()
        for reply in replies:
            for post, number in zip(reply.posts, present.places(reply.posts), strict=True):
                if number:
                    self.posts[number] = post
                    self.slips[number] = _standing(self.slips[number], post, set(present.slips[number]))
                elif post.id:
                    before = self.vanished.get(post.id, replace(post, told=())).told
                    self.vanished[post.id] = replace(post, told=tuple(sorted(_standing(set(before), post, set()))))


def _standing(before: set[str], post: CoveredPost, now: set[str]) -> set[str]:
    if UNKNOWN in post.taken_back and len(post.taken_back) == 1:  # the reply's words do not say which
        before = before & now if before - now else set()
    elif post.taken_back:
        before = before - {UNKNOWN, *post.taken_back}
    return before | set(post.told)


@dataclass(frozen=True, slots=True)
class News:
    """The next reply."""

    audit: Audit  # with only the rulings that it gives
    scope: Scope
    covered: Covered
    reach: int = 0  # the last post that an earlier reply covered
    new: frozenset[int] = frozenset()
    changed: frozenset[int] = frozenset()
    slips: tuple[Finding, ...] = ()
    given: tuple[Finding, ...] = ()  # the slips that an earlier reply gave

    @property
    def rulings(self) -> int:
        return len(self.audit.unposted_rulings) + len(self.audit.unposted_answers)

    @property
    def is_empty(self) -> bool:
        return not (self.scope.posts or self.scope.remarks or self.rulings)

    def parts(self, format: str, *, full: bool = False, templates: Path | None = None) -> list[str]:
        return reply_parts(self.audit, format, full=full, templates=templates, scope=self.scope)

    def covered_by(self, parts: Iterable[str]) -> Covered:
        prints = (reply.fingerprint for part in parts for reply in replies_in(part))
        return replace(self.covered, fingerprints=tuple(dict.fromkeys(prints)))


def news_of(audit: Audit, present: Present, said: Said, board: Board, since: int | None = None) -> News:
    """`audit` is of the fight as it stood at some post, and `present` of all of it.

    With `since`, the reply gives everything from that post on, even if it has been said, and nothing before it.
    """
    last, reach = len(audit.posts), max(said.posts, default=0)
    new = _new_posts(audit, said, board)
    changed = {n for n, was in said.posts.items() if n <= last and _differs(was, present.covered(n))}
    told: dict[int, list[str]] = defaultdict(list)
    slips, silent = [], set()
    for place, (mark, slip) in enumerate(marked(all_mistakes(audit))):
        now = present.slips[slip.post].get(mark)
        if now and not now.left_out and (slip.post >= since if since else mark not in said.slips[slip.post]):
            told[slip.post].append(mark)
            slips.append(slip)
        else:
            silent.add(place)
    undone = {n: marks - set(present.slips[n]) for n, marks in sorted(said.slips.items()) if (since or 1) <= n <= last}
    undone = {number: marks for number, marks in undone.items() if marks}
    vanished = [post for post in said.vanished.values() if post.told and audit.thread.complete and not since]
    taken_back = [_taken_back(number, len(marks), present, number in changed) for number, marks in undone.items()]
    taken_back += [f"{TAKEN_BACK} a correction to a post that has been deleted." for _ in vanished]
    rulings = _unposted(for_public(audit))
    if since:
        audit, posts = _giving(audit, list(rulings.values())), set(range(since, last + 1))
    else:
        given = {each.key for each in said.rulings}
        unsaid = [ruling for key, ruling in rulings.items() if key not in given]
        audit = _giving(audit, [*_withdrawals(said, present, board), *unsaid])
        posts = new | changed | set(told) | _ruled_on(audit)
    remarks = [_checked_again(n, present) for n in sorted(changed & posts) if n not in undone]
    covered = [present.covered(n, told[n], sorted(undone.get(n, ()))) for n in sorted({*posts, *undone, last})]
    covered += [replace(post, told=(), taken_back=post.told) for post in vanished]
    return News(
        audit,
        Scope(frozenset(posts), frozenset(silent), (*remarks, *taken_back), len(taken_back)),
        Covered(tuple(covered), tuple(_given(key, ruling, audit.thread.site) for key, ruling in rulings.items())),
        reach,
        frozenset(new),
        frozenset(changed),
        tuple(slips),
        tuple(slip for n, marks in said.slips.items() for mark, slip in present.slips[n].items() if mark in marks),
    )


def _new_posts(audit: Audit, said: Said, board: Board) -> set[int]:
    """Every post after the last that was covered, less any replies that open them, and earlier ones with figures."""
    reach = max(said.posts, default=0)
    late = {post.number for post in coverage.mechanics(audit, board) if post.number not in said.posts}
    others = (each.post.number for each in audit.posts[reach:] if not (reach and coverage.is_only_a_reply(each, board)))
    return late | set(range(next(others, len(audit.posts) + 1), len(audit.posts) + 1))


def _differs(was: CoveredPost, now: CoveredPost) -> bool:
    """An edit to the story changes only the words, and a better reader only the figures."""
    return was.words != now.words and was.figures != now.figures


def _checked_again(number: int, present: Present) -> str:
    if present.is_deleted(number):
        return f"Deleted since the last audit: post {number}, which no longer counts."
    return f"Edited since the last audit: post {number}, which has been checked again."


def _taken_back(number: int, slips: int, present: Present, changed: bool) -> str:
    if present.is_deleted(number):
        why = "which has been deleted"
    elif present.posts[number].voided:
        why = "which is now void"
    else:
        why = "which has been edited" if changed else "which no longer holds"
    return f"{TAKEN_BACK} {'a correction' if slips == 1 else 'the corrections'} to post {number}, {why}."


def _key(line: str) -> str:
    return coverage.digest(bare(line))[:12]


def _unposted(audit: Audit) -> dict[str, Answer | Ruling]:
    """By the key of each one's line."""
    each: list[Answer | Ruling] = [*audit.unposted_rulings, *audit.unposted_answers]
    return dict(zip(map(_key, unposted_lines(audit, plain)), each, strict=True))


def _giving(audit: Audit, rulings: Sequence[Answer | Ruling]) -> Audit:
    return replace(
        audit,
        unposted_rulings=tuple(dict.fromkeys(each for each in rulings if isinstance(each, Ruling))),
        unposted_answers=tuple(each for each in rulings if isinstance(each, Answer)),
    )


def _ruled_on(audit: Audit) -> set[int]:
    """A ruling can settle a blow whose result an earlier reply could not give."""
    names = {each.post for each in audit.unposted_rulings} | {each.post for each in audit.unposted_answers}
    return {post.number for post in audit.thread.posts if post.url in names or str(post.number) in names}


def _withdrawals(said: Said, present: Present, board: Board) -> list[Ruling]:
    """For rulings that were undone after a reply gave them, where that reply is not a moderator's post in this copy."""
    posted = (
        each.post.text[line.start : line.end]
        for each in present.posts.values()
        for line in each.lines
        if line.zone == "ruling" and coverage.is_by(each.post, board.moderators)
    )
    known = {*map(_key, posted), *_unposted(present.audit)}
    return [Ruling("withdraw", post, text=text) for key, post, text in said.rulings if text and key not in known]


def _given(key: str, ruling: Answer | Ruling, site: Site) -> GivenRuling:
    """It is stored, so it has neither a retyped line's words nor a title that may have to be erased."""
    undoing = "" if ruling.kind == "withdraw" else withdrawal(ruling).text
    return GivenRuling(key, SITES[site].untitled(ruling.post) or "", undoing or "")

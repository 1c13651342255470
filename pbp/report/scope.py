"""The part of an audit that one report tells."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from pbp.model.audit import Audit, ExchangeResult
from pbp.model.finding import Finding
from pbp.report.wording import post_range

MOST_RANGES = 6  # in a heading


@dataclass(frozen=True, slots=True)
class Scope:
    posts: frozenset[int]
    silent: frozenset[int] = frozenset()  # the places, among all the audit's mistakes, of those that are not told
    remarks: tuple[str, ...] = ()  # a line for each post that has changed, or whose correction is taken back
    taken_back: int = 0

    @classmethod
    def of(cls, audit: Audit) -> "Scope":
        """Everything from the audit's `since` on."""
        numbers = (*(post.number for post in audit.thread.posts), *(finding.post for finding in audit.findings))
        return cls(frozenset(range(audit.since, max(numbers, default=0) + 1)))

    def less_left_out(self, audit: Audit) -> "Scope":
        left_out = {place for place, slip in enumerate(all_mistakes(audit)) if slip.left_out}
        return replace(self, silent=self.silent | left_out)

    def findings(self, audit: Audit) -> list[Finding]:
        """In the order of their posts. A mistake has the same place in an audit and in its public form."""
        slips = (slip for place, slip in enumerate(all_mistakes(audit)) if place not in self.silent)
        others = (finding for finding in audit.findings if finding.level != "mistake")
        return sorted((f for f in (*slips, *others) if f.post in self.posts), key=lambda finding: finding.post)

    def has(self, blow: ExchangeResult) -> bool:
        return not self.posts.isdisjoint(range(min(blow.post, blow.last_post), blow.last_post + 1))


def all_mistakes(audit: Audit) -> list[Finding]:
    return [finding for finding in audit.findings if finding.level == "mistake"]


def in_ranges(posts: Iterable[int]) -> str:
    """As in "posts 3, 7-12". The earliest ranges of very many are run together."""
    runs = [[post for _, post in run] for _, run in groupby(enumerate(sorted(posts)), lambda at: at[1] - at[0])]
    if len(runs) == 1:
        return post_range(runs[0][0], runs[0][-1])
    if len(runs) > MOST_RANGES:
        runs[: 1 - MOST_RANGES] = [[runs[0][0], runs[-MOST_RANGES][-1]]]
    return "posts " + ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)

"""A reply for a forum, in as many parts as its length limit calls for."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pbp.model.audit import Audit
from pbp.model.errors import PbpError
from pbp.report import escapes
from pbp.report.environment import environment
from pbp.report.frame import framed, unposted_lines
from pbp.report.outline import escaped, outline_of
from pbp.report.scope import Scope
from pbp.report.secrecy import for_public
from pbp.report.short import short_outline
from pbp.report.summary import summary_of


@dataclass(frozen=True, slots=True)
class Forum:
    template: str
    escape: Callable[[str], str]
    limit: int
    newline: int  # how many characters the forum counts a line break as

    def fits(self, reply: str) -> bool:
        # In UTF-16 units, in case the forum counts an emoji as two.
        return len(reply.encode("utf-16-le")) // 2 + (self.newline - 1) * reply.count("\n") <= self.limit


# Each limit leaves a margin under the forum's own: 60,000 on ProBoards and 10,000 on Reddit.
FORUMS = {
    "bbcode": Forum("bbcode/reply.txt", escapes.bbcode, limit=50_000, newline=4),
    "markdown": Forum("markdown/reply.md", escapes.markdown, limit=9_500, newline=1),
}
# The Outline's lists, in the order of a reply, which may be split between any two of their items.
SECTIONS = ("mistakes", "notices", "unchecked", "worked_out", "results", "standings", "wounds", "waiting")
SectionItem = tuple[str, Any]  # a section's name, and one thing in it


def parts_for(
    audit: Audit, forum: Forum, templates: Path | None, *, full: bool, scope: Scope | None = None
) -> list[str]:
    """The whole reply if it fits, else without the full working, else split."""
    template = environment(templates).get_template(forum.template)
    public, scope = for_public(audit), (scope or Scope.of(audit)).less_left_out(audit)
    told = outline_of(public, summary_of(audit, public, scope), scope) if full else short_outline(audit, scope)
    outline = escaped(told, forum.escape)
    rulings = unposted_lines(public, forum.escape)
    for whole in (outline, replace(outline, working=())):
        if forum.fits(reply := framed(template.render(report=whole), rulings, scope.remarks)):
            return [reply]

    def part(items: Sequence[SectionItem], number: int, of: int) -> str:
        def under(section: str) -> tuple[Any, ...]:
            return tuple(item for name, item in items if name == section)

        sections: dict[str, Any] = {section: under(section) for section in SECTIONS}
        some = replace(outline, **sections, working=(), move="".join(under("move")), part=f"part {number} of {of}")
        return framed(template.render(report=some), under("rulings"), under("remarks"))

    items: list[SectionItem] = [(section, item) for section in SECTIONS for item in getattr(outline, section)]
    items += [("move", outline.move)] if outline.move else []
    items += [("remarks", line) for line in scope.remarks]
    items += [("rulings", ruling) for ruling in rulings]
    # Measured with the widest numbers that a part could get.
    runs = _runs(items, lambda run: forum.fits(part(run, len(items), len(items))))
    return [part(run, number, len(runs)) for number, run in enumerate(runs, 1)]


def _runs(items: list[SectionItem], fits: Callable[[Sequence[SectionItem]], bool]) -> list[list[SectionItem]]:
    """`items` cut into the longest runs that fit, with the standings kept in one piece where they can be."""
    closing = next((at for at, (section, _) in enumerate(items) if section == "standings"), len(items))
    runs: list[list[SectionItem]] = []
    start = 0
    while start < len(items) or not runs:
        end = start + _longest(items[start:], fits)
        if start < closing < end < len(items):
            end = closing
        runs.append(items[start:end])
        start = end
    return runs


def _longest(items: list[SectionItem], fits: Callable[[Sequence[SectionItem]], bool]) -> int:
    # Doubling first keeps each trial near the size of one part, however long the whole reply is.
    reach = 32
    while reach < len(items) and fits(items[:reach]):
        reach *= 2
    length = bisect_right(range(1, min(reach, len(items)) + 1), False, key=lambda n: not fits(items[:n]))
    if not length:
        raise PbpError("This reply cannot be cut to fit the forum. Shorten the board's template or a retyped line.")
    return length

"""The short reply: what is proved, for the players. Everything else is only counted."""

from dataclasses import astuple, replace

from pbp.model.audit import Audit
from pbp.model.finding import Finding
from pbp.report.doubts import without_doubts
from pbp.report.outline import WORKING, Outline, outline_of, scope_of
from pbp.report.results import blow_behind, consequence, results, unposted
from pbp.report.scope import Scope
from pbp.report.secrecy import for_public
from pbp.report.standings import waiting_in_brief
from pbp.report.summary import summary_of
from pbp.report.wording import clipped

# The results get what the rest leaves of this. It is short of 500 by the headings and markup that a template adds.
WORDS = 410
QUOTE = 120


def short_outline(audit: Audit, scope: Scope) -> Outline:
    proved = without_doubts(audit)
    public = for_public(proved)
    outline = outline_of(public, summary_of(audit, public, scope), scope)
    # From the moderator's audit, since a public one has no actions to tell a slip's blow by.
    slips = [finding for finding in scope.findings(audit) if finding.level == "mistake"]
    places = [blow_behind(slip, audit) for slip in slips]
    last_slip = {place: index for index, place in enumerate(places) if place is not None}
    said = {index: consequence(public.exchanges[place]) for place, index in last_slip.items()}
    outline = replace(
        outline,
        full=False,
        scope=scope_of(replace(audit, detected=False), scope),
        mistakes=tuple(
            replace(point, quote=_excerpt(slips[index], audit), consequence=clipped(said.get(index, ""), WORKING))
            for index, point in enumerate(outline.mistakes)
        ),
        waiting=waiting_in_brief(public),
    )
    told = {place for place, index in last_slip.items() if said[index]}
    blows = [public.exchanges[place] for place in unposted(proved, public, scope) if place not in told]
    return replace(outline, results=results(blows, WORDS - _words(outline)))


def _excerpt(slip: Finding, audit: Audit) -> str:
    """A long quote is cut around its wrong figure."""
    quote = " ".join(slip.quote.split())
    text = next((post.text for post in audit.thread.posts if post.number == slip.post), "")
    opens = " ".join(text.split()).find(quote)
    if len(quote) <= QUOTE or slip.span is None or opens < 0:
        return clipped(quote, QUOTE)
    figure = len(" ".join(text[: slip.span[0]].split())) - opens
    start = min(figure - QUOTE // 2, len(quote) - QUOTE + 3)
    if start <= 0:
        return clipped(quote, QUOTE)
    word = quote.find(" ", start - 1, figure + 1) + 1
    return clipped(f"...{quote[word or start :]}", QUOTE)


def _words(outline: Outline) -> int:
    texts = [outline.title, outline.scope, outline.incomplete, outline.summary, *outline.waiting, outline.move]
    texts += [f"{slip.where} {slip.quote} {slip.message} {slip.consequence}" for slip in outline.mistakes]
    texts += [cell if isinstance(cell, str) else "boxes" for row in outline.standings for cell in astuple(row)]
    return sum(len(text.split()) for text in texts)

"""The sheets in force: those given, and those posted in the thread for anyone else."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from parsers.reading.sheets.finding import FoundSheet
from parsers.reading.text.patterns import shows_a_roll
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, account_name, accounts_of, is_moderator


def gather_cast(
    given: Iterable[Sheet], posts: Sequence[Post], found: Sequence[Sequence[FoundSheet]], moderators: Iterable[str] = ()
) -> list[Sheet]:
    """`found` are the sheets in each post. A given one outranks them, and nobody replaces another player's."""
    cast = {sheet.name.casefold(): sheet for sheet in given}
    filed = set(cast) | {word for name in cast for word in name.split()}
    players = {(sheet.player or "").casefold() for sheet in cast.values()}
    posted_by: dict[str, Post] = {}
    fighting = False
    for post, in_post in zip(posts, found, strict=True):
        for each in in_post:
            name = each.sheet.name.casefold()
            restates_own = not each.named and post.author.casefold() in players
            if name in filed or restates_own:
                continue
            if name in posted_by and not _may_replace(post, posted_by[name], cast[name], moderators):
                continue
            posted_by.setdefault(name, post)
            too_late_to_replace = name in cast and (fighting or each.brief)
            cast[name] = _where_they_agree(cast[name], each.sheet) if too_late_to_replace else each.sheet
            players.add((each.sheet.player or "").casefold())
        fighting = fighting or (not in_post and shows_a_roll(post.text))
    return list(cast.values())


def _may_replace(post: Post, first: Post, sheet: Sheet, moderators: Iterable[str]) -> bool:
    """Whoever first posted the sheet, the player whom it names, or a moderator."""
    owners = accounts_of(first) | {account_name(sheet.player or "")}
    return not owners.isdisjoint(accounts_of(post)) or is_moderator(post, moderators)


def _where_they_agree(earlier: Sheet, later: Sheet) -> Sheet:
    """A sheet that changes in mid-fight cannot be held against posts on either side of the change."""
    traits = {**later.traits, **earlier.traits}
    agreed = {name: dots for name, dots in traits.items() if later.traits.get(name, dots) == dots}
    return replace(earlier, traits=agreed)

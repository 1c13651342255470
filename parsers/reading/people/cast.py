"""The sheets in force: those given, and those posted in the thread for anyone else."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from parsers.reading.sheets.finding import FoundSheet
from pbp.model.sheet import Sheet
from pbp.model.thread import Post

ROLL = re.compile(r"\d ?/ ?2 ?=|\dd10|\d (?:successes|sux|dice)\b|\d, ?\d+, ?\d")


def gather_cast(given: Iterable[Sheet], posts: Sequence[Post], found: Sequence[Sequence[FoundSheet]]) -> list[Sheet]:
    cast = {sheet.name.casefold(): sheet for sheet in given}
    filed = set(cast) | {word for name in cast for word in name.split()}
    players = {(sheet.player or "").casefold() for sheet in cast.values()}
    fighting = False
    for post, in_post in zip(posts, found, strict=True):
        for each in in_post:
            name = each.sheet.name.casefold()
            if name in filed or (not each.named and post.author.casefold() in players):
                continue
            earlier = cast.get(name)
            if earlier is None or not (fighting or each.brief):
                cast[name] = each.sheet
            else:
                cast[name] = _where_they_agree(earlier, each.sheet)
            players.add((each.sheet.player or "").casefold())
        fighting = fighting or (not in_post and ROLL.search(post.text) is not None)
    return list(cast.values())


def _where_they_agree(earlier: Sheet, later: Sheet) -> Sheet:
    """A sheet that changes in mid-fight cannot be held against posts on either side of the change."""
    traits = {**later.traits, **earlier.traits}
    return replace(
        earlier, traits={name: dots for name, dots in traits.items() if later.traits.get(name, dots) == dots}
    )

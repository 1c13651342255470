"""Which of a board's sheets belong to one fight. A board may have hundreds, and a fight needs a handful."""

import re
from collections import Counter
from dataclasses import replace

from pbp.archive.record import StoredFight
from pbp.model.audit import Audit
from pbp.model.sheet import Sheet
from pbp.model.thread import account_name, accounts_of

NAMESAKES = 5  # a word or a player that more sheets share than this points to none of them
WORD = re.compile(r"\w{3,}")


def with_cast_only(record: StoredFight) -> StoredFight:
    """Whoever is left out gains a sheet again when a later post brings them in."""
    if (audit := record.ruled) is None:
        return record
    cast = _cast(record, audit)
    return replace(
        record,
        sheets=tuple(sheet for sheet in record.sheets if sheet.name in cast),
        ruled=replace(
            audit,
            sheets=tuple(sheet for sheet in audit.sheets if sheet.name in cast),
            onlookers=tuple(each for each in audit.onlookers if each.name in cast),
            hidden=tuple(name for name in audit.hidden if name in cast),
            nicknames=tuple((nickname, name) for nickname, name in audit.nicknames if name in cast),
            posts=tuple(
                replace(post, changes=tuple(each for each in post.changes if each.name in cast)) for post in audit.posts
            ),
        ),
    )


def _cast(record: StoredFight, audit: Audit) -> set[str | None]:
    """Those who took part, and those whom a ruling or an answer could yet bring in."""
    cast: set[str | None] = {standing.name for standing in audit.standings}
    cast |= {name for post in audit.posts for action in post.actions for name in (action.actor, action.target)}
    cast |= {name for wanted in record.board.hidden if wanted != "*" for name in audit.called(wanted)}
    cast |= {sheet.name for sheet in audit.sheets} - {sheet.name for sheet in record.sheets}  # posted in the thread
    cast |= {sheet.name for sheet in audit.sheets if sheet.carried}  # their wounds go on to the next fight
    said = {word for entry in record.entries for word in WORD.findall(entry.post.text.casefold())}
    said |= {f"@{account}" for entry in record.entries for account in accounts_of(entry.post)}
    signs = [(sheet.name, _signs(sheet)) for sheet in record.sheets]
    sharers = Counter(sign for _, own in signs for sign in own)
    return cast | {name for name, own in signs if any(sharers[sign] <= NAMESAKES for sign in own & said)}


def _signs(sheet: Sheet) -> set[str]:
    return {*WORD.findall(" ".join((sheet.name, *sheet.nicknames)).casefold()), f"@{account_name(sheet.player or '')}"}

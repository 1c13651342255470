"""The sheets in force. One belongs to its player and the Storyteller, and holds from when it was posted."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from parsers.reading.sheets.found import FoundSheet
from pbp.model.move import Attack, Defense, Gift, Initiative, Reading, Shift, Spend
from pbp.model.sheet import PostedSheet, Sheet
from pbp.model.thread import Post, account_name, account_of, accounts_of, is_moderator

Found = Sequence[Sequence[FoundSheet]]  # the sheets in each post

# What only a character's own player does for them. An attacker may well post the victim's soak.
_OWN_DEEDS = (Attack, Defense, Initiative, Spend, Shift, Gift)


def gather_cast(
    given: Iterable[Sheet], posts: Sequence[Post], found: Found, moderators: Iterable[str] = ()
) -> list[Sheet]:
    """Everyone with a sheet, as far as can be told before the posts are read."""
    return with_sheets(given, [Reading(post) for post in posts], found, moderators)[1]


def with_sheets(
    given: Iterable[Sheet], readings: Sequence[Reading], found: Found, moderators: Iterable[str]
) -> tuple[list[Reading], list[Sheet]]:
    """The readings, each with the sheets that it brings in mid-fight, and the sheets that the fight opens with."""
    cast = _Cast(given, readings, tuple(moderators))
    read = [cast.follow(reading, in_post) for reading, in_post in zip(readings, found, strict=True)]
    return read, list(cast.opening.values())


class _Cast:
    """Characters go by their names in lower case."""

    def __init__(self, given: Iterable[Sheet], readings: Sequence[Reading], moderators: tuple[str, ...]) -> None:
        self.opening = {sheet.name.casefold(): sheet for sheet in given}
        self._moderators = moderators
        # One that only comes from an earlier fight gives way to one that is posted in this.
        filed = [name for name, sheet in self.opening.items() if not sheet.carried or sheet.carried.sheet == "given"]
        self._filed = {word: name for name in filed for word in name.split()} | {name: name for name in filed}
        self._posted_by: dict[str, str] = {}
        self._played: dict[str, list[str]] = {}  # by the player whom a sheet names
        for name, sheet in self.opening.items():
            self._played.setdefault(account_name(sheet.player or ""), []).append(name)
        self._rolled: set[str] = set()  # so far
        self._fought: set[str] = set()  # likewise, in any move or at the end of a blow
        self._first_player: dict[str, str] = {}
        self._first_character: dict[str, str] = {}
        for reading in readings:
            self._seat(reading)

    def follow(self, reading: Reading, found: Sequence[FoundSheet]) -> Reading:
        posted = tuple(sheet for each in found if (sheet := self._take(reading.post, each)))
        for move in reading.moves:
            if move.has_figures or isinstance(move, _OWN_DEEDS):
                self._fought.update(name.casefold() for name in (move.actor, move.other) if name)
            if move.has_figures and move.actor:
                self._rolled.add(move.actor.casefold())
        return replace(reading, sheets=posted) if posted else reading

    def _seat(self, reading: Reading) -> None:
        for move in () if is_moderator(reading.post, self._moderators) else reading.moves:
            plain = "actor" not in move.guessed and "bot-answer" not in move.notes
            if move.actor and isinstance(move, _OWN_DEEDS) and plain:
                self._first_player.setdefault(move.actor.casefold(), account_of(reading.post))
                self._first_character.setdefault(account_of(reading.post), move.actor.casefold())

    def _take(self, post: Post, found: FoundSheet) -> PostedSheet | None:
        if (name := self._whose(post, found)) is None:
            return None
        known = self.opening.get(name)
        sheet = replace(found.sheet, name=known.name) if known else found.sheet
        posted = PostedSheet(sheet, found.start, found.end, "revised", found.brief)
        if name in self._filed:
            return replace(posted, standing="outranked") if name in self._fought else None
        if not self._speaks_for(post, name):
            return replace(posted, standing="foreign")
        if known and (found.brief or name in self._fought):
            return posted
        carried = known.carried if known else None
        self.opening[name] = replace(sheet, carried=carried and replace(carried, sheet="given"))
        if known:
            return None
        self._posted_by[name] = account_of(post)
        self._played.setdefault(account_name(sheet.player or ""), []).append(name)
        return replace(posted, standing="late") if name in self._rolled else None

    def _whose(self, post: Post, found: FoundSheet) -> str | None:
        """None for a nameless sheet from someone who runs several characters."""
        name = found.sheet.name.casefold()
        if found.named and (name in self.opening or name in self._filed):
            return self._filed.get(name, name)
        own = [each for account in accounts_of(post) for each in self._played.get(account, ())]
        is_one_player = len(own) == 1 and not is_moderator(post, self._moderators)
        if is_one_player and (not found.named or name in own[0].split()):
            return own[0]
        return None if own and not found.named else self._filed.get(name, name)

    def _speaks_for(self, post: Post, name: str) -> bool:
        account = account_of(post)
        if is_moderator(post, self._moderators):
            return True
        if known := self.opening.get(name):
            is_anyones = name not in self._posted_by and not known.player
            return (
                is_anyones
                or account == self._posted_by.get(name)
                or account_name(known.player or "") in accounts_of(post)
            )
        plays_them = self._first_player.get(name, account) == account or self._first_character.get(account) == name
        return plays_them or not self._moderators  # where none is named, this may be the Storyteller

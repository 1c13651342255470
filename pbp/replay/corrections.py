"""A player's correction, which takes the place of their latest move of the same kind."""

from typing import NamedTuple

from pbp.model.kind import Kind
from pbp.model.move import Attack, Damage, Gift, Injury, Move, RagingUp, Regeneration, Roll, Soak, Spend, Wound
from pbp.replay.blows.open_blows import any_this_round, open_to
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record
from pbp.replay.state.turn import Counts
from pbp.replay.state.verdict import Hearing, verdict

# How many like moves of one post can be corrected.
_REMEMBERED = 8


class Deed(NamedTuple):
    """Enough of a move to take it back."""

    post: int
    hearing: Hearing
    blow: Exchange | None = None  # that it was a step of
    added: Counts | None = None  # to the turn
    points: Record[int] | None = None  # for a spend, what was left before it


class Deeds:
    """Each character's latest moves of each kind."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, Kind, str], list[Deed]] = {}

    def like(self, fighter: Fighter, move: Move) -> list[Deed]:
        return self._latest.get(_likeness(fighter, move), [])

    def remember(self, fighter: Fighter, move: Move, deed: Deed, replacing: Deed | None = None) -> None:
        """A new post's deeds displace the last one's, unless they are corrections of them."""
        earlier = self.like(fighter, move)[-_REMEMBERED:]
        if replacing:
            kept = [each for each in earlier if each is not replacing]
        else:
            kept = [each for each in earlier if each.post == deed.post]
        self._latest[_likeness(fighter, move)] = [*kept, deed]

    def corrected_by(self, fight: Fight, fighter: Fighter, move: Move) -> Deed | None:
        """None if the move corrects nothing, and is simply new."""
        if "correction" not in move.notes and "after-correction" not in move.notes:
            return None
        deeds = self.like(fighter, move)
        if not deeds:
            return None
        deed = _meant(fight, fighter, move, deeds)
        return deed if _replaces(fight, fighter, move, deed) else None


def _likeness(fighter: Fighter, move: Move) -> tuple[str, Kind, str]:
    which = move.point if isinstance(move, Spend) else move.gift if isinstance(move, Gift) else ""
    return fighter.name, move.kind, which


def _meant(fight: Fight, fighter: Fighter, move: Move, deeds: list[Deed]) -> Deed:
    """Of several like moves in one post, a correction is about the one that it names, or was wrong, or is last."""
    earlier = [deed for deed in deeds if deed.post < fight.post] or deeds
    if isinstance(move, Roll) and move.ordinal and move.ordinal <= len(earlier):
        return earlier[move.ordinal - 1]
    reposts_them_all = len(deeds) == len(fight.in_post(fighter, type(move))) > 1
    if reposts_them_all and deeds[0].post < fight.post:
        return earlier[0]
    weapon = move.weapon if isinstance(move, Attack | Damage) else move.cause if isinstance(move, Injury) else ""
    named = [deed for deed in earlier if deed.blow and deed.blow.is_with(weapon)] or earlier
    aimed = [deed for deed in named if deed.blow and deed.blow.target and deed.blow.target.name == move.other]
    return ([deed for deed in aimed or named if deed.hearing.broken] or aimed or named)[-1]


def _replaces(fight: Fight, fighter: Fighter, move: Move, deed: Deed) -> bool:
    """A line that only follows a correction, or gives the wound that comes of one, may be a new move."""
    called_so = "correction" in move.notes
    if called_so and not isinstance(move, Wound):
        return True
    if deed.post == fight.post and not called_so:
        return False
    if isinstance(move, Damage | Soak | Wound):
        return not any_this_round([blow for blow in open_to(fight, fighter, move) if blow.post >= deed.post])
    several = len(fight.in_post(fighter, type(move))) > 1
    reposts_the_turn = several or any(isinstance(each, Spend) for each in fight.reading.moves)
    return reposts_the_turn and deed.blow is not None and not deed.blow.lapses


def take_back(fight: Fight, fighter: Fighter, move: Move, deed: Deed) -> None:
    if deed.blow:
        _reopen(deed.blow, fighter, move)
    if deed.added:
        fighter.turn.done -= deed.added
    if isinstance(move, Spend):
        fighter.points[move.point] = (
            deed.points or fighter.points.get(move.point) or ZERO.on(fight.judge.guess("points", fighter.name))
        )
        fight.paid.clear()
    if isinstance(move, Regeneration | RagingUp) and fighter.healing_entry is not None:
        fighter.health.cancel(fighter.healing_entry)
    fighter.slips = {slip: post for slip, post in fighter.slips.items() if post != deed.post}


def _reopen(blow: Exchange, fighter: Fighter, move: Move) -> None:
    if blow.wound.taken and blow.attacker is fighter and not isinstance(move, Soak | Wound):
        blow.wound.stale_levels = blow.wound.taken.every  # the target's player followed the old figure
    blow.wound.taken = None
    if isinstance(move, Damage):
        blow.damage.kind = None


def latest_blow(fight: Fight, fighter: Fighter, kind: type[Move]) -> Exchange | None:
    """The one that this post has just given a step of this kind."""
    for blow in reversed(fight.blows.by[fighter] if kind in (Attack, Damage) else fight.blows.at[fighter]):
        if blow.last_post == fight.post and blow.has_had(kind):
            return blow
    return None


def conclude(fight: Fight, corrected: Deed, first_report: int) -> None:
    """The correction's own reports start at `first_report`."""
    judge = fight.judge
    if all(verdict(each).level != "mistake" for each in judge.differences_since(first_report)):
        corrected.hearing.put_right = f"Put right in post {fight.post}."
    if judge.once("correction", fight.post, corrected.post):
        what = "wound" if isinstance(judge.move, Wound) else judge.move.kind
        judge.notice("ruling", f"This correction takes the place of the {what} in post {corrected.post}.")

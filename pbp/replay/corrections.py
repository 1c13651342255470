"""A player's correction, which takes the place of their latest action of the same kind."""

from typing import NamedTuple

from pbp.model.action import Action
from pbp.replay.blows.open_blows import any_this_round, to_damage, to_soak, to_take
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record
from pbp.replay.state.turn import Counts
from pbp.replay.state.verdict import Move, verdict

_OPEN_BLOWS = {"damage": to_damage, "soak": to_soak, "takes": to_take}
# How many like actions of one post can be corrected.
_REMEMBERED = 8


class Deed(NamedTuple):
    """Enough of an action to take it back."""

    post: int
    move: Move
    blow: Exchange | None = None  # that it was a step of
    added: Counts | None = None  # to the turn
    points: Record[int] | None = None  # for a spend, what was left before it


class Deeds:
    """Each character's latest actions of each kind."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str, str], list[Deed]] = {}

    def like(self, fighter: Fighter, action: Action) -> list[Deed]:
        return self._latest.get(_likeness(fighter, action), [])

    def remember(self, fighter: Fighter, action: Action, deed: Deed, replacing: Deed | None = None) -> None:
        """A new post's deeds displace the last one's, unless they are corrections of them."""
        earlier = self.like(fighter, action)[-_REMEMBERED:]
        if replacing:
            kept = [each for each in earlier if each is not replacing]
        else:
            kept = [each for each in earlier if each.post == deed.post]
        self._latest[_likeness(fighter, action)] = [*kept, deed]

    def corrected_by(self, fight: Fight, fighter: Fighter, action: Action) -> Deed | None:
        """None if the action corrects nothing, and is simply new."""
        if "correction" not in action.notes and "after-correction" not in action.notes:
            return None
        deeds = self.like(fighter, action)
        if not deeds:
            return None
        deed = _meant(fight, fighter, action, deeds)
        return deed if _replaces(fight, fighter, action, deed) else None


def _likeness(fighter: Fighter, action: Action) -> tuple[str, str, str]:
    return fighter.name, action.kind, action.what if action.kind in ("spend", "gift") else ""


def _meant(fight: Fight, fighter: Fighter, action: Action, deeds: list[Deed]) -> Deed:
    """Of several like actions in one post, a correction is about the one that it names, or else the last."""
    earlier = [deed for deed in deeds if deed.post < fight.post] or deeds
    if action.ordinal and action.ordinal <= len(earlier):
        return earlier[action.ordinal - 1]
    reposts_them_all = len(deeds) == len(fight.in_post(fighter, action.kind)) > 1
    if reposts_them_all and deeds[0].post < fight.post:
        return earlier[0]
    named = [deed for deed in earlier if deed.blow and deed.blow.is_with(action.what)] or earlier
    aimed = [deed for deed in named if deed.blow and deed.blow.target and deed.blow.target.name == action.target]
    return (aimed or named)[-1]


def _replaces(fight: Fight, fighter: Fighter, action: Action, deed: Deed) -> bool:
    """A line that only follows a correction, or gives the wound that comes of one, may be a new action."""
    called_so = "correction" in action.notes
    if called_so and action.kind != "takes":
        return True
    if deed.post == fight.post and not called_so:
        return False
    if open_blows := _OPEN_BLOWS.get(action.kind):
        return not any_this_round([blow for blow in open_blows(fight, fighter, action) if blow.post >= deed.post])
    several = len(fight.in_post(fighter, action.kind)) > 1
    reposts_the_turn = several or any(each.kind == "spend" for each in fight.reading.actions)
    return reposts_the_turn and deed.blow is not None and not deed.blow.lapses


def take_back(fight: Fight, fighter: Fighter, action: Action, deed: Deed) -> None:
    if deed.blow:
        _reopen(deed.blow, fighter, action)
    if deed.added:
        fighter.turn.done -= deed.added
    if action.kind == "spend":
        fighter.points[action.what] = (
            deed.points or fighter.points.get(action.what) or ZERO.on(fight.judge.guess("points", fighter.name))
        )
        fight.paid.clear()
    if action.kind in ("healing", "raging-up") and fighter.healing_entry is not None:
        fighter.health.cancel(fighter.healing_entry)
    fighter.slips = {slip: post for slip, post in fighter.slips.items() if post != deed.post}


def _reopen(blow: Exchange, fighter: Fighter, action: Action) -> None:
    if blow.wound.taken and blow.attacker is fighter and action.kind not in ("soak", "takes"):
        blow.wound.stale_levels = blow.wound.taken.every  # the target's player followed the old figure
    blow.wound.taken = None
    if action.kind == "damage":
        blow.damage.kind = None


def latest_blow(fight: Fight, fighter: Fighter, kind: str) -> Exchange | None:
    """The one that this post has just given a step of this kind."""
    for blow in reversed(fight.blows.by[fighter] if kind in ("attack", "damage") else fight.blows.at[fighter]):
        if blow.last_post == fight.post and blow.has_had(kind):
            return blow
    return None


def conclude(fight: Fight, corrected: Deed, first_report: int) -> None:
    """The correction's own reports start at `first_report`."""
    judge = fight.judge
    if all(verdict(each).level != "mistake" for each in judge.differences_since(first_report)):
        corrected.move.put_right = f"Put right in post {fight.post}."
    if judge.once("correction", fight.post, corrected.post):
        what = "wound" if judge.action.kind == "takes" else judge.action.kind
        judge.notice("ruling", f"This correction takes the place of the {what} in post {corrected.post}.")

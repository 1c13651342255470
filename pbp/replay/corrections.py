"""A player's correction, which takes the place of their latest action of the same kind."""

from collections import Counter
from dataclasses import dataclass

from pbp.model.action import Action
from pbp.replay.exchange import Exchange
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.pairing import to_damage, to_soak, to_take
from pbp.replay.record import Record

_PAIRED = {"damage": to_damage, "soak": to_soak, "takes": to_take}
_STEPS = ("attack", "defense", "damage", "soak", "takes")


@dataclass(slots=True)
class Deed:
    """Enough of an action to take it back."""

    post: int
    findings: range
    exchange: Exchange | None
    points: dict[str, Record[int]]  # before it
    done: Counter[str]  # what it added to the turn


def latest_blow(fight: Fight, fighter: Fighter, action: Action) -> Exchange | None:
    blows = fighter.outgoing if action.kind in ("attack", "damage") else fighter.incoming
    part = {"attack": "hits", "takes": "taken"}.get(action.kind, action.kind)
    return next((b for b in reversed(blows) if b.last_post == fight.post and getattr(b, part)), None) if action.kind in _STEPS else None


def corrected(fight: Fight, fighter: Fighter, action: Action, deeds: list[Deed]) -> Deed | None:
    """Of several like actions in one post, a correction is about the one that it names, or else the last."""
    earlier = [deed for deed in deeds if deed.post < fight.post] or deeds
    if action.ordinal and action.ordinal <= len(earlier):
        return earlier[action.ordinal - 1]
    if _reposts_all(fight, fighter, action, deeds):
        return earlier[0]
    named = [deed for deed in earlier if deed.exchange and deed.exchange.weapon_name == action.what] or earlier
    aimed = [deed for deed in named if deed.exchange and deed.exchange.target and deed.exchange.target.name == action.target]
    return next(reversed(aimed or named), None)


def _reposts_all(fight: Fight, fighter: Fighter, action: Action, deeds: list[Deed]) -> bool:
    return len(deeds) == len(fight.in_post(fighter, action.kind)) > 1 and deeds[0].post < fight.post


def take_back(fight: Fight, fighter: Fighter, action: Action, deed: Deed | None) -> bool:
    """Undo the action that this one corrects. False if it corrects nothing, and is simply new."""
    if deed is None or not action.notes & {"correction", "after-correction"}:
        return False
    if "correction" not in action.notes or action.kind == "takes":
        finder = _PAIRED.get(action.kind)
        if finder is None:
            if deed.post == fight.post or deed.exchange is None or deed.exchange.lapses or len(fight.in_post(fighter, action.kind)) < 2 and not any(a.kind == "spend" for a in fight.reading.actions):
                return False
        elif (deed.post == fight.post and "correction" not in action.notes) or any(b.post >= deed.post and not b.lapses for b in finder(fight, fighter, action)):
            return False
    blow = fight.replacing = deed.exchange
    if blow:
        if action.kind in ("soak", "takes") or blow.taken is None or blow.attacker is not fighter:
            blow.taken = None
        else:
            blow.taken, blow.stale_levels = None, blow.taken.every
        if action.kind == "damage":
            blow.damage_type = None
    elif action.kind not in _STEPS:
        fighter.turn.done -= deed.done
        if action.kind in ("spend", "status"):
            fighter.points[action.what] = deed.points.get(action.what) or fighter.points.get(action.what) or Record((0,), (), True)
            fighter.points.pop("", None)
            fight.paid.clear()
        if action.kind in ("healing", "raging-up") and fighter.last_healing is not None:
            fighter.health.cancel(fighter.last_healing)
    fighter.slips = {key: post for key, post in fighter.slips.items() if post != deed.post}
    return True


def conclude(fight: Fight, deed: Deed, first_finding: int) -> None:
    judge = fight.judge
    if not any(finding.level == "mistake" for finding in judge.findings[first_finding:]):
        judge.pardon(deed.findings, f"Put right in post {fight.post}.")
    if judge.once("correction", fight.post, deed.post):
        judge.notice("ruling", f"This correction takes the place of the {judge.action.kind.replace('takes', 'wound')} in post {deed.post}.")
    fight.replacing = None

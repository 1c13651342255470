"""Sheets that are posted once the fight is under way. None changes how an earlier post is judged."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.model.game import FORMS
from pbp.model.move import Caveat, Reading
from pbp.model.sheet import PostedSheet, Sheet
from pbp.replay.state.facts import guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.gear import armor_dice
from pbp.replay.state.verdict import Hearing
from pbp.rules.homid import with_homid_ratings
from pbp.rules.pools import form_bonus
from pbp.rules.ruleset import RuleSet

_GEAR = {"weapons": "the weapons", "armor": "the armor", "gifts": "the Gifts", "specialties": "the specialties"}
_MOST_CHANGES = 6  # that a notice spells out


def await_late_sheets(fight: Fight, readings: Sequence[Reading]) -> None:
    """Until a first sheet is posted, its ratings prove nothing."""
    for posted in (each for reading in readings for each in reading.sheets if each.standing == "late"):
        if (fighter := fight.fighters.get(posted.sheet.name)) and fighter.sheet:
            fighter.take_sheet(fighter.sheet, guess("rating", fighter.name))


def take_sheets(fight: Fight) -> None:
    judge, reading = fight.judge, fight.reading
    before = judge.hearing
    for posted in reading.sheets:
        if message := _take(fight, posted):
            where = Caveat(start=posted.start, end=posted.end, actor=posted.sheet.name)
            judge.hearing = Hearing(reading.post, where, len(reading.moves), speaker=where.actor)
            judge.notice("sheet-change", message)
    judge.hearing = before


def _take(fight: Fight, posted: PostedSheet) -> str:
    """What the moderator is to be told, if anything."""
    name = posted.sheet.name
    if posted.standing == "foreign":
        return f"{fight.author} does not play {name}, so this sheet changes nothing."
    fighter = fight.fighter(name)
    if (old := fighter.sheet) is None:
        return ""
    new = _revised(fight.rules, old, posted)
    changes = _changes(old, new)
    if posted.standing == "late":
        fighter.take_sheet(new)
        return ""
    if not changes:
        return ""
    if posted.standing == "outranked":
        return f"This differs from {name}'s sheet on file, which still holds: {changes}."
    fighter.take_sheet(new)
    if new.armor != old.armor:
        fighter.armor.enter(lambda _: armor_dice(fight.rules, new))
    for point, left in fighter.points.items():
        # The sheet does not say whether the points left went up or down with the rating.
        if more := new.traits.get(point, 0) - old.traits.get(point, 0):
            fighter.points[point] = left.also(*(max(points + more, 0) for points in left.every))
    return f"{name}'s sheet changes here: {changes}. Earlier posts are judged by the old one."


def _revised(rules: RuleSet, old: Sheet, posted: PostedSheet) -> Sheet:
    """What the new sheet leaves out stays as it was."""
    new = with_homid_ratings(posted.sheet, rules.forms)
    if not posted.brief:
        gear = {part: getattr(new, part) or getattr(old, part) for part in _GEAR}
        return replace(old, traits={**old.traits, **new.traits}, **gear)
    # A stat line may give the old ratings as they are in some form, so it is read in the form that changes least.
    forms = FORMS if old.nature == "garou" and not new.form_traits else FORMS[:1]
    readings = ({trait: dots - form_bonus(rules, trait, form) for trait, dots in new.traits.items()} for form in forms)
    closest = min(readings, key=lambda traits: sum(old.traits.get(trait) != dots for trait, dots in traits.items()))
    return replace(old, traits={**old.traits, **closest})


def _changes(old: Sheet, new: Sheet) -> str:
    changes = [
        f"{trait.title()} {dots} (was {old.traits.get(trait, 'not listed')})"
        for trait, dots in new.traits.items()
        if dots != old.traits.get(trait)
    ]
    changes += [words for part, words in _GEAR.items() if getattr(old, part) != getattr(new, part)]
    return ", ".join(changes[:_MOST_CHANGES]) + ", and more" * (len(changes) > _MOST_CHANGES)

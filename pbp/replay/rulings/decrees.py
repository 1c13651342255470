"""The rulings that set a character's state, or end the fight."""

from collections.abc import Collection

from pbp.model.answer import CAST_KINDS, Answer
from pbp.model.game import FORMS, PHYSICAL, POINTS
from pbp.model.move import InForm, Move, Regain, Spend
from pbp.replay.rounds import end_the_fight
from pbp.replay.rulings.answers import meant
from pbp.replay.state.facts import from_ruling
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import sure
from pbp.replay.traits.forms import become
from pbp.replay.traits.tallies import set_wounds
from pbp.replay.turns.order import drop_out

_NOBODY = 'No one character in this fight is called "{}".'
_MOST_POINTS = 10


def why_not(fight: Fight, decree: Answer | Move, names: Collection[str]) -> str:
    """Empty if it can be carried out. A `Move` is one that a ruling has happen to its actor."""
    name = decree.name if isinstance(decree, Answer) else decree.actor
    if isinstance(decree, Answer) and decree.kind == "add":
        return "" if _added(fight, decree, names) else "I could not read those figures as a stat line."
    if not name or decree.kind in CAST_KINDS:
        return ""
    if len(fitting := meant(name, names)) != 1:
        return _NOBODY.format(name)
    fighter = fight.fighters.get(fitting[0]) or Fighter(fitting[0], None, fight.rules)
    sets_a_form = decree.kind == "form" if isinstance(decree, Answer) else isinstance(decree, InForm)
    if sets_a_form and fighter.nature in ("mortal", "other"):
        return f"{fighter.name} is no Garou, and has no forms."
    if isinstance(decree, Answer):
        return _why_not_that_figure(fighter, decree)
    if isinstance(decree, Regain | Spend) and decree.point not in (*fighter.points, "essence"):
        return f'I do not know how much {decree.point.title()} {fighter.name} has. Say "has 3 {decree.point.title()}".'
    return ""


def _why_not_that_figure(fighter: Fighter, decree: Answer) -> str:
    boxes = len(fighter.levels.names)
    if decree.kind == "wounds" and sum(decree.wounds.values()) > boxes:
        return "That is more wounds than they have health boxes."
    if decree.kind != "point":
        return ""
    point, figure = decree.figure
    if point == "essence" and (fighter.levels.penalties or figure > boxes):
        return "Their stat line gives them no such Essence."
    return f"Nobody has over {_MOST_POINTS} {point.title()}." if point in POINTS and figure > _MOST_POINTS else ""


def _added(fight: Fight, decree: Answer, names: Collection[str]) -> list[str]:
    """One line may bring on several, as "Fomori 1-3" does."""
    named = meant(decree.name, names)[:1]
    if not decree.text:
        return named or [decree.name]
    sheeted = [name for name, fighter in fight.fighters.items() if fighter.sheet]
    several = [name for name in sheeted if name[:3].casefold() in decree.name.casefold() and " " in name]
    return [name for name in named if name in sheeted] or several


def carry_out(fight: Fight, decree: Answer, names: Collection[str]) -> None:
    """Those that change who is who have been carried out before the replay."""
    if decree.kind == "end":
        end_the_fight(fight)
    elif decree.kind == "add":
        for fighter in map(fight.fighter, _added(fight, decree, names)):
            fighter.sightings, fighter.out = fighter.sightings + 2, False
    elif decree.kind not in CAST_KINDS:
        fighter = fight.fighter(meant(decree.name, names)[0])
        fighter.sightings += 2
        _set(fight, fighter, decree)


def _set(fight: Fight, fighter: Fighter, decree: Answer) -> None:
    match decree.kind:
        case "wounds":
            set_wounds(fighter, decree.wounds)
        case "form":
            become(fighter, next(form for form in FORMS if form == (decree.text or "").lower()))
        case "out":
            drop_out(fight, fighter)
        case "point":
            _set_point(fighter, *decree.figure)
        case "trait":
            trait, dots = decree.figure
            bonus = getattr(fight.rules.forms[fighter.form], trait) if fighter.form and trait in PHYSICAL else 0
            # The ruling does not say whether that is the sheet's rating, or the present form's.
            fighter.ruled[trait] = tuple(each for each in (dots, dots - bonus) if each == dots or each > 0)
            if trait in POINTS:
                fighter.points.setdefault(trait, sure(dots))


def _set_point(fighter: Fighter, point: str, figure: int) -> None:
    ruled = sure(figure).on(from_ruling("points", fighter.name))
    if point == "essence":
        set_wounds(fighter, {"aggravated": len(fighter.levels.names) - figure})
    elif point == "armor":
        fighter.armor.enter(lambda _: ruled)
    else:
        fighter.points[point] = ruled
        fighter.unshown_spends.pop(point, None)

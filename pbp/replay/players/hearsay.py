"""What a player writes of a character who is not theirs."""

from pbp.model.move import Healing, InForm, Move, Shift, Soak, Spend, Wound
from pbp.replay.blows.outcome import settle
from pbp.replay.handlers import handle
from pbp.replay.rolls.reckoning import Result
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.rules.health import hurt, revive


def announcer(fight: Fight, victim: Fighter, move: Move) -> Fighter | None:
    """The attacker, if their player is working their own blow through to the victim's wound."""
    if not isinstance(move, Soak | Wound):
        return None
    blows = (blow for blow in reversed(fight.blows.at[victim]) if blow.wound.taken is None and not blow.expired)
    return next((blow.attacker for blow in blows if blow.attacker and blow.attacker.player in fight.accounts), None)


def take_as_hearsay(fight: Fight, attacker: Fighter, victim: Fighter, move: Move) -> Result | None:
    """It is checked as the attacker's own figure. Where pbp cannot work the wound out, it is only a guess."""
    fight.judge.hearing.speaker = attacker.name
    blows = [blow for blow in fight.blows.at[victim] if blow.attacker is attacker and blow.wound.taken is None]
    before = [(blow.soak.successes, blow.wound.levels) for blow in blows]
    result = handle(fight, victim, move.against(attacker.name))
    for blow, (soak, levels) in zip(blows, before, strict=True):
        if blow.wound.taken or blow.soak.successes is not soak:
            blow.wound.hearsay_in = fight.post
            if levels is None or blow.wound.levels is None or blow.wound.levels.value != levels.value:
                hearsay = fight.judge.guess("wounds", victim.name)
                blow.soak.successes = blow.soak.successes and blow.soak.successes.on(hearsay)
                blow.wound.taken = blow.wound.taken and blow.wound.taken.on(hearsay)
            settle(fight, blow)
    return result


def overhear(fight: Fight, fighter: Fighter, move: Move) -> None:
    """Another player's word changes nothing, but whoever takes it up has made no slip."""
    if isinstance(move, InForm | Shift) and move.form != fighter.form:
        fighter.suspect_form(move.form)
    elif isinstance(move, Wound):
        levels, kind = move.levels.value, move.damage_type or "lethal"
        fighter.health.enter(lambda now: now.also(hurt(now.value, levels, kind, fighter.mortal)))
    elif isinstance(move, Healing):
        levels = move.levels.value if move.levels else 0
        fighter.health.enter(lambda now: now.also(revive(now.value, levels, move.damage_type)))
    elif isinstance(move, Spend):
        fighter.may_have_paid(move.point, move.points.value)
    elif move.has_figures:
        message = f"{fight.author} does not play {fighter.name}, so this roll is not counted."
        fight.judge.loose_end(message)
        for each in (fighter, *fight.own_characters):
            fight.doubt_open_blows(each)

"""What a player writes of a character who is not theirs."""

from dataclasses import replace

from pbp.model.action import Action
from pbp.replay.blows.outcome import settle
from pbp.replay.handlers import STEPS
from pbp.replay.players.voices import own_characters
from pbp.replay.rolls.roll import Result
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.stated import amount_of
from pbp.rules.health import hurt, revive


def announcer(fight: Fight, victim: Fighter, action: Action) -> Fighter | None:
    """The attacker, if their player is working their own blow through to the victim's wound."""
    if action.kind not in ("soak", "takes"):
        return None
    blows = (blow for blow in reversed(fight.blows.at[victim]) if blow.wound.taken is None and not blow.expired)
    return next((blow.attacker for blow in blows if blow.attacker and blow.attacker.player in fight.accounts), None)


def take_as_hearsay(fight: Fight, attacker: Fighter, victim: Fighter, action: Action) -> Result | None:
    """It is checked as the attacker's own figure. Where pbp cannot work the wound out, it is only a guess."""
    fight.judge.move.speaker = attacker.name
    blows = [blow for blow in fight.blows.at[victim] if blow.attacker is attacker and blow.wound.taken is None]
    before = [(blow.soak.successes, blow.wound.levels) for blow in blows]
    result = STEPS[action.kind](fight, victim, replace(action, target=attacker.name), None)
    for blow, (soak, levels) in zip(blows, before, strict=True):
        if blow.wound.taken or blow.soak.successes is not soak:
            blow.wound.hearsay_in = fight.post
            if levels is None or blow.wound.levels is None or blow.wound.levels.value != levels.value:
                hearsay = fight.judge.guess("wounds", victim.name)
                blow.soak.successes = blow.soak.successes and blow.soak.successes.on(hearsay)
                blow.wound.taken = blow.wound.taken and blow.wound.taken.on(hearsay)
            settle(fight, blow)
    return result


def overhear(fight: Fight, fighter: Fighter, action: Action) -> None:
    """Another player's word changes nothing, but whoever takes it up has made no slip."""
    if action.kind in ("form", "shift") and action.form != fighter.form:
        fighter.suspect_form(action.form)
    elif action.kind == "takes":
        levels, kind = amount_of(action), action.damage_type or "lethal"
        fighter.health.enter(lambda now: now.also(hurt(now.value, levels, kind, fighter.mortal)))
    elif action.kind == "heals":
        fighter.health.enter(lambda now: now.also(revive(now.value, amount_of(action), action.damage_type)))
    elif action.kind == "spend":
        fighter.may_have_paid(action.what, amount_of(action))
    elif action.has_figures:
        message = f"{fight.author} does not play {fighter.name}, so this roll is not counted."
        fight.judge.loose_end(message)
        for each in (fighter, *own_characters(fight)):
            fight.doubt_open_blows(each)

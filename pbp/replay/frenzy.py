"""Rage rolls, and the frenzy that they may bring."""

from pbp.model.action import Action
from pbp.replay.counting import judge_successes, plural
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.pooling import judge_pool
from pbp.replay.record import Record, record, sure
from pbp.replay.slots import trait_slot, wounds_slot
from pbp.replay.spending import draw_on, pay
from pbp.rules.spending import frenzy_from


def roll_rage(fight: Fight, fighter: Fighter, action: Action, difficulty: Record[int], fixed: bool) -> Record[int] | None:
    pool = judge_pool(fight, fighter, action, lambda form: [trait_slot(fighter, action, form, "rage"), wounds_slot(fight, fighter, (False,))])
    return judge_successes(fight, fighter, pool, difficulty, fixed).successes


def rage_roll(fight: Fight, fighter: Fighter, action: Action) -> None:
    draw_on(fight, fighter, "rage")
    # The moon sets the difficulty, and pbp cannot see it.
    judge_frenzy(fight, fighter, roll_rage(fight, fighter, action, sure(6, 4, 5, 7, 8), fixed=False))


def judge_frenzy(fight: Fight, fighter: Fighter, successes: Record[int] | None, always: bool = False) -> None:
    judge, switches = fight.judge, fight.switches
    if successes is None:
        fighter.doubt("frenzy")
        return
    frenzy = successes.map(lambda count: frenzy_from(switches, count) or ("berserk" if always else None))
    claimed, choked = fight.in_post(fighter, "frenzy"), fight.in_post(fighter, "choke")
    denied = [each for each in fight.in_post(fighter, "no-frenzy") if each.start >= judge.action.start]
    if frenzy.value is None:
        if frenzy.ever(bool) and not denied:
            fighter.frenzy = record(fighter.frenzy.readings, frenzy.every)
        return
    rage, gnosis = fighter.permanent("rage"), fighter.permanent("gnosis")
    if rage is not None and rage < switches.frenzy_minimum_rage:
        judge.notice("frenzy", f"{plural(successes.value)} would be a frenzy, but with Rage under {switches.frenzy_minimum_rage} it takes a ruling.")
        fighter.frenzy = record([None], frenzy.every)
        return
    name = "the Thrall of the Wyrm, and the Storyteller plays the character" if frenzy.value == "thrall" else "a frenzy"
    message = f"{plural(successes.value).capitalize()} on a Rage roll is {name}."
    if denied and not choked and not frenzy.fits(None):
        if not judge.mistake("frenzy", message, unsure=frenzy.unsure, reveals=()):
            return
        frenzy = frenzy.also(None)
    elif not claimed and not choked:
        judge.notice("frenzy", f"{message} The post does not say so.")
        frenzy = frenzy.also(None)
    if frenzy.value == "berserk" and not choked and rage is not None and gnosis is not None and rage > gnosis:
        judge.notice("frenzy", f"{fighter.name}'s Rage is above their Gnosis, so in this frenzy it takes Willpower to tell friend from foe.")
    fighter.frenzy, fighter.frenzy_began = frenzy, (fight.post, fight.round)


def choke(fight: Fight, fighter: Fighter, action: Action) -> None:
    if not fighter.frenzy.ever(bool) or not fight.judge.once("choke", fighter.name, fight.post):
        return
    if not any(spend.what == "willpower" for spend in fight.in_post(fighter, "spend")):
        pay(fight, fighter, "willpower", 1, "choke")
    if not fighter.frenzy.ever(lambda frenzy: frenzy != "thrall") or (fighter.frenzy.readings == ("thrall",) and not fighter.frenzy.fits("berserk")):
        if fight.judge.mistake("frenzy", "The Thrall of the Wyrm cannot be choked off. The Willpower stays spent.", unsure=fighter.frenzy.unsure, reveals=()):
            fighter.frenzy = fighter.frenzy.also(None)
            return
    fighter.frenzy, fighter.turn.barred = sure(None), "choking off a frenzy"


def state_frenzy(fight: Fight, fighter: Fighter, action: Action) -> None:
    """The Storyteller's word settles a frenzy. A player's, with no roll behind it, only leaves it open."""
    stated = None if action.kind == "no-frenzy" else action.frenzy or "berserk"
    if "ruled" in action.notes or (fight.by_moderator and stated == "fox" and fighter.frenzy.value):
        fighter.frenzy = sure(stated)
    elif fighter.frenzy_began[0] != fight.post and bool(stated) != bool(fighter.frenzy.value) and not fight.in_post(fighter, "choke"):
        if not any(fight.in_post(fighter, kind) for kind in ("rage-roll", "raging-up", "roll")):
            fighter.frenzy = fighter.frenzy.also(stated)

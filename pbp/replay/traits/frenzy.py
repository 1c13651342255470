"""Rage rolls, and the frenzy that they may bring."""

from pbp.model.game import Frenzy
from pbp.model.move import Choke, InFrenzy, NoFrenzy, OtherRoll, RageRoll, RagingUp, Spend
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.recipes import lone_trait
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record, record, sure
from pbp.replay.turns.points import draw_on, pay
from pbp.replay.wording import plural
from pbp.rules.spending import frenzy_from

# The moon sets a Rage roll's difficulty, and pbp cannot see it.
_BY_THE_MOON = sure(6, 4, 5, 7, 8)


def rage_roll(fight: Fight, fighter: Fighter, move: RageRoll) -> Result:
    draw_on(fight, fighter, "rage")
    pool = judge_pool(fight, fighter, move, lone_trait(fighter, move, "rage"))
    result = judge_successes(fight, fighter, pool, _BY_THE_MOON, fixed=False)
    if result.successes:
        judge_frenzy(fight, fighter, result.successes)
    else:
        fight.doubt(fighter, "frenzy")
    return result


def judge_frenzy(fight: Fight, fighter: Fighter, successes: Record[int], at_least: Frenzy | None = None) -> None:
    frenzy = successes.map(lambda count: frenzy_from(fight.switches, count) or at_least)
    rage, minimum = fighter.permanent("rage"), fight.switches.frenzy_minimum_rage
    if fighter.frenzy.value == "thrall":
        fighter.frenzy = fighter.frenzy.also(*filter(None, frenzy.every))  # a lesser frenzy does not end it
    elif frenzy.value is None:
        if frenzy.ever(bool) and not _is_denied(fight, fighter):
            fighter.frenzy = record(fighter.frenzy.readings, frenzy.every, fighter.frenzy.facts | frenzy.facts)
    elif rage is not None and rage < minimum:
        message = f"{plural(successes.value)} would be a frenzy, but with Rage under {minimum} it takes a ruling."
        fight.judge.notice("frenzy", message)
        fighter.frenzy = record([None], frenzy.every)
    elif fight.in_post(fighter, Choke):
        fighter.frenzy, fighter.frenzy_began = frenzy, fight.post
    else:
        _fall_into(fight, fighter, frenzy, successes.value)


def _is_denied(fight: Fight, fighter: Fighter) -> bool:
    return any(denial.start >= fight.judge.move.start for denial in fight.in_post(fighter, NoFrenzy))


def _fall_into(fight: Fight, fighter: Fighter, frenzy: Record[Frenzy | None], successes: int) -> None:
    """A post that denies the frenzy, or passes over it, goes on without one in the record as posted."""
    name = (
        "the Thrall of the Wyrm, which hands the character to the Storyteller"
        if frenzy.value == "thrall"
        else "a frenzy"
    )
    message = f"{plural(successes)} on a Rage roll is {name}."
    if _is_denied(fight, fighter) and not frenzy.fits(None):
        if not fight.judge.differs("frenzy", message, on=frenzy.facts):
            return
        frenzy = frenzy.also(None)
    elif not fight.in_post(fighter, InFrenzy):
        fight.judge.notice("frenzy", f"{message} The post does not say so.")
        frenzy = frenzy.also(None)
    if frenzy.value == "berserk":
        _warn_the_pack(fight, fighter)
    fighter.frenzy, fighter.frenzy_began = frenzy, fight.post


def _warn_the_pack(fight: Fight, fighter: Fighter) -> None:
    rage, gnosis = fighter.permanent("rage"), fighter.permanent("gnosis")
    if rage is not None and gnosis is not None and rage > gnosis:
        message = "Rage is above their Gnosis, so in this frenzy it takes Willpower to tell friend from foe."
        fight.judge.notice("frenzy", f"{fighter.name}'s {message}")


def choke(fight: Fight, fighter: Fighter) -> None:
    frenzy = fighter.frenzy
    if not frenzy.ever(bool) or not fight.judge.once("choke", fighter.name, fight.post):
        return
    if not any(spend.point == "willpower" for spend in fight.in_post(fighter, Spend)):
        pay(fight, fighter, "willpower", 1, "choke")
    in_thrall = frenzy.readings == ("thrall",) and not frenzy.fits("berserk")
    message = "Willpower does not stop the Thrall of the Wyrm. The point stays spent."
    if in_thrall and fight.judge.differs("frenzy", message, on=frenzy.facts):
        fighter.frenzy = frenzy.also(None)
    else:
        fighter.frenzy, fighter.turn.barred = sure(None), "choking off a frenzy"


def leave_frenzy(fight: Fight, fighter: Fighter, successes: Record[int] | None) -> None:
    """After a Willpower roll."""
    frenzy = fighter.frenzy
    if frenzy.value and successes:
        fighter.frenzy = successes.map(lambda count: None if count else frenzy.value)
    elif frenzy.value:
        fight.doubt(fighter, "frenzy")


def state_frenzy(fight: Fight, fighter: Fighter, move: InFrenzy | NoFrenzy) -> None:
    """The Storyteller's word settles a frenzy. A player's, with no roll behind it, only leaves it open."""
    stated = None if isinstance(move, NoFrenzy) else move.frenzy
    turned_to_fox = fight.by_moderator and stated == "fox" and fighter.frenzy.value
    if "ruled" in move.notes or turned_to_fox:
        fighter.frenzy = sure(stated)
        if stated == "fox":
            _flee_in_lupus(fighter)
    elif bool(stated) != bool(fighter.frenzy.value) and not _post_settles_it(fight, fighter):
        fighter.frenzy = fighter.frenzy.also(stated)


def _flee_in_lupus(fighter: Fighter) -> None:
    """A post that goes on in the old form has missed it, and has made no slip of arithmetic."""
    if fighter.nature == "garou" and fighter.form != "lupus":
        fighter.former_form, fighter.form = fighter.form, "lupus"
        fighter.suspect_form(fighter.former_form)


def _post_settles_it(fight: Fight, fighter: Fighter) -> bool:
    kinds = (Choke, RageRoll, RagingUp, OtherRoll)
    return fighter.frenzy_began == fight.post or any(fight.in_post(fighter, kind) for kind in kinds)

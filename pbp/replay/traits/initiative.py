"""Rolling initiative."""

from dataclasses import replace

from pbp.model.game import Form
from pbp.model.move import Gift, Initiative, Term
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.powers import power_slots
from pbp.replay.rolls.recipes import creature_slots, trait_slot, wounds_slot
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.total import is_misadded
from pbp.replay.state.facts import NONE
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, add_up, sure
from pbp.replay.state.slot import Slot
from pbp.replay.state.verdict import OWN_SUM
from pbp.replay.stated import figure_for, has_term, rating_for
from pbp.replay.turns.points import draw_on, pay
from pbp.rules.dice import SIDES
from pbp.rules.ruleset import Power

_TRAITS = ("wits", "dexterity")
_NO_DIE_SHOWN = (
    'This copy does not show the die. Save the page from a browser that shows it ("Webpage, Complete"), or type it out.'
)


def roll_initiative(fight: Fight, fighter: Fighter, move: Initiative) -> Result | None:
    if "no-dice-shown" in move.notes and not move.faces:
        fight.judge.unchecked(_NO_DIE_SHOWN, rule="unread")
        return None
    if move.faces and (face := move.faces[0]).value > SIDES:
        fight.judge.differs("initiative", f"A ten-sided die has no {face.value}.", face, needs=OWN_SUM)
    unsettled = NONE
    if with_die := _with_its_die(fight, fighter, _without_a_false_die(fighter, move)):
        move, unsettled = with_die, fight.judge.guess("dice")
    if _is_misadded(fight, fighter, move):
        return Result(move, None, None)
    total = _as_a_sum(move)
    gift = _quickening_gift(fight, fighter, total)
    speed = _gift_slots(fight, fighter, total, gift) if gift else []

    def recipe(form: Form | None) -> list[Slot]:
        own = creature_slots(fighter, total, "initiative")
        traits = [trait_slot(fighter, total, form, name) for name in _TRAITS]
        rating = own or [*traits, *power_slots(fighter, "initiative", form, *_TRAITS)]
        return [*rating, Slot("die", "die", _die(fight, total)), *speed, wounds_slot(fighter, rule="initiative")]

    pool = judge_pool(fight, fighter, total, recipe, "initiative", unsettled=unsettled)
    fighter.initiative = pool.dice.value if pool.dice else None
    return Result(move, None, None)


def _rating(fighter: Fighter) -> tuple[int, ...]:
    wits, dexterity = (fighter.rating(trait, fighter.form) for trait in _TRAITS)
    return add_up([wits, dexterity]).every if wits and dexterity else ()


def _without_a_false_die(fighter: Fighter, move: Initiative) -> Initiative:
    """A face that is just their Wits + Dexterity, beside a number that is not, is only one of two bare numbers."""
    other, rating = figure_for(move, "bare"), _rating(fighter)
    if len(move.faces) == len(move.terms) == 1 and other not in (None, *rating) and move.faces[0].value in rating:
        return replace(move, terms=(Term("bare", "", move.faces[0]), *move.terms), faces=())
    return move


def _with_its_die(fight: Fight, fighter: Fighter, move: Initiative) -> Initiative | None:
    """In "7 + 4 = 11" the die is the number that is not Wits + Dexterity, or else the second."""
    figures = [term.figure for term in move.terms if term.role == "bare" and term.figure and term.figure.value > 0]
    if fight.switches.diceless or move.faces or not move.total or not len(figures) == len(move.terms) == 2:
        return None
    (base, die), rating = figures, _rating(fighter)
    if die.value > SIDES or (die.value in rating and base.value not in rating and base.value <= SIDES):
        base, die = die, base
    if die.value > SIDES:
        return None
    return replace(move, terms=(Term("bare", "", base),), faces=(die,), notes=move.notes - {"pool-or-result"})


def _is_misadded(fight: Fight, fighter: Fighter, move: Initiative) -> bool:
    """Whichever is the die, the two have one sum. A wound penalty or a Gift's bonus may go unwritten."""
    base = figure_for(move, "bare")
    if base is None or move.total is None or not len(move.terms) == len(move.faces) == 1:
        return False
    added, stated = base + move.faces[0].value, move.total.value
    penalty = wounds_slot(fighter).rating or ZERO
    if stated == added or penalty.fits(stated - added) or _quickening_gift(fight, fighter, move):
        return False
    message, likely = f"The total is {added}, not {stated}.", is_misadded(move, added, stated)
    proved = fight.judge.differs("initiative", message, move.total, expected=added, likely=likely, needs=OWN_SUM)
    fighter.initiative = added if proved else stated
    return True


def _as_a_sum(move: Initiative) -> Initiative:
    """Initiative is judged as a pool is, with the die as one of its terms."""
    may_not_be_the_die = "pool-or-result" in move.notes
    terms = (*move.terms, *[Term("bare" if may_not_be_the_die else "die", "die", face) for face in move.faces])
    if move.total is None and all(term.role == "die" for term in terms):
        terms = (*terms, *[Term("trait", name) for name in _TRAITS])
    return replace(move, terms=terms, pool=move.total, faces=())


def _die(fight: Fight, move: Initiative) -> Record[int]:
    if (rolled := figure_for(move, "die")) is not None:
        return sure(rolled)
    optional = fight.switches.initiative_die == "optional"
    if optional and move.terms and not has_term(move, "bare", "die"):
        return ZERO
    return sure(*range(0 if optional or move.terms else 1, SIDES + 1))


def _quickening_gift(fight: Fight, fighter: Fighter, move: Initiative) -> Power | None:
    """Such as Spirit of the Fray, if the post names it or the sheet lists it."""
    named = {term.name for term in move.terms if term.role == "gift"}
    named.update(gift.gift for gift in fight.in_post(fighter, Gift))
    for name, gift in fight.rules.gifts.items():
        if gift.initiative and (name in named or fighter.has_gift(gift)):
            return gift
    return None


def _gift_slots(fight: Fight, fighter: Fighter, move: Initiative, gift: Power) -> list[Slot]:
    """The Gift may add its bonus, and more for each Gnosis. A post may give the two as one figure."""
    claimed = rating_for(move, "gnosis") or 0
    gnosis = _gnosis_spent(fight, fighter, gift, claimed)
    bought = [points * gift.initiative_per_gnosis for points in range(gnosis, -1, -1)]
    own, extra = sure(gift.initiative, 0), sure(*bought)
    if any(term.role == "gift" and term.figure and term.figure.value > gift.initiative for term in move.terms):
        together = [] if claimed else [gift.initiative + each for each in bought]
        own, extra = sure(*own.readings, *together), ZERO
    why = f"{gift.name} adds {gift.initiative}, and {gift.initiative_per_gnosis} more for each Gnosis spent"
    return [Slot("gift", gift.name.lower(), own, "initiative", why), Slot("point", "gnosis", extra, "initiative", why)]


def _gnosis_spent(fight: Fight, fighter: Fighter, gift: Power, claimed: int) -> int:
    """A bonus that is claimed with no word of spending is paid for here."""
    gnosis = fighter.turn.done.gnosis_spent + fight.spent_later(fighter, "gnosis")
    if claimed > 0 and not gnosis and gift.initiative_per_gnosis:
        gnosis = claimed // gift.initiative_per_gnosis
        if fighter.initiative is not None or fighter.spent["gnosis"] < gnosis:  # or else an earlier post has paid
            pay(fight, fighter, "gnosis", gnosis, "gift")
            draw_on(fight, fighter, "gnosis")
    return gnosis

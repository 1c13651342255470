"""Rolling initiative."""

from dataclasses import replace

from pbp.model.action import Action, Term
from pbp.model.game import Form
from pbp.replay.rolls.pooling import judge_pool
from pbp.replay.rolls.recipes import trait_slot, wounds_slot
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.state.verdict import OWN_SUM
from pbp.replay.stated import figure_for, has_term, rating_for
from pbp.replay.turns.points import draw_on, pay
from pbp.rules.dice import SIDES
from pbp.rules.ruleset import Gift

_TRAITS = ("wits", "dexterity")
_NO_DIE_SHOWN = (
    'This copy does not show the die. Save the page from a browser that shows it ("Webpage, Complete"), or type it out.'
)


def roll_initiative(fight: Fight, fighter: Fighter, action: Action) -> None:
    if "no-dice-shown" in action.notes and not action.faces:
        fight.judge.unchecked(_NO_DIE_SHOWN, rule="unread")
        return
    if action.faces and (face := action.faces[0]).value > SIDES:
        fight.judge.differs("initiative", f"A ten-sided die has no {face.value}.", face, needs=OWN_SUM)
    total = _as_a_sum(action)
    gift = _quickening_gift(fight, fighter, total)
    speed = _gift_slots(fight, fighter, total, gift) if gift else []

    def recipe(form: Form | None) -> list[Slot]:
        traits = [trait_slot(fighter, total, form, name) for name in _TRAITS]
        return [*traits, Slot("die", "die", _die(fight, total)), *speed, wounds_slot(fight, fighter, rule="initiative")]

    pool = judge_pool(fight, fighter, total, recipe, "initiative")
    fighter.initiative = pool.dice.value if pool.dice else None


def _as_a_sum(action: Action) -> Action:
    """Initiative is judged as a pool is, with the die as one of its terms."""
    may_not_be_the_die = "pool-or-result" in action.notes
    terms = (*action.terms, *[Term("bare" if may_not_be_the_die else "die", "die", face) for face in action.faces])
    if action.amount is None and all(term.role == "die" for term in terms):
        terms = (*terms, *[Term("trait", name) for name in _TRAITS])
    return replace(action, terms=terms, pool=action.amount, faces=())


def _die(fight: Fight, action: Action) -> Record[int]:
    if (rolled := figure_for(action, "die")) is not None:
        return sure(rolled)
    optional = fight.switches.initiative_die == "optional"
    if optional and action.terms and not has_term(action, "bare", "die"):
        return ZERO
    return sure(*range(0 if optional or action.terms else 1, SIDES + 1))


def _quickening_gift(fight: Fight, fighter: Fighter, action: Action) -> Gift | None:
    """Such as Spirit of the Fray, if the post names it or the sheet lists it."""
    named = {term.name for term in action.terms if term.role == "gift"}
    named.update(gift.what for gift in fight.in_post(fighter, "gift"))
    for name, gift in fight.rules.gifts.items():
        if gift.initiative and (name in named or fighter.has_gift(gift)):
            return gift
    return None


def _gift_slots(fight: Fight, fighter: Fighter, action: Action, gift: Gift) -> list[Slot]:
    """The Gift may add its bonus, and more for each Gnosis. A post may give the two as one figure."""
    claimed = rating_for(action, "gnosis") or 0
    gnosis = _gnosis_spent(fight, fighter, gift, claimed)
    bought = [points * gift.initiative_per_gnosis for points in range(gnosis, -1, -1)]
    own, extra = sure(gift.initiative, 0), sure(*bought)
    if any(term.role == "gift" and term.figure and term.figure.value > gift.initiative for term in action.terms):
        together = [] if claimed else [gift.initiative + each for each in bought]
        own, extra = sure(*own.readings, *together), ZERO
    why = f"{gift.name} adds {gift.initiative}, and {gift.initiative_per_gnosis} more for each Gnosis spent"
    return [Slot("gift", gift.name.lower(), own, "initiative", why), Slot("point", "gnosis", extra, "initiative", why)]


def _gnosis_spent(fight: Fight, fighter: Fighter, gift: Gift, claimed: int) -> int:
    """A bonus that is claimed with no word of spending is paid for here."""
    gnosis = fighter.turn.done.gnosis_spent + fight.spent_later(fighter, "gnosis")
    if claimed > 0 and not gnosis and gift.initiative_per_gnosis:
        gnosis = claimed // gift.initiative_per_gnosis
        pay(fight, fighter, "gnosis", gnosis, "gift")
        draw_on(fight, fighter, "gnosis")
    return gnosis

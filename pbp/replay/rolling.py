"""Initiative, and rolls with no part in a blow."""

from dataclasses import replace

from pbp.model.action import Action, Term
from pbp.model.game import ATTRIBUTES, Form
from pbp.replay.counting import judge_successes
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.pooling import judge_pool
from pbp.replay.record import Record, sure
from pbp.replay.slots import Slot, trait_slot, wounds_slot
from pbp.replay.spending import draw_on, pay
from pbp.rules.dice import SIDES


def plain_roll(fight: Fight, fighter: Fighter, action: Action) -> Record[int] | None:
    """Any traits may be rolled, so only their ratings and the arithmetic are checked."""
    traits = [term.name for term in action.terms if term.role in ("trait", "point")] or [name for name in (action.what,) if name in ("gnosis", "willpower")]
    draw_on(fight, fighter, *traits)

    def recipe(form: Form | None) -> list[Slot]:
        slots = [trait_slot(fighter, action, form, trait) for trait in traits] or [Slot("other", "pool", None)]
        paired = len(traits) == 2 and traits[0] in ATTRIBUTES
        return [*slots, wounds_slot(fight, fighter, (True,) if paired else (False,) if traits and traits[0] not in ATTRIBUTES else (False, True))]

    pool = judge_pool(fight, fighter, action, recipe)
    successes = judge_successes(fight, fighter, pool, sure(6).doubted(), fixed=False).successes
    if traits == ["willpower"] and fighter.frenzy.value:
        fighter.frenzy = successes.map(lambda count: None if count else fighter.frenzy.value) if successes else fighter.frenzy.doubted()
    elif not traits and action.kind == "roll":
        if "no-dice-shown" not in action.notes:
            fight.judge.unchecked('I cannot tell what this roll is for. A word before it, such as "Claw at NAME:" or "Soak:", would do.')
        doubt_open_blows(fighter)
    return successes


def doubt_open_blows(fighter: Fighter) -> None:
    fighter.turn.unsure = True
    for blow in (*fighter.incoming, *fighter.outgoing):
        blow.unsure = blow.unsure or (blow.taken is None and not blow.lapses)


def roll_initiative(fight: Fight, fighter: Fighter, action: Action) -> None:
    stated, judge = action, fight.judge
    if "no-dice-shown" in action.notes and not action.faces:
        judge.unchecked('This copy does not show the die. Save the page from a browser that shows it ("Webpage, Complete"), or type it out.', rule="unread")
        return
    if action.faces and action.faces[0].value > SIDES:
        judge.mistake("initiative", f"A ten-sided die has no {action.faces[0].value}.", action.faces[0], reveals=())
    guessed = "pool-or-result" in action.notes
    die = [Term("bare" if guessed else "die", "die", face) for face in action.faces]
    action = replace(action, terms=(*action.terms, *die), pool=action.amount, faces=())
    if not any(term.role != "die" for term in action.terms) and action.pool is None:
        action = replace(action, terms=(*action.terms, Term("trait", "wits"), Term("trait", "dexterity")))
    speed = _gift_slots(fight, fighter, action)

    def recipe(form: Form | None) -> list[Slot]:
        traits = [trait_slot(fighter, action, form, name) for name in ("wits", "dexterity")]
        return [*traits, Slot("die", "die", _die(fight, action)), *speed, wounds_slot(fight, fighter, rule="initiative")]

    pool = judge_pool(fight, fighter, action, recipe, "initiative")
    fighter.initiative = pool.dice.value if pool.dice else None
    fight.resolved = (stated, None, None)


def _die(fight: Fight, action: Action) -> Record[int]:
    rolled = next((term.figure.value for term in action.terms if term.role == "die" and term.figure), None)
    if rolled is not None:
        return sure(rolled)
    optional = fight.switches.initiative_die == "optional"
    if action.terms and all(term.role not in ("bare", "die") for term in action.terms) and optional:
        return sure(0)
    return sure(*range(0 if optional or action.terms else 1, SIDES + 1))


def _gift_slots(fight: Fight, fighter: Fighter, action: Action) -> list[Slot]:
    """Spirit of the Fray may add its ten, and ten more for each Gnosis."""
    named = {term.name for term in action.terms if term.role == "gift"} | {gift.what for gift in fight.in_post(fighter, "gift")}
    gift = next((g for key, g in fight.rules.gifts.items() if g.initiative and (key in named or fighter.has_gift(g))), None)
    if gift is None:
        return []
    done = fighter.turn.done
    claimed = next((term.figure.value for term in action.terms if term.name == "gnosis" and term.figure), 0)
    ahead = sum(spend.amount.value for spend in fight.later(fighter, "spend") if spend.what == "gnosis" and spend.amount)
    gnosis = done["gnosis-spent"] + ahead
    if claimed and not gnosis and gift.initiative_per_gnosis:
        gnosis = claimed // gift.initiative_per_gnosis
        pay(fight, fighter, "gnosis", gnosis, "gift")
        draw_on(fight, fighter, "gnosis")
    bought = [each * gift.initiative_per_gnosis for each in range(gnosis, -1, -1)]
    whole = [gift.initiative, 0] + ([] if claimed else [gift.initiative + each for each in bought])
    in_one = any(term.role == "gift" and term.figure and term.figure.value > gift.initiative for term in action.terms)
    why = f"{gift.name} adds {gift.initiative}, and {gift.initiative_per_gnosis} more for each Gnosis spent"
    return [
        Slot("gift", gift.name.lower(), sure(*(whole if in_one else whole[:2])), "initiative", why=why),
        Slot("point", "gnosis", sure(0) if in_one else sure(*bought), "initiative", why=why),
    ]


def set_order(fight: Fight, action: Action) -> None:
    for place, name in enumerate(action.plan):
        if "\n" not in name:
            fight.fighter(name).initiative = len(action.plan) - place
    if action.actor and action.amount and not fight.in_post(fighter := fight.fighter(action.actor), "initiative"):
        fighter.initiative, fighter.takes_part = action.amount.value, True

"""A post's word that it spends Rage, Gnosis or Willpower, and what that buys."""

from pbp.model.move import Attack, Choke, Defense, Gift, Initiative, Spend
from pbp.replay.state.effect import Effect
from pbp.replay.state.facts import from_sheet
from pbp.replay.state.fight import MOVES_A_POST, Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import sure
from pbp.replay.turns.limits import check_limit
from pbp.replay.turns.points import draw_on, pay
from pbp.replay.wording import plural
from pbp.rules.ruleset import Creature, Power
from pbp.rules.spending import gift_costs, rage_limit


def spend(fight: Fight, fighter: Fighter, move: Spend) -> None:
    point, purpose = move.point, move.purpose
    amount = move.points.value
    if not _buys_speed(fight, fighter, move):
        amount -= _gifts_share(fight, fighter, move)
        if amount <= 0 or _is_said_again(fight, fighter, move):
            return
    if purpose == "gift" and not fight.in_post(fighter, Gift) and not fight.in_post(fighter, Initiative):
        fighter.paid_ahead[point] += amount
    pay(fight, fighter, point, amount, purpose or "unexplained", move.points)
    if "ruled" not in move.notes:
        draw_on(fight, fighter, point)
        _put_to_use(fight, fighter, move, amount)


def _put_to_use(fight: Fight, fighter: Fighter, move: Spend, amount: int) -> None:
    creature = fighter.creature
    if creature and creature.buys_nothing and move.purpose in ("action", "success"):
        fight.judge.notice("action-count", f"A {creature.name} cannot buy actions or successes. Counted as posted.")
    match move.point, move.purpose:
        case "blood", _ if creature and creature.blood_raises:
            _raise_with_blood(fighter, creature)
        case "willpower", "success":
            _buy_success(fight, fighter, move, amount)
        case "willpower", "gift" | None:
            _set_willpower_aside(fight, fighter, amount)
        case "rage", "action":
            _buy_actions(fight, fighter, move, amount)
        case "rage", None:
            _note_unexplained_rage(fight, fighter, move, amount)
        case _, "abort":
            fighter.turn.done.willpower_for_abort += 1
        case _, "other":
            fighter.turn.stunned = False


def _raise_with_blood(fighter: Fighter, creature: Creature) -> None:
    """Any of the blood spent so far may have gone on any one trait."""
    power = Power("blood", "power", per="dot", one_of=creature.blood_raises)
    fighter.effects[power.key] = Effect(power, True, sure(*range(1, min(fighter.spent["blood"], 6) + 1)))


def _buys_speed(fight: Fight, fighter: Fighter, move: Spend) -> bool:
    """Gnosis that is spent on initiative, beside a Gift that takes it, is not the cost of another Gift in the post."""
    gifts = fight.in_post(fighter, Gift)
    if move.point != "gnosis" or len(gifts) < 2:
        return False
    beside = [fight.rules.power(gift.gift) for gift in gifts if gift.sentences == move.sentences]
    return bool(beside) and all(gift and gift.initiative_per_gnosis for gift in beside)


def _gifts_share(fight: Fight, fighter: Fighter, move: Spend) -> int:
    """A Gift charges its own cost, so a post that names the cost does not pay it twice."""
    if move.purpose not in ("gift", None):
        return 0
    for_gifts = [other.point for other in fight.in_post(fighter, Spend) if other.purpose == "gift"]
    if move.purpose is None and move.point in for_gifts:
        return 0
    gifts = [fight.rules.power(gift.gift) for gift in fight.in_post(fighter, Gift)]
    return sum(gift_costs(gift).get(move.point, 0) for gift in gifts if gift)


def _is_said_again(fight: Fight, fighter: Fighter, move: Spend) -> bool:
    """A post may announce a spend, repeat it beside the roll, and sum it up at the foot."""
    point, amount, notes = move.point, move.points.value, move.notes
    earlier = fight.paid[fighter.name, point, move.purpose or "anything"]
    if earlier and "another" not in notes:
        return _repeats_this_posts(fight, fighter, move, earlier)
    if fighter.spent[point] < amount:
        return False
    if "in-all" in notes:
        return True
    looks_back = "recalled" in notes and "another" not in notes
    return looks_back and fight.rounds == "marked" and fighter.turn.done.spent(point) >= amount


def _repeats_this_posts(fight: Fight, fighter: Fighter, move: Spend, earlier: int) -> bool:
    """`earlier` is what the post has paid already for the same purpose."""
    amount = move.points.value
    if move.purpose is None:
        return "in-all" in move.notes or amount == earlier or (amount < earlier and move.point != "rage")
    if move.purpose == "action":
        taken = len(fight.in_post(fighter, Attack)) + len(fight.in_post(fighter, Defense))
        return earlier >= max(amount, taken - 1)
    if move.purpose == "success":
        own = [each for each in fight.reading.moves[:MOVES_A_POST] if each.actor == fighter.name]
        return earlier >= sum("willpower" in each.notes for each in own)
    return amount == earlier


def _buy_success(fight: Fight, fighter: Fighter, move: Spend, amount: int) -> None:
    fighter.turn.done.willpower_set_aside += amount
    _check_in_time(fight, fighter)
    if amount > fight.switches.willpower_per_round:
        check_limit(fight, fighter, "willpower-once", lambda _: True, f"{willpower_limit(fight)}.", move.points)


def willpower_limit(fight: Fight) -> str:
    most = fight.switches.willpower_per_round
    return f"Willpower may buy only {'one success' if most == 1 else plural(most)} a round"


def _check_in_time(fight: Fight, fighter: Fighter) -> None:
    """Willpower in a post with no roll, after an attack that is still open, is meant for that attack."""
    blow = fight.blows.last_by(fighter)
    if blow is None or blow.attack.successes is None or blow.post != fighter.last_post:
        return
    still_open = not (blow.lapses or blow.attack.declared_only or blow.damage.successes)
    if still_open and not any(move.has_figures for move in fight.reading.moves):
        fight.judge.notice("action-count", "This Willpower is declared after the roll that it is for.")
        blow.attack.successes = blow.attack.successes.also(*(hits + 1 for hits in blow.attack.successes.every))


def _set_willpower_aside(fight: Fight, fighter: Fighter, amount: int) -> None:
    fighter.turn.done.willpower_set_aside += amount
    just_frenzied = fighter.frenzy.value and fighter.frenzy_began >= fighter.last_post
    if just_frenzied and not fight.in_post(fighter, Choke):
        fight.doubt(fighter, "frenzy")  # it may have been to choke the frenzy off


def _buy_actions(fight: Fight, fighter: Fighter, move: Spend, amount: int) -> None:
    fighter.turn.done.bought += amount
    _check_declared_in_time(fight, fighter, move)
    bought, limit = fighter.turn.done.bought, _action_limit(fight, fighter)
    if limit is not None:
        most = plural(limit, "extra action")
        message = f"{fighter.name}'s Rage buys at most {most} a round, not {bought}. The points stay spent."
        check_limit(
            fight,
            fighter,
            "rage-limit",
            lambda counts: counts.bought > limit,
            message,
            move.points,
            on=from_sheet("rating", fighter.name),
            stated=bought,
            expected=limit,
        )


def _check_declared_in_time(fight: Fight, fighter: Fighter, move: Spend) -> None:
    when, acted = fight.switches.rage_declared, fighter.turn.done.actions > 0
    if when == "turn-start" and acted:
        fight.judge.notice("rage-action", "This board has Rage actions declared before acting.", move.points)
    elif when == "initiative" and (acted or not fight.in_post(fighter, Initiative)):
        fight.judge.notice("rage-action", "This board has Rage actions declared with initiative.", move.points)


def _note_unexplained_rage(fight: Fight, fighter: Fighter, move: Spend, amount: int) -> None:
    fighter.turn.done.rage_unexplained += amount
    if fighter.form != "crinos":
        fighter.suspect_form(fighter.hinted_form)  # it may pay for a shift that only the story tells
    limit = _action_limit(fight, fighter)
    if limit is not None and fighter.turn.done.extra_actions > limit:
        message = (
            "The post does not say what this Rage is for, so I cannot check it against the limit on extra actions."
        )
        fight.judge.unchecked(message, move.points)


def _action_limit(fight: Fight, fighter: Fighter) -> int | None:
    """None where a trait that it rests on is not known."""
    rage = fighter.permanent("rage")
    if rage is None:
        return None
    dexterity, wits = fighter.rating("dexterity", fighter.form), fighter.rating("wits", fighter.form)
    if dexterity and wits and not any(map(fighter.sheet_doubts, ("dexterity", "wits"))):
        return rage_limit(fight.switches, rage, dexterity.value, wits.value)
    by_rage_alone = fight.switches.rage_actions in ("half", "half-down") and not fight.switches.rage_trait_cap
    return rage_limit(fight.switches, rage, 0, 0) if by_rage_alone else None

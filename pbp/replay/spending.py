"""Spending Rage, Gnosis and Willpower."""

from pbp.model.action import Action, Figure
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.record import sure
from pbp.replay.turns import check_limit
from pbp.rules.spending import MOST_RAGE, rage_limit

_OTHER = {"rage": "gnosis", "gnosis": "rage"}


def pay(fight: Fight, fighter: Fighter, point: str, amount: int, purpose: str, figure: Figure | None = None) -> bool:
    """False if they had no such points to spend."""
    fight.paid[fighter.name, point, purpose] += amount
    fight.paid[fighter.name, point, "anything"] += amount
    fighter.spent[point] += amount
    fighter.turn.done[f"{point}-spent"] += amount
    left = fighter.points.get(point)
    if left is None:
        return True
    fighter.points[point] = left.map(lambda points: max(points - amount, 0))
    message = f"{fighter.name} has {left.value} {point.title()} left, and spends {amount}."
    if left.ever(lambda points: points >= amount):
        fight.judge.mark(figure, "right", "overspend", message)
    elif point == "rage":
        fight.judge.notice("overspend", f"{message} Rage may have been regained in play.", figure, left.value)
    else:
        return not fight.judge.mistake("overspend", message, figure, stated=amount, expected=left.value, unsure=left.unsure)
    return True


def draw_on(fight: Fight, fighter: Fighter, *points: str, excused: bool = False) -> None:
    """Rage and Gnosis are not both spent or rolled in one round, though one Gift may cost both."""
    others = [_OTHER[point] for point in points if point in _OTHER]
    done = fighter.turn.done
    if excused:
        fighter.turn.broken.add("dual-spending")
    if not fight.switches.dual_spending:
        message = "Rage and Gnosis cannot both be spent or rolled in one round."
        check_limit(fight, fighter, "dual-spending", lambda counts: any(counts[other] for other in others), message)
    done.update(point for point in points if point in _OTHER)


def spend(fight: Fight, fighter: Fighter, action: Action) -> None:
    assert action.amount
    point, purpose = action.what, action.purpose
    amount = action.amount.value - _gifts_share(fight, fighter, action)
    if amount <= 0 or _is_said_again(fight, fighter, action):
        return
    done = fighter.turn.done
    if purpose == "gift" and not fight.in_post(fighter, "gift") and not fight.in_post(fighter, "initiative"):
        fighter.paid_ahead[point] += amount
    pay(fight, fighter, point, amount, purpose or "unexplained", action.amount)
    if "ruled" in action.notes:
        return
    draw_on(fight, fighter, point)
    if point == "willpower" and purpose in ("success", "gift", None):
        done["willpower-set-aside"] += amount
        if purpose == "success":
            _check_in_time(fight, fighter)
            most = fight.switches.willpower_per_round
            if amount > most:
                check_limit(fight, fighter, "willpower-once", lambda _: True, "Willpower may buy only one success a round.", action.amount)
        elif fighter.frenzy.value and fighter.frenzy_began[0] >= fighter.last_post and not fight.in_post(fighter, "choke"):
            fighter.doubt("frenzy")  # it may have been to choke the frenzy off
    elif point == "rage" and purpose == "action":
        _buy_actions(fight, fighter, amount, action.amount)
    elif point == "rage" and purpose is None:
        done["rage-unexplained"] += amount
        limit = _limit(fight, fighter)
        if limit is not None and done["rage-unexplained"] + done["bought"] > limit:
            fight.judge.unchecked("The post does not say what this Rage is for, so I cannot check it against the limit on extra actions.", action.amount)
    elif purpose == "other":
        done["stunned"] = 0
    done["willpower-for-abort"] += purpose == "abort"


def _check_in_time(fight: Fight, fighter: Fighter) -> None:
    """Willpower in a post with no roll, after an attack that is still open, is meant for that attack."""
    blow = fighter.outgoing[-1] if fighter.outgoing else None
    rolls = any(action.has_figures for action in fight.reading.actions)
    if blow and blow.hits and not (rolls or blow.lapses or blow.declared_only or blow.damage) and blow.post == fighter.last_post:
        fight.judge.notice("action-count", "This Willpower is declared after the roll that it is for.")
        blow.hits = blow.hits.also(*(hits + 1 for hits in blow.hits.every))


def _gifts_share(fight: Fight, fighter: Fighter, action: Action) -> int:
    """A Gift charges its own cost, so a post that names the cost does not pay it twice."""
    assert action.amount
    gifts = [fight.rules.gifts.get(gift.what) for gift in fight.in_post(fighter, "gift")]
    cost = sum(getattr(gift, action.what) for gift in gifts if gift)
    named = any(other.purpose == "gift" and other.what == action.what for other in fight.in_post(fighter, "spend"))
    return cost if action.purpose == "gift" or (action.purpose is None and not named) else 0


def _is_said_again(fight: Fight, fighter: Fighter, action: Action) -> bool:
    """A post may announce a spend, repeat it beside the roll, and sum it up at the foot."""
    assert action.amount
    point, amount = action.what, action.amount.value
    earlier = fight.paid[fighter.name, point, action.purpose or "anything"]
    if "recalled" in action.notes and not action.notes & {"another", "in-all"} and not earlier and fight.rounds == "marked" and fighter.spent[point] >= amount:
        return fighter.turn.done[f"{point}-spent"] >= amount
    if "another" in action.notes or not earlier:
        return "in-all" in action.notes and fighter.spent[point] >= amount
    if action.purpose is None:
        return "in-all" in action.notes or amount == earlier or (amount < earlier and point != "rage")
    if action.purpose == "action":
        taken = sum(len(fight.in_post(fighter, kind)) for kind in ("attack", "defense"))
        return amount <= earlier and earlier >= taken - 1
    if action.purpose == "success":
        return earlier >= sum("willpower" in roll.notes for roll in fight.reading.actions[:50] if roll.actor == fighter.name)
    return amount == earlier


def _limit(fight: Fight, fighter: Fighter) -> int | None:
    rage = fighter.permanent("rage")
    dexterity, wits = fighter.rating("dexterity", fighter.form), fighter.rating("wits", fighter.form)
    by_traits = fight.switches.rage_trait_cap or not fight.switches.rage_actions.startswith("half")
    if rage is None or (by_traits and not (dexterity and wits)):
        return None
    return rage_limit(fight.switches, rage, dexterity.value if dexterity else 0, wits.value if wits else 0)


def _buy_actions(fight: Fight, fighter: Fighter, amount: int, figure: Figure) -> None:
    done, when = fighter.turn.done, fight.switches.rage_declared
    done["bought"] += amount
    acted = done["attack"] + done["defense"] > 0
    if (when == "turn-start" and acted) or (when == "initiative" and (acted or not fight.in_post(fighter, "initiative"))):
        moment = "with initiative" if when == "initiative" else "before acting"
        fight.judge.notice("rage-action", f"This board has Rage actions declared {moment}.", figure)
    limit = _limit(fight, fighter)
    if limit is not None:
        message = f"{fighter.name}'s Rage buys at most {limit} extra action{'s' * (limit != 1)} a round, not {done['bought']}. The points stay spent."
        check_limit(fight, fighter, "rage-limit", lambda counts: counts["bought"] > limit, message, figure, stated=done["bought"], expected=limit)


def regain(fight: Fight, fighter: Fighter, action: Action) -> None:
    assert action.amount
    point, amount = action.what, action.amount.value
    left, full = fighter.points.get(point), fighter.permanent(point)
    if left is None:
        return
    most = MOST_RAGE if full is None or (point == "rage" and fight.switches.rage_pool == "ten") else full
    more = left.map(lambda points: min(points + amount, max(most, points)))
    fighter.points[point] = more if fight.by_moderator else left.also(*more.every)


def learn_ratings(fight: Fight, fighter: Fighter, action: Action) -> None:
    for point, rating in action.ratings.items():
        if fighter.permanent(point) is None:
            fighter.stated[point, None] = rating
            fighter.points.setdefault(point, sure(max(rating - fighter.spent[point], 0)))

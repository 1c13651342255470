"""A character's actions in a round: how many, how split, in what order, and whether they can act at all."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from pbp.model.action import Action, Figure
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter, Turn
from pbp.replay.record import record, sure
from pbp.replay.slots import Slot
from pbp.rules.pools import split_penalty


def enter_post(fight: Fight, fighter: Fighter) -> None:
    """With no markers, each post is a round for its characters."""
    turn = fighter.turn
    if fight.rounds != "marked" and turn.post not in (0, fight.post):
        in_a_row = fight.last_actors == {fighter.name}
        unfinished = turn.split > turn.done["split-taken"]
        fighter.turn = next_turn(turn)
        fighter.turn.run = turn.run + turn.done if in_a_row else Counter()
        fighter.turn.done["willpower-set-aside"] = turn.done["willpower-set-aside"]
        if unfinished and not fight.in_post(fighter, "split"):
            fighter.turn.done.update({"split-carried": turn.split, "split-carried-taken": turn.done["split-taken"]})
    fighter.turn.post = fight.post


def next_turn(turn: Turn) -> Turn:
    done = turn.done
    return Turn(spare=max(turn.spare + done["bought"] + done["rage-unexplained"] + max(turn.split, 1) - max(done["attack"] + done["defense"], 1), 0))


def check_limit(
    fight: Fight,
    fighter: Fighter,
    rule: str,
    broken: Callable[[Counter[str]], bool],
    message: str,
    figure: Figure | None = None,
    *,
    stated: int | None = None,
    expected: int | None = None,
    unsure: bool = False,
    repeats: bool = False,
) -> bool:
    """A limit on one round. True if this action is a mistake under it; unless it `repeats`, a round has only one."""
    turn = fighter.turn
    if fight.rounds == "preparation" or (rule in turn.broken and not repeats):
        return False
    if broken(turn.done):
        turn.broken.add(rule)
        return fight.judge.mistake(rule, message, figure, stated=stated, expected=expected, unsure=unsure)
    if turn.run and broken(turn.done + turn.run):
        fight.judge.notice(rule, f"If this post and the last are one round (none is marked): {message}", figure)
    return False


def check_able(fight: Fight, fighter: Fighter) -> None:
    health, turn = fighter.health.now, fighter.turn
    if turn.done["cannot-act"] == fight.post:
        return
    if not health.ever(lambda track: track.condition == "active"):
        fight.judge.mistake("cannot-act", f"{fighter.name} is {health.value.condition} and cannot act.", unsure=health.unsure)
    elif turn.barred and fight.rounds != "preparation":
        fight.judge.mistake("cannot-act", f"After {turn.barred}, {fighter.name} cannot act again until the next round.", reveals=())
    elif turn.done["stunned"]:
        fight.judge.notice("cannot-act", f"{fighter.name} is stunned, and needs a point of Rage to act.")
    else:
        return
    turn.done["cannot-act"] = fight.post


def declare_split(fight: Fight, fighter: Fighter, action: Action) -> None:
    turn, judge = fighter.turn, fight.judge
    if "rage-action" in action.notes:
        turn.done["rage-split"] = 1
        _split_rage_action(fight, fighter)
        return
    if turn.split and not action.amount:
        return
    if turn.done["attack"] + turn.done["defense"] > turn.done["bought-taken"] and not turn.split:
        judge.notice("action-count", "This split is declared after a roll that it should have come before.")
        turn.done["split-taken"] = 1
    in_post = [a for kind in ("attack", "defense") for a in fight.in_post(fighter, kind) if "rage-action" not in a.notes]
    turn.split = action.amount.value if action.amount else max(len(action.plan), len(in_post) - turn.done["bought"], 2)
    turn.plan, turn.done["split-guessed"] = action.plan, not action.amount
    _check_splitting(fight, fighter)


def _check_splitting(fight: Fight, fighter: Fighter) -> None:
    if fight.switches.split == "banned":
        fight.judge.mistake("split-pool", "This board does not allow split actions.", reveals=())
    elif fighter.frenzy.always(bool):
        check_limit(fight, fighter, "frenzy-action", lambda _: True, "A Garou in frenzy cannot split an action.")


def _split_rage_action(fight: Fight, fighter: Fighter) -> None:
    check_limit(fight, fighter, "rage-action", lambda _: True, "An action bought with Rage cannot be split; only the standard one can.")


def take_action(fight: Fight, fighter: Fighter, action: Action) -> Slot:
    """Count an attack or a defense, and give the dice that it loses to a split."""
    turn = fighter.turn
    check_able(fight, fighter)
    penalty = next((term.figure.value for term in action.terms if term.role == "split" and term.figure), None)
    if "rage-action" in action.notes and (penalty or turn.done["rage-split"]):
        _split_rage_action(fight, fighter)
        turn.unsure = True
        return Slot("split", "split", sure(penalty) if penalty else sure(*range(-2, -7, -1), 0), "split-pool")
    _infer_split(fight, fighter, action, penalty)
    slot = _split_slot(fight, fighter, action, penalty)
    turn.done[action.kind] += 1
    _count_actions(fight, fighter, action)
    return slot


def _infer_split(fight: Fight, fighter: Fighter, action: Action, penalty: int | None) -> None:
    """A split that shows only in its penalty, or is declared further down the post."""
    turn = fighter.turn
    if turn.split or "rage-action" in action.notes:
        return
    combat = [a for kind in ("attack", "defense") for a in fight.in_post(fighter, kind) if "rage-action" not in a.notes]
    unlabelled = len(combat) > 1 and any(t.role == "bare" and t.figure and t.figure.value == -len(combat) for t in action.terms)
    later = next((a for a in fight.later(fighter, "split") if a.amount and "rage-action" not in a.notes), None)
    if turn.done["split-carried"] and (penalty or "split" in action.notes) and action.ordinal != 1 and len(combat) < 2:
        turn.split, turn.done["split-taken"] = turn.done["split-carried"], turn.done["split-carried-taken"]
        turn.done["split-guessed"] = 1
    elif penalty or unlabelled or "split" in action.notes or _steps_down(combat, turn):
        by_penalty = -(penalty or 0) - (action.ordinal or 1) + 1
        turn.split = later.amount.value if later and later.amount else max(len(combat) - turn.done["bought"], by_penalty, 2)
        turn.done["split-guessed"] = not later and len(combat) < 2
        _check_splitting(fight, fighter)


def _steps_down(combat: list[Action], turn: Turn) -> bool:
    """Two like attacks whose pools differ by one are the rungs of a split."""
    pools = [action.pool.value for action in combat if action.pool and action.what == combat[0].what and not action.terms]
    return len(pools) == len(combat) > 1 + turn.done["bought"] and all(a - b == 1 for a, b in pairwise(pools))


def note_split_taken(fighter: Fighter, offered: Slot | None, used: list[Slot]) -> None:
    """An action that could have been either, and lost no dice, was the one bought with Rage."""
    lost = next((slot.rating for slot in used if slot.role == "split"), None)
    if offered and offered.rating and offered.rating.value and lost and lost.readings == (0,):
        fighter.turn.done.update({"split-taken": -1, "bought-taken": 1})


def _split_slot(fight: Fight, fighter: Fighter, action: Action, penalty: int | None) -> Slot:
    turn, done = fighter.turn, fighter.turn.done
    if "rage-action" in action.notes or not turn.split or done["split-taken"] >= turn.split:
        done["bought-taken"] += "rage-action" in action.notes
        why = "This action is not part of a split, so it loses no dice"
        carried = -split_penalty(done["split-carried"], done["split-carried-taken"] + 1)
        return Slot("split", "split", (sure(0, carried) if done["split-carried"] else sure(0)).doubted(turn.unsure), "split-pool", why=why)
    done["split-taken"] += 1
    place = action.ordinal if action.ordinal and done["split-taken"] <= action.ordinal <= turn.split else done["split-taken"]
    places = [place, *(p + 1 for p, kind in enumerate(turn.plan[: turn.split]) if kind == action.kind and turn.plan.count(kind) == 1 and len(turn.plan) > 1)]
    if action.kind == "defense" and not turn.plan and place < turn.split:
        places.append(turn.split)
    lost = [-split_penalty(turn.split, each) for each in places]
    if done["bought"] > done["bought-taken"] and not penalty and "split" not in action.notes and not action.ordinal:
        lost.append(0)
    if fight.switches.split != "ladder":
        return Slot("split", "split", None, "split-pool")
    why = f"Action {place} of a split into {turn.split} loses {-lost[0]} dice"
    guessed = done["split-guessed"] and penalty is not None and penalty < lost[0]
    return Slot("split", "split", record(lost, (), turn.unsure or bool(guessed)), "split-pool", why=why, tempting=(0, *range(-turn.split - place - 1, -1)))


def _count_actions(fight: Fight, fighter: Fighter, action: Action) -> None:
    turn, done = fighter.turn, fighter.turn.done
    ahead = sum(a.amount.value for a in fight.later(fighter, "spend") if a.amount and a.what == "rage" and a.purpose in ("action", None))
    if done["bought-taken"] and not done["bought"] + done["rage-unexplained"] + ahead + turn.spare:
        if not done["unpaid"]:
            fight.judge.notice("action-count", "This is called a Rage action, but I saw no Rage spent for it.")
            fighter.doubt("points")
        done["unpaid"] += 1
    allowed = max(turn.split, 1) + done["bought"] + done["rage-unexplained"] + done["unpaid"] + ahead
    message = f"{fighter.name} has {allowed} action{'s' * (allowed > 1)} this round, and this is "
    if done["attack"] + done["defense"] <= allowed + turn.spare and done["attack"] <= allowed:
        return
    if action.kind == "attack" and done["attack"] > allowed + turn.spare and (action.terms or action.faces or (action.pool and action.successes)):
        message += f"attack number {done['attack']}. More take a split or Rage."
        check_limit(fight, fighter, "action-count", lambda _: True, message, stated=done["attack"], expected=allowed, unsure=turn.unsure)
    elif fight.rounds != "preparation" and "action-count" not in turn.broken and done["attack"] + done["defense"] > allowed + turn.spare:
        fight.judge.notice("action-count", f"{message}number {done['attack'] + done['defense']}, counting defenses.")


def check_order(fight: Fight, fighter: Fighter) -> None:
    if fight.rounds != "marked" or fighter.initiative is None or fighter.turn.done["attack"] > 1:
        return
    faster = [other.name for other in yet_to_act(fight) if _speed(other) > _speed(fighter) and not other.turn.done["delay"]]
    if faster:
        fight.judge.notice("turn-order", f"{fighter.name} acts before {' and '.join(faster)}, whose initiative is higher.")


def yet_to_act(fight: Fight) -> list[Fighter]:
    able = [each for each in fight.fighters.values() if each.takes_part and each.health.now.value.condition == "active" and not each.turn.barred]
    idle = [each for each in able if not any(each.turn.done[what] for what in ("attack", "defense", "gift"))]
    if fight.rounds != "marked":
        idle = [each for each in able if each.name not in fight.last_actors or each in idle]
    return sorted(idle, key=_speed, reverse=True)


def _speed(fighter: Fighter) -> tuple[int, int]:
    """A tie on initiative goes to the higher rating."""
    ratings = (fighter.rating(trait, fighter.form) for trait in ("wits", "dexterity"))
    return fighter.initiative or 0, sum(rating.value for rating in ratings if rating and fighter.initiative)

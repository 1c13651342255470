"""Who acts when."""

from itertools import islice

from pbp.model.move import Initiative, Order
from pbp.replay.state.facts import known
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record
from pbp.rules.health import can_act

_MOST_RIVALS = 50  # so that the work on each attack is bounded, however many are in the fight


def set_order(fight: Fight, move: Order) -> None:
    """A posted order of initiative, or one character's total."""
    for place, name in enumerate(move.names):
        if "\n" not in name:
            fight.fighter(name).initiative = len(move.names) - place
    if move.actor and move.total:
        fighter = fight.fighter(move.actor)
        if not fight.in_post(fighter, Initiative):
            fighter.initiative = move.total.value
            fight.sight(fighter, "actor")


def drop_out(fight: Fight, fighter: Fighter) -> None:
    """The Storyteller's word that an enemy is down bears out a record that has them so."""
    fighter.out = True
    if fight.by_moderator and fighter.sheet is None and not can_act(fighter.health.now.value):
        fighter.health.enter(lambda now: Record(now.readings, now.posted, known(now.facts)))


def check_order(fight: Fight, fighter: Fighter) -> None:
    own = fighter.initiative
    if fight.rounds != "marked" or own is None:
        return
    if fight.by_moderator and fight.is_the_storytellers(fighter):
        return  # they post their characters' moves when it suits the story
    if fighter.turn.done.attacks > 1:
        _check_extra_action(fight, fighter)
        return
    ahead = (each for each in fight.fighters.values() if (each.initiative or 0) >= own and each is not fighter)
    rivals = list(islice(ahead, _MOST_RIVALS + 1))
    if len(rivals) > _MOST_RIVALS:
        if fight.judge.once("crowd"):
            fight.judge.unchecked(
                f"Turn order is not checked for anyone with over {_MOST_RIVALS} others ahead of them."
            )
        return
    waiting = [each for each in rivals if _is_yet_to_act(fight, each) and not each.turn.delayed]
    faster = [each.name for each in _fastest_first(waiting) if _speed(each) > _speed(fighter)]
    if faster and not (fight.judge.hearing.doubts or fighter.turn.facts) and fight.judge.once("turn-order", *faster):
        message = f"{fighter.name} acts before {' and '.join(faster)}, whose initiative is higher."
        fight.judge.notice("turn-order", message)


def _check_extra_action(fight: Fight, fighter: Fighter) -> None:
    """Said once a fight, since most boards post a whole turn at once to save days."""
    if not fighter.turn.done.bought or fight.judge.hearing.doubts or fighter.turn.facts:
        return
    rivals = islice((each for each in fight.fighters.values() if each.initiative), _MOST_RIVALS)
    waiting = [each.name for each in rivals if _is_yet_to_act(fight, each) and not each.turn.delayed]
    if waiting and fight.judge.once("extra action"):
        message = f"Extra actions come at the end of the round, and {' and '.join(waiting)} had yet to act."
        fight.judge.notice("turn-order", message)


def yet_to_act(fight: Fight) -> list[Fighter]:
    """Whoever has delayed comes last."""
    waiting = [each for each in fight.fighters.values() if _is_yet_to_act(fight, each) and not fight.is_over]
    return sorted(_fastest_first(waiting), key=lambda each: each.turn.delayed)


def _is_yet_to_act(fight: Fight, fighter: Fighter) -> bool:
    turn = fighter.turn
    if not fighter.takes_part or fighter.out or turn.barred or not can_act(fighter.health.now.value):
        return False
    if fight.rounds != "marked" and fighter.name not in fight.last_actors:
        return True
    return not (turn.done.actions or turn.done.gifts)


def _fastest_first(fighters: list[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=_speed, reverse=True)


def _speed(fighter: Fighter) -> tuple[int, int]:
    """A tie on initiative goes to the higher rating."""
    if not fighter.initiative:
        return 0, 0
    ratings = (fighter.rating(trait, fighter.form) for trait in ("wits", "dexterity"))
    return fighter.initiative, sum(rating.value for rating in ratings if rating)

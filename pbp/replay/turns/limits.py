"""Limits on one round, and whether a character can act at all."""

from collections.abc import Callable

from pbp.model.move import Figure, Split
from pbp.replay.state.facts import NONE, Facts, since
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.turn import Counts, Turn
from pbp.replay.state.verdict import THE_CHOICE, THE_WHOLE_MOVE
from pbp.rules.health import can_act


def enter_post(fight: Fight, fighter: Fighter) -> None:
    """Where rounds are not marked, a character's next post is taken for their next round."""
    if fight.rounds != "marked" and fighter.turn.post not in (0, fight.post):
        fighter.turn = _guess_next_turn(fight, fighter)
    if fighter.turn.post != fight.post:
        fighter.turn.before_this_post = fighter.turn.done.copy()
    fighter.turn.post = fight.post


def _guess_next_turn(fight: Fight, fighter: Fighter) -> Turn:
    last, turn = fighter.turn, fighter.turn.next()
    turn.done.willpower_set_aside = last.done.willpower_set_aside
    if fight.last_actors == {fighter.name}:
        turn.run = (last.run or Counts()) + last.done
    if last.split > last.done.split_taken and not fight.in_post(fighter, Split):
        turn.carried_split, turn.carried_taken = last.split, last.done.split_taken
        turn.facts = last.facts
    elif not last.done.actions and not fight.in_post(fighter, Split):  # their last post only went on with a blow
        turn.carried_split, turn.carried_taken = last.carried_split, last.carried_taken
    return turn


def check_limit(
    fight: Fight,
    fighter: Fighter,
    rule: str,
    broken: Callable[[Counts], bool],
    message: str,
    figure: Figure | None = None,
    *,
    stated: int | None = None,
    expected: int | None = None,
    on: Facts = NONE,
    repeats: bool = False,
) -> bool:
    """A limit on one round. True if this action is a mistake under it; unless it `repeats`, a round has only one."""
    turn = fighter.turn
    if fight.rounds == "preparation" or (rule in turn.broken and not repeats):
        return False
    if broken(turn.done):
        turn.broken.add(rule)
        facts = on | _what_the_count_rests_on(fight, fighter, broken)
        needs = THE_WHOLE_MOVE if figure or stated else THE_CHOICE
        return fight.judge.differs(rule, message, figure, on=facts, stated=stated, expected=expected, needs=needs)
    if turn.run and broken(turn.done + turn.run):
        fight.judge.notice(rule, f"If this post and the last are one round (none is marked): {message}", figure)
    return False


def _what_the_count_rests_on(fight: Fight, fighter: Fighter, broken: Callable[[Counts], bool]) -> Facts:
    """Across two posts, it hangs on pbp having missed no round's marker between them."""
    turn = fighter.turn
    if not broken(turn.done - turn.before_this_post):
        return turn.facts | fight.if_tangled("round", fighter.name, not _takes_a_bought_action(fight, turn))
    return turn.facts if broken(Counts()) else since(fight.post, turn.facts)


def _takes_a_bought_action(fight: Fight, turn: Turn) -> bool:
    """An earlier post paid for it, which shows that the two are in one round."""
    earlier = turn.before_this_post
    is_owed = earlier.actions <= earlier.bought == turn.done.bought
    return is_owed and "rage-action" in fight.judge.move.notes


def forbid(fight: Fight, fighter: Fighter, rule: str, message: str, on: Facts = NONE) -> None:
    """Report a forbidden choice, once a round."""
    check_limit(fight, fighter, rule, lambda _: True, message, on=on)


def check_able(fight: Fight, fighter: Fighter) -> None:
    """Reported once a post."""
    health, turn, judge = fighter.wounds, fighter.turn, fight.judge
    if turn.told_unable_in == fight.post:
        return
    if not health.ever(can_act):
        judge.differs(
            "cannot-act",
            f"{fighter.name} is {health.value.condition} and cannot act.",
            on=health.facts | fighter.unknown_kind,
        )
    elif turn.barred and fight.rounds != "preparation":
        message = f"After {turn.barred}, {fighter.name} cannot act again until the next round."
        judge.differs("cannot-act", message, on=turn.facts)
    elif turn.stunned:
        judge.notice("cannot-act", f"{fighter.name} is stunned, and needs a point of Rage to act.")
    else:
        return
    turn.told_unable_in = fight.post

"""Knocked down, held, on full defense: how a character comes into a state, and out of it."""

from pbp.model.move import InState, OtherRoll, StateEnds
from pbp.replay.state.effect import Effect
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record
from pbp.replay.turns.splits import share_of_a_split
from pbp.rules.health import can_act
from pbp.rules.ruleset import Power

HELD, DOWN, FULL_DEFENSE = "held", "knocked down", "on full defense"


def bestow(fight: Fight, bearer: Fighter, power: Power, certain: bool, successes: Record[int] | None = None) -> Effect:
    """All that a power does to whoever bears it, but for healing."""
    effect, rounds = Effect(power, certain, successes), _more_rounds(power, successes)
    for point, points in power.drains.items():
        _drain(bearer, point, effect.dice_or_none(effect.times(points)))
    effect.certain &= power.lasts != "next-hit" and (rounds is None or fight.rounds == "marked")
    effect.last_round, effect.post = None if rounds is None else (fight.round or 0) + rounds, fight.post
    if power.lasts != "instant" or power.unsettles:
        bearer.effects[power.key] = effect
    if power.leaves:
        state = bestow(fight, bearer, fight.rules.states[power.leaves], effect.certain)
        state.last_round = None if power.lasts == "instant" else effect.last_round
    fight.touched[bearer.name] = bearer
    return effect


def _more_rounds(power: Power, successes: Record[int] | None) -> int | None:
    """How long it may last after this one. None if it is not counted in rounds."""
    if power.lasts == "turn-a-success":
        return max(successes.every) if successes else None
    return power.turns or {"turn": 0, "instant": 1}.get(power.lasts)


def _drain(bearer: Fighter, point: str, lost: Record[int]) -> None:
    if left := bearer.points.get(point):
        bearer.points[point] = left.flat_map(lambda points: [max(points - each, 0) for each in lost.every])


def leave_state(fight: Fight, blow: Exchange, target: Fighter) -> None:
    """Called after every change to a blow. One that also wounds has a further roll, which pbp does not follow."""
    weapon, net = blow.attack.weapon, blow.net
    if weapon is None or not weapon.leaves or net is None or blow.is_spent:
        return
    earlier = target.effects.get(weapon.leaves)
    is_its_own = earlier is not None and fight.blows.behind.get(earlier) is blow
    if earlier and earlier.certain and not is_its_own:
        return
    if net.ever(bool):
        certain = blow.defense.answered and weapon.harmless and net.always(bool)
        fight.blows.behind[bestow(fight, target, fight.rules.states[weapon.leaves], certain)] = blow
    elif is_its_own:
        del target.effects[weapon.leaves]


def enter_state(fight: Fight, fighter: Fighter, move: InState) -> None:
    earlier = fighter.effects.get(move.state)
    state = bestow(fight, fighter, fight.rules.states[move.state], not fight.judge.hearing.doubts)
    if earlier in fight.blows.behind:
        fight.blows.behind[state] = fight.blows.behind[earlier]


def end_state(fight: Fight, fighter: Fighter, move: StateEnds) -> None:
    """The holder's "lets go" ends the state of the one whom they hold."""
    bearers = [fighter] if move.state in fighter.effects or move.state != HELD else held_by(fight, fighter)
    if move.state == DOWN and not fight.in_post(fighter, OtherRoll):
        share_of_a_split(fight, fighter, OtherRoll.like(move))
    for bearer in bearers:
        release(fight, bearer, move.state)


def release(fight: Fight, bearer: Fighter, state: str) -> None:
    if (effect := bearer.effects.pop(state, None)) and (blow := fight.blows.behind.get(effect)):
        blow.is_spent = True
    fight.touched[bearer.name] = bearer


def holder_of(fight: Fight, fighter: Fighter) -> Fighter | None:
    hold = fighter.effects.get(HELD)
    return fight.blows.behind[hold].attacker if hold in fight.blows.behind else None


def held_by(fight: Fight, holder: Fighter) -> list[Fighter]:
    return [each for each in fight.fighters.values() if HELD in each.effects and holder_of(fight, each) is holder]


def note_attack(fight: Fight, fighter: Fighter, target: Fighter | None) -> None:
    """Posts seldom say that someone has got up or let go, so an attack puts such states in doubt."""
    for effect in [effect for effect in fighter.effects.values() if effect.power.bars_attacks]:
        if effect.certain:
            fight.judge.notice("cannot-act", f"{fighter.name} is {effect.power.name}, and so cannot attack just now.")
        del fighter.effects[effect.power.key]
    in_doubt = [(each, HELD) for each in held_by(fight, fighter) if each is not target]
    in_doubt += [(fighter, DOWN)] + [(fighter, HELD)] * (holder_of(fight, fighter) is not target)
    for bearer, state in in_doubt:
        if state in bearer.effects and bearer.effects[state].post < fight.post:
            fade(fight, bearer, bearer.effects[state])


def fade(fight: Fight, bearer: Fighter, state: Effect) -> None:
    """It may be over now, and is by the end of the round."""
    state.certain, state.last_round = False, fight.round or 0
    if blow := fight.blows.behind.get(state):
        blow.is_spent = True
    fight.touched[bearer.name] = bearer


def age_effects(fighter: Fighter, round_ending: int) -> None:
    for name, effect in list(fighter.effects.items()):
        if effect.last_round is not None and effect.last_round <= round_ending:
            del fighter.effects[name]
        elif effect.last_round == round_ending + 1:
            effect.certain = False  # whether the round of its activation counts is not said


def states_of(fight: Fight, fighter: Fighter) -> tuple[str, ...]:
    """In words, those that are beyond doubt."""
    if fighter.out or not can_act(fighter.health.now.value):
        return ()
    states = [name for name, effect in fighter.effects.items() if effect.power.kind == "state" and effect.certain]
    if HELD in states and (holder := holder_of(fight, fighter)):
        states.remove(HELD)
        states += [f"held by {holder.name}"] * (not holder.out and can_act(holder.health.now.value))
    return (*states, *["delaying"] * (fighter.turn.delayed and not fighter.turn.done.attacks))

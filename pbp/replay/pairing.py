"""Which blow a defense, a damage roll, a soak or a wound belongs to."""

from collections.abc import Callable

from pbp.model.action import Action
from pbp.replay.exchange import Exchange
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter


def _narrowed(blows: list[Exchange], *tests: Callable[[Exchange], object]) -> list[Exchange]:
    for test in tests:
        blows = [blow for blow in blows if test(blow)] or blows
    return blows


def _aimed_at(fight: Fight, fighter: Fighter, action: Action) -> list[Exchange]:
    """Blows that may still be answered. One that named no target is taken by whoever answers it."""
    blows = [blow for blow in fighter.incoming if blow.lapses < 2 and blow.taken is None and blow.soak is None]
    if not any(not blow.answered or blow.last_post > fighter.last_post for blow in blows):
        stray = [b for b in fight.recent[-8:] if b.target is None and b.attacker is not fighter and not b.lapses]
        for blow in stray if fight.judge.action is action else ():
            fight.aim(blow, fighter)
        blows += stray
    return _narrowed(blows, lambda blow: blow.attacker and blow.attacker.name == action.target)


def to_defend(fight: Fight, fighter: Fighter, action: Action) -> list[Exchange]:
    blows = [blow for blow in _aimed_at(fight, fighter, action) if blow.attacker and not blow.is_parry and blow.defense is None]
    blows = [blow for blow in blows if not blow.answered or blow.last_post >= fighter.last_post]
    return _narrowed(blows, lambda b: not b.surely_missed, lambda b: not b.lapses, lambda b: not b.answered, lambda b: b.last_post > fighter.last_post)


def to_soak(fight: Fight, fighter: Fighter, action: Action) -> list[Exchange]:
    return _narrowed(
        _aimed_at(fight, fighter, action),
        lambda blow: blow.last_post > fighter.last_post,
        lambda blow: not blow.surely_missed,
        lambda blow: blow.damage,
        lambda blow: blow.damage and blow.damage.successes.ever(bool),
        lambda blow: action.what and blow.cause == action.what,
        lambda blow: action.incoming and blow.damage and blow.damage.successes.fits(action.incoming.value),
    )


def to_take(fight: Fight, fighter: Fighter, action: Action) -> list[Exchange]:
    soaked = [blow for blow in fighter.incoming if blow.soak and blow.taken is None and blow.last_post >= fighter.last_post and blow.lapses < 2]
    just_now = [blow for blow in soaked if blow.last_post == fight.post]
    unsoaked = to_soak(fight, fighter, action)
    return just_now or [blow for blow in unsoaked if blow.last_post > fighter.last_post and not blow.surely_missed] or soaked or unsoaked


def to_damage(fight: Fight, fighter: Fighter, action: Action) -> list[Exchange]:
    blows = [blow for blow in fighter.outgoing if blow.damage is None and blow.lapses < 2]
    named = action.what or next((term.name for term in action.terms if term.role == "weapon"), "")
    blows = _narrowed(blows, lambda blow: "parry" in action.notes and blow.is_parry, lambda blow: blow.target and blow.target.name == action.target)
    blows = _narrowed(blows, lambda blow: blow.post == fight.post, lambda blow: not blow.lapses, lambda blow: blow.last_post >= fighter.last_post)
    return _narrowed(blows, lambda blow: blow.weapon_name == named, lambda blow: not blow.surely_missed)


def stand_in(fight: Fight, action: Action) -> str | None:
    """A Storyteller's unnamed soak or damage roll is by whichever of their characters owes one."""
    finder = {"defense": to_defend, "no-defense": to_defend, "soak": to_soak, "takes": to_take, "damage": to_damage}.get(action.kind)
    if finder is None or not action.stand_ins:
        return action.actor

    def owes(name: str | None) -> bool:
        fighter = fight.fighters.get(name or "")
        blows = finder(fight, fighter, action) if fighter else []
        if fighter and fighter.parry and action.kind == "damage":
            return True
        return any(not blow.lapses and (action.kind == "damage" or not blow.surely_missed) for blow in blows)

    owing = [name for name in action.stand_ins if owes(name)]
    return owing[0] if len(owing) == 1 and not owes(action.actor) else action.actor

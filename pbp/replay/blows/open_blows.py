"""Which blow a defense, a damage roll, a soak or a wound belongs to. Each list has the likeliest first."""

from collections.abc import Callable

from pbp.model.move import Damage, Defense, Hazard, Injury, Move, NoDefense, Response, Soak, Wound
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.stated import named_target

# How far back an attack that named no target may be.
_STRAYS = 8


def narrowed(blows: list[Exchange], *tests: Callable[[Exchange], object]) -> list[Exchange]:
    """Those that pass each test in turn, skipping a test that none passes."""
    for test in tests:
        if len(blows) < 2:
            break
        blows = list(filter(test, blows)) or blows
    return blows


def _awaits_its_target(fight: Fight, blow: Exchange) -> bool:
    """The attacker's word for the soak and the wound holds only until the target's player gives their own."""
    return blow.is_unsoaked or (blow.wound.hearsay_in not in (0, fight.post) and not blow.lapses)


def _aimed_at(fight: Fight, fighter: Fighter, move: Move, claim: bool) -> list[Exchange]:
    """Blows that may still be answered. One that named no target goes to whoever is first to `claim` it."""
    blows = [blow for blow in fight.blows.at[fighter] if _awaits_its_target(fight, blow) and not blow.expired]
    if all(blow.defense.answered and not blow.is_news_to(fighter) for blow in blows):
        for blow in fight.blows.recent[-_STRAYS:]:
            if blow.target is None and blow.attacker is not fighter and not blow.lapses:
                blows.append(blow)
                if claim:
                    fight.aim(blow, fighter)
    named = [blow for blow in blows if blow.attacker and blow.attacker.name == move.other]
    if "target" in move.guessed:  # the name only says which to try first
        return list(dict.fromkeys((*named, *blows)))
    return named or blows


def to_defend(fight: Fight, fighter: Fighter, move: Response, claim: bool = True) -> list[Exchange]:
    attacks = [blow for blow in _aimed_at(fight, fighter, move, claim) if blow.attacker and not blow.is_parry]
    undefended = [blow for blow in attacks if blow.defense.successes is None]
    return narrowed(
        [blow for blow in undefended if not blow.defense.answered or blow.is_fresh_for(fighter)],
        lambda blow: not blow.surely_missed,
        lambda blow: not blow.lapses,
        lambda blow: not blow.defense.answered,
        lambda blow: blow.is_news_to(fighter),
    )


def to_soak(fight: Fight, fighter: Fighter, move: Injury, claim: bool = True) -> list[Exchange]:
    faced = move.incoming if isinstance(move, Soak | Hazard) else None
    return narrowed(
        _aimed_at(fight, fighter, move, claim),
        lambda blow: blow.is_news_to(fighter),
        lambda blow: not blow.surely_missed,
        lambda blow: blow.damage.successes,
        lambda blow: blow.damage.successes and blow.damage.successes.ever(bool),
        lambda blow: move.cause and blow.cause == move.cause,
        lambda blow: faced and blow.damage.successes and blow.damage.successes.fits(faced.value),
    )


def to_take(fight: Fight, fighter: Fighter, move: Wound, claim: bool = True) -> list[Exchange]:
    untaken = [blow for blow in fight.blows.at[fighter] if blow.wound.taken is None and not blow.expired]
    soaked = [blow for blow in untaken if blow.soak.successes and blow.is_fresh_for(fighter)]
    just_soaked = [blow for blow in soaked if blow.last_post == fight.post]
    unsoaked = to_soak(fight, fighter, move, claim)
    new_hits = [blow for blow in unsoaked if blow.is_news_to(fighter) and not blow.surely_missed]
    blows = just_soaked or new_hits or soaked or unsoaked
    named = [blow for blow in (*blows, *soaked, *unsoaked) if blow.attacker and blow.attacker.name == move.attacker]
    return list(dict.fromkeys(named)) or blows


def to_damage(fight: Fight, fighter: Fighter, move: Damage) -> list[Exchange]:
    named = move.weapon or next((term.name for term in move.terms if term.role == "weapon"), "")
    unrolled = [blow for blow in fight.blows.by[fighter] if blow.damage.successes is None and not blow.expired]
    return narrowed(
        [blow for blow in unrolled if _may_be_at(blow, move)],
        lambda blow: "parry" in move.notes and blow.is_parry,
        lambda blow: blow.target and blow.target.name == move.target,
        lambda blow: blow.post == fight.post,
        lambda blow: not blow.lapses,
        lambda blow: blow.is_fresh_for(fighter),
        lambda blow: blow.is_with(named),
        lambda blow: not blow.surely_missed,
        lambda blow: not blow.missed,
    )


def _may_be_at(blow: Exchange, move: Damage) -> bool:
    named = None if "target" in move.guessed else named_target(move)
    return blow.target is None or named in (None, blow.target.name, move.actor)


def any_this_round(blows: list[Exchange]) -> bool:
    return any(not blow.lapses for blow in blows)


def open_to(fight: Fight, fighter: Fighter, move: Move, claim: bool = True) -> list[Exchange]:
    match move:
        case Defense() | NoDefense():
            return to_defend(fight, fighter, move, claim)
        case Damage():
            return to_damage(fight, fighter, move)
        case Soak():
            return to_soak(fight, fighter, move, claim)
        case Wound():
            return to_take(fight, fighter, move, claim)
    return []


def the_one_who_owes(fight: Fight, move: Move) -> str | None:
    """An unnamed soak or damage roll is by whichever of those whom it may be by owes one."""
    owing = [name for name in dict.fromkeys((move.actor or "", *move.stand_ins)) if _owes(fight, name, move)]
    return owing[0] if len(owing) == 1 else None


def _owes(fight: Fight, name: str, move: Move) -> bool:
    fighter = fight.fighters.get(name)
    if fighter and isinstance(move, Damage):
        return fighter in fight.blows.cuts or any_this_round(to_damage(fight, fighter, move))
    blows = open_to(fight, fighter, move, claim=False) if fighter else []
    return any_this_round([blow for blow in blows if not blow.surely_missed])

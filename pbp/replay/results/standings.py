"""Where the fight stands: each character, each blow, and what is still to be rolled."""

from collections.abc import Iterator
from typing import Literal

from pbp.model import audit
from pbp.model.audit import Standing, Waiting
from pbp.model.move import COMBAT, Damage, Roll, Soak
from pbp.replay.blows.damage_pool import damage_slots
from pbp.replay.blows.defense import defense_slots
from pbp.replay.blows.harm import damage_types
from pbp.replay.blows.soak_pool import soak_slots
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import guesses
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.slot import Slot, pool_of
from pbp.replay.stated import UNSTATED
from pbp.replay.turns.states import states_of
from pbp.rules.health import can_act, may_rage_up, recovery


def standing(fight: Fight, fighter: Fighter) -> Standing:
    track = fighter.health.now.value
    left = {point: points.value for point, points in fighter.points.items()}
    by_essence = fighter.creature is not None and fighter.creature.health == "essence"
    unhurt = f"Essence {track.boxes}/{track.boxes}" if by_essence and not track.filled else ""
    return Standing(
        name=fighter.name,
        form=fighter.form,
        bashing=track.bashing,
        lethal=track.lethal,
        aggravated=track.aggravated,
        boxes=track.boxes,
        health=unhurt or fighter.levels.name(track.filled),
        armor=fighter.armor.now.value if fighter.sheet else None,
        rage=left.get("rage"),
        gnosis=left.get("gnosis"),
        willpower=left.get("willpower"),
        full_rage=fighter.permanent("rage"),
        full_gnosis=fighter.permanent("gnosis"),
        full_willpower=fighter.permanent("willpower"),
        condition="incapacitated" if by_essence and not can_act(track) else track.condition,
        frenzy=fighter.frenzy.value,
        unsure=bool(guesses(fighter.health.now.facts) - fight.judge.settled),
        recovery=recovery(track, fighter.breed, fighter.mortal) if fighter.nature in ("garou", "mortal") else "",
        essence=track.boxes - track.filled if by_essence else None,
        blood=left.get("blood"),
        states=("out of the fight",) if fighter.out and can_act(track) else states_of(fight, fighter),
        storytellers=fight.is_the_storytellers(fighter),
    )


class Changes:
    """Tells which standings each post has changed."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[object, ...]] = {}
        self._shown: dict[str, Standing] = {}

    def since_last_asked(self, fight: Fight) -> tuple[Standing, ...]:
        changed = []
        for name, fighter in fight.touched.items():
            if fighter.takes_part and self._may_have_changed(fight, fighter):
                now = standing(fight, fighter)
                if now != self._shown.get(name):
                    self._shown[name] = now
                    changed.append(now)
        return tuple(changed)

    def _may_have_changed(self, fight: Fight, fighter: Fighter) -> bool:
        """A quick look at all that a standing is made from, since most posts change none of it."""
        health, before = fighter.health.now, self._seen.get(fighter.name)
        state = (fighter.form, health.value, health.unsure, fighter.armor.now.value, fighter.frenzy.value, fighter.out)
        figures = (*fighter.points.values(), *fighter.stated.values())
        now = self._seen[fighter.name] = (state, states_of(fight, fighter), *figures)
        return now != before


def as_told(fight: Fight, blow: Exchange) -> audit.ExchangeResult:
    kind, on_a_mortal = damage_types(fight, blow).value, blow.target is not None and blow.target.mortal
    steps = [blow.steps[step] for step in COMBAT if step in blow.steps and not _is_moot(blow, step)]
    return audit.ExchangeResult(
        post=blow.post,
        last_post=blow.last_post,
        round=blow.round,
        attacker=blow.attacker.name if blow.attacker else None,
        target=blow.target.name if blow.target else None,
        weapon=blow.weapon_name,
        outcome=_outcome(blow),
        steps=tuple(steps),
        levels=blow.wound.levels.value if blow.wound.levels else 0,
        damage_type="lethal" if kind == "aggravated" and on_a_mortal else kind,
    )


def _is_moot(blow: Exchange, step: type[Roll]) -> bool:
    return blow.missed and blow.steps[step].worked_out and step in (Damage, Soak)


def _outcome(blow: Exchange) -> Literal["waiting", "missed", "landed", "unsure"]:
    if blow.missed:
        return "missed"
    if blow.wound.levels:
        return "landed"
    in_doubt = any(fact.topic != "blow" or blow.attack.successes for fact in guesses(blow.facts))
    return "unsure" if in_doubt or blow.lapses or blow.attack.ambiguous else "waiting"


def waiting(fight: Fight) -> Iterator[Waiting]:
    if fight.is_over:
        return
    for blow in fight.blows.recent:
        attack_unrolled = blow.attacker and blow.attack.successes is None and blow.damage.successes is None
        over = blow.wound.levels or blow.missed
        if blow.target and blow.target.takes_part and not blow.target.out and not over and not attack_unrolled:
            yield from _next_roll(fight, blow, blow.target)
    for fighter in fight.fighters.values():
        track = fighter.health.now.value
        if track.condition == "critical" and may_rage_up(track) and fighter.nature == "garou" and not fighter.out:
            difficulty = _if_rolled(fight, fight.switches.raging_up_difficulty)
            yield Waiting(fighter.name, "raging-up", fighter.permanent("rage"), difficulty)


def _next_roll(fight: Fight, blow: Exchange, target: Fighter) -> Iterator[Waiting]:
    attacker, weapon = blow.attacker, blow.weapon_name
    by, usual = attacker.name if attacker else None, _if_rolled(fight, fight.switches.difficulty)
    if not blow.defense.answered:
        dice = _size(defense_slots(fight, target, UNSTATED, "dodge", target.form))
        yield Waiting(target.name, "defense", dice, _if_rolled(fight, fight.switches.defense_difficulty[0]), by, weapon)
    elif attacker and blow.damage.successes is None:
        if not attacker.out:
            dice = _size(damage_slots(fight, blow, attacker, UNSTATED, blow.attack.form))
            yield Waiting(attacker.name, "damage", dice, usual, target.name, weapon)
    elif blow.soak.successes is None:
        dice = _size(soak_slots(fight, blow, target, UNSTATED, target.form))
        yield Waiting(target.name, "soak", dice, usual, by, weapon)


def _size(slots: list[Slot]) -> int | None:
    pool = pool_of(slots)
    return pool.value if pool else None


def _if_rolled(fight: Fight, difficulty: int) -> int | None:
    return None if fight.switches.diceless else difficulty

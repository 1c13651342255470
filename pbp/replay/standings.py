"""Where the fight stands: each character, each blow, and what is still to be rolled."""

from collections.abc import Iterator

from pbp.model import audit
from pbp.model.audit import Standing, Waiting
from pbp.model.game import POINTS
from pbp.replay.arms import carried_weapons
from pbp.replay.blows import UNSTATED, damage_slots, damage_types, soak_slots
from pbp.replay.defending import defense_slots
from pbp.replay.exchange import Exchange
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.landing import pool_of
from pbp.rules.health import may_rage_up, recovery

_STEP_ORDER = ("attack", "defense", "damage", "soak")


def standing(fight: Fight, fighter: Fighter) -> Standing:
    health, armor = fighter.health.now, fighter.armor.now
    track, breeds = health.value, fighter.breeds
    rage, gnosis, willpower = (fighter.points[point].value if point in fighter.points else None for point in POINTS)
    name = "Unhurt" if not track.filled else fight.switches.health_levels[min(track.filled, track.boxes) - 1]
    return Standing(
        fighter.name, fighter.form, track.bashing, track.lethal, track.aggravated, track.boxes, name,
        armor.value if fighter.sheet else None, rage, gnosis, willpower,
        fighter.permanent("rage"), fighter.permanent("gnosis"), fighter.permanent("willpower"),
        track.condition, fighter.frenzy.value, health.unsure,
        recovery(track, breeds[0] if len(breeds) == 1 else None, fighter.mortal) if fighter.nature in ("garou", "mortal") else "",
    )  # fmt: skip


def apply_klaives(fight: Fight) -> None:
    """Where a board says so, carrying silver costs its bearer Gnosis."""
    for fighter in fight.fighters.values() if fight.switches.klaive_gnosis_loss else ():
        loss = sum(weapon.gnosis_loss for _, weapon in carried_weapons(fight.rules, fighter))
        if "gnosis" in fighter.points:
            fighter.points["gnosis"] = fighter.points["gnosis"].map(lambda points, loss=loss: max(points - loss, 0))  # type: ignore[misc]


def as_told(fight: Fight, blow: Exchange) -> audit.Exchange:
    levels = blow.levels
    kind = damage_types(fight, blow).value
    outcome = "missed" if blow.missed else "landed" if levels else "unsure" if blow.unsure or blow.lapses or blow.ambiguous else "waiting"
    return audit.Exchange(
        blow.post, blow.last_post, blow.round,
        blow.attacker.name if blow.attacker else None, blow.target.name if blow.target else None, blow.weapon_name,
        outcome,  # type: ignore[arg-type]
        tuple(blow.steps[step] for step in _STEP_ORDER if step in blow.steps),
        levels.value if levels else 0,
        "lethal" if kind == "aggravated" and blow.target and blow.target.mortal else kind,
    )  # fmt: skip


def waiting(fight: Fight) -> Iterator[Waiting]:
    difficulty = None if fight.switches.diceless else fight.switches.difficulty
    for blow in fight.recent:
        target, attacker = blow.target, blow.attacker
        if target is None or blow.levels or blow.missed or (attacker and blow.hits is None and blow.damage is None):
            continue
        other = attacker.name if attacker else None
        if not blow.answered:
            pool = pool_of(defense_slots(fight, target, UNSTATED, "dodge", target.form))
            dodge = None if fight.switches.diceless else fight.switches.defense_difficulty[0]
            yield Waiting(target.name, "defense", pool.value if pool else None, dodge, other, blow.weapon_name)
        elif blow.damage is None and attacker:
            pool = pool_of(damage_slots(fight, blow, UNSTATED, blow.form))
            yield Waiting(attacker.name, "damage", pool.value if pool else None, difficulty, target.name, blow.weapon_name)
        elif blow.soak is None:
            pool = pool_of(soak_slots(fight, blow, target, UNSTATED, target.form))
            yield Waiting(target.name, "soak", pool.value if pool else None, difficulty, other, blow.weapon_name)
    for fighter in fight.fighters.values():
        track = fighter.health.now.value
        if track.condition == "critical" and may_rage_up(track) and fighter.nature == "garou":
            yield Waiting(fighter.name, "raging-up", fighter.permanent("rage"), None if fight.switches.diceless else fight.switches.raging_up_difficulty)

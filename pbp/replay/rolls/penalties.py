"""A wound penalty as evidence: whoever takes one is wounded, whatever the record says."""

from pbp.model.game import DamageType
from pbp.model.move import Soak, Term
from pbp.replay.rolls.terms import Comparison, Slip
from pbp.replay.state.facts import guesses
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, record
from pbp.rules.health import Track, can_act, hurt, revive
from pbp.rules.spending import gift_costs


def note_penalty_taken(fight: Fight, fighter: Fighter, found: Comparison) -> None:
    """A pool that takes just the record's penalty bears the wounds out."""
    if found.stated_size is not None and any(slot.role == "wounds" and slot.loses_dice for slot in found.slots):
        fighter.show_wounds(fight.post)


def heed_penalty(fight: Fight, fighter: Fighter, found: Comparison) -> None:
    """Unless the record is proved, it gives way to the penalty that the post takes."""
    slip = next((slip for slip in found.slips if slip.slot and slip.slot.role == "wounds"), None)
    if slip is None or isinstance(found.move, Soak) or (slip.term and slip.term.late):
        return
    taken, health = _penalty_taken(found, slip), fighter.wounds
    if taken and fighter.frenzy.value:  # it only harms them, so pbp has more likely missed the frenzy's end
        slip.facts |= fight.if_tangled("frenzy", fighter.name)
    if taken is None or fighter.frenzy.value:
        return
    due = fighter.levels.penalty(health.value.filled)
    # Nobody takes dice off for wounds that they do not have. An enemy's may not all have been posted.
    is_an_enemys = fighter.sheet is None and fight.by_moderator and taken > 0
    if is_an_enemys or (taken > due and (fighter.sheet is None or not health.value.filled)):
        slip.facts |= fight.judge.guess("wounds", fighter.name)
    # One who takes some penalty is keeping count, and one who takes none may have paid for a Gift that lifts it.
    known = (gift for gift in fight.rules.gifts.values() if gift.lifts_wounds and fighter.has_gift(gift))
    numb = any(fighter.spent[point] >= cost for gift in known for point, cost in gift_costs(gift).items())
    keeps_count = taken > due or (taken > 0 and len(fight.blows.unshown_wounds(fighter)) > 1)
    slip.facts |= fight.if_tangled("wounds", fighter.name, keeps_count or (numb and not taken))
    unproved = guesses(slip.facts) & (health.facts | fight.judge.guess("wounds", fighter.name))
    tracks = _tracks_with_penalty(fight, fighter, taken)
    if unproved and tracks and taken != due and not fight.judge.hearing.confirmed:
        facts = unproved | fight.judge.hearing.doubts
        fighter.health.enter(lambda _: record(tracks, (), facts))


def _penalty_taken(found: Comparison, slip: Slip) -> int | None:
    term: Term | None = slip.term
    if term and term.figure:
        return abs(term.figure.value)
    stated = found.stated_size
    if stated is None or found.pool is None or slip.slot is None:
        return None
    return found.pool.value - (slip.slot.dice or ZERO).value - stated


def _tracks_with_penalty(fight: Fight, fighter: Fighter, penalty: int) -> list[Track]:
    """The nearest to the record first."""
    now = fighter.health.now.value
    kinds = (blow.damage.kind for blow in reversed(fight.blows.at[fighter]))
    latest: DamageType = next((kind.value for kind in kinds if kind), "lethal")
    steps = sorted(range(-now.filled, now.boxes - now.filled), key=abs)
    tracks = (hurt(now, step, latest, fighter.mortal) if step > 0 else revive(now, -step) for step in steps)
    return [track for track in tracks if can_act(track) and fighter.levels.penalty(track.filled) == penalty]

"""The Rage, Gnosis and Willpower that a character has left."""

from pbp.model.game import POINTS
from pbp.model.move import Figure, Ratings, Regain, Tally
from pbp.replay.state.facts import Facts
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import sure
from pbp.replay.state.turn import Counts
from pbp.replay.turns.limits import check_limit
from pbp.rules.features import essence_levels
from pbp.rules.health import Track, hurt
from pbp.rules.spending import MOST_RAGE


def pay(fight: Fight, fighter: Fighter, point: str, amount: int, purpose: str, figure: Figure | None = None) -> bool:
    """False if they had no such points to spend."""
    fight.paid[fighter.name, point, purpose] += amount
    fight.paid[fighter.name, point, "anything"] += amount
    fighter.spent[point] += amount
    fighter.turn.done.spend(point, amount)
    fighter.unshown_spends[point].append(fight.post)
    if point == "essence" and fighter.creature:
        fighter.health.enter(lambda now: now.flat_map(lambda track: (hurt(track, amount, "aggravated"), track)))
    left = fighter.points.get(point)
    if left is None:
        return True
    fighter.points[point] = left.map(lambda points: max(points - amount, 0))
    judge, message = fight.judge, f"{fighter.name} has {left.value} {point.title()} left, and spends {amount}."
    if max(left.every) >= amount:
        judge.mark(figure, "right", "overspend", message)
    elif point == "rage":
        judge.notice("overspend", f"{message} Rage may have been regained in play.", figure, left.value)
    else:
        facts = left.facts | doubt_of_old_spends(fight, fighter, point)
        return not judge.differs("overspend", message, figure, on=facts, stated=amount, expected=left.value)
    return True


def doubt_of_old_spends(fight: Fight, fighter: Fighter, point: str) -> Facts:
    """A spend from before their last post, which no tally or bought success has borne out, may have been only talk."""
    first = next(iter(fighter.unshown_spends[point]), fight.post)
    return fight.if_tangled("points", fighter.name, first < fighter.last_post)


def draw_on(fight: Fight, fighter: Fighter, *traits: str) -> None:
    """Spend or roll these. Rage and Gnosis do not share a round, though one Gift may cost both."""
    rage, gnosis = "rage" in traits, "gnosis" in traits

    def mixes_them(counts: Counts) -> bool:
        return bool((rage and counts.gnosis_used) or (gnosis and counts.rage_used))

    if not fight.switches.dual_spending:
        message = "Rage and Gnosis cannot both be spent or rolled in one round."
        check_limit(fight, fighter, "dual-spending", mixes_them, message)
    fighter.turn.done.rage_used += rage
    fighter.turn.done.gnosis_used += gnosis


def regain(fight: Fight, fighter: Fighter, move: Regain) -> None:
    """A moderator's word gives the points back. A player's only leaves it open."""
    point, amount = move.point, move.points.value
    left, full = fighter.points.get(point), fighter.permanent(point)
    if left is None:
        return
    most = MOST_RAGE if full is None or (point == "rage" and fight.switches.rage_pool == "ten") else full
    more = left.map(lambda points: min(points + amount, max(most, points)))
    fighter.points[point] = more if fight.by_moderator else left.also(*more.every)


def learn_ratings(fight: Fight, fighter: Fighter, move: Tally | Ratings) -> None:
    essence = move.ratings.get("essence")
    if essence and essence != len(fighter.levels.names):
        fighter.creature, fighter.levels = fight.rules.creatures["spirit"], essence_levels(essence)
        fighter.health.enter(lambda now: now.map(lambda track: Track(essence, aggravated=min(track.filled, essence))))
    for point, rating in move.ratings.items():
        if point in POINTS and fighter.permanent(point) is None:
            fighter.stated[point, None] = rating
            fighter.points.setdefault(point, sure(max(rating - fighter.spent[point], 0)))


def charge_for_klaives(fighter: Fighter) -> None:
    """Where a board says so, carrying silver costs its bearer Gnosis."""
    loss = sum(carried.weapon.gnosis_loss for carried in fighter.weapons)
    if gnosis := fighter.points.get("gnosis"):
        fighter.points["gnosis"] = gnosis.map(lambda points: max(points - loss, 0))

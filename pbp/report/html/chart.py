"""One character's wounds and Rage over a fight, as SVG paths in a box that is one unit a post and one unit a level."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbp.model.audit import Audit, Standing
from pbp.model.game import DAMAGE_TYPES

Steps = Sequence[tuple[int, int]]  # from this post on, this value


@dataclass(frozen=True, slots=True)
class Chart:
    width: int
    height: int
    wounds: tuple[tuple[str, str], ...]  # a damage type and its area, the highest first, so that each covers the last
    rage: str | None
    summary: str


def opening(audit: Audit, standing: Standing) -> Standing:
    """A character before the first post: fresh, unless their sheet says otherwise."""
    sheet = next((sheet for sheet in audit.sheets if sheet.name == standing.name), None)
    wounds, points = (sheet.wounds, sheet.points) if sheet else ({}, {})
    if sheet and sheet.carried:
        wounds, points = {**sheet.carried.wounds, **wounds}, {**sheet.carried.points, **points}
    fresh = replace(
        Standing(standing.name, boxes=standing.boxes, health="Hurt before" if any(wounds.values()) else "Unhurt"),
        form=sheet.form if sheet else None,
        bashing=wounds.get("bashing", 0),
        lethal=wounds.get("lethal", 0),
        aggravated=wounds.get("aggravated", 0),
        rage=points.get("rage", standing.full_rage),
        gnosis=points.get("gnosis", standing.full_gnosis),
        willpower=points.get("willpower", standing.full_willpower),
        full_rage=standing.full_rage,
        full_gnosis=standing.full_gnosis,
        full_willpower=standing.full_willpower,
        blood=sheet.stats.get("blood") if sheet and standing.blood is not None else None,
    )
    return fresh if standing.essence is None else with_essence(fresh)


def with_essence(spirit: Standing) -> Standing:
    """As its wounds leave it."""
    left = max(spirit.boxes - spirit.bashing - spirit.lethal - spirit.aggravated, 0)
    return replace(spirit, essence=left, health=f"Essence {left}/{spirit.boxes}")


def chart(audit: Audit, standing: Standing, height: int) -> Chart:
    course = [(0, opening(audit, standing))]
    course += [(p.post.number, s) for p in audit.posts for s in p.changes if s.name == standing.name]
    course.append((len(audit.posts), standing))
    height = height if standing.essence is None else max(height, standing.boxes)
    width = len(audit.posts) + 1
    areas = []
    for lightest, kind in enumerate(DAMAGE_TYPES):
        if any(getattr(state, kind) for _, state in course):
            levels = [(post, sum(getattr(state, k) for k in DAMAGE_TYPES[lightest:])) for post, state in course]
            areas.append((kind, f"{_line(levels, width, height)}V{height}H0Z"))
    rage = [(post, state.rage) for post, state in course if state.rage is not None]
    worst = max(state.bashing + state.lethal + state.aggravated for _, state in course)
    what = "health levels" if standing.essence is None else "Essence"
    summary = f"{standing.name}: at worst {worst} of {standing.boxes} {what} lost"
    summary += f"; Rage went from {rage[0][1]} to {rage[-1][1]}." if rage else "."
    return Chart(width, height, tuple(areas), _line(rage, width, height) if rage else None, summary)


def scale(audit: Audit) -> int:
    """One height for every chart, so that they can be compared. A spirit's Essence would dwarf the rest."""
    states = [*audit.standings, *(standing for post in audit.posts for standing in post.changes)]
    return max((max(s.boxes if s.essence is None else 1, s.rage or 0, s.full_rage or 0) for s in states), default=7)


def _line(steps: Steps, width: int, height: int) -> str:
    (start, first), *rest = ((post, height - min(value, height)) for post, value in steps)
    return f"M{start} {first}" + "".join(f"H{post}V{y}" for post, y in rest) + f"H{width}"

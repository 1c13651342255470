"""Where the fight stands, in words: the table, the wounds, and whose move it is."""

from collections import Counter
from dataclasses import dataclass, replace

from pbp.model.audit import Audit, Standing, Waiting
from pbp.model.game import DAMAGE_TYPES
from pbp.report.secrecy import SECRET
from pbp.report.wording import clipped, counted, listed, sentence

NAME, LINE = 60, 400
ANSWERS = {"defense": "defend against", "soak": "soak"}
FRENZIES = {"berserk": "berserk", "fox": "fox frenzy", "thrall": "Thrall of the Wyrm"}


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    form: str
    boxes: tuple[str, ...]  # each a damage type, worst first, or "empty"
    health: str
    armor: str
    rage: str
    gnosis: str
    willpower: str


def standings_title(audit: Audit) -> str:
    if not audit.round or audit.is_over:
        return "Standings"
    return f"{'In' if audit.to_act or audit.waiting else 'After'} round {audit.round}"


def rows(audit: Audit) -> tuple[Row, ...]:
    return tuple(
        Row(
            name=clipped(standing.name, NAME),
            form=(standing.form or "-").capitalize(),
            boxes=_boxes(standing),
            health=_health(standing),
            armor=str(standing.armor or "-"),
            rage=_points(standing.rage, standing.full_rage),
            gnosis=_points(standing.gnosis, standing.full_gnosis),
            willpower=_points(standing.willpower, standing.full_willpower),
        )
        for standing in audit.standings
    )


def columns(audit: Audit) -> tuple[str, ...]:
    """Those with something in them: a fight with no sheets has no points to show."""
    table = rows(audit)
    every = ("form", "health", "rage", "gnosis", "willpower", "armor")
    return tuple(column for column in every if any(getattr(row, column) != "-" for row in table))


def wounds(audit: Audit) -> tuple[str, ...]:
    """What each hurt character has taken, and how it heals."""
    lines = []
    for standing in audit.standings:
        if standing.essence is None and (taken := [f"{levels} {kind}" for kind, levels in _levels(standing) if levels]):
            lines.append(clipped(f"{standing.name}: {listed(taken)}. {sentence(standing.recovery)}", LINE))
    return tuple(lines)


def waiting_for(waiting: Waiting, rules: str) -> str:
    blow = _blow(waiting)
    match waiting.for_:
        case "defense":
            task = f"defend against {blow}" if blow else "defend"
        case "damage":
            weapon = f"{waiting.weapon} " if waiting.weapon else ""
            task = f"{'post' if rules == 'diceless' else 'roll'} {weapon}damage"
            task += f" against {waiting.other}" if waiting.other else ""
        case "soak":
            task = f"soak {blow or 'the damage'}"
        case "raging-up":
            task = "rage up or stay down"
    return clipped(f"{waiting.character} to {task}{_roll(waiting, rules)}.", LINE)


def waiting_in_brief(audit: Audit) -> tuple[str, ...]:
    """One line for all the blows that a character has to defend against, and one for all that they have to soak."""
    down = {standing.name for standing in audit.standings if standing.condition != "active"}
    groups: dict[object, list[Waiting]] = {}
    for place, waiting in enumerate(audit.waiting):
        if waiting.for_ == "defense" and waiting.character in down:
            continue
        key = (waiting.character, waiting.for_) if waiting.for_ in ANSWERS else place
        groups.setdefault(key, []).append(replace(waiting, difficulty=None) if waiting.pool is None else waiting)
    return tuple(_several(group) if len(group) > 1 else waiting_for(group[0], audit.rules) for group in groups.values())


def next_move(audit: Audit) -> str:
    if audit.to_act:
        when = f" in round {audit.round}" if audit.round else ""
        return clipped(f"Still to act{when}: {', '.join(audit.to_act)}.", LINE)
    if audit.is_over:
        return "The fight is over."
    if audit.waiting or not audit.standings:
        return ""
    return "Nobody has a move left in this round." if audit.round else "Anyone may act next."


def _blow(waiting: Waiting) -> str | None:
    return f"{waiting.other}'s {waiting.weapon or 'attack'}" if waiting.other else waiting.weapon


def _several(group: list[Waiting]) -> str:
    """With no pool, since each answer may have its own."""
    times = Counter(_blow(waiting) or "the damage" for waiting in group)
    blows = [blow + {1: "", 2: " (twice)"}.get(count, f" ({count} times)") for blow, count in times.items()]
    return clipped(f"{group[0].character} to {ANSWERS[group[0].for_]} {listed(blows)}.", LINE)


def _roll(waiting: Waiting, rules: str) -> str:
    figures = [] if waiting.pool is None else [counted(waiting.pool, "die", "dice")]
    if waiting.difficulty is not None and rules != "diceless":
        figures.append(f"difficulty {waiting.difficulty}")
    if not figures:
        return ""
    dodge = "dodge: " if waiting.for_ == "defense" else ""
    return f" ({dodge}{' at '.join(figures)})"


def _levels(standing: Standing) -> list[tuple[str, int]]:
    return [(kind, getattr(standing, kind)) for kind in reversed(DAMAGE_TYPES)]


def _boxes(standing: Standing) -> tuple[str, ...]:
    if standing.essence is not None:
        return ()
    filled = [kind for kind, levels in _levels(standing) for _ in range(min(levels, standing.boxes))]
    return tuple([*filled, *["empty"] * standing.boxes][: standing.boxes])


def _health(standing: Standing) -> str:
    level = "Ask the Storyteller" if standing.health == SECRET else standing.health
    words = [level if standing.condition == "active" else standing.condition.capitalize()]
    if standing.frenzy:
        words.append(FRENZIES[standing.frenzy])
    words += [] if standing.blood is None else [f"{standing.blood} blood"]
    words += [clipped(state, NAME) for state in standing.states]
    return ", ".join(words) + (" (unsure)" if standing.unsure else "")


def _points(left: int | None, full: int | None) -> str:
    if left is None:
        return "-"
    return str(left) if full is None else f"{left}/{full}"

"""How each line was read, in words for a moderator."""

from parsers.reading.text.zones import Line
from pbp.model.action import Action
from pbp.model.audit import LineReading

_SILENT = ("form-hint", "gift-hint", "remark")


def explain_lines(lines: list[Line], actions: list[Action]) -> tuple[LineReading, ...]:
    shown = sorted((action for action in actions if action.kind not in _SILENT), key=lambda action: action.start)
    readings = []
    cursor, reach = 0, -1
    for line in lines:
        first, continued = cursor, reach > line.start
        while cursor < len(shown) and shown[cursor].start <= line.end:
            reach = max(reach, shown[cursor].end)
            cursor += 1
        here = shown[first:cursor]
        words = "; ".join(describe(action) for action in here if action.kind not in ("ruling", "unread"))
        if line.zone != "open":
            readings.append(LineReading(line.start, line.end, line.zone, words))
        elif any(action.kind == "unread" for action in here):
            readings.append(LineReading(line.start, line.end, "unread", words))
        elif here or continued:
            readings.append(LineReading(line.start, line.end, "mechanics", words or "goes on from the line above"))
        else:
            readings.append(LineReading(line.start, line.end, "story"))
    return tuple(readings)


def describe(action: Action) -> str:
    what = action.what.lstrip("~") or action.form or action.frenzy
    title = action.kind.replace("-", " ") + (f" ({what})" if what else "")
    if action.actor:
        title = f"{action.actor}: {title}"
    if action.target and action.target != "?":
        title += f" {'at' if action.kind in ('attack', 'damage') else 'against'} {action.target}"
    terms = " ".join(
        f"{term.figure.value:+d} {term.name or term.role}".replace(" bare", "")
        if term.figure
        else f"+{term.name or term.role}"
        for term in action.terms
    )
    facts = [
        terms.lstrip("+"),
        action.pool and f"pool {action.pool.value}",
        action.difficulty and f"difficulty {action.difficulty.value}",
        action.faces and "faces " + " ".join(str(face.value) for face in action.faces),
        "willpower" in action.notes and "with Willpower",
        action.successes and f"successes {action.successes.value}",
        action.incoming and f"facing {action.incoming.value}",
        action.amount and str(action.amount.value),
        action.damage_type,
        action.purpose and f"for {action.purpose}",
        *(f"{name} {figure.value}" for name, figure in action.tally.items()),
    ]
    return ", ".join([title, *(fact for fact in facts if isinstance(fact, str) and fact)])

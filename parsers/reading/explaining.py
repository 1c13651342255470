"""How each line was read, in words for a moderator."""

from parsers.reading.rolls.describing import ROLL_KINDS, describe_roll
from parsers.reading.statements.describing import describe_statement
from parsers.reading.text.zones import Line
from pbp.model.action import Action
from pbp.model.audit import LineReading

_SILENT = ("form-hint", "gift-hint", "remark")  # these only leave something unsure, or have a finding of their own


def explain_lines(lines: list[Line], actions: list[Action]) -> tuple[LineReading, ...]:
    """An action is described on the line where it starts."""
    shown = sorted((action for action in actions if action.kind not in _SILENT), key=lambda action: action.start)
    readings = []
    cursor, reach = 0, -1
    for line in lines:
        first, continued = cursor, reach > line.start
        while cursor < len(shown) and shown[cursor].start <= line.end:
            reach = max(reach, shown[cursor].end)
            cursor += 1
        readings.append(_explain(line, shown[first:cursor], continued))
    return tuple(readings)


def _explain(line: Line, actions: list[Action], continued: bool) -> LineReading:
    words = ". ".join(filter(None, map(_describe, actions))) if actions else ""
    if line.zone != "open":
        return LineReading(line.start, line.end, line.zone, words)
    if not actions and not continued:
        return LineReading(line.start, line.end, "story")
    if any(action.kind == "unread" for action in actions):
        return LineReading(line.start, line.end, "unread", words)
    return LineReading(line.start, line.end, "mechanics", words or "Goes on from the line above")


def _describe(action: Action) -> str:
    who = action.actor or "Someone"
    return describe_roll(action, who) if action.kind in ROLL_KINDS else describe_statement(action, who)

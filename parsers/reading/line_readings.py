"""How each line was read, in the notation."""

from parsers.reading.notation.printer import lines_for, name_for
from parsers.reading.text.zones import Line
from pbp.model.audit import BETWEEN_MOVES, ENTRANCE, LineReading
from pbp.model.move import Move, Order, Unread


def explain_lines(lines: list[Line], moves: list[Move], entered: set[str]) -> tuple[LineReading, ...]:
    """A move is shown on the line where it starts. Whoever it brings on is added to those who have `entered`."""
    by_line: dict[int, list[Move]] = {}
    number = 0
    for move in sorted(moves, key=lambda move: move.start):
        while number < len(lines) - 1 and lines[number].end < move.start:
            number += 1
        by_line.setdefault(number, []).append(move)
    order = {id(move): place for place, move in enumerate(moves)}
    readings, reach = [], -1
    for number, line in enumerate(lines):
        own = sorted(by_line.get(number, ()), key=lambda move: order[id(move)])
        readings.append(_explain(line, own, reach > line.start, entered))
        reach = max((reach, *(move.end for move in own)))
    return tuple(readings)


def _explain(line: Line, moves: list[Move], continued: bool, entered: set[str]) -> LineReading:
    newcomers = [name for name in dict.fromkeys(name for move in moves for name in _named(move)) if name not in entered]
    entered.update(newcomers)
    entrances = (ENTRANCE + name_for(name) for name in newcomers)
    words = BETWEEN_MOVES.join((*entrances, *(written for _, written in lines_for(moves))))
    if line.zone != "open":
        return LineReading(line.start, line.end, line.zone, words)
    if any(isinstance(move, Unread) for move in moves):
        return LineReading(line.start, line.end, "unread", words)
    return LineReading(line.start, line.end, "mechanics" if words or continued else "story", words)


def _named(move: Move) -> list[str]:
    names = (move.actor, move.other, *move.stand_ins, *(move.names if isinstance(move, Order) else ()))
    return [name for name in names if name and name != "?"]

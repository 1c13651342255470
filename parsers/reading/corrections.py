"""The first line with a roll from "Correction:" on replaces something; what follows it may."""

from dataclasses import replace

from parsers.reading.text.zones import Line
from pbp.model.move import Move, Tally


def with_corrections(moves: list[Move], lines: list[Line]) -> list[Move]:
    start = next((line.start for line in lines if line.correction), None)
    if start is None:
        return moves
    first = min((move.start for move in moves if _may_correct(move, start)), default=0)
    end_of_first_line = next((line.end for line in lines if line.end >= first), 0)
    return [
        replace(move, notes=move.notes | {"correction" if move.start <= end_of_first_line else "after-correction"})
        if _may_correct(move, start)
        else move
        for move in moves
    ]


def _may_correct(move: Move, start: int) -> bool:
    return move.start >= start and bool(move.has_figures or move.measure or isinstance(move, Tally))

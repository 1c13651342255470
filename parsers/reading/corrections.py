"""The first line with a roll from "Correction:" on replaces something; what follows it may."""

from parsers.reading.text.zones import Line
from pbp.model.action import Action


def mark_corrections(actions: list[Action], lines: list[Line]) -> None:
    start = next((line.start for line in lines if line.correction), None)
    if start is None:
        return
    later = [action for action in actions if action.start >= start and _gives_figures(action)]
    first = min((action.start for action in later), default=0)
    end_of_first_line = next((line.end for line in lines if line.end >= first), 0)
    for action in later:
        action.notes |= {"correction" if action.start <= end_of_first_line else "after-correction"}


def _gives_figures(action: Action) -> bool:
    return bool(action.has_figures or action.amount or action.tally)

"""The rulings that merge, rename and remove characters. They hold for the whole thread, so come before the replay."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from pbp.model.answer import RECASTING, Answer
from pbp.model.move import Decree, Move, Order, Reading
from pbp.model.naming import short_name
from pbp.model.sheet import Sheet
from pbp.model.thread import is_moderator
from pbp.replay.rulings.answers import meant, names_in
from pbp.replay.rulings.in_force import Rulings

# What each name has become. None for one that is removed.
Names = Mapping[str, str | None]


def new_names(readings: Sequence[Reading], cast: Sequence[Sheet], rulings: Rulings, moderators: Iterable[str]) -> Names:
    """`rulings` is told why any is refused."""
    now: dict[str, str | None] = {name: name for name in names_in(readings, cast)}
    for ruling in _recastings(readings, rulings, tuple(moderators)):
        present = set(filter(None, now.values()))
        old, into = meant(ruling.name, present), meant(ruling.text or "", present)
        new = into[0] if ruling.kind == "merge" and into else short_name(ruling.text) if ruling.text else None
        if len(old) != 1 or (ruling.kind == "merge" and len(into) != 1):
            unknown = ruling.text if len(old) == 1 else ruling.name
            # One that is stored with the fight comes round again once a reply has posted it.
            if not any(now[former] != former for former in meant(unknown or "", now)):
                rulings.refusals[ruling] = f'No one character in this fight is called "{unknown}".'
        elif new == old[0]:
            rulings.refusals[ruling] = "Those are one character already."
        elif ruling.kind == "rename" and new in {sheet.name for sheet in cast}:
            rulings.refusals[ruling] = f'{new} has a sheet. If the two are one, say "merge {old[0]} into {new}".'
        else:
            now = {former: new if name == old[0] else name for former, name in now.items()}
    return {former: name for former, name in now.items() if name != former}


def _recastings(readings: Sequence[Reading], rulings: Rulings, moderators: tuple[str, ...]) -> Iterator[Answer]:
    for reading in readings:
        posted = [move.ruling for move in reading.moves if isinstance(move, Decree)]
        own = posted if is_moderator(reading.post, moderators) else ()
        for ruling in (*own, *rulings.answers.get(reading.post.number, ())):
            if isinstance(ruling, Answer) and ruling.kind in RECASTING:
                yield ruling


def recast_sheets(cast: Sequence[Sheet], names: Names) -> list[Sheet]:
    """Of two that are merged, the sheet of the one that is merged into is kept."""
    kept: dict[str, Sheet] = {}
    for sheet in cast:
        name = names.get(sheet.name, sheet.name)
        if name and (name not in kept or name == sheet.name):
            kept[name] = replace(sheet, name=name)
    return list(kept.values())


def recast(readings: Sequence[Reading], names: Names) -> list[Reading]:
    return [_recast(reading, names) for reading in readings] if names else list(readings)


def _recast(reading: Reading, names: Names) -> Reading:
    named = ((each, names.get(each.sheet.name, each.sheet.name)) for each in reading.sheets)
    sheets = tuple(replace(each, sheet=replace(each.sheet, name=name)) for each, name in named if name)
    return replace(reading, moves=tuple(_renamed(move, names) for move in reading.moves), sheets=sheets)


def _renamed(move: Move, names: Names) -> Move:
    """A removed character's moves are nobody's, so their sums are still checked."""
    actor, target = (names.get(name or "", name) for name in (move.actor, move.other))
    others = tuple(dict.fromkeys(new for name in move.stand_ins if (new := names.get(name, name)) not in (None, actor)))
    guessed = move.guessed - {"actor"} if actor and move.stand_ins and not others else move.guessed
    if isinstance(move, Order):
        move = replace(move, names=tuple(filter(None, (names.get(name, name) for name in move.names))))
    return replace(move.against(target), actor=actor, stand_ins=tuple(filter(None, others)), guessed=guessed)

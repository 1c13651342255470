"""Answering a line that starts "Ruling:", when the replay reaches it."""

from collections.abc import Collection
from dataclasses import replace

from pbp.model.answer import Answer
from pbp.model.move import Decree, Move, RulingLine
from pbp.model.naming import quoted
from pbp.replay.blows.soak import pass_armor
from pbp.replay.rulings.decrees import why_not
from pbp.replay.rulings.in_force import Rulings
from pbp.replay.state.fight import Fight

_APPLIED_FROM_A_PASTE = "This ruling is applied. It is from pasted text, where anyone could have typed its heading."
_NOT_UNDERSTOOD = (
    "I did not understand {}, so it is not applied. "
    'Wordings that work: "Ruling: post 4 stands", "Ruling: NAME takes 2 lethal".'
)


def answer_ruling(fight: Fight, rulings: Rulings, move: RulingLine, names: Collection[str]) -> None:
    """It is applied in full or not at all. `names` are everyone whom it may name."""
    judge = fight.judge
    fight.refused.add(move.start)
    number = rulings.number_of(move.ruling) if move.ruling else 0
    post = fight.reading.post
    if post.misplaced:
        judge.notice("ruling", "This ruling is not applied, since its post's heading is out of order.")
    elif not fight.moderators:
        if not rulings.holds(move.ruling):
            judge.notice("ruling", f"This ruling waits until {fight.author} is confirmed as a moderator.")
    elif not fight.by_moderator:
        judge.notice("ruling", f"{fight.author} is not listed as a moderator, so this ruling changes nothing.")
    elif move.ruling in rulings.withdrawn:
        return
    elif isinstance(number, str):
        judge.notice("ruling", f"This ruling is not applied. {number}")
    elif why := _refusal(fight, rulings, move, names):
        judge.notice("ruling", f"This ruling is not applied. {why}")
    elif move.ruling or _parts(fight, move):
        fight.refused.remove(move.start)
        if not rulings.was_stored(move.ruling):  # or it is only pbp's own reply, come back
            judge.notice("ruling", _APPLIED_FROM_A_PASTE if post.pasted else "This ruling is applied.")
        if move.ruling and move.ruling.kind == "ignores-armor":
            pass_armor(fight, number)
    else:
        what = f"{quoted(move.unread)} in this ruling" if move.unread else "this ruling"
        judge.notice("ruling", _NOT_UNDERSTOOD.format(what))
        for fighter in fight.fighters.values():
            fight.doubt(fighter, "wounds", "points", "form")
            fight.doubt_open_blows(fighter)


def _parts(fight: Fight, ruling: RulingLine) -> list[Move]:
    """The reader gives a ruling's effects as other moves, at the same place in the post."""
    return [other for other in fight.reading.moves if "ruled" in other.notes and other.start == ruling.start]


def _refusal(fight: Fight, rulings: Rulings, move: RulingLine, names: Collection[str]) -> str:
    if isinstance(move.ruling, Answer):
        return rulings.refusal(move.ruling)
    for part in _parts(fight, move):
        if isinstance(part, Decree):
            why = rulings.refusal(part.ruling) or why_not(fight, as_now_named(rulings, part.ruling), names)
        else:
            why = why_not(fight, part, names)
        if why:
            return why
    return ""


def as_now_named(rulings: Rulings, decree: Answer) -> Answer:
    return replace(decree, name=rulings.present_name(decree.name))

"""Whether players are fighting each other, though the reader has aimed them at someone who is only talked about."""

from collections.abc import Iterable, Iterator, Sequence

from pbp.model.move import COMBAT, Attack, Hazard, Move, Reading, Response
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, account_of, is_moderator

PostedMove = tuple[Post, Move]


def fighters_of_a_misread_duel(
    readings: Sequence[Reading], cast: Sequence[Sheet], moderators: Sequence[str]
) -> frozenset[str] | None:
    """All who really fight, if a player has answered a blow that was taken to be at someone who never does."""
    moves = [(reading.post, move) for reading in readings for move in reading.moves]
    sheeted = {sheet.name for sheet in cast}
    is_refereed = any(is_moderator(reading.post, moderators) for reading in readings)
    fighters = frozenset((*sheeted, *_with_no_sheet(moves, sheeted, moderators, is_refereed)))
    astray: dict[str | None, str] = {}  # the bystander whom each has attacked
    for post, move in moves:
        if is_moderator(post, moderators) and isinstance(move, (*COMBAT, Hazard)):
            break  # from here on, a player may be answering the Storyteller
        if isinstance(move, Attack) and move.target and move.target != "?" and move.target not in fighters:
            astray[move.actor] = move.target
        elif isinstance(move, Response) and move.actor in sheeted and astray.keys() - {move.actor}:
            return fighters if is_refereed or not _has_brought_on(post, astray.values(), readings) else None
    return None


def _has_brought_on(post: Post, names: Iterable[str], readings: Sequence[Reading]) -> bool:
    """An account that named one of them first may be answering for them, as a Storyteller who is not listed."""
    earlier = [each.post for each in readings if each.post.number < post.number]
    firsts = (next((each for each in earlier if name.casefold() in each.text.casefold()), None) for name in names)
    return any(first and account_of(first) == account_of(post) for first in firsts)


def _with_no_sheet(
    moves: Sequence[PostedMove], sheeted: set[str], moderators: Sequence[str], is_refereed: bool
) -> Iterator[str]:
    """Where a moderator is there to run the enemies, a player's second character is likelier a nickname."""
    rolls = [(post, move.actor) for post, move in moves if move.actor and move.has_figures]
    players = {account_of(post) for post, actor in rolls if actor in sheeted and not is_moderator(post, moderators)}
    return (actor for post, actor in rolls if not (is_refereed and account_of(post) in players))

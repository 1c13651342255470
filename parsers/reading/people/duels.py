"""Whether players are fighting each other, though the reader has aimed them at someone who is only talked about."""

from collections.abc import Iterator, Sequence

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
    fighters = frozenset((*sheeted, *_with_no_sheet(moves, sheeted, moderators)))
    astray: set[str | None] = set()  # who have attacked a bystander
    for post, move in moves:
        if is_moderator(post, moderators) and isinstance(move, (*COMBAT, Hazard)):
            break  # from here on, a player may be answering the Storyteller
        if isinstance(move, Attack) and move.target not in (None, "?", *fighters):
            astray.add(move.actor)
        elif isinstance(move, Response) and move.actor in sheeted and astray - {move.actor}:
            return fighters
    return None


def _with_no_sheet(moves: Sequence[PostedMove], sheeted: set[str], moderators: Sequence[str]) -> Iterator[str]:
    """Where a moderator is there to run the enemies, a player's second character is likelier a nickname."""
    rolls = [(post, move.actor) for post, move in moves if move.actor and move.has_figures]
    is_refereed = any(is_moderator(post, moderators) for post, _ in moves)
    players = {account_of(post) for post, actor in rolls if actor in sheeted and not is_moderator(post, moderators)}
    return (actor for post, actor in rolls if not (is_refereed and account_of(post) in players))

"""A roll while its successes are being judged, and what comes of it."""

from typing import NamedTuple

from pbp.model.move import Roll
from pbp.replay.rolls.pool import Pool
from pbp.replay.state.exchange import Recount
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record


class Result(NamedTuple):
    move: Roll  # as the pool settled it
    dice: Record[int] | None
    successes: Record[int] | None  # None until it is rolled
    working: str = ""
    worked_out: bool = False  # by pbp, since the post gives no count
    recount: Recount | None = None

    @property
    def is_not_shown(self) -> bool:
        """It was rolled, but its dice are missing from the saved page."""
        return self.successes is None and "no-dice-shown" in self.move.notes


class Reckoning:
    def __init__(self, fight: Fight, fighter: Fighter, pool: Pool, restated: bool) -> None:
        self.fight = fight
        self.judge = fight.judge
        self.switches = fight.switches
        self.fighter = fighter
        self.pool = pool
        self.move = pool.move
        self.restated = restated  # it gives the figures for an action already declared
        self.faces = tuple([face.value for face in pool.move.faces])

    def result(
        self, successes: Record[int] | None, working: str, worked_out: bool = False, recount: Recount | None = None
    ) -> Result:
        successes = successes and successes.on(self.judge.hearing.doubts)
        return Result(self.move, self.pool.dice, successes, working, worked_out, recount)

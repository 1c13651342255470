"""The blows of a fight, and whom each is by and at."""

from collections import defaultdict

from pbp.replay.state.effect import Effect
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fighter import Fighter

# These keep the work on each move bounded, however long a round is.
_BLOWS_A_CHARACTER = 13
_BLOWS_A_ROUND = 240


class Blows:
    """Each list has the latest last."""

    def __init__(self) -> None:
        self.every: list[Exchange] = []
        self.recent: list[Exchange] = []  # those that a new round could still change
        self.by: dict[Fighter, list[Exchange]] = defaultdict(list)
        self.at: dict[Fighter, list[Exchange]] = defaultdict(list)
        self.cuts: dict[Fighter, Exchange] = {}  # of parries that pbp could not work out, and so not yet begun
        self.behind: dict[Effect, Exchange] = {}  # the one that left a character in this state

    def add(self, blow: Exchange) -> None:
        self.every.append(blow)
        self.recent.append(blow)
        del self.recent[:-_BLOWS_A_ROUND]
        if blow.attacker:
            self.by[blow.attacker] = [*self.by[blow.attacker], blow][-_BLOWS_A_CHARACTER:]

    def aim(self, blow: Exchange, target: Fighter) -> None:
        blow.target = target
        self.at[target] = [*self.at[target], blow][-_BLOWS_A_CHARACTER:]

    def close(self) -> None:
        """No later post is to answer any of them."""
        self.recent = []
        self.by.clear()
        self.at.clear()

    def last_by(self, fighter: Fighter) -> Exchange | None:
        return self.by[fighter][-1] if self.by[fighter] else None

    def open_to(self, fighter: Fighter) -> list[Exchange]:
        """Those that their next move may seem to go with: even a miss, if an attack since has gone unread."""
        theirs = (*self.at[fighter], *self.by[fighter], *filter(None, [self.cuts.get(fighter)]))
        return [
            blow
            for blow in theirs
            if (blow.wound.taken is None and not blow.lapses) or (blow.missed and not blow.expired)
        ]

    def wounding(self, fighter: Fighter) -> list[Exchange]:
        return [blow for blow in self.at[fighter] if blow.wound.levels and blow.wound.levels.value]

    def unshown_wounds(self, fighter: Fighter) -> list[Exchange]:
        """Those that no tally or penalty of theirs has borne out."""
        return [blow for blow in self.wounding(fighter) if blow.last_post > fighter.wounds_shown_in]

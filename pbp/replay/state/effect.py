"""A power or a state, while it bears on one character."""

from pbp.replay.state.facts import NONE, guess
from pbp.replay.state.record import Record, record, sure
from pbp.rules.ruleset import Power, Weapon

_ANY_NUMBER = sure(1, 2, 3, 4, 5)  # of dots or successes that no post gives


class Effect:
    last_round: int | None = None
    post = 0
    facts = NONE
    rolled = False  # in its post, rather than worked out
    escape: Record[int] | None = None  # the successes of a try to break a hold, until the holder resists it

    def __init__(self, power: Power, certain: bool, successes: Record[int] | None = None) -> None:
        self.power = power
        self.certain = certain  # that it is up
        self.successes = successes  # or its dots

    @property
    def is_standing(self) -> bool:
        return self.power.lasts == "always"

    @property
    def soaks(self) -> bool:
        return bool(self.power.soak or self.power.soak_per_success)

    @property
    def labels(self) -> tuple[str, ...]:
        """What a post may call it in a sum."""
        return (self.power.kind, *self.power.key.split())

    def times(self, figure: int) -> Record[int]:
        """One of its figures, for as many dots or successes as it has."""
        if self.power.per == "use":
            return sure(figure)
        return (self.successes or _ANY_NUMBER).map(figure.__mul__)

    def dice(self, given: Record[int]) -> Record[int]:
        """One that may not be up adds its dice or none."""
        if not self.certain:
            given = record((0, *given.readings), given.posted, given.facts)
        return given.on(self.facts | guess("gift", when=not self.power.settled))

    def dice_or_none(self, given: Record[int]) -> Record[int]:
        """For what a sheet's ratings may count in already, or that holds only in some cases."""
        return self.dice(record((*given.readings, 0), given.posted, given.facts))

    def applies_to(self, weapon: Weapon | None) -> bool:
        listed = self.power.weapons
        return not listed or weapon is None or weapon.name.lower() in listed or weapon.kind in listed

"""What one character has done in the present round."""

from pbp.model.kind import Kind
from pbp.replay.state.facts import NONE, Facts
from pbp.replay.state.record import Record
from pbp.rules.health import Track


class Counts:
    """Whatever a limit counts, or a correction may take back. To count something new, add a line here."""

    attacks: int = 0
    defenses: int = 0
    gifts: int = 0  # that took concentration
    healing_rolls: int = 0

    bought: int = 0  # actions, with Rage
    bought_taken: int = 0
    unpaid: int = 0  # actions called Rage actions, with no Rage seen
    split_taken: int = 0
    split_guessed: int = 0  # 1 if no post gives the split's size
    rage_split: int = 0  # 1 once a Rage action is said to be split

    rage_spent: int = 0
    gnosis_spent: int = 0
    willpower_spent: int = 0
    rage_used: int = 0  # times spent or rolled
    gnosis_used: int = 0
    rage_unexplained: int = 0  # spent with no purpose given
    willpower_set_aside: int = 0  # spent, and not yet put on a roll
    willpower_successes: int = 0
    willpower_for_abort: int = 0

    @property
    def actions(self) -> int:
        return self.attacks + self.defenses

    @property
    def extra_actions(self) -> int:
        """That Rage has bought, or may have."""
        return self.bought + self.rage_unexplained

    def spend(self, point: str, amount: int) -> None:
        if point == "rage":
            self.rage_spent += amount
        elif point == "gnosis":
            self.gnosis_spent += amount
        else:
            self.willpower_spent += amount

    def spent(self, point: str) -> int:
        return {"rage": self.rage_spent, "gnosis": self.gnosis_spent}.get(point, self.willpower_spent)

    def copy(self) -> "Counts":
        twin = Counts()
        vars(twin).update(vars(self))
        return twin

    def __add__(self, other: "Counts") -> "Counts":
        return self._with(other, 1)

    def __sub__(self, other: "Counts") -> "Counts":
        return self._with(other, -1)

    def _with(self, other: "Counts", sign: int) -> "Counts":
        """No count comes out below zero."""
        result = Counts()
        for name in vars(self) | vars(other):
            setattr(result, name, max(getattr(self, name) + sign * getattr(other, name), 0))
        return result


class Turn:
    post: int = 0  # their latest in it
    split: int = 0  # into how many actions
    plan: tuple[Kind, ...] = ()  # the kinds of those actions
    delayed: bool = False
    stunned: bool = False
    is_mended: bool = False  # a post has given the levels that they heal
    barred: str = ""  # why they may not act again
    early_defenses: tuple[int, ...] = ()  # the successes of any that were posted with no attack to answer
    told_unable_in: int = 0  # the last post found to act when it could not
    unhealed: Record[Track] | None = None  # a healing roll may be posted early and count only at the end

    # Where no marker says that the last round is over:
    run: Counts | None = None  # what they did in their posts just before this one
    carried_split: int = 0  # a split that their last post left unfinished
    carried_taken: int = 0

    def __init__(self, spare: int = 0, facts: Facts = NONE) -> None:
        self.spare = spare  # actions that an earlier post paid for, which may belong to this round
        self.facts = facts  # what the counts rest on
        self.done = Counts()
        self.before_this_post = Counts()
        self.broken: set[str] = set()  # limits already reported

    @property
    def allowance(self) -> int:
        """The standard action or its split, and those from Rage."""
        return max(self.split, 1) + self.done.extra_actions

    def next(self) -> "Turn":
        """The turn after, where nothing says for certain that this one is over."""
        return Turn(spare=max(self.spare + self.allowance - max(self.done.actions, 1), 0))

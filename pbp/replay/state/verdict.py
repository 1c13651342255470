"""The verdict: whether a difference between a post and the record is a proved mistake."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pbp.model.answer import AnswerKind
from pbp.model.finding import Level
from pbp.model.move import Figure, Guess, Move
from pbp.model.thread import Post
from pbp.replay.state.facts import NONE, Fact, Facts, guesses
from pbp.replay.wording import quote

# Which of the reader's guesses at a move a difference hangs on. A target or a weapon reaches it by its facts.
Needs = tuple[Guess, ...]
THE_WHOLE_MOVE: Needs = ("actor", "kind", "figures")
OWN_SUM: Needs = ("kind", "figures")  # the line is at odds with itself, whoever it is by
THE_CHOICE: Needs = ("actor", "kind")  # it is forbidden, whatever its figures


@dataclass(slots=True, eq=False)
class Hearing:
    """One move where it stands in the thread, with all that bears on how far it can be trusted."""

    post: Post
    move: Move
    place: int = 0  # among the post's moves
    speaker: str | None = None  # the character whose player answers for it
    guessed: Facts = NONE  # by the reader
    adrift: Facts = NONE  # doubts of where it stands in the fight, which leave its own sums and its results alone
    tangled: bool = False  # the fight was, by then
    by_storyteller: bool = False  # for a character who is not their own
    among_guesses: bool = False  # the reader has guessed at some move with figures in its post
    settled: Facts = NONE  # guesses that a moderator had confirmed by then
    stands: bool = False  # a moderator has it count as posted
    answers: frozenset[AnswerKind] = frozenset()  # that a moderator has given about it
    borne_out: bool = False  # its figures check one another, so they were read right
    put_right: str = ""  # how a later post made up for it
    broken: set[str] = field(default_factory=set)  # the rules that it breaks, leaving aside what is guessed

    @property
    def confirmed(self) -> bool:
        return "slip" in self.answers

    @property
    def quote(self) -> str:
        """The whole sentences that hold it."""
        return quote(self.post.text, *(self.move.sentences or (self.move.start, self.move.end)))

    def guess_at(self, *topics: str) -> Facts:
        return frozenset([fact for fact in self.guessed if fact.topic in topics]) if self.guessed else NONE

    @property
    def misread(self) -> Facts:
        return frozenset((Fact("guess", "figures", "", self.post.number, self.place),))

    @property
    def doubts(self) -> Facts:
        """What anything that comes of this move rests on."""
        doubts = self.guess_at(*(THE_CHOICE if self.borne_out else THE_WHOLE_MOVE))
        return doubts | self.misread if self.wrong_twice_over else doubts

    @property
    def wrong_twice_over(self) -> bool:
        """People seldom slip twice in one move, and a misread move is often wrong all through."""
        return len(self.broken) > 1 and not (self.confirmed or self.stands)


class Difference(NamedTuple):
    """What a check reports. It does not say whether anyone is at fault."""

    hearing: Hearing
    rule: str
    message: str
    facts: Facts = NONE
    figure: Figure | None = None
    stated: int | None = None
    expected: int | None = None
    working: str = ""
    likely: bool = True  # the line spells the wrong sum out, or a known slip gives just this figure
    needs: Needs = THE_WHOLE_MOVE


class Remark(NamedTuple):
    """A report that could be nobody's mistake, and so needs no verdict."""

    hearing: Hearing
    level: Literal["notice", "unchecked"]
    rule: str
    message: str
    facts: Facts = NONE
    figure: Figure | None = None
    stated: int | None = None
    expected: int | None = None
    working: str = ""
    loose: bool = False  # it says that the move could not be fitted into the fight


class Verdict(NamedTuple):
    level: Level
    doubts: Facts = NONE  # why it is not proved
    excuse: str = ""  # why it is no longer held against anyone


def is_own_sum(difference: Difference) -> bool:
    return "actor" not in difference.needs


def _is_unlike_a_storyteller(difference: Difference) -> bool:
    """They seldom slip, and write the most tersely. So their sum is wrong only by one, in a post that reads plainly."""
    hearing, stated, expected = difference.hearing, difference.stated, difference.expected
    is_far_out = stated is not None and expected is not None and abs(stated - expected) > 1
    is_held_to_it = hearing.by_storyteller and hearing.tangled and is_own_sum(difference)
    return is_held_to_it and (is_far_out or hearing.among_guesses)


def verdict(difference: Difference, only_in_hindsight: bool = False) -> Verdict:
    """A mistake is read beyond doubt, rests on no guess, and is one that a person would make."""
    hearing = difference.hearing
    adrift = NONE if is_own_sum(difference) else hearing.adrift
    doubts = (guesses(difference.facts) | hearing.guess_at(*difference.needs) | adrift) - hearing.settled
    if hearing.wrong_twice_over or not difference.likely or _is_unlike_a_storyteller(difference):
        doubts = doubts or hearing.misread
    if hearing.stands:
        return Verdict("notice", doubts, "A moderator has let it stand.")
    if hearing.put_right:
        return Verdict("notice", doubts, hearing.put_right)
    if doubts and not hearing.confirmed:
        return Verdict("unchecked", doubts)
    if only_in_hindsight:
        return Verdict("notice", excuse="That is so only since a later ruling.")
    return Verdict("mistake")

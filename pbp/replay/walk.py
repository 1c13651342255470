"""The replay itself: each post's moves in turn, each handed to the part that knows its rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from pbp.model import move as moves
from pbp.model.answer import Answer
from pbp.model.audit import Audit, AuditedAction, AuditedPost
from pbp.model.board import Board, Ruling
from pbp.model.move import Move, Reading, Roll
from pbp.model.sheet import Sheet
from pbp.model.thread import is_moderator
from pbp.replay import rounds
from pbp.replay.corrections import Deeds
from pbp.replay.deeds import close_tally, do
from pbp.replay.doubts import not_read, note_straying, spread_doubt, take_bearings
from pbp.replay.handlers import MECHANICS, handle
from pbp.replay.players.hearsay import announcer, overhear, take_as_hearsay
from pbp.replay.players.new_sheets import await_late_sheets, take_sheets
from pbp.replay.players.voices import seat_players, speaks_for, with_its_actor
from pbp.replay.results import standings
from pbp.replay.results.findings import Hindsight, findings_of
from pbp.replay.results.lost_thread import Place, lost_moves
from pbp.replay.results.questions import Questions
from pbp.replay.rolls.difficulty import call_difficulty
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rulings.answers import accepted, answers_on, as_answered, meant, names_in
from pbp.replay.rulings.decrees import carry_out, why_not
from pbp.replay.rulings.in_force import Rulings
from pbp.replay.rulings.posted import answer_ruling, as_now_named
from pbp.replay.state.facts import NONE, Fact
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import NAMELESS, Fighter
from pbp.replay.state.verdict import Hearing
from pbp.replay.stated import UNSTATED, named_target
from pbp.replay.traits.forms import state_everyones_form
from pbp.replay.traits.other_rolls import as_the_rest_of_a_pool
from pbp.replay.traits.tallies import PendingTally, open_record
from pbp.replay.turns.order import set_order, yet_to_act
from pbp.replay.turns.points import charge_for_klaives
from pbp.rules.ruleset import RuleSet

# These are not listed among a post's actions, and bring nobody into the fight.
_IN_PASSING = (
    moves.FormHint, moves.GiftHint, moves.Delay, moves.Out, moves.InFrenzy, moves.NoFrenzy, moves.InState,
    moves.StateEnds, moves.Ratings, moves.CalledDifficulty, moves.Decree, moves.Caveat,
)  # fmt: skip


class Replay:
    def __init__(
        self, readings: Sequence[Reading], sheets: Sequence[Sheet], rules: RuleSet, board: Board, rulings: Rulings
    ) -> None:
        self._readings, self._board, self._rulings = readings, board, rulings
        self._sheets, self._rules = sheets, rules
        self._lost: dict[Place, bool] = {}
        self._actors: set[str] = set()  # who has mechanics of their own in the present post
        self._tallies: list[PendingTally] = []  # of the present post

    def run(self, hindsight: Hindsight = lambda post, rule: False) -> Audit:
        posts = self._play_through()
        if lost := lost_moves(self._fight.judge):
            # What was corrected there is to count as posted instead.
            self._lost = lost
            posts = self._play_through()
        fight = self._fight
        findings = findings_of(fight, Questions(fight, self._rulings.thread, self._readings), hindsight)
        everyone = fight.fighters.values()
        return Audit(
            self._rulings.thread,
            fight.rules.name,
            posts=tuple(replace(post, marks=fight.judge.marks_on(post.post.number)) for post in posts),
            findings=findings,
            exchanges=tuple(standings.as_told(fight, blow) for blow in fight.blows.every),
            standings=tuple(standings.standing(fight, each) for each in everyone if each.takes_part),
            onlookers=tuple(standings.standing(fight, each) for each in everyone if each.sheet and not each.takes_part),
            waiting=tuple(standings.waiting(fight)),
            to_act=tuple(fighter.name for fighter in yet_to_act(fight)),
            round=fight.round,
            is_over=fight.is_over,
        )

    def _play_through(self) -> tuple[AuditedPost, ...]:
        self._fight = Fight(self._rules, self._sheets, self._board.moderators)
        self._deeds = Deeds()
        self._changes = standings.Changes()
        self._set_the_scene()
        return tuple(map(self._play, self._readings))

    def _set_the_scene(self) -> None:
        fight = self._fight
        seat_players(fight, self._readings)
        await_late_sheets(fight, self._readings)
        said = {word for reading in self._readings for word in re.findall(r"[a-z]+", reading.post.text.lower())}
        fight.rumored = [each for each in fight.rules.creatures.values() if not said.isdisjoint(each.words)]
        if rounds.opens_with_preparation(self._readings):
            fight.rounds = "preparation"
        if fight.switches.klaive_gnosis_loss:
            for fighter in fight.fighters.values():
                charge_for_klaives(fighter)

    def _play(self, reading: Reading) -> AuditedPost:
        fight, post = self._fight, reading.post
        answers = accepted(self._rulings, reading, self._names) if post.number in self._rulings.answers else []
        answered = [answers_on(reading, place, answers) for place in range(len(reading.moves))]
        if answers:
            reading = replace(reading, moves=tuple(map(as_answered, reading.moves, answered)))
        fight.open(reading, is_moderator(post, self._board.moderators))
        fight.judge.hear(whole_post := Hearing(post, UNSTATED, len(reading.moves)))
        if post.after_gap or post.deleted:
            rounds.cross_gap(fight)
        if self._rulings.has("void", post.number):
            self._carry_out_decrees()
            return AuditedPost(post, fight.round, lines=reading.lines, voided=True)
        take_sheets(fight)
        if self._rulings.has("ignores-armor", post.number) and not self._is_ruled_on_later(post.number):
            fight.ignoring_armor.add(post.number)
        hearings = (self._hearing(place, move, answered[place]) for place, move in enumerate(reading.moves))
        heard = {hearing: audited for hearing in hearings if (audited := self._act(hearing))}
        self._close_post()
        fight.judge.hearing = whole_post
        self._note_the_post(any(isinstance(each.move, MECHANICS) for each in heard))
        self._carry_out_decrees()
        changes = self._changes.since_last_asked(fight)
        return AuditedPost(post, fight.round, tuple(heard.values()), (), reading.lines, changes)

    def _carry_out_decrees(self) -> None:
        """Those that hold from the end of this post."""
        for decree in self._rulings.answers.get(self._fight.post, ()):
            named = as_now_named(self._rulings, decree)
            if decree.is_decree and (why := why_not(self._fight, named, self._names)):
                self._rulings.refusals[decree] = why
            elif decree.is_decree:
                carry_out(self._fight, named, self._names)

    @cached_property
    def _names(self) -> set[str]:
        """Everyone whom a ruling may name."""
        added = (each for own in self._rulings.answers.values() for each in own if each.kind == "add" and not each.text)
        names = names_in(self._readings, self._sheets)
        return names | {each.name for each in added if not meant(each.name, names)}

    def _is_ruled_on_later(self, number: int) -> bool:
        later = (
            move.ruling for each in self._readings[number:] for move in each.moves if isinstance(move, moves.RulingLine)
        )
        return any(isinstance(ruling, Ruling) and self._rulings.number_of(ruling) == number for ruling in later)

    def _hearing(self, place: int, move: Move, answers: Sequence[Answer]) -> Hearing:
        fight, kinds = self._fight, {answer.kind for answer in answers}
        move = as_the_rest_of_a_pool(fight, with_its_actor(fight, move))
        hearing = Hearing(
            fight.reading.post,
            move,
            place,
            speaker=None if move.actor == NAMELESS else move.actor,
            guessed=frozenset([Fact("guess", topic, "", fight.post, place) for topic in move.guessed]),
            stands="right" in kinds or self._rulings.has("stands", fight.post),
            answers=frozenset(kinds),
        )
        if (fight.post, place) in self._lost:
            hearing.adrift = hearing.misread
            hearing.guessed |= hearing.misread if self._lost[fight.post, place] else NONE
        return hearing

    def _act(self, hearing: Hearing) -> AuditedAction | None:
        fight, move = self._fight, hearing.move
        if "talk" in hearing.answers or ("ruled" in move.notes and move.start in fight.refused):
            return None
        fight.judge.hear(hearing)
        result = self._hand_on(move)
        may_be_story = isinstance(move, moves.Unread) and "kind" in move.guessed
        return None if isinstance(move, _IN_PASSING) or may_be_story else _audited(move, hearing.quote, result)

    def _hand_on(self, move: Move) -> Result | None:
        fight = self._fight
        match move:
            case moves.Round():
                rounds.mark_round(fight, move)
            case moves.NewScene():
                rounds.new_scene(fight, move, self._readings[fight.post :])
            case moves.Order():
                set_order(fight, move)
            case moves.CalledDifficulty():
                call_difficulty(fight, move)
            case moves.RulingLine():
                answer_ruling(fight, self._rulings, move, self._names)
            case moves.Decree():
                carry_out(fight, as_now_named(self._rulings, move.ruling), self._names)
            case moves.Unread():
                not_read(fight, move)
            case moves.Caveat():
                if move.message:
                    fight.judge.unchecked(move.message)
            case Move(actor=actor) if actor:
                return self._by_character(fight.fighter(actor), move)
            case moves.InForm(everyone=True):
                state_everyones_form(fight, move)
        return None

    def _by_character(self, fighter: Fighter, move: Move) -> Result | None:
        fight = self._fight
        if "by" not in fight.judge.hearing.answers and not speaks_for(fight, fighter, move):
            return self._by_another_player(fighter, move)
        if not isinstance(move, _IN_PASSING) and (not isinstance(move, moves.InForm) or fighter.sheet):
            fight.sight(fighter, "actor")
        if isinstance(move, MECHANICS):
            self._actors.add(fighter.name)
        first_report = len(fight.judge.reports)
        take_bearings(fight, fighter, move)
        result = self._carry_out(fighter, move)
        if isinstance(move, MECHANICS):
            note_straying(fight, fighter, first_report)
        spread_doubt(fight, fighter, move)
        return result

    def _by_another_player(self, fighter: Fighter, move: Move) -> Result | None:
        fight = self._fight
        if attacker := announcer(fight, fighter, move):
            return take_as_hearsay(fight, attacker, fighter, move)
        overhear(fight, fighter, move)
        spread_doubt(fight, None, move)
        return None

    def _carry_out(self, fighter: Fighter, move: Move) -> Result | None:
        if isinstance(move, moves.Tally):
            self._hold(PendingTally(self._fight, fighter, move))
            return None
        if isinstance(move, MECHANICS) and "ruled" not in move.notes:  # what is ruled only happens to them
            return do(self._fight, self._deeds, fighter, move)
        return handle(self._fight, fighter, move)

    def _hold(self, tally: PendingTally) -> None:
        if tally.opens_the_record:
            open_record(self._fight, tally)
        self._tallies.append(tally)

    def _close_post(self) -> None:
        fight = self._fight
        for tally in self._tallies:
            close_tally(fight, self._deeds, tally)
        self._tallies.clear()
        actors, self._actors = self._actors, set()
        for name in actors:
            fight.fighters[name].last_post = fight.post
        fight.last_actors = actors or fight.last_actors

    def _note_the_post(self, has_mechanics: bool) -> None:
        fight, judge, post = self._fight, self._fight.judge, self._fight.reading.post
        if post.edited and has_mechanics:
            judge.notice("edited-post", "This post has been edited since it was made. That is a fact, not a charge.")
        holds_a_reply = "reply" in [line.zone for line in fight.reading.lines]
        if (
            holds_a_reply
            and self._board.moderators
            and not (fight.by_moderator or is_moderator(post, self._board.bots))
        ):
            message = f"An audit reply in this post was skipped. {post.author} is neither a moderator nor the bot."
            judge.notice("ruling", message)


def _audited(move: Move, quote: str, result: Result | None) -> AuditedAction:
    stated = result.move if result else move if isinstance(move, Roll) else UNSTATED
    with_willpower = stated.counted.value + 1 if stated.counted else None
    faces = stated.faces or [term.figure for term in stated.terms if term.role == "die" and term.figure]
    return AuditedAction(
        kind=move.kind.value,
        actor=None if move.actor == NAMELESS else move.actor,
        target=named_target(move),
        quote=quote,
        pool=stated.size,
        difficulty=stated.difficulty.value if stated.difficulty else None,
        dice=tuple([face.value for face in faces]) or None,
        successes=stated.successes.value if stated.successes else with_willpower,
        resolved_pool=result.dice.value if result and result.dice else None,
        resolved_successes=result.successes.value if result and result.successes else None,
    )

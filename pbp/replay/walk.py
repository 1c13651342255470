"""The replay itself: each post's actions in turn, each handed to the part that knows its rules."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.model.action import Action, Reading
from pbp.model.audit import Audit, AuditedAction, AuditedPost
from pbp.model.board import Board
from pbp.model.sheet import Sheet
from pbp.model.thread import is_moderator
from pbp.replay import rounds, standings
from pbp.replay.blows.pairing import stand_in
from pbp.replay.corrections import Deeds
from pbp.replay.deeds import close_tally, do
from pbp.replay.handlers import ANNOUNCEMENTS, DEEDS, IN_PASSING, MECHANICS, STATEMENTS, STEPS
from pbp.replay.moderating import answer_ruling
from pbp.replay.rolls.roll import Result
from pbp.replay.rulings import Rulings
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.stated import UNSTATED, named_target
from pbp.replay.traits.forms import state_everyones_form
from pbp.replay.traits.tallies import Tally, open_record
from pbp.replay.turns.order import yet_to_act
from pbp.replay.turns.points import charge_for_klaives
from pbp.rules.ruleset import RuleSet


class Replay:
    def __init__(
        self, readings: Sequence[Reading], sheets: Sequence[Sheet], rules: RuleSet, board: Board, rulings: Rulings
    ) -> None:
        self._readings, self._board, self._rulings = readings, board, rulings
        self._fight = Fight(rules, sheets)
        self._deeds = Deeds()
        self._changes = standings.Changes()
        self._tallies: list[Tally] = []  # of the present post

    def run(self) -> Audit:
        fight = self._fight
        self._set_the_scene()
        posts = tuple(map(self._play, self._readings))
        everyone = fight.fighters.values()
        return Audit(
            self._rulings.thread,
            fight.rules.name,
            posts=posts,
            findings=tuple(fight.judge.findings),
            exchanges=tuple(standings.as_told(fight, blow) for blow in fight.exchanges),
            standings=tuple(standings.standing(fight, each) for each in everyone if each.takes_part),
            onlookers=tuple(standings.standing(fight, each) for each in everyone if each.sheet and not each.takes_part),
            waiting=tuple(standings.waiting(fight)),
            to_act=tuple(fighter.name for fighter in yet_to_act(fight)),
            round=fight.round,
        )

    def _set_the_scene(self) -> None:
        fight = self._fight
        if rounds.opens_with_preparation(self._readings):
            fight.rounds = "preparation"
        if fight.switches.klaive_gnosis_loss:
            for fighter in fight.fighters.values():
                charge_for_klaives(fighter)

    def _play(self, reading: Reading) -> AuditedPost:
        fight, post = self._fight, reading.post
        fight.open(reading, is_moderator(post, self._board.moderators), self._rulings.has("stands", post.number))
        if post.after_gap or post.deleted:
            rounds.cross_gap(fight)
        if self._rulings.has("void", post.number):
            return AuditedPost(post, fight.round, lines=reading.lines, voided=True)
        if self._rulings.has("ignores-armor", post.number) and not self._is_ruled_on_later(post.number):
            fight.ignoring_armor.add(post.number)
        actions = tuple([audited for action in reading.actions if (audited := self._act(action))])
        self._close_post(actions)
        marks = tuple([fight.judge.marks[start] for start in sorted(fight.judge.marks)])
        return AuditedPost(post, fight.round, actions, marks, reading.lines, self._changes.since_last_asked(fight))

    def _is_ruled_on_later(self, number: int) -> bool:
        later = (action.ruling for reading in self._readings[number:] for action in reading.actions)
        return any(ruling and self._rulings.number_of(ruling) == number for ruling in later)

    def _act(self, action: Action) -> AuditedAction | None:
        fight = self._fight
        if action.stand_ins and (actor := stand_in(fight, action)) != action.actor:
            action = replace(action, actor=actor)
        fight.judge.action = action
        if "ruled" in action.notes and not fight.by_moderator:
            return None
        result = self._hand_on(action)
        return None if action.kind in IN_PASSING else _audited(action, fight.judge.quote(action), result)

    def _hand_on(self, action: Action) -> Result | None:
        fight = self._fight
        if announce := ANNOUNCEMENTS.get(action.kind):
            announce(fight, action)
        elif action.kind == "new-scene":
            rounds.new_scene(fight, action, self._readings[fight.post :])
        elif action.kind == "ruling":
            answer_ruling(fight, self._rulings, action)
        elif action.actor:
            return self._by_character(fight.fighter(action.actor), action)
        elif action.what == "all":
            state_everyones_form(fight, action)
        return None

    def _by_character(self, fighter: Fighter, action: Action) -> Result | None:
        fight, kind = self._fight, action.kind
        if kind not in IN_PASSING and (kind != "form" or fighter.sheet):
            fighter.takes_part = True
        if kind == "status":
            self._hold(Tally(fighter, action))
        elif kind in STATEMENTS:
            STATEMENTS[kind](fight, fighter, action)
        elif "ruled" in action.notes:  # it happens to them, and is no action of theirs
            return STEPS[kind](fight, fighter, action, None) if kind in STEPS else DEEDS[kind](fight, fighter, action)
        else:
            return do(fight, self._deeds, fighter, action)
        return None

    def _hold(self, tally: Tally) -> None:
        if tally.opens_the_record:
            open_record(self._fight, tally)
        self._tallies.append(tally)

    def _close_post(self, actions: tuple[AuditedAction, ...]) -> None:
        fight = self._fight
        for tally in self._tallies:
            close_tally(fight, self._deeds, tally)
        self._tallies.clear()
        actors = {action.actor for action in actions if action.actor and action.kind in MECHANICS}
        for name in actors:
            fight.fighters[name].last_post = fight.post
        fight.last_actors = actors or fight.last_actors
        self._note_the_post(actions)

    def _note_the_post(self, actions: tuple[AuditedAction, ...]) -> None:
        fight, judge, post = self._fight, self._fight.judge, self._fight.reading.post
        judge.action = UNSTATED
        if post.edited and any(action.kind in MECHANICS for action in actions):
            judge.notice("edited-post", "This post has been edited since it was made. That is a fact, not a charge.")
        holds_a_reply = "reply" in [line.zone for line in fight.reading.lines]
        if holds_a_reply and not fight.by_moderator and not is_moderator(post, self._board.bots):
            message = f"An audit reply in this post was skipped. {post.author} is neither a moderator nor the bot."
            judge.notice("ruling", message)


def _audited(action: Action, quote: str, result: Result | None) -> AuditedAction:
    stated = result.action if result else action
    with_willpower = stated.counted.value + 1 if stated.counted else None
    return AuditedAction(
        kind=action.kind,
        actor=action.actor,
        target=named_target(action),
        quote=quote,
        pool=stated.size,
        difficulty=stated.difficulty.value if stated.difficulty else None,
        dice=tuple([face.value for face in stated.faces]) if stated.faces else None,
        successes=stated.successes.value if stated.successes else with_willpower,
        resolved_pool=result.dice.value if result and result.dice else None,
        resolved_successes=result.successes.value if result and result.successes else None,
    )

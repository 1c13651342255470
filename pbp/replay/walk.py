"""The replay itself: each post's actions in turn, each handed to the part that knows its rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pbp.model.action import Action, Reading
from pbp.model.audit import Audit, AuditedAction, AuditedPost, Standing
from pbp.model.board import Board
from pbp.model.sheet import Sheet
from pbp.model.thread import is_moderator
from pbp.replay import (
    attacking,
    corrections,
    defending,
    forms,
    frenzy,
    gifts,
    healing,
    hurting,
    rolling,
    rounds,
    spending,
    standings,
    status,
    turns,
)
from pbp.replay.fight import Fight
from pbp.replay.fighter import ActiveGift, Fighter
from pbp.replay.pairing import stand_in
from pbp.replay.rulings import Rulings
from pbp.rules.ruleset import RuleSet

Handler = Callable[[Fight, Fighter, Action], object]

# What a character does. Any of these means that they have acted.
_DEEDS: dict[str, Handler] = {
    "initiative": rolling.roll_initiative,
    "attack": attacking.attack,
    "defense": defending.defend,
    "no-defense": defending.decline,
    "damage": hurting.deal_damage,
    "soak": hurting.soak,
    "takes": hurting.take_levels,
    "gift": gifts.activate,
    "fetish": gifts.use_fetish,
    "shift": forms.shift,
    "rage-roll": frenzy.rage_roll,
    "choke": frenzy.choke,
    "raging-up": healing.rage_up,
    "healing": healing.regenerate,
    "roll": rolling.plain_roll,
    "spend": spending.spend,
    "split": turns.declare_split,
}
# What is said of a character.
_STATEMENTS: dict[str, Handler] = {
    "form": forms.state_form,
    "form-hint": forms.hint_at_form,
    "gift-hint": gifts.hint_at_gift,
    "ratings": spending.learn_ratings,
    "regain": spending.regain,
    "hazard": hurting.hazard,
    "heals": healing.rule_healing,
    "frenzy": frenzy.state_frenzy,
    "no-frenzy": frenzy.state_frenzy,
    "no-raging-up": healing.collapse,
    "delay": lambda fight, fighter, action: fighter.turn.done.update(["delay"]),
}
_PASSING = ("form-hint", "gift-hint", "delay", "frenzy", "no-frenzy", "remark", "ratings", "difficulty")
_REPHRASE = 'I could not read this. A wording that works: "Claw at NAME: Dex 4 + Brawl 3 = 7 dice, 4 successes", with any faces after a colon.'


def _allow_for_the_foot(fight: Fight, fighter: Fighter) -> None:
    """A Gift or a shift declared under the rolls may already be in them."""
    for gift in fight.later(fighter, "gift"):
        if gift.what not in fighter.gifts and (rule := fight.rules.gifts.get(gift.what)):
            fighter.gifts[gift.what] = ActiveGift(rule, None, certain=False)
    for shift in fight.later(fighter, "shift"):
        if not shift.has_figures:
            fighter.form_in_doubt, fighter.hinted_form = True, shift.form


class Replay:
    def __init__(self, readings: Sequence[Reading], sheets: Sequence[Sheet], rules: RuleSet, board: Board, rulings: Rulings) -> None:
        self._readings, self._board, self._rulings = readings, board, rulings
        self._fight = Fight(rules, sheets)
        self._deeds: dict[tuple[str, str, str], list[corrections.Deed]] = {}
        self._shown: dict[str, Standing] = {}
        self._tallies: list[Callable[[], None]] = []

    def run(self) -> Audit:
        fight = self._fight
        fight.rounds = "preparation" if rounds.opens_with_preparation(self._readings) else "guessed"
        standings.apply_klaives(fight)
        posts = tuple(self._play(reading) for reading in self._readings)
        everyone = [(fighter, standings.standing(fight, fighter)) for fighter in fight.fighters.values()]
        return Audit(
            self._rulings.thread,
            fight.rules.name,
            posts=posts,
            findings=tuple(fight.judge.findings),
            exchanges=tuple(standings.as_told(fight, blow) for blow in fight.exchanges),
            standings=tuple(standing for fighter, standing in everyone if fighter.takes_part),
            onlookers=tuple(standing for fighter, standing in everyone if fighter.sheet and not fighter.takes_part),
            waiting=tuple(standings.waiting(fight)),
            to_act=tuple(fighter.name for fighter in turns.yet_to_act(fight)),
            round=fight.round,
        )

    def _play(self, reading: Reading) -> AuditedPost:
        fight, post = self._fight, reading.post
        fight.open(reading, is_moderator(post, self._board.moderators), self._rulings.has("stands", post.number))
        if post.after_gap or post.deleted:
            rounds.cross_gap(fight)
        if self._rulings.has("void", post.number):
            return AuditedPost(post, fight.round, lines=reading.lines, voided=True)
        if self._rulings.has("ignores-armor", post.number) and not any(self._is_ruled_on(post.number, later) for later in self._readings[post.number :]):
            fight.ignoring_armor.add(post.number)
        actions = [audited for action in reading.actions if (audited := self._act(action))]
        while self._tallies:
            self._tallies.pop(0)()
        self._note_the_post(reading, actions)
        acted = {action.actor for action in actions if action.actor and action.kind in _DEEDS}
        for name in acted:
            fight.fighters[name].last_post = post.number
        fight.last_actors = acted or fight.last_actors
        return AuditedPost(post, fight.round, tuple(actions), tuple(sorted(fight.judge.marks.values(), key=lambda mark: mark.start)), reading.lines, self._changes())

    def _is_ruled_on(self, number: int, reading: Reading) -> bool:
        return any(action.ruling and self._rulings.number_of(action.ruling) == number for action in reading.actions)

    def _act(self, action: Action) -> AuditedAction | None:
        fight, judge = self._fight, self._fight.judge
        actor = stand_in(fight, action)
        judge.action = action = action if actor == action.actor else replace(action, actor=actor)
        fight.resolved = None
        if "ruled" in action.notes and not fight.by_moderator:
            return None
        if action.kind == "round":
            rounds.mark_round(fight, action)
        elif action.kind == "new-scene":
            rounds.new_scene(fight, rounds.opens_with_preparation(self._readings[fight.post :]) or any(a.kind == "round" and a.start > action.start for a in fight.reading.actions))
        elif action.kind == "order":
            rolling.set_order(fight, action)
        elif action.kind == "difficulty":
            fight.called_difficulties |= {action.difficulty.value} if action.difficulty and fight.by_moderator else set()
        elif action.kind == "ruling":
            self._rule(action)
        elif action.kind in ("remark", "unread"):
            self._not_read(action)
        elif action.actor:
            self._by_character(fight.fighter(action.actor), action)
        elif action.what == "all":
            for fighter in [each for each in fight.fighters.values() if each.nature == "garou" and not each.has_acted]:
                forms.state_form(fight, fight.fighter(fighter.name), action)
        return None if action.kind in _PASSING else self._audited(action)

    def _by_character(self, fighter: Fighter, action: Action) -> None:
        fight = self._fight
        fighter.takes_part |= action.kind not in _PASSING and action.kind != "form" or action.kind == "form" and fighter.sheet is not None
        if action.kind == "status":
            self._tally(fighter, action)
        elif action.kind in _STATEMENTS or "ruled" in action.notes:
            (_STATEMENTS.get(action.kind) or _DEEDS[action.kind])(fight, fighter, action)
        else:
            self._do(fighter, action)

    def _do(self, fighter: Fighter, action: Action) -> None:
        fight, judge = self._fight, self._fight.judge
        if fighter.sheet is None and judge.once("no sheet", fighter.name):
            judge.unchecked(f"I have no sheet for {fighter.name}, so only the sums are checked, and traits are as posted.")
        if "by-account" in action.notes and any(each.sheet is None for each in fight.fighters.values() if each is not fighter):
            for each in [each for each in fight.fighters.values() if each.sheet is None and not each.has_acted]:
                rolling.doubt_open_blows(each)  # this account may be playing any of them
                fighter.doubt("health", "frenzy")
        turns.enter_post(fight, fighter)
        if action.kind in ("attack", "defense", "damage", "soak"):
            _allow_for_the_foot(fight, fighter)
        fight.round_posters.add(fight.reading.post.author)
        fight.round_is_empty = False
        key = (fighter.name, action.kind, action.what if action.kind in ("spend", "gift") else "")
        earlier, first = corrections.corrected(fight, fighter, action, self._deeds.get(key, [])), len(judge.findings)
        corrects = corrections.take_back(fight, fighter, action, earlier)
        points, done = dict(fighter.points), fighter.turn.done.copy()
        _DEEDS[action.kind](fight, fighter, action)
        judge.reconsider(first)
        fighter.has_acted = True
        blow = fight.replacing or corrections.latest_blow(fight, fighter, action)
        others = [deed for deed in self._deeds.get(key, [])[-8:] if (deed.post == fight.post or corrects) and not (corrects and deed is earlier)]
        self._deeds[key] = [*others, corrections.Deed(fight.post, range(first, len(judge.findings)), blow, points, fighter.turn.done - done)]
        if corrects and earlier:
            corrections.conclude(fight, earlier, first)

    def _tally(self, fighter: Fighter, action: Action) -> None:
        fight, judge = self._fight, self._fight.judge
        if status.sets_the_record(fighter):
            status.open_record(fight, fighter, action)
            self._tallies.append(lambda: setattr(fighter, "has_tallied", True))
            return
        then, key = status.snapshot(fighter), (fighter.name, "status", "")

        def judge_later() -> None:
            judge.action, first, earlier = action, len(judge.findings), next(iter(self._deeds.get(key, [])), None)
            status.judge_tally(fight, fighter, action, then)
            self._deeds[key] = [corrections.Deed(fight.post, range(first, len(judge.findings)), None, {}, fighter.turn.done.copy())]
            if earlier and "correction" in action.notes:
                corrections.conclude(fight, earlier, first)

        self._tallies.append(judge_later)

    def _rule(self, action: Action) -> None:
        fight, judge = self._fight, self._fight.judge
        number = self._rulings.number_of(action.ruling) if action.ruling else 0
        understood = action.ruling or any("ruled" in other.notes and other.start == action.start for other in fight.reading.actions)
        if not fight.by_moderator:
            judge.notice("ruling", f"{fight.reading.post.author} is not listed as a moderator, so this ruling changes nothing.")
        elif isinstance(number, str):
            judge.notice("ruling", f"This ruling is not applied. {number}")
        elif not understood:
            judge.notice("ruling", 'I did not understand this ruling, so it is not applied. Wordings that work: "Ruling: post 4 stands", "Ruling: NAME takes 2 lethal".')
            for fighter in fight.fighters.values():
                fighter.doubt("health", "points", "form")
                rolling.doubt_open_blows(fighter)
        else:
            judge.notice("ruling", "This ruling is applied.")
            if action.ruling and action.ruling.kind == "ignores-armor":
                hurting.pass_armor(fight, number)

    def _not_read(self, action: Action) -> None:
        fight = self._fight
        if action.kind == "remark":
            fight.judge.unchecked(action.what)
            return
        fight.judge.unchecked(_REPHRASE, rule="unread")
        if action.actor:
            rolling.doubt_open_blows(fighter := fight.fighter(action.actor))
            fighter.doubt(*action.plan)

    def _note_the_post(self, reading: Reading, actions: list[AuditedAction]) -> None:
        fight, post = self._fight, reading.post
        fight.judge.action = Action("remark", 0, 0)
        if post.edited and any(action.kind in _DEEDS for action in actions):
            fight.judge.notice("edited-post", "This post has been edited since it was made. That is a fact, not a charge.")
        trusted = fight.by_moderator or is_moderator(post, self._board.bots)
        if not trusted and any(line.zone == "reply" for line in reading.lines):
            fight.judge.notice("ruling", f"An audit reply in this post was skipped. {post.author} is neither a moderator nor the bot.")

    def _audited(self, action: Action) -> AuditedAction:
        stated, pool, successes = self._fight.resolved or (action, None, None)
        final = stated.successes.value if stated.successes else stated.counted.value + 1 if stated.counted else None
        self._fight.judge.action = action
        return AuditedAction(
            action.kind, action.actor, None if action.target == "?" else action.target, self._fight.judge.quote,
            stated.size, stated.difficulty.value if stated.difficulty else None,
            tuple(face.value for face in stated.faces) or None, final, pool, successes,
        )  # fmt: skip

    def _changes(self) -> tuple[Standing, ...]:
        now = [standings.standing(self._fight, fighter) for fighter in self._fight.touched.values() if fighter.takes_part]
        changed = tuple(standing for standing in now if self._shown.get(standing.name) != standing)
        self._shown.update((standing.name, standing) for standing in changed)
        return changed
